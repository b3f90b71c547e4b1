/* Binaries that newly import the system's calls for processes and sockets. */
#include "python/calls/watched.h"
#include "review/native/change.h"

/* What a binary lost may have moved to another, as when a bundled library is renamed. */
static void count_lost(struct map *lost, const struct binary_changes *changes)
{
    for (size_t i = 0; i < changes->len; i++) {
        const struct lone_facts *removed = &changes->items[i]->removed[FACT_IMPORT];
        for (size_t n = 0; n < removed->len; n++)
            if (watch_of_symbol(removed->items[n].name))
                ++*map_put(lost, removed->items[n].name, 0);
    }
}

void review_binary_powers(struct review *review, const struct binary_changes *changes)
{
    struct map lost = {0};
    count_lost(&lost, changes);
    for (size_t i = 0; i < changes->len; i++) {
        const struct lone_facts *added = &changes->items[i]->added[FACT_IMPORT];
        for (const struct lone_fact *fact = added->items; fact < added->items + added->len;
             fact++) {
            enum watch watch = watch_of_symbol(fact->name);
            size_t *left = watch ? map_get(&lost, fact->name) : NULL;
            if (left && *left) {
                --*left;
            } else if (watch) {
                struct str path = changes->items[i]->pair->new->path;
                review_add(review,
                           (struct finding){watch == WATCH_PROCESS ? FINDING_CALLS_PROCESS
                                                                   : FINDING_CALLS_NETWORK,
                                            path, fact->name, .new = fact->name, .group = path},
                           "%.*s imports %.*s", STR_ARG(path), STR_ARG(fact->text));
            }
        }
    }
    map_release(&lost);
}
