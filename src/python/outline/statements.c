/* The statements of an outline that have no block: imports, assignments and __all__. */
#include "python/form.h"
#include "python/outline/reader.h"

void outline_fail(struct outline_reader *reader, const char *problem)
{
    if (reader->token->kind == PYTHON_ERROR)
        return;
    reader->problem = problem;
    reader->failure =
        (struct python_token){str_head(reader->token->text, 0), reader->token->line, PYTHON_ERROR};
    reader->token = &reader->failure;
}

void outline_expect(struct outline_reader *reader, const char *text)
{
    if (!take(reader, text))
        outline_fail(reader, "invalid syntax");
}

struct str outline_name(struct outline_reader *reader)
{
    struct str name = reader->token->text;
    if (reader->token->kind == PYTHON_NAME)
        advance(reader);
    else
        outline_fail(reader, "expected a name");
    return name;
}

static struct str append_dotted_name(struct outline_reader *reader)
{
    while (reader->token->kind == PYTHON_NAME) {
        buf_add(&reader->dotted, outline_name(reader));
        if (!take(reader, "."))
            break;
        buf_putc(&reader->dotted, '.');
    }
    return buf_str(&reader->dotted);
}

struct str outline_dotted_name(struct outline_reader *reader)
{
    reader->dotted.len = 0;
    return append_dotted_name(reader);
}

void outline_skip_brackets(struct outline_reader *reader)
{
    unsigned level = reader->token->brackets;
    while (reader->token->brackets >= level && !at_line_end(reader))
        advance(reader);
    advance(reader);
}

static void skip_statement(struct outline_reader *reader)
{
    while (!at_statement_end(reader))
        reader->token++;
}

struct python_binding outline_binding(const struct outline_reader *reader,
                                      enum python_binding_kind kind)
{
    return (struct python_binding){.kind = kind,
                                   .flags = reader->flags,
                                   .first_line = reader->token->line,
                                   .last_line = reader->token->line,
                                   .start = outline_offset(reader)};
}

static void bind_name(struct outline_reader *reader, struct python_binding binding, struct str name)
{
    if (!reader->in_class && str_eq(name, STR("__all__")))
        reader->all_state = PYTHON_ALL_DYNAMIC;
    binding.name = arena_str(reader->arena, name);
    VEC_PUSH(&reader->bindings, binding);
}

static void read_import(struct outline_reader *reader)
{
    do {
        struct python_binding binding = outline_binding(reader, PYTHON_IMPORT);
        struct str module = outline_dotted_name(reader);
        struct str name;
        if (take(reader, "as")) {
            binding.flags |= PYTHON_RENAMED;
            name = outline_name(reader);
        } else {
            name = module = str_head(module, str_find_byte(module, '.'));
        }
        if (!module.len)
            outline_fail(reader, "expected a name");
        binding.origin = arena_str(reader->arena, module);
        bind_name(reader, binding, name);
    } while (take(reader, ","));
}

static struct str read_relative_module(struct outline_reader *reader)
{
    reader->dotted.len = 0;
    for (; looking_at(reader, ".") || looking_at(reader, "..."); advance(reader))
        buf_add(&reader->dotted, reader->token->text);
    if (!looking_at(reader, "import"))
        append_dotted_name(reader);
    return arena_str(reader->arena, buf_str(&reader->dotted));
}

static void read_import_from(struct outline_reader *reader)
{
    struct str module = read_relative_module(reader);
    outline_expect(reader, "import");
    bool bracketed = take(reader, "(");
    do {
        struct python_binding binding = outline_binding(reader, PYTHON_IMPORT_FROM);
        struct str name = take(reader, "*") ? STR("*") : outline_name(reader);
        binding.origin = module;
        binding.original_name = arena_str(reader->arena, name);
        if (take(reader, "as")) {
            binding.flags |= PYTHON_RENAMED;
            name = outline_name(reader);
        }
        bind_name(reader, binding, name);
    } while (take(reader, ",") && !looking_at(reader, ")"));
    if (bracketed)
        outline_expect(reader, ")");
}

/* Takes strings that stand side by side, if their value is known. */
static bool read_listed_name(struct outline_reader *reader)
{
    bool any = false;
    reader->dotted.len = 0;
    for (; reader->token->kind == PYTHON_STRING; advance(reader)) {
        if (reader->token->flags & PYTHON_STRING_BYTES ||
            !python_add_string_value(&reader->dotted, reader->token))
            return false;
        any = true;
    }
    if (any)
        VEC_PUSH(&reader->all, arena_str(reader->arena, buf_str(&reader->dotted)));
    return any;
}

/* Takes the rest of a statement, if that is only strings in lists, tuples and sums of them. */
static bool read_listed_names(struct outline_reader *reader)
{
    bool after_value = false;
    while (!at_statement_end(reader)) {
        if (take(reader, "]") || take(reader, ")"))
            after_value = true;
        else if (take(reader, ",") || (after_value && take(reader, "+")))
            after_value = false;
        else if (!after_value && (take(reader, "[") || take(reader, "(")))
            continue;
        else if (after_value || !read_listed_name(reader))
            return false;
    }
    return true;
}

/* Passes an annotation, up to the "=" or the end of the statement. */
static void skip_annotation(struct outline_reader *reader)
{
    while (!at_statement_end(reader) && (reader->token->brackets || !looking_at(reader, "=")))
        advance(reader);
}

/* What follows the name __all__ at the start of a statement. */
static void read_all(struct outline_reader *reader)
{
    if (take(reader, ":"))
        skip_annotation(reader);
    if (at_statement_end(reader) || (take(reader, ".") && looking_at(reader, "sort")))
        return;
    bool removes = take(reader, "remove");
    if (looking_at(reader, "=") && !(reader->flags & PYTHON_CONDITIONAL)) {
        reader->all.len = 0;
        reader->all_state = PYTHON_ALL_ABSENT;
        map_release(&reader->withdrawn);
        reader->withdrawn = (struct map){0};
    }
    size_t known = reader->all.len;
    bool understood = removes || take(reader, "=") || take(reader, "+=") ||
                      take(reader, "extend") || take(reader, "append");
    if (!understood || !read_listed_names(reader)) {
        reader->all.len = known;
        reader->all_state = PYTHON_ALL_DYNAMIC;
    } else if (reader->all_state == PYTHON_ALL_ABSENT) {
        reader->all_state = PYTHON_ALL_LITERAL;
    }
    while (removes && reader->all.len > known) {
        struct str name = reader->all.items[--reader->all.len];
        if (!(reader->flags & PYTHON_CONDITIONAL))
            *map_put(&reader->withdrawn, name, 0) = known;
    }
}

/* Passes attributes, subscripts and calls. Says whether there were any of the last two. */
static bool skip_trailers(struct outline_reader *reader)
{
    bool any = false;
    while (looking_at(reader, "(") || looking_at(reader, "[")) {
        outline_skip_brackets(reader);
        while (take(reader, "."))
            outline_name(reader);
        any = true;
    }
    return any;
}

/* Leaves in `dotted` the whole of what it read, if that is one dotted name, and else nothing. */
bool outline_targets(struct outline_reader *reader, enum python_binding_kind kind)
{
    size_t parts = 0;
    bool after_name = false;
    for (reader->dotted.len = 0;; parts++) {
        if (reader->token->kind == PYTHON_NAME && !after_name) {
            struct python_binding binding = outline_binding(reader, kind);
            binding.name = reader->token->text;
            bool plain = outline_dotted_name(reader).len == binding.name.len;
            if (skip_trailers(reader))
                reader->dotted.len = 0;
            else if (plain)
                VEC_PUSH(&reader->bindings, binding);
            after_name = true;
        } else if (take(reader, ")") || take(reader, "]")) {
            after_name = true;
        } else if (take(reader, ",") ||
                   (!after_name && (take(reader, "(") || take(reader, "[") || take(reader, "*")))) {
            after_name = false;
        } else {
            break;
        }
    }
    if (parts != 1)
        reader->dotted.len = 0;
    return parts && !reader->token->brackets;
}

void outline_keep_targets(struct outline_reader *reader, size_t first, struct str origin)
{
    size_t count = reader->bindings.len;
    reader->bindings.len = first;
    for (size_t i = first; i < count; i++) {
        reader->bindings.items[i].origin = origin;
        bind_name(reader, reader->bindings.items[i], reader->bindings.items[i].name);
    }
}

/* A statement may be an assignment, so each part is read as targets until no "=" follows one. */
static void read_assignment(struct outline_reader *reader)
{
    size_t first = reader->bindings.len;
    size_t certain = first;
    bool unpacks = false;
    while (outline_targets(reader, PYTHON_VARIABLE)) {
        if (certain == first && take(reader, ":")) {
            certain = reader->bindings.len;
            skip_annotation(reader);
            if (!looking_at(reader, "="))
                reader->dotted.len = 0;
        }
        if (!looking_at(reader, "="))
            break;
        unpacks |= !reader->dotted.len;
        certain = reader->bindings.len;
        advance(reader);
    }
    reader->bindings.len = certain;
    bool is_alias = certain > first && !unpacks && at_statement_end(reader);
    outline_keep_targets(reader, first,
                         is_alias ? arena_str(reader->arena, buf_str(&reader->dotted)) : STR_NONE);
}

/* Whether the token is the soft keyword of `type Name = ...`. */
static bool at_type_alias(const struct outline_reader *reader)
{
    if (!looking_at(reader, "type"))
        return false;
    const struct python_token *name = token_after(reader->token), *next = token_after(name);
    return name->kind == PYTHON_NAME && (python_token_is(next, "=") || python_token_is(next, "["));
}

static void read_simple_statement(struct outline_reader *reader)
{
    size_t first = reader->bindings.len;
    const struct python_token *next = token_after(reader->token);
    if (looking_at(reader, "lazy") &&
        (python_token_is(next, "from") || python_token_is(next, "import")))
        advance(reader);
    if (take(reader, "from")) {
        read_import_from(reader);
    } else if (take(reader, "import")) {
        read_import(reader);
    } else if (take(reader, "del")) {
        outline_targets(reader, PYTHON_DELETION);
        outline_keep_targets(reader, first, STR_NONE);
    } else if (!reader->in_class && take(reader, "__all__")) {
        read_all(reader);
    } else if (at_type_alias(reader)) {
        advance(reader);
        bind_name(reader, outline_binding(reader, PYTHON_VARIABLE), reader->token->text);
    } else if (!looking_at(reader, "lambda")) {
        read_assignment(reader);
    }
    skip_statement(reader);
}

void outline_simple_statements(struct outline_reader *reader)
{
    do
        read_simple_statement(reader);
    while (take(reader, ";") && !at_line_end(reader));
    advance(reader);
}
