/*
 * The outline of a Python module: the names that it and its classes bind, and how. Function bodies
 * and values are passed over, so of the errors in them only those of the tokenizer are found.
 */
#ifndef WHL_PYTHON_OUTLINE_H
#define WHL_PYTHON_OUTLINE_H

#include "base/arena.h"
#include "python/file.h"

/* Outside function bodies and values. A source with more is refused, to bound the memory. */
#define PYTHON_OUTLINE_MAX_TOKENS 4000000

enum python_parameter_kind {
    PYTHON_POSITIONAL_ONLY,
    PYTHON_POSITIONAL_OR_KEYWORD,
    PYTHON_VAR_POSITIONAL,
    PYTHON_KEYWORD_ONLY,
    PYTHON_VAR_KEYWORD,
};

struct python_parameter {
    struct str name;
    struct str default_text; /* on one line; empty if there is none */
    uint64_t default_value;  /* equal for literals of equal value; 0 for all that is no literal */
    enum python_parameter_kind kind;
};

enum python_binding_kind {
    PYTHON_CLASS,
    PYTHON_FUNCTION,
    PYTHON_VARIABLE,    /* `origin` is the value if that is a dotted name, else empty */
    PYTHON_IMPORT,      /* `origin` is the module bound: "a" for `import a.b` */
    PYTHON_IMPORT_FROM, /* `origin` is the module, with any leading dots; a star is named "*" */
    PYTHON_DELETION,
};

enum {
    PYTHON_CONDITIONAL = 1 << 0,   /* under if, try, with, a loop or match */
    PYTHON_NOT_AT_IMPORT = 1 << 1, /* under `if TYPE_CHECKING` or `if __name__ == "__main__"` */
    PYTHON_ASYNC = 1 << 2,
    PYTHON_OVERLOAD = 1 << 3,
    PYTHON_PROPERTY = 1 << 4, /* by a decorator with "property" in its name, or a setter of one */
    PYTHON_STATIC = 1 << 5,
    PYTHON_DECORATED = 1 << 6, /* by something that may make anything of it */
    PYTHON_RENAMED = 1 << 7,   /* an import with "as" */
};

struct python_scope {
    struct python_binding *bindings; /* in the order of the source, until it is sorted */
    uint32_t count;
    bool sorted;
};

struct python_binding {
    struct str name;
    enum python_binding_kind kind;
    unsigned flags;
    uint32_t first_line, last_line; /* of a definition: from its keyword to its colon */
    uint32_t start, end;            /* offsets of the same, but a class ends where its body does */
    union {
        struct {
            struct python_parameter *parameters;
            size_t parameter_count;
        };
        struct {
            struct python_scope members;
            struct str *bases; /* dotted names without subscripts; empty for other expressions */
            size_t base_count;
        };
        struct {
            struct str origin;
            struct str original_name; /* of PYTHON_IMPORT_FROM: its name in `origin` */
        };
    };
};

enum python_all {
    PYTHON_ALL_ABSENT,
    PYTHON_ALL_LITERAL,
    PYTHON_ALL_DYNAMIC, /* it is computed, and `all` has only what literal statements add */
};

/* `object.name` somewhere in the code, function bodies included. */
struct python_mention {
    uint32_t at; /* an offset */
    uint32_t hash;
};

struct python_outline {
    struct python_scope scope;
    enum python_all all_state;
    struct str *all; /* sorted; may repeat */
    size_t all_count;
    struct python_mention *mentions; /* in the order of the source */
    size_t mention_count;
    struct str planting_source; /* all of it, if it uses sys.modules */
    bool is_dynamic;            /* it may bind names through globals() or the like */
    size_t tokens; /* how many were read for it; it takes at most about 50 bytes for each */
};

/* The outline is in `arena`, and does not point into `file`. The error names the line. */
bool python_outline_read(struct python_outline *outline, const struct python_file *file,
                         struct arena *arena, struct error *error);

/* Whether `name` is in __all__. */
bool python_outline_lists(const struct python_outline *outline, struct str name);

/*
 * Whether the code has `object.name` between two offsets, for an `object` that is "self", "cls" or
 * a class defined above. An empty `name` asks for `setattr(object`. One yes in 2^32 mentions is
 * false.
 */
bool python_outline_mentions(const struct python_outline *outline, size_t start, size_t end,
                             struct str object, struct str name);

/* Whether the module uses sys.modules and has `name` as a word, in strings too. */
bool python_outline_may_plant(const struct python_outline *outline, struct str name);

/* Whether nothing differs but mentions and places in the source. May be false if only one is
 * sorted. */
bool python_outline_equal(const struct python_outline *a, const struct python_outline *b);
bool python_binding_equal(const struct python_binding *a, const struct python_binding *b);

/* Orders the bindings by name, then by place. That moves them, but only the first time. */
void python_scope_sort(struct python_scope *scope);

/* The bindings of `name`, in the order of the source. Sorts the scope. */
struct python_scope python_scope_find(struct python_scope *scope, struct str name);

#endif
