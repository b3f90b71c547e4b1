/* Static libraries: ar archives that open with an index of the symbols that they define. */
#include "parse/native/reader.h"

enum {
    NAME_AT = 8,
    NAME_SIZE = 16,
    LENGTH_AT = 56,
    LENGTH_SIZE = 10,
    CONTENT_AT = 68
};

struct index {
    size_t word; /* the width of its numbers, or zero if the first member is no index */
    bool bsd;
    struct str bytes;
};

/* BSD puts a long name, announced as "#1/LENGTH", in front of the content. */
static struct index find_index(struct str archive)
{
    uint64_t length, name_length;
    if (!str_starts(archive, STR("!<arch>\n")) ||
        !str_to_u64(str_trim(bytes_within(archive, LENGTH_AT, LENGTH_SIZE)), &length))
        return (struct index){0};
    struct str name = str_trim(bytes_within(archive, NAME_AT, NAME_SIZE));
    struct str bytes = bytes_within(archive, CONTENT_AT, length);
    if (str_eat(&name, STR("#1/")) && str_to_u64(name, &name_length)) {
        name = bytes_within(bytes, 0, name_length);
        bytes = str_skip(bytes, name.len);
    }
    if (str_eat(&name, STR("__.SYMDEF")))
        return (struct index){str_starts(name, STR("_64")) ? 8 : 4, true, bytes};
    return (struct index){str_is(name, "/") ? 4 : str_is(name, "/SYM64/") ? 8 : 0, false, bytes};
}

bool archive_recognise(struct str head)
{
    return find_index(head).word != 0;
}

/* A count, that many offsets of members, and that many names. */
static bool read_system_v_index(struct native_reader *reader, const struct index *index)
{
    struct cursor cursor = {.data = index->bytes, .big_endian = true};
    uint64_t count = cursor_uint(&cursor, index->word);
    if (cursor.failed || count > cursor_left(&cursor) / index->word)
        return false;
    for (size_t at = cursor.at + count * index->word; count; count--) {
        struct str name = reader_name(reader, index->bytes, at);
        if (!reader_add(reader, FACT_EXPORT, name))
            return false;
        at += name.len + 1;
    }
    return true;
}

/* A table of offsets of a name and of a member, then the names; each after its size. */
static bool read_bsd_index(struct native_reader *reader, const struct index *index)
{
    struct cursor cursor = cursor_at(index->bytes, 0);
    struct cursor table = cursor_at(cursor_bytes(&cursor, cursor_uint(&cursor, index->word)), 0);
    struct str names = cursor_bytes(&cursor, cursor_uint(&cursor, index->word));
    while (!cursor.failed && cursor_left(&table)) {
        reader_add(reader, FACT_EXPORT,
                   reader_name(reader, names, cursor_uint(&table, index->word)));
        cursor_skip(&table, index->word);
    }
    return !cursor.failed && !table.failed;
}

void archive_read(struct native_reader *reader, struct str bytes)
{
    struct index index = find_index(bytes);
    reader->native->role = ROLE_LIBRARY;
    if (index.word && !(index.bsd ? read_bsd_index : read_system_v_index)(reader, &index))
        reader_fail(reader, "its symbol index is cut short");
}
