/* How one binary differs from its predecessor: all that is kept of the two once they are read. */
#ifndef WHL_REVIEW_NATIVE_CHANGE_H
#define WHL_REVIEW_NATIVE_CHANGE_H

#include "parse/native.h"
#include "review/check.h"

/* One side of a pair, while its content is held. */
struct binary {
    struct native native;
    struct str gap; /* why the description is incomplete, as a phrase for a reader; or empty */
};

struct binary_summary {
    bool is_native;
    struct str type;          /* "ELF library" */
    struct str architectures; /* "arm64 + x86_64" */
    struct str gap;
    struct str search_order;
    enum native_stack stack;
};

/* A fact that only one side has. */
struct lone_fact {
    struct str name, version;
    struct str text; /* both, and the slices that it is limited to */
};

/* Sorted by name. Exports are only counted, so their `items` is NULL. */
struct lone_facts {
    struct lone_fact *items;
    size_t len;
};

struct binary_change {
    const struct pair *pair;
    struct binary_summary old, new;

    /* What is missing from an incomplete description may still be there, and is not listed. */
    struct lone_facts removed[FACT_KIND_COUNT], added[FACT_KIND_COUNT];
};

/* In the order of the pairs. */
struct binary_changes {
    const struct binary_change **items;
    size_t len, cap;
};

/* The result lives in `arena`, and borrows nothing from the binaries. */
struct binary_change *binary_change_new(const struct pair *pair, const struct binary *old,
                                        const struct binary *new, struct arena *arena);

/* Whether both sides are native code, and not the same. */
static inline bool binary_was_rebuilt(const struct binary_change *change)
{
    return change->old.is_native && change->new.is_native && !change->pair->same_content;
}

/* What a list calls the binary: "libfoo.so" for "demo.libs/libfoo-1a2b3c4d.so.5". */
struct str binary_short_name(const struct member *member, struct arena *arena);

/* The name by which others link to a member. */
struct str binary_link_name(const struct member *member, struct arena *arena);

/* Gives the pair a `description`, if those of the two sides differ. Its label lives in `arena`. */
void binary_describe(struct pair *pair, const struct binary *old, const struct binary *new,
                     struct arena *arena);

/* Findings: native-added and native-disguised; native-links; native-changed; vendored-version. */
void review_new_binary(struct review *review, const struct binary_change *change);
void review_binary_links(struct review *review, const struct binary_changes *changes);
void review_rebuilt_binaries(struct review *review, const struct binary_changes *changes);
void review_embedded_versions(struct review *review, const struct binary_changes *changes);

/* calls-process and calls-network, in review/powers/native.c. */
void review_binary_powers(struct review *review, const struct binary_changes *changes);

#endif
