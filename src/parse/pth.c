#include "parse/pth.h"

#include "base/utf8.h"

struct pth_reader pth_reader_of(struct str text, enum pth_dialect dialect)
{
    struct pth_reader reader = {text_lines_of(text, BREAKS_SPLITLINES), dialect};
    if (dialect == PTH_3_9)
        reader.lines = (struct text_lines){text, BREAKS_UNIVERSAL, .next_number = 1};
    else
        reader.in_locale = dialect != PTH_START && !utf8_is_valid(text);
    return reader;
}

static bool is_import(struct str line)
{
    return str_eat(&line, STR("import")) && line.len && ascii_is_blank(line.ptr[0]);
}

/* Moves to an "import" that follows a character beyond ASCII, which may be a break or a space. */
static void find_import_in_locale(struct str *line)
{
    bool beyond_ascii = false;
    for (struct str rest = *line; rest.len && !is_import(*line); rest = str_skip(rest, 1)) {
        if (beyond_ascii && is_import(rest))
            *line = rest;
        beyond_ascii |= rest.ptr[0] & 0x80;
    }
}

bool pth_next(struct pth_reader *reader, struct str *line, bool *runs)
{
    while (text_next_line(&reader->lines, line)) {
        if (reader->dialect >= PTH_3_15)
            *line = text_strip(*line);
        if (reader->in_locale)
            find_import_in_locale(line);
        *runs = reader->dialect == PTH_START || is_import(*line);
        if (text_strip(*line).len && line->ptr[0] != '#')
            return true;
    }
    return false;
}
