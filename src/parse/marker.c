#include "parse/marker.h"

#include "parse/terms.h"
#include "parse/text.h"
#include "parse/wheel_name.h"

/* NOLINTBEGIN(misc-no-recursion): DEEPEST_NESTING bounds it */
enum {
    DEEPEST_NESTING = 16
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

static bool eat_word(struct parser *parser, const char *word)
{
    text_skip_blanks(&parser->rest);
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

static struct marker_operand read_operand(struct parser *parser)
{
    struct marker_operand operand = {.is_literal = true};
    if (text_eat_token(&parser->rest, "\"")) {
        parser->failed |= !str_cut(parser->rest, '"', &operand.text, &parser->rest);
    } else if (text_eat_token(&parser->rest, "'")) {
        parser->failed |= !str_cut(parser->rest, '\'', &operand.text, &parser->rest);
    } else {
        operand.text = current_name(text_take_while(&parser->rest, is_word_byte));
        operand.is_literal = false;
        parser->failed |= !operand.text.len;
    }
    return operand;
}

static enum relation read_relation(struct parser *parser)
{
    enum relation relation = RELATION_NOT_IN;
    if (eat_word(parser, "in"))
        return RELATION_IN;
    parser->failed |= eat_word(parser, "not") ? !eat_word(parser, "in")
                                              : !relation_take(&parser->rest, &relation);
    return relation;
}

/* The literal that the variable `extra` is compared with, if it names one; or NULL. */
static const struct marker_operand *extra_named(const struct marker *comparison)
{
    const struct marker_operand *left = &comparison->left, *right = &comparison->right;
    const struct marker_operand *literal = left->is_literal ? left : right;
    const struct marker_operand *variable = left->is_literal ? right : left;
    /* An empty literal equals the extra of a plain install, and so may one that starts an escape.
     */
    bool is_name = literal->is_literal && literal->text.len && ascii_is_alnum(literal->text.ptr[0]);
    return is_name && !variable->is_literal && str_is(variable->text, "extra") ? literal : NULL;
}

static struct marker *read_comparison(struct parser *parser)
{
    struct marker *marker = arena_array(parser->arena, 1, sizeof *marker);
    marker->form = MARKER_COMPARISON;
    marker->left = read_operand(parser);
    marker->relation = read_relation(parser);
    marker->right = read_operand(parser);
    if (extra_named(marker)) {
        struct str *name = marker->left.is_literal ? &marker->left.text : &marker->right.text;
        *name = project_normalise(*name, parser->arena);
    }
    return marker;
}

static struct marker *read_expression(struct parser *parser, enum marker_form form)
{
    if (form == MARKER_COMPARISON) {
        if (parser->depth == DEEPEST_NESTING || !text_eat_token(&parser->rest, "("))
            return read_comparison(parser);
        parser->depth++;
        struct marker *inner = read_expression(parser, MARKER_OR);
        parser->depth--;
        parser->failed |= !text_eat_token(&parser->rest, ")");
        return inner;
    }
    struct marker *first = read_expression(parser, form + 1), *last = first;
    while (!parser->failed && eat_word(parser, form == MARKER_OR ? "or" : "and")) {
        struct marker *term = read_expression(parser, form + 1);
        last->next = term;
        last = term;
    }
    struct marker whole = {form, .first = first};
    return last == first ? first : arena_copy_array(parser->arena, &whole, 1, sizeof whole);
}

const struct marker *marker_parse(struct str text, struct arena *arena)
{
    struct parser parser = {.rest = text, .arena = arena};
    const struct marker *marker = read_expression(&parser, MARKER_OR);
    text_skip_blanks(&parser.rest);
    return parser.failed || parser.rest.len ? NULL : marker;
}

static bool is_one_of(struct str name, const char *list)
{
    for (struct str rest = str_from(list), listed; str_next(&rest, ' ', &listed);)
        if (str_eq(name, listed))
            return true;
    return false;
}

bool marker_variable_is_version(struct str name)
{
    return is_one_of(name,
                     "python_version python_full_version implementation_version platform_release");
}

/* `extras` and `dependency_groups` have a value only in lock files. */
static bool is_variable(struct str name)
{
    return marker_variable_is_version(name) ||
           is_one_of(name, "extra os_name sys_platform platform_system platform_version "
                           "platform_machine platform_python_implementation implementation_name");
}

/* pip reads a literal as Python does, where it ends with its line, and not after a backslash. */
static bool is_known(struct marker_operand operand)
{
    if (!operand.is_literal)
        return is_variable(operand.text);
    struct str text = operand.text;
    while (str_eat_end(&text, STR("\\\\")))
        continue;
    return !str_ends(text, STR("\\")) && str_find_byte(text, '\n') == STR_NOT_FOUND;
}

bool marker_is_defined(const struct marker *marker)
{
    for (const struct marker *term = marker->first; term; term = term->next)
        if (!marker_is_defined(term))
            return false;
    if (marker->form != MARKER_COMPARISON)
        return true;
    struct marker_operand left = marker->left, right = marker->right;
    struct str variable = left.is_literal ? right.text : left.text;
    struct specifier specifier;
    if (!is_known(left) || !is_known(right) || !is_variable(variable))
        return false;
    /* The other relations fall back on comparing text. */
    return marker->relation > RELATION_COMPATIBLE ||
           (marker_variable_is_version(variable) &&
            (left.is_literal || specifier_of(marker->relation, right.text, &specifier)));
}

bool marker_needs_extra(const struct marker *marker)
{
    if (marker->form == MARKER_COMPARISON)
        return marker->relation == RELATION_EQUAL && extra_named(marker);
    bool decisive = marker->form == MARKER_AND;
    for (const struct marker *term = marker->first; term; term = term->next)
        if (marker_needs_extra(term) == decisive)
            return decisive;
    return !decisive;
}

static const char *quote_for(struct marker_operand operand)
{
    if (!operand.is_literal)
        return "";
    return str_find_byte(operand.text, '"') == STR_NOT_FOUND ? "\"" : "'";
}

static struct str spell_comparison(const struct marker *marker, struct arena *arena)
{
    bool turn = marker->left.is_literal && marker_needs_extra(marker);
    struct marker_operand left = turn ? marker->right : marker->left;
    struct marker_operand right = turn ? marker->left : marker->right;
    return arena_printf(arena, "%s%.*s%s %s %s%.*s%s", quote_for(left), STR_ARG(left.text),
                        quote_for(left), relation_spelling(marker->relation), quote_for(right),
                        STR_ARG(right.text), quote_for(right));
}

/* Adds `marker` to the terms of a `form`: its own terms, if it is of the same form. */
static void add_terms(struct terms *terms, enum marker_form form, const struct marker *marker,
                      struct arena *drafts)
{
    if (marker->form == form) {
        for (const struct marker *term = marker->first; term; term = term->next)
            add_terms(terms, form, term, drafts);
        return;
    }
    struct str text = marker_canonical(marker, drafts);
    VEC_PUSH(terms, marker->form < form ? arena_printf(drafts, "(%.*s)", STR_ARG(text)) : text);
}

struct str marker_canonical(const struct marker *marker, struct arena *arena)
{
    if (marker->form == MARKER_COMPARISON)
        return spell_comparison(marker, arena);
    struct terms terms = {0};
    struct arena drafts = {0};
    add_terms(&terms, marker->form, marker, &drafts);
    struct str text = terms_join_set(&terms, marker->form == MARKER_OR ? " or " : " and ", arena);
    arena_release(&drafts);
    return text;
}
/* NOLINTEND(misc-no-recursion) */
