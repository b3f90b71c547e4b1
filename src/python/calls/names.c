/* What each name stands for, and the values of paths. */
#include "base/scan.h"
#include "base/utf8.h"
#include "python/calls/reader.h"

/*
 * A third of all tokens are looked up, so names have a table of their own, in which one of up to
 * 16 bytes is its own key. No name holds a zero.
 */
static inline struct name_key key_of(const struct calls_reader *reader, struct str name)
{
    static const scan_block places = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    if (__builtin_expect(name.len > SCAN_BYTES, 0))
        return (struct name_key){hash_bytes(name)};
    /* In the source, what follows the name may be read with it. */
    struct str source = reader->file->text;
    bool in_source = (uintptr_t)name.ptr - (uintptr_t)source.ptr < source.len;
    scan_block bytes =
        scan_before(name.ptr, in_source ? source.ptr + source.len : name.ptr + name.len);
    bytes &= places < (int8_t)name.len;
    struct name_key key;
    memcpy(&key, &bytes, sizeof key);
    return key;
}

struct str reader_normal_form(struct calls_reader *reader, struct str name)
{
    if (bytes_are_ascii(name))
        return name;
    struct buf normal = {0};
    utf8_add_normal(&normal, name, UTF8_NFKC);
    name = arena_str(&reader->scratch, buf_str(&normal));
    buf_release(&normal);
    return name;
}

static inline struct name **bucket_of(const struct calls_reader *reader, struct name_key key)
{
    uint64_t hash = ((key.head ^ key.head >> 32) * reader->seed + key.tail) * reader->seed;
    return &reader->buckets[hash >> reader->bucket_shift];
}

/* Ends each chain, so that the usual miss takes no other way than the usual hit. */
static struct name unbound;

static inline bool has_key(const struct name *name, struct name_key key)
{
    return !((name->key.head ^ key.head) | (name->key.tail ^ key.tail));
}

static inline struct name *find_name(const struct calls_reader *reader, struct name_key key)
{
    struct name *name = *bucket_of(reader, key);
    while (!has_key(name, key) & (name->next != NULL))
        name = name->next;
    return has_key(name, key) ? name : &unbound;
}

static struct name *add_name(struct calls_reader *reader, struct name_key key)
{
    struct name **bucket = bucket_of(reader, key),
                *name = arena_alloc(&reader->scratch, sizeof *name);
    *name = (struct name){.key = key, .next = *bucket == &unbound ? NULL : *bucket};
    return *bucket = name;
}

static void add_built_in(void *reader, struct str text)
{
    reader_enter(reader, text)->meaning.value = value_of_path(text, watch_of(text), false);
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
    unsigned bits = 8;
    while ((size_t)4 << bits < reader->file->tokens.len)
        bits++;
    reader->buckets = arena_alloc(&reader->scratch, sizeof *reader->buckets << bits);
    for (size_t i = 0; i < (size_t)1 << bits; i++)
        reader->buckets[i] = &unbound;
    reader->is_ascii = bytes_are_ascii(reader->file->text);
    reader->bucket_shift = 64 - bits;
    reader->seed = hash_bytes(STR("")) | 1;
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        reader_enter(reader, keywords[i].text)->keyword = keywords[i].keyword;
    watch_each_in(STR(""), add_built_in, reader);
    reader_enter(reader, STR("__builtins__"))->meaning.value =
        value_of_module(reader, STR("builtins"));
}

const struct name *reader_look_up(struct calls_reader *reader, struct str text)
{
    const struct name *name = find_name(reader, key_of(reader, text));
    if (!reader->is_ascii && name == &unbound && !bytes_are_ascii(text)) {
        name = find_name(reader, key_of(reader, reader_spelling(reader, text)));
        name = name->keyword ? &unbound : name;
    }
    return name;
}

struct name *reader_enter(struct calls_reader *reader, struct str text)
{
    struct name_key key = key_of(reader, reader_spelling(reader, text));
    struct name *name = find_name(reader, key);
    return name != &unbound ? name : add_name(reader, key);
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
        struct str owner = value_text(object);
        struct str path = owner.len && !str_ends(owner, STR("."))
                              ? reader_join(reader, owner, ".", name)
                              : reader_join(reader, owner, "", name);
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
    struct str path = reader_join(reader, value_text(callee), "()", STR(""));
    return value_of_path(path, callee.watch ? watch_of(path) : WATCH_NONE, callee.own);
}

static int rank_of(struct value value)
{
    return value.kind + (value.watch != WATCH_NONE) + watch_is_call(value.watch);
}

struct value value_of_either(struct value a, struct value b)
{
    struct value value = rank_of(a) > rank_of(b) ? a : b;
    value.decoded = a.decoded || b.decoded;
    value.plain = a.plain && b.plain;
    return value;
}

void reader_bind(struct calls_reader *reader, struct str text, struct value value)
{
    const struct context *context = &reader->context;
    /* Most variables tell nothing, and hide nothing. */
    if (!value.kind && !value.decoded && !value.foreign && context->scope > 1 &&
        !reader_is_open(reader) && reader_look_up(reader, text) == &unbound)
        return;
    struct name *name = reader_enter(reader, text);
    struct meaning *meaning = &name->meaning;
    bool is_shared = name->shared_by && name->shared_by == context->symbol;
    bool again = meaning->scope == context->scope || is_shared;
    /* A value that the short cut above passed over may still stand. */
    if (context->conditional && !again && context->scope > 1)
        value.plain = false;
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
    return token->lead == '(' || token->lead == '[';
}

void reader_bind_targets(struct calls_reader *reader, struct tokens targets, struct value value)
{
    if (targets.end == targets.first + 1 && targets.first->kind == PYTHON_NAME) {
        reader_bind(reader, targets.first->text, value);
        return;
    }
    bool unpacks = false;
    for (const struct python_token *token = targets.first; token < targets.end; token++)
        unpacks |= token->lead == ',';
    size_t position = 0;
    for (const struct python_token *token = targets.first; token < targets.end; token++) {
        position += token->lead == ',';
        if (token->kind != PYTHON_NAME)
            continue;
        if (is_opening(token + 1)) {
            for (unsigned outside = token++->brackets; token < targets.end; token++)
                if (token->brackets == outside)
                    break;
        } else if (token[1].lead != '.' && (token == targets.first || token[-1].lead != '.')) {
            bool known = value.kind == VALUE_SEQUENCE && position < value.len;
            reader_bind(reader, token->text,
                        !unpacks ? value
                        : known  ? value_item(value, position)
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
