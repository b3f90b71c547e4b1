/* What a name in a module stands for, followed through imports and aliases inside the wheel. */
#ifndef WHL_REVIEW_API_NAMES_H
#define WHL_REVIEW_API_NAMES_H

#include "review/api/modules.h"

enum api_target_kind {
    API_MISSING, /* nothing that an outline shows binds it */
    API_UNKNOWN, /* it may be there or not */
    API_VALUE,   /* it is there, but is not a definition of the wheel */
    API_MODULE,
    API_DEFINED, /* a class or a function */
};

struct api_target {
    enum api_target_kind kind;
    struct api_module *module; /* of API_MODULE */

    /* Of API_DEFINED, else zero: the definition, and all bindings of its name in its scope. */
    struct api_file *file;
    struct python_binding *binding;
    struct python_scope variants;
};

/* `module.name`. Code has the last word, and a stub fills in what it leaves open. */
struct api_target api_lookup(struct api_module *module, struct str name);

/* A dotted name as the code of `file` would see it. */
struct api_target api_evaluate(struct api_file *file, struct str dotted);

/* `name` in the body of a class of `file`, without its bases. */
struct api_target api_lookup_in_class(struct api_file *file, struct python_binding *class,
                                      struct str name);

/* The module that `module` does no more than import `name` from, under that name; or NULL. */
struct api_module *api_origin_of(struct api_module *module, struct str name);

struct api_export {
    struct str name;
    bool listed; /* in __all__ */
};

struct api_exports {
    VEC(struct api_export) names; /* sorted, each once */
    bool by_list;                 /* a literal __all__ gave them */
};

/*
 * The public names of a module: its __all__, or else those without an underscore that it defines
 * or plainly imports in order to pass them on. The caller releases `names`.
 */
struct api_exports api_exports_of(struct api_module *module);

/* Frees what the functions above have worked out and kept. */
void api_forget_names(struct api_side *side);

#endif
