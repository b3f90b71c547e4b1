/*
 * parse_text PARSER: runs a text parser on each input, for the tests that compare it with Python's.
 * Each line of standard input is one input, in hex. Each line of output is its results: texts in
 * hex, every one followed by a space.
 */
#include <stdio.h>

#include "base/alloc.h"
#include "parse/entry_points.h"
#include "parse/headers.h"
#include "parse/record.h"
#include "parse/requirement.h"
#include "parse/version.h"

static void put(struct str text)
{
    for (size_t i = 0; i < text.len; i++)
        printf("%02x", (uint8_t)text.ptr[i]);
    putchar(' ');
}

static void put_headers(struct str text, struct arena *arena)
{
    (void)arena;
    struct headers headers = headers_of(text);
    for (struct header header; headers_next(&headers, &header);) {
        put(header.name);
        put(header.value);
    }
}

static void put_entry_points(struct str text, struct arena *arena)
{
    (void)arena;
    struct sections sections = sections_of(text);
    for (struct entry_point entry; entry_points_next(&sections, &entry);) {
        put(entry.group);
        put(entry.name);
        put(entry.value.ptr ? entry.value : STR("(none)"));
    }
}

static void put_record(struct str text, struct arena *arena)
{
    (void)arena;
    struct record_reader reader = record_reader_of(text);
    for (struct record_row row; record_next(&reader, &row);) {
        put(row.path);
        put(row.hash);
        put(row.size);
        put(row.pip_path);
    }
    record_reader_release(&reader);
}

static void put_requirement(struct str text, struct arena *arena)
{
    struct requirement requirement;
    if (!requirement_parse(text, &requirement, arena))
        return;
    put(requirement.name);
    put(requirement.url);
    put(requirement.canonical);
    put(requirement.marker && marker_needs_extra(requirement.marker) ? STR("extra")
                                                                     : STR("always"));
}

/* The input is two versions with a '|' between them. */
static void put_versions(struct str text, struct arena *arena)
{
    struct str first, second;
    struct version version;
    str_cut(text, '|', &first, &second);
    if (!version_parse(first, &version))
        return;
    struct buf normal = {0};
    version_add_canonical(&normal, &version, true);
    put(buf_str(&normal));
    put(arena_printf(arena, "%d", COMPARE(version_compare(first, second), 0)));
    buf_release(&normal);
}

static int hex_value(int digit)
{
    return ascii_is_digit(digit) ? digit - '0' : digit - 'a' + 10;
}

static void run(void (*parser)(struct str, struct arena *))
{
    struct buf input = {0};
    for (int digit; (digit = getchar()) != EOF;) {
        if (digit != '\n') {
            buf_putc(&input, (char)(hex_value(digit) * 16 + hex_value(getchar())));
            continue;
        }
        struct arena arena = {0};
        parser(buf_str(&input), &arena);
        putchar('\n');
        arena_release(&arena);
        input.len = 0;
    }
    buf_release(&input);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*parser)(struct str, struct arena *);
    } parsers[] = {
        {"headers", put_headers},   {"entry-points", put_entry_points},
        {"record", put_record},     {"requirement", put_requirement},
        {"versions", put_versions},
    };
    for (size_t i = 0; argc == 2 && i < COUNT_OF(parsers); i++) {
        if (strcmp(argv[1], parsers[i].name) == 0) {
            run(parsers[i].parser);
            return 0;
        }
    }
    fputs("usage: parse_text headers|entry-points|record|requirement|versions\n", stderr);
    return 2;
}
