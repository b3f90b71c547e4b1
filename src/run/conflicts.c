#include "run/conflicts.h"

#include "git/repo/conflict.h"
#include "parse/wheel_name.h"

enum {
    MOST_NAMED = 5 /* members in a note; each has a remark in its row too */
};

/* What the releases of one wheel have in common. */
static struct str line_of(struct str path, struct arena *arena)
{
    return arena_printf(arena, "%.*s/%s", STR_ARG(str_dirname(path)),
                        project_normalise(wheel_path_project(path), arena).ptr);
}

static void run_side(const struct changeset *like, struct wheel_changes *listed,
                     const struct map *lines, struct run *run, struct reports *reports)
{
    struct map paths = {0};
    for (size_t i = 0; i < listed->list.len; i++) {
        struct str path = wheel_change_path(&listed->list.items[i]);
        if (map_get(lines, line_of(path, &listed->arena)))
            map_put(&paths, path, 0);
    }
    size_t unselected = reports->unselected;
    changeset_run(&(struct changeset){.listed = listed,
                                      .paths = &paths,
                                      .members = like->members,
                                      .table_from = like->table_from},
                  run, reports);
    reports->unselected = unselected;
    map_release(&paths);
}

/* Its path in the base, or for a member that is new, its own. */
static struct str base_path(const struct member_change *change)
{
    return change->old.path.ptr ? change->old.path : change->new.path;
}

static void mark_shared(struct wheel_report *wheel, const struct wheel_report *rival,
                        const char *rivals_name)
{
    struct map places = {0};
    for (size_t i = 0; i < rival->member_count; i++)
        map_put(&places, base_path(&rival->members[i]), i);
    struct buf names = {0};
    size_t shared = 0, differing = 0;
    for (struct member_change *own = wheel->members; own < wheel->members + wheel->member_count;
         own++) {
        const size_t *place = map_get(&places, base_path(own));
        if (!place)
            continue;
        const struct member_side *other = &rival->members[*place].new;
        bool alike =
            member_sides_alike(&own->new, other) || !(own->new.path.ptr || other->path.ptr);
        member_change_remark(own, &wheel->arena, alike ? "%s has the same" : "%s changes it too",
                             rivals_name);
        shared++;
        if (!alike && ++differing <= MOST_NAMED)
            buf_printf(&names, "%s%.*s", differing > 1 ? ", " : ": ", STR_ARG(base_path(own)));
    }
    wheel_report_add_note(wheel, "both sides change %zu member%s, %zu of them differently%s%s",
                          shared, plural(shared), differing, buf_cstr(&names),
                          differing > MOST_NAMED ? ", …" : "");
    buf_release(&names);
    map_release(&places);
}

/* Two successors of one wheel, or two that were added for one platform. */
static bool are_rivals(const struct wheel_report *a, const struct wheel_report *b)
{
    if (!a->new.present || !b->new.present || !str_eq(a->old.path, b->old.path))
        return false;
    return a->old.present ||
           (project_compare(a->new.name, b->new.name) == 0 && str_eq(a->new.tag, b->new.tag) &&
            str_eq(str_dirname(a->new.path), str_dirname(b->new.path)));
}

static void mark_side(struct reports *reports, const size_t starts[3], enum conflict_side side)
{
    static const char *const names[] = {"ours", "theirs"};
    struct wheel_report *wheels = reports->wheels.items;
    for (size_t i = starts[side]; i < starts[side + 1]; i++) {
        wheel_report_add_note(&wheels[i], "in conflict: %s, against the base", names[side]);
        for (size_t j = starts[!side]; j < starts[!side + 1]; j++) {
            if (are_rivals(&wheels[i], &wheels[j])) {
                mark_shared(&wheels[i], &wheels[j], names[!side]);
                break;
            }
        }
    }
}

void conflicts_run(const struct changeset *like, const struct str *unmerged, size_t count,
                   struct run *run, struct reports *reports)
{
    struct arena arena = {0};
    struct map lines = {0};
    for (size_t i = 0; i < count; i++)
        map_put(&lines, line_of(unmerged[i], &arena), 0);
    struct wheel_changes sides[2];
    conflict_list_sides(sides);
    size_t starts[3] = {reports->wheels.len};
    for (int side = OUR_SIDE; side <= THEIR_SIDE; side++) {
        run_side(like, &sides[side], &lines, run, reports);
        starts[side + 1] = reports->wheels.len;
        wheel_changes_release(&sides[side]);
    }
    mark_side(reports, starts, OUR_SIDE);
    mark_side(reports, starts, THEIR_SIDE);
    map_release(&lines);
    arena_release(&arena);
}
