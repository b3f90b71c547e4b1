/* What the reader of calls knows of the value of an expression. */
#ifndef WHL_PYTHON_CALLS_VALUE_H
#define WHL_PYTHON_CALLS_VALUE_H

#include "base/str.h"

enum value_kind {
    VALUE_UNKNOWN,
    VALUE_SEQUENCE, /* a short list or tuple */
    VALUE_TEXT,     /* a string; "{}" stands for each field that is not known */
    VALUE_PATH,     /* of something in the wheel, or watched */
};

/* Zeroed, it is unknown. What it points to lives as long as the reader. */
struct value {
    union {
        struct str text;
        struct {
            const struct value *items;
            size_t count;
        };
    };
    uint8_t kind;  /* an enum value_kind */
    uint8_t watch; /* of a path: an enum watch */
    bool own;      /* a path that may lead into the wheel */
    bool plain;    /* a literal, and not made of pieces */
    bool decoded;  /* something decoded, decompressed or fetched went into it */
    bool unseen;   /* a text that has yet to be searched for clues */
    bool foreign;  /* an import from elsewhere, or a part of one, that is not watched */
};

static inline struct value value_of_own(struct str path)
{
    return (struct value){.text = path, .kind = path.ptr ? VALUE_PATH : 0, .own = path.ptr != NULL};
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
