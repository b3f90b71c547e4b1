/* Well-known libraries whose version string, inside a binary, has changed. */
#include "review/native/change.h"

struct versions {
    struct review *review;

    /*
     * A library may leave one binary and turn up in another, as when a bundled file is replaced by
     * one of another name. These are the versions that left, by library.
     */
    struct map departed_by_name;
    VEC(struct str) departed;

    struct map reported; /* messages, as many binaries may embed one library */
};

/* The first of these facts that has this name, or NULL. */
static const struct lone_fact *find_library(const struct lone_facts *facts, struct str name)
{
    size_t low = 0, high = facts->len;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (str_cmp(facts->items[middle].name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low < facts->len && str_eq(facts->items[low].name, name) ? &facts->items[low] : NULL;
}

static void note_departures(struct versions *versions, const struct binary_change *change)
{
    const struct lone_facts *removed = &change->removed[FACT_EMBEDDED];
    for (size_t i = 0; i < removed->len; i++) {
        const struct lone_fact *library = &removed->items[i];
        if (!find_library(&change->added[FACT_EMBEDDED], library->name)) {
            map_put(&versions->departed_by_name, library->name, versions->departed.len);
            VEC_PUSH(&versions->departed, library->version);
        }
    }
}

/* The version that `library` takes the place of, or NULL `ptr`. */
static struct str former_version(const struct versions *versions,
                                 const struct binary_change *change, struct str library)
{
    const struct lone_fact *here = find_library(&change->removed[FACT_EMBEDDED], library);
    if (here)
        return here->version;
    const size_t *elsewhere = map_get(&versions->departed_by_name, library);
    return elsewhere && versions->departed.items ? versions->departed.items[*elsewhere] : STR_NONE;
}

static void report_arrivals(struct versions *versions, const struct binary_change *change)
{
    const struct lone_facts *added = &change->added[FACT_EMBEDDED];
    for (size_t i = 0; i < added->len; i++) {
        struct str name = added->items[i].name, new = added->items[i].version;
        struct str old = former_version(versions, change, name);
        if (!old.ptr || str_eq(old, new))
            continue;
        struct str text = arena_printf(&versions->review->scratch, "%.*s %.*s → %.*s",
                                       STR_ARG(name), STR_ARG(old), STR_ARG(new));
        if ((*map_put(&versions->reported, text, 0))++ == 0)
            review_add(
                versions->review,
                (struct finding){FINDING_VENDORED_VERSION, change->pair->new->path, name, old, new},
                "%s", text.ptr);
    }
}

void review_embedded_versions(struct review *review, const struct binary_changes *changes)
{
    struct versions versions = {.review = review};
    for (size_t i = 0; i < changes->len; i++)
        note_departures(&versions, changes->items[i]);
    for (size_t i = 0; i < changes->len; i++)
        report_arrivals(&versions, changes->items[i]);
    map_release(&versions.departed_by_name);
    map_release(&versions.reported);
    VEC_RELEASE(&versions.departed);
}
