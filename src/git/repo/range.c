/* From what the user typed to the two ends of a range. */
#include "git/repo/range.h"

#include "git/repo/ask.h"

/* Git's answer of one line, in the arena; or NULL. */
static const char *ask(const char *const *args, struct arena *arena)
{
    struct buf line = {0};
    const char *answer = git_ask(args, &line, NULL) ? arena_str(arena, buf_str(&line)).ptr : NULL;
    buf_release(&line);
    return answer;
}

static const char *look_up(struct str name, const char *suffix, struct arena *arena)
{
    const char *full = arena_printf(arena, "%.*s%s", STR_ARG(name), suffix).ptr;
    return ask(GIT_ARGS("rev-parse", "--verify", "--quiet", "--end-of-options", full), arena);
}

bool repository_is_shallow(void)
{
    struct buf answer = {0};
    bool shallow = git_ask(GIT_ARGS("rev-parse", "--is-shallow-repository"), &answer, NULL) &&
                   str_is(buf_str(&answer), "true");
    buf_release(&answer);
    return shallow;
}

bool commit_is_cut_off(const char *commit)
{
    struct buf object = {0};
    git_run(GIT_ARGS("cat-file", "commit", commit), &object, NULL);
    struct str tree_line, rest;
    str_cut(buf_str(&object), '\n', &tree_line, &rest);
    bool has_parent = str_starts(rest, STR("parent "));
    buf_release(&object);
    return has_parent && repository_is_shallow();
}

/* `type` is "^{commit}" or "^{tree}". An empty name is HEAD, as at the end of a range. */
static const char *resolve(struct str name, const char *type, struct arena *arena,
                           struct error *error)
{
    if (!name.len)
        name = STR("HEAD");
    /* After a colon, a suffix would be read as part of a pattern or a path. */
    struct str plain = name;
    if (str_find_byte(name, ':') != STR_NOT_FOUND)
        plain = str_from(look_up(name, "", arena));
    const char *id = plain.len ? look_up(plain, type, arena) : NULL;
    if (id)
        return id;
    if (repository_is_shallow())
        error_set(error,
                  "no commit '%.*s' in this shallow clone; " DEEPEN_HINT
                  ", and 'git fetch REMOTE BRANCH:BRANCH' another branch",
                  STR_ARG(name));
    else if (str_is(name, "HEAD"))
        error_set(error, "there is no commit yet; --cached reviews what is staged");
    else
        error_set(error, "no commit '%.*s'; fetch it first, or put a path after '--'",
                  STR_ARG(name));
    return NULL;
}

static bool resolve_uncommitted(struct revision_range *range, const char *revision,
                                struct arena *arena, struct error *error)
{
    range->title = arena_printf(arena, "the %s%s%s", range->is_work_tree ? "work tree" : "index",
                                revision ? " since " : "", revision ? revision : "");
    range->old = revision ? resolve(str_from(revision), "^{tree}", arena, error)
                          : look_up(STR("HEAD"), "^{tree}", arena);
    return range->old || !revision;
}

static bool resolve_commit(struct revision_range *range, struct str name, struct arena *arena,
                           struct error *error)
{
    range->new = resolve(name, "^{commit}", arena, error);
    if (!range->new)
        return false;
    const char *description =
        ask(GIT_ARGS("rev-list", "-1", "--encoding=UTF-8", "--format=%P%n%h%n%s", range->new, "--"),
            arena);
    if (!description)
        return FAIL(error, "cannot read commit %s", range->new);
    struct str rest = str_from(description), heading, parents, first_parent, short_id;
    str_cut(rest, '\n', &heading, &rest);
    str_cut(rest, '\n', &parents, &rest);
    str_cut(rest, '\n', &short_id, &rest);
    bool is_merge = str_cut(parents, ' ', &first_parent, &parents);
    range->old = first_parent.len ? arena_str(arena, first_parent).ptr : NULL;
    range->title = arena_printf(arena, "%.*s (%.*s)%s", STR_ARG(short_id), STR_ARG(rest),
                                is_merge ? ", against its first parent" : "");
    if (!range->old && commit_is_cut_off(range->new))
        return FAIL(error,
                    "the parent of %.*s is not in this shallow clone; "
                    "'git fetch --deepen=1' fetches it",
                    STR_ARG(short_id));
    return true;
}

static bool resolve_range(struct revision_range *range, struct str from, struct str to,
                          struct arena *arena, struct error *error)
{
    bool from_base = str_eat(&to, STR("."));
    const char *type = from_base ? "^{commit}" : "^{tree}";
    range->old = resolve(from, type, arena, error);
    range->new = range->old ? resolve(to, type, arena, error) : NULL;
    if (!range->new || !from_base)
        return range->new != NULL;
    range->old = ask(GIT_ARGS("merge-base", range->old, range->new), arena);
    if (range->old)
        return true;
    if (repository_is_shallow())
        return FAIL(error, "the base of %.*s is not in this shallow clone; " DEEPEN_HINT,
                    STR_ARG(range->title));
    return FAIL(error, "%.*s: the two have no common ancestor; two dots compare them as they are",
                STR_ARG(range->title));
}

/* C^! is the commit alone, and C^-N is C^N..C. */
static bool resolve_shorthand(struct revision_range *range, struct str text, struct arena *arena,
                              struct error *error)
{
    if (str_starts(text, STR(":/")))
        return resolve_commit(range, text, arena, error);
    size_t mark = str_find(text, STR("^-"));
    if (mark == STR_NOT_FOUND) {
        str_eat_end(&text, STR("^!"));
        return resolve_commit(range, text, arena, error);
    }
    struct str commit = str_head(text, mark), number = str_skip(text, mark + 2);
    struct str parent = arena_printf(arena, "%.*s^%.*s", STR_ARG(commit), STR_ARG(number));
    return resolve_range(range, parent, commit, arena, error);
}

bool range_resolve(struct revision_range *range, const char *revision, enum range_end end,
                   struct arena *arena, struct error *error)
{
    struct str text = str_from(revision);
    size_t dots = str_starts(text, STR(":/")) ? STR_NOT_FOUND : str_find(text, STR(".."));
    *range = (struct revision_range){.title = arena_str(arena, text),
                                     .is_work_tree = end == END_WORK_TREE};
    if (end != END_COMMIT && dots != STR_NOT_FOUND)
        return FAIL(error, "--%s takes one commit at most, not a range",
                    end == END_INDEX ? "cached" : "worktree");
    if (end != END_COMMIT)
        return resolve_uncommitted(range, revision, arena, error);
    if (dots == STR_NOT_FOUND)
        return resolve_shorthand(range, text, arena, error);
    return resolve_range(range, str_head(text, dots), str_skip(text, dots + 2), arena, error);
}
