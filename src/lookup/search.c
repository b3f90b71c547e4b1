#include "lookup/search.h"

#include "git/repo/objects.h"
#include "lookup/pickaxe.h"
#include "lookup/releases.h"
#include "parse/wheel_name.h"
#include "run/complain.h"

bool search_open(struct search *search, struct run *run, struct error *error)
{
    const struct arguments *arguments = run->arguments;
    *search = (struct search){.options = run_settings(run, NULL, STR_NONE).compare};
    for (size_t i = 0; i < arguments->after_dashes.len; i++)
        VEC_PUSH(&search->globs, arguments->after_dashes.items[i]);
    search->sought = sought_members_of((struct globs){search->globs.items, search->globs.len});
    const struct flag *text = arguments_find(arguments, OPTION_FIND_STRING);
    const struct flag *regex = arguments_find(arguments, OPTION_FIND_REGEX);
    if (!text && !regex)
        return true;
    if (text && regex)
        return FAIL(error, "-S and -G cannot be used together");
    struct pattern_source source = {(text ? text : regex)->text,
                                    text ? PATTERN_FIXED : PATTERN_EXTENDED,
                                    arguments_has(arguments, OPTION_IGNORE_CASE)};
    if (!*source.text)
        return FAIL(error, "-%c needs something to look for", text ? 'S' : 'G');
    search->patterns = patterns_compile(source, search->options.jobs, error);
    return search->patterns;
}

/* A glob that matches nothing but `path`, and what is below it. */
static const char *glob_of(struct str path, struct arena *arena)
{
    struct buf glob = {0};
    buf_puts(&glob, "./");
    for (size_t i = 0; i < path.len; i++)
        buf_printf(&glob, "%s%c", strchr("*?[\\", path.ptr[i]) ? "\\" : "", path.ptr[i]);
    const char *kept = arena_str(arena, buf_str(&glob)).ptr;
    buf_release(&glob);
    return kept;
}

static void take_note(struct search *search, const struct pickaxe_result *result, struct str wheel)
{
    search->has_searched = true;
    for (struct str rest = buf_str(&result->seen), path;
         !sought_members_are_found(&search->sought) && str_next(&rest, '\0', &path);)
        sought_members_offer(&search->sought, path);
    for (struct str rest = buf_str(&result->former), path; str_next(&rest, '\0', &path);)
        VEC_PUSH(&search->globs, glob_of(path, &search->arena));
    for (struct str rest = buf_str(&result->doubts), doubt; str_next(&rest, '\0', &doubt);)
        complain("%.*s: %s", STR_ARG(wheel), doubt.ptr);
}

/*
 * Whether to show the change. `hits` gets the members that a pattern is found in. Of a wheel that
 * cannot be read, nobody can say that it left them alone, so it is shown with none.
 */
static bool search_change(struct search *search, const struct wheel_change *change,
                          struct buf *hits)
{
    const struct git_file *files[] = {&change->old, &change->new};
    struct open_wheel sides[SIDE_COUNT] = {0};
    bool is_readable = true;
    for (enum side side = OLD; side <= NEW; side++) {
        struct error ignored;
        loaded_wheel_from_git(&sides[side].loaded, files[side]);
        is_readable &= !files[side]->mode ||
                       open_wheel_read(&sides[side], &search->options.lines.limits, &ignored);
    }
    struct pickaxe_result result = {0};
    if (is_readable) {
        search->options.member_globs = (struct globs){search->globs.items, search->globs.len};
        pickaxe_run(&(struct pickaxe){search->patterns, &search->options},
                    change->old.mode ? &sides[OLD].wheel : NULL,
                    change->new.mode ? &sides[NEW].wheel : NULL, &result);
        take_note(search, &result, wheel_change_path(change));
        /* The pickaxe leaves unchanged archives closed. What never changes is in any release. */
        struct str project = wheel_path_project(wheel_change_path(change));
        if (change->new.mode && !map_get(&search->offered, project)) {
            map_put(&search->offered, arena_str(&search->arena, project), 0);
            sought_members_offer_wheel(&search->sought, &sides[NEW].wheel,
                                       &search->options.lines.limits);
        }
    }
    bool is_found = !is_readable || result.hits.len;
    if (search->patterns)
        buf_add(hits, buf_str(&result.hits));
    pickaxe_result_release(&result);
    open_wheel_close(&sides[OLD]);
    open_wheel_close(&sides[NEW]);
    return is_found;
}

/* Wheels with the same hits are compared together, so that platforms still share their changes. */
struct group {
    struct wheel_changes changes;
    struct buf hits;
};

static void report_group(const struct search *search, struct group *group, struct changeset set,
                         struct run *run, struct reports *reports)
{
    VEC(const char *) globs = {0};
    for (struct str rest = buf_str(&group->hits), path; str_next(&rest, '\0', &path);)
        VEC_PUSH(&globs, glob_of(path, &group->changes.arena));
    run->member_globs = globs.len ? (struct globs){globs.items, globs.len}
                                  : (struct globs){search->globs.items, search->globs.len};
    set.listed = &group->changes;
    set.is_paired = true;
    set.only_touched = run->member_globs.len > 0;
    if (group->changes.list.len)
        changeset_run(&set, run, reports);
    run->member_globs = (struct globs){0};
    VEC_RELEASE(&globs);
    wheel_changes_release(&group->changes);
    buf_release(&group->hits);
}

/* What is searched is kept, to be compared or for the next diff. */
static void plan_blobs(const struct changeset *set, const struct wheel_changes *chosen,
                       struct run *run)
{
    struct wheel_changes kept = {0};
    for (size_t i = 0; i < chosen->list.len; i++)
        VEC_PUSH(&kept.list, chosen->list.items[i]);
    changeset_foresee(set, &kept);
    git_blobs_fetch(&run->config, chosen);
    git_blobs_plan(chosen, &kept);
    wheel_changes_release(&kept);
}

void search_run(struct search *search, const struct changeset *set, struct run *run,
                struct reports *reports)
{
    struct wheel_changes paired = {0}, chosen = {0};
    struct wheel_files tree;
    wheel_files_list(&tree, set->tree);
    releases_pair(set->listed, &tree, &paired);
    wheel_files_release(&tree);
    changeset_select(
        &(struct changeset){
            .listed = &paired, .is_paired = true, .paths = set->paths, .project = set->project},
        &chosen);
    plan_blobs(set, &chosen, run);
    struct group group = {0};
    for (size_t i = 0; i < chosen.list.len; i++) {
        const struct wheel_change *change = &chosen.list.items[i];
        struct buf hits = {0};
        if (search_change(search, change, &hits)) {
            if (!str_eq(buf_str(&hits), buf_str(&group.hits)))
                report_group(search, &group, *set, run, reports);
            if (!group.hits.len)
                buf_add(&group.hits, buf_str(&hits));
            wheel_changes_add(&group.changes, *change);
        }
        buf_release(&hits);
    }
    report_group(search, &group, *set, run, reports);
    wheel_changes_release(&chosen);
    wheel_changes_release(&paired);
}

bool search_close(struct search *search, bool is_complete)
{
    for (size_t i = 0; i < search->sought.list.len; i++)
        search->sought.list.items[i].found |= !is_complete || !search->has_searched;
    bool has_members = sought_members_finish(&search->sought);
    patterns_release(search->patterns, search->options.jobs);
    VEC_RELEASE(&search->globs);
    map_release(&search->offered);
    arena_release(&search->arena);
    return has_members;
}
