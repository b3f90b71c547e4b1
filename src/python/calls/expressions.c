/*
 * Expressions, as operands with operators between them. Precedence is not needed for what the
 * values tell. Whatever is no Python is passed over.
 */
/* NOLINTBEGIN(misc-no-recursion): MAX_DEPTH bounds it */
#include "parse/text.h"
#include "python/calls/reader.h"

enum {
    MAX_DEPTH = PYTHON_MAX_BRACKETS + 20 /* lambdas and fields nest without brackets */
};

static inline bool ends_item(const struct python_token *token)
{
    char sign = sign_of(token);
    return sign == ',' || sign == ')' || sign == '=' || sign == ']' || sign == ':' ||
           token->kind == PYTHON_NEWLINE;
}

static inline bool is_trailer(const struct python_token *token)
{
    char sign = sign_of(token);
    return sign == '.' || sign == '(' || sign == '[';
}

static void add_item(struct items *items, struct value value)
{
    if (items->count < MAX_ITEMS)
        items->values[items->count] = value;
    items->count++;
    items->decoded |= value.decoded;
}

static struct value sequence_of(struct calls_reader *reader, const struct items *items)
{
    struct value value = {.decoded = items->decoded};
    bool tells = false;
    for (size_t i = 0; items->count <= MAX_ITEMS && i < items->count; i++)
        tells |= items->values[i].kind || items->values[i].decoded;
    if (tells) {
        value.kind = VALUE_SEQUENCE;
        value.count = items->count;
        value.items = arena_copy_array(&reader->scratch, items->values, items->count, sizeof value);
    }
    return value;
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
    if (sign_of(reader->at) != ',')
        return value;
    struct items items;
    start_items(&items);
    for (add_item(&items, value); reader_take_sign(reader, ',');)
        add_item(&items, read_expression(reader));
    return sequence_of(reader, &items);
}

void read_loop(struct calls_reader *reader)
{
    struct tokens targets = {reader->at};
    while (!ends_line(reader->at) && !python_token_is(reader->at, "in") && reader_spend(reader, 1))
        reader_advance(reader);
    targets.end = reader->at;
    reader_take(reader, "in");
    struct value all = read_expressions(reader), each = {.decoded = all.decoded};
    reader_hand_on(reader, &all);
    for (size_t i = 0; all.kind == VALUE_SEQUENCE && i < all.count; i++)
        if (all.items[i].kind == VALUE_PATH)
            each = value_of_either(each, all.items[i]);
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
        while (reader_take_sign(reader, ':'));
        reader->at = end;
    }
    reader_unbind(reader, hidden);
    outer.lambdas = reader->context.lambdas;
    reader->context = outer;
    return (struct value){.decoded = element.decoded};
}

static bool is_closing(const struct python_token *token)
{
    char sign = sign_of(token);
    return sign == ')' || sign == ']' || sign == '}' || ends_line(token);
}

void read_brackets(struct calls_reader *reader, struct items *items)
{
    const struct python_token *open = reader->at;
    reader_advance(reader);
    struct mark start = {reader->at, reader->calls->uses.len, reader->calls->links.len};
    start_items(items);
    while (!is_closing(reader->at)) {
        if (reader->at->kind == PYTHON_NAME && sign_of(reader->at + 1) == '=')
            reader->at = past_comments(reader->at + 2);
        struct value value = read_expression(reader);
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
        if (items->has_comma || sign_of(open) != '(')
            reader_hand_on(reader, &value);
        add_item(items, value);
    }
    reader_advance(reader);
}

static void read_arguments(struct calls_reader *reader, struct items *arguments)
{
    read_brackets(reader, arguments);
    if (!arguments->has_comma)
        reader_hand_on(reader, &arguments->values[0]);
}

/* Where names and brackets that do nothing end, at a comma or the like. Or NULL if more comes
 * first. */
static const struct python_token *end_of_idle(const struct python_token *token)
{
    for (unsigned depth = 0;; token++) {
        char sign = sign_of(token);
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
    while (!reader_take_sign(reader, end) && !is_closing(reader->at)) {
        struct parameter parameter = {reader->at};
        reader_advance(reader);
        if (parameter.name->kind != PYTHON_NAME)
            continue;
        if (end != ':' && reader_take_sign(reader, ':'))
            read_annotation(reader);
        if (reader_take_sign(reader, '='))
            parameter.value = read_expression(reader);
        /* A caller may pass any other text. */
        if (parameter.value.kind != VALUE_PATH)
            parameter.value = (struct value){.decoded = parameter.value.decoded};
        VEC_PUSH(&reader->parameters, parameter);
    }
}

static struct value read_lambda(struct calls_reader *reader)
{
    size_t first = reader->parameters.len, hidden = reader->hidden.len;
    read_parameters(reader, ':');
    struct context outer = reader->context;
    struct str name = arena_printf(&reader->scratch, "<lambda %u>", ++outer.lambdas);
    struct str path = reader_join(reader, outer.owner, ".", name);
    reader->context = (struct context){path.ptr ? path : outer.owner, .scope = outer.scope + 1,
                                       .is_early = outer.is_early || outer.exports};
    reader->context.symbol = reader_symbol(reader, reader->context.owner);
    for (size_t i = first; i < reader->parameters.len; i++)
        reader_bind(reader, reader->parameters.items[i].name->text,
                    reader->parameters.items[i].value);
    reader->parameters.len = first;
    struct value result = read_expression(reader), lambda = value_of_own(path);
    reader_add_alias(reader, reader_join(reader, reader->context.owner, "()", STR("")), result);
    reader_unbind(reader, hidden);
    reader->context = outer;
    lambda.decoded = result.decoded;
    return lambda;
}

static bool may_be_bound_elsewhere(const struct calls_reader *reader, const struct name *name)
{
    return reader_is_open(reader) && !name->meaning.scope && !name->meaning.value.kind;
}

static struct value read_name(struct calls_reader *reader, const struct name *name)
{
    struct str text = reader->at->text;
    reader_advance(reader);
    if (name->keyword == KEYWORD_LAMBDA)
        return read_lambda(reader);
    if (name->keyword == KEYWORD_CONSTANT)
        return (struct value){.plain = true};
    if (reader_take(reader, ":=")) {
        struct value value = read_expression(reader);
        reader_bind(reader, text, value);
        return value;
    }
    if (may_be_bound_elsewhere(reader, name))
        return value_of_attribute(reader, value_of_own(STR("@")), text);
    return name->meaning.value;
}

static struct value join_texts(struct calls_reader *reader, struct str separator, struct value list)
{
    struct value whole = {.text = STR(""), VALUE_TEXT, .decoded = list.decoded, .unseen = true};
    for (size_t i = 0; i < list.count && whole.text.ptr; i++) {
        struct str head = i ? reader_join(reader, whole.text, "", separator) : whole.text;
        bool known = head.ptr && list.items[i].kind == VALUE_TEXT;
        whole.text = known ? reader_join(reader, head, "", list.items[i].text) : STR_NONE;
    }
    return whole.text.ptr ? whole : (struct value){.decoded = list.decoded};
}

/* A method of something whose path is not known. `object` starts at `first`. */
static struct value read_method(struct calls_reader *reader, struct value object, struct str name,
                                const struct python_token *first)
{
    bool is_variable = first + 3 == reader->at && first->kind == PYTHON_NAME;
    struct items arguments;
    read_arguments(reader, &arguments);
    if (object.kind == VALUE_TEXT) {
        if (str_is(name, "join") && arguments.values[0].kind == VALUE_SEQUENCE)
            return join_texts(reader, object.text, arguments.values[0]);
        if (!arguments.count && (str_is(name, "encode") || str_is(name, "decode")))
            return object;
    }
    if (arguments.decoded && is_variable && text_is_listed(name, "append extend insert write"))
        reader_bind(reader, first->text, (struct value){.decoded = true});
    bool decodes = str_is(name, "decrypt") || str_is(name, "decompress") ||
                   str_is(name, "fromhex") || str_is(name, "recv");
    return (struct value){.decoded = object.decoded || arguments.decoded || decodes};
}

static struct value read_attribute(struct calls_reader *reader, struct value object,
                                   const struct python_token *first)
{
    struct str name = reader->at->text;
    reader_advance(reader);
    if (object.watch == WATCH_ENVIRONMENT &&
        text_is_listed(name, "copy items keys values _data __iter__ __repr__ __str__"))
        reader_hand_on(reader, &object);
    struct value value = {.decoded = object.decoded};
    if (object.kind == VALUE_PATH)
        value = value_of_attribute(reader, object, name);
    if (value.kind != VALUE_PATH && sign_of(reader->at) == '(')
        return read_method(reader, object, name, first);
    return value;
}

static struct value read_subscript(struct calls_reader *reader, struct value object)
{
    struct items index;
    read_brackets(reader, &index);
    if (object.watch && index.count == 1 && index.values[0].kind == VALUE_TEXT)
        return object.watch == WATCH_IMPORT
                   ? value_of_module(reader, index.values[0].text)
                   : value_of_attribute(reader, object, index.values[0].text);
    struct value value = {.decoded = object.decoded};
    for (size_t i = 0; object.kind == VALUE_SEQUENCE && i < object.count; i++)
        if (object.items[i].kind == VALUE_PATH)
            value = value_of_either(value, object.items[i]);
    return value;
}

static struct value read_trailers(struct calls_reader *reader, struct value value,
                                  const struct python_token *first)
{
    while (is_trailer(reader->at)) {
        const struct python_token *open = reader->at;
        char sign = sign_of(open);
        if (value.unseen)
            reader_search_text(reader, &value, first);
        if (sign == '.') {
            reader_advance(reader);
            if (reader->at->kind == PYTHON_NAME)
                value = read_attribute(reader, value, first);
        } else if (sign == '[') {
            value = read_subscript(reader, value);
        } else {
            struct items arguments;
            read_arguments(reader, &arguments);
            value =
                reader_call(reader, value, (struct tokens){first, reader->at}, open, &arguments);
        }
    }
    return value;
}

static struct value read_display(struct calls_reader *reader)
{
    bool is_round = sign_of(reader->at) == '(';
    struct items items;
    read_brackets(reader, &items);
    return is_round && !items.has_comma ? items.values[0] : sequence_of(reader, &items);
}

/* What joins an operand to those before it. */
enum joint {
    JOINT_NONE,
    JOINT_PLUS,
    JOINT_CHOICE,
    JOINT_CONDITION, /* the operand only decides */
    JOINT_COMPARE,
    JOINT_OTHER,
    JOINT_END, /* the expression is over */
};

static enum joint joint_of_operator(struct str text)
{
    if (text.len > 1) /* "==" and "<=" go on; "+=" and ">>=" are assignments */
        return text.ptr[text.len - 1] != '='                  ? JOINT_OTHER
               : text.len == 2 && strchr("=!<>", text.ptr[0]) ? JOINT_COMPARE
                                                              : JOINT_END;
    switch (text.ptr[0]) {
    case '+':
        return JOINT_PLUS;
    case ',':
    case ':':
    case ';':
    case '=':
    case '!':
    case ')':
    case ']':
    case '}':
        return JOINT_END;
    default:
        return JOINT_OTHER;
    }
}

static enum joint joint_of_word(enum keyword word, enum joint pending)
{
    if (word == KEYWORD_PREFIX || (pending == JOINT_CONDITION && word == KEYWORD_COMPARE))
        return pending;
    return word == KEYWORD_CHOICE || word == KEYWORD_ELSE ? JOINT_CHOICE
           : word == KEYWORD_IF                           ? JOINT_CONDITION
           : word == KEYWORD_COMPARE                      ? JOINT_COMPARE
                                                          : JOINT_END;
}

struct value value_of_operation(struct calls_reader *reader, struct value left, bool adds,
                                struct value right)
{
    struct value value = {.decoded = left.decoded || right.decoded};
    if (adds && left.kind == VALUE_TEXT && right.kind == VALUE_TEXT)
        value.text = reader_join(reader, left.text, "", right.text);
    value.unseen = value.text.ptr;
    value.kind = value.unseen ? VALUE_TEXT : VALUE_UNKNOWN;
    reader_hand_on(reader, &left);
    reader_hand_on(reader, &right);
    return value;
}

/* `starts` has the first token of each of the two. */
static struct value combine(struct calls_reader *reader, struct value left, enum joint joint,
                            struct value right, struct tokens starts)
{
    struct value value = {0};
    if (joint == JOINT_PLUS || joint == JOINT_OTHER)
        value = value_of_operation(reader, left, joint == JOINT_PLUS, right);
    if (value.unseen)
        return value;
    reader_search_text(reader, &left, starts.first);
    reader_search_text(reader, &right, starts.end);
    if (joint == JOINT_CONDITION)
        return left;
    return joint == JOINT_CHOICE ? value_of_either(left, right) : value;
}

static struct value read_operands(struct calls_reader *reader)
{
    struct value value = {0};
    struct tokens starts = {reader->at};
    enum joint joint = JOINT_NONE;
    if (++reader->depth > MAX_DEPTH)
        reader->steps = -1;
    while (joint != JOINT_END && !ends_line(reader->at)) {
        const struct python_token *token = starts.end = reader->at;
        char sign = sign_of(token);
        const struct name *name = NULL;
        struct value operand;
        if (reader->steps < 0) {
            reader_advance(reader);
            continue;
        }
        if (token->kind == PYTHON_NAME &&
            (name = reader_look_up(reader, token->text))->keyword <= KEYWORD_LAMBDA) {
            operand = read_name(reader, name);
        } else if (token->kind == PYTHON_STRING) {
            operand = read_strings(reader);
        } else if (token->kind == PYTHON_NUMBER) {
            operand = (struct value){.plain = true};
            reader_advance(reader);
        } else if (sign == '(' || sign == '[' || sign == '{') {
            operand = read_display(reader);
        } else {
            joint = name ? joint_of_word(name->keyword, joint) : joint_of_operator(token->text);
            if (joint != JOINT_END)
                reader_advance(reader);
            continue;
        }
        if (is_trailer(reader->at))
            operand = read_trailers(reader, operand, token);
        value = joint ? combine(reader, value, joint, operand, starts) : operand;
        joint = ends_item(reader->at) ? JOINT_END : joint == JOINT_CONDITION ? joint : JOINT_OTHER;
    }
    reader->depth--;
    if (value.unseen)
        reader_search_text(reader, &value, starts.first);
    return value;
}

/* Most expressions are one token. */
struct value read_expression(struct calls_reader *reader)
{
    const struct python_token *token = reader->at;
    if ((token->kind != PYTHON_NAME && token->kind != PYTHON_NUMBER) || !ends_item(token + 1))
        return read_operands(reader);
    if (token->kind == PYTHON_NUMBER) {
        reader->at++;
        return (struct value){.plain = true};
    }
    const struct name *name = reader_look_up(reader, token->text);
    if (name->keyword || may_be_bound_elsewhere(reader, name))
        return read_operands(reader);
    reader->at++;
    return name->meaning.value;
}
/* NOLINTEND(misc-no-recursion) */
