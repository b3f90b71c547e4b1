#include "parse/entry_points.h"

struct sections sections_of(struct str text)
{
    return (struct sections){.lines = text_lines_of(text, BREAKS_SPLITLINES)};
}

static struct str without_brackets(struct str name)
{
    while (str_eat(&name, STR("[")) || str_eat(&name, STR("]")))
        continue;
    while (str_eat_end(&name, STR("[")) || str_eat_end(&name, STR("]")))
        continue;
    return name;
}

bool sections_next_line(struct sections *sections, struct str *line)
{
    while (text_next_line(&sections->lines, line)) {
        *line = text_strip(*line);
        if (str_starts(*line, STR("[")) && str_ends(*line, STR("]")))
            sections->name = without_brackets(*line);
        else if (line->len && line->ptr[0] != '#')
            return true;
    }
    return false;
}

bool entry_points_next(struct sections *sections, struct entry_point *entry)
{
    for (struct str line, name, value; sections_next_line(sections, &line);) {
        if (!sections->name.ptr)
            continue;
        bool has_value = str_cut(line, '=', &name, &value);
        *entry = (struct entry_point){
            .group = sections->name,
            .name = text_strip(name),
            .value = has_value ? text_strip(value) : STR_NONE,
            .line = sections->lines.number,
        };
        return true;
    }
    return false;
}

/* As \w, but that every character beyond ASCII passes. */
static bool is_word_byte(int c)
{
    return ascii_is_alnum(c) || c == '_' || c & 0x80;
}

static bool is_dotted_byte(int c)
{
    return is_word_byte(c) || c == '.';
}

static bool is_extra_byte(int c)
{
    return is_word_byte(c) || c == '-';
}

/* importlib.metadata's grammar, which it checks as it reads from Python 3.15 on. */
static bool is_object_reference(struct str rest)
{
    if (!text_take_while(&rest, is_dotted_byte).len)
        return false;
    if (text_eat_token(&rest, ":")) {
        text_skip_blanks(&rest);
        if (!text_take_while(&rest, is_dotted_byte).len)
            return false;
    }
    return text_eat_token(&rest, "[") ? str_ends(rest, STR("]")) : !rest.len;
}

/* distlib, which writes pip's scripts, allows a dash only in the first of the extras. */
static bool starts_with_script_extras(struct str rest)
{
    if (!text_eat_token(&rest, "["))
        return false;
    bool (*accept)(int) = is_extra_byte;
    do {
        text_skip_blanks(&rest);
        if (!text_take_while(&rest, accept).len ||
            (str_eat(&rest, STR("=")) && !text_take_while(&rest, is_word_byte).len))
            return false;
        accept = is_word_byte;
    } while (str_eat(&rest, STR(",")));
    return text_eat_token(&rest, "]");
}

static bool has_bracket(struct str text)
{
    return str_find_byte(text, '[') != STR_NOT_FOUND || str_find_byte(text, ']') != STR_NOT_FOUND;
}

const char *entry_point_fault(const struct entry_point *entry, bool is_command)
{
    struct str rest = entry->value;
    if (!rest.ptr)
        return "has no '='";
    if (!is_object_reference(rest))
        return "names no module or object";
    if (!is_command)
        return NULL;
    bool has_callable = false;
    while (text_take_while(&rest, is_word_byte).len && rest.len > 1 && is_word_byte(rest.ptr[1])) {
        has_callable |= rest.ptr[0] == ':';
        if (!str_eat(&rest, STR(":")) && !str_eat(&rest, STR(".")))
            break;
    }
    if (!has_callable)
        return "is a command without MODULE:FUNCTION";
    bool needs_extras = has_bracket(entry->name) || has_bracket(rest);
    return needs_extras && !starts_with_script_extras(rest) ? "has brackets that pip cannot read"
                                                            : NULL;
}
