#include "diff/pair.h"

/* NULL if the side's bytes are not held whole. */
static struct python_file *open_python(struct pair *pair, enum side side)
{
    const struct content *content = side_content(pair, side);
    struct python_file **file = &pair->python[pair->same_content ? NEW : side];
    if (!*file && content->state == CONTENT_WHOLE)
        *file = python_file_open(content->bytes);
    return *file;
}

const struct python_file *pair_python(struct pair *pair, enum side side)
{
    struct python_file *file = open_python(pair, side);
    return file ? python_file_read(file) : NULL;
}

bool pair_same_below_heading(struct pair *pair)
{
    struct python_file *old = open_python(pair, OLD), *new = open_python(pair, NEW);
    return old && new &&str_eq(python_file_below_heading(old), python_file_below_heading(new));
}

void pair_release_python(struct pair *pair)
{
    for (enum side side = OLD; side <= NEW; side++) {
        python_file_free(pair->python[side]);
        pair->python[side] = NULL;
    }
}
