/*
 * Expressions, as operands with operators between them. Precedence is not needed for what the
 * values tell. Whatever is no Python is passed over.
 */
/* NOLINTBEGIN(misc-no-recursion): MAX_DEPTH bounds it */
#include "python/calls/reader.h"

enum {
    MAX_DEPTH = PYTHON_MAX_BRACKETS + 20 /* lambdas and fields nest without brackets */
};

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
    bool joins = adds && left.kind == VALUE_TEXT && right.kind == VALUE_TEXT;
    struct value value = value_of_text(
        joins ? reader_join(reader, value_text(left), "", value_text(right)) : STR_NONE,
        left.decoded || right.decoded);
    reader_hand_on(reader, left);
    reader_hand_on(reader, right);
    return value;
}

/* `starts` has the first token of each of the two. */
static struct value combine(struct calls_reader *reader, struct value left, enum joint joint,
                            struct value right, struct tokens starts)
{
    struct value value = {0};
    bool more_follows = reader->at->lead == '+' && reader->at[1].kind == PYTHON_STRING;
    if (joint == JOINT_PLUS && more_follows && !left.kind)
        left = (struct value){"{}", strlen("{}"), VALUE_TEXT, .decoded = left.decoded};
    if (joint == JOINT_PLUS || joint == JOINT_OTHER)
        value = value_of_operation(reader, left, joint == JOINT_PLUS, right);
    if (value.unseen)
        return value;
    left = reader_search_text(reader, left, starts.first);
    right = reader_search_text(reader, right, starts.end);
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
        } else if (opens_brackets(token)) {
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
    return reader_search_text(reader, value, starts.first);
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
