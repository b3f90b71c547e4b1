#include "git/repo/conflict.h"

#include "git/repo/ask.h"
#include "git/repo/range.h"

/* The stages that a path has, as bits. */
enum {
    BASE = 1 << 1,
    OURS = 1 << 2,
    THEIRS = 1 << 3,
};

/* A path in conflict. `files` are by stage, and absent where it has none. */
struct unmerged {
    struct str path;
    unsigned stages;
    struct git_file files[4];
};

/* Takes the entries of one path, each "MODE ID STAGE\tPATH". False at the end. */
static bool take_unmerged(struct str *rest, struct unmerged *unmerged)
{
    *unmerged = (struct unmerged){0};
    struct str entry, fields, mode;
    for (struct str after = *rest; str_next(&after, '\0', &entry); *rest = after) {
        struct git_file file;
        if (!str_cut(entry, '\t', &fields, &file.path) ||
            (unmerged->stages && !str_eq(file.path, unmerged->path)) ||
            !str_cut(fields, ' ', &mode, &fields) || !git_mode_parse(mode, &file.mode))
            break;
        str_cut(fields, ' ', &file.id, &fields);
        int stage = str_is(fields, "1") ? 1 : str_is(fields, "2") ? 2 : 3;
        unmerged->path = file.path;
        unmerged->stages |= 1U << stage;
        unmerged->files[stage] = file;
    }
    return unmerged->stages;
}

static void read_unmerged(struct buf *entries)
{
    git_run(GIT_ARGS("--no-literal-pathspecs", "-c", "core.fsmonitor=", "ls-files", "-z",
                     "--unmerged", "--full-name", "--", ":/"),
            entries, NULL);
}

/* Lists the wheels that only we have as deleted, and those that only they have as added. */
static unsigned list_one_sided(struct wheel_changes *listed, struct str wanted)
{
    struct buf entries = {0};
    read_unmerged(&entries);
    unsigned wanted_stages = 0;
    struct str rest = buf_str(&entries);
    for (struct unmerged at; take_unmerged(&rest, &at);) {
        if (str_eq(at.path, wanted))
            wanted_stages = at.stages;
        if (str_ends(at.path, STR(".whl")) && !at.files[2].mode != !at.files[3].mode)
            wheel_changes_add(listed, (struct wheel_change){at.files[2], at.files[3]});
    }
    buf_release(&entries);
    return wanted_stages;
}

static struct str at_stage(int stage, struct str path, struct arena *arena)
{
    return arena_printf(arena, ":%d:%.*s", stage, STR_ARG(path));
}

static struct conflict ours_with_theirs(struct str ours, struct str theirs, struct arena *arena)
{
    return (struct conflict){"compare ours with theirs", at_stage(2, ours, arena),
                             at_stage(3, theirs, arena)};
}

/* The pair that `path` is in or, if both branches removed it, the first of its project. */
static const struct wheel_change *find_rivals(const struct wheel_changes *paired, struct str path,
                                              unsigned stages)
{
    struct wheel_change own = {.old = {GIT_MODE_FILE, path}};
    for (size_t i = 0; i < paired->list.len; i++) {
        const struct wheel_change *pair = &paired->list.items[i];
        if (wheel_change_is_pair(pair) &&
            (stages == BASE ? wheel_changes_share_project(pair, &own)
                            : str_eq(pair->old.path, path) || str_eq(pair->new.path, path)))
            return pair;
    }
    return NULL;
}

static struct conflict without_rival(struct str path, unsigned stages, struct arena *arena)
{
    struct str base = stages & BASE ? at_stage(1, path, arena) : STR("/dev/null");
    if (stages & OURS)
        return (struct conflict){"see ours, which they lack", base, at_stage(2, path, arena)};
    if (stages & THEIRS)
        return (struct conflict){"see theirs, which we lack", base, at_stage(3, path, arena)};
    return (struct conflict){"see what both removed", base, STR("/dev/null")};
}

bool conflict_find(struct conflict *conflict, struct str path, struct arena *arena)
{
    struct wheel_changes listed = {0}, paired = {0};
    unsigned stages = list_one_sided(&listed, path);
    wheel_changes_pair(&listed, &paired);
    const struct wheel_change *rivals = find_rivals(&paired, path, stages);
    if (stages & OURS && stages & THEIRS)
        *conflict = ours_with_theirs(path, path, arena);
    else if (rivals)
        *conflict = ours_with_theirs(rivals->old.path, rivals->new.path, arena);
    else
        *conflict = without_rival(path, stages, arena);
    wheel_changes_release(&paired);
    wheel_changes_release(&listed);
    return stages;
}

static void list_stages(struct wheel_changes sides[2])
{
    struct buf entries = {0};
    read_unmerged(&entries);
    struct str rest = buf_str(&entries);
    for (struct unmerged at; take_unmerged(&rest, &at);)
        for (int side = OUR_SIDE; side <= THEIR_SIDE && str_ends(at.path, STR(".whl")); side++)
            if (!str_eq(at.files[1].id, at.files[2 + side].id))
                wheel_changes_add(&sides[side],
                                  (struct wheel_change){at.files[1], at.files[2 + side]});
    buf_release(&entries);
}

/* The base and their end, for the command that has stopped. False if it has noted no commit. */
static bool find_theirs(struct revision_range *theirs, struct arena *arena)
{
    static const char *const ranges[] = {"HEAD...MERGE_HEAD", "CHERRY_PICK_HEAD",
                                         "REVERT_HEAD..REVERT_HEAD^", "REBASE_HEAD"};
    struct error ignored;
    for (size_t i = 0; i < COUNT_OF(ranges); i++)
        if (range_resolve(theirs, ranges[i], END_COMMIT, arena, &ignored))
            return true;
    return false;
}

/* Whether each blob of `staged` is in `listed`. REBASE_HEAD can outlive its rebase. */
static bool bears_out(const struct wheel_changes *listed, const struct wheel_changes *staged)
{
    struct map ids = {0};
    map_put(&ids, STR(""), 0);
    for (size_t i = 0; i < listed->list.len; i++) {
        map_put(&ids, listed->list.items[i].old.id, 0);
        map_put(&ids, listed->list.items[i].new.id, 0);
    }
    bool all = true;
    for (size_t i = 0; i < staged->list.len; i++)
        all &= map_get(&ids, staged->list.items[i].old.id) &&
               map_get(&ids, staged->list.items[i].new.id);
    map_release(&ids);
    return all;
}

/*
 * The commits are better than the stages. Where git sees a rename on one side only, it files the
 * base under the new name and stages the other side's upgrade as if it were no part of the
 * conflict.
 */
void conflict_list_sides(struct wheel_changes sides[2])
{
    sides[OUR_SIDE] = sides[THEIR_SIDE] = (struct wheel_changes){0};
    list_stages(sides);
    struct arena arena = {0};
    struct revision_range theirs;
    struct range_changes changes[2] = {0};
    struct error ignored;
    bool known = find_theirs(&theirs, &arena) &&
                 range_changes_list(&changes[THEIR_SIDE], &theirs, &ignored) &&
                 bears_out(&changes[THEIR_SIDE].listed, &sides[THEIR_SIDE]) &&
                 range_changes_list(&changes[OUR_SIDE],
                                    &(struct revision_range){theirs.old, "HEAD"}, &ignored);
    for (int side = OUR_SIDE; side <= THEIR_SIDE; side++) {
        if (known) {
            wheel_changes_release(&sides[side]);
            sides[side] = changes[side].listed;
            changes[side].listed = (struct wheel_changes){0};
        }
        range_changes_release(&changes[side]);
    }
    arena_release(&arena);
}
