#include "python/source.h"

#include "python/form.h"

void source_init(struct source *source, struct str text)
{
    *source = (struct source){.text = text.ptr ? text : STR("")};
    for (struct str rest = source->text, line; str_next(&rest, '\n', &line);)
        VEC_PUSH(&source->starts, (uint32_t)(line.ptr - source->text.ptr));
    VEC_PUSH(&source->starts, (uint32_t)text.len);
}

void source_release(struct source *source)
{
    VEC_RELEASE(&source->starts);
    VEC_RELEASE(&source->statements);
    buf_release(&source->forms);
    free(source->realms);
}

/* Python ends a line at a lone CR and a diff does not, so their lines would not be the same. */
static bool has_lone_cr(struct str text)
{
    for (struct str before; str_cut(text, '\r', &before, &text);)
        if (!str_starts(text, STR("\n")))
            return true;
    return false;
}

static void paint(struct source *source, struct str text, enum realm realm)
{
    memset(source->realms + (text.ptr - source->text.ptr), realm, text.len);
}

static void add_statement(struct source *source, struct statement statement)
{
    statement.form_len = (uint32_t)source->forms.len - statement.form_at;
    VEC_PUSH(&source->statements, statement);
}

static struct statement begin_statement(struct source *source, uint32_t line, unsigned depth)
{
    struct statement statement = {line, line + 1, (uint32_t)source->forms.len, 0, (uint8_t)depth};
    buf_putc(&source->forms, (char)depth);
    return statement;
}

/* Reads the statement that starts with `token`. False after an error. */
static bool read_statement(struct source *source, struct python_tokenizer *tokenizer,
                           struct python_token *token)
{
    struct statement statement = begin_statement(source, token->line, tokenizer->indents);
    struct python_token first = *token;
    struct form form;
    form_init(&form, &source->forms);
    size_t count = 0;
    while (token->kind != PYTHON_NEWLINE) {
        form_add(&form, token);
        count += token->kind != PYTHON_COMMENT;
        if (token->kind == PYTHON_COMMENT || token->kind == PYTHON_STRING)
            paint(source, token->text, token->kind == PYTHON_STRING ? REALM_STRING : REALM_PROSE);
        if (!python_token_next(tokenizer, token))
            return false;
    }
    if (count == 1 && first.kind == PYTHON_STRING && !(first.flags & ~PYTHON_STRING_RAW))
        paint(source, python_string_body(&first), REALM_PROSE);
    statement.end = (uint32_t)min_size(token->line, source_line_count(source)) + 1;
    add_statement(source, statement);
    return true;
}

static void read_comment(struct source *source, const struct python_token *token)
{
    struct statement statement = begin_statement(source, token->line, DEPTH_NONE);
    buf_add(&source->forms, str_trim(token->text));
    paint(source, token->text, REALM_PROSE);
    add_statement(source, statement);
}

static void add_edge(struct source *source, uint32_t line)
{
    add_statement(source,
                  (struct statement){line, line, (uint32_t)source->forms.len, 0, DEPTH_NONE});
}

uint32_t source_read_python(struct source *source, uint32_t tail)
{
    if (has_lone_cr(source->text))
        return 0;
    if (!source->realms)
        source->realms = xcalloc(source->text.len + 1, 1);
    source->statements.len = source->forms.len = 0;
    struct python_tokenizer tokenizer;
    python_tokenizer_init(&tokenizer, source->text);
    uint32_t end = source_line_count(source) + 1, stop = end;
    add_edge(source, 1);
    for (struct python_token token; stop == end && python_token_next(&tokenizer, &token);) {
        if (token.kind == PYTHON_INDENT || token.kind == PYTHON_DEDENT)
            continue;
        if (token.kind == PYTHON_COMMENT)
            read_comment(source, &token);
        else if (!tokenizer.indents && end - token.line <= tail)
            stop = token.line;
        else if (!read_statement(source, &tokenizer, &token))
            break;
    }
    add_edge(source, stop);
    source->is_python = !tokenizer.problem;
    return end - stop;
}

bool path_is_python(struct str path)
{
    return str_ends(path, STR(".py")) || str_ends(path, STR(".pyi")) || str_ends(path, STR(".pyw"));
}

static bool names_other_encoding(struct str comment)
{
    for (size_t at; (at = str_find(comment, STR("coding"))) != STR_NOT_FOUND;) {
        comment = str_skip(comment, at + strlen("coding"));
        if (!str_eat(&comment, STR(":")) && !str_eat(&comment, STR("=")))
            continue;
        struct str name, rest;
        str_cut(str_trim(comment), ' ', &name, &rest);
        return !str_eq_nocase(name, STR("utf-8")) && !str_eq_nocase(name, STR("utf8"));
    }
    return false;
}

struct str encoding_declaration(struct str text)
{
    str_eat(&text, STR("\xef\xbb\xbf"));
    const char *start = text.ptr;
    struct str line;
    for (int number = 1; number <= 2 && str_next(&text, '\n', &line); number++) {
        line = str_trim(line);
        if (line.len && line.ptr[0] != '#')
            break;
        if (names_other_encoding(line)) /* with the line before, whose own declaration would win */
            return (struct str){start, (size_t)(line.ptr - start) + line.len};
    }
    return STR_NONE;
}
