#include "python/typing.h"

#include "base/map.h"
#include "python/annotations.h"
#include "report/hunk.h"

struct reader {
    const struct python_file *file;
    uint8_t *roles;
    struct map seen; /* the names of the code so far, and "*" after a star import */
    size_t seen_up_to;
    struct str module;
    struct typing typing;
};

static bool is_star_import(const struct python_token *token)
{
    return python_token_is(token, "import") && python_token_is(token + 1, "*");
}

/* Whether a statement before that of `index` may have bound the name. */
static bool is_taken(struct reader *reader, size_t index, struct str name)
{
    for (; reader->seen_up_to < index; reader->seen_up_to++) {
        const struct python_statement *statement =
            &reader->file->statements.items[reader->seen_up_to];
        const struct python_token *token = python_first_token(reader->file, statement);
        for (; reader->roles[reader->seen_up_to] == ROLE_CODE && token->kind != PYTHON_NEWLINE;
             token = python_token_after(token))
            if (token->kind == PYTHON_NAME)
                map_put(&reader->seen, is_star_import(token) ? token[1].text : token->text, 0);
    }
    return map_get(&reader->seen, name) || map_get(&reader->seen, STR("*"));
}

static bool read_module_import(struct reader *reader, size_t index, const struct python_token *name)
{
    name += python_token_is(name + 1, "as") && name[2].kind == PYTHON_NAME ? 2 : 0;
    if (python_token_after(name)->kind != PYTHON_NEWLINE || is_taken(reader, index, name->text))
        return false;
    reader->module = name->text;
    return true;
}

/* Under any other name, `cast` could stand in for a check: it returns what it is given. */
static bool is_plain_alias(struct str name, struct str alias)
{
    return name.ptr[0] != ascii_lower(name.ptr[0]) && str_find(alias, name) != STR_NOT_FOUND;
}

static bool read_names(struct reader *reader, size_t index, const struct python_token *token)
{
    struct typing typing = reader->typing;
    for (; token->kind != PYTHON_NEWLINE; token = python_token_after(token)) {
        if (token->kind == PYTHON_NAME && python_token_is(token + 1, "as") &&
            token[2].kind == PYTHON_NAME && is_plain_alias(token->text, token[2].text))
            token += 2;
        else if (python_token_is(token, typing.checking.name))
            typing.checking.bare = true;
        else if (python_token_is(token, typing.overload.name))
            typing.overload.bare = true;
        if (token->kind == PYTHON_NAME
                ? python_token_is(token, "as") || is_taken(reader, index, token->text)
                : token->text.len != 1 || !strchr("(,)", *token->text.ptr))
            return false;
    }
    reader->typing = typing;
    return true;
}

static bool read_import(struct reader *reader, size_t index, const struct python_token *token)
{
    token += python_token_is(token, "lazy");
    if (python_token_is(token, "import"))
        return python_token_is(token + 1, "typing") && read_module_import(reader, index, token + 1);
    if (!python_token_is(token, "from") || token[1].kind != PYTHON_NAME ||
        !python_token_is(token + 2, "import"))
        return false;
    if (python_token_is(token + 1, "__future__"))
        return python_token_is(token + 3, "annotations") &&
               python_token_after(token + 3)->kind == PYTHON_NEWLINE;
    return python_token_is(token + 1, "typing") &&
           read_names(reader, index, python_token_after(token + 2));
}

/* Whether the name at `token` is tested, decorates, or has something taken from it. */
static bool is_read(const struct python_token *first, const struct python_token *token)
{
    static const char *const leads[] = {"if", "elif", "not", "and", "or", "@"};
    if (python_token_is(token + 1, ".") || python_token_is(token + 1, "import"))
        return true;
    const struct python_token *start = token;
    while (start - first >= 2 && python_token_is(start - 1, "."))
        start -= 2;
    for (size_t i = 0; start > first && i < COUNT_OF(leads); i++)
        if (python_token_is(start - 1, leads[i]))
            return !python_token_is(token + 1, ":=");
    return false;
}

/* Whether no code may give the name another meaning. `in_strings`: not through globals() either. */
static bool keeps_meaning(const struct reader *reader, struct str name, bool in_strings)
{
    const struct python_file *file = reader->file;
    for (size_t i = 0; i < file->statements.len; i++) {
        const struct python_token *first = python_first_token(file, &file->statements.items[i]);
        for (const struct python_token *token = first;
             reader->roles[i] == ROLE_CODE && token->kind > PYTHON_ERROR &&
             token < file->tokens.items + file->statements.items[i].end;
             token++)
            if (token->kind == PYTHON_STRING
                    ? in_strings && str_find(token->text, name) != STR_NOT_FOUND
                    : is_star_import(token) ||
                          (str_eq(token->text, name) && !is_read(first, token)))
                return false;
    }
    return true;
}

static void confirm(const struct reader *reader, struct typing_name *name, bool in_strings)
{
    struct str text = str_from(name->name);
    if ((!name->bare && !reader->module.len) ||
        str_find(reader->file->text, text) == STR_NOT_FOUND ||
        !keeps_meaning(reader, text, in_strings))
        name->bare = false;
    else if (reader->module.len && keeps_meaning(reader, reader->module, false))
        name->module = reader->module;
}

struct typing typing_read(const struct python_file *file, uint8_t *roles)
{
    struct reader reader = {file, roles, .typing = {{"TYPE_CHECKING"}, {"overload"}}};
    for (size_t i = 0; i < file->statements.len; i++) {
        const struct python_statement *statement = &file->statements.items[i];
        if (!statement->depth && read_import(&reader, i, python_first_token(file, statement)))
            roles[i] = ROLE_TYPES;
    }
    confirm(&reader, &reader.typing.checking, true);
    confirm(&reader, &reader.typing.overload, false);
    map_release(&reader.seen);
    return reader.typing;
}

const struct python_token *typing_pass(const struct typing_name *name,
                                       const struct python_token *token)
{
    if (name->module.len && str_eq(token->text, name->module) && python_token_is(token + 1, "."))
        token += 2;
    else if (!name->bare)
        return NULL;
    return python_token_is(token, name->name) ? python_token_after(token) : NULL;
}
