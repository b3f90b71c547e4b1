/* Unpacking a member in memory, as Python's zipfile would read it. */
#ifndef WHL_ARCHIVE_CONTENT_H
#define WHL_ARCHIVE_CONTENT_H

#include "archive/wheel.h"
#include "base/digest.h"

enum content_state {
    CONTENT_ABSENT,     /* there is no member on this side */
    CONTENT_WHOLE,      /* `bytes` is all of it */
    CONTENT_HEAD,       /* too large to hold: `bytes` is its start; `size` and `digest` hold */
    CONTENT_UNREADABLE, /* `problem` says why, and nothing else holds */
};

/* Zeroed, it is absent. */
struct content {
    enum content_state state;
    struct str bytes;
    uint64_t size;
    struct sha256 digest;
    struct kind kind;
    const char *problem; /* a static text: why it is unreadable, or why only its head is held */
    const char *oddity;  /* a static text: how its stream belies its declared sizes; or NULL */
    void *memory;        /* what content_release frees */
};

/* Reads and digests `member`, which may be NULL. `bytes` may point into the wheel. */
void content_read(struct content *content, const struct member *member,
                  const struct limits *limits);

/* The same for a caller that has no use for `digest`. */
void content_read_bytes(struct content *content, const struct member *member,
                        const struct limits *limits);

/* Whether a member is binary, at the cost of unpacking only its start. */
bool member_starts_binary(const struct member *member);

/* Frees the bytes and keeps the other fields. */
void content_release(struct content *content);

/* The most that content_read will hold for `member`, which may be NULL. */
size_t content_memory(const struct member *member, const struct limits *limits);

/* Hands a member of any size to `sink`, piece by piece. Returns NULL, or why it is unreadable. */
const char *member_stream(const struct member *member,
                          void (*sink)(void *context, struct str piece), void *context);

#endif
