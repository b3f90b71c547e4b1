/* Environment markers, in a canonical spelling. */
#include "parse/requirement.h"
#include "parse/terms.h"
#include "parse/text.h"
#include "parse/wheel_name.h"

enum {
    DEEPEST_NESTING = 16
};

/* In the order of binding, loosest first. */
enum form {
    FORM_OR,
    FORM_AND,
    FORM_COMPARISON,
};

/* An `or` or `and` of two or more terms, or one comparison. It owns its list of terms. */
struct expression {
    enum form form;
    struct terms terms;
    bool needs_extra;
};

struct operand {
    struct str text;
    bool is_literal;
};

struct parser {
    struct str rest;
    struct arena *arena;
    unsigned depth;
    bool failed;
};

static bool is_word_byte(int c)
{
    return ascii_is_alnum(c) || c == '_' || c == '.';
}

static bool is_operator_byte(int c)
{
    return c == '<' || c == '>' || c == '=' || c == '!' || c == '~';
}

static bool eat_word(struct parser *parser, const char *word)
{
    text_skip_space(&parser->rest);
    struct str after = parser->rest;
    if (!str_is(text_take_while(&after, is_word_byte), word))
        return false;
    parser->rest = after;
    return true;
}

static struct str current_name(struct str variable)
{
    static const char *const renamed[][2] = {
        {"os.name", "os_name"},
        {"sys.platform", "sys_platform"},
        {"platform.version", "platform_version"},
        {"platform.machine", "platform_machine"},
        {"platform.python_implementation", "platform_python_implementation"},
        {"python_implementation", "platform_python_implementation"},
    };
    for (size_t i = 0; i < COUNT_OF(renamed); i++)
        if (str_is(variable, renamed[i][0]))
            return str_from(renamed[i][1]);
    return variable;
}

static struct operand read_operand(struct parser *parser)
{
    struct operand operand = {.is_literal = true};
    if (text_eat_token(&parser->rest, "\"")) {
        parser->failed |= !str_cut(parser->rest, '"', &operand.text, &parser->rest);
    } else if (text_eat_token(&parser->rest, "'")) {
        parser->failed |= !str_cut(parser->rest, '\'', &operand.text, &parser->rest);
    } else {
        operand = (struct operand){current_name(text_take_while(&parser->rest, is_word_byte))};
        parser->failed |= !operand.text.len;
    }
    return operand;
}

static struct str read_operator(struct parser *parser)
{
    static const char *const operators[] = {"==", "!=", "<", "<=", ">", ">=", "~=", "==="};
    if (eat_word(parser, "in"))
        return STR("in");
    if (eat_word(parser, "not")) {
        parser->failed |= !eat_word(parser, "in");
        return STR("not in");
    }
    struct str found = text_take_while(&parser->rest, is_operator_byte);
    for (size_t i = 0; i < COUNT_OF(operators); i++)
        if (str_is(found, operators[i]))
            return found;
    parser->failed = true;
    return found;
}

static const char *quote_for(struct operand operand)
{
    if (!operand.is_literal)
        return "";
    return str_find_byte(operand.text, '"') == STR_NOT_FOUND ? "\"" : "'";
}

static bool is_extra(struct operand operand)
{
    return !operand.is_literal && str_is(operand.text, "extra");
}

/* An empty literal equals the extra of a plain install, and so may one that starts an escape. */
static bool names_an_extra(struct operand operand)
{
    return operand.is_literal && operand.text.len && ascii_is_alnum(operand.text.ptr[0]);
}

static struct expression read_comparison(struct parser *parser)
{
    struct operand left = read_operand(parser);
    struct str relation = read_operator(parser);
    struct operand right = read_operand(parser);
    bool is_equality = str_is(relation, "==");
    if (is_equality && is_extra(right)) {
        struct operand other = left;
        left = right;
        right = other;
    }
    struct expression result = {.form = FORM_COMPARISON};
    if (is_extra(left) && names_an_extra(right)) {
        right.text = project_normalise(right.text, parser->arena);
        result.needs_extra = is_equality;
    }
    VEC_PUSH(&result.terms, arena_printf(parser->arena, "%s%.*s%s %.*s %s%.*s%s", quote_for(left),
                                         STR_ARG(left.text), quote_for(left), STR_ARG(relation),
                                         quote_for(right), STR_ARG(right.text), quote_for(right)));
    return result;
}

/* Releases the expression. */
static struct str spell(struct expression *expression, struct arena *arena)
{
    return terms_join_set(&expression->terms, expression->form == FORM_OR ? " or " : " and ",
                          arena);
}

/* Moves `part` into `whole`. */
static void absorb(struct expression *whole, struct expression *part, struct arena *arena)
{
    if (whole->form == FORM_AND)
        whole->needs_extra |= part->needs_extra;
    else
        whole->needs_extra &= part->needs_extra;
    if (part->form == whole->form || part->form == FORM_COMPARISON) {
        for (size_t i = 0; i < part->terms.len; i++)
            VEC_PUSH(&whole->terms, part->terms.items[i]);
        VEC_RELEASE(&part->terms);
        return;
    }
    struct str text = spell(part, arena);
    VEC_PUSH(&whole->terms,
             part->form == FORM_OR ? arena_printf(arena, "(%.*s)", STR_ARG(text)) : text);
}

/* NOLINTNEXTLINE(misc-no-recursion): DEEPEST_NESTING bounds it */
static struct expression read_expression(struct parser *parser, enum form form)
{
    if (form == FORM_COMPARISON) {
        if (parser->depth == DEEPEST_NESTING || !text_eat_token(&parser->rest, "("))
            return read_comparison(parser);
        parser->depth++;
        struct expression inner = read_expression(parser, FORM_OR);
        parser->depth--;
        parser->failed |= !text_eat_token(&parser->rest, ")");
        return inner;
    }
    const char *word = form == FORM_OR ? "or" : "and";
    struct expression part = read_expression(parser, form + 1);
    if (parser->failed || !eat_word(parser, word))
        return part;
    struct expression whole = {.form = form, .needs_extra = form == FORM_OR};
    absorb(&whole, &part, parser->arena);
    do {
        part = read_expression(parser, form + 1);
        absorb(&whole, &part, parser->arena);
    } while (!parser->failed && eat_word(parser, word));
    terms_sort_unique(&whole.terms);
    return whole;
}

bool marker_parse(struct str text, struct marker *marker, struct arena *arena)
{
    struct parser parser = {.rest = text, .arena = arena};
    struct expression expression = read_expression(&parser, FORM_OR);
    *marker = (struct marker){spell(&expression, arena), expression.needs_extra};
    return !parser.failed && !str_trim(parser.rest).len;
}
