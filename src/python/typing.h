/* What a source takes from the module `typing`. For python/roles.c alone. */
#ifndef WHL_PYTHON_TYPING_H
#define WHL_PYTHON_TYPING_H

#include "python/file.h"

/* A name of that module, and the spellings in which it is certain to be that. */
struct typing_name {
    const char *name;
    bool bare;
    struct str module; /* "t" if `t.NAME` is one, else empty */
};

struct typing {
    struct typing_name checking, overload;
};

/* Sets `roles[i]` to types for each import from it that replaces no other meaning of a name. */
struct typing typing_read(const struct python_file *file, uint8_t *roles);

/* What follows the name, if it stands at `token`. Else NULL. */
const struct python_token *typing_pass(const struct typing_name *name,
                                       const struct python_token *token);

#endif
