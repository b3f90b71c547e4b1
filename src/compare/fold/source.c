#include "compare/fold/source.h"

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
    free(source->syntaxes);
}

/* Python ends a line at a lone CR and a diff does not, so their lines would not be the same. */
static bool has_lone_cr(struct str text)
{
    for (struct str before; str_cut(text, '\r', &before, &text);)
        if (!str_starts(text, STR("\n")))
            return true;
    return false;
}

static void paint(struct source *source, struct str text, enum syntax syntax)
{
    memset(source->syntaxes + (text.ptr - source->text.ptr), syntax, text.len);
}

static void paint_statement(struct source *source, const struct python_file *file,
                            const struct python_statement *statement)
{
    const struct python_token *first = python_first_token(file, statement);
    for (const struct python_token *token = first; token < file->tokens.items + statement->end;
         token++)
        if (token->kind == PYTHON_COMMENT || token->kind == PYTHON_STRING)
            paint(source, token->text, token->kind == PYTHON_STRING ? SYNTAX_STRING : SYNTAX_PROSE);
    if (first->kind == PYTHON_STRING && python_statement_is_prose(file, statement))
        paint(source, python_string_body(first), SYNTAX_PROSE);
}

static void add_statement(struct source *source, const struct python_file *file,
                          const struct python_statement *read)
{
    const struct python_token *first = python_first_token(file, read);
    uint32_t last_line = file->tokens.items[read->end - 1].line;
    struct statement statement = {
        .first = first->line,
        .end = (uint32_t)min_size(last_line, source_line_count(source)) + 1,
        .form_at = (uint32_t)source->forms.len,
        .depth = first->kind == PYTHON_COMMENT ? DEPTH_NONE : read->depth,
    };
    buf_putc(&source->forms, (char)statement.depth);
    python_add_form(&source->forms, file, read);
    statement.form_len = (uint32_t)source->forms.len - statement.form_at;
    VEC_PUSH(&source->statements, statement);
    paint_statement(source, file, read);
}

static void add_edge(struct source *source, uint32_t line)
{
    VEC_PUSH(&source->statements,
             (struct statement){line, line, (uint32_t)source->forms.len, 0, DEPTH_NONE});
}

uint32_t source_read_python(struct source *source, const struct python_file *file, uint32_t tail)
{
    if (file->problem || has_lone_cr(source->text))
        return 0;
    if (!source->syntaxes)
        source->syntaxes = xcalloc(source->text.len + 1, 1);
    source->is_python = true;
    source->statements.len = source->forms.len = 0;
    uint32_t end = source_line_count(source) + 1, stop = end;
    add_edge(source, 1);
    for (size_t i = 0; i < file->statements.len && stop == end; i++) {
        const struct python_statement *statement = &file->statements.items[i];
        const struct python_token *first = python_first_token(file, statement);
        if (first->kind != PYTHON_COMMENT && !statement->depth && end - first->line <= tail)
            stop = first->line;
        else
            add_statement(source, file, statement);
    }
    add_edge(source, stop);
    return end - stop;
}
