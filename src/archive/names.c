/* From the name in an archive to the path that pip installs. */
#include <utf8proc.h>
#include <zlib.h>

#include "archive/directory.h"
#include "base/utf8.h"

/* The upper half of code page 437. Python leaves the lower half as it is, control codes too. */
static const uint16_t cp437[128] = {
    0x00c7, 0x00fc, 0x00e9, 0x00e2, 0x00e4, 0x00e0, 0x00e5, 0x00e7, 0x00ea, 0x00eb, 0x00e8, 0x00ef,
    0x00ee, 0x00ec, 0x00c4, 0x00c5, 0x00c9, 0x00e6, 0x00c6, 0x00f4, 0x00f6, 0x00f2, 0x00fb, 0x00f9,
    0x00ff, 0x00d6, 0x00dc, 0x00a2, 0x00a3, 0x00a5, 0x20a7, 0x0192, 0x00e1, 0x00ed, 0x00f3, 0x00fa,
    0x00f1, 0x00d1, 0x00aa, 0x00ba, 0x00bf, 0x2310, 0x00ac, 0x00bd, 0x00bc, 0x00a1, 0x00ab, 0x00bb,
    0x2591, 0x2592, 0x2593, 0x2502, 0x2524, 0x2561, 0x2562, 0x2556, 0x2555, 0x2563, 0x2551, 0x2557,
    0x255d, 0x255c, 0x255b, 0x2510, 0x2514, 0x2534, 0x252c, 0x251c, 0x2500, 0x253c, 0x255e, 0x255f,
    0x255a, 0x2554, 0x2569, 0x2566, 0x2560, 0x2550, 0x256c, 0x2567, 0x2568, 0x2564, 0x2565, 0x2559,
    0x2558, 0x2552, 0x2553, 0x256b, 0x256a, 0x2518, 0x250c, 0x2588, 0x2584, 0x258c, 0x2590, 0x2580,
    0x03b1, 0x00df, 0x0393, 0x03c0, 0x03a3, 0x03c3, 0x00b5, 0x03c4, 0x03a6, 0x0398, 0x03a9, 0x03b4,
    0x221e, 0x03c6, 0x03b5, 0x2229, 0x2261, 0x00b1, 0x2265, 0x2264, 0x2320, 0x2321, 0x00f7, 0x2248,
    0x00b0, 0x2219, 0x00b7, 0x221a, 0x207f, 0x00b2, 0x25a0, 0x00a0,
};

static struct str from_cp437(struct str raw, struct arena *arena)
{
    uint8_t *text = arena_alloc(arena, 3 * raw.len);
    size_t length = 0;
    for (size_t i = 0; i < raw.len; i++) {
        uint8_t byte = (uint8_t)raw.ptr[i];
        length +=
            (size_t)utf8proc_encode_char(byte < 0x80 ? byte : cp437[byte - 0x80], text + length);
    }
    return (struct str){(const char *)text, length};
}

static struct str before_nul(struct str name)
{
    return str_head(name, str_find_byte(name, '\0'));
}

/* Python 3.12 and later obey a Unicode path field, the last if there are several; older ones do
 * not. */
static void audit_unicode_paths(struct directory *directory, const struct entry *entry)
{
    struct str raw = entry->header.raw_name, data;
    struct cursor extra = cursor_at(entry->header.extra, 0);
    for (uint16_t id; extra_next(&extra, &id, &data);) {
        if (id != EXTRA_UNICODE_PATH)
            continue;
        struct cursor field = cursor_at(data, 0);
        uint8_t version = cursor_u8(&field);
        uint32_t name_crc = cursor_u32(&field);
        struct str name = cursor_bytes(&field, cursor_left(&field));
        if (field.failed) {
            note_oddity(directory, ODDITY_AMBIGUOUS, entry->name,
                        "has a damaged Unicode path field, which Python 3.12 and later refuse");
            return;
        }
        if (version == 1 && name.len && !str_eq(name, entry->name) &&
            name_crc == crc32_z(0, (const uint8_t *)raw.ptr, raw.len)) {
            note_oddity(
                directory, ODDITY_AMBIGUOUS, entry->name,
                "is named %.*s by a Unicode path field, which only Python 3.12 and later obey",
                STR_ARG(name));
            return;
        }
    }
}

void entry_decode_name(struct directory *directory, struct entry *entry)
{
    struct str raw = entry->header.raw_name;
    bool ascii = bytes_are_ascii(raw), flagged = entry->header.flags & FLAG_UTF8;
    struct str whole = ascii || flagged ? raw : from_cp437(raw, directory->arena);
    entry->name = before_nul(whole);
    if (entry->name.len < whole.len)
        note_oddity(directory, ODDITY_AMBIGUOUS, entry->name,
                    "has a NUL in its name, where pip cuts it");
    if (!ascii && flagged && !utf8_is_valid(raw))
        note_oddity(directory, ODDITY_AMBIGUOUS, entry->name,
                    "has a name that claims to be UTF-8 and is not, which pip refuses");
    if (!ascii && !flagged && utf8_is_valid(raw))
        note_oddity(directory, ODDITY_AMBIGUOUS, entry->name,
                    "is pip's reading of a name that other tools read as %.*s", STR_ARG(raw));
    audit_unicode_paths(directory, entry);
}

/* What the parts of a name are like. */
struct name_shape {
    bool redundant; /* an empty part, or "." */
    bool climbs;    /* a ".." */
};

static struct name_shape shape_of(struct str name)
{
    struct name_shape shape = {0};
    for (struct str part; str_next(&name, '/', &part);) {
        shape.redundant |= !part.len || str_eq(part, STR("."));
        shape.climbs |= str_eq(part, STR(".."));
    }
    return shape;
}

/* Resolves "." and "..". False, with `*path` as it was, if the name leaves the root or is none. */
static bool resolve(struct str name, struct str *path, struct arena *arena)
{
    struct buf kept = {0};
    bool inside = !str_starts(name, STR("/"));
    for (struct str part; inside && str_next(&name, '/', &part);) {
        if (str_eq(part, STR(".."))) {
            inside = kept.len > 0;
            kept.len = str_dirname(buf_str(&kept)).len;
        } else if (part.len && !str_eq(part, STR("."))) {
            if (kept.len)
                buf_putc(&kept, '/');
            buf_add(&kept, part);
        }
    }
    inside = inside && kept.len;
    if (inside)
        *path = arena_str(arena, buf_str(&kept));
    buf_release(&kept);
    return inside;
}

/* Windows also splits at a backslash, and knows drives. */
static bool escapes_on_windows(struct str name)
{
    if (str_starts(name, STR("\\")) ||
        (name.len > 1 && ascii_is_alpha(name.ptr[0]) && name.ptr[1] == ':'))
        return true;
    for (struct str piece; str_next(&name, '\\', &piece);)
        if (shape_of(piece).climbs)
            return true;
    return false;
}

void member_resolve_path(struct directory *directory, struct member *member)
{
    struct str name = member->zip_name;
    struct name_shape shape = shape_of(name);
    bool plain = name.len && !shape.redundant && !shape.climbs;
    member->path = name;
    if (!plain && !resolve(name, &member->path, directory->arena))
        note_oddity(directory, ODDITY_UNSAFE_PATH, name,
                    "names no file inside the folder that it is installed to");
    else if (!plain)
        note_oddity(directory, shape.climbs ? ODDITY_UNSAFE_PATH : ODDITY_AMBIGUOUS, member->path,
                    "is where pip installs the entry %.*s", STR_ARG(name));
    else if (escapes_on_windows(name))
        note_oddity(directory, ODDITY_UNSAFE_PATH, name,
                    "can leave the folder that it is installed to on Windows");
    else if (str_find_byte(name, '\\') != STR_NOT_FOUND)
        note_oddity(directory, ODDITY_UNUSUAL, name,
                    "has a backslash, which separates folders only on Windows");
}
