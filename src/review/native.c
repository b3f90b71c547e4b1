/* Native code, found by its bytes and not by its name. The findings are made in native/. */
#include "review/native/change.h"

/* The state: for each pair its change, or NULL if neither side is native code. */
static void *start(struct review *review)
{
    return arena_array(&review->scratch, review->pair_count, sizeof(struct binary_change *));
}

static size_t count_different_bytes(struct str old, struct str new)
{
    enum {
        BLOCK = 128
    }; /* a fixed length, so that the compiler uses vectors */
    size_t size = min_size(old.len, new.len), count = 0, at = 0;
    for (; size - at >= BLOCK; at += BLOCK) {
        uint8_t in_block = 0;
        for (size_t i = 0; i < BLOCK; i++)
            in_block += old.ptr[at + i] != new.ptr[at + i];
        count += in_block;
    }
    for (; at < size; at++)
        count += old.ptr[at] != new.ptr[at];
    return count;
}

/* In any binary that kept its size, a few bytes tell a date or a patch from a new build. */
static void note_different_bytes(const struct pair *pair, struct arena *arena)
{
    const struct content *old = &pair->old_content, *new = &pair->new_content;
    struct member_change *change = pair->change;
    if (change->body.kind != BODY_BINARY || pair->same_content || !pair->old || !pair->new ||
        old->size != new->size)
        return;
    size_t count = count_different_bytes(old->bytes, new->bytes);
    size_t compared = min_size(old->bytes.len, new->bytes.len);
    struct buf note = {0};
    buf_add_grouped(&note, count);
    buf_puts(&note, count == 1 ? " byte differs" : " bytes differ");
    if (compared < new->size) {
        buf_puts(&note, " in the first ");
        buf_add_grouped(&note, compared);
    }
    member_change_remark(change, arena, "%s", buf_cstr(&note));
    buf_release(&note);
}

static bool is_native(const struct content *content)
{
    return content->kind.native != NATIVE_NONE;
}

static void binary_read(struct binary *binary, const struct content *content, struct arena *arena)
{
    *binary = (struct binary){0};
    if (content->state == CONTENT_UNREADABLE)
        binary->gap = STR("unreadable");
    if (!is_native(content))
        return;
    native_read(&binary->native, content->bytes, content->size);
    if (content->state == CONTENT_HEAD)
        binary->gap = arena_printf(arena, "only the first %zu bytes were read: %s",
                                   content->bytes.len, content->problem);
    else if (binary->native.problem)
        binary->gap = arena_printf(arena, "damaged: %s", binary->native.problem);
}

static void inspect(void *state, struct pair *pair, struct inspection *inspection)
{
    struct binary_change **changes = state;
    if (!pair->change || pair->new_content.state == CONTENT_UNREADABLE)
        return;
    note_different_bytes(pair, inspection->kept);
    if (!is_native(&pair->old_content) && !is_native(&pair->new_content))
        return;

    struct binary old, new;
    binary_read(&old, &pair->old_content, inspection->scratch);
    if (!pair->same_content)
        binary_read(&new, &pair->new_content, inspection->scratch);
    changes[pair->index] =
        binary_change_new(pair, &old, pair->same_content ? &old : &new, inspection->scratch);
    if (!pair->same_content) {
        if (inspection->description_wanted && new.native.format != NATIVE_NONE)
            binary_describe(pair, &old, &new, inspection->scratch);
        native_release(&new.native);
    }
    native_release(&old.native);
}

static void conclude(void *state, struct review *review)
{
    const struct binary_change **slots = state;
    struct binary_changes changes = {0};
    for (size_t i = 0; i < review->pair_count; i++) {
        if (slots[i]) {
            VEC_PUSH(&changes, slots[i]);
            review_new_binary(review, slots[i]);
        }
    }
    review_binary_links(review, &changes);
    review_rebuilt_binaries(review, &changes);
    review_embedded_versions(review, &changes);
    VEC_RELEASE(&changes);
}

const struct check check_native = {start, inspect, conclude};
