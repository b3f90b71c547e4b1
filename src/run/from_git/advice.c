#include "run/from_git/advice.h"

#include "git/repo/ask.h"
#include "parse/wheel_name.h"

enum {
    SHORT_ID_LENGTH = 12
};

/* A note is a path and a sentence, each followed by a NUL. */
PRINTF_LIKE(3, 4) static void note(struct buf *notes, struct str path, const char *format, ...)
{
    buf_add(notes, path);
    buf_putc(notes, '\0');
    va_list args;
    va_start(args, format);
    buf_vprintf(notes, format, args);
    va_end(args);
    buf_putc(notes, '\0');
}

void advice_give(struct str notes, struct str path, struct wheel_report *report)
{
    for (struct str own, text; str_next(&notes, '\0', &own) && str_next(&notes, '\0', &text);)
        if (str_eq(own, path))
            wheel_report_add_note(report, "%s", text.ptr);
}

static void add_word(struct buf *command, struct str word)
{
    buf_putc(command, ' ');
    buf_add_shell_word(command, word);
}

/* A pathspec for exactly this path from the top, good in the folder where the user is. */
static void add_pathspec(struct buf *command, struct str path)
{
    struct buf spec = {0};
    struct str below = path;
    bool is_below = str_eat(&below, str_from(git_caller_folder()));
    if (strpbrk(path.ptr, "*?[\\:") || str_starts(below, STR("-")))
        buf_printf(&spec, ":(top,literal)%s", path.ptr);
    else
        buf_printf(&spec, "%s%s", is_below ? "" : ":/", below.ptr);
    add_word(command, buf_str(&spec));
    buf_release(&spec);
}

/* The caller's `git diff`, without what narrows it. */
static void add_whole_diff(struct buf *command, const struct git_command *git)
{
    buf_puts(command, "git diff");
    for (size_t i = 0; i < git->words.len; i++)
        if (git_word_names_sides(&git->words.items[i]))
            add_word(command, str_from(git->words.items[i].text));
}

const struct wheel_change *pair_of_half(const struct wheel_changes *paired, struct str path)
{
    for (size_t i = 0; i < paired->list.len; i++) {
        const struct wheel_change *pair = &paired->list.items[i];
        if (wheel_change_is_pair(pair) &&
            (str_eq(pair->old.path, path) || str_eq(pair->new.path, path)))
            return pair;
    }
    return NULL;
}

/* The deletions and additions that nothing has been said of yet. */
struct halves {
    struct wheel_changes lone;
    struct buf *notes;
};

/* Takes out a half that has a partner in `paired`, and returns their pair; or NULL. */
static const struct wheel_change *take_paired(struct halves *halves, size_t *at,
                                              const struct wheel_changes *paired, struct str *path)
{
    for (struct wheel_change *all = halves->lone.list.items; *at < halves->lone.list.len; ++*at) {
        *path = wheel_change_path(&all[*at]);
        const struct wheel_change *pair = pair_of_half(paired, *path);
        if (pair) {
            all[*at] = all[--halves->lone.list.len];
            return pair;
        }
    }
    return NULL;
}

/* Outside a commit, `git` is a `git diff` that has both halves. */
static void name_hidden_halves(struct halves *halves, const char *commit,
                               const struct git_command *git, const struct wheel_changes *paired)
{
    struct str path;
    size_t at = 0;
    for (const struct wheel_change *pair; (pair = take_paired(halves, &at, paired, &path));) {
        struct buf command = {0};
        if (*commit)
            buf_printf(&command, "git whl review %.*s", SHORT_ID_LENGTH, commit);
        else
            add_whole_diff(&command, git);
        buf_puts(&command, " --");
        add_pathspec(&command, pair->old.path);
        add_pathspec(&command, pair->new.path);
        note(halves->notes, path, "this is half of an upgrade; the other half is %s",
             (str_eq(pair->old.path, path) ? pair->new : pair->old).path.ptr);
        note(halves->notes, path, "to compare them: %s", buf_cstr(&command));
        buf_release(&command);
    }
}

/* The index may have one half and the work tree the other. A diff that skips the index has both. */
static void look_beyond_index(struct halves *halves, const struct git_command *git)
{
    struct git_command wider = {.verb = GIT_DIFF};
    for (size_t i = 0; i < git->words.len; i++) {
        struct git_word word = git->words.items[i];
        if (strcmp(word.text, "--cached") != 0 && strcmp(word.text, "--staged") != 0)
            VEC_PUSH(&wider.words, word);
    }
    if (!git_command_endpoints(git))
        VEC_PUSH(&wider.words, (struct git_word){"HEAD", WORD_REVISION});
    struct wheel_changes whole = {0}, paired = {0};
    replay_whole_diff(&wider, &whole);
    wheel_changes_pair(&whole, &paired);
    name_hidden_halves(halves, "", &wider, &paired);
    wheel_changes_release(&paired);
    wheel_changes_release(&whole);
    git_command_release(&wider);
}

/*
 * Appends the untracked wheels to a list of deletions. Ignored files are looked for only beside
 * those: a whole tree of them can be huge.
 */
static void add_untracked(struct wheel_changes *listed, bool ignored)
{
    VEC(const char *) args = {0};
    for (const char *const *word =
             GIT_ARGS("--no-literal-pathspecs", "-c", "core.fsmonitor=", "ls-files", "-z",
                      "--others", ignored ? "--full-name" : "--exclude-standard", "--");
         *word; word++)
        VEC_PUSH(&args, *word);
    for (size_t i = 0; i < listed->list.len; i++) {
        struct str folder = ignored ? str_dirname(listed->list.items[i].old.path) : STR("**");
        struct str beside = arena_printf(&listed->arena, ":(top,glob)%.*s%s*.whl", STR_ARG(folder),
                                         folder.len ? "/" : "");
        if (!str_is(beside, args.items[args.len - 1]))
            VEC_PUSH(&args, beside.ptr);
    }
    VEC_PUSH(&args, NULL);
    struct buf names = {0};
    git_run(args.items, &names, NULL);
    for (struct str rest = buf_str(&names), name; str_next(&rest, '\0', &name);)
        wheel_changes_add(listed, (struct wheel_change){.new = {GIT_MODE_FILE, name, STR("0")}});
    buf_release(&names);
    VEC_RELEASE(&args);
}

static void look_among_untracked(struct halves *halves, const struct git_command *git, bool ignored)
{
    struct wheel_changes listed = {0}, paired = {0};
    for (size_t i = 0; i < halves->lone.list.len; i++) {
        const struct wheel_change *half = &halves->lone.list.items[i];
        const struct git_file *gone = git->reversed ? &half->new : &half->old;
        if (gone->mode)
            VEC_PUSH(&listed.list, (struct wheel_change){.old = *gone});
    }
    if (listed.list.len)
        add_untracked(&listed, ignored);
    wheel_changes_pair(&listed, &paired);
    struct str path;
    size_t at = 0;
    for (const struct wheel_change *pair; (pair = take_paired(halves, &at, &paired, &path));) {
        struct str successor = pair->new.path;
        struct buf command = {0};
        buf_printf(&command, "git add%s%s", git->cached ? "" : " -N", ignored ? " -f" : "");
        add_pathspec(&command, successor);
        note(halves->notes, path, "its successor %s is untracked, so git does not compare it",
             successor.ptr);
        note(halves->notes, path, "to see the upgrade, first: %s", buf_cstr(&command));
        buf_release(&command);
    }
    wheel_changes_release(&paired);
    wheel_changes_release(&listed);
}

static void admit_doubt(struct buf *notes, struct str path)
{
    struct wheel_name name;
    if (!wheel_name_parse(path, &name))
        return;
    struct buf project = {0};
    buf_add_shell_word(&project, name.project);
    note(notes, path,
         "not paired; if this is half of an upgrade, see: git whl diff OLD NEW, "
         "or git whl log -p --project=%s",
         buf_cstr(&project));
    buf_release(&project);
}

static void name_options(struct buf *notes, struct str path, const struct git_command *git,
                         bool stops_pairing)
{
    struct buf line = {0};
    for (size_t i = 0; i < git->ignored.len; i++)
        buf_printf(&line, "%s%.*s", i ? ", " : "", STR_ARG(git->ignored.items[i]));
    if (line.len)
        buf_printf(&line, " %s ignored inside wheels%s", git->ignored.len > 1 ? "are" : "is",
                   stops_pairing ? ", and " : "");
    if (stops_pairing)
        buf_printf(&line, "%s stops the pairing of upgrades", git->doubt);
    if (line.len)
        note(notes, path, "git's %s", buf_cstr(&line));
    buf_release(&line);
}

void advice_gather(struct buf *notes, const struct caller_diff *diff,
                   const struct wheel_changes *shown, const struct wheel_changes *whole,
                   bool in_doubt)
{
    const struct git_command *git = &diff->caller.command;
    struct halves halves = {.notes = notes};
    for (size_t i = 0; i < shown->list.len; i++)
        if (wheel_change_is_half(&shown->list.items[i]))
            VEC_PUSH(&halves.lone.list, shown->list.items[i]);
    if (shown->list.len)
        name_options(notes, wheel_change_path(shown->list.items), git,
                     in_doubt && git->doubt && halves.lone.list.len);

    name_hidden_halves(&halves, diff->commit.hex, git, whole);
    if (git->verb == GIT_DIFF && !git->no_index && git_command_endpoints(git) <= 1) {
        if (halves.lone.list.len && (git->cached || !git_command_endpoints(git)))
            look_beyond_index(&halves, git);
        look_among_untracked(&halves, git, false);
        look_among_untracked(&halves, git, true);
    }
    for (size_t i = 0; in_doubt && i < halves.lone.list.len; i++)
        admit_doubt(notes, wheel_change_path(&halves.lone.list.items[i]));
    wheel_changes_release(&halves.lone);
}
