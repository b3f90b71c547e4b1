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
    else
        add(git, GIT_ARGS("log"));
    if (command->graph)
        add(git, GIT_ARGS("--topo-order", "--parents"));
    add(git, GIT_ARGS("--no-ext-diff", "--no-textconv", "--no-color"));
}

static void add_words(struct invocation *git, const struct git_command *command)
{
    /* Finding renames reads every wheel, and matters only to a filter on the kind of change. */
    if (!command->diff_filter)
        add(git, GIT_ARGS("--no-renames"));
    const struct git_word *words = command->words.items;
    for (size_t i = 0; i < command->words.len; i++)
        if (words[i].role != WORD_PATH &&
            (words[i].role != WORD_RENAME_OPTION || command->diff_filter))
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

bool replay_start(struct replay *replay, const struct git_command *command)
{
    struct invocation git = {0};
    begin(&git);
    add_verb(&git, command);
    add(&git, GIT_ARGS("--raw", "-z", "--no-abbrev"));
    if (command->verb != GIT_DIFF)
        add(&git, GIT_ARGS("--format=%H", "--encoding=UTF-8"));
    add_words(&git, command);
    *replay = (struct replay){0};
    replay->running = start(&git, &replay->git);
    return replay->running;
}

bool replay_next(struct replay *replay, struct commit_id *commit, struct wheel_changes *changes)
{
    *commit = (struct commit_id){0};
    for (bool begun = false; replay->running;) {
        struct str rest = replay->unread, header, after;
        size_t before = rest.len;
        if (str_starts(rest, STR("\n"))) {
            rest = str_skip(rest, 1);
        } else if (str_starts(rest, STR(":"))) {
            wheel_changes_parse_raw(changes, &rest);
        } else if (rest.len && begun) {
            return true;
        } else if (str_cut(rest, '\0', &header, &after)) {
            memcpy(commit->hex, header.ptr, min_size(header.len, sizeof commit->hex - 1));
            rest = after;
        }
        replay->unread = rest;
        begun |= rest.len < before;
        if (rest.len == before &&
            !read_piece(replay->git.output_fd, &replay->text, &replay->unread)) {
            replay->running = false;
            return process_finish(&replay->git) == 0 && begun && !before;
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
    struct commit_id none;
    if (replay_start(&replay, &whole)) {
        replay_next(&replay, &none, changes);
        replay_stop(&replay);
    }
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

/* These formats indent a message, or print its subject behind an id. Any other is suspect. */
static bool keeps_messages_apart(const char *format)
{
    static const char *const formats[] = {"",     "oneline", "short",     "medium",
                                          "full", "fuller",  "reference", "raw"};
    for (size_t i = 0; format && i < COUNT_OF(formats); i++)
        if (strcmp(format, formats[i]) == 0)
            return true;
    if (!format || !strchr(format, '%'))
        return !format;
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
    for (size_t i = 0; i < command->words.len; i++) {
        const struct git_word *word = &command->words.items[i];
        if (word->role == WORD_REVISION)
            VEC_PUSH(&git.argv, word->text);
    }
    add(&git, GIT_ARGS("--"));
    append_output(&git, text);
}
