#include "parse/text.h"

#include "base/alloc.h"

#define BOM "\xef\xbb\xbf"

bool text_has_bom(struct str text)
{
    return str_starts(text, STR(BOM));
}

struct text_lines text_lines_of(struct str text, enum line_breaks breaks)
{
    str_eat(&text, STR(BOM));
    return (struct text_lines){.rest = text, .breaks = breaks, .next_number = 1};
}

/* The length of the line break that starts `rest`, which is not empty; or zero. */
static size_t break_length(struct str rest, enum line_breaks breaks)
{
    char first = rest.ptr[0];
    if (first == '\n' || first == '\r')
        return str_starts(rest, STR("\r\n")) ? 2 : 1;
    if (breaks == BREAKS_UNIVERSAL)
        return 0;
    if (first == '\v' || first == '\f' || (first >= 0x1c && first <= 0x1e))
        return 1;
    if (str_starts(rest, STR("\xc2\x85")))
        return 2;
    return str_starts(rest, STR("\u2028")) || str_starts(rest, STR("\u2029")) ? 3 : 0;
}

bool text_next_line(struct text_lines *lines, struct str *line)
{
    struct str rest = lines->rest;
    if (!rest.len)
        return false;
    size_t length = 0, ending = 0;
    for (; length < rest.len; length++)
        if ((int8_t)rest.ptr[length] < ' ' &&
            (ending = break_length(str_skip(rest, length), lines->breaks)))
            break;
    *line = str_head(rest, length);
    lines->rest = str_skip(rest, length + ending);
    lines->number = lines->next_number;
    lines->next_number += ending && rest.ptr[length + ending - 1] == '\n';
    return true;
}

/* Takes one character of white space from the end of `*text` that `eat` works on. */
static bool eat_space(struct str *text, bool (*eat)(struct str *, struct str))
{
    static const char *const spaces[] = {
        " ",      "\t",     "\n",     "\r",       "\v",     "\f",     "\x1c",   "\x1d",
        "\x1e",   "\x1f",   "\u00a0", "\xc2\x85", "\u1680", "\u2000", "\u2001", "\u2002",
        "\u2003", "\u2004", "\u2005", "\u2006",   "\u2007", "\u2008", "\u2009", "\u200a",
        "\u2028", "\u2029", "\u202f", "\u205f",   "\u3000",
    };
    for (size_t i = 0; i < COUNT_OF(spaces); i++)
        if (eat(text, str_from(spaces[i])))
            return true;
    return false;
}

struct str text_strip(struct str text)
{
    while (text.len && (int8_t)text.ptr[0] <= ' ' && eat_space(&text, str_eat))
        continue;
    while (text.len && (int8_t)text.ptr[text.len - 1] <= ' ' && eat_space(&text, str_eat_end))
        continue;
    return text;
}

bool text_is_listed(struct str word, const char *list)
{
    for (struct str rest = str_from(list), listed; str_next(&rest, ' ', &listed);)
        if (str_eq_nocase(word, listed))
            return true;
    return false;
}

struct str text_in_lower_case(struct str text, struct arena *arena)
{
    char *copy = arena_alloc(arena, text.len + 1);
    for (size_t i = 0; i < text.len; i++)
        copy[i] = ascii_lower(text.ptr[i]);
    return (struct str){copy, text.len};
}
