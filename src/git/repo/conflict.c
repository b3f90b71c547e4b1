#include "git/repo/conflict.h"

#include "git/changes.h"
#include "git/repo/ask.h"

/* The stages that a path has, as bits. */
enum {
    BASE = 1 << 1,
    OURS = 1 << 2,
    THEIRS = 1 << 3,
};

/* Takes the entries of one path, each "MODE ID STAGE\tPATH", and returns its stages. */
static unsigned take_path(struct str *rest, struct str *path)
{
    unsigned stages = 0;
    struct str entry, fields, name;
    for (struct str after = *rest; str_next(&after, '\0', &entry); *rest = after) {
        if (!str_cut(entry, '\t', &fields, &name) || (stages && !str_eq(name, *path)))
            break;
        *path = name;
        stages |= str_ends(fields, STR("1")) ? BASE : str_ends(fields, STR("2")) ? OURS : THEIRS;
    }
    return stages;
}

/* Lists the wheels that only we have as deleted, and those that only they have as added. */
static unsigned list_one_sided(struct wheel_changes *listed, struct str wanted)
{
    struct buf entries = {0};
    git_run(GIT_ARGS("--no-literal-pathspecs", "-c", "core.fsmonitor=", "ls-files", "-z",
                     "--unmerged", "--full-name", "--", ":/"),
            &entries, NULL);
    unsigned wanted_stages = 0;
    struct str rest = buf_str(&entries), path = STR_NONE;
    for (unsigned stages; (stages = take_path(&rest, &path));) {
        struct git_file file = {GIT_MODE_FILE, path, STR("0")};
        if (str_eq(path, wanted))
            wanted_stages = stages;
        if (git_file_is_wheel(&file) && (stages & ~BASE) == OURS)
            wheel_changes_add(listed, (struct wheel_change){.old = file});
        if (git_file_is_wheel(&file) && (stages & ~BASE) == THEIRS)
            wheel_changes_add(listed, (struct wheel_change){.new = file});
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
