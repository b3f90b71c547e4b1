/* The rows of RECORD: CSV as pip reads it, and digests in each spelling that builders use. */
#ifndef WHL_PARSE_RECORD_H
#define WHL_PARSE_RECORD_H

#include "base/buf.h"
#include "base/digest.h"
#include "parse/text.h"

/* Valid until the next row is read. Absent fields are empty. */
struct record_row {
    /*
     * As the builder meant them. Of more than three fields the last two are the hash and the size,
     * because some builders leave the commas of a path unquoted.
     */
    struct str path, hash, size;

    struct str pip_path; /* what pip takes for the path: the first field, less any line breaks */
    size_t field_count;  /* zero for an empty line */
    uint32_t first_line, last_line;
};

struct record_reader {
    struct text_lines lines;
    struct buf unquoted, first_field;
};

struct record_reader record_reader_of(struct str text);
void record_reader_release(struct record_reader *reader);

bool record_next(struct record_reader *reader, struct record_row *row);

enum record_hash_state {
    RECORD_HASH_ABSENT,
    RECORD_HASH_UNKNOWN,   /* an algorithm that we lack, or one too weak to prove anything */
    RECORD_HASH_MALFORMED, /* the value is no digest of its algorithm */
    RECORD_HASH_VALID,
};

struct record_hash {
    enum record_hash_state state;
    struct str algorithm; /* borrowed from the field */
    enum digest_kind kind;
    uint8_t bytes[DIGEST_MAX_SIZE];
    size_t size;
};

/* Reads "sha256=VALUE". The value may be hex, or base64 of either alphabet, padded or not. */
struct record_hash record_hash_parse(struct str field);

/* Appends a digest as the specification spells it: URL-safe base64 with no padding. */
void record_add_digest(struct buf *out, const uint8_t *bytes, size_t size);

#endif
