/* The attributes of a class, its inherited ones too. */
#ifndef WHL_REVIEW_API_CLASSES_H
#define WHL_REVIEW_API_CLASSES_H

#include "review/api/names.h"

struct api_ancestor {
    struct api_file *file;
    struct python_binding *class; /* NULL for a class from outside the wheel */
    const char *attributes;       /* of such a class, between spaces; NULL if they are unknown */
    bool shows_through;           /* it has no public name, so its methods count as the heir's */
};

/* A class and then its bases, in the order in which attributes are searched. */
struct api_lineage {
    VEC(struct api_ancestor) ancestors;
};

/* `class` must be a defined class. The caller releases `ancestors`. */
struct api_lineage api_lineage_of(const struct api_target *class);

/* `*owner` becomes the place in the lineage of the class that gave the answer. */
struct api_target api_lineage_lookup(const struct api_lineage *lineage, struct str name,
                                     size_t *owner);

/* Whether code may set an attribute that no class body binds, as in `self.name = ...`. */
bool api_lineage_may_set(const struct api_lineage *lineage, struct str name);

#endif
