/*
 * python_outline [--tokens]: reads sources from standard input, each ended by a NUL, and prints one
 * line of JSON for each: its outline or its tokens, or a string that says why it has none.
 */
#include "python/outline.h"

#include <stdio.h>
#include <stdlib.h>

#include "python/token.h"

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

static void print_outline(struct str source)
{
    static const char *const states[] = {"absent", "literal", "dynamic"};
    struct arena arena = {0};
    struct python_outline outline;
    struct error error;
    if (python_outline_read(&outline, source, &arena, &error)) {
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

static void print_tokens(struct str source)
{
    static const char *const kinds[] = {"ENDMARKER", "ERROR",   "NAME",    "NUMBER", "STRING",
                                        "OP",        "COMMENT", "NEWLINE", "INDENT", "DEDENT"};
    struct python_tokenizer tokenizer;
    struct python_token token;
    python_tokenizer_init(&tokenizer, source);
    putchar('[');
    for (bool more = true; more;) {
        more = python_token_next(&tokenizer, &token);
        printf("[\"%s\",%u,", kinds[token.kind], (unsigned)token.line);
        print_text(token.text);
        fputs(more ? "]," : "]]", stdout);
    }
}

int main(int argc, char **argv)
{
    bool tokens = argc > 1 && strcmp(argv[1], "--tokens") == 0;
    char *source = NULL;
    size_t capacity = 0;
    for (ssize_t len; (len = getdelim(&source, &capacity, '\0', stdin)) > 0; putchar('\n'))
        (tokens ? print_tokens : print_outline)((struct str){source, (size_t)len - 1});
    free(source);
    return 0;
}
