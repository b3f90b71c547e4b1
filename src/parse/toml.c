#include "parse/toml.h"

#include "parse/text.h"

struct scanner {
    struct str rest;
    struct toml_item item;
    toml_visitor *visit;
    void *context;
    const char *problem;
};

static bool fail(struct scanner *scanner, const char *problem)
{
    scanner->problem = problem;
    return false;
}

static bool is_comment_byte(int c)
{
    return c != '\n' && c != '\r';
}

/* Takes the white space and comments that come next, and then `token` if it is there. */
static bool eat(struct scanner *scanner, const char *token)
{
    struct str *rest = &scanner->rest;
    for (text_take_while(rest, ascii_is_space); str_eat(rest, STR("#"));
         text_take_while(rest, ascii_is_space))
        text_take_while(rest, is_comment_byte);
    return str_eat(rest, str_from(token));
}

/* After the opening `quote`, which is one or three marks. */
static bool read_quoted(struct scanner *scanner, struct str quote, struct str *text)
{
    struct str rest = scanner->rest;
    /* A string of several lines may end in marks of its own. */
    while (!str_starts(rest, quote) || (quote.len > 1 && str_starts(str_skip(rest, 1), quote))) {
        if (!rest.len || (quote.len == 1 && rest.ptr[0] == '\n'))
            return fail(scanner, "a string does not end");
        rest = str_skip(rest, rest.ptr[0] == '\\' && quote.ptr[0] == '"' ? 2 : 1);
    }
    *text = str_head(scanner->rest, scanner->rest.len - rest.len);
    scanner->rest = str_skip(rest, quote.len);
    return true;
}

/* Takes the marks that open a string. Empty if none is next. */
static struct str take_quote(struct scanner *scanner)
{
    static const struct str quotes[] = {STR_INIT("\"\"\""), STR_INIT("\""), STR_INIT("'''"),
                                        STR_INIT("'")};
    eat(scanner, "");
    for (size_t i = 0; i < sizeof quotes / sizeof *quotes; i++)
        if (str_eat(&scanner->rest, quotes[i]))
            return quotes[i];
    return STR_NONE;
}

static bool is_key_byte(int c)
{
    return ascii_is_alnum(c) || c == '_' || c == '-';
}

static bool is_scalar_byte(int c)
{
    return is_key_byte(c) || c == '.' || c == '+' || c == ':' || c == ' ';
}

/* Appends the parts of a dotted key to the item's. */
static bool read_key(struct scanner *scanner)
{
    struct toml_item *item = &scanner->item;
    do {
        if (item->key_count == TOML_DEEPEST)
            return fail(scanner, "keys are nested too deeply");
        struct str *key = &item->keys[item->key_count++], quote = take_quote(scanner);
        if (quote.len && !read_quoted(scanner, quote, key))
            return false;
        if (!quote.len && !(*key = text_take_while(&scanner->rest, is_key_byte)).len)
            return fail(scanner, "expected a key");
    } while (eat(scanner, "."));
    return true;
}

static void emit(struct scanner *scanner, struct str value)
{
    scanner->item.value = value;
    scanner->visit(scanner->context, &scanner->item);
}

static bool read_pair(struct scanner *scanner, unsigned depth);

/* NOLINTNEXTLINE(misc-no-recursion): TOML_DEEPEST bounds it */
static bool read_value(struct scanner *scanner, unsigned depth)
{
    struct str quote = take_quote(scanner), text;
    if (quote.len) {
        if (!read_quoted(scanner, quote, &text))
            return false;
        emit(scanner, text);
        return true;
    }
    bool is_table = eat(scanner, "{");
    if (!is_table && !eat(scanner, "["))
        return text_take_while(&scanner->rest, is_scalar_byte).len ||
               fail(scanner, "expected a value");
    if (depth == TOML_DEEPEST)
        return fail(scanner, "values are nested too deeply");
    if (is_table)
        emit(scanner, STR_NONE);
    const char *end = is_table ? "}" : "]";
    while (!eat(scanner, end)) {
        if (!(is_table ? read_pair : read_value)(scanner, depth + 1))
            return false;
        if (!eat(scanner, ","))
            return eat(scanner, end) || fail(scanner, "expected a comma or a closing bracket");
    }
    return true;
}

/* NOLINTNEXTLINE(misc-no-recursion): as above */
static bool read_pair(struct scanner *scanner, unsigned depth)
{
    size_t outer = scanner->item.key_count;
    bool is_read = read_key(scanner) && (eat(scanner, "=") || fail(scanner, "expected '='")) &&
                   read_value(scanner, depth);
    scanner->item.key_count = outer;
    return is_read;
}

/* After the first '['. */
static bool read_heading(struct scanner *scanner)
{
    const char *end = str_eat(&scanner->rest, STR("[")) ? "]]" : "]";
    scanner->item.key_count = 0;
    if (!read_key(scanner))
        return false;
    emit(scanner, STR_NONE);
    return eat(scanner, end) || fail(scanner, "expected ']'");
}

bool toml_scan(struct str text, toml_visitor *visit, void *context, struct error *error)
{
    struct scanner scanner = {text_lines_of(text, BREAKS_UNIVERSAL).rest, .visit = visit,
                              .context = context};
    while (eat(&scanner, "") && scanner.rest.len)
        if (!(eat(&scanner, "[") ? read_heading(&scanner) : read_pair(&scanner, 0)))
            break;
    if (!scanner.problem)
        return true;
    size_t line = 1;
    for (size_t i = 0; i < text.len - scanner.rest.len; i++)
        line += text.ptr[i] == '\n';
    return FAIL(error, "line %zu: %s", line, scanner.problem);
}
