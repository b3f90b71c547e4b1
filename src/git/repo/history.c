#include "git/repo/history.h"

/* A glob for every spelling of the project's name. It may match more. */
static void add_pathspec(struct buf *pathspec, const char *project)
{
    buf_puts(pathspec, project ? ":(top,icase)*" : ":(top)*");
    for (const char *byte = project; byte && *byte; byte++) {
        if (ascii_is_alnum(*byte))
            buf_putc(pathspec, *byte);
        else if (!str_ends(buf_str(pathspec), STR("*")))
            buf_putc(pathspec, '*');
    }
    buf_puts(pathspec, project ? "*.whl" : ".whl");
}

struct words {
    VEC(const char *) list;
    struct arena arena;
};

static void add_words(struct words *words, const char *const *more)
{
    for (; *more; more++)
        VEC_PUSH(&words->list, arena_str(&words->arena, str_from(*more)).ptr);
}

/* No pathspec asks for a kind of entry. One that HEAD lacks shows at least where it comes or goes.
 */
static void add_submodules(struct words *words)
{
    struct buf folders = {0};
    git_run(GIT_ARGS("ls-tree", "-r", "-d", "-z", "--full-tree", "HEAD"), &folders, NULL);
    for (struct str rest = buf_str(&folders), entry, fields, path; str_next(&rest, '\0', &entry);)
        if (str_starts(entry, STR("160000 ")) && str_cut(entry, '\t', &fields, &path))
            VEC_PUSH(&words->list, arena_printf(&words->arena, ":(top,literal)%s", path.ptr).ptr);
    VEC_PUSH(&words->list, ":(top).gitmodules");
    buf_release(&folders);
}

void history_start(struct history *history, const char *const *words, const char *project,
                   bool with_submodules)
{
    /* Plumbing, so that no setting can hide a change. */
    git_session_start(&history->lists,
                      GIT_ARGS("diff-tree", "--stdin", "--root", "--no-commit-id", "-r", "--raw",
                               "-z", "--no-renames", "--no-abbrev", "--ignore-submodules=none"),
                      STREAM_INHERIT);
    struct buf pathspec = {0};
    add_pathspec(&pathspec, project);
    struct words args = {0};
    add_words(&args, GIT_ARGS("-c", "log.follow=false", "log", "--no-show-signature", "--no-notes",
                              "--no-color", "--encoding=UTF-8", "--date=iso", "-z",
                              "--ignore-submodules=none",
                              "--format=tformat:%H%x00%h%x00%aN <%aE>%x00%ad%x00%s%x00%P"));
    add_words(&args, words);
    add_words(&args, GIT_ARGS("--", buf_cstr(&pathspec)));
    if (with_submodules)
        add_submodules(&args);
    VEC_PUSH(&args.list, NULL);
    git_session_start(&history->commits, args.list.items, STREAM_INHERIT);
    VEC_RELEASE(&args.list);
    arena_release(&args.arena);
    buf_release(&pathspec);
}

bool history_next(struct history *history, struct commit *commit)
{
    *commit = (struct commit){0};
    struct str parents, field;
    struct str *fields[] = {&commit->id,   &commit->short_id, &commit->author,
                            &commit->date, &commit->subject,  &parents};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        if (!git_session_take(&history->commits, '\0', &field))
            return false;
        *fields[i] = arena_str(&commit->arena, field);
    }
    while (str_next(&parents, ' ', &field))
        VEC_PUSH(&commit->parents, arena_str(&commit->arena, field).ptr);
    return true;
}

void commit_release(struct commit *commit)
{
    VEC_RELEASE(&commit->parents);
    arena_release(&commit->arena);
    *commit = (struct commit){0};
}

bool history_list(struct history *history, const struct commit *commit, size_t parent,
                  struct range_changes *changes)
{
    struct git_session *git = &history->lists;
    struct buf text = {0};
    /* Git repeats a line that names no commit, which marks the end of the list. */
    buf_printf(&text, "%s%s%s\n.\n", commit->id.ptr, commit->parents.len ? " " : "",
               commit->parents.len ? commit->parents.items[parent] : "");
    git_session_send(git, buf_str(&text));
    text.len = 0;
    struct str field;
    while (git_session_next_is(git, ':') && !git->ended)
        for (int i = 0; i < 2 && git_session_take(git, '\0', &field); i++)
            buf_add(&text, (struct str){field.ptr, field.len + 1});
    *changes = (struct range_changes){0};
    struct str raw = buf_str(&text);
    wheel_changes_parse_raw(&changes->listed, &raw);
    buf_release(&text);
    return git_session_take(git, '\n', &field);
}

/* Counts each path of the wheels and submodules, and chooses it once it has been counted `enough`.
 */
static void count_paths(const struct wheel_changes *listed, struct map *counts, size_t enough,
                        struct range_changes *changes)
{
    size_t wheels = listed->list.len;
    for (size_t i = 0; i < wheels + listed->submodules.len; i++) {
        struct str path =
            arena_str(&changes->listed.arena,
                      wheel_change_path(i < wheels ? &listed->list.items[i]
                                                   : &listed->submodules.items[i - wheels]));
        if (++*map_put(counts, path, 0) == enough)
            map_put(&changes->chosen, path, 0);
    }
}

bool history_narrow_merge(struct history *history, const struct commit *commit,
                          struct range_changes *changes)
{
    struct map counts = {0};
    bool listed = changes->is_narrowed = true;
    count_paths(&changes->listed, &counts, commit->parents.len, changes);
    for (size_t parent = 1; parent < commit->parents.len; parent++) {
        struct range_changes other;
        listed &= history_list(history, commit, parent, &other);
        count_paths(&other.listed, &counts, commit->parents.len, changes);
        range_changes_release(&other);
    }
    map_release(&counts);
    return listed;
}

bool history_finish(struct history *history, struct error *error)
{
    bool listed = git_session_finish(&history->lists);
    return (git_session_finish(&history->commits) && listed) ||
           FAIL(error, "cannot read the history%s",
                repository_is_shallow() ? " of this shallow clone; " DEEPEN_HINT : "");
}
