/* Writing JSON. */
#ifndef WHL_RENDER_JSON_SYNTAX_H
#define WHL_RENDER_JSON_SYNTAX_H

#include "base/buf.h"
#include "base/digest.h"

/*
 * A string, and the same without its quotes. A byte that is not UTF-8 becomes a lone surrogate, as
 * in Python's "surrogateescape".
 */
void json_string(struct buf *out, struct str text);
void json_escaped(struct buf *out, struct str text);

/* Starts an item of a long array on a line of its own, for grep. */
void json_item(struct buf *out, size_t index, size_t depth);

/* These follow an earlier field: each object spells out its first one. */
void json_key(struct buf *out, const char *key);
void json_literal_field(struct buf *out, const char *key, const char *literal);
void json_string_field(struct buf *out, const char *key, struct str text);
void json_strings_field(struct buf *out, const char *key, const struct str *texts, size_t count);
void json_bool_field(struct buf *out, const char *key, bool value);
void json_number_field(struct buf *out, const char *key, uint64_t value);

/* These give null for a NULL `ptr`, an empty text, an unknown number and a NULL digest. */
void json_nullable_field(struct buf *out, const char *key, struct str text);
void json_field_unless_empty(struct buf *out, const char *key, struct str text);
void json_number_field_if(struct buf *out, const char *key, uint64_t value, bool known);
void json_digest_field(struct buf *out, const struct sha256 *digest); /* named "sha256" */

#endif
