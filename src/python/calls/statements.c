/* The statements that head no block: imports, assignments and expressions. */
#include "python/calls/reader.h"

static struct str read_dotted_name(struct calls_reader *reader)
{
    struct str path = STR("");
    for (bool after_name = false; path.ptr; reader_advance(reader)) {
        const struct python_token *token = reader->at;
        bool is_name = token->kind == PYTHON_NAME && !python_token_is(token, "import");
        if (is_name ? after_name : token->lead != '.' && !python_token_is(token, "..."))
            break;
        path = reader_join(reader, path, "", reader_spelling(reader, token->text));
        after_name = is_name;
    }
    return path;
}

/* The name after an `as`, or else `name`. */
static struct str read_alias(struct calls_reader *reader, struct str name)
{
    if (reader_take(reader, "as")) {
        name = reader->at->text;
        reader_advance(reader);
    }
    return name;
}

static void read_import(struct calls_reader *reader)
{
    do {
        struct str path = read_dotted_name(reader), top = str_head(path, str_find_byte(path, '.'));
        bool renames = python_token_is(reader->at, "as");
        if (top.len)
            reader_bind(reader, read_alias(reader, top),
                        value_of_module(reader, renames ? path : top));
    } while (reader_take(reader, ","));
}

struct star {
    struct calls_reader *reader;
    struct value module;
};

static void bind_starred(void *context, struct str name)
{
    struct star *star = context;
    if (reader_spend(star->reader, 1))
        reader_bind(star->reader, name, value_of_attribute(star->reader, star->module, name));
}

static void read_from(struct calls_reader *reader)
{
    const struct python_token *start = reader->at;
    struct str path = read_dotted_name(reader);
    if (!path.len || !reader_take(reader, "import")) {
        reader->at = start; /* that of a `raise` or a `yield` */
        return;
    }
    struct value module = value_of_module(reader, path);
    if (reader_take(reader, "*")) {
        if (module.watch && reader_spend(reader, 100))
            watch_each_in(value_text(module), bind_starred, &(struct star){reader, module});
        if (module.own)
            reader_add_alias(reader, STR("@"), module);
        reader->has_star |= module.own;
        return;
    }
    reader_take(reader, "(");
    while (reader->at->kind == PYTHON_NAME) {
        struct str name = reader->at->text;
        struct str whole = reader_join(reader, path, str_ends(path, STR(".")) ? "" : ".",
                                       reader_spelling(reader, name));
        struct value value = module.watch ? (struct value){0} : value_of_module(reader, whole);
        if (!value.kind)
            value = value_of_attribute(reader, module, name);
        else if (value.own && str_is(name, "environ")) /* which no link would follow */
            value = value_of_module(reader, STR("os.environ"));
        reader_advance(reader);
        reader_bind(reader, read_alias(reader, name), value);
        reader_take(reader, ",");
    }
}

static void read_global(struct calls_reader *reader)
{
    for (; !ends_line(reader->at) && reader->at->lead != ';'; reader_advance(reader))
        if (reader->at->kind == PYTHON_NAME && !reader->context.exports)
            reader_enter(reader, reader->at->text)->shared_by = reader->context.symbol;
}

static bool is_augmenting(const struct python_token *token)
{
    return token->kind == PYTHON_OPERATOR && token->text.len > 1 &&
           token->text.ptr[token->text.len - 1] == '=';
}

/* Targets are read as expressions first, since nothing tells them apart until the "=". */
static void read_assignment(struct calls_reader *reader)
{
    struct tokens targets = {reader->at};
    struct value target = read_expressions(reader), value = target;
    targets.end = reader->at;
    if (reader_take(reader, ":"))
        read_annotation(reader);
    if (is_augmenting(reader->at)) {
        bool adds = python_token_is(reader->at, "+=");
        reader_advance(reader);
        value = value_of_operation(reader, target, adds, read_expressions(reader));
        value = reader_search_text(reader, value, targets.first);
    } else if (reader->at->lead != '=') {
        return;
    }
    for (bool first = true; reader->at->lead == '='; first = false) {
        targets.end = first ? targets.end : reader->at;
        reader_advance(reader);
        value = read_expressions(reader);
    }
    reader_bind_targets(reader, targets, value);
    if (targets.end - targets.first > 1 && targets.first[1].lead != '=') {
        reader_hand_on(reader, value);
        if (target.own && str_starts(value_text(target), STR("@")) &&
            value.watch != WATCH_ENVIRONMENT)
            reader_add_alias(reader, value_text(target), value);
    }
}

/* Outside a function, that brings back a built-in of the name. */
static void read_deletion(struct calls_reader *reader)
{
    do {
        struct str text = reader->at->text;
        const struct python_token *first = reader->at;
        read_expression(reader);
        if (reader->context.exports && reader->at == first + 1 && watch_of(text) > WATCH_PREFIX)
            reader_bind(reader, text, value_of_path(text, watch_of(text), false));
    } while (reader_take(reader, ","));
}

static void read_return(struct calls_reader *reader)
{
    struct value value = read_expressions(reader);
    reader_hand_on(reader, value);
    if (value.kind == VALUE_PATH && value.watch != WATCH_ENVIRONMENT)
        reader_add_alias(reader, reader_join(reader, reader->context.owner, "()", STR("")), value);
}

static void read_simple_statement(struct calls_reader *reader, enum keyword keyword)
{
    if (keyword >= KEYWORD_IF)
        reader_advance(reader);
    if (keyword == KEYWORD_RETURN)
        read_return(reader);
    else if (keyword == KEYWORD_IMPORT)
        read_import(reader);
    else if (keyword == KEYWORD_FROM)
        read_from(reader);
    else if (keyword == KEYWORD_GLOBAL)
        read_global(reader);
    else if (keyword == KEYWORD_DEL)
        read_deletion(reader);
    else
        read_assignment(reader);
}

/* A keyword within a statement, as in `raise a from b` or `lazy import c`, starts another. */
void read_simple_statements(struct calls_reader *reader, enum keyword keyword)
{
    while (!ends_line(reader->at)) {
        const struct python_token *first = reader->statement = reader->at;
        if (first->kind == PYTHON_STRING && !(first->flags & PYTHON_STRING_FIELDS) &&
            ends_line(past_comments(first + 1)))
            return; /* prose */
        read_simple_statement(reader, keyword);
        if (reader->at == first || reader->at->lead == ';')
            reader_advance(reader);
        keyword = reader_keyword(reader);
    }
}
