#include "parse/terms.h"

#include "base/buf.h"

void terms_sort_unique(struct terms *terms)
{
    VEC_SORT(terms, str_cmp_indirect);
    size_t kept = 0;
    for (size_t i = 0; i < terms->len; i++)
        if (!kept || !str_eq(terms->items[i], terms->items[kept - 1]))
            terms->items[kept++] = terms->items[i];
    terms->len = kept;
}

struct str terms_join(struct terms *terms, const char *separator, struct arena *arena)
{
    struct buf text = {0};
    for (size_t i = 0; i < terms->len; i++) {
        buf_puts(&text, i ? separator : "");
        buf_add(&text, terms->items[i]);
    }
    struct str result = arena_str(arena, buf_str(&text));
    buf_release(&text);
    VEC_RELEASE(terms);
    return result;
}

struct str terms_join_set(struct terms *terms, const char *separator, struct arena *arena)
{
    terms_sort_unique(terms);
    return terms_join(terms, separator, arena);
}
