#include "run/from_git/advice.h"

#include "git/repo/ask.h"
#include "parse/wheel_name.h"

enum {
    SHORT_ID_LENGTH = 12,
    MOST_NAMED_WHEELS = 12,
};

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

/* The paths of `pair` are from the top. Outside a commit, `git` is a `git diff` that has both. */
static void name_command(struct wheel_report *report, const char *commit,
                         const struct git_command *git, const struct wheel_change *pair,
                         struct str other_path)
{
    struct buf command = {0};
    if (*commit)
        buf_printf(&command, "git whl review %.*s", SHORT_ID_LENGTH, commit);
    else
        add_whole_diff(&command, git);
    buf_puts(&command, " --");
    add_pathspec(&command, pair->old.path);
    add_pathspec(&command, pair->new.path);
    wheel_report_add_note(report, "this is half of an upgrade; the other half is %s",
                          other_path.ptr);
    wheel_report_add_note(report, "to compare them: %s", buf_cstr(&command));
    buf_release(&command);
}

/* The pair that has `path` on either side, or NULL. */
static const struct wheel_change *find_pair(const struct wheel_changes *paired, struct str path)
{
    for (size_t i = 0; i < paired->list.len; i++) {
        const struct wheel_change *pair = &paired->list.items[i];
        if (wheel_change_is_pair(pair) &&
            (str_eq(pair->old.path, path) || str_eq(pair->new.path, path)))
            return pair;
    }
    return NULL;
}

static bool advise_of_hidden_half(struct wheel_report *report, const char *commit,
                                  const struct git_command *git, const struct wheel_changes *whole,
                                  struct str path)
{
    struct wheel_changes paired = {0};
    wheel_changes_pair(whole, &paired);
    const struct wheel_change *pair = find_pair(&paired, path);
    if (pair)
        name_command(report, commit, git, pair,
                     str_eq(pair->old.path, path) ? pair->new.path : pair->old.path);
    bool found = pair != NULL;
    wheel_changes_release(&paired);
    return found;
}

/* The index may have one half and the work tree the other. A diff that skips the index has both. */
static bool advise_of_half_beyond_index(struct wheel_report *report, const struct git_command *git,
                                        struct str path)
{
    struct git_command wider = {.verb = GIT_DIFF};
    for (size_t i = 0; i < git->words.len; i++) {
        struct git_word word = git->words.items[i];
        if (strcmp(word.text, "--cached") != 0 && strcmp(word.text, "--staged") != 0)
            VEC_PUSH(&wider.words, word);
    }
    if (!git_command_endpoints(git))
        VEC_PUSH(&wider.words, (struct git_word){"HEAD", WORD_REVISION});
    struct wheel_changes whole = {0};
    replay_whole_diff(&wider, &whole);
    bool found = advise_of_hidden_half(report, "", &wider, &whole, path);
    wheel_changes_release(&whole);
    git_command_release(&wider);
    return found;
}

/* Ignored files are looked for only beside `path`: a whole tree of them can be huge. */
static void list_untracked(struct wheel_changes *listed, struct str path, bool ignored)
{
    struct buf names = {0}, beside = {0};
    struct str folder = str_dirname(path);
    buf_printf(&beside, ":(top,glob)%.*s%s*.whl", STR_ARG(folder), folder.len ? "/" : "");
    git_run(GIT_ARGS("--no-literal-pathspecs", "-c", "core.fsmonitor=", "ls-files", "-z",
                     "--others", ignored ? "--full-name" : "--exclude-standard", "--",
                     ignored ? buf_cstr(&beside) : ":(top,glob)**/*.whl"),
            &names, NULL);
    for (struct str rest = buf_str(&names), name; str_next(&rest, '\0', &name);)
        wheel_changes_add(listed, (struct wheel_change){.new = {GIT_MODE_FILE, name, STR("0")}});
    buf_release(&names);
    buf_release(&beside);
}

static bool advise_of_untracked(struct wheel_report *report, const struct git_file *deleted,
                                bool ignored, bool staged)
{
    struct wheel_changes listed = {0}, paired = {0};
    wheel_changes_add(&listed, (struct wheel_change){.old = *deleted});
    list_untracked(&listed, deleted->path, ignored);
    wheel_changes_pair(&listed, &paired);
    const struct wheel_change *pair = find_pair(&paired, deleted->path);
    if (pair) {
        struct buf command = {0};
        buf_printf(&command, "git add%s%s", staged ? "" : " -N", ignored ? " -f" : "");
        add_pathspec(&command, pair->new.path);
        wheel_report_add_note(report, "its successor %s is untracked, so git does not compare it",
                              pair->new.path.ptr);
        wheel_report_add_note(report, "to see the upgrade, first: %s", buf_cstr(&command));
        buf_release(&command);
    }
    bool found = pair != NULL;
    wheel_changes_release(&paired);
    wheel_changes_release(&listed);
    return found;
}

static bool advise_of_uncommitted_half(struct wheel_report *report, const struct git_command *git,
                                       const struct wheel_change *half)
{
    const struct git_file *file = half->old.mode ? &half->old : &half->new;
    if (git->verb != GIT_DIFF || git_command_endpoints(git) > 1)
        return false;
    if ((git->cached || !git_command_endpoints(git)) &&
        advise_of_half_beyond_index(report, git, file->path))
        return true;
    if (!(git->reversed ? half->new.mode : half->old.mode))
        return false;
    return advise_of_untracked(report, file, false, git->cached) ||
           advise_of_untracked(report, file, true, git->cached);
}

static void advise_of_doubt(struct wheel_report *report, const struct wheel_change *change)
{
    struct wheel_name name;
    if (!wheel_name_parse(wheel_change_path(change), &name))
        return;
    struct buf project = {0};
    buf_add_shell_word(&project, name.project);
    wheel_report_add_note(report,
                          "not paired; if this is half of an upgrade, see: git whl diff OLD NEW, "
                          "or git whl log -p --project=%s",
                          buf_cstr(&project));
    buf_release(&project);
}

void advise_of_other_half(struct wheel_report *report, const struct caller_diff *diff,
                          const struct wheel_change *half, const struct wheel_changes *whole,
                          bool in_doubt)
{
    const struct git_command *git = &diff->caller.command;
    if (!advise_of_hidden_half(report, diff->commit.hex, git, whole, wheel_change_path(half)) &&
        !advise_of_uncommitted_half(report, git, half) && in_doubt)
        advise_of_doubt(report, half);
}

/* The replay may not refresh the index, so it also lists files that were merely touched. */
static bool is_merely_touched(const struct caller_diff *diff, const struct wheel_change *change)
{
    if (change->old.mode != change->new.mode || wheel_change_is_pair(change) ||
        git_id_is_zero(change->old.id) == git_id_is_zero(change->new.id))
        return false;
    struct wheel_changes full = {0};
    caller_diff_add(diff, &full, *change);
    struct loaded_wheel old, new;
    loaded_wheel_from_git(&old, &full.list.items[0].old);
    loaded_wheel_from_git(&new, &full.list.items[0].new);
    bool same = old.input.bytes.len && str_eq(old.input.bytes, new.input.bytes);
    loaded_wheel_release(&old);
    loaded_wheel_release(&new);
    wheel_changes_release(&full);
    return same;
}

static void name_wheel(struct wheel_report *report, const struct wheel_change *change)
{
    const char *path = wheel_change_path(change).ptr;
    if (wheel_change_is_pair(change))
        wheel_report_add_note(report, "  %s → %s", change->old.path.ptr, path);
    else if (change->old.mode && change->new.mode)
        wheel_report_add_note(report, "  %s", path);
    else
        wheel_report_add_note(report, "  %s (%s)", path, change->new.mode ? "added" : "deleted");
}

#define FOR_ALL "for the findings of all: git whl review "

static void name_review(struct wheel_report *report, struct caller_diff *diff)
{
    const struct git_command *git = &diff->caller.command;
    if (diff->commit.hex[0]) {
        wheel_report_add_note(report, FOR_ALL "%.*s", SHORT_ID_LENGTH, diff->commit.hex);
        return;
    }
    struct revision_range ends = caller_diff_ends(diff);
    if (ends.new)
        wheel_report_add_note(report, FOR_ALL "%.*s..%.*s", SHORT_ID_LENGTH,
                              git->reversed ? ends.new : ends.old, SHORT_ID_LENGTH,
                              git->reversed ? ends.old : ends.new);
    else if (!git->reversed)
        wheel_report_add_note(report, FOR_ALL "--cached %.*s%s", SHORT_ID_LENGTH,
                              ends.old ? ends.old : "HEAD",
                              git->cached ? "" : " (once they are staged)");
}

void advise_of_other_wheels(struct wheel_report *report, struct caller_diff *diff,
                            const struct wheel_changes *paired, const struct wheel_change *own)
{
    VEC(const struct wheel_change *) others = {0};
    for (size_t i = 0; i < paired->list.len; i++) {
        const struct wheel_change *change = &paired->list.items[i];
        if (change != own && !is_merely_touched(diff, change))
            VEC_PUSH(&others, change);
    }
    if (!others.len)
        return;
    wheel_report_add_note(report, "this diff changes %zu more wheel%s, further down:", others.len,
                          plural(others.len));
    for (size_t i = 0; i < min_size(others.len, MOST_NAMED_WHEELS); i++)
        name_wheel(report, others.items[i]);
    if (others.len > MOST_NAMED_WHEELS)
        wheel_report_add_note(report, "  and %zu more", others.len - MOST_NAMED_WHEELS);
    name_review(report, diff);
    VEC_RELEASE(&others);
}
