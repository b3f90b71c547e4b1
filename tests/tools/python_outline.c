/*
 * python_outline [--tokens | --statements]: reads sources from standard input, each ended by a NUL,
 * and prints one line of JSON for each: its outline, tokens or statements, or a string that says
 * why it has none.
 */
#include "python/outline.h"

#include <stdio.h>
#include <stdlib.h>

static void print_text(struct str text)
{
    putchar('"');
    for (size_t i = 0; i < text.len; i++) {
        unsigned char byte = (unsigned char)text.ptr[i];
        if (byte < ' ' || byte == '"' || byte == '\\')
            printf("\\u%04x", byte);
        else
            putchar(byte);
    }
    putchar('"');
}

static void print_texts(const struct str *texts, size_t count)
{
    putchar('[');
    for (size_t i = 0; i < count; i++) {
        fputs(i ? "," : "", stdout);
        print_text(texts[i]);
    }
    putchar(']');
}

static void print_parameters(const struct python_binding *function)
{
    putchar('[');
    for (size_t i = 0; i < function->parameter_count; i++) {
        printf("%s[%d,", i ? "," : "", function->parameters[i].kind);
        print_text(function->parameters[i].name);
        putchar(',');
        print_text(function->parameters[i].default_text);
        putchar(']');
    }
    putchar(']');
}

/* NOLINTNEXTLINE(misc-no-recursion): PYTHON_MAX_INDENTS bounds it */
static void print_scope(const struct python_scope *scope)
{
    static const char *const kinds[] = {"class", "def", "variable", "import", "from", "del"};
    putchar('[');
    for (size_t i = 0; i < scope->count; i++) {
        const struct python_binding *binding = &scope->bindings[i];
        printf("%s[\"%s\",", i ? "," : "", kinds[binding->kind]);
        print_text(binding->name);
        printf(",%u,%u,", binding->flags, (unsigned)binding->first_line);
        if (binding->kind == PYTHON_FUNCTION) {
            print_parameters(binding);
        } else if (binding->kind == PYTHON_CLASS) {
            print_texts(binding->bases, binding->base_count);
            putchar(',');
            print_scope(&binding->members);
        } else {
            print_texts((struct str[]){binding->origin, binding->original_name}, 2);
        }
        putchar(']');
    }
    putchar(']');
}

static void print_outline(const struct python_file *file)
{
    static const char *const states[] = {"absent", "literal", "dynamic"};
    struct arena arena = {0};
    struct python_outline outline;
    struct error error;
    if (python_outline_read(&outline, file, &arena, &error)) {
        printf("[\"%s\",", states[outline.all_state]);
        print_texts(outline.all, outline.all_count);
        putchar(',');
        print_scope(&outline.scope);
        putchar(']');
    } else {
        print_text(str_from(error.text));
    }
    arena_release(&arena);
}

static void print_tokens(const struct python_file *file)
{
    static const char *const kinds[] = {"ENDMARKER", "ERROR",   "NAME",    "NUMBER", "STRING",
                                        "OP",        "COMMENT", "NEWLINE", "INDENT", "DEDENT"};
    for (size_t i = 0; i < file->tokens.len; i++) {
        const struct python_token *token = &file->tokens.items[i];
        printf("%c[\"%s\",%u,", i ? ',' : '[', kinds[token->kind], (unsigned)token->line);
        print_text(token->text);
        putchar(']');
    }
    putchar(']');
}

static unsigned line_of(const struct python_file *file, uint32_t statement)
{
    if (statement == PYTHON_NO_STATEMENT)
        return 0;
    return python_first_token(file, &file->statements.items[statement])->line;
}

/* For each but the comments: its line, its depth, and the lines of its block and its definition. */
static void print_statements(const struct python_file *file)
{
    const char *separator = "";
    putchar('[');
    for (uint32_t i = 0; i < file->statements.len; i++) {
        const struct python_statement *statement = &file->statements.items[i];
        if (python_first_token(file, statement)->kind == PYTHON_COMMENT)
            continue;
        printf("%s[%u,%u,%u,%u]", separator, line_of(file, i), statement->depth,
               line_of(file, statement->block), line_of(file, statement->definition));
        separator = ",";
    }
    putchar(']');
}

int main(int argc, char **argv)
{
    struct str option = str_from(argc > 1 ? argv[1] : "");
    void (*print)(const struct python_file *) = str_is(option, "--tokens")       ? print_tokens
                                                : str_is(option, "--statements") ? print_statements
                                                                                 : print_outline;
    char *source = NULL;
    size_t capacity = 0;
    for (ssize_t len; (len = getdelim(&source, &capacity, '\0', stdin)) > 0; putchar('\n')) {
        struct python_file *file = python_file_open((struct str){source, (size_t)len - 1});
        print(python_file_read(file));
        python_file_free(file);
    }
    free(source);
    return 0;
}
