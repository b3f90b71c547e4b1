#include "archive/wheel.h"

#include <sys/stat.h>

#include "archive/decode.h"
#include "parse/text.h"

static const char *obstacle_of(const struct entry *entry)
{
    if (entry->obstacle)
        return entry->obstacle;
    if (entry->header.flags & (FLAG_ENCRYPTED | FLAG_STRONG_ENCRYPTION))
        return "it is encrypted";
    if (entry->header.flags & FLAG_PATCH_DATA)
        return "it is marked as patch data, which pip cannot read";
    return decode_obstacle(entry->header.method);
}

static struct member member_of(const struct wheel *wheel, struct directory *directory,
                               const struct entry *entry)
{
    uint32_t mode = entry->attributes >> 16;
    struct member member = {
        .zip_name = entry->name,
        .raw_name = entry->header.raw_name,
        .executable = S_ISREG(mode) && (mode & 0111),
        .size = entry->header.size,
        .packed = entry->packed,
        .crc = entry->header.crc,
        .method = entry->header.method,
        .obstacle = obstacle_of(entry),
    };
    member_resolve_path(directory, &member);
    struct str project, rest;
    str_cut(wheel->dist_info, '-', &project, &rest);
    member.place = place_of(member.zip_name, member.path, project);
    rest = member.path;
    member.in_dist_info =
        wheel->dist_info.len && str_eat(&rest, wheel->dist_info) && str_starts(rest, STR("/"));
    if (member.place.scheme == SCHEME_INVALID)
        note_oddity(directory, ODDITY_AMBIGUOUS, member.path,
                    "is in no known scheme of its .data folder, which pip refuses");
    if (member.method == METHOD_ZSTD && !member.obstacle)
        note_oddity(directory, ODDITY_AMBIGUOUS, member.path,
                    "is compressed with Zstandard, which only Python 3.14 and later read");
    return member;
}

/* Of two entries with one path, the one that pip writes last stays. */
static void add_member(struct wheel *wheel, struct directory *directory, struct member member)
{
    size_t *slot = map_put(&wheel->by_path, member.path, wheel->member_count);
    if (*slot == wheel->member_count)
        wheel->member_count++;
    else
        note_oddity(directory, ODDITY_AMBIGUOUS, member.path,
                    "is in the archive more than once; the last, which pip keeps, is shown");
    wheel->members[*slot] = member;
}

static void collect_members(struct wheel *wheel, struct directory *directory)
{
    wheel->members = arena_alloc(&wheel->arena, directory->entries.len * sizeof *wheel->members);
    map_reserve(&wheel->by_path, directory->entries.len);
    for (size_t i = 0; i < directory->entries.len; i++) {
        const struct entry *entry = &directory->entries.items[i];
        if (!str_ends(entry->name, STR("/")))
            add_member(wheel, directory, member_of(wheel, directory, entry));
        else if (entry->header.size)
            note_oddity(directory, ODDITY_UNUSUAL, entry->name,
                        "is a folder with data, which pip skips");
    }
}

/* pip wants exactly one. Of several, one that has a WHEEL file is the best guess. */
static void find_dist_info(struct wheel *wheel, const struct directory *directory)
{
    struct map seen = {0};
    bool has_wheel_file = false;
    for (size_t i = 0; i < directory->entries.len; i++) {
        struct str top, rest;
        str_cut(directory->entries.items[i].name, '/', &top, &rest);
        if (!str_ends(top, STR(".dist-info")))
            continue;
        map_put(&seen, top, 0);
        if (!wheel->dist_info.len || (!has_wheel_file && str_is(rest, "WHEEL")))
            wheel->dist_info = top;
        has_wheel_file |= str_is(rest, "WHEEL");
    }
    wheel->dist_info_count = seen.len;
    map_release(&seen);
}

static int in_member_order(const void *a, const void *b)
{
    return member_order(a, b);
}

static void sort_members(struct wheel *wheel)
{
    sort_array(wheel->members, wheel->member_count, sizeof *wheel->members, in_member_order);
    for (size_t i = 0; i < wheel->member_count; i++)
        *map_put(&wheel->by_path, wheel->members[i].path, 0) = i;
}

static void note_alias(struct directory *directory, const struct member *a, const struct member *b)
{
    if (a->place.scheme != b->place.scheme) {
        /* Honest wheels list a file both as package data and as data. */
        if (!member_stored_alike(a, b))
            note_oddity(directory, ODDITY_AMBIGUOUS, b->path,
                        "is the same file as %.*s with pip install --target", STR_ARG(a->path));
        return;
    }
    if (!str_eq(a->place.destination, b->place.destination)) {
        bool through_link = text_starts_nocase(a->place.destination, "lib64") !=
                            text_starts_nocase(b->place.destination, "lib64");
        note_oddity(directory, ODDITY_AMBIGUOUS, b->path, "is the same file as %.*s %s",
                    STR_ARG(a->path),
                    through_link ? "where lib64 is a link" : "on Windows or macOS");
        return;
    }
    /* pip writes the root first. */
    const struct member *later = member_in_data_folder(b) ? b : a, *earlier = later == a ? b : a;
    note_oddity(directory, ODDITY_AMBIGUOUS, later->path, "is installed %s %.*s",
                member_in_data_folder(earlier) ? "to the same place as" : "over",
                STR_ARG(earlier->path));
}

/* Paths that start with a member's own stand right after it. */
static bool is_also_a_folder(const struct wheel *wheel, size_t index)
{
    struct str path = wheel->members[index].path;
    for (size_t i = index + 1; i < wheel->member_count; i++) {
        struct str rest = wheel->members[i].path;
        if (!str_eat(&rest, path))
            break;
        if (str_starts(rest, STR("/")))
            return true;
    }
    return false;
}

static void audit_destinations(const struct wheel *wheel, struct directory *directory)
{
    struct arena keys = {0};
    struct map first = {0};
    map_reserve(&first, wheel->member_count);
    for (size_t i = 0; i < wheel->member_count; i++) {
        const struct member *member = &wheel->members[i];
        size_t other = *map_put(&first, place_key(&member->place, &keys), i);
        if (other != i)
            note_alias(directory, &wheel->members[other], member);
        if (is_also_a_folder(wheel, i))
            note_oddity(directory, ODDITY_AMBIGUOUS, member->path,
                        "is both a file and a folder, which pip cannot install");
    }
    map_release(&first);
    arena_release(&keys);
}

static uint64_t cost_of(const struct member *member)
{
    return member->obstacle ? 0 : member_size_bound(member);
}

/* A wheel past the limit is to be answered quickly, so then only a little of it is read. */
static void limit_unpacking(struct wheel *wheel, uint64_t limit)
{
    enum {
        READ_PAST_LIMIT = 64 << 20
    };
    if (wheel->unpacked <= limit)
        return;

    /* Backwards, because the .dist-info is last and tells the most. */
    uint64_t left = limit < READ_PAST_LIMIT ? limit : READ_PAST_LIMIT;
    for (size_t i = wheel->member_count; i > 0; i--) {
        struct member *member = &wheel->members[i - 1];
        member->over_limit = cost_of(member) > left;
        if (member->over_limit)
            member->obstacle = "the wheel unpacks to more than whl.maxUnpackedBytes";
        left -= cost_of(member);
    }
}

static void build_table(struct wheel *wheel, struct directory *directory)
{
    find_dist_info(wheel, directory);
    collect_members(wheel, directory);
    sort_members(wheel);
    for (size_t i = 0; i < wheel->member_count; i++)
        if (__builtin_add_overflow(wheel->unpacked, cost_of(&wheel->members[i]), &wheel->unpacked))
            wheel->unpacked = UINT64_MAX;
}

bool wheel_open(struct wheel *wheel, struct str bytes, const struct limits *limits,
                struct error *error)
{
    *wheel = (struct wheel){.bytes = bytes};
    struct directory directory = {bytes, &wheel->oddities, &wheel->arena};
    bool readable = directory_read(&directory, limits->members, error);
    if (readable) {
        for (size_t i = 0; i < directory.entries.len; i++)
            entry_decode_name(&directory, &directory.entries.items[i]);
        audit_layout(&directory);
        build_table(wheel, &directory);
        audit_destinations(wheel, &directory);
        audit_with_libzip(&directory);
        limit_unpacking(wheel, limits->unpacked_bytes);
    }
    wheel->has_too_many = directory.entries.len >= limits->members;
    VEC_RELEASE(&directory.entries);
    return readable;
}

bool wheel_open_tar(struct wheel *wheel, struct str bytes, const struct limits *limits,
                    struct error *error)
{
    *wheel = (struct wheel){.bytes = bytes};
    struct directory directory = {bytes, &wheel->oddities, &wheel->arena};
    bool readable = directory_read_tar(&directory, limits->members, error);
    if (readable)
        build_table(wheel, &directory);
    wheel->has_too_many = directory.entries.len >= limits->members;
    VEC_RELEASE(&directory.entries);
    return readable;
}

void wheel_of_one_member(struct wheel *wheel, struct str name, struct str bytes)
{
    *wheel = (struct wheel){.bytes = bytes};
    struct entry entry = entry_of_bytes(name, bytes);
    build_table(wheel, &(struct directory){bytes, &wheel->oddities, &wheel->arena, {&entry, 1}});
}

void wheel_close(struct wheel *wheel)
{
    VEC_RELEASE(&wheel->oddities);
    map_release(&wheel->by_path);
    arena_release(&wheel->arena);
    *wheel = (struct wheel){0};
}

const struct member *wheel_find(const struct wheel *wheel, struct str path)
{
    const size_t *index = map_get(&wheel->by_path, path);
    return index ? &wheel->members[*index] : NULL;
}

const struct member *wheel_find_next(const struct wheel *wheel, struct str path, size_t *guess)
{
    bool right = *guess < wheel->member_count && str_eq(wheel->members[*guess].path, path);
    const struct member *member = right ? &wheel->members[*guess] : wheel_find(wheel, path);
    if (member)
        *guess = (size_t)(member - wheel->members) + 1;
    return member;
}

const struct member *wheel_find_dist_info(const struct wheel *wheel, struct str name)
{
    if (!wheel->dist_info.len)
        return NULL;
    struct buf path = {0};
    buf_add(&path, wheel->dist_info);
    buf_putc(&path, '/');
    buf_add(&path, name);
    const struct member *member = wheel_find(wheel, buf_str(&path));
    buf_release(&path);
    return member;
}
