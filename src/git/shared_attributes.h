/* The attributes that every clone has. */
#ifndef WHL_GIT_SHARED_ATTRIBUTES_H
#define WHL_GIT_SHARED_ATTRIBUTES_H

#include "git/attributes.h"

/*
 * As git_attributes_load, but from the work tree's .gitattributes files alone, without
 * info/attributes and the user's own file. The current folder must be the top of the work tree.
 */
void git_shared_attributes_load(struct git_attributes *attributes, const struct str *paths,
                                size_t count);

#endif
