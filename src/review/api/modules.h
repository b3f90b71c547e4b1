/* The modules of one wheel by their dotted names, with the outlines that the sweep made. */
#ifndef WHL_REVIEW_API_MODULES_H
#define WHL_REVIEW_API_MODULES_H

#include "base/buf.h"
#include "python/outline.h"
#include "review/check.h"

/* What is known of one side of a pair. */
struct api_reading {
    struct python_outline *outline;
    const char *problem; /* why there is none */
    bool too_large;      /* it had one, for which there was no room */
    bool paid_for;       /* out of the budget */
};

struct api_pair {
    struct api_reading old, new;
    bool same_outline;    /* then `new` stands for both */
    bool imports_private; /* it may pass on what a private module defines */
    bool needed;          /* the comparison has looked for its outline */
};

/* What both sides share. */
struct api_study {
    struct review *review;
    struct api_pair *pairs; /* by the index of the review's pair */
    uint64_t steps_left;
    bool cut_short;  /* a bound kept something from being followed */
    bool incomplete; /* an outline was needed of a pair that is still waiting */
};

enum api_role {
    API_CODE,
    API_STUB,
    API_COMPILED,
    API_NO_MODULE,
};

struct api_file {
    const struct member *member; /* NULL if the module has no such file */
    struct api_module *module;
    struct api_stars *stars; /* see names.c */
};

struct api_module {
    struct str name;
    struct api_side *side;
    struct api_module *parent;
    unsigned depth;           /* the dots in its name */
    struct api_file files[2]; /* API_CODE and API_STUB */
    bool compiled;            /* there is an extension module or bytecode of this name */
    bool is_package;
    bool is_public;
    bool is_foreign; /* tests or vendored code, which is never read */
};

struct api_side {
    struct api_study *study;
    bool is_new;
    VEC(struct api_module *) modules; /* shallow ones first, then by name */
    struct map by_name;
    struct buf name;
};

enum api_role api_role_of(const struct member *member);

/* Whether a module is of the project's own code, and no part of its name is private. */
bool api_member_is_public(const struct member *member);

/* What is known of the pair that holds `member`. If that pair is waiting, it is now needed. */
struct api_pair *api_pair_of(struct api_study *study, const struct member *member);

/* `wheel` may be NULL. */
void api_side_init(struct api_side *side, struct api_study *study, const struct wheel *wheel,
                   bool is_new);
void api_side_release(struct api_side *side);

struct api_module *api_module_find(const struct api_side *side, struct str name);
struct api_module *api_module_child(const struct api_module *module, struct str name);

/* The module that `origin` names in an import statement of `importer`; NULL if not in the wheel. */
struct api_module *api_module_import(const struct api_module *importer, struct str origin);

/* Whether it is a folder with no __init__. */
static inline bool api_module_is_namespace(const struct api_module *module)
{
    return !module->files[API_CODE].member && !module->files[API_STUB].member && !module->compiled;
}

/* NULL if the file is absent, foreign, not read yet or cannot be parsed. */
struct python_outline *api_file_outline(const struct api_file *file);

/* The member whose lines and offsets the outline of `file` has. */
const struct member *api_file_source(const struct api_file *file);

/* Whether the code of `module` may bind names in a way that an outline cannot show. */
bool api_module_is_dynamic(struct api_module *module);

/* As python_outline_may_plant and python_outline_mentions. In doubt, true. */
bool api_file_may_plant(const struct api_file *file, struct str name);
bool api_file_mentions(const struct api_file *file, size_t start, size_t end, struct str object,
                       struct str name);

/* Takes `steps` from the budget, which keeps the work linear. False once that is spent. */
static inline bool api_spend(struct api_study *study, uint64_t steps)
{
    bool enough = steps <= study->steps_left;
    study->steps_left = enough ? study->steps_left - steps : 0;
    study->cut_short |= !enough;
    return enough;
}

static inline bool api_name_is_private(struct str name)
{
    return str_starts(name, STR("_"));
}

/* What follows the last dot. */
static inline struct str api_last_name(struct str dotted)
{
    size_t dot = str_rfind_byte(dotted, '.');
    return dot == STR_NOT_FOUND ? dotted : str_skip(dotted, dot + 1);
}

#endif
