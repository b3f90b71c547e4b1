/* The life of a summary, and the difference of two. */
#include "python/calls/reader.h"

enum {
    FIRST_BUCKETS = 32
};

static uint32_t *bucket_of(const struct python_calls *calls, struct str path)
{
    return &calls->buckets[hash_bytes(path) & (calls->bucket_count - 1)];
}

static uint32_t find_from(const struct python_calls *calls, uint32_t index, struct str path)
{
    while (index != PYTHON_NO_SYMBOL && !str_eq(calls->symbols.items[index].path, path))
        index = calls->symbols.items[index].next;
    return index;
}

uint32_t python_calls_find(const struct python_calls *calls, struct str path)
{
    return find_from(calls, *bucket_of(calls, path), path);
}

static void make_buckets(struct calls_reader *reader, size_t count)
{
    struct python_calls *calls = reader->calls;
    calls->bucket_count = count;
    calls->buckets = arena_alloc(&reader->scratch, count * sizeof *calls->buckets);
    for (size_t i = 0; i < count; i++)
        calls->buckets[i] = PYTHON_NO_SYMBOL;
    for (uint32_t i = 0; i < calls->symbols.len; i++) {
        uint32_t *bucket = bucket_of(calls, calls->symbols.items[i].path);
        calls->symbols.items[i].next = *bucket;
        *bucket = i;
    }
}

uint32_t reader_symbol(struct calls_reader *reader, struct str path)
{
    struct python_calls *calls = reader->calls;
    if (calls->symbols.len == calls->bucket_count)
        make_buckets(reader, 4 * calls->bucket_count);
    uint32_t *bucket = bucket_of(calls, path), index = find_from(calls, *bucket, path);
    if (index != PYTHON_NO_SYMBOL)
        return index;
    VEC_PUSH(&calls->symbols,
             (struct python_symbol){path, PYTHON_NO_LINK, PYTHON_NO_LINK, *bucket});
    return *bucket = (uint32_t)calls->symbols.len - 1;
}

static void index_by_symbol(struct python_calls *calls)
{
    for (uint32_t i = (uint32_t)calls->links.len; i--;) {
        struct python_link *link = &calls->links.items[i];
        struct python_symbol *symbol = &calls->symbols.items[link->site.symbol];
        uint32_t *first = link->is_alias ? &symbol->first_alias : &symbol->first_call;
        link->next = *first;
        *first = i;
    }
    for (size_t i = 0; i < calls->uses.len; i++) {
        const struct python_use *use = &calls->uses.items[i];
        calls->symbols.items[use->site.symbol].acts |= python_use_acts(use->watch, &use->site);
    }
}

/* Of what the three arrays point to. */
static size_t further_bytes(const struct python_calls *calls)
{
    size_t bytes = 0;
    for (size_t i = 0; i < calls->symbols.len; i++)
        bytes += calls->symbols.items[i].path.len;
    for (size_t i = 0; i < calls->links.len; i++) {
        const struct python_link *link = &calls->links.items[i];
        bytes += link->target.len + (link->quote ? sizeof *link->quote + link->quote->text.len : 0);
    }
    for (size_t i = 0; i < calls->uses.len; i++)
        bytes += calls->uses.items[i].name.len + calls->uses.items[i].quote.text.len;
    return bytes;
}

/* Copies to `*room`, and moves that on. */
static void *put(char **room, const void *bytes, size_t count)
{
    *room += count;
    return count ? memcpy(*room - count, bytes, count) : *room;
}

static void put_text(char **room, struct str *text)
{
    text->ptr = put(room, text->ptr, text->len);
}

/* Thousands of summaries are held at once, so each takes no more than it needs. */
static struct python_calls *pack(const struct python_calls *found)
{
    size_t symbols = found->symbols.len * sizeof *found->symbols.items,
           links = found->links.len * sizeof *found->links.items,
           uses = found->uses.len * sizeof *found->uses.items,
           buckets = found->bucket_count * sizeof *found->buckets;
    char *room = xmalloc(sizeof *found + symbols + links + uses + buckets + further_bytes(found));
    struct python_calls *calls = put(&room, found, sizeof *found);
    calls->symbols.items = put(&room, found->symbols.items, symbols);
    calls->links.items = put(&room, found->links.items, links);
    calls->uses.items = put(&room, found->uses.items, uses);
    struct python_link *first_link = calls->links.items, *end_link = first_link + calls->links.len;
    for (struct python_link *link = first_link; link < end_link; link++)
        if (link->quote)
            link->quote = put(&room, link->quote, sizeof *link->quote);
    calls->buckets = put(&room, found->buckets, buckets);
    for (size_t i = 0; i < calls->symbols.len; i++)
        put_text(&room, &calls->symbols.items[i].path);
    for (struct python_link *link = first_link; link < end_link; link++) {
        put_text(&room, &link->target);
        if (link->quote)
            put_text(&room, &link->quote->text);
    }
    for (size_t i = 0; i < calls->uses.len; i++) {
        put_text(&room, &calls->uses.items[i].name);
        put_text(&room, &calls->uses.items[i].quote.text);
    }
    return calls;
}

struct python_calls *python_calls_read(const struct python_file *file, const struct map *packages)
{
    struct python_calls found = {0};
    struct calls_reader reader = {file, .packages = packages, .calls = &found};
    make_buckets(&reader, FIRST_BUCKETS);
    reader_start_names(&reader);
    reader_read_module(&reader);
    index_by_symbol(&found);
    found.problem = reader.steps < 0 ? "nested too deeply or too tangled" : file->problem;
    struct python_calls *calls = pack(&found);
    VEC_RELEASE(&found.symbols);
    VEC_RELEASE(&found.links);
    VEC_RELEASE(&found.uses);
    VEC_RELEASE(&reader.hidden);
    VEC_RELEASE(&reader.parameters);
    VEC_RELEASE(&reader.deferred);
    VEC_RELEASE(&reader.wrappers);
    arena_release(&reader.scratch);
    buf_release(&reader.text);
    return calls;
}

struct keyed_site {
    uint64_t key;
    struct python_site *site;
};

static struct keyed_site site_at(struct python_calls *calls, size_t index)
{
    struct keyed_site keyed;
    if (index < calls->uses.len) {
        struct python_use *use = &calls->uses.items[index];
        keyed = (struct keyed_site){use->quote.form, &use->site};
    } else {
        struct python_link *link = &calls->links.items[index - calls->uses.len];
        uint64_t form = link->quote ? link->quote->form : link->is_alias;
        keyed = (struct keyed_site){python_hash_more(form, link->target), &link->site};
    }
    keyed.key = python_hash_more(keyed.key + 2 * keyed.site->plain + 4 * keyed.site->decoded,
                                 calls->symbols.items[keyed.site->symbol].path);
    return keyed;
}

void python_calls_compare(struct python_calls *old, struct python_calls *new)
{
    size_t old_count = old->uses.len + old->links.len,
           count = old_count + new->uses.len + new->links.len;
    if (old == new) {
        for (size_t i = 0; i < new->uses.len; i++)
            new->uses.items[i].site.differs = false;
        for (size_t i = 0; i < new->links.len; i++)
            new->links.items[i].site.differs = false;
        return;
    }
    struct keyed_site *sites = xcalloc(count, sizeof *sites);
    struct map unmatched = {0};
    map_reserve(&unmatched, old_count);
    for (size_t i = 0; i < count; i++) {
        sites[i] = i < old_count ? site_at(old, i) : site_at(new, i - old_count);
        struct str key = {(const char *)&sites[i].key, sizeof sites[i].key};
        size_t *left = map_put(&unmatched, key, 0);
        sites[i].site->differs = i >= old_count && !*left;
        *left += i < old_count ? 1 : *left ? SIZE_MAX : 0;
    }
    for (size_t i = old_count; i--;) {
        size_t *left =
            map_get(&unmatched, (struct str){(const char *)&sites[i].key, sizeof sites[i].key});
        sites[i].site->differs = *left;
        *left -= sites[i].site->differs;
    }
    map_release(&unmatched);
    free(sites);
}
