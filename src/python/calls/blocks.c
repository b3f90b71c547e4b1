/* Blocks, definitions and scopes. */
/* NOLINTBEGIN(misc-no-recursion): PYTHON_MAX_INDENTS bounds it */
#include "parse/text.h"
#include "python/calls/reader.h"

/* Real sources take less than one step a token. */
enum {
    BASE_STEPS = 100000,
    STEPS_PER_TOKEN = 8,
};

static size_t read_statement(struct calls_reader *reader, size_t index);

static bool is_comment(const struct python_file *file, size_t index)
{
    return python_first_token(file, &file->statements.items[index])->kind == PYTHON_COMMENT;
}

/* Whether the statement `index`, which follows `header`, is in its block or is a comment. */
static bool lies_in(const struct python_file *file, size_t index, size_t header)
{
    const struct python_statement *statements = file->statements.items;
    return index < file->statements.len &&
           (statements[index].depth > statements[header].depth || is_comment(file, index));
}

/* After the colon of the statement `header`. Returns the statement that follows the block. */
static size_t read_block(struct calls_reader *reader, size_t header)
{
    read_simple_statements(reader, reader_keyword(reader));
    size_t index = header + 1;
    while (lies_in(reader->file, index, header))
        index = read_statement(reader, index);
    return index;
}

static void read_deferred(struct calls_reader *reader, size_t hidden, size_t first);

static void read_function(struct calls_reader *reader, struct deferred function)
{
    struct context outer = reader->context;
    size_t hidden = reader->hidden.len, deferred = reader->deferred.len;
    reader->context =
        (struct context){function.path, reader_symbol(reader, function.path), outer.scope + 1};
    for (size_t i = function.first_parameter; i < function.end_parameter; i++)
        reader_bind(reader, reader->parameters.items[i].name->text,
                    reader->parameters.items[i].value);
    reader->at = function.body;
    read_block(reader, function.statement);
    read_deferred(reader, hidden, deferred);
    reader_unbind(reader, hidden);
    reader->context = outer;
}

/* At the end of a scope. Its functions may run at any time, and so see any value of a name. */
static void read_deferred(struct calls_reader *reader, size_t hidden, size_t first)
{
    for (size_t i = hidden; i < reader->hidden.len && first < reader->deferred.len; i++) {
        struct meaning *meaning = &reader->hidden.items[i].name->meaning;
        meaning->value = meaning->best;
    }
    for (size_t i = first; i < reader->deferred.len; i++)
        read_function(reader, reader->deferred.items[i]);
    reader->deferred.len = first;
}

/* Takes the name of a def or a class, and any type parameters. Returns its path. */
static struct str read_defined_name(struct calls_reader *reader)
{
    struct str name = reader_spelling(reader, reader->at->text);
    struct str path = reader_join(reader, reader->context.owner, ".", name);
    if (!path.ptr)
        reader->steps = -1;
    reader_advance(reader);
    struct items types;
    if (reader->at->lead == '[')
        read_brackets(reader, &types);
    return path.ptr ? path : reader->context.owner;
}

static size_t read_def(struct calls_reader *reader, size_t index)
{
    struct str name = reader->at->text, owner = reader->context.owner;
    struct deferred function = {.statement = index, .path = read_defined_name(reader)};
    function.first_parameter = reader->parameters.len;
    if (reader_take(reader, "("))
        read_parameters(reader, ')');
    function.end_parameter = reader->parameters.len;
    if (reader_take(reader, "->"))
        read_annotation(reader);
    reader_take(reader, ":");
    function.body = reader->at;
    VEC_PUSH(&reader->deferred, function);
    reader_bind(reader, name, value_of_own(function.path));
    for (; reader->wrappers.len; reader->wrappers.len--)
        reader_add_alias(reader, function.path, reader->wrappers.items[reader->wrappers.len - 1]);

    if (reader->context.exports && owner.len > 1 &&
        function.end_parameter > function.first_parameter) {
        struct parameter *self = &reader->parameters.items[function.first_parameter];
        if (python_token_is(self->name, "self") || python_token_is(self->name, "cls"))
            self->value = value_of_own(owner);
        if (str_is(name, "__init__") || str_is(name, "__new__") || str_is(name, "__post_init__") ||
            str_is(name, "__enter__"))
            reader_add_implied_call(reader, owner, function.path);
    }
    size_t next = index + 1;
    while (lies_in(reader->file, next, index))
        next++;
    return next;
}

static size_t read_class(struct calls_reader *reader, size_t index)
{
    struct str name = reader->at->text, path = read_defined_name(reader);
    uint32_t symbol = reader_symbol(reader, path);
    reader->calls->symbols.items[symbol].is_class = symbol != PYTHON_TOP_LEVEL;
    bool is_thread = false;
    if (reader->at->lead == '(') {
        struct items bases;
        read_brackets(reader, &bases);
        for (size_t i = 0; i < min_size(bases.count, MAX_ITEMS); i++) {
            reader_add_alias(reader, path, bases.values[i]);
            is_thread |= bases.values[i].watch == WATCH_CALLER;
        }
    }
    struct str start = is_thread ? reader_join(reader, path, ".", STR("start")) : STR_NONE;
    if (start.ptr)
        reader_add_implied_call(reader, start, reader_join(reader, path, ".", STR("run")));
    reader->wrappers.len = 0;
    reader_take(reader, ":");
    struct context outer = reader->context;
    size_t hidden = reader->hidden.len;
    reader->context = (struct context){path, outer.symbol, outer.scope + 1, .exports = true};
    index = read_block(reader, index);
    reader_unbind(reader, hidden);
    reader->context = outer;
    reader_bind(reader, name, value_of_own(path));
    return index;
}

static bool is_main_text(const struct python_token *token)
{
    return token->kind == PYTHON_STRING && str_is(python_string_body(token), "__main__");
}

static bool is_among(const struct python_token *token, const char *words)
{
    return text_is_listed(token->text, words);
}

/* Whether the comparison at `equals` stands by itself, or between two `and`s. */
static bool is_whole_term(const struct python_token *equals)
{
    const struct python_token *before = equals - 2, *after = equals + 2;
    before -= before->lead == '(';
    after += after->lead == ')';
    return is_among(before, "if elif and") && is_among(after, "and :");
}

/* Whether the condition has `__name__ == "__main__"`, and cannot be true without it. */
static bool is_main_guard(const struct python_token *first)
{
    bool found = false;
    const struct python_token *token = first + 1, *end = token;
    for (; !ends_line(end) && (end->lead != ':' || end->brackets); end++)
        if (python_token_is(end, "==") && end->brackets <= 1)
            found |= ((is_main_text(end + 1) && python_token_is(end - 1, "__name__")) ||
                      (is_main_text(end - 1) && python_token_is(end + 1, "__name__"))) &&
                     is_whole_term(end);
    for (; found && token < end; token++)
        found = !is_among(token, "or else not , is");
    return found;
}

/* Any other block: if, for, while, with, try, match and their like. */
static size_t read_compound(struct calls_reader *reader, size_t index)
{
    struct context *context = &reader->context, outer = *context;
    bool is_if = python_token_is(reader->at, "if") || python_token_is(reader->at, "elif");
    bool is_main = is_if && context->symbol == PYTHON_TOP_LEVEL && is_main_guard(reader->at);
    bool is_pattern = python_token_is(reader->at, "case");
    if (reader_take(reader, "for"))
        read_loop(reader);
    while (!ends_line(reader->at) && !reader_take(reader, ":")) {
        reader_advance(reader);
        while (is_pattern && !ends_line(reader->at) && !python_token_is(reader->at, "if") &&
               (reader->at->lead != ':' || reader->at->brackets))
            reader_advance(reader);
        is_pattern = false;
        struct value value = read_expression(reader);
        if (reader_take(reader, "as")) {
            struct tokens target = {reader->at};
            read_expression(reader);
            target.end = reader->at;
            reader_bind_targets(reader, target, value);
        }
    }
    context->conditional = true;
    if (is_main)
        context->symbol = reader_symbol(reader, STR(PYTHON_MAIN));
    index = read_block(reader, index);
    context->conditional = outer.conditional;
    context->symbol = outer.symbol;
    return index;
}

/* Whether the statement is headed by `match` or `case`, which are names elsewhere. */
static bool is_of_match(const struct python_file *file, size_t index)
{
    const struct python_statement *statement = &file->statements.items[index];
    const struct python_token *first = python_first_token(file, statement),
                              *last = &file->tokens.items[statement->end - 2];
    if (python_token_is(first, "match"))
        return (last - (last->kind == PYTHON_COMMENT))->lead == ':';
    return python_token_is(first, "case") && statement->block != PYTHON_NO_STATEMENT &&
           python_token_is(python_first_token(file, &file->statements.items[statement->block]),
                           "match");
}

static void read_decorator(struct calls_reader *reader)
{
    struct tokens call = {reader->at};
    struct value decorator = read_expression(reader);
    call.end = reader->at;
    struct value wrapper = reader_call(reader, decorator, call, call.end, &(struct items){1});
    if (wrapper.own)
        VEC_PUSH(&reader->wrappers, wrapper);
}

/* Returns the statement that follows it and its block. */
static size_t read_statement(struct calls_reader *reader, size_t index)
{
    const struct python_file *file = reader->file;
    if (is_comment(file, index))
        return index + 1;
    reader->statement = reader->at = python_first_token(file, &file->statements.items[index]);
    reader_take(reader, "async");
    enum keyword keyword = reader_keyword(reader);
    if (keyword == KEYWORD_DEF || keyword == KEYWORD_CLASS) {
        reader_advance(reader);
        return keyword == KEYWORD_DEF ? read_def(reader, index) : read_class(reader, index);
    }
    if ((keyword >= KEYWORD_IF && keyword <= KEYWORD_BLOCK) || is_of_match(file, index))
        return read_compound(reader, index);
    if (reader_take(reader, "@"))
        read_decorator(reader);
    else
        read_simple_statements(reader, keyword);
    return index + 1;
}

void reader_read_module(struct calls_reader *reader)
{
    reader->steps = BASE_STEPS + STEPS_PER_TOKEN * (int64_t)reader->file->tokens.len +
                    (int64_t)reader->file->text.len / 2;
    reader->context =
        (struct context){STR("@"), reader_symbol(reader, STR("@")), 1, .exports = true};
    for (size_t index = 0; index < reader->file->statements.len;)
        index = read_statement(reader, index);
    read_deferred(reader, 0, 0);
}
/* NOLINTEND(misc-no-recursion) */
