/*
 * git-whl itself, linked so that it tells standard error of each time that it unpacks a member or
 * starts the tokenizer: "read MEMBER BYTES PATH" or "tokenise BYTES", with addresses for names.
 */
#include <stdio.h>

#include "archive/content.h"
#include "python/tokenizer.h"

/* The linker sends calls of NAME to __wrap_NAME, and those of __real_NAME to NAME. */
#define WRAP(name)                                         \
    __typeof__(name) real_##name __asm__("__real_" #name); \
    __typeof__(name) wrap_##name __asm__("__wrap_" #name)

WRAP(content_read);
WRAP(content_read_bytes);
WRAP(member_stream);
WRAP(python_tokenizer_start);

static void tell(const struct member *member, const void *bytes)
{
    if (member)
        fprintf(stderr, "read %p %p %.*s\n", (const void *)member, bytes, STR_ARG(member->path));
}

void wrap_content_read(struct content *content, const struct member *member,
                       const struct limits *limits)
{
    real_content_read(content, member, limits);
    tell(member, content->bytes.ptr);
}

void wrap_content_read_bytes(struct content *content, const struct member *member,
                             const struct limits *limits)
{
    real_content_read_bytes(content, member, limits);
    tell(member, content->bytes.ptr);
}

const char *wrap_member_stream(const struct member *member,
                               void (*sink)(void *context, struct str piece), void *context)
{
    tell(member, NULL);
    return real_member_stream(member, sink, context);
}

struct python_tokenizer *wrap_python_tokenizer_start(struct python_file *file, struct str source)
{
    fprintf(stderr, "tokenise %p\n", (const void *)file->text.ptr);
    return real_python_tokenizer_start(file, source);
}
