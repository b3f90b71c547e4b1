/* What each name stands for, and the values of paths. */
#include <utf8proc.h>

#include "base/utf8.h"
#include "parse/text.h"
#include "python/calls/reader.h"

struct str reader_spelling(struct calls_reader *reader, struct str name)
{
    if (bytes_are_ascii(name))
        return name;
    uint8_t *normal = NULL;
    utf8proc_ssize_t len = utf8proc_map((const uint8_t *)name.ptr, (utf8proc_ssize_t)name.len,
                                        &normal, UTF8PROC_COMPOSE | UTF8PROC_COMPAT);
    if (len > 0)
        name = arena_str(&reader->scratch, (struct str){(const char *)normal, (size_t)len});
    free(normal);
    return name;
}

static enum keyword keyword_of(struct str name)
{
    static const char *const words[] = {
        [KEYWORD_CONSTANT] = "None True False",
        [KEYWORD_LAMBDA] = "lambda",
        [KEYWORD_PREFIX] = "await yield",
        [KEYWORD_CHOICE] = "or and else",
        [KEYWORD_IF] = "if",
        [KEYWORD_COMPARE] = "in is not",
    };
    if (!python_is_keyword(name))
        return KEYWORD_NONE;
    enum keyword word = KEYWORD_CONSTANT;
    while (word < KEYWORD_OTHER && !text_is_listed(name, words[word]))
        word++;
    return word;
}

/* A name that nothing has bound is a built-in, if it is anything. */
static size_t add_name(struct calls_reader *reader, struct str text, enum keyword word)
{
    size_t index = *map_put(&reader->by_name, text, reader->names.len);
    if (index < reader->names.len)
        return index;
    struct name name = {.keyword = word};
    enum watch watch = watch_of(text);
    if (watch > WATCH_PREFIX)
        name.value = (struct value){.text = text, VALUE_PATH, watch};
    else if (str_is(text, "__builtins__"))
        name.value = value_of_module(reader, STR("builtins"));
    VEC_PUSH(&reader->names, name);
    return index;
}

struct name *reader_look_up(struct calls_reader *reader, struct str name)
{
    const size_t *known = map_get(&reader->by_name, name);
    size_t index =
        known ? *known : add_name(reader, reader_spelling(reader, name), keyword_of(name));
    return &reader->names.items[index];
}

struct str reader_join(struct calls_reader *reader, struct str a, const char *between, struct str b)
{
    size_t gap = strlen(between), len = a.len + gap + b.len;
    if (len > PYTHON_MAX_PATH || !reader_spend(reader, len / 16))
        return STR_NONE;
    char *text = arena_alloc(&reader->scratch, len + 1);
    memcpy(text, a.len ? a.ptr : "", a.len);
    memcpy(text + a.len, between, gap);
    memcpy(text + a.len + gap, b.len ? b.ptr : "", b.len);
    return (struct str){text, len};
}

static struct value value_of_path(struct str path, enum watch watch, bool own)
{
    if (!path.ptr || (!watch && !own))
        return (struct value){0};
    return (struct value){.text = path, VALUE_PATH, watch, own};
}

/* A vendored copy of a watched library counts as that library. */
static struct str without_vendor(struct str path)
{
    size_t at = str_find(path, STR("vendor"));
    struct str folder, rest;
    return str_cut(str_skip(path, at), '.', &folder, &rest) && watch_of(rest) ? rest : path;
}

struct value value_of_module(struct calls_reader *reader, struct str path)
{
    if (str_is(path, "builtins") || str_is(path, "__builtin__"))
        return value_of_path(STR(""), WATCH_PREFIX, false);
    path = without_vendor(path);
    struct str top = str_head(path, str_find_byte(path, '.'));
    return value_of_path(path, watch_of(path), !top.len || map_get(reader->packages, top));
}

struct value value_of_attribute(struct calls_reader *reader, struct value object, struct str name)
{
    struct value value = {0};
    if (object.kind == VALUE_PATH) {
        name = reader_spelling(reader, name);
        if (str_is(name, "__dict__") || str_is(name, "__call__"))
            return object;
        bool needs_dot = object.text.len && !str_ends(object.text, STR("."));
        struct str path = reader_join(reader, object.text, needs_dot ? "." : "", name);
        value = value_of_path(path, object.watch ? watch_of(path) : WATCH_NONE, object.own);
    }
    value.decoded = object.decoded;
    return value;
}

struct value value_of_result(struct calls_reader *reader, struct value callee)
{
    struct str path = reader_join(reader, callee.text, "()", STR(""));
    return value_of_path(path, callee.watch ? watch_of(path) : WATCH_NONE, callee.own);
}

static int rank_of(const struct value *value)
{
    return value->kind + (value->watch != WATCH_NONE) + watch_is_call(value->watch);
}

struct value value_of_either(struct value a, struct value b)
{
    struct value value = rank_of(&a) > rank_of(&b) ? a : b;
    value.decoded = a.decoded || b.decoded;
    value.plain = a.plain && b.plain;
    return value;
}

void reader_bind(struct calls_reader *reader, struct str text, struct value value)
{
    const struct context *context = &reader->context;
    struct name *name = reader_look_up(reader, text);
    bool again = name->scope == context->scope;
    if (name->shared_by && name->shared_by == context->symbol) {
        if (name->scope <= 1)
            reader_add_alias(reader, reader_join(reader, STR("@"), ".", text), value);
        name->best = name->value = value_of_either(name->value, value);
        return;
    }
    if (context->exports && value.kind == VALUE_PATH) {
        struct str path = reader_join(reader, context->owner, ".", reader_spelling(reader, text));
        reader_add_alias(reader, path, value);
        /* The symbol stands for both of two things in the wheel. */
        if (again && value.own && !value.watch && name->value.own)
            value = value_of_own(path);
    }
    if (!again)
        VEC_PUSH(&reader->hidden, (struct hidden_name){name - reader->names.items, *name});
    /* Outside functions, a name that may not be bound leaves the built-in in force. */
    if (context->conditional && (again || (context->exports && name->value.watch)))
        value = value_of_either(name->value, value);
    name->best = again ? value_of_either(name->best, value) : value;
    name->value = value;
    name->scope = context->scope;
}

static bool is_opening(const struct python_token *token)
{
    return sign_of(token) == '(' || sign_of(token) == '[';
}

void reader_bind_targets(struct calls_reader *reader, struct tokens targets, struct value value)
{
    bool unpacks = false;
    for (const struct python_token *token = targets.first; token < targets.end; token++)
        unpacks |= sign_of(token) == ',';
    size_t position = 0;
    for (const struct python_token *token = targets.first; token < targets.end; token++) {
        position += sign_of(token) == ',';
        if (token->kind != PYTHON_NAME)
            continue;
        if (is_opening(token + 1)) {
            for (unsigned outside = token++->brackets; token < targets.end; token++)
                if (token->brackets == outside)
                    break;
        } else if (sign_of(token + 1) != '.' &&
                   (token == targets.first || sign_of(token - 1) != '.')) {
            bool known = value.kind == VALUE_SEQUENCE && position < value.count;
            reader_bind(reader, token->text,
                        !unpacks ? value
                        : known  ? value.items[position]
                                 : (struct value){.decoded = value.decoded});
        }
    }
}

void reader_unbind(struct calls_reader *reader, size_t hidden)
{
    while (reader->hidden.len > hidden) {
        const struct hidden_name *last = &reader->hidden.items[--reader->hidden.len];
        reader->names.items[last->index] = last->name;
    }
}
