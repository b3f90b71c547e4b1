#include "compare/fold/renames.h"

#include "compare/fold/member_diff.h"

static void paint(uint8_t *syntaxes, const struct source *source, struct str text,
                  enum syntax syntax)
{
    memset(syntaxes + (text.ptr - source->text.ptr), syntax, text.len);
}

uint8_t *paint_syntaxes(const struct source *source)
{
    const struct python_file *file = source->file;
    uint8_t *syntaxes = xcalloc(source->text.len + 1, 1);
    for (size_t i = 0; i < file->statements.len; i++) {
        const struct python_statement *read = &file->statements.items[i];
        const struct python_token *first = python_first_token(file, read);
        if (!range_len(source_changed(source, source_span(source, read))))
            continue;
        for (const struct python_token *token = first; token < file->tokens.items + read->end;
             token++)
            if (token->kind == PYTHON_COMMENT || token->kind == PYTHON_STRING)
                paint(syntaxes, source, token->text,
                      token->kind == PYTHON_STRING ? SYNTAX_STRING : SYNTAX_PROSE);
        if (first->kind == PYTHON_STRING && python_statement_is_prose(file, read))
            paint(syntaxes, source, python_string_body(first), SYNTAX_PROSE);
    }
    return syntaxes;
}

static bool starts_name(char byte)
{
    return ascii_is_alpha(byte) || byte == '_' || (uint8_t)byte > 127;
}

/* The dotted name, the number or the single byte at `at`. It stays within one syntax. */
static struct str token_at(struct painted line, size_t at)
{
    const char *bytes = line.text.ptr;
    bool number = ascii_is_digit(bytes[at]);
    size_t end = at + 1;
    if (number || starts_name(bytes[at]))
        for (; end < line.text.len && line.syntaxes[end] == line.syntaxes[at]; end++) {
            bool joins = bytes[end] == '.' &&
                         (number || (end + 1 < line.text.len && starts_name(bytes[end + 1])));
            if (!joins && !starts_name(bytes[end]) && !ascii_is_digit(bytes[end]))
                break;
        }
    return (struct str){bytes + at, end - at};
}

static void drop_equal_tail(struct str *old, struct str *new)
{
    for (;;) {
        size_t old_dot = str_rfind_byte(*old, '.'), new_dot = str_rfind_byte(*new, '.');
        if (old_dot == STR_NOT_FOUND || new_dot == STR_NOT_FOUND ||
            !str_eq(str_skip(*old, old_dot), str_skip(*new, new_dot)))
            return;
        old->len = old_dot;
        new->len = new_dot;
    }
}

static void drop_equal_head(struct str *old, struct str *new)
{
    struct str old_part, new_part, old_rest, new_rest;
    while (str_cut(*old, '.', &old_part, &old_rest) && str_cut(*new, '.', &new_part, &new_rest) &&
           str_eq(old_part, new_part)) {
        *old = old_rest;
        *new = new_rest;
    }
}

static bool may_be_renamed(struct str name, enum syntax syntax)
{
    if (!name.len || !starts_name(name.ptr[0]) || name.len > MAX_LISTED_BYTES)
        return false;
    for (struct str part; syntax == SYNTAX_CODE && str_next(&name, '.', &part);)
        if (python_is_keyword(part))
            return false;
    return syntax == SYNTAX_CODE || syntax == SYNTAX_PROSE;
}

static bool add_rename(struct renames *renames, struct painted line, struct str old, struct str new)
{
    enum syntax syntax = line.syntaxes[old.ptr - line.text.ptr];
    if (renames->len == MAX_RENAMES || !may_be_renamed(old, syntax) || !may_be_renamed(new, syntax))
        return false;
    drop_equal_tail(&old, &new);
    drop_equal_head(&old, &new);
    bool after_dot = old.ptr > line.text.ptr && old.ptr[-1] == '.';
    enum rename_site site = syntax == SYNTAX_PROSE ? SITE_PROSE
                            : after_dot            ? SITE_ATTRIBUTE
                                                   : SITE_NAME;
    renames->items[renames->len++] = (struct rename){{old, new}, site};
    return true;
}

bool find_renames(struct painted old, struct painted new, struct renames *renames)
{
    renames->len = 0;
    size_t i = indentation_of(old.text).len, j = indentation_of(new.text).len;
    if (!str_eq(str_head(old.text, i), str_head(new.text, j)))
        return false;
    while (i < old.text.len && j < new.text.len) {
        struct str before = token_at(old, i), after = token_at(new, j);
        if (old.syntaxes[i] != new.syntaxes[j] ||
            (!str_eq(before, after) && !add_rename(renames, old, before, after)))
            return false;
        i += before.len;
        j += after.len;
    }
    return i == old.text.len && j == new.text.len;
}

bool has_foreign_name(struct painted line)
{
    for (size_t i = 0; i < line.text.len; i++)
        if ((uint8_t)line.text.ptr[i] > 127 && line.syntaxes[i] == SYNTAX_CODE)
            return true;
    return false;
}
