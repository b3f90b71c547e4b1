#include "git/caller/replay.h"

#include <limits.h>
#include <unistd.h>

#include "git/caller/caller.h"
#include "git/repo/ask.h"

struct invocation {
    VEC(const char *) argv;
    char top[PATH_MAX];
};

static void add(struct invocation *git, const char *const *words)
{
    for (; *words; words++)
        VEC_PUSH(&git->argv, *words);
}

/* Git, harmless, in the folder where the user is. */
static void begin(struct invocation *git)
{
    add(git, GIT_ARGS("git", "--no-optional-locks", "-c", "core.fsmonitor=", "-c",
                      "diff.autoRefreshIndex=false", "-c", "log.showSignature=false"));
    /* Where GIT_DIR is set, git would take that folder for the top. */
    if (*git_caller_folder() && getcwd(git->top, sizeof git->top))
        add(git, GIT_ARGS("--work-tree", git->top, "-C", git_caller_folder()));
}

/* A show is replayed as a log, which prints no file and no tag. */
static void add_verb(struct invocation *git, const struct git_command *command)
{
    if (command->verb == GIT_DIFF)
        add(git, GIT_ARGS("diff", "--ignore-submodules=dirty"));
    else if (command->verb == GIT_SHOW)
        add(git, GIT_ARGS("-c", "log.follow=false", "log", "--no-walk=unsorted"));
    else if (command->verb == GIT_STASH_SHOW)
        add(git, GIT_ARGS("stash", "show"));
    else
        add(git, GIT_ARGS("log"));
    if (command->verb == GIT_SHOW && !command->first_parent && !command->merges)
        add(git, GIT_ARGS("--cc"));
    if (command->graph)
        add(git, GIT_ARGS("--topo-order", "--parents"));
    add(git, GIT_ARGS("--no-ext-diff", "--no-textconv", "--no-color"));
}

static void add_words(struct invocation *git, const struct git_command *command, bool exact)
{
    /* A filter on the kind of change sees git's renames. */
    bool with_renames = exact || command->diff_filter;
    if (!with_renames)
        add(git, GIT_ARGS("--no-renames"));
    const struct git_word *words = command->words.items;
    for (size_t i = 0; i < command->words.len; i++)
        if (words[i].role != WORD_PATH && (words[i].role != WORD_RENAME_OPTION || with_renames))
            VEC_PUSH(&git->argv, words[i].text);
    /* Without "--", git tells paths from revisions as it did for the user. */
    if (command->has_dashes)
        add(git, GIT_ARGS("--"));
    for (size_t i = 0; i < command->words.len; i++)
        if (words[i].role == WORD_PATH)
            VEC_PUSH(&git->argv, words[i].text);
}

static bool start(struct invocation *git, struct process *process)
{
    struct error ignored;
    VEC_PUSH(&git->argv, NULL);
    *process = (struct process){.argv = git->argv.items, .output = STREAM_PIPE};
    bool started = process_start(process, &ignored);
    VEC_RELEASE(&git->argv);
    process->argv = NULL;
    return started;
}

bool replay_is_possible(const struct git_command *command, const struct git_config *config)
{
    const char *merges = git_config_string(config, "log.diffMerges");
    bool remerges = false;
    for (size_t i = 0; merges && merges[0] == 'r' && i < command->words.len; i++) {
        struct str word = str_from(command->words.items[i].text);
        remerges |= str_is(word, "-m") || str_starts(word, STR("--diff-merges"));
    }
    return command->verb != GIT_OTHER && !remerges;
}

bool replay_start(struct replay *replay, const struct git_command *command, bool exact)
{
    struct invocation git = {0};
    begin(&git);
    add_verb(&git, command);
    add(&git, GIT_ARGS("--raw", "-z", "--no-abbrev"));
    if (command->verb == GIT_LOG || command->verb == GIT_SHOW)
        add(&git, GIT_ARGS("--format=%H", "--encoding=UTF-8"));
    add_words(&git, command, exact);
    *replay = (struct replay){.sequel = command->verbosity > 1 ? command : NULL};
    replay->hashes_work_tree = (exact || command->diff_filter) && command->verb == GIT_DIFF &&
                               !command->cached && git_command_endpoints(command) <= 1;
    replay->running = start(&git, &replay->git);
    return replay->running;
}

/* The work tree against the index, with the options of the status. */
static bool start_sequel(struct replay *replay)
{
    struct git_command diff = {.verb = GIT_DIFF};
    for (size_t i = 0; i < replay->sequel->words.len; i++)
        if (!git_word_names_sides(&replay->sequel->words.items[i]))
            VEC_PUSH(&diff.words, replay->sequel->words.items[i]);
    replay_stop(replay);
    bool started = replay_start(replay, &diff, true);
    git_command_release(&diff);
    return started;
}

static bool has_combined_wheel(struct str entries)
{
    bool is_combined = false;
    for (struct str field; str_next(&entries, '\0', &field);) {
        if (is_combined && str_ends(field, STR(".whl")))
            return true;
        is_combined = str_starts(field, STR("::")) || str_ends(field, STR(" U"));
    }
    return false;
}

bool replay_next(struct replay *replay, struct replayed_diff *diff)
{
    diff->may_have_unstored = replay->hashes_work_tree;
    for (bool begun = false; replay->running;) {
        struct str rest = replay->unread, header, after;
        size_t before = rest.len;
        if (str_starts(rest, STR("\n")) || str_starts(rest, STR("\0"))) {
            rest = str_skip(rest, 1);
        } else if (str_starts(rest, STR(":"))) {
            wheel_changes_parse_raw(&diff->listed, &rest);
            diff->has_combined |= has_combined_wheel(str_head(replay->unread, before - rest.len));
        } else if (rest.len && begun) {
            return true;
        } else if (str_cut(rest, '\0', &header, &after)) {
            memcpy(diff->commit.hex, header.ptr, min_size(header.len, sizeof diff->commit.hex - 1));
            rest = after;
        }
        replay->unread = rest;
        begun |= rest.len < before;
        if (rest.len == before &&
            !read_piece(replay->git.output_fd, &replay->text, &replay->unread)) {
            replay->running = false;
            return process_finish(&replay->git) == 0 && !before &&
                   (replay->sequel ? start_sequel(replay) : begun);
        }
    }
    return false;
}

void replay_stop(struct replay *replay)
{
    if (replay->running)
        process_stop(&replay->git);
    replay->running = false;
    buf_release(&replay->text);
}

void replay_whole_diff(const struct git_command *command, struct wheel_changes *changes)
{
    struct git_command whole = {.verb = GIT_DIFF, .has_dashes = true};
    VEC_PUSH(&whole.words, (struct git_word){"--no-relative", WORD_OPTION});
    for (size_t i = 0; i < command->words.len; i++)
        if (git_word_names_sides(&command->words.items[i]))
            VEC_PUSH(&whole.words, command->words.items[i]);
    struct replay replay;
    struct replayed_diff diff = {.listed = *changes};
    if (replay_start(&replay, &whole, false)) {
        replay_next(&replay, &diff);
        replay_stop(&replay);
    }
    *changes = diff.listed;
    git_command_release(&whole);
}

void replay_commit(const struct commit_id *commit, bool reversed, struct wheel_changes *changes)
{
    struct buf raw = {0};
    if (commit->hex[0] &&
        git_run(GIT_ARGS("-c", "core.fsmonitor=", "diff-tree", "-r", "-z", "--root", "--raw",
                         "--no-commit-id", "--no-renames", "--diff-merges=first-parent",
                         reversed ? "-R" : "-r", commit->hex, "--"),
                &raw, NULL) == 0) {
        struct str rest = buf_str(&raw);
        wheel_changes_parse_raw(changes, &rest);
    }
    buf_release(&raw);
}

static void append_output(struct invocation *git, struct buf *text)
{
    struct process process;
    if (start(git, &process))
        process_communicate(&process, STR_NONE, text, NULL);
}

static void add_revisions(struct invocation *git, const struct git_command *command)
{
    for (size_t i = 0; i < command->words.len; i++)
        if (command->words.items[i].role == WORD_REVISION)
            VEC_PUSH(&git->argv, command->words.items[i].text);
    add(git, GIT_ARGS("--"));
}

bool replay_may_combine(const struct git_command *command)
{
    if (command->merges || command->verb != GIT_SHOW || command->first_parent)
        return command->merges;
    /* Options such as --all and -3 bring in commits that no word names. */
    for (size_t i = 0; i < command->words.len; i++)
        if (command->words.items[i].role == WORD_OPTION)
            return true;
    struct invocation git = {0};
    struct buf merges = {0};
    begin(&git);
    add(&git, GIT_ARGS("-c", "log.follow=false", "log", "--no-walk", "--merges", "--format=%H"));
    add_revisions(&git, command);
    append_output(&git, &merges);
    bool any = merges.len;
    buf_release(&merges);
    return any;
}

bool is_built_in_format(const char *format)
{
    static const char *const formats[] = {"",     "oneline", "short",     "medium",
                                          "full", "fuller",  "reference", "raw"};
    for (size_t i = 0; format && i < COUNT_OF(formats); i++)
        if (strcmp(format, formats[i]) == 0)
            return true;
    return !format;
}

static bool keeps_messages_apart(const char *format)
{
    if (!format || !strchr(format, '%'))
        return is_built_in_format(format);
    for (const char *at = format; (at = strchr(at, '%')); at++) {
        const char *placeholder = at + 1 + strspn(at + 1, "+- ");
        if (*placeholder && strchr("bBNw(", *placeholder))
            return false;
    }
    return true;
}

static void add_shown_objects(const struct git_command *command, struct buf *text)
{
    struct invocation git = {0};
    begin(&git);
    add(&git, GIT_ARGS("show", "--no-patch", "--no-color", "--format="));
    size_t without_objects = git.argv.len;
    for (size_t i = 0; i < command->words.len; i++) {
        const struct git_word *word = &command->words.items[i];
        bool is_range = strstr(word->text, "..") && !strchr(word->text, ':');
        if ((word->role == WORD_REVISION && !is_range) || strcmp(word->text, "--tags") == 0)
            VEC_PUSH(&git.argv, word->text);
    }
    if (git.argv.len > without_objects)
        append_output(&git, text);
    VEC_RELEASE(&git.argv);
}

void replay_verbatim_text(const struct git_command *command, const struct git_config *config,
                          struct buf *text)
{
    if (command->verb == GIT_SHOW)
        add_shown_objects(command, text);
    const char *format = command->format;
    if (keeps_messages_apart(format ? format : git_config_string(config, "format.pretty")) ||
        (command->verb != GIT_LOG && command->verb != GIT_SHOW))
        return;

    /* Options that narrow the log are left out, lest they meet --grep: more text does no harm. */
    struct invocation git = {0};
    begin(&git);
    add(&git, GIT_ARGS("log", "--no-color", "--notes", "--format=%B%n%N", "--fixed-strings",
                       "--grep=diff --git", "--ignore-missing", "--all"));
    add_revisions(&git, command);
    append_output(&git, text);
}
