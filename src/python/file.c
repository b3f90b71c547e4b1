#include "python/file.h"

#include "python/tokenizer.h"

enum {
    LONGEST_NAME = 80 /* of one definition, whose name is repeated for all that it holds */
};

/* The name after "coding:" or "coding=" in a comment, or empty. */
static struct str encoding_in(struct str comment)
{
    for (size_t found; (found = str_find(comment, STR("coding"))) != STR_NOT_FOUND;) {
        comment = str_skip(comment, found + strlen("coding"));
        if (!str_eat(&comment, STR(":")) && !str_eat(&comment, STR("=")))
            continue;
        while (str_eat(&comment, STR(" ")) || str_eat(&comment, STR("\t")))
            continue;
        size_t len = 0;
        while (len < comment.len && (ascii_is_alnum(comment.ptr[len]) ||
                                     str_find_byte(STR("-_."), comment.ptr[len]) != STR_NOT_FOUND))
            len++;
        if (len)
            return str_head(comment, len);
    }
    return STR_NONE;
}

bool python_comment_acts(const struct python_token *comment)
{
    return (comment->line == 1 && str_starts(comment->text, STR("#!"))) ||
           (comment->line <= 2 && encoding_in(comment->text).len);
}

static struct str without_bom(struct str text)
{
    str_eat(&text, STR("\xef\xbb\xbf"));
    return text.ptr ? text : STR("");
}

/* To CPython, all that starts with "utf-8-" is UTF-8 too. */
static bool is_utf8(struct str name)
{
    struct str rest = str_skip(name, strlen("utf"));
    if (!str_eq_nocase(str_head(name, strlen("utf")), STR("utf")))
        return false;
    return str_is(rest, "8") || ((str_eat(&rest, STR("-8")) || str_eat(&rest, STR("_8"))) &&
                                 (!rest.len || rest.ptr[0] == '-' || rest.ptr[0] == '_'));
}

struct str python_declared_encoding(struct str text)
{
    text = without_bom(text);
    const char *at = text.ptr, *end = at + text.len;
    struct str name = STR_NONE;
    for (int number = 1; number <= 2 && at < end && !name.len; number++) {
        const char *line_end = python_line_end(at, end);
        struct str line = str_trim((struct str){at, (size_t)(line_end - at)});
        if (line.len && line.ptr[0] != '#')
            break;
        name = encoding_in(line);
        at = line_end < end ? python_after_line_end(line_end, end) : end;
    }
    return is_utf8(name) ? STR_NONE : name;
}

/* Whether each ASCII byte stands for itself. */
static bool is_plain_encoding(struct str name)
{
    static const char *const families[] = {"utf8",       "latin", "iso8859", "isolatin",
                                           "ascii",      "cp125", "usascii", "koi8",
                                           "windows125", "euc",   "cp437",   "cp850"};
    char letters[16];
    size_t len = 0;
    for (size_t i = 0; i < name.len && len < sizeof letters; i++)
        if (ascii_is_alnum(name.ptr[i]))
            letters[len++] = ascii_lower(name.ptr[i]);
    for (size_t i = 0; i < COUNT_OF(families); i++)
        if (str_starts((struct str){letters, len}, str_from(families[i])))
            return true;
    return !name.len;
}

struct python_file *python_file_open(struct str text)
{
    struct python_file *file = xcalloc(1, sizeof *file);
    file->text = text.ptr ? text : STR("");
    if (text.len >= PYTHON_MAX_BYTES)
        file->problem = "too large";
    else if (str_find_byte(file->text, '\0') != STR_NOT_FOUND)
        file->problem = "NUL byte";
    else if (!is_plain_encoding(python_declared_encoding(text)))
        file->problem = "unsupported encoding";
    file->tokenizer = python_tokenizer_start(file, without_bom(file->text));
    return file;
}

void python_file_free(struct python_file *file)
{
    if (!file)
        return;
    VEC_RELEASE(&file->tokens);
    VEC_RELEASE(&file->statements);
    free(file->tokenizer);
    free(file);
}

/* False if there was none left. */
static bool read_statement(struct python_file *file)
{
    if (file->tokenizer && !python_tokenizer_step(file->tokenizer)) {
        free(file->tokenizer);
        file->tokenizer = NULL;
    }
    return file->tokenizer != NULL;
}

const struct python_file *python_file_read(struct python_file *file)
{
    while (read_statement(file))
        continue;
    return file;
}

bool python_statement_is_prose(const struct python_file *file,
                               const struct python_statement *statement)
{
    const struct python_token *token = python_first_token(file, statement);
    if (token->kind != PYTHON_STRING || token->flags & ~PYTHON_STRING_RAW)
        return token->kind == PYTHON_COMMENT;
    return token[token[1].kind == PYTHON_COMMENT ? 2 : 1].kind == PYTHON_NEWLINE;
}

struct str python_file_below_heading(struct python_file *file)
{
    size_t start = 0;
    for (size_t i = 0; i < file->statements.len || read_statement(file); i++) {
        const struct python_statement *statement = &file->statements.items[i];
        if (statement->depth || !python_statement_is_prose(file, statement))
            break;
        struct str last = file->tokens.items[statement->end - 1].text;
        start = (size_t)(last.ptr - file->text.ptr) + last.len;
    }
    return str_skip(file->text, start);
}

/* NOLINTNEXTLINE(misc-no-recursion): PYTHON_MAX_INDENTS bounds it */
void python_add_qualified_name(struct buf *out, const struct python_file *file, uint32_t definition)
{
    if (definition == PYTHON_NO_STATEMENT)
        return;
    const struct python_statement *statement = &file->statements.items[definition];
    python_add_qualified_name(out, file, statement->definition);
    if (statement->definition != PYTHON_NO_STATEMENT)
        buf_putc(out, '.');
    buf_add(out, str_head(python_defined_name(file, statement), LONGEST_NAME));
}
