#include "parse/certificates.h"

#include <nettle/base64.h>

#include "base/buf.h"
#include "base/cursor.h"

enum {
    TAG_VERSION = 0xa0,
    FIELDS_BEFORE_SUBJECT = 4, /* serial number, signature, issuer and validity */
};

/* Takes one DER element off `*rest` and gives its contents, which are empty if it is damaged. */
static struct str take_element(struct str *rest)
{
    struct cursor cursor = {*rest, .big_endian = true};
    cursor_skip(&cursor, 1);
    uint8_t first = cursor_u8(&cursor);
    struct str contents =
        cursor_bytes(&cursor, first < 0x80 ? first : cursor_uint(&cursor, first & 0x7f));
    *rest = cursor.failed ? STR_NONE : str_skip(*rest, cursor.at);
    return contents;
}

static struct str subject_name(struct str der)
{
    struct str certificate = take_element(&der), fields = take_element(&certificate);
    bool has_version = fields.len && (uint8_t)fields.ptr[0] == TAG_VERSION;
    for (int i = 0; i < FIELDS_BEFORE_SUBJECT + has_version; i++)
        take_element(&fields);
    struct str name = STR_NONE;
    for (struct str subject = take_element(&fields); subject.len;) {
        struct str set = take_element(&subject), attribute = take_element(&set);
        struct str id = take_element(&attribute), value = take_element(&attribute);
        if (str_eq(id, STR("\x55\4\3")) || (!name.len && str_eq(id, STR("\x55\4\12"))))
            name = value;
    }
    return name;
}

static bool is_boundary(struct str line, struct str opening)
{
    return str_eat(&line, opening) && str_eat_end(&line, STR("CERTIFICATE-----")) &&
           (!line.len || str_is(line, "TRUSTED ") || str_is(line, "X509 "));
}

/* Text that is no base64 is known by the text itself. */
static void add_certificate(struct certificates *list, struct certificate certificate,
                            struct str base64, struct arena *arena)
{
    struct base64_decode_ctx decoder;
    struct buf der = {0};
    base64_decode_init(&decoder);
    uint8_t *into = (uint8_t *)buf_reserve(&der, BASE64_DECODE_LENGTH(base64.len) + 1);
    size_t length = der.cap;
    if (base64_decode_update(&decoder, &length, into, base64.len, base64.ptr))
        der.len = length;
    certificate.digest = sha256_of(der.len ? buf_str(&der) : base64);
    certificate.name =
        arena_str(arena, certificate.name.len ? certificate.name : subject_name(buf_str(&der)));
    VEC_PUSH(list, certificate);
    buf_release(&der);
}

void certificates_read(struct certificates *list, struct str text, struct arena *arena)
{
    if (str_find(text, STR("CERTIFICATE-----")) == STR_NOT_FOUND)
        return;
    str_eat(&text, STR("\xef\xbb\xbf"));
    struct certificate next = {0};
    const char *body = NULL;
    uint32_t number = 1;
    for (struct str line; str_next(&text, '\n', &line); number++) {
        struct str trimmed = str_trim(line);
        if (str_eat(&trimmed, STR("# Label: \""))) {
            str_eat_end(&trimmed, STR("\""));
            next.name = trimmed;
        } else if (trimmed.ptr == line.ptr && is_boundary(trimmed, STR("-----BEGIN "))) {
            next.first_line = number;
            body = text.ptr;
        } else if (body && is_boundary(trimmed, STR("-----END "))) {
            next.last_line = number;
            add_certificate(list, next, (struct str){body, (size_t)(line.ptr - body)}, arena);
            next = (struct certificate){0};
            body = NULL;
        }
    }
}
