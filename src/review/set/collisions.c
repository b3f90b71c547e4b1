/* Paths at which two projects install different bytes. */
#include "review/set/set.h"

enum {
    MOST_NAMED = 6 /* projects, in one message */
};

struct claim {
    struct installed_file *file;
    const struct set_wheel *wheel;
};

/* The claims to one path, by project. */
struct claims {
    struct claim *items;
    size_t len, cap;
};

struct contests {
    VEC(struct claims) list;
};

/* The paths that more than one project has, in the order of the wheels. */
static struct contests find_contests(const struct wheel_set *set)
{
    struct contests contests = {0};
    struct map owners = {0}, places = {0};
    const struct set_wheel *end = set->wheels + set->wheel_count;
    for (const struct set_wheel *wheel = set->wheels; wheel < end; wheel++) {
        size_t own = (size_t)(wheel->project - set->projects);
        for (size_t i = 0; i < wheel->summary->file_count; i++) {
            struct str key = wheel->summary->files[i].key;
            if (*map_put(&owners, key, own) != own &&
                *map_put(&places, key, contests.list.len) == contests.list.len)
                VEC_PUSH(&contests.list, (struct claims){0});
        }
    }
    for (const struct set_wheel *wheel = set->wheels; wheel < end && contests.list.len; wheel++) {
        for (size_t i = 0; i < wheel->summary->file_count; i++) {
            const size_t *place = map_get(&places, wheel->summary->files[i].key);
            if (place)
                VEC_PUSH(&contests.list.items[*place],
                         (struct claim){&wheel->summary->files[i], wheel});
        }
    }
    map_release(&owners);
    map_release(&places);
    return contests;
}

static bool look_alike(const struct installed_file *a, const struct installed_file *b)
{
    return a->size == b->size && a->crc == b->crc;
}

static bool are_equal(const struct installed_file *a, const struct installed_file *b)
{
    return look_alike(a, b) && (a->packed_hash == b->packed_hash ||
                                (a->digest && b->digest && sha256_eq(a->digest, b->digest)));
}

/* Whether both are installed on one target. Names that differ in case are two files on Linux. */
static bool meet(const struct wheel_set *set, const struct claim *a, const struct claim *b)
{
    bool same_name = str_eq(a->file->destination, b->file->destination) ||
                     !str_eq_nocase(a->file->destination, b->file->destination);
    for (size_t i = 0; i < set->targets.len; i++) {
        const struct target *target = &set->targets.items[i];
        if ((a->wheel->fit[i] & b->wheel->fit[i]) && a->wheel->project->is_wanted[i] &&
            b->wheel->project->is_wanted[i] && !target->is_lost &&
            (same_name || str_find(target->label.platform, STR("linux")) == STR_NOT_FOUND))
            return true;
    }
    return false;
}

static bool are_rivals(const struct wheel_set *set, const struct claim *a, const struct claim *b)
{
    return a->wheel->project != b->wheel->project && !are_equal(a->file, b->file) &&
           meet(set, a, b);
}

/* Marks the files that only their bytes can tell apart, and their wheels in `to_read`. */
static void find_doubts(const struct wheel_set *set, const struct claims *claims, bool *to_read)
{
    for (struct claim *a = claims->items; a < claims->items + claims->len; a++) {
        for (struct claim *b = claims->items; b < claims->items + claims->len; b++) {
            if (!a->file->digest && look_alike(a->file, b->file) && are_rivals(set, a, b)) {
                a->file->in_doubt = to_read[a->wheel - set->wheels] = true;
                break;
            }
        }
    }
}

static void add_collision(struct wheel_set *set, const struct claims *parties)
{
    struct buf names = {0};
    size_t named = min_size(parties->len, MOST_NAMED);
    for (size_t i = 0; i < named; i++) {
        buf_puts(&names, !i ? "" : i + 1 == parties->len ? " and " : ", ");
        buf_add(&names, parties->items[i].wheel->project->name);
    }
    if (named < parties->len)
        buf_printf(&names, " and %zu more", parties->len - named);
    struct str path = parties->items->file->destination;
    struct problem problem = {{FINDING_PATH_COLLISION, .subject = path}};
    problem.finding.group = arena_str(&set->arena, buf_str(&names));
    problem.finding.message = arena_printf(&set->arena, "%s install different bytes at %.*s",
                                           buf_cstr(&names), STR_ARG(path));
    /* One for each project, so that a change that brings a third has brought something. */
    for (const struct claim *party = parties->items; party < parties->items + parties->len;
         party++) {
        problem.finding.wheel = party->wheel->summary->side.path;
        problem.key = arena_printf(&set->arena, "%.*s at %.*s",
                                   STR_ARG(party->wheel->project->name), STR_ARG(party->file->key));
        VEC_PUSH(&set->problems, problem);
    }
    buf_release(&names);
}

static void judge_contest(struct wheel_set *set, const struct claims *claims)
{
    struct claims parties = {0};
    for (const struct claim *a = claims->items; a < claims->items + claims->len; a++) {
        bool is_listed =
            parties.len && parties.items[parties.len - 1].wheel->project == a->wheel->project;
        for (size_t i = 0; i < claims->len && !is_listed; i++)
            if ((is_listed = are_rivals(set, a, &claims->items[i])))
                VEC_PUSH(&parties, *a);
    }
    if (parties.len)
        add_collision(set, &parties);
    VEC_RELEASE(&parties);
}

static bool are_all_equal(const struct claims *claims)
{
    for (size_t i = 1; i < claims->len; i++)
        if (!are_equal(claims->items[0].file, claims->items[i].file))
            return false;
    return true;
}

void set_check_collisions(struct wheel_set *set)
{
    struct contests contests = find_contests(set);
    bool *to_read = arena_array(&set->arena, set->wheel_count, sizeof *to_read);
    for (size_t i = 0; i < contests.list.len; i++)
        if (!are_all_equal(&contests.list.items[i]))
            find_doubts(set, &contests.list.items[i], to_read);
    for (size_t i = 0; i < set->wheel_count; i++)
        if (to_read[i])
            set->input.settle_doubts(set->input.context, set->wheels[i].summary);
    for (size_t i = 0; i < contests.list.len; i++) {
        if (!are_all_equal(&contests.list.items[i]))
            judge_contest(set, &contests.list.items[i]);
        VEC_RELEASE(&contests.list.items[i]);
    }
    VEC_RELEASE(&contests.list);
}
