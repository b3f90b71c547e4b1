/* What a member may be: a zip, a tar, a compressed stream, a catalogue, a bundle of certificates.
 */
#include "archive/nested.h"
#include "fuzz.h"
#include "parse/catalogue.h"
#include "parse/certificates.h"

enum {
    BUDGET = 1 << 20
};

/* Returns the bytes that were unpacked below the member. */
/* NOLINTNEXTLINE(misc-no-recursion): nested_open bounds the depth */
static uint64_t walk(const struct member *member, unsigned depth, struct nested_budget *budget)
{
    struct content content;
    struct nested nested;
    content_read(&content, member, &LIMITS_DEFAULT);
    nested_open(&nested, member, &content, depth, budget, &LIMITS_DEFAULT);
    uint64_t unpacked = member->method == METHOD_STORED ? 0 : content.size;
    for (size_t i = 0; nested.state == NESTED_OPEN && i < nested.wheel.member_count; i++)
        unpacked += walk(&nested.wheel.members[i], depth + 1, budget);
    REQUIRE(nested.state != NESTED_OPEN || depth < NESTED_MAX_DEPTH);
    nested_close(&nested);
    content_release(&content);
    return unpacked;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct str bytes = {(const char *)data, size};
    struct wheel wheel;
    wheel_of_one_member(&wheel, STR("data"), bytes);
    REQUIRE(walk(wheel.members, 0, &(struct nested_budget){BUDGET, "too large"}) <= BUDGET);
    wheel_close(&wheel);

    struct buf text = {0};
    if (catalogue_describe(&text, bytes))
        REQUIRE(text.len <= 50 * size);
    buf_release(&text);

    struct arena arena = {0};
    struct certificates list = {0};
    certificates_read(&list, bytes, &arena);
    for (size_t i = 0; i < list.len; i++)
        REQUIRE(list.items[i].first_line < list.items[i].last_line);
    VEC_RELEASE(&list);
    arena_release(&arena);
    return 0;
}
