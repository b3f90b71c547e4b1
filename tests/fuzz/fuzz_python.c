#include "fuzz.h"
#include "python/form.h"
#include "python/imports.h"
#include "python/outline.h"

static void check_tokens(const struct python_file *file)
{
    const char *at = file->text.ptr, *end = at + file->text.len;
    const struct python_token *last = &file->tokens.items[file->tokens.len - 1];
    uint32_t line = 1;
    int depth = 0;
    for (const struct python_token *token = file->tokens.items; token < last; token++) {
        REQUIRE(token->kind > PYTHON_ERROR);
        REQUIRE(token->text.ptr >= at && token->text.ptr + token->text.len <= end);
        for (; at < token->text.ptr; at++)
            line += *at == '\n';
        REQUIRE(token->line == line);
        if (token->kind == PYTHON_STRING)
            REQUIRE(token->text.len >= token->opening + python_string_quotes(token).len);
        if (token->kind == PYTHON_NAME || (token->kind == PYTHON_OPERATOR && token->text.len == 1))
            REQUIRE(token->lead == token->text.ptr[0]);
        else
            REQUIRE(token->lead == (token->kind == PYTHON_NEWLINE ? '\n' : 0));
        depth += (token->kind == PYTHON_INDENT) - (token->kind == PYTHON_DEDENT);
        REQUIRE(depth >= 0);
    }
    REQUIRE(file->problem ? last->kind == PYTHON_ERROR : last->kind == PYTHON_END && depth == 0);
}

/* Only INDENTs and DEDENTs stand between statements, and each lies below what it names. */
static void check_statements(const struct python_file *file)
{
    const struct python_statement *statements = file->statements.items;
    const struct python_token *tokens = file->tokens.items;
    struct buf form = {0};
    for (uint32_t i = 0, next = 0; i < file->statements.len; next = statements[i++].end) {
        const struct python_statement *statement = &statements[i];
        for (; next < statement->first; next++)
            REQUIRE(tokens[next].kind == PYTHON_INDENT || tokens[next].kind == PYTHON_DEDENT);
        REQUIRE(next == statement->first && next < statement->end);
        REQUIRE(tokens[next].kind == PYTHON_COMMENT ||
                tokens[statement->end - 1].kind == PYTHON_NEWLINE);
        REQUIRE(
            statement->block == PYTHON_NO_STATEMENT ||
            (statement->block < i && statements[statement->block].depth + 1 == statement->depth));
        REQUIRE(statement->definition == PYTHON_NO_STATEMENT ||
                statement->definition <= statement->block);
        form.len = 0;
        python_add_form(&form, file, statement, i % 3);
    }
    buf_release(&form);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct python_file *file = python_file_open((struct str){(const char *)data, size});
    struct str below = python_file_below_heading(file);
    check_tokens(python_file_read(file));
    check_statements(file);
    REQUIRE(below.len == python_file_below_heading(file).len);
    struct buf imports = {0};
    python_add_imports(&imports, file);
    buf_release(&imports);
    struct arena arena = {0};
    struct python_outline outline;
    struct error error;
    if (python_outline_read(&outline, file, &arena, &error)) {
        REQUIRE(!file->problem);
        python_scope_sort(&outline.scope);
        for (size_t i = 0; i < outline.scope.count; i++) {
            const struct python_binding *binding = &outline.scope.bindings[i];
            REQUIRE(binding->name.len && binding->start < size && binding->end <= size);
            REQUIRE(python_scope_find(&outline.scope, binding->name).count);
        }
    }
    arena_release(&arena);
    python_file_free(file);
    return 0;
}
