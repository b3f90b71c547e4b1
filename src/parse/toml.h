/* The strings of a TOML document, each with the keys that lead to it. No tree is built. */
#ifndef WHL_PARSE_TOML_H
#define WHL_PARSE_TOML_H

#include "base/error.h"
#include "base/str.h"

enum {
    TOML_DEEPEST = 32 /* keys to one value, and brackets around it */
};

/* The texts are borrowed from the document. Their escapes are left as they are written. */
struct toml_item {
    struct str keys[TOML_DEEPEST]; /* from the top; arrays add none */
    size_t key_count;
    struct str value; /* with a NULL `ptr`, a table starts: [[a]], [a] or { */
};

typedef void toml_visitor(void *context, const struct toml_item *item);

/* Numbers, dates and booleans are passed over. The error names the line. */
bool toml_scan(struct str text, toml_visitor *visit, void *context, struct error *error);

#endif
