/* Gettext's compiled message catalogues, the .mo files. */
#ifndef WHL_PARSE_CATALOGUE_H
#define WHL_PARSE_CATALOGUE_H

#include "base/buf.h"

/*
 * Appends the messages in the form of a .po file, in their own order. False, with some of them
 * appended, if it is no catalogue that Python reads, or its texts overlap to more than twice its
 * size.
 */
bool catalogue_describe(struct buf *out, struct str bytes);

#endif
