/* A table for any format, with nothing escaped. */
#ifndef WHL_RENDER_READER_TABLE_H
#define WHL_RENDER_READER_TABLE_H

#include "base/alloc.h"
#include "base/arena.h"
#include "base/buf.h"

enum cell_kind {
    CELL_WORDS,   /* our own, which need no escaping */
    CELL_WARNING, /* the same, to catch the eye */
    CELL_NAME,    /* any bytes of a wheel */
    CELL_NUMBER,  /* set to the right, as its whole column is, and never cut */
};

struct cell {
    enum cell_kind kind;
    struct str text;
    size_t wheel; /* that it links to, counted from 1; or 0 */
};

/* The cells go row by row, the headings first. Set `columns` in a zeroed one. */
struct table {
    size_t columns;
    VEC(struct cell) cells;
    struct arena arena;
};

/* Appends a cell with a copy of `text`. */
static inline void table_add(struct table *table, enum cell_kind kind, struct str text,
                             size_t wheel)
{
    VEC_PUSH(&table->cells, (struct cell){kind, arena_str(&table->arena, text), wheel});
}

static inline void table_release(struct table *table)
{
    VEC_RELEASE(&table->cells);
    arena_release(&table->arena);
}

#endif
