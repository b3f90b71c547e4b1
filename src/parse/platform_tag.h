/* What a platform tag promises of the systems that pip installs a wheel on. */
#ifndef WHL_PARSE_PLATFORM_TAG_H
#define WHL_PARSE_PLATFORM_TAG_H

#include "parse/native.h"

/* Zeroed, it promises nothing. */
struct platform_tag {
    enum native_format format; /* that the system loads */
    const char *machines;      /* as binaries name them, with spaces between; NULL if unknown */
    const char *system;        /* "glibc", "musl", "macOS", "iOS"; or NULL */
    unsigned major, minor;     /* the oldest version of that */
};

struct platform_tag platform_tag_parse(struct str tag);

#endif
