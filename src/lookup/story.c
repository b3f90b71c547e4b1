#include "lookup/story.h"

#include "git/repo/blob.h"
#include "git/repo/tree.h"
#include "lookup/naming.h"
#include "parse/wheel_name.h"
#include "run/submodules.h"

/* A commit with its list. Zeroed, it has not been read. */
struct chapter {
    struct commit commit;
    struct range_changes changes;
};

/* One walk over the commits. */
struct reading {
    struct story *story;
    struct history history;
    bool is_rehearsal; /* nothing is told */
    uint64_t most, shown, read;
};

/* With a NULL `reversed`, the newest come first. Else it limits the commits to reverse. */
static void start(struct reading *reading, const char *reversed)
{
    static const enum option_id passed_on[] = {OPTION_ALL, OPTION_FIRST_PARENT, OPTION_SINCE,
                                               OPTION_UNTIL};
    struct run *run = reading->story->run;
    VEC(const char *) words = {0};
    for (size_t i = 0; i < COUNT_OF(passed_on); i++) {
        const struct option *option = &option_table[passed_on[i]];
        const struct flag *flag = arguments_find(run->arguments, passed_on[i]);
        if (flag && option->argument)
            VEC_PUSH(&words, arena_printf(&run->arena, "--%s=%s", option->name, flag->text).ptr);
        else if (flag && flag->number)
            VEC_PUSH(&words, arena_printf(&run->arena, "--%s", option->name).ptr);
    }
    if (reversed) {
        VEC_PUSH(&words, "--reverse");
        VEC_PUSH(&words, reversed);
    }
    VEC_PUSH(&words, "--end-of-options");
    for (size_t i = 0; i < run->arguments->operands.len; i++)
        VEC_PUSH(&words, run->arguments->operands.items[i]);
    VEC_PUSH(&words, NULL);
    history_start(&reading->history, words.items, reading->story->project.text, true);
    VEC_RELEASE(&words);
}

/* What a merge takes from a branch is told at that branch's commits, if the walk goes there. */
static bool read_chapter(struct reading *reading, struct chapter *chapter)
{
    struct history *history = &reading->history;
    const struct commit *commit = &chapter->commit;
    return commit->id.len || (history_next(history, &chapter->commit) &&
                              history_list(history, commit, 0, &chapter->changes) &&
                              (commit->parents.len < 2 ||
                               arguments_has(reading->story->run->arguments, OPTION_FIRST_PARENT) ||
                               history_narrow_merge(history, commit, &chapter->changes)));
}

static void chapter_release(struct chapter *chapter)
{
    commit_release(&chapter->commit);
    range_changes_release(&chapter->changes);
    *chapter = (struct chapter){0};
}

/* One commit's diff, or that of a submodule which it moves. */
static void run_diff(void *context, const struct changeset *set, struct run *run,
                     struct reports *reports)
{
    struct story *story = context;
    for (size_t i = 0; !story->project.found && i < set->listed->list.len; i++)
        sought_offer(&story->project,
                     wheel_path_project(wheel_change_path(&set->listed->list.items[i])));
    if (search_is_on(&story->search))
        search_run(&story->search, set, run, reports);
    else
        changeset_run(set, run, reports);
}

static void compare_chapter(struct reading *reading, const struct chapter *chapter,
                            const struct wheel_changes *next)
{
    struct story *story = reading->story;
    const struct range_changes *changes = &chapter->changes;
    struct changeset set = {
        .listed = &changes->listed,
        .whole = &changes->listed,
        .tree = chapter->commit.id.ptr,
        .paths = changes->is_narrowed ? &changes->chosen : NULL,
        .project = story->project.text,
        .next = next,
        .attribute_reader = &story->attributes,
        .caches = &story->caches,
        .table_from = story->table_from,
    };
    size_t first = story->reports.wheels.len;
    run_diff(story, &set, story->run, &story->reports);
    submodules_run(&set,
                   &(struct submodule_options){
                       .runner = run_diff, .context = story, .named = &story->passed_over},
                   story->run, &story->reports);
    story->reports.unselected = 0;
    story->reports.has_unselected_submodule = false;
    reading->read++;
    reading->shown += story->reports.wheels.len > first;
    if (reading->is_rehearsal)
        reports_release(&story->reports);
    else if (story->reports.wheels.len > first)
        story->tell(story->context, &chapter->commit, first);
}

/* When the reader has gone, only a gate that is still open is a reason to go on. */
static bool wants_more(const struct reading *reading)
{
    const struct run *run = reading->story->run;
    bool is_gate = arguments_has(run->arguments, OPTION_EXIT_CODE) ||
                   arguments_find(run->arguments, OPTION_FAIL_ON);
    return reading->shown < reading->most &&
           (run_has_reader(run) || (is_gate && !run->gate_closed));
}

/* The next commit's blobs are read while this one is compared, unless git has yet to find it. */
static bool read_all_chapters(struct reading *reading, const char *reversed, struct error *error)
{
    struct chapter now = {0}, next = {0};
    start(reading, reversed);
    bool going = true;
    while (going && wants_more(reading) && (going = read_chapter(reading, &now))) {
        if (reading->shown + 1 < reading->most && git_session_is_ready(&reading->history.commits))
            going = read_chapter(reading, &next);
        compare_chapter(reading, &now, next.commit.id.len ? &next.changes.listed : NULL);
        chapter_release(&now);
        now = next;
        next = (struct chapter){0};
    }
    chapter_release(&now);
    bool is_sound = history_finish(&reading->history, error);
    reading->story->is_complete = !going && is_sound;
    return is_sound;
}

bool story_tell(struct story *story, struct error *error)
{
    const struct arguments *arguments = story->run->arguments;
    const struct flag *project = arguments_find(arguments, OPTION_PROJECT);
    const struct flag *most = arguments_find(arguments, OPTION_MAX_COUNT);
    story->project = (struct sought){SOUGHT_PROJECT, project ? project->text : NULL, !project};
    for (enum option_id id = 0; id < OPTION_COUNT; id++)
        if (option_table[id].attribute)
            VEC_PUSH(&story->attributes.names, option_table[id].attribute);
    for (const char *const *name = git_converting_attributes; *name; name++)
        VEC_PUSH(&story->attributes.names, *name);
    if (!search_open(&story->search, story->run, error))
        return false;
    struct reading reading = {story, .most = most ? most->number : UINT64_MAX};
    if (!arguments_has(arguments, OPTION_REVERSE))
        return read_all_chapters(&reading, NULL, error);

    /* Where to begin, and what the members were once called, shows only from the newest end. */
    reading.is_rehearsal = most || story->search.globs.len;
    if (reading.is_rehearsal && !read_all_chapters(&reading, NULL, error))
        return false;
    long long count = reading.is_rehearsal ? (long long)reading.read : -1;
    return read_all_chapters(&(struct reading){story, .most = UINT64_MAX},
                             arena_printf(&story->run->arena, "--max-count=%lld", count).ptr,
                             error);
}

void story_finish(struct story *story)
{
    /* A project that these commits leave alone is no mistake. */
    struct wheel_files files = {0};
    story->project.found |= !story->is_complete;
    if (!story->project.found)
        wheel_files_list(&files, "HEAD");
    for (size_t i = 0; i < files.list.len; i++)
        sought_offer(&story->project, wheel_path_project(files.list.items[i].path));
    wheel_files_release(&files);
    bool has_project = sought_finish(&story->project);
    if (!search_close(&story->search, story->is_complete) || !has_project)
        hint_at_shallow_clone();
    attribute_reader_release(&story->attributes);
    caches_release(&story->caches);
    map_release(&story->passed_over);
    reports_release(&story->reports);
}
