#include "python/roles.h"

#include "base/utf8.h"
#include "python/annotations.h"
#include "python/typing.h"

struct sorter {
    const struct python_file *file;
    uint8_t *roles;
    struct typing typing;
    struct link {
        uint32_t before, after; /* its neighbours in its block, comments aside */
        bool never_runs;        /* its body: that of `if TYPE_CHECKING`, or of an overload */
    } * links;
};

static const struct python_token *first_of(const struct sorter *sorter, uint32_t index)
{
    return python_first_token(sorter->file, &sorter->file->statements.items[index]);
}

/* Python reads names in their NFKC form, so such a one may be any that matters here. */
static bool has_foreign_names(const struct python_file *file)
{
    if (bytes_are_ascii(file->text))
        return false;
    for (const struct python_token *token = file->tokens.items; token->kind > PYTHON_ERROR; token++)
        if (token->kind == PYTHON_NAME && !bytes_are_ascii(token->text))
            return true;
    return false;
}

static bool holds_bare_doc(struct str text)
{
    for (size_t at; (at = str_find(text, STR("__doc__"))) != STR_NOT_FOUND;
         text = str_skip(text, at + 1))
        if (!str_ends(str_head(text, at), STR(".")))
            return true;
    return false;
}

static bool reads_doc(const struct python_file *file)
{
    if (!holds_bare_doc(file->text))
        return false;
    for (const struct python_token *token = file->tokens.items; token->kind > PYTHON_ERROR;
         token++) {
        const struct python_token *before = token - (token > file->tokens.items);
        if (python_token_is(token, "__doc__") && !python_token_is(before, ".") &&
            !python_token_is(token + 1, "="))
            return true;
        /* In a field, or as a key of globals(). */
        if (token->kind == PYTHON_STRING && holds_bare_doc(token->text) &&
            (token->flags & PYTHON_STRING_FIELDS || python_token_is(before, "[")))
            return true;
    }
    return false;
}

static void mark_prose(struct sorter *sorter, bool docstrings_act)
{
    for (uint32_t i = 0; i < sorter->file->statements.len; i++) {
        const struct python_token *first = first_of(sorter, i);
        bool acts = first->kind == PYTHON_COMMENT ? python_comment_acts(first) : docstrings_act;
        if (!acts && python_statement_is_prose(sorter->file, &sorter->file->statements.items[i]))
            sorter->roles[i] = ROLE_PROSE;
    }
}

static void link_neighbours(struct sorter *sorter)
{
    uint32_t last[PYTHON_MAX_INDENTS + 1] = {PYTHON_NO_STATEMENT}; /* by depth */
    for (uint32_t i = 0; i < sorter->file->statements.len; i++) {
        unsigned depth = sorter->file->statements.items[i].depth;
        sorter->links[i] = (struct link){last[depth], PYTHON_NO_STATEMENT};
        if (first_of(sorter, i)->kind == PYTHON_COMMENT)
            continue;
        if (last[depth] != PYTHON_NO_STATEMENT)
            sorter->links[last[depth]].after = i;
        last[depth] = i;
        last[depth + 1] = PYTHON_NO_STATEMENT;
    }
}

static bool is_decorator(const struct sorter *sorter, uint32_t index)
{
    return index != PYTHON_NO_STATEMENT && python_token_is(first_of(sorter, index), "@");
}

static bool is_overload_mark(const struct sorter *sorter, uint32_t index)
{
    const struct python_token *after =
        is_decorator(sorter, index)
            ? typing_pass(&sorter->typing.overload, first_of(sorter, index) + 1)
            : NULL;
    return after && after->kind == PYTHON_NEWLINE;
}

static struct str name_defined_at(const struct sorter *sorter, uint32_t index)
{
    while (is_decorator(sorter, index))
        index = sorter->links[index].after;
    return index == PYTHON_NO_STATEMENT
               ? STR_NONE
               : python_defined_name(sorter->file, &sorter->file->statements.items[index]);
}

/* One that no other definition follows would be what callers get. */
static bool is_replaced_overload(const struct sorter *sorter, uint32_t index)
{
    const struct link *link = &sorter->links[index];
    if (!is_overload_mark(sorter, link->before) ||
        is_decorator(sorter, sorter->links[link->before].before) ||
        !python_token_is(
            first_of(sorter, index) + python_token_is(first_of(sorter, index), "async"), "def"))
        return false;
    return str_eq(name_defined_at(sorter, index), name_defined_at(sorter, link->after));
}

/* In a function, even a block that never runs makes names local, and may hold a `yield`. */
static bool opens_checking_block(const struct sorter *sorter, uint32_t index)
{
    const struct python_statement *statement = &sorter->file->statements.items[index];
    const struct python_token *token = first_of(sorter, index);
    return python_token_is(token, "if") &&
           (token = typing_pass(&sorter->typing.checking, token + 1)) &&
           python_token_is(token, ":") &&
           (statement->definition == PYTHON_NO_STATEMENT ||
            python_in_class_body(sorter->file, statement));
}

static bool is_placeholder(const struct python_token *value)
{
    const struct python_token *after = python_token_after(value);
    return (python_token_is(value, "...") || python_token_is(value, "None") ||
            python_token_is(value, "True") || python_token_is(value, "False")) &&
           (python_token_is(after, ",") || python_token_is(after, ")"));
}

/* Whether it has no call, decorator or default. */
static bool is_passive(const struct sorter *sorter, uint32_t index)
{
    const struct python_token *token = first_of(sorter, index), *before = token;
    struct str name = python_defined_name(sorter->file, &sorter->file->statements.items[index]);
    if (is_decorator(sorter, index) || is_decorator(sorter, sorter->links[index].before))
        if (!is_overload_mark(sorter,
                              is_decorator(sorter, index) ? index : sorter->links[index].before))
            return false;
    for (; token->kind != PYTHON_NEWLINE; before = token, token = python_token_after(token)) {
        if (before->text.ptr != name.ptr && python_token_acts(token, before))
            return false;
        if (token->brackets && python_token_is(token, "=") &&
            !is_placeholder(python_token_after(token)))
            return false;
    }
    return true;
}

/* Whether its function soon assigns the name. Else the annotation alone would make that local. */
static bool is_bound_below(const struct sorter *sorter, uint32_t index)
{
    enum {
        MOST_STATEMENTS = 50
    };
    const struct python_file *file = sorter->file;
    const struct python_statement *own = &file->statements.items[index];
    const struct python_statement *end =
        file->statements.items + min_size(index + MOST_STATEMENTS, file->statements.len);
    for (const struct python_statement *next = own + 1; next < end; next++)
        for (const struct python_token *token = python_first_token(file, next);
             next->definition == own->definition && token->kind > PYTHON_ERROR &&
             token < file->tokens.items + next->end;
             token++)
            if (str_eq(token->text, first_of(sorter, index)->text) &&
                !python_token_is(token - 1, ".") &&
                ((!token->brackets && python_token_is(token + 1, "=")) ||
                 python_token_is(token - 1, "for") || python_token_is(token - 1, "as") ||
                 (token == python_first_token(file, next) && python_token_is(token + 1, ","))))
                return true;
    return false;
}

/* `x: int` with no value. In a class body that is a field. */
static bool only_annotates(const struct sorter *sorter, uint32_t index)
{
    struct python_untyped walk =
        python_untyped_start(sorter->file, &sorter->file->statements.items[index]);
    if (walk.state != UNTYPED_VARIABLE)
        return false;
    while (walk.state == UNTYPED_VARIABLE)
        python_untyped_next(&walk);
    bool is_local = sorter->file->statements.items[index].definition != PYTHON_NO_STATEMENT &&
                    python_token_is(first_of(sorter, index) + 1, ":");
    return walk.token->kind == PYTHON_NEWLINE && (!is_local || is_bound_below(sorter, index));
}

static void mark_types(struct sorter *sorter, uint32_t index)
{
    uint32_t block = sorter->file->statements.items[index].block;
    struct link *link = &sorter->links[index];
    bool is_overload = is_replaced_overload(sorter, index);
    link->never_runs = is_overload || opens_checking_block(sorter, index) ||
                       (block != PYTHON_NO_STATEMENT && sorter->links[block].never_runs);
    if (link->never_runs ? is_passive(sorter, index) : only_annotates(sorter, index))
        sorter->roles[index] = ROLE_TYPES;
    if (is_overload)
        sorter->roles[link->before] = ROLE_TYPES;
}

/* Backwards, so that one pass reaches all that a statement of code depends on. */
static void spread_code(struct sorter *sorter)
{
    for (uint32_t i = (uint32_t)sorter->file->statements.len; i--;) {
        uint32_t block = sorter->file->statements.items[i].block, before = sorter->links[i].before;
        if (sorter->roles[i] != ROLE_CODE || first_of(sorter, i)->kind == PYTHON_COMMENT)
            continue;
        if (block != PYTHON_NO_STATEMENT)
            sorter->roles[block] = ROLE_CODE;
        if (is_decorator(sorter, before) ||
            (before != PYTHON_NO_STATEMENT && python_token_opens_clause(first_of(sorter, i))))
            sorter->roles[before] = ROLE_CODE;
    }
}

uint8_t *python_statement_roles(const struct python_file *file)
{
    size_t count = file->statements.len;
    struct sorter sorter = {file, xcalloc(count, 1)};
    bool in_doubt = has_foreign_names(file);
    mark_prose(&sorter, in_doubt || reads_doc(file));
    if (in_doubt)
        return sorter.roles;
    sorter.typing = typing_read(file, sorter.roles);
    sorter.links = xreallocarray(NULL, count, sizeof *sorter.links);
    link_neighbours(&sorter);
    for (uint32_t i = 0; i < count; i++)
        if (sorter.roles[i] == ROLE_CODE && first_of(&sorter, i)->kind != PYTHON_COMMENT)
            mark_types(&sorter, i);
    spread_code(&sorter);
    free(sorter.links);
    return sorter.roles;
}
