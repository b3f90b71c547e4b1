/* The life of a summary, and the difference of two. */
#include "python/calls/reader.h"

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

void python_calls_read(struct python_calls *calls, const struct python_file *file,
                       const struct map *packages, struct arena *arena)
{
    *calls = (struct python_calls){0};
    struct calls_reader reader = {file, .packages = packages, .calls = calls, .kept = arena};
    reader_start_names(&reader);
    reader_read_module(&reader);
    index_by_symbol(calls);
    calls->problem = reader.steps < 0 ? "nested too deeply or too tangled" : file->problem;
    VEC_RELEASE(&reader.hidden);
    VEC_RELEASE(&reader.parameters);
    VEC_RELEASE(&reader.deferred);
    arena_release(&reader.scratch);
    buf_release(&reader.text);
}

void python_calls_release(struct python_calls *calls)
{
    VEC_RELEASE(&calls->symbols);
    VEC_RELEASE(&calls->links);
    VEC_RELEASE(&calls->uses);
    map_release(&calls->by_path);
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
        keyed = (struct keyed_site){use->form, &use->site};
    } else {
        struct python_link *link = &calls->links.items[index - calls->uses.len];
        keyed = (struct keyed_site){hash_bytes(link->target) + link->is_alias, &link->site};
    }
    keyed.key = python_hash_more(keyed.key + 2 * keyed.site->plain + 4 * keyed.site->decoded,
                                 calls->symbols.items[keyed.site->symbol].path);
    return keyed;
}

void python_calls_compare(struct python_calls *old, struct python_calls *new)
{
    size_t old_count = old->uses.len + old->links.len,
           count = old_count + new->uses.len + new->links.len;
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
