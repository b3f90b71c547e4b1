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
    bool complete;
};

/* Of a defined class alone, since bases may mean reading more. The caller releases `ancestors`. */
struct api_lineage api_lineage_of(const struct api_target *class);

/* Adds the bases, once. */
void api_lineage_complete(struct api_lineage *lineage);

/* Completes the lineage if it must. `*owner` becomes the place of the class that answered. */
struct api_target api_lineage_lookup(struct api_lineage *lineage, struct str name, size_t *owner);

/* Whether code may set an attribute that no class body binds, as in `self.name = ...`. */
bool api_lineage_may_set(const struct api_lineage *lineage, struct str name);

#endif
