/* Compiled Python that no source in the wheel accounts for. */
#include "base/buf.h"
#include "base/cursor.h"
#include "review/facts.h"

static bool is_bytecode(const struct member *member)
{
    return member && member->place.language == LANGUAGE_BYTECODE;
}

/*
 * Python passes over dated bytecode, because an install gives the source a new date. Bytecode
 * that has a hash in place of the date (PEP 552) stays valid, whatever code it holds.
 */
static bool is_hash_based(struct str bytes)
{
    enum {
        FIRST_MAGIC_WITH_FLAGS = 3392,
        FIRST_MAGIC_OF_PYTHON_2 = 20000,
    };
    struct cursor cursor = cursor_at(bytes, 0);
    uint16_t magic = cursor_u16(&cursor);
    cursor_skip(&cursor, 2);
    /* PyPy's numbers are below those of CPython 3. */
    bool has_flags =
        magic < 3000 || (magic >= FIRST_MAGIC_WITH_FLAGS && magic < FIRST_MAGIC_OF_PYTHON_2);
    return has_flags && (cursor_u32(&cursor) & 1);
}

static void *start(struct review *review)
{
    return arena_array(&review->scratch, review->pair_count, sizeof(bool));
}

static void inspect(void *state, struct pair *pair, struct inspection *inspection)
{
    (void)inspection;
    bool *hash_based = state;
    if (is_bytecode(pair->new) && pair->new_content.state != CONTENT_UNREADABLE)
        hash_based[pair->index] = is_hash_based(pair->new_content.bytes);
}

/* The source of a/b.pyc and of a/__pycache__/b.cpython-312.pyc is a/b.py. */
static bool has_source(const struct wheel *wheel, const struct member *bytecode)
{
    struct str name = str_basename(bytecode->path), folder = str_dirname(bytecode->path);
    bool is_cached = str_is(str_basename(folder), "__pycache__");
    folder = is_cached ? str_dirname(folder) : folder;
    struct buf path = {0};
    buf_add(&path, folder);
    buf_puts(&path, folder.len ? "/" : "");
    buf_add(&path,
            str_head(name, is_cached ? str_find_byte(name, '.') : str_rfind_byte(name, '.')));
    buf_puts(&path, ".py");
    bool found = wheel_find(wheel, buf_str(&path));
    buf_release(&path);
    return found;
}

static void check_pair(struct review *review, const struct pair *pair, bool hash_based)
{
    bool with_source = has_source(review->new, pair->new);
    if (with_source && !hash_based)
        return;
    if (pair->same_content && is_bytecode(pair->old) &&
        str_eq(pair->old->place.target, pair->new->place.target) &&
        has_source(review->old, pair->old) == with_source)
        return;
    struct finding finding = {FINDING_BYTECODE_ONLY, .member = pair->new->path,
                              .subject = pair->new->path};
    review_add(review, finding, "%.*s (%s)", STR_ARG(finding.member),
               with_source ? "hash-based, so Python can run it in place of its source"
                           : "no source");
}

static void conclude(void *state, struct review *review)
{
    const bool *hash_based = state;
    for (size_t i = 0; i < review->pair_count; i++)
        if (is_bytecode(review->pairs[i].new))
            check_pair(review, &review->pairs[i], hash_based[i]);
}

const struct check check_bytecode = {start, inspect, conclude};
