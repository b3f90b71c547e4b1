#include "parse/record.h"

#include "base/alloc.h"

/* A row's fields, joined by commas, and where the last two of those commas are. */
struct fields {
    struct str text;
    size_t commas[2];
    size_t comma_count;
};

enum csv_state {
    AT_FIELD_START,
    IN_FIELD,
    IN_QUOTES,
    AFTER_QUOTE,
};

struct record_reader record_reader_of(struct str text)
{
    return (struct record_reader){.lines = text_lines_of(text, BREAKS_UNIVERSAL)};
}

void record_reader_release(struct record_reader *reader)
{
    buf_release(&reader->unquoted);
}

static void note_comma(struct fields *fields, size_t offset)
{
    fields->commas[0] = fields->commas[1];
    fields->commas[1] = offset;
    fields->comma_count++;
}

static struct fields split_plain(struct str line)
{
    struct fields fields = {.text = line};
    for (size_t at = 0, ahead; (ahead = str_find_byte(str_skip(line, at), ',')) != STR_NOT_FOUND;
         at += ahead + 1)
        note_comma(&fields, at + ahead);
    return fields;
}

static enum csv_state read_byte(enum csv_state state, char byte, struct buf *out,
                                struct fields *fields)
{
    if (byte == '"' && state == AT_FIELD_START)
        return IN_QUOTES;
    if (byte == '"' && state == IN_QUOTES)
        return AFTER_QUOTE;
    buf_putc(out, byte);
    if (state == IN_QUOTES || (byte == '"' && state == AFTER_QUOTE))
        return IN_QUOTES;
    if (byte != ',')
        return IN_FIELD;
    note_comma(fields, out->len - 1);
    return AT_FIELD_START;
}

/* A quoted field may run on over further lines. */
static struct fields split_quoted(struct record_reader *reader, struct str line)
{
    struct fields fields = {0};
    struct buf *out = &reader->unquoted;
    enum csv_state state = AT_FIELD_START;
    out->len = 0;
    do {
        for (size_t i = 0; i < line.len; i++)
            state = read_byte(state, line.ptr[i], out, &fields);
        const char *ending = line.ptr + line.len;
        if (state == IN_QUOTES)
            buf_add(out, (struct str){ending, (size_t)(reader->lines.rest.ptr - ending)});
    } while (state == IN_QUOTES && text_next_line(&reader->lines, &line));
    fields.text = buf_str(out);
    return fields;
}

static void name_fields(struct fields fields, struct record_row *row)
{
    struct str rest = fields.text;
    if (fields.comma_count >= 2) {
        row->size = str_trim(str_skip(rest, fields.commas[1] + 1));
        rest = str_head(rest, fields.commas[1]);
    }
    if (fields.comma_count >= 1) {
        size_t comma = fields.commas[fields.comma_count == 1];
        row->hash = str_trim(str_skip(rest, comma + 1));
        rest = str_head(rest, comma);
    }
    row->path = rest;
}

bool record_next(struct record_reader *reader, struct record_row *row)
{
    for (struct str line; text_next_line(&reader->lines, &line);) {
        *row = (struct record_row){.first_line = reader->lines.number};
        bool quoted = str_find_byte(line, '"') != STR_NOT_FOUND;
        name_fields(quoted ? split_quoted(reader, line) : split_plain(line), row);
        row->last_line = reader->lines.number;
        if (str_trim(row->path).len || row->hash.len || row->size.len)
            return true;
    }
    return false;
}

/* The value of a digit, plus one; zero for any other byte. Tables, as digits come at random. */
#define RUN_2(first, value) [first] = (value) + 1, [(first) + 1] = (value) + 2
#define RUN_6(first, value) \
    RUN_2(first, value), RUN_2((first) + 2, (value) + 2), RUN_2((first) + 4, (value) + 4)
#define RUN_10(first, value) \
    RUN_6(first, value), RUN_2((first) + 6, (value) + 6), RUN_2((first) + 8, (value) + 8)
#define RUN_26(first, value) \
    RUN_10(first, value), RUN_10((first) + 10, (value) + 10), RUN_6((first) + 20, (value) + 20)

static const uint8_t hex_digits[256] = {RUN_10('0', 0), RUN_6('a', 10), RUN_6('A', 10)};
static const uint8_t base64_digits[256] = {
    RUN_26('A', 0), RUN_26('a', 26), RUN_10('0', 52), ['-'] = 63,
    ['+'] = 63,     ['_'] = 64,      ['/'] = 64,
};

/* Fills the digest from digits of `width` bits each. Bits that are left over must be zero. */
static bool decode(struct str text, const uint8_t *digits, unsigned width, struct record_hash *hash)
{
    if (text.len != (8 * hash->size + width - 1) / width)
        return false;
    unsigned pending = 0, pending_bits = 0;
    uint8_t *next = hash->bytes;
    for (size_t i = 0; i < text.len; i++) {
        unsigned digit = digits[(uint8_t)text.ptr[i]];
        if (!digit)
            return false;
        pending = pending << width | (digit - 1);
        pending_bits += width;
        if (pending_bits >= 8) {
            pending_bits -= 8;
            *next++ = (uint8_t)(pending >> pending_bits);
            pending &= (1U << pending_bits) - 1;
        }
    }
    return pending == 0;
}

struct record_hash record_hash_parse(struct str field)
{
    static const struct {
        struct str name;
        enum digest_kind kind;
        size_t size;
    } algorithms[] = {
        {STR_INIT("sha256"), DIGEST_SHA256, 32},
        {STR_INIT("sha384"), DIGEST_SHA384, 48},
        {STR_INIT("sha512"), DIGEST_SHA512, 64},
    };
    struct record_hash hash = {.state = field.len ? RECORD_HASH_UNKNOWN : RECORD_HASH_ABSENT};
    struct str value;
    str_cut(field, '=', &hash.algorithm, &value);
    while (str_eat_end(&value, STR("=")))
        continue;
    for (size_t i = 0; i < COUNT_OF(algorithms); i++) {
        if (!str_eq_nocase(hash.algorithm, algorithms[i].name))
            continue;
        hash.kind = algorithms[i].kind;
        hash.size = algorithms[i].size;
        bool valid = decode(value, base64_digits, 6, &hash) || decode(value, hex_digits, 4, &hash);
        hash.state = valid ? RECORD_HASH_VALID : RECORD_HASH_MALFORMED;
    }
    return hash;
}

void record_add_digest(struct buf *out, const uint8_t *bytes, size_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
    for (size_t bit = 0; bit < 8 * size; bit += 6) {
        size_t at = bit / 8;
        unsigned window = (unsigned)bytes[at] << 8 | (at + 1 < size ? bytes[at + 1] : 0);
        buf_putc(out, digits[window >> (10 - bit % 8) & 63]);
    }
}
