/* The files made of lines: METADATA and WHEEL, RECORD, entry_points.txt and .pth files. */
#include "fuzz.h"

#include "parse/entry_points.h"
#include "parse/headers.h"
#include "parse/pth.h"
#include "parse/record.h"

static bool lies_in(struct str part, struct str text)
{
    return !part.len || (part.ptr >= text.ptr && part.ptr + part.len <= text.ptr + text.len);
}

static void try_headers(struct str text)
{
    struct headers headers = headers_of(text);
    uint32_t line = 1;
    for (struct header header; headers_next(&headers, &header); line = header.last_line) {
        REQUIRE(header.name.len && lies_in(header.name, text) && lies_in(header.value, text));
        REQUIRE(line <= header.first_line && header.first_line <= header.last_line);
    }
}

static void try_hash(struct str field)
{
    struct record_hash hash = record_hash_parse(field);
    if (hash.state != RECORD_HASH_VALID)
        return;
    struct buf spelling = {0};
    buf_printf(&spelling, "%.*s=", STR_ARG(hash.algorithm));
    record_add_digest(&spelling, hash.bytes, hash.size);
    struct record_hash again = record_hash_parse(buf_str(&spelling));
    REQUIRE(again.state == RECORD_HASH_VALID && memcmp(hash.bytes, again.bytes, hash.size) == 0);
    buf_release(&spelling);
}

static void try_record(struct str text)
{
    struct record_reader reader = record_reader_of(text);
    uint32_t line = 1;
    for (struct record_row row; record_next(&reader, &row); line = row.last_line) {
        REQUIRE(row.path.len + row.hash.len + row.size.len <= text.len);
        REQUIRE(line <= row.first_line && row.first_line <= row.last_line);
        REQUIRE(row.pip_path.len <= row.path.len);
        try_hash(row.hash);
    }
    record_reader_release(&reader);
}

static void try_entry_points(struct str text)
{
    struct sections sections = sections_of(text);
    for (struct entry_point entry; entry_points_next(&sections, &entry);) {
        REQUIRE(lies_in(entry.group, text) && lies_in(entry.name, text) &&
                lies_in(entry.value, text));
        REQUIRE(entry_point_fault(&entry, true) || !entry_point_fault(&entry, false));
    }
}

static void try_pth(struct str text)
{
    for (enum pth_dialect dialect = 0; dialect <= PTH_START; dialect++) {
        struct pth_reader reader = pth_reader_of(text, dialect);
        bool runs, any_runs = false;
        for (struct str line; pth_next(&reader, &line, &runs); any_runs |= runs)
            REQUIRE(line.len && lies_in(line, text));
        REQUIRE(any_runs || str_find(text, STR("\nimport x")) == STR_NOT_FOUND);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct str text = {(const char *)data, size};
    try_headers(text);
    try_record(text);
    try_entry_points(text);
    try_pth(text);
    return 0;
}
