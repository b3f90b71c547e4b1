#include "cli/advice.h"

#include "git/run.h"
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

static void add_commit_review(struct buf *command, const struct occasion *occasion)
{
    buf_printf(command, "git whl review %.*s", SHORT_ID_LENGTH, occasion->commit.hex);
}

/* The caller's `git diff`, without what narrows it. */
static void add_whole_diff(struct buf *command, const struct git_command *git)
{
    buf_puts(command, "git diff");
    for (size_t i = 0; i < git->words.len; i++)
        if (git_word_names_sides(&git->words.items[i]))
            add_word(command, str_from(git->words.items[i].text));
}

/* The paths of `pair` are from the top. */
static void name_command(struct wheel_report *report, const struct occasion *occasion,
                         const struct wheel_change *pair, struct str other_path)
{
    struct buf command = {0};
    if (occasion->commit.hex[0])
        add_commit_review(&command, occasion);
    else
        add_whole_diff(&command, &occasion->caller->command);
    buf_puts(&command, " --");
    add_pathspec(&command, pair->old.path);
    add_pathspec(&command, pair->new.path);
    wheel_report_add_note(report, "this is half of an upgrade; the other half is %s",
                          other_path.ptr);
    wheel_report_add_note(report, "to compare them: %s", buf_cstr(&command));
    buf_release(&command);
}

void advise_of_pair(struct wheel_report *report, const struct occasion *occasion,
                    const struct wheel_change *pair)
{
    struct wheel_change full = {occasion_full_file(occasion, pair->old, &report->arena),
                                occasion_full_file(occasion, pair->new, &report->arena)};
    name_command(report, occasion, &full, report->old.present ? full.new.path : full.old.path);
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

/* The caller's diff, with no pathspec, filter or --relative. */
static void list_whole_diff(const struct occasion *occasion, struct wheel_changes *listed)
{
    const struct git_command *git = &occasion->caller->command;
    if (git->verb != GIT_DIFF)
        replay_commit(&occasion->commit, listed);
    else
        replay_whole_diff(git, listed);
}

static bool advise_of_hidden_half(struct wheel_report *report, const struct occasion *occasion,
                                  struct str path)
{
    struct wheel_changes listed = {0}, paired = {0};
    list_whole_diff(occasion, &listed);
    wheel_changes_pair(&listed, &paired);
    const struct wheel_change *pair = find_pair(&paired, path);
    if (pair)
        name_command(report, occasion, pair,
                     str_eq(pair->old.path, path) ? pair->new.path : pair->old.path);
    bool found = pair != NULL;
    wheel_changes_release(&paired);
    wheel_changes_release(&listed);
    return found;
}

/* The index may have one half and the work tree the other. A diff that skips the index has both. */
static bool advise_of_half_beyond_index(struct wheel_report *report,
                                        const struct occasion *occasion, struct str path)
{
    const struct git_command *git = &occasion->caller->command;
    struct git_caller caller = {.command.verb = GIT_DIFF};
    for (size_t i = 0; i < git->words.len; i++) {
        struct git_word word = git->words.items[i];
        if (strcmp(word.text, "--cached") != 0 && strcmp(word.text, "--staged") != 0)
            VEC_PUSH(&caller.command.words, word);
    }
    if (!git_command_endpoints(git))
        VEC_PUSH(&caller.command.words, (struct git_word){"HEAD", WORD_REVISION});
    bool found = advise_of_hidden_half(report, &(struct occasion){&caller, occasion->config}, path);
    git_caller_release(&caller);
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

bool advise_of_other_half(struct wheel_report *report, const struct occasion *occasion,
                          const struct wheel_change *change)
{
    const struct git_command *git = &occasion->caller->command;
    struct git_file file =
        occasion_full_file(occasion, change->old.mode ? change->old : change->new, &report->arena);
    bool narrowed = git_command_has_paths(git) || git->diff_filter || git->doubt ||
                    !str_eq(file.path, wheel_change_path(change));
    if (narrowed && advise_of_hidden_half(report, occasion, file.path))
        return true;
    if (git->verb != GIT_DIFF || git_command_endpoints(git) > 1)
        return false;
    if ((git->cached || !git_command_endpoints(git)) &&
        advise_of_half_beyond_index(report, occasion, file.path))
        return true;
    if (!(git->reversed ? change->new.mode : change->old.mode))
        return false;
    return advise_of_untracked(report, &file, false, git->cached) ||
           advise_of_untracked(report, &file, true, git->cached);
}

void advise_of_doubt(struct wheel_report *report, const struct wheel_change *change)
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

/* The replay may not refresh the index, so it also lists files that were merely touched. */
static bool is_merely_touched(const struct occasion *occasion, const struct wheel_change *change)
{
    if (change->old.mode != change->new.mode || wheel_change_is_pair(change) ||
        git_id_is_zero(change->old.id) == git_id_is_zero(change->new.id))
        return false;
    struct loaded_wheel old, new;
    occasion_load(occasion, &old, &change->old);
    occasion_load(occasion, &new, &change->new);
    bool same = old.input.bytes.len && str_eq(old.input.bytes, new.input.bytes);
    loaded_wheel_release(&old);
    loaded_wheel_release(&new);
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

/* The revisions of a `git diff`, with A..B taken apart. */
struct diff_ends {
    struct str from, to; /* `ptr` is NULL for one that is not given */
    bool from_merge_base;
};

static struct diff_ends read_ends(const struct git_command *git)
{
    struct diff_ends ends = {0};
    for (size_t i = 0; i < git->words.len; i++) {
        struct str word = str_from(git->words.items[i].text);
        ends.from_merge_base |= str_is(word, "--merge-base");
        if (git->words.items[i].role != WORD_REVISION)
            continue;
        if (str_eat(&word, STR("^")) || !ends.from.ptr) {
            ends.to = ends.from;
            ends.from = word;
        } else {
            ends.to = word;
        }
    }
    size_t dots = ends.to.ptr ? STR_NOT_FOUND : str_find(ends.from, STR(".."));
    if (dots != STR_NOT_FOUND) {
        ends.to = str_skip(ends.from, dots + 2);
        ends.from = str_head(ends.from, dots);
        ends.from_merge_base |= str_eat(&ends.to, STR("."));
    }
    return ends;
}

static void add_range(struct buf *command, struct diff_ends ends)
{
    struct buf range = {0};
    buf_printf(&range, "%.*s%s%.*s", STR_ARG(ends.from), ends.from_merge_base ? "..." : "..",
               STR_ARG(ends.to));
    add_word(command, buf_str(&range));
    buf_release(&range);
}

static void add_index_since(struct buf *command, struct diff_ends ends)
{
    buf_puts(command, " --cached");
    if (!ends.from.ptr || str_is(ends.from, "HEAD"))
        return;
    if (ends.from_merge_base)
        buf_puts(command, " \"$(git merge-base HEAD");
    add_word(command, ends.from);
    if (ends.from_merge_base)
        buf_puts(command, ")\"");
}

/* The review of what a `git diff` compares. Where its arguments cannot say that, a remark does. */
static void add_diff_review(struct buf *command, const struct git_command *git)
{
    struct diff_ends ends = read_ends(git);
    bool backwards = git->reversed, of_commits = git_command_endpoints(git) > 1;
    buf_puts(command, "git whl review");
    if (!of_commits) {
        add_index_since(command, ends);
    } else if (!ends.to.ptr) {
        add_word(command, ends.from);
    } else if (backwards && !ends.from_merge_base) {
        add_range(command, (struct diff_ends){ends.to, ends.from});
        backwards = false;
    } else {
        add_range(command, ends);
    }
    if (!of_commits && !git->cached)
        buf_puts(command, " (once they are staged)");
    if (backwards)
        buf_puts(command, " (the other way round)");
}

void advise_of_other_wheels(struct wheel_report *report, const struct occasion *occasion,
                            const struct wheel_changes *paired, const struct wheel_change *own)
{
    VEC(const struct wheel_change *) others = {0};
    for (size_t i = 0; i < paired->list.len; i++) {
        const struct wheel_change *change = &paired->list.items[i];
        if (change != own && !is_merely_touched(occasion, change))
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
    struct buf command = {0};
    if (occasion->commit.hex[0])
        add_commit_review(&command, occasion);
    else
        add_diff_review(&command, &occasion->caller->command);
    wheel_report_add_note(report, "for the findings of all: %s", buf_cstr(&command));
    buf_release(&command);
    VEC_RELEASE(&others);
}
