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
