/* What each name stands for, and the values of paths. */
#include <utf8proc.h>

#include "base/utf8.h"
#include "python/calls/reader.h"

/*
 * A third of all tokens are looked up, so names have a table of their own, in which one of up to
 * 16 bytes is its own key.
 */
static inline struct name_key key_of(struct str name)
{
    const char *end = name.ptr + name.len;
    struct name_key key = {0, name.len};
    uint32_t halves[2];
    if (name.len > 16) {
        key.head = hash_bytes(name);
    } else if (name.len > 8) {
        memcpy(&key.head, name.ptr, 8);
        memcpy(&key.tail, end - 8, 8);
    } else if (name.len >= 4) {
        memcpy(&halves[0], name.ptr, 4);
        memcpy(&halves[1], end - 4, 4);
        key.head = (uint64_t)halves[0] << 32 | halves[1];
    } else if (name.len) {
        key.head =
            (uint8_t)name.ptr[0] << 16 | (uint8_t)name.ptr[name.len / 2] << 8 | (uint8_t)end[-1];
    }
    return key;
}

static inline bool is_ascii(struct str name)
{
    if (name.len > 16)
        return bytes_are_ascii(name);
    struct name_key key = key_of(name);
    return !((key.head | key.tail) & 0x8080808080808080);
}

struct str reader_spelling(struct calls_reader *reader, struct str name)
{
    if (is_ascii(name))
        return name;
    uint8_t *normal = NULL;
    utf8proc_ssize_t len = utf8proc_map((const uint8_t *)name.ptr, (utf8proc_ssize_t)name.len,
                                        &normal, UTF8PROC_COMPOSE | UTF8PROC_COMPAT);
    if (len > 0)
        name = arena_str(&reader->scratch, (struct str){(const char *)normal, (size_t)len});
    free(normal);
    return name;
}

static inline struct name **bucket_of(const struct calls_reader *reader, struct name_key key)
{
    uint64_t hash = ((key.head ^ key.head >> 32) * reader->seed + key.tail) * reader->seed;
    return &reader->buckets[hash >> reader->bucket_shift];
}

static inline struct name *find_name(const struct calls_reader *reader, struct str text)
{
    struct name_key key = key_of(text);
    struct name *name = *bucket_of(reader, key);
    while (name &&
           (name->key.head != key.head || name->key.tail != key.tail || name->len != text.len))
        name = name->next;
    return name;
}

static struct name *add_name(struct calls_reader *reader, struct str text)
{
    struct name_key key = key_of(text);
    struct name **bucket = bucket_of(reader, key),
                *name = arena_alloc(&reader->scratch, sizeof *name);
    *name = (struct name){.key = key, .len = (uint32_t)text.len, .next = *bucket};
    return *bucket = name;
}

static void add_built_in(void *reader, struct str text)
{
    add_name(reader, text)->meaning.value =
        (struct value){.text = text, VALUE_PATH, watch_of(text)};
}

void reader_start_names(struct calls_reader *reader)
{
    static const struct {
        struct str text;
        enum keyword keyword;
    } keywords[] = {
#define KEYWORD(text, kind) {STR_INIT(text), KEYWORD_##kind}
        KEYWORD("None", CONSTANT),   KEYWORD("True", CONSTANT), KEYWORD("False", CONSTANT),
        KEYWORD("lambda", LAMBDA),   KEYWORD("await", PREFIX),  KEYWORD("yield", PREFIX),
        KEYWORD("or", CHOICE),       KEYWORD("and", CHOICE),    KEYWORD("else", ELSE),
        KEYWORD("if", IF),           KEYWORD("in", COMPARE),    KEYWORD("is", COMPARE),
        KEYWORD("not", COMPARE),     KEYWORD("elif", BLOCK),    KEYWORD("while", BLOCK),
        KEYWORD("with", BLOCK),      KEYWORD("try", BLOCK),     KEYWORD("except", BLOCK),
        KEYWORD("finally", BLOCK),   KEYWORD("for", FOR),       KEYWORD("async", ASYNC),
        KEYWORD("def", DEF),         KEYWORD("class", CLASS),   KEYWORD("return", RETURN),
        KEYWORD("import", IMPORT),   KEYWORD("from", FROM),     KEYWORD("global", GLOBAL),
        KEYWORD("nonlocal", GLOBAL), KEYWORD("del", DEL),       KEYWORD("as", OTHER),
        KEYWORD("assert", OTHER),    KEYWORD("raise", OTHER),
    };
    unsigned bits = 7;
    while ((size_t)16 << bits < reader->file->tokens.len)
        bits++;
    reader->buckets = arena_array(&reader->scratch, (size_t)1 << bits, sizeof *reader->buckets);
    reader->bucket_shift = 64 - bits;
    reader->seed = hash_bytes(STR("")) | 1;
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        add_name(reader, keywords[i].text)->keyword = keywords[i].keyword;
    watch_each_in(STR(""), add_built_in, reader);
    add_name(reader, STR("__builtins__"))->meaning.value = value_of_module(reader, STR("builtins"));
}

const struct name *reader_look_up(struct calls_reader *reader, struct str text)
{
    static const struct name unbound;
    const struct name *name = find_name(reader, text);
    if (!name && !is_ascii(text)) {
        name = find_name(reader, reader_spelling(reader, text));
        name = name && name->keyword ? NULL : name;
    }
    return name ? name : &unbound;
}

struct name *reader_enter(struct calls_reader *reader, struct str text)
{
    text = reader_spelling(reader, text);
    struct name *name = find_name(reader, text);
    return name ? name : add_name(reader, text);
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
    for (struct str rest = path, folder; str_cut(rest, '.', &folder, &rest);)
        if (str_ends(folder, STR("vendor")) || str_is(folder, "vendored"))
            return watch_of(rest) ? rest : path;
    return path;
}

struct value value_of_module(struct calls_reader *reader, struct str path)
{
    if (!path.len || path.len > PYTHON_MAX_PATH)
        return (struct value){0};
    if (str_is(path, "builtins") || str_is(path, "__builtin__"))
        return value_of_path(STR(""), WATCH_PREFIX, false);
    path = without_vendor(path);
    struct str top = str_head(path, str_find_byte(path, '.'));
    struct value value =
        value_of_path(path, watch_of(path), !top.len || map_get(reader->packages, top));
    value.foreign = !value.kind;
    return value;
}

struct value value_of_attribute(struct calls_reader *reader, struct value object, struct str name)
{
    struct value value = {0};
    if (object.kind == VALUE_PATH && name.len <= PYTHON_MAX_PATH) {
        name = reader_spelling(reader, name);
        if (str_is(name, "__dict__") || str_is(name, "__call__"))
            return object;
        struct str path = object.text.len && object.text.ptr[object.text.len - 1] != '.'
                              ? reader_join(reader, object.text, ".", name)
                              : reader_join(reader, object.text, "", name);
        value = value_of_path(path, object.watch ? watch_of(path) : WATCH_NONE, object.own);
    }
    /* Many modules import these two, and so pass them on: `shutil.os`. */
    value.foreign = !value.kind && (object.foreign || object.watch == WATCH_PREFIX);
    if (value.foreign && (str_is(name, "os") || str_is(name, "subprocess")))
        value = value_of_module(reader, name);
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
    /* Most variables tell nothing, and hide nothing. */
    if (!value.kind && !value.decoded && !value.foreign && context->scope > 1 &&
        !reader_is_open(reader) && !reader_look_up(reader, text)->len)
        return;
    struct name *name = reader_enter(reader, text);
    struct meaning *meaning = &name->meaning;
    bool is_shared = name->shared_by && name->shared_by == context->symbol;
    bool again = meaning->scope == context->scope || is_shared;
    bool is_global = is_shared ? meaning->scope <= 1 : context->scope == 1;
    if (is_global || (context->exports && value.kind == VALUE_PATH)) {
        struct str owner = is_shared ? STR("@") : context->owner;
        struct str path = reader_join(reader, owner, ".", reader_spelling(reader, text));
        if (path.ptr)
            reader_symbol(reader, path);
        reader_add_alias(reader, path, value);
        /* The symbol stands for both of two things in the wheel. */
        if (again && value.own && !value.watch && meaning->value.own)
            value = value_of_own(path);
    }
    if (!again)
        VEC_PUSH(&reader->hidden, (struct hidden_name){name, *meaning});
    /* Outside functions, a name that may not be bound leaves the built-in in force. */
    if (is_shared ||
        (context->conditional && (again || (context->exports && meaning->value.watch))))
        value = value_of_either(meaning->value, value);
    meaning->best = again ? value_of_either(meaning->best, value) : value;
    meaning->value = value;
    meaning->scope = is_shared ? meaning->scope : context->scope;
}

static bool is_opening(const struct python_token *token)
{
    return sign_of(token) == '(' || sign_of(token) == '[';
}

void reader_bind_targets(struct calls_reader *reader, struct tokens targets, struct value value)
{
    if (targets.end == targets.first + 1 && targets.first->kind == PYTHON_NAME) {
        reader_bind(reader, targets.first->text, value);
        return;
    }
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
        last->name->meaning = last->meaning;
    }
}
