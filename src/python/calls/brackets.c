/* Lists of expressions: displays, arguments, comprehensions and parameters. */
/* NOLINTBEGIN(misc-no-recursion): read_expression bounds it */
#include "python/calls/reader.h"

static void add_item(struct items *items, struct value value)
{
    if (items->count < MAX_ITEMS)
        items->values[items->count] = value;
    items->count++;
    items->decoded |= value.decoded;
}

static struct value sequence_of(struct calls_reader *reader, const struct items *items)
{
    bool tells = false;
    for (size_t i = 0; items->count <= MAX_ITEMS && i < items->count; i++)
        tells |= items->values[i].kind || items->values[i].decoded;
    if (!tells)
        return (struct value){.decoded = items->decoded};
    return (struct value){
        arena_copy_array(&reader->scratch, items->values, items->count, sizeof *items->values),
        items->count, VALUE_SEQUENCE, .decoded = items->decoded};
}

static void start_items(struct items *items)
{
    items->count = 0;
    items->decoded = items->has_comma = false;
    items->values[0] = items->values[1] = (struct value){0};
}

struct value read_expressions(struct calls_reader *reader)
{
    struct value value = read_expression(reader);
    if (reader->at->lead != ',')
        return value;
    struct items items;
    start_items(&items);
    for (add_item(&items, value); reader_take(reader, ",");)
        add_item(&items, read_expression(reader));
    return sequence_of(reader, &items);
}

void read_loop(struct calls_reader *reader)
{
    struct tokens targets = {reader->at};
    while (!ends_line(reader->at) && !python_token_is(reader->at, "in") &&
           reader_spend(reader, 1)) {
        /* A target such as `a[f()]` runs code. */
        if (reader->at->kind == PYTHON_NAME && is_trailer(reader->at + 1)) {
            const struct python_token *first = reader->at;
            reader_advance(reader);
            read_trailers(reader, reader_look_up(reader, first->text)->meaning.value, first);
        } else {
            reader_advance(reader);
        }
    }
    targets.end = reader->at;
    reader_take(reader, "in");
    struct value all = read_expressions(reader), each = {.decoded = all.decoded};
    reader_hand_on(reader, all);
    for (size_t i = 0; all.kind == VALUE_SEQUENCE && i < all.len; i++)
        if (value_item(all, i).kind == VALUE_PATH)
            each = value_of_either(each, value_item(all, i));
    reader_bind_targets(reader, targets, each);
}

/* How much had been found when a bracket opened. */
struct mark {
    const struct python_token *first;
    size_t uses, links;
};

/* Whether a name that was bound since `hidden` changes what an expression with it does. */
static bool binding_matters(const struct calls_reader *reader, size_t hidden)
{
    for (; hidden < reader->hidden.len; hidden++) {
        const struct hidden_name *before = &reader->hidden.items[hidden];
        const struct value *now = &before->name->meaning.value;
        if (before->meaning.value.kind == VALUE_PATH || before->meaning.value.decoded ||
            now->watch || now->own || now->decoded)
            return true;
    }
    return false;
}

#define DROP(vec, from, to)                                      \
    do {                                                         \
        if ((to) > (from))                                       \
            memmove((vec)->items + (from), (vec)->items + (to),  \
                    ((vec)->len - (to)) * sizeof *(vec)->items); \
        (vec)->len -= (to) - (from);                             \
    } while (0)

/* At the `for`. The element stands before the names that it uses, so it may need a second look. */
static struct value read_comprehension(struct calls_reader *reader, struct mark start,
                                       struct value element)
{
    struct python_calls *calls = reader->calls;
    struct mark clauses = {reader->at, calls->uses.len, calls->links.len};
    struct context outer = reader->context;
    size_t hidden = reader->hidden.len;
    reader->context.scope++;
    reader->context.exports = reader->context.conditional = false;
    while (reader_take(reader, "async") || python_token_is(reader->at, "for"))
        if (reader_take(reader, "for"))
            read_loop(reader);
    if (binding_matters(reader, hidden) && reader_spend(reader, clauses.first - start.first)) {
        const struct python_token *end = reader->at;
        DROP(&calls->uses, start.uses, clauses.uses);
        DROP(&calls->links, start.links, clauses.links);
        reader->at = start.first;
        do
            element = read_expression(reader);
        while (reader_take(reader, ":"));
        reader->at = end;
    }
    reader_unbind(reader, hidden);
    outer.lambdas = reader->context.lambdas;
    reader->context = outer;
    return (struct value){.decoded = element.decoded};
}

static bool is_closing(const struct python_token *token)
{
    return (token->lead == ')') | (token->lead == ']') | (token->lead == '}') | ends_line(token);
}

void read_brackets(struct calls_reader *reader, struct items *items)
{
    const struct python_token *open = reader->at;
    reader_advance(reader);
    struct mark start = {reader->at, reader->calls->uses.len, reader->calls->links.len};
    start_items(items);
    while (!is_closing(reader->at)) {
        const struct python_token *keyword = reader->at;
        bool is_named = keyword->kind == PYTHON_NAME && keyword[1].lead == '=';
        if (is_named)
            reader->at = past_comments(keyword + 2);
        struct value value = read_expression(reader);
        if (value.decoded && is_named && !python_token_is(keyword, "stdin"))
            value.decoded = !is_side_argument(keyword->text);
        if (reader->at->kind == PYTHON_NAME &&
            (python_token_is(reader->at, "for") || python_token_is(reader->at, "async"))) {
            value = read_comprehension(reader, start, value);
        } else if (reader_take(reader, "as")) { /* with (a as b, c as d): */
            reader_bind_targets(reader, (struct tokens){reader->at, reader->at + 1}, value);
            reader_advance(reader);
        }
        if (!is_closing(reader->at)) {
            items->has_comma = true;
            reader_advance(reader);
        }
        if (items->has_comma || open->lead != '(')
            reader_hand_on(reader, value);
        add_item(items, value);
    }
    reader_advance(reader);
}

void read_arguments(struct calls_reader *reader, struct items *arguments)
{
    read_brackets(reader, arguments);
    if (!arguments->has_comma)
        reader_hand_on(reader, arguments->values[0]);
}

/* Where names and brackets that do nothing end, at a comma or the like. Or NULL if more comes
 * first. */
static const struct python_token *end_of_idle(const struct python_token *token)
{
    for (unsigned depth = 0;; token++) {
        char sign = token->lead;
        if (token->kind == PYTHON_NAME || token->kind == PYTHON_NUMBER || sign == '.' ||
            sign == '|')
            continue;
        if (!depth && ends_item(token))
            return token;
        if (sign != '[' && sign != ']' && sign != ',')
            return NULL;
        depth += (sign == '[') - (sign == ']');
    }
}

void read_annotation(struct calls_reader *reader)
{
    const struct python_token *end = end_of_idle(reader->at);
    if (end)
        reader->at = end;
    else
        read_expression(reader);
}

void read_parameters(struct calls_reader *reader, char end)
{
    while (reader->at->lead != end && !is_closing(reader->at)) {
        struct parameter parameter = {reader->at};
        reader_advance(reader);
        if (parameter.name->kind != PYTHON_NAME)
            continue;
        if (end != ':' && reader_take(reader, ":"))
            read_annotation(reader);
        if (reader_take(reader, "="))
            parameter.value = read_expression(reader);
        /* A caller may pass any other text. */
        if (parameter.value.kind != VALUE_PATH)
            parameter.value = (struct value){.decoded = parameter.value.decoded};
        VEC_PUSH(&reader->parameters, parameter);
    }
    if (reader->at->lead == end)
        reader_advance(reader);
}

struct value read_display(struct calls_reader *reader)
{
    bool is_round = reader->at->lead == '(';
    struct items items;
    read_brackets(reader, &items);
    return is_round && !items.has_comma ? items.values[0] : sequence_of(reader, &items);
}
/* NOLINTEND(misc-no-recursion) */
