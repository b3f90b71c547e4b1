/*
 * The fields of METADATA and WHEEL, as Python's email parser (compat32) reads them. The one
 * difference: a byte order mark is skipped, where Python would find no field at all.
 */
#ifndef WHL_PARSE_HEADERS_H
#define WHL_PARSE_HEADERS_H

#include "parse/text.h"

/* Borrowed from the text. */
struct header {
    struct str name;
    struct str value; /* a folded value keeps its line breaks and indentation */
    uint32_t first_line, last_line;
};

/* After the last field, `lines` stands at the line that ended the fields. */
struct headers {
    struct text_lines lines;
};

struct headers headers_of(struct str text);

bool headers_next(struct headers *headers, struct header *header);

/* The next field called `name`, in any case. */
bool headers_next_named(struct headers *headers, const char *name, struct header *header);

/* The first field called `name`, with its value trimmed. Zeroed if there is none. */
struct header headers_first(struct str text, const char *name);

#endif
