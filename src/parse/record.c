#include "parse/record.h"

#include <nettle/base16.h>
#include <nettle/base64.h>

#define BASE64_DIGITS(size) ((8 * (size) + 5) / 6)

#include "base/alloc.h"

/* A row's fields, joined by commas, and where the first and the last two of those commas are. */
struct fields {
    struct str text;
    size_t first_comma, commas[2];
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
    return (struct record_reader){.lines = text_lines_of(text, BREAKS_SPLITLINES)};
}

void record_reader_release(struct record_reader *reader)
{
    buf_release(&reader->unquoted);
    buf_release(&reader->first_field);
}

static void note_comma(struct fields *fields, size_t offset)
{
    fields->commas[0] = fields->commas[1];
    fields->commas[1] = offset;
    if (!fields->comma_count++)
        fields->first_comma = offset;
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

/* pip splits the text into lines first, so it loses the breaks in a quoted field. */
static struct str without_breaks(struct str field, struct buf *out)
{
    struct text_lines lines = {field, BREAKS_SPLITLINES};
    out->len = 0;
    for (struct str line; text_next_line(&lines, &line);)
        buf_add(out, line);
    return buf_str(out);
}

bool record_next(struct record_reader *reader, struct record_row *row)
{
    struct str line;
    if (!text_next_line(&reader->lines, &line))
        return false;
    *row = (struct record_row){.first_line = reader->lines.number};
    bool quoted = str_find_byte(line, '"') != STR_NOT_FOUND;
    struct fields fields = quoted ? split_quoted(reader, line) : split_plain(line);
    name_fields(fields, row);
    row->pip_path = fields.comma_count ? str_head(fields.text, fields.first_comma) : fields.text;
    if (quoted)
        row->pip_path = without_breaks(row->pip_path, &reader->first_field);
    row->field_count = line.len ? fields.comma_count + 1 : 0;
    row->last_line = reader->lines.number;
    return true;
}

/* nettle skips white space, which then leaves the digest short. */
static bool decode_hex(struct str text, struct record_hash *hash)
{
    struct base16_decode_ctx state;
    size_t size = hash->size;
    base16_decode_init(&state);
    return text.len == BASE16_ENCODE_LENGTH(hash->size) &&
           base16_decode_update(&state, &size, hash->bytes, text.len, text.ptr) &&
           size == hash->size;
}

/* Without its padding. Bits that are left over must be zero, as an added "=" has nettle check. */
static bool decode_base64(struct str text, struct record_hash *hash)
{
    char digits[BASE64_DIGITS(DIGEST_MAX_SIZE)];
    size_t size = hash->size;
    if (text.len != BASE64_DIGITS(size))
        return false;
    for (size_t i = 0; i < text.len; i++)
        digits[i] = (char)(text.ptr[i] == '+' ? '-' : text.ptr[i] == '/' ? '_' : text.ptr[i]);
    struct base64_decode_ctx state;
    base64url_decode_init(&state);
    return base64_decode_update(&state, &size, hash->bytes, text.len, digits) &&
           size == hash->size &&
           (size % 3 == 0 || base64_decode_single(&state, hash->bytes, '=') == 0);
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
        bool valid = decode_base64(value, &hash) || decode_hex(value, &hash);
        hash.state = valid ? RECORD_HASH_VALID : RECORD_HASH_MALFORMED;
    }
    return hash;
}

void record_add_digest(struct buf *out, const uint8_t *bytes, size_t size)
{
    struct base64_encode_ctx state;
    char *text = buf_reserve(out, BASE64_ENCODE_LENGTH(size) + BASE64_ENCODE_FINAL_LENGTH);
    base64url_encode_init(&state);
    base64_encode_final(&state, text + base64_encode_update(&state, text, size, bytes));
    out->len += BASE64_DIGITS(size);
}
