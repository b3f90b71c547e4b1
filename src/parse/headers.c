#include "parse/headers.h"

static bool is_name_byte(int c)
{
    return c > ' ' && c <= '~' && c != ':';
}

static bool continues_field(struct str text)
{
    return text.len && ascii_is_blank(text.ptr[0]);
}

/* Any other line, an empty one or not, starts the body. */
static bool belongs_to_fields(struct str text)
{
    if (continues_field(text) || str_starts(text, STR("From ")))
        return true;
    text_take_while(&text, is_name_byte);
    return str_starts(text, STR(":"));
}

struct headers headers_of(struct str text)
{
    return (struct headers){text_lines_of(text, BREAKS_UNIVERSAL)};
}

bool headers_next(struct headers *headers, struct header *header)
{
    struct text_lines *lines = &headers->lines;
    for (struct str line; belongs_to_fields(lines->rest) && text_next_line(lines, &line);) {
        /* Python passes over a stray continuation, an mbox "From " line and an empty name. */
        struct str name = text_take_while(&line, is_name_byte);
        if (!name.len || !str_eat(&line, STR(":")))
            continue;
        text_skip_blanks(&line);
        *header = (struct header){.name = name, .value = line, .first_line = lines->number};
        while (continues_field(lines->rest) && text_next_line(lines, &line))
            header->value.len = (size_t)(line.ptr + line.len - header->value.ptr);
        header->last_line = lines->number;
        return true;
    }
    return false;
}

bool headers_next_named(struct headers *headers, const char *name, struct header *header)
{
    struct str wanted = str_from(name);
    while (headers_next(headers, header))
        if (str_eq_nocase(header->name, wanted))
            return true;
    return false;
}

struct header headers_first(struct str text, const char *name)
{
    struct headers headers = headers_of(text);
    struct header header;
    if (!headers_next_named(&headers, name, &header))
        return (struct header){0};
    header.value = str_trim(header.value);
    return header;
}
