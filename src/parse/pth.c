#include "parse/entry_points.h"

enum line_role {
    IGNORED,
    ADDS_PATH,
    RUNS_CODE,
};

/* Older Pythons take a line as far as its CR or LF; newer ones also split it at a form feed. */
static enum line_role role_of(struct str line)
{
    enum line_role role = IGNORED;
    struct text_lines pieces = {.rest = line, .breaks = BREAKS_SPLITLINES};
    for (struct str piece; text_next_line(&pieces, &piece);) {
        if (str_starts(piece, STR("import ")) || str_starts(piece, STR("import\t")))
            return RUNS_CODE;
        if (text_strip(piece).len && piece.ptr[0] != '#')
            role = ADDS_PATH;
    }
    return role;
}

static struct pth_lines gather(struct str text, enum line_role role)
{
    struct pth_lines result = {0};
    struct digest digest;
    digest_init(&digest, DIGEST_SHA256);
    struct text_lines lines = text_lines_of(text, BREAKS_UNIVERSAL);
    for (struct str line; text_next_line(&lines, &line);) {
        if (role_of(line) != role)
            continue;
        if (!result.first.ptr)
            result = (struct pth_lines){.first = line, .first_line = lines.number};
        result.last_line = lines.number;
        digest_add(&digest, line);
        digest_add(&digest, STR("\n"));
    }
    digest_finish(&digest, result.digest.bytes);
    return result;
}

struct pth_file pth_parse(struct str text)
{
    return (struct pth_file){gather(text, RUNS_CODE), gather(text, ADDS_PATH)};
}
