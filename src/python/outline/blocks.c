/* The statements of an outline that have a block: definitions, and what they may stand under. */
#include "python/outline.h"

#include "python/form.h"
#include "python/outline/reader.h"

static void read_statement(struct outline_reader *reader);

/* Passes an expression inside brackets `level` deep, up to a ",", a "=" or their end. */
static void skip_argument(struct outline_reader *reader, unsigned level)
{
    size_t lambdas = 0; /* those whose own parameters are being passed */
    for (; reader->token->brackets >= level && !at_line_end(reader); advance(reader)) {
        if (reader->token->brackets > level)
            continue;
        if (!lambdas && (looking_at(reader, ",") || looking_at(reader, "=")))
            return;
        lambdas += looking_at(reader, "lambda");
        lambdas -= lambdas && looking_at(reader, ":");
    }
}

static void read_default(struct outline_reader *reader, struct python_parameter *parameter)
{
    const struct python_token *first = reader->token;
    skip_argument(reader, 1);
    if (reader->token == first || reader->token->kind == PYTHON_ERROR) {
        outline_fail(reader, "expected a default");
        return;
    }
    struct buf *spelling = &reader->spelling;
    spelling->len = 0;
    python_add_expression(spelling, first, reader->token);
    parameter->default_text = arena_str(reader->arena, buf_str(spelling));
    spelling->len = 0;
    if (python_add_literal(spelling, first, reader->token))
        parameter->default_value = outline_hash(buf_str(spelling)) | 1;
}

static void read_parameter(struct outline_reader *reader, enum python_parameter_kind kind)
{
    struct python_parameter parameter = {arena_str(reader->arena, outline_name(reader)),
                                         .kind = kind};
    if (take(reader, ":"))
        skip_argument(reader, 1);
    if (take(reader, "="))
        read_default(reader, &parameter);
    VEC_PUSH(&reader->parameters, parameter);
}

static void read_parameters(struct outline_reader *reader, struct python_binding *function)
{
    enum python_parameter_kind kind = PYTHON_POSITIONAL_OR_KEYWORD;
    bool had_slash = false;
    reader->parameters.len = 0;
    outline_expect(reader, "(");
    while (!looking_at(reader, ")")) {
        if (!had_slash && take(reader, "/")) {
            had_slash = true;
            for (size_t i = 0; i < reader->parameters.len; i++)
                reader->parameters.items[i].kind = PYTHON_POSITIONAL_ONLY;
        } else if (take(reader, "*")) {
            if (!looking_at(reader, ","))
                read_parameter(reader, PYTHON_VAR_POSITIONAL);
            kind = PYTHON_KEYWORD_ONLY;
        } else {
            read_parameter(reader, take(reader, "**") ? PYTHON_VAR_KEYWORD : kind);
        }
        if (!take(reader, ","))
            break;
    }
    outline_expect(reader, ")");
    function->parameter_count = reader->parameters.len;
    function->parameters = arena_copy_array(reader->arena, reader->parameters.items,
                                            reader->parameters.len, sizeof *function->parameters);
}

static void read_bases(struct outline_reader *reader, struct python_binding *class)
{
    reader->bases.len = 0;
    while (!looking_at(reader, ")")) {
        bool is_keyword = looking_at(reader, "**");
        struct str base = outline_dotted_name(reader);
        if (base.len && looking_at(reader, "["))
            outline_skip_brackets(reader);
        is_keyword |= take(reader, "=");
        if (!looking_at(reader, ",") && !looking_at(reader, ")"))
            base = STR("");
        skip_argument(reader, 1);
        if (!is_keyword)
            VEC_PUSH(&reader->bases, arena_str(reader->arena, base));
        if (!take(reader, ","))
            break;
    }
    outline_expect(reader, ")");
    class->base_count = reader->bases.len;
    class->bases = arena_copy_array(reader->arena, reader->bases.items, reader->bases.len,
                                    sizeof *class->bases);
}

static bool at_header_end(const struct outline_reader *reader)
{
    return at_line_end(reader) || (!reader->token->brackets && looking_at(reader, ":"));
}

/* Passes the rest of a header, up to its colon. */
static void skip_header(struct outline_reader *reader)
{
    for (size_t lambdas = 0; !at_line_end(reader); advance(reader)) {
        if (at_header_end(reader) && lambdas-- == 0)
            return;
        lambdas += !reader->token->brackets && looking_at(reader, "lambda");
    }
}

/* From the NEWLINE of a header to the INDENT of its block. */
static bool open_block(struct outline_reader *reader)
{
    advance(reader);
    if (reader->token->kind != PYTHON_INDENT)
        outline_fail(reader, "expected an indented block");
    return reader->token->kind == PYTHON_INDENT;
}

/* NOLINTNEXTLINE(misc-no-recursion): PYTHON_MAX_INDENTS bounds it */
static void read_suite(struct outline_reader *reader)
{
    outline_expect(reader, ":");
    if (reader->token->kind != PYTHON_NEWLINE) {
        outline_simple_statements(reader);
    } else if (open_block(reader)) {
        advance(reader);
        while (reader->token->kind > PYTHON_ERROR && reader->token->kind != PYTHON_DEDENT)
            read_statement(reader);
        advance(reader);
    }
}

static void skip_suite(struct outline_reader *reader)
{
    outline_expect(reader, ":");
    if (reader->token->kind == PYTHON_NEWLINE && open_block(reader)) {
        const struct python_token *token = reader->token;
        for (unsigned depth = 1; depth && token->kind > PYTHON_ERROR;)
            if ((++token)->kind >= PYTHON_INDENT)
                depth += token->kind == PYTHON_INDENT ? 1 : -1U;
        reader->token = token;
    } else {
        while (!at_line_end(reader))
            advance(reader);
    }
    advance(reader);
}

/* Takes the keyword, the name and any type parameters. */
static struct python_binding start_definition(struct outline_reader *reader,
                                              enum python_binding_kind kind, unsigned flags)
{
    struct python_binding binding = outline_binding(reader, kind);
    binding.flags |= flags;
    advance(reader);
    binding.name = arena_str(reader->arena, outline_name(reader));
    if (looking_at(reader, "["))
        outline_skip_brackets(reader);
    return binding;
}

static void read_function(struct outline_reader *reader, unsigned flags)
{
    struct python_binding function = start_definition(reader, PYTHON_FUNCTION, flags);
    read_parameters(reader, &function);
    if (take(reader, "->"))
        skip_header(reader);
    function.last_line = reader->token->line;
    function.end = outline_offset(reader);
    VEC_PUSH(&reader->bindings, function);
    skip_suite(reader);
}

/* Moves the bindings from `first` on into the arena. */
static struct python_scope close_scope(struct outline_reader *reader, size_t first)
{
    struct python_scope scope = {.count = (uint32_t)(reader->bindings.len - first)};
    if (scope.count)
        scope.bindings = arena_copy_array(reader->arena, reader->bindings.items + first,
                                          scope.count, sizeof *scope.bindings);
    reader->bindings.len = first;
    return scope;
}

/* NOLINTNEXTLINE(misc-no-recursion): PYTHON_MAX_INDENTS bounds it */
static void read_class(struct outline_reader *reader, unsigned flags)
{
    struct python_binding class = start_definition(reader, PYTHON_CLASS, flags);
    if (take(reader, "("))
        read_bases(reader, &class);
    class.last_line = reader->token->line;

    size_t first = reader->bindings.len;
    unsigned outer_flags = reader->flags;
    bool outer_is_class = reader->in_class;
    reader->flags = 0;
    reader->in_class = true;
    read_suite(reader);
    reader->flags = outer_flags;
    reader->in_class = outer_is_class;

    class.members = close_scope(reader, first);
    class.end = outline_offset(reader);
    VEC_PUSH(&reader->bindings, class);
}

static struct str last_part(struct str dotted)
{
    size_t dot = str_rfind_byte(dotted, '.');
    return dot == STR_NOT_FOUND ? dotted : str_skip(dotted, dot + 1);
}

static unsigned decorator_flags(struct str dotted)
{
    static const struct str harmless[] = {
        STR_INIT("classmethod"),       STR_INIT("abstractmethod"),
        STR_INIT("override"),          STR_INIT("final"),
        STR_INIT("dataclass"),         STR_INIT("total_ordering"),
        STR_INIT("runtime_checkable"),
    };
    struct str name = last_part(dotted);
    if (str_is(name, "overload"))
        return PYTHON_OVERLOAD;
    if (str_is(name, "staticmethod"))
        return PYTHON_STATIC;
    for (size_t i = 0; i < COUNT_OF(harmless); i++)
        if (str_eq(name, harmless[i]))
            return 0;
    if (str_is(name, "setter") || str_is(name, "getter") || str_is(name, "deleter") ||
        str_find(name, STR("property")) != STR_NOT_FOUND ||
        str_find(name, STR("Property")) != STR_NOT_FOUND)
        return PYTHON_PROPERTY;
    return PYTHON_DECORATED;
}

static unsigned read_decorators(struct outline_reader *reader)
{
    unsigned flags = 0;
    while (take(reader, "@")) {
        flags |= decorator_flags(outline_dotted_name(reader));
        while (!at_line_end(reader))
            advance(reader);
        advance(reader);
    }
    return flags;
}

/* Takes as much of a condition as it needs to tell. */
static bool is_false_at_import(struct outline_reader *reader)
{
    if (looking_at(reader, "lambda"))
        return false;
    struct str name = last_part(outline_dotted_name(reader));
    if (str_is(name, "__name__") && take(reader, "==") && reader->token->kind == PYTHON_STRING &&
        str_is(python_string_body(reader->token), "__main__"))
        advance(reader);
    else if (!str_is(name, "TYPE_CHECKING"))
        return false;
    return at_header_end(reader);
}

static void read_loop_targets(struct outline_reader *reader)
{
    size_t first = reader->bindings.len;
    outline_targets(reader, PYTHON_VARIABLE);
    outline_keep_targets(reader, first, STR_NONE);
}

/* Whether the line is a header that starts with a soft keyword, and not a use of such a name. */
static bool at_match_or_case(const struct outline_reader *reader)
{
    if (looking_at(reader, "case"))
        return reader->in_match;
    if (!looking_at(reader, "match"))
        return false;
    const struct python_token *last = reader->token;
    for (const struct python_token *next;
         (next = token_after(last)) != last && next->kind != PYTHON_NEWLINE;)
        last = next;
    return python_token_is(last, ":");
}

static bool at_compound_statement(const struct outline_reader *reader)
{
    return looking_at(reader, "if") || looking_at(reader, "elif") || looking_at(reader, "else") ||
           looking_at(reader, "try") || looking_at(reader, "except") ||
           looking_at(reader, "finally") || looking_at(reader, "with") ||
           looking_at(reader, "for") || looking_at(reader, "while") || at_match_or_case(reader);
}

/* NOLINTNEXTLINE(misc-no-recursion): PYTHON_MAX_INDENTS bounds it */
static void read_compound_statement(struct outline_reader *reader)
{
    unsigned outer_flags = reader->flags;
    bool outer_is_match = reader->in_match;
    reader->flags |= PYTHON_CONDITIONAL;
    reader->in_match = looking_at(reader, "match");
    if (take(reader, "for"))
        read_loop_targets(reader);
    else if ((take(reader, "if") || take(reader, "elif")) && is_false_at_import(reader))
        reader->flags |= PYTHON_NOT_AT_IMPORT;
    skip_header(reader);
    read_suite(reader);
    reader->flags = outer_flags;
    reader->in_match = outer_is_match;
}

/* NOLINTNEXTLINE(misc-no-recursion): PYTHON_MAX_INDENTS bounds it */
static void read_statement(struct outline_reader *reader)
{
    unsigned flags = read_decorators(reader);
    if (take(reader, "async"))
        flags |= PYTHON_ASYNC;
    if (looking_at(reader, "def"))
        read_function(reader, flags);
    else if (looking_at(reader, "class"))
        read_class(reader, flags);
    else if (at_compound_statement(reader))
        read_compound_statement(reader);
    else if (flags || reader->token->kind == PYTHON_INDENT || reader->token->kind == PYTHON_DEDENT)
        outline_fail(reader, flags ? "expected a definition" : "unexpected indentation");
    else
        outline_simple_statements(reader);
}

static void keep_all(struct outline_reader *reader, struct python_outline *outline)
{
    outline->all_state = reader->all_state;
    outline->all = arena_array(reader->arena, reader->all.len, sizeof *outline->all);
    for (size_t i = 0; i < reader->all.len; i++) {
        const size_t *withdrawn_at = map_get(&reader->withdrawn, reader->all.items[i]);
        if (!withdrawn_at || *withdrawn_at <= i)
            outline->all[outline->all_count++] = reader->all.items[i];
    }
    sort_array(outline->all, outline->all_count, sizeof *outline->all, str_cmp_indirect);
}

bool python_outline_read(struct python_outline *outline, const struct python_file *file,
                         struct arena *arena, struct error *error)
{
    struct outline_reader reader = {file, file->tokens.items, .problem = file->problem,
                                    .arena = arena};
    if (reader.token->kind == PYTHON_COMMENT)
        advance(&reader);
    while (reader.token->kind > PYTHON_ERROR)
        read_statement(&reader);

    *outline = (struct python_outline){.tokens = reader.tokens};
    if (!reader.problem) {
        outline->scope = close_scope(&reader, 0);
        keep_all(&reader, outline);
        outline_find_mentions(outline, file, arena);
    }
    VEC_RELEASE(&reader.bindings);
    VEC_RELEASE(&reader.parameters);
    VEC_RELEASE(&reader.bases);
    VEC_RELEASE(&reader.all);
    map_release(&reader.withdrawn);
    buf_release(&reader.dotted);
    buf_release(&reader.spelling);
    return !reader.problem ||
           FAIL(error, "%s on line %u", reader.problem, (unsigned)reader.token->line);
}
