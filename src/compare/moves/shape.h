/* What the search for moves needs of one side of a Python member, once its text is gone. */
#ifndef WHL_COMPARE_MOVES_SHAPE_H
#define WHL_COMPARE_MOVES_SHAPE_H

#include "compare/marks/source.h"

/* A statement of code. */
struct step {
    uint64_t hash;        /* of its acting form; 0 far from any change */
    struct range lines;   /* their numbers */
    struct range changed; /* and their indices in the shape's `changed` */
    uint32_t end;         /* the step after its block, its further clauses, or what it decorates */
    uint32_t unit;        /* the innermost that it is a part of */
    uint8_t depth;
    bool continues; /* it is a further clause, or follows a decorator */
    bool is_loose;  /* the diff has matched none of its lines with the other side */
    bool is_free;   /* nor any of the compound statement that it heads, so it leaves no gap */
    bool is_taken;  /* by a move */
};

/* The module, or a class or function that is not inside a function. The module comes first. */
struct unit {
    struct str name;
    struct range steps; /* with its decorators */
    uint32_t header;    /* the step that names it */
    uint32_t parent, level;
    enum {
        UNIT_MODULE,
        UNIT_CLASS,
        UNIT_FUNCTION,
    } kind;
    bool is_conditional; /* something other than classes holds it */
    bool has_namesake;
    bool runs_on_import;        /* its module calls it outside any function */
    const struct unit *partner; /* what a move has paired it with */
    struct {
        const struct unit *target;
        uint32_t end;
    } last_run; /* that has moved out of it */
};

/* Zeroed, it has no loose step. */
struct shape {
    struct step *steps;
    struct unit *units;
    uint32_t unit_count;
    struct line **changed;
};

/* A member that code may have left or reached. */
struct mover {
    const struct pair *pair;
    struct shape sides[SIDE_COUNT];
};

/* The regions of the source's acting forms must have been found. */
struct shape shape_of(const struct source *source, struct arena *arena);

#endif
