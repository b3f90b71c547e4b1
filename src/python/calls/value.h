/* What the reader of calls knows of the value of an expression. */
#ifndef WHL_PYTHON_CALLS_VALUE_H
#define WHL_PYTHON_CALLS_VALUE_H

#include "python/calls/watched.h"

enum value_kind {
    VALUE_UNKNOWN,
    VALUE_SEQUENCE, /* a short list or tuple */
    VALUE_TEXT,     /* a string; "{}" stands for each field that is not known */
    VALUE_PATH,     /* of something in the wheel, or watched */
};

/*
 * Zeroed, it is unknown. What it points to lives as long as the reader. Every expression hands one
 * on, so it is no larger than two registers.
 */
struct value {
    const void *data;     /* see value_text and value_item */
    uint64_t len : 32;    /* of a text or a path, or the number of items */
    uint64_t kind : 8;    /* an enum value_kind */
    uint64_t watch : 8;   /* of a path: an enum watch */
    uint64_t own : 1;     /* a path that may lead into the wheel */
    uint64_t plain : 1;   /* a literal, and not made of pieces */
    uint64_t decoded : 1; /* something decoded, decompressed or fetched went into it */
    uint64_t unseen : 1;  /* a text that has yet to be searched for clues */
    uint64_t foreign : 1; /* an import from elsewhere, or a part of one, that is not watched */
    uint64_t spare : 11;  /* named, so that the compiler need not preserve them */
};

/* Of a text or a path. */
static inline struct str value_text(struct value value)
{
    return (struct str){value.data, value.len};
}

static inline struct value value_item(struct value sequence, size_t index)
{
    return ((const struct value *)sequence.data)[index];
}

/* Unknown for a NULL `ptr`, as are the next two. */
static inline struct value value_of_text(struct str text, bool decoded)
{
    bool known = text.ptr;
    return (struct value){text.ptr, text.len, known ? VALUE_TEXT : 0, .decoded = decoded,
                          .unseen = known};
}

static inline struct value value_of_path(struct str path, enum watch watch, bool own)
{
    if (!path.ptr || (!watch && !own))
        return (struct value){0};
    return (struct value){path.ptr, path.len, VALUE_PATH, watch, own};
}

static inline struct value value_of_own(struct str path)
{
    return value_of_path(path, WATCH_NONE, true);
}

enum {
    MAX_ITEMS = 24 /* of a sequence */
};

/* What stands in a pair of brackets, or between the commas of a statement. */
struct items {
    size_t count;
    bool decoded;   /* one of them is */
    bool has_comma; /* or something else that makes it more than one expression */
    struct value values[MAX_ITEMS];
};

#endif
