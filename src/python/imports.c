#include "python/imports.h"

#include "base/endings.h"
#include "python/annotations.h"

enum {
    LONGEST_ORIGIN = 256 /* it is repeated for each name */
};

static bool is_dots(const struct python_token *token)
{
    return python_token_is(token, ".") || python_token_is(token, "...");
}

/* Appends the dotted name at `token`, and returns what follows it. */
static const struct python_token *add_dotted(struct buf *out, const struct python_token *token)
{
    for (bool named = false;; token++) {
        bool is_name = python_token_is(token, "*") ||
                       (token->kind == PYTHON_NAME && !python_token_is(token, "import"));
        if (is_name ? named : !is_dots(token))
            return token;
        named = is_name;
        buf_add(out, token->text);
    }
}

/* `token` follows the word `import`. Returns the end of the list. */
static const struct python_token *add_list(struct buf *out, const struct python_token *token,
                                           struct str origin)
{
    for (bool due = true; token->kind > PYTHON_ERROR && token->kind != PYTHON_NEWLINE &&
                          !python_token_is(token, ";");
         token++) {
        if (due && (token->kind == PYTHON_NAME || python_token_is(token, "*"))) {
            buf_add(out, str_head(origin, LONGEST_ORIGIN));
            buf_puts(out, origin.len && !str_ends(origin, STR(".")) ? "." : "");
            add_dotted(out, token);
            buf_putc(out, '\n');
            due = false;
        }
        due |= python_token_is(token, ",");
    }
    return token;
}

static bool imports_by_string(struct str text)
{
    return str_find(text, STR("import_module")) != STR_NOT_FOUND ||
           str_find(text, STR("__import__")) != STR_NOT_FOUND;
}

/* The string may name the package, and another argument the module in it. */
static const struct python_token *add_strings(struct buf *out, const struct python_token *token)
{
    size_t start = out->len;
    for (; token->kind == PYTHON_STRING; token = python_token_after(token))
        buf_add(out, str_head(python_string_body(token), LONGEST_ORIGIN));
    if (out->len > start)
        buf_puts(out, ".*\n");
    return token;
}

void python_add_imports(struct buf *out, const struct python_file *file)
{
    struct buf origin = {0};
    bool by_string = imports_by_string(file->text);
    for (const struct python_token *token = file->tokens.items; token->kind > PYTHON_ERROR;) {
        origin.len = 0;
        if (python_token_is(token, "from")) /* also that of `yield` and `raise` */
            token = add_dotted(&origin, token + 1);
        if (python_token_is(token, "import"))
            token = add_list(out, token + 1, buf_str(&origin));
        else if (by_string && token->kind == PYTHON_STRING)
            token = add_strings(out, token);
        else
            token += token->kind > PYTHON_ERROR;
    }
    buf_release(&origin);
}

static bool is_continued(struct str line)
{
    return str_ends(without_cr(line), STR("\\"));
}

static size_t length_up_to(struct str text, char byte)
{
    return min_size(str_find_byte(text, byte), text.len);
}

bool python_may_import(struct str text, bool (*matters)(struct str around))
{
    for (size_t at; (at = str_find(text, STR("import"))) != STR_NOT_FOUND;) {
        size_t above = str_rfind_byte(str_head(text, at), '\n');
        struct str rest = str_skip(text, at), tail = str_head(rest, length_up_to(rest, '\n'));
        if (is_continued(tail) || (above != STR_NOT_FOUND && is_continued(str_head(text, above))))
            return true;
        size_t open = str_rfind_byte(tail, '(');
        if (open != STR_NOT_FOUND) {
            /* A bracket in a comment would not end the list. */
            struct str list = str_head(rest, open + length_up_to(str_skip(rest, open), ')'));
            if (str_find_byte(list, '#') != STR_NOT_FOUND)
                return true;
            tail.len = max_size(tail.len, list.len);
        }
        struct str around = str_skip(str_head(text, at + tail.len), above + 1);
        if (imports_by_string(around) || matters(around))
            return true;
        text = str_skip(rest, tail.len);
    }
    return false;
}
