/* A raw list survives being written and read again, and pairing loses and repeats no side. */
#include "fuzz.h"

#include "git/changes.h"

/* A sum that tells sides apart by where their paths are. */
static uintptr_t sum_of_sides(const struct wheel_changes *changes)
{
    uintptr_t sum = 0;
    for (size_t i = 0; i < changes->list.len; i++) {
        const struct wheel_change *change = &changes->list.items[i];
        sum += 3 * (uintptr_t)change->new.path.ptr;
        sum += change->copied ? 0 : (uintptr_t)change->old.path.ptr;
    }
    return sum;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct wheel_changes listed = {0}, paired = {0}, again = {0};
    struct str rest = {(const char *)data, size};
    wheel_changes_parse_raw(&listed, &rest);
    wheel_changes_pair(&listed, &paired);
    REQUIRE(sum_of_sides(&listed) == sum_of_sides(&paired));
    REQUIRE(paired.list.len <= 2 * listed.list.len);

    struct buf raw = {0};
    wheel_changes_format_raw(&listed, &raw);
    rest = buf_str(&raw);
    wheel_changes_parse_raw(&again, &rest);
    REQUIRE(!rest.len && again.list.len == listed.list.len);
    for (size_t i = 0; i < listed.list.len; i++) {
        const struct wheel_change *a = &listed.list.items[i], *b = &again.list.items[i];
        REQUIRE(!a->old.mode || git_file_matches(&a->old, &b->old));
        REQUIRE(!a->new.mode || git_file_matches(&a->new, &b->new));
    }
    buf_release(&raw);
    wheel_changes_release(&again);
    wheel_changes_release(&paired);
    wheel_changes_release(&listed);
    return 0;
}
