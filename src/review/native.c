/* Native code, found by its bytes and not by its name. The findings are made in native/. */
#include "review/native/change.h"
#include "review/native/promise.h"

struct native_state {
    struct promise promise;
    struct map gone; /* the link names of the libraries that only the old wheel has */

    struct native_slot {
        const struct binary_change *change; /* NULL if neither side is native code */
        struct str broken_promise;
        struct str lost_link; /* the first of `gone` that it links to */
    } * slots;                /* for each pair */
};

static void find_gone(struct review *review, struct map *gone)
{
    struct map kept = {0};
    struct buf stable = {0};
    for (int side = NEW; side >= OLD; side--) {
        for (size_t i = 0; i < review->pair_count; i++, stable.len = 0) {
            const struct member *member = side_member(&review->pairs[i], side);
            if (!member || !native_stable_name(member->path, &stable))
                continue;
            struct str name = binary_link_name(member, &review->scratch);
            if (!map_get(&kept, name))
                map_put(side == NEW ? &kept : gone, name, 0);
        }
    }
    map_release(&kept);
    buf_release(&stable);
}

static void *start(struct review *review)
{
    struct native_state *state = arena_array(&review->scratch, 1, sizeof *state);
    state->promise = promise_of(review);
    state->slots = arena_array(&review->scratch, review->pair_count, sizeof *state->slots);
    find_gone(review, &state->gone);
    return state;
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

/* What the rest of the wheel means for a binary, which may itself be unchanged. */
static void check_fit(const struct native_state *state, const struct pair *pair,
                      const struct native *native, struct arena *arena)
{
    struct native_slot *slot = &state->slots[pair->index];
    const struct native_facts *links = &native->facts[FACT_LINK];
    if (native->format && (pair->change || state->promise.is_new))
        slot->broken_promise = promise_broken(state->promise, pair->new, native, arena);
    for (size_t i = 0; i < links->len && !slot->lost_link.len; i++)
        if (map_get(&state->gone, str_basename(links->items[i].name)))
            slot->lost_link = arena_str(arena, str_basename(links->items[i].name));
}

static void inspect(void *context, struct pair *pair, struct inspection *inspection)
{
    const struct native_state *state = context;
    if (pair->new_content.state == CONTENT_UNREADABLE ||
        (!pair->change && !state->promise.is_new && !state->gone.len))
        return;
    if (pair->change)
        note_different_bytes(pair, inspection->kept);
    if (!is_native(&pair->old_content) && !is_native(&pair->new_content))
        return;

    struct binary old, changed, *new = pair->same_content ? &old : &changed;
    binary_read(&old, &pair->old_content, inspection->scratch);
    if (!pair->same_content)
        binary_read(new, &pair->new_content, inspection->scratch);
    check_fit(state, pair, &new->native, inspection->scratch);
    if (pair->change)
        state->slots[pair->index].change = binary_change_new(pair, &old, new, inspection->scratch);
    if (!pair->same_content) {
        if (inspection->description_wanted && new->native.format != NATIVE_NONE)
            binary_describe(pair, &old, new, inspection->scratch);
        native_release(&new->native);
    }
    native_release(&old.native);
}

static void report_fit(struct review *review, const struct member *member,
                       const struct native_slot *slot)
{
    struct finding finding = {FINDING_TAG_MISMATCH, member->path,
                              binary_short_name(member, &review->scratch),
                              .group = slot->broken_promise};
    if (slot->broken_promise.len)
        review_add(review, finding, "%.*s %.*s", STR_ARG(member->path), STR_ARG(finding.group));
    finding = (struct finding){FINDING_NATIVE_LINKS, member->path, slot->lost_link, slot->lost_link,
                               .group = STR("gone from the wheel, but still linked")};
    if (slot->lost_link.len)
        review_add(review, finding, "%.*s is gone from the wheel, but %.*s still links to it",
                   STR_ARG(slot->lost_link), STR_ARG(member->path));
}

static void conclude(void *context, struct review *review)
{
    struct native_state *state = context;
    struct binary_changes changes = {0};
    for (size_t i = 0; i < review->pair_count; i++) {
        const struct native_slot *slot = &state->slots[i];
        if (slot->broken_promise.len || slot->lost_link.len)
            report_fit(review, review->pairs[i].new, slot);
        if (slot->change) {
            VEC_PUSH(&changes, slot->change);
            review_new_binary(review, slot->change);
        }
    }
    review_binary_links(review, &changes);
    review_rebuilt_binaries(review, &changes);
    review_binary_powers(review, &changes);
    review_embedded_versions(review, &changes);
    VEC_RELEASE(&changes);
    map_release(&state->gone);
}

const struct check check_native = {start, inspect, conclude};
