#include "compare/moves/shape.h"

#include "base/map.h"

struct builder {
    const struct source *source;
    struct arena *arena;
    VEC(struct step) steps;
    VEC(struct unit) units;
    uint32_t unit;                     /* the one at hand */
    uint32_t open[PYTHON_MAX_INDENTS]; /* by depth: the first step of the compound statement */
    unsigned open_count;
    struct map names; /* of the units: the first that has it */
    struct buf name;
};

static bool is_loose(const struct source *source, const struct statement *statement)
{
    return statement->partner == NO_PARTNER &&
           source->lines[statement->lines.first].kept == source->lines[statement->lines.end].kept &&
           source->lines[statement->lines.first].zone % 2 == 0;
}

/* Ends the compound statements of this depth and more. */
static void close_from(struct builder *builder, unsigned depth)
{
    uint32_t end = (uint32_t)builder->steps.len;
    while (builder->open_count > depth) {
        uint32_t first = builder->open[--builder->open_count];
        builder->steps.items[first].end = end;
        struct unit *unit = &builder->units.items[builder->unit];
        if (builder->unit && unit->steps.first == first) {
            unit->steps.end = end;
            builder->unit = unit->parent;
        }
    }
}

/* The step at hand is a def or a class, and its decorators are already there. */
static void open_unit(struct builder *builder, const struct statement *statement)
{
    const struct python_file *file = builder->source->file;
    const struct unit *parent = &builder->units.items[builder->unit];
    uint32_t index = (uint32_t)builder->units.len, first = builder->open[statement->depth];
    builder->name.len = 0;
    python_add_qualified_name(&builder->name, file,
                              (uint32_t)(statement->read - file->statements.items));
    struct unit unit = {
        .name = arena_str(builder->arena, buf_str(&builder->name)),
        .steps.first = first,
        .header = (uint32_t)builder->steps.len,
        .parent = builder->unit,
        .level = parent->level + 1,
        .kind = python_token_is(python_first_token(file, statement->read), "class") ? UNIT_CLASS
                                                                                    : UNIT_FUNCTION,
        .is_conditional = statement->depth != parent->level,
    };
    VEC_PUSH(&builder->units, unit);
    size_t namesake = *map_put(&builder->names, unit.name, index);
    if (namesake != index)
        builder->units.items[index].has_namesake = builder->units.items[namesake].has_namesake =
            true;
    for (builder->unit = index; first < builder->steps.len; first++)
        builder->steps.items[first].unit = index;
}

static void add_step(struct builder *builder, const struct statement *statement, bool is_decorated)
{
    const struct source *source = builder->source;
    const struct python_token *first = python_first_token(source->file, statement->read);
    uint32_t index = (uint32_t)builder->steps.len;
    bool continues = builder->open_count > statement->depth &&
                     (is_decorated || python_token_opens_clause(first));
    close_from(builder, statement->depth + continues);
    while (builder->open_count <= statement->depth)
        builder->open[builder->open_count++] = index;
    if (builder->units.items[builder->unit].kind != UNIT_FUNCTION &&
        python_defined_name(source->file, statement->read).len)
        open_unit(builder, statement);
    struct step step = {
        statement->is_calm ? 0 : hash_bytes(str_skip(statement_form(source, statement), 1)),
        statement->lines,
        source_changed(source, statement->lines),
        .end = index + 1,
        .unit = builder->unit,
        .depth = statement->depth,
        .continues = continues,
        .is_loose = is_loose(source, statement),
    };
    VEC_PUSH(&builder->steps, step);
}

/* Notes the functions that the top level or a class body calls, or decorates with. */
static void mark_called(struct builder *builder)
{
    const struct python_file *file = builder->source->file;
    for (size_t i = 0; i < file->statements.len; i++) {
        const struct python_statement *statement = &file->statements.items[i];
        if (statement->definition != PYTHON_NO_STATEMENT && !python_in_class_body(file, statement))
            continue;
        const struct python_token *first = python_first_token(file, statement);
        bool is_decorator = python_token_is(first, "@");
        struct str defined = python_defined_name(file, statement);
        for (const struct python_token *token = first;
             token + 1 < file->tokens.items + statement->end; token++) {
            bool is_called = python_token_is(token + 1, "(") ? token->text.ptr != defined.ptr
                                                             : is_decorator && token == first + 1;
            const size_t *unit = is_called ? map_get(&builder->names, token->text) : NULL;
            if (unit)
                builder->units.items[*unit].runs_on_import = true;
        }
    }
}

static void mark_free(struct step *steps, uint32_t count)
{
    uint32_t next_fixed = count;
    for (uint32_t i = count; i--;) {
        next_fixed = steps[i].is_loose ? next_fixed : i;
        steps[i].is_free = steps[i].end <= next_fixed;
    }
    bool by_depth[PYTHON_MAX_INDENTS] = {0};
    for (struct step *step = steps; step < steps + count; step++)
        step->is_free = by_depth[step->depth] =
            step->continues ? by_depth[step->depth] : step->is_free;
}

struct shape shape_of(const struct source *source, struct arena *arena)
{
    const struct statement *first = source->statements.items + 1, *statement = first;
    while (statement->read && (statement->depth == DEPTH_NONE || !is_loose(source, statement)))
        statement++;
    if (!statement->read)
        return (struct shape){0};

    struct builder builder = {source, arena};
    VEC_PUSH(&builder.units, (struct unit){0});
    const struct statement *decorator = NULL;
    for (statement = first; statement->read; statement++) {
        if (statement->depth == DEPTH_NONE)
            continue;
        add_step(&builder, statement, decorator && decorator->depth == statement->depth);
        const struct python_token *token = python_first_token(source->file, statement->read);
        decorator = python_token_is(token, "@") ? statement : NULL;
    }
    close_from(&builder, 0);
    builder.units.items->steps.end = (uint32_t)builder.steps.len;
    mark_called(&builder);
    mark_free(builder.steps.items, (uint32_t)builder.steps.len);
    struct shape shape = {
        arena_copy_array(arena, builder.steps.items, builder.steps.len, sizeof(struct step)),
        arena_copy_array(arena, builder.units.items, builder.units.len, sizeof(struct unit)),
        (uint32_t)builder.units.len,
        arena_copy_array(arena, source->changed.items, source->changed.len, sizeof(struct line *)),
    };
    VEC_RELEASE(&builder.steps);
    VEC_RELEASE(&builder.units);
    map_release(&builder.names);
    buf_release(&builder.name);
    return shape;
}
