#include "diff/match.h"

#include "archive/cache.h"
#include "base/pool.h"
#include "diff/similar.h"

#define NO_PARTNER SIZE_MAX

enum {
    HELD_BYTES = 24 << 20, /* a side's contents that are kept rather than read again */
    LARGEST_SIMILAR_BINARY = 1 << 20,
};

/* A member whose path the other wheel lacks. */
struct stray {
    const struct member *member;
    size_t partner; /* among the other side's strays */
    bool hold, searched;
    struct content content;
    struct signature signature;
};

struct strays {
    VEC(struct stray) list;
};

struct matcher {
    struct strays old, new;
    const struct limits *limits;
    unsigned jobs;
};

/* Appends the key under which a stray may pair; false if it has none. */
typedef bool key_maker(const struct stray *stray, struct buf *key);

static bool unversioned_key(const struct stray *stray, struct buf *key)
{
    struct str project;
    return member_unversioned_path(stray->member, &project, key);
}

static bool native_path_key(const struct stray *stray, struct buf *key)
{
    return native_stable_name(stray->member->path, key);
}

static bool native_name_key(const struct stray *stray, struct buf *key)
{
    return native_stable_name(str_basename(stray->member->path), key);
}

/* Empty members are all alike, and that says nothing. */
static bool content_key(const struct stray *stray, struct buf *key)
{
    const struct content *content = &stray->content;
    buf_add(key, (struct str){(const char *)content->digest.bytes, sizeof content->digest.bytes});
    return content->state != CONTENT_UNREADABLE && content->size > 0;
}

static bool content_and_name_key(const struct stray *stray, struct buf *key)
{
    buf_add(key, str_basename(stray->member->path));
    return content_key(stray, key);
}

static void join(struct matcher *matcher, size_t old, size_t new)
{
    matcher->old.list.items[old].partner = new;
    matcher->new.list.items[new].partner = old;
}

/* The unpaired strays of one side, chained in order under their keys. */
struct key_index {
    struct map first;
    struct str *keys; /* of each stray; NULL `ptr` for none */
    size_t *next;
};

static struct key_index index_by_key(const struct strays *strays, key_maker *make_key,
                                     struct arena *arena)
{
    size_t count = strays->list.len;
    struct key_index index = {
        .keys = arena_array(arena, count, sizeof *index.keys),
        .next = arena_array(arena, count, sizeof *index.next),
    };
    struct buf key = {0};
    for (size_t i = count; i-- > 0; key.len = 0) {
        if (strays->list.items[i].partner != NO_PARTNER || !make_key(&strays->list.items[i], &key))
            continue;
        index.keys[i] = arena_str(arena, buf_str(&key));
        size_t *first = map_put(&index.first, index.keys[i], NO_PARTNER);
        index.next[i] = *first;
        *first = i;
    }
    buf_release(&key);
    return index;
}

/* Strays with equal keys pair in order; with `only_unique`, only where each side has just one. */
static void pair_by_key(struct matcher *matcher, key_maker *make_key, bool only_unique)
{
    struct arena arena = {0};
    struct key_index old = index_by_key(&matcher->old, make_key, &arena);
    struct key_index new = index_by_key(&matcher->new, make_key, &arena);
    for (size_t i = 0; i < matcher->new.list.len; i++) {
        size_t *first = new.keys[i].ptr ? map_get(&old.first, new.keys[i]) : NULL;
        if (!first || *first == NO_PARTNER)
            continue;
        if (only_unique && (old.next[*first] != NO_PARTNER || new.next[i] != NO_PARTNER)) {
            *first = NO_PARTNER;
            continue;
        }
        join(matcher, *first, i);
        *first = old.next[*first];
    }
    map_release(&old.first);
    map_release(&new.first);
    arena_release(&arena);
}

struct reading {
    const struct limits *limits;
    VEC(struct stray *) strays;
    bool all_searched; /* taking a signature costs a step for each byte */
};

static void read_stray(void *context, size_t index, unsigned worker)
{
    (void)worker;
    const struct reading *reading = context;
    struct stray *stray = reading->strays.items[index];
    const struct content *content = &stray->content;
    size_t claim = content_memory(stray->member, reading->limits);
    pool_claim_memory(claim);
    content_read_cached(&stray->content, stray->member, reading->limits);
    if (stray->searched && content->state == CONTENT_WHOLE &&
        content->size <=
            (content->kind.binary ? LARGEST_SIMILAR_BINARY : reading->limits->text_bytes))
        signature_make(&stray->signature, content->bytes, !content->kind.binary);
    if (!stray->hold)
        content_release(&stray->content);
    pool_return_memory(claim);
}

static bool is_large(const struct stray *stray)
{
    return stray->partner == NO_PARTNER && stray->member->size > LARGEST_SIMILAR_BINARY;
}

static struct str size_key(const struct stray *stray)
{
    return (struct str){(const char *)&stray->member->size, sizeof stray->member->size};
}

/* Lists the strays of a side that might pair by content, and says how many there are. */
static size_t plan_reading(struct reading *reading, struct strays *strays,
                           const struct strays *others)
{
    struct map large_sizes = {0};
    for (size_t i = 0; i < others->list.len; i++)
        if (is_large(&others->list.items[i]))
            map_put(&large_sizes, size_key(&others->list.items[i]), 0);

    size_t before = reading->strays.len, room = HELD_BYTES;
    uint64_t text = 0;
    for (size_t i = 0; i < strays->list.len; i++) {
        struct stray *stray = &strays->list.items[i];
        if (stray->partner != NO_PARTNER ||
            (is_large(stray) && !map_get(&large_sizes, size_key(stray)) &&
             member_starts_binary(stray->member)))
            continue;
        size_t size = content_memory(stray->member, reading->limits);
        stray->hold = size <= room;
        room -= stray->hold ? size : 0;
        text += size <= reading->limits->text_bytes ? size : 0;
        stray->searched = text <= reading->limits->rename_steps;
        reading->all_searched &= stray->searched;
        VEC_PUSH(&reading->strays, stray);
    }
    map_release(&large_sizes);
    return reading->strays.len - before;
}

static struct similar_item *items_of(const struct strays *strays)
{
    struct similar_item *items = xcalloc(strays->list.len, sizeof *items);
    for (size_t i = 0; i < strays->list.len; i++) {
        const struct stray *stray = &strays->list.items[i];
        if (stray->partner == NO_PARTNER)
            items[i] = (struct similar_item){stray->member->path, stray->signature};
    }
    return items;
}

static void join_similar(void *context, size_t old, size_t new)
{
    join(context, old, new);
}

/* False if the search for similar members was past its limit. */
static bool pair_by_content(struct matcher *matcher)
{
    struct reading reading = {.limits = matcher->limits, .all_searched = true};
    bool worthwhile = plan_reading(&reading, &matcher->old, &matcher->new) &&
                      plan_reading(&reading, &matcher->new, &matcher->old);
    if (worthwhile)
        pool_run(matcher->jobs, reading.strays.len, read_stray, &reading);
    VEC_RELEASE(&reading.strays);
    if (!worthwhile)
        return true;

    pair_by_key(matcher, content_and_name_key, false);
    pair_by_key(matcher, content_key, false);
    struct similar_search search = {
        .old = items_of(&matcher->old),
        .old_count = matcher->old.list.len,
        .new = items_of(&matcher->new),
        .new_count = matcher->new.list.len,
        .max_steps = matcher->limits->rename_steps,
        .jobs = matcher->jobs,
    };
    bool searched = similar_pair(&search, join_similar, matcher);
    free(search.old);
    free(search.new);
    return searched && reading.all_searched;
}

static void find_strays(struct strays *strays, const struct wheel *wheel, const struct wheel *other)
{
    for (size_t i = 0, guess = 0; wheel && i < wheel->member_count; i++)
        if (!other || !wheel_find_next(other, wheel->members[i].path, &guess))
            VEC_PUSH(&strays->list, (struct stray){&wheel->members[i], NO_PARTNER});
}

/* What the pair inherits of a stray: its content, if that is still held. */
static struct content hand_over(struct stray *stray)
{
    signature_release(&stray->signature);
    return stray->hold ? stray->content : (struct content){0};
}

static struct pair stray_pair(struct stray *old, struct stray *new)
{
    struct pair pair = {0};
    if (old) {
        pair.old = old->member;
        pair.old_content = hand_over(old);
    }
    if (new) {
        pair.new = new->member;
        pair.new_content = hand_over(new);
    }
    return pair;
}

/* The new wheel's members in their order, with the deleted ones merged in. */
static void list_pairs(struct matching *matching, struct matcher *matcher, const struct wheel *old,
                       const struct wheel *new)
{
    size_t new_count = new ? new->member_count : 0, next_old = 0, next_new = 0, guess = 0;
    struct stray *old_strays = matcher->old.list.items, *new_strays = matcher->new.list.items;
    matching->pairs = xcalloc(new_count + matcher->old.list.len, sizeof *matching->pairs);
    for (size_t i = 0; i <= new_count; i++) {
        const struct member *member = i < new_count ? &new->members[i] : NULL;
        for (; next_old < matcher->old.list.len &&
               (!member || member_order(old_strays[next_old].member, member) < 0);
             next_old++)
            if (old_strays[next_old].partner == NO_PARTNER)
                matching->pairs[matching->count++] = stray_pair(&old_strays[next_old], NULL);
        if (next_new < matcher->new.list.len && new_strays[next_new].member == member) {
            struct stray *stray = &new_strays[next_new++];
            matching->pairs[matching->count++] = stray_pair(
                stray->partner == NO_PARTNER ? NULL : &old_strays[stray->partner], stray);
        } else if (member) {
            matching->pairs[matching->count++] =
                (struct pair){.old = wheel_find_next(old, member->path, &guess), .new = member};
        }
    }
    for (size_t i = 0; i < matching->count; i++)
        matching->pairs[i].index = i;
}

struct matching match_members(const struct wheel *old, const struct wheel *new,
                              const struct limits *limits, unsigned jobs)
{
    struct matching matching = {0};
    struct matcher matcher = {.limits = limits, .jobs = jobs};
    find_strays(&matcher.old, old, new);
    find_strays(&matcher.new, new, old);
    if (matcher.old.list.len && matcher.new.list.len) {
        pair_by_key(&matcher, unversioned_key, false);
        pair_by_key(&matcher, native_path_key, true);
        pair_by_key(&matcher, native_name_key, true);
        matching.search_cut_short = !pair_by_content(&matcher);
    }
    list_pairs(&matching, &matcher, old, new);
    VEC_RELEASE(&matcher.old.list);
    VEC_RELEASE(&matcher.new.list);
    return matching;
}
