/* How a use is quoted for a reader, and the forms by which two are compared. */
#include "parse/text.h"
#include "python/calls/reader.h"

enum {
    TEXT_BYTES = 100
};

bool is_side_argument(struct str keyword)
{
    return text_is_listed(
        keyword, "bufsize capture_output check close_fds context creationflags cwd encoding errors "
                 "startupinfo "
                 "stderr stdin stdout text timeout universal_newlines use_errno use_last_error");
}

struct str reader_keep_text(struct calls_reader *reader, struct str text)
{
    struct str head = str_head(text, TEXT_BYTES);
    while (head.len && head.len < text.len && (text.ptr[head.len] & 0xc0) == 0x80)
        head.len--;
    char *copy = arena_alloc(&reader->scratch, head.len + sizeof "…");
    size_t len = 0;
    for (size_t i = 0; i < head.len; i++)
        if (!ascii_is_space(head.ptr[i]) || (len && copy[len - 1] != ' '))
            copy[len++] = ascii_is_space(head.ptr[i]) ? ' ' : head.ptr[i];
    memcpy(copy + len, "…", sizeof "…");
    return (struct str){copy, len + (head.len < text.len ? strlen("…") : 0)};
}

/* As it is written, but without the spaces and the last comma that wrapping leaves in brackets. */
static struct str keep_code(struct calls_reader *reader, struct tokens code)
{
    struct buf *text = &reader->text;
    text->len = 0;
    for (const struct python_token *token = code.first, *next;
         token < code.end && text->len <= TEXT_BYTES; token = next) {
        next = past_comments(token + 1);
        bool closes = next->brackets < token->brackets, opens = opens_brackets(token);
        if (token->lead != ',' || !closes || next->line == token->line)
            buf_add(text, str_head(token->text, TEXT_BYTES + 1));
        if (next < code.end && !opens && !closes &&
            token->text.ptr + token->text.len < next->text.ptr)
            buf_putc(text, ' ');
    }
    return reader_keep_text(reader, buf_str(text));
}

static bool is_name_byte(int c)
{
    return ascii_is_alnum(c) || c == '_';
}

/* Cuts "%s", "{}" and "{name}" out of the text from `start` on. Returns how many had a name. */
static size_t drop_placeholders(struct buf *text, size_t start)
{
    size_t named = 0;
    struct str rest = str_skip(buf_str(text), start);
    for (text->len = start; rest.len;) {
        struct str after = str_skip(rest, 1);
        size_t name = rest.ptr[0] == '{' ? text_take_while(&after, is_name_byte).len : 0;
        if (rest.ptr[0] == '{' ? str_eat(&after, STR("}"))
                               : rest.ptr[0] == '%' && str_eat(&after, STR("s"))) {
            named += name > 0;
            rest = after;
        } else {
            text->ptr[text->len++] = rest.ptr[0];
            rest = str_skip(rest, 1);
        }
    }
    return named;
}

static bool is_variable(const struct python_token *token, struct tokens code)
{
    return token->kind == PYTHON_NAME && token[1].lead != '=' && token[1].lead != '(' &&
           (token == code.first || token[-1].lead != '.') && !python_is_keyword(token->text);
}

/*
 * Commas and round brackets are left out, since formatters add them; so are a string's seams. For
 * the gist, variables are only counted, however they are put into strings.
 */
static uint64_t hash_code(struct calls_reader *reader, struct tokens code, bool gist)
{
    struct buf *form = &reader->text;
    form->len = 0;
    size_t variables = 0;
    bool skips = false;
    for (const struct python_token *token = code.first;
         token < code.end && reader_spend(reader, 1 + token->text.len / 16); token++) {
        char sign = token->lead;
        if (gist && token->brackets == code.first->brackets &&
            (sign == ',' || token[1].lead == '='))
            skips = is_side_argument(token->text);
        if (skips || token->kind == PYTHON_COMMENT ||
            (sign && strchr(gist ? ",()%+." : ",()", sign)))
            continue;
        size_t start = form->len;
        if (token->kind == PYTHON_STRING) {
            python_add_unescaped(form, python_string_body(token), token->flags);
            variables += gist ? drop_placeholders(form, start) : 0;
        } else if (gist && is_variable(token, code)) {
            variables++;
        } else if (!gist || !python_token_is(token, "format")) {
            buf_add(form, token->text);
        }
    }
    return python_hash_more(variables, buf_str(form));
}

struct python_quote reader_quote(struct calls_reader *reader, struct tokens code,
                                 const struct python_token *compared)
{
    struct tokens part = {compared, code.end};
    return (struct python_quote){keep_code(reader, code), hash_code(reader, part, false),
                                 hash_code(reader, part, true)};
}
