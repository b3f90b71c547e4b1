/*
 * Which old archive an added one is a release of. The two stay a deletion and an addition, as they
 * are to git; only their insides are compared.
 */
#include "compare/nested.h"
#include "parse/text.h"
#include "parse/wheel_name.h"

/* The path without its version. NULL `ptr` if it is not named as the release of an archive. */
static struct str key_of(const struct member *member, struct arena *arena)
{
    struct str name = member ? str_basename(member->path) : STR_NONE;
    struct str suffix = str_skip(name, str_rfind_byte(name, '.') + 1);
    size_t at = str_find_byte(name, '-');
    if (at == STR_NOT_FOUND || !text_is_listed(suffix, "whl egg jar zip pyz tar tgz gz bz2 xz"))
        return STR_NONE;
    while (at + 1 < name.len && !(name.ptr[at] == '-' && ascii_is_digit(name.ptr[at + 1])))
        at++;
    if (at + 1 >= name.len)
        return STR_NONE;
    /* A wheel for Python 2 and 3 is followed by one for 3 alone, but never by another platform's.
     */
    struct wheel_name wheel;
    if (wheel_name_parse(name, &wheel))
        suffix = str_skip(name, str_rfind_byte(name, '-'));
    struct buf key = {0};
    buf_add(&key, str_dirname(member->path));
    for (size_t i = 0; i < at; i++)
        buf_putc(&key, ascii_lower(name.ptr[i]));
    buf_add(&key, suffix);
    struct str kept = arena_str(arena, buf_str(&key));
    buf_release(&key);
    return kept;
}

static size_t shared_start(const struct member *a, const struct member *b)
{
    size_t length = 0;
    while (length < min_size(a->path.len, b->path.len) &&
           a->path.ptr[length] == b->path.ptr[length])
        length++;
    return length;
}

/* The pairs are in the order of their paths, so the nearest version is a neighbour. */
static void offer_neighbours(struct pair *pairs, size_t count, bool backwards, struct arena *arena)
{
    struct map last = {0};
    for (size_t n = 0; n < count; n++) {
        size_t i = backwards ? count - 1 - n : n;
        struct pair *pair = &pairs[i];
        struct str key = key_of(pair->old ? pair->old : pair->new, arena);
        if (key.ptr && pair->old)
            *map_put(&last, key, i) = i;
        const size_t *at = key.ptr && !pair->old ? map_get(&last, key) : NULL;
        if (!at)
            continue;
        /* One that is gone is the likelier, where the names do not tell. */
        const struct pair *offer = &pairs[*at];
        if (!pair->predecessor || shared_start(offer->old, pair->new) + !offer->new >
                                      shared_start(pair->predecessor, pair->new))
            pair->predecessor = offer->old;
    }
    map_release(&last);
}

void pairs_find_predecessors(struct pair *pairs, size_t count)
{
    struct arena arena = {0};
    bool any = false;
    for (size_t i = 0; i < count && !any; i++)
        any = !pairs[i].old && key_of(pairs[i].new, &arena).ptr;
    for (int backwards = 0; any && backwards < 2; backwards++)
        offer_neighbours(pairs, count, backwards, &arena);
    arena_release(&arena);
}
