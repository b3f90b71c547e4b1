#include "archive/content.h"

#include "archive/decode.h"
#include "os/os.h"

enum {
    HEAD_BYTES = 64 << 10
};

/* Python's reading of a stream: cut at the declared size, and only then checked against the CRC. */
struct reading {
    uint64_t left;
    uint32_t crc;
    void (*sink)(void *context, struct str piece);
    void *context;
};

static bool read_piece(void *context, struct str piece)
{
    struct reading *reading = context;
    struct str kept = reading->left < piece.len ? str_head(piece, (size_t)reading->left) : piece;
    reading->left -= kept.len;
    reading->crc = crc_update(reading->crc, kept);
    if (kept.len)
        reading->sink(reading->context, kept);
    return kept.len == piece.len;
}

static const char *oddity_of(enum decode_end end, bool short_of_size)
{
    if (end == DECODE_STOPPED)
        return "holds more than its declared size; what pip keeps is shown";
    if (short_of_size)
        return "holds less than its declared size";
    if (end == DECODE_EARLY)
        return "has bytes after the end of its compressed data, which pip skips";
    return end == DECODE_FINISHED ? NULL : "has compressed data with no proper end";
}

/* Returns why the member is unreadable, or NULL. */
static const char *read_stream(const struct member *member, struct reading reading,
                               const char **oddity)
{
    if (member->obstacle)
        return member->obstacle;
    reading.left = member->size;
    enum decode_end end = decode(member, read_piece, &reading);
    if (end == DECODE_NO_MEMORY)
        return "out of memory";
    if (end == DECODE_BROKEN && reading.left)
        return "its compressed data is damaged";
    *oddity = oddity_of(end, reading.left > 0);

    /* A newer pip does not open a member that is declared empty, and installs an empty file. */
    bool crc_unchecked = member->size == 0 && end == DECODE_STOPPED;
    return reading.crc == member->crc || crc_unchecked ? NULL : "its CRC is wrong";
}

const char *member_stream(const struct member *member,
                          void (*sink)(void *context, struct str piece), void *context)
{
    const char *oddity;
    return read_stream(member, (struct reading){.sink = sink, .context = context}, &oddity);
}

/* Keeps as much of a stream as there is room for, and digests one that may not fit. */
struct keeper {
    char *memory;
    size_t room;
    uint64_t size;
    bool digesting;
    struct digest digest;
};

static void keep_piece(void *context, struct str piece)
{
    struct keeper *keeper = context;
    if (keeper->size < keeper->room)
        memcpy(keeper->memory + keeper->size, piece.ptr,
               min_size(piece.len, keeper->room - keeper->size));
    keeper->size += piece.len;
    if (keeper->digesting)
        digest_add(&keeper->digest, piece);
}

static void read_slowly(struct content *content, const struct member *member, size_t room,
                        const char *why_cut)
{
    struct keeper keeper = {.memory = content->memory, .room = room, .digesting = why_cut != NULL};
    digest_init(&keeper.digest, DIGEST_SHA256);
    content->problem = read_stream(member, (struct reading){.sink = keep_piece, .context = &keeper},
                                   &content->oddity);
    if (content->problem) {
        content->state = CONTENT_UNREADABLE;
        return;
    }
    digest_finish(&keeper.digest, content->digest.bytes);
    content->size = keeper.size;
    content->state = keeper.size <= room ? CONTENT_WHOLE : CONTENT_HEAD;
    content->bytes = (struct str){keeper.memory, keeper.size <= room ? (size_t)keeper.size : room};
    content->problem = keeper.size <= room ? NULL : why_cut;
}

static bool accept_if_sound(struct content *content, const struct member *member, struct str bytes)
{
    if (bytes.len != member->size || crc_update(0, bytes) != member->crc)
        return false;
    content->state = CONTENT_WHOLE;
    content->bytes = bytes;
    content->size = bytes.len;
    return true;
}

static void read_member(struct content *content, const struct member *member,
                        const struct limits *limits)
{
    uint64_t bound = member->obstacle ? 0 : member_size_bound(member);
    bool fits = bound <= limits->member_bytes;
    bool hopeful = fits && !member->obstacle && bound == member->size;
    if (hopeful && member->method == METHOD_STORED &&
        accept_if_sound(content, member, member->packed))
        return;
    if (fits)
        content->memory = malloc(max_size((size_t)bound, 1));
    if (!content->memory) {
        content->memory = xmalloc(HEAD_BYTES);
        read_slowly(content, member, HEAD_BYTES,
                    fits ? "out of memory" : "larger than whl.maxMemberBytes");
        return;
    }
    struct str packed = member->packed;
    os_prefer_large_pages(content->memory, (size_t)bound);
    if (hopeful && member->method == METHOD_DEFLATE &&
        inflate_at_once(&packed, content->memory, (size_t)bound) && !packed.len &&
        accept_if_sound(content, member, (struct str){content->memory, (size_t)bound}))
        return;
    read_slowly(content, member, (size_t)bound, NULL);
}

void content_read_bytes(struct content *content, const struct member *member,
                        const struct limits *limits)
{
    *content = (struct content){0};
    if (!member)
        return;
    read_member(content, member, limits);
    content->kind = kind_of(content->bytes, content->size);
}

void content_read(struct content *content, const struct member *member, const struct limits *limits)
{
    content_read_bytes(content, member, limits);
    if (content->state == CONTENT_WHOLE)
        content->digest = sha256_of(content->bytes);
}

static bool note_if_binary(void *context, struct str piece)
{
    *(bool *)context = bytes_are_binary(piece);
    return false;
}

bool member_starts_binary(const struct member *member)
{
    bool binary = false;
    if (!member->obstacle)
        decode(member, note_if_binary, &binary);
    return binary;
}

void content_release(struct content *content)
{
    free(content->memory);
    content->memory = NULL;
    content->bytes = STR_NONE;
}

size_t content_memory(const struct member *member, const struct limits *limits)
{
    if (!member || member->obstacle)
        return 0;
    uint64_t bound = member_size_bound(member);
    return bound <= limits->member_bytes ? (size_t)bound : HEAD_BYTES;
}
