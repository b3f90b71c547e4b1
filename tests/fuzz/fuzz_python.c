#include "fuzz.h"
#include "python/outline.h"
#include "python/token.h"

/* Each of the first few skips must end where reading token by token does. */
static void check_skip(const struct python_tokenizer *from, bool block)
{
    struct python_tokenizer quick = *from;
    struct python_tokenizer slow = *from;
    struct python_token expected;
    struct python_token found;
    (block ? python_token_skip_block : python_token_skip_statement)(&quick);
    python_token_next(&quick, &found);
    for (int depth = 1; python_token_next(&slow, &expected);) {
        depth += (expected.kind == PYTHON_INDENT) - (expected.kind == PYTHON_DEDENT);
        if (block
                ? depth == 0
                : expected.kind == PYTHON_NEWLINE || (str_is(expected.text, ";") && !slow.brackets))
            break;
    }
    for (int i = 0; i < 3; i++) {
        REQUIRE(found.kind == expected.kind);
        REQUIRE(found.kind == PYTHON_ERROR ||
                (found.text.ptr == expected.text.ptr && found.line == expected.line));
        python_token_next(&quick, &found);
        python_token_next(&slow, &expected);
    }
}

/* Says whether the source has no error. */
static bool check_tokens(struct str source)
{
    struct python_tokenizer tokenizer;
    struct python_token token;
    const char *at = source.ptr;
    uint32_t line = 1;
    int depth = 0;
    int skips = 0;
    python_tokenizer_init(&tokenizer, source);
    while (python_token_next(&tokenizer, &token)) {
        REQUIRE(token.text.ptr >= at && token.text.ptr + token.text.len <= source.ptr + source.len);
        for (; at < token.text.ptr; at++)
            line += *at == '\n';
        REQUIRE(token.line == line);
        if (token.kind == PYTHON_STRING)
            REQUIRE(token.text.len >= token.prefix_len + 2U * token.quote_len);
        depth += (token.kind == PYTHON_INDENT) - (token.kind == PYTHON_DEDENT);
        REQUIRE(depth >= 0);
        if ((token.kind == PYTHON_INDENT || token.kind == PYTHON_NAME) && skips++ < 32)
            check_skip(&tokenizer, token.kind == PYTHON_INDENT);
    }
    REQUIRE(token.kind == PYTHON_ERROR || depth == 0);
    return token.kind == PYTHON_END;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct str source = {size ? (const char *)data : "", size};
    bool tokenizes = check_tokens(source);
    struct arena arena = {0};
    struct python_outline outline;
    struct error error;
    if (python_outline_read(&outline, source, &arena, &error)) {
        REQUIRE(tokenizes);
        python_scope_sort(&outline.scope);
        for (size_t i = 0; i < outline.scope.count; i++) {
            const struct python_binding *binding = &outline.scope.bindings[i];
            REQUIRE(binding->name.len && binding->start < size && binding->end <= size);
            REQUIRE(python_scope_find(&outline.scope, binding->name).count);
        }
    }
    arena_release(&arena);
    return 0;
}
