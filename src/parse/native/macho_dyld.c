/* The compressed tables from which dyld takes the exports and imports of a Mach-O file. */
#include "parse/native/reader.h"

static struct str read_name(struct native_reader *reader, struct cursor *cursor)
{
    struct str name = reader_name(reader, cursor->data, cursor->at);
    cursor->failed |= !name.ptr;
    cursor_skip(cursor, name.len + 1);
    return name;
}

/* A node whose edges are still to be followed. */
struct open_node {
    uint32_t next_edge, name_len;
    uint8_t edges_left;
};

struct trie_walk {
    struct native_reader *reader;
    struct str trie;
    struct buf name;
    VEC(struct open_node) path;
};

static bool enter_node(struct trie_walk *walk, uint64_t offset)
{
    struct cursor cursor = cursor_at(walk->trie, offset);
    uint64_t export_size = read_leb128(&cursor);
    cursor_skip(&cursor, export_size);
    uint8_t edges = cursor_u8(&cursor);
    if (cursor.failed)
        return false;
    VEC_PUSH(&walk->path, (struct open_node){cursor.at, walk->name.len, edges});
    return !export_size ||
           reader_add(walk->reader, FACT_EXPORT,
                      arena_str(&walk->reader->native->arena, buf_str(&walk->name)));
}

/* Follows the next edge of the deepest open node. */
static bool follow_edge(struct trie_walk *walk)
{
    struct open_node *node = &walk->path.items[walk->path.len - 1];
    struct cursor cursor = cursor_at(walk->trie, node->next_edge);
    walk->name.len = node->name_len;
    buf_add(&walk->name, read_name(walk->reader, &cursor));
    uint64_t child = read_leb128(&cursor);
    node->next_edge = cursor.at;
    node->edges_left--;
    return !cursor.failed && enter_node(walk, child);
}

bool macho_read_export_trie(struct native_reader *reader, struct str trie)
{
    /* An edge and its node take four bytes at least, so a longer walk is going in circles. */
    size_t edges_left = trie.len / 4;
    struct trie_walk walk = {.reader = reader, .trie = trie};
    bool valid = enter_node(&walk, 0);
    while (valid && walk.path.len) {
        if (walk.path.items[walk.path.len - 1].edges_left)
            valid = edges_left-- > 0 && follow_edge(&walk);
        else
            walk.path.len--;
    }
    buf_release(&walk.name);
    VEC_RELEASE(&walk.path);
    return valid;
}

bool macho_read_bindings(struct native_reader *reader, struct str opcodes)
{
    enum {
        SET_SYMBOL = 0x4,
        THREADED_SET_TABLE_SIZE = 0xd0
    };
    /* How many LEB128 numbers follow each opcode, which is the high half of a byte. */
    static const uint8_t operands[] = {0, 0, 1, 0, 0, 0, 1, 1, 1, 0, 1, 0, 2, 0};

    struct cursor cursor = cursor_at(opcodes, 0);
    while (cursor_left(&cursor)) {
        uint8_t byte = cursor_u8(&cursor), opcode = byte >> 4;
        if (opcode >= COUNT_OF(operands))
            return false;
        if (opcode == SET_SYMBOL)
            reader_add(reader, FACT_IMPORT, read_name(reader, &cursor));
        for (int left = operands[opcode] + (byte == THREADED_SET_TABLE_SIZE); left; left--)
            read_leb128(&cursor);
    }
    return !cursor.failed;
}

bool macho_read_chained_imports(struct native_reader *reader, struct str fixups)
{
    enum {
        PLAIN = 1,
        WITH_ADDEND = 2,
        WIDE = 3
    };
    enum {
        FROM_ITSELF = 0,
        FROM_WEAK_DEFINITIONS = -3
    };

    struct cursor cursor = cursor_at(fixups, 8);
    uint32_t imports = cursor_u32(&cursor);
    struct str names = str_skip(fixups, cursor_u32(&cursor));
    uint32_t count = cursor_u32(&cursor), format = cursor_u32(&cursor);
    bool compressed = cursor_u32(&cursor);
    if (compressed || format < PLAIN || format > WIDE)
        return false;

    bool wide = format == WIDE;
    for (cursor_seek(&cursor, imports); count && !cursor.failed; count--) {
        uint64_t entry = cursor_uint(&cursor, wide ? 8 : 4);
        cursor_skip(&cursor, wide ? 8 : format == WITH_ADDEND ? 4 : 0);
        uint64_t mask = wide ? 0xffff : 0xff, library = entry & mask;
        if (library != FROM_ITSELF && library != (FROM_WEAK_DEFINITIONS & mask))
            reader_add(reader, FACT_IMPORT, reader_name(reader, names, entry >> (wide ? 32 : 9)));
    }
    return !cursor.failed;
}
