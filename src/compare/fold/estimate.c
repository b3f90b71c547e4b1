#include "compare/fold/estimate.h"

#include "compare/fold/renames.h"

enum {
    SAMPLE_SIZE = 384,
    REACH = 6,          /* how far from its likely places a line's partner is looked for */
    MAX_LONE_BLOCK = 8, /* a line without a partner is not expected to fold in a longer block */
    MAX_JUDGED_BYTES = 1000,
};

/* A run of changed lines. */
struct block {
    const struct line *lines[2];
    size_t len[2];
    bool is_python;
    bool rewrapped;
};

/* The sampled lines that have one edit. */
struct sighting {
    size_t lines;
    bool paired;
    const struct member_change *last_member;
};

struct sampler {
    const struct pins *pins;
    size_t total, size; /* the lines to choose from, and how many to choose */
    size_t taken;
    size_t passed;   /* changed lines before the current block */
    size_t laid_out; /* sampled lines that changed only in layout */
    struct map ids;
    VEC(struct sighting) sightings;
    struct arena arena;
};

/* One line from each equal share, at an uneven place in it, since generated code is periodic. */
static size_t next_pick(const struct sampler *sampler)
{
    if (sampler->taken == sampler->size)
        return SIZE_MAX;
    uint64_t first = (uint64_t)sampler->taken * sampler->total / sampler->size;
    uint64_t end = (uint64_t)(sampler->taken + 1) * sampler->total / sampler->size;
    uint32_t fraction = (uint32_t)sampler->taken * 0x9e3779b9;
    return (size_t)(first + ((end - first) * fraction >> 32));
}

/* Reads lines without what a formatter changes. */
struct squeezer {
    const struct line *line, *end;
    size_t at;
};

static int next_squeezed(struct squeezer *text)
{
    for (; text->line < text->end; text->line++, text->at = 0)
        while (text->at < text->line->len) {
            char byte = text->line->ptr[text->at++];
            if (!ascii_is_space(byte) && byte != ',')
                return byte == '\''                 ? '"'
                       : byte >= 'A' && byte <= 'F' ? byte | 0x20
                                                    : (uint8_t)byte;
        }
    return -1;
}

static bool squeeze_alike(const struct line *a, size_t a_count, const struct line *b,
                          size_t b_count)
{
    struct squeezer left = {a, a + a_count}, right = {b, b + b_count};
    int byte;
    do {
        byte = next_squeezed(&left);
        if (byte != next_squeezed(&right))
            return false;
    } while (byte >= 0);
    return true;
}

/* Takes whatever stands between quotes for a string, and the rest for code. */
static struct painted guess_realms(const struct line *line, uint8_t *realms)
{
    char quote = 0;
    for (size_t i = 0; i < line->len; i++) {
        char byte = line->ptr[i];
        realms[i] = quote ? REALM_STRING : REALM_CODE;
        if (byte == quote)
            quote = 0;
        else if (!quote && (byte == '"' || byte == '\''))
            quote = byte;
    }
    return (struct painted){without_cr(line_text(line)), realms};
}

static size_t shared_ends(struct str a, struct str b)
{
    size_t most = min_size(a.len, b.len), head = 0, tail = 0;
    while (head < most && a.ptr[head] == b.ptr[head])
        head++;
    while (head + tail < most && a.ptr[a.len - 1 - tail] == b.ptr[b.len - 1 - tail])
        tail++;
    return head + tail;
}

struct choice {
    const struct line *line;
    size_t shared;
};

/* Weighs a line of the other side as the partner of `line`. True if only their layout differs. */
static bool weigh(const struct block *block, const struct line *line, const struct line *other,
                  struct choice *best)
{
    if (other->len > MAX_JUDGED_BYTES)
        return false;
    struct str text = without_cr(line_text(line)), other_text = without_cr(line_text(other));
    if (block->is_python ? squeeze_alike(line, 1, other, 1) : str_eq(text, other_text))
        return true;
    size_t indentation = indentation_of(text).len;
    size_t shared = shared_ends(text, other_text);
    if (indentation == indentation_of(other_text).len && shared > best->shared &&
        3 * shared >= text.len + 2 * indentation)
        *best = (struct choice){other, shared};
    return false;
}

/* Looks at the same distance from the block's start, from its end, and in proportion. */
static bool find_partner(const struct block *block, enum side side, size_t index,
                         struct choice *best)
{
    size_t len = block->len[side], other_len = block->len[!side];
    size_t places[] = {index, index + other_len - len, (size_t)((uint64_t)index * other_len / len)};
    size_t place_count = len == other_len || other_len <= REACH ? 1 : COUNT_OF(places);
    places[0] = other_len <= REACH ? min_size(index, other_len) : index;
    for (size_t step = 0; step <= 2 * REACH; step++)
        for (size_t i = 0; i < place_count; i++) {
            size_t at = step % 2 ? places[i] + (step + 1) / 2 : places[i] - step / 2;
            if (at < other_len &&
                weigh(block, &block->lines[side][index], &block->lines[!side][at], best))
                return true;
        }
    return false;
}

static void sight(struct sampler *sampler, const struct member_change *change, struct str old,
                  struct str new)
{
    struct str key =
        arena_printf(&sampler->arena, "%d%.*s\n%.*s", !old.ptr, STR_ARG(old), STR_ARG(new));
    size_t id = *map_put(&sampler->ids, key, sampler->sightings.len);
    if (id == sampler->sightings.len)
        VEC_PUSH(&sampler->sightings, (struct sighting){.paired = old.ptr && new.ptr});
    struct sighting *sighting = &sampler->sightings.items[id];
    sighting->lines += sighting->paired || sighting->last_member != change;
    sighting->last_member = change;
}

static void judge(struct sampler *sampler, const struct member_change *change,
                  const struct block *block, enum side side, size_t index)
{
    const struct line *lines[2] = {0};
    const struct line *line = lines[side] = &block->lines[side][index];
    struct choice best = {0};
    if (line->len > MAX_JUDGED_BYTES)
        return;
    if (block->rewrapped || find_partner(block, side, index, &best)) {
        sampler->laid_out++;
        return;
    }
    lines[!side] = block->len[OLD] == 1 && block->len[NEW] == 1 && !best.line &&
                           block->lines[!side]->len <= MAX_JUDGED_BYTES
                       ? block->lines[!side]
                       : best.line;
    if (!lines[!side]) {
        struct str text = line_text(line);
        if (block->len[side] <= MAX_LONE_BLOCK && text.len && !ascii_is_space(text.ptr[0]))
            sight(sampler, change, side == OLD ? text : STR_NONE, side == NEW ? text : STR_NONE);
        return;
    }
    uint8_t realms[2][MAX_JUDGED_BYTES];
    struct renames renames;
    if (block->is_python &&
        find_renames(guess_realms(lines[OLD], realms[OLD]), guess_realms(lines[NEW], realms[NEW]),
                     &renames) &&
        renames.len)
        sight(sampler, change, renames.items->text[OLD], renames.items->text[NEW]);
    else
        sight(sampler, change, line_text(lines[OLD]), line_text(lines[NEW]));
}

/* `numbers` are those of the block's first lines. */
static void sample_block(struct sampler *sampler, const struct member_change *change,
                         struct block *block, const uint32_t numbers[2])
{
    size_t end = sampler->passed + block->len[OLD] + block->len[NEW];
    if (next_pick(sampler) < end && block->is_python)
        block->rewrapped =
            squeeze_alike(block->lines[OLD], block->len[OLD], block->lines[NEW], block->len[NEW]);
    for (size_t pick; (pick = next_pick(sampler)) < end; sampler->taken++) {
        size_t index = pick - sampler->passed;
        enum side side = index < block->len[OLD] ? OLD : NEW;
        index -= side == NEW ? block->len[OLD] : 0;
        uint32_t number = numbers[side] + (uint32_t)index;
        if (!pins_touch(sampler->pins, change, side, (struct line_span){number, number}))
            judge(sampler, change, block, side, index);
    }
    sampler->passed = end;
}

static void sample_hunk(struct sampler *sampler, const struct member_change *change,
                        const struct hunk *hunk)
{
    uint32_t numbers[2] = {hunk_first_number(hunk, OLD), hunk_first_number(hunk, NEW)};
    struct block block = {.is_python = path_is_python(member_change_path(change))};
    for (size_t at = 0; at < hunk->line_count; at++) {
        for (enum side side = OLD; side <= NEW; side++) {
            block.lines[side] = hunk->lines + at;
            while (at < hunk->line_count && hunk->lines[at].origin == "-+"[side])
                at++;
            block.len[side] = (size_t)(hunk->lines + at - block.lines[side]);
        }
        if (block.len[OLD] || block.len[NEW])
            sample_block(sampler, change, &block, numbers);
        for (enum side side = OLD; side <= NEW; side++)
            numbers[side] += (uint32_t)block.len[side] + 1;
    }
}

/* The sampled lines whose edit came up often enough to be a repeated one in the whole. */
static size_t count_repeated(const struct sampler *sampler)
{
    size_t lines = 0;
    for (size_t i = 0; i < sampler->sightings.len; i++) {
        const struct sighting *sighting = &sampler->sightings.items[i];
        uint64_t needed = sighting->paired ? 2 * MIN_REPEATS : MIN_REPEATS;
        if (sighting->lines > 1 &&
            (uint64_t)sighting->lines * sampler->total >= needed * sampler->size)
            lines += sighting->lines;
    }
    return lines;
}

size_t estimate_folded(const struct member_change *const *changes, size_t count,
                       const struct pins *pins)
{
    struct sampler sampler = {.pins = pins};
    for (size_t i = 0; i < count; i++)
        sampler.total += changes[i]->added + changes[i]->deleted;
    sampler.size = min_size(sampler.total, SAMPLE_SIZE);
    for (size_t i = 0; i < count; i++) {
        size_t end = sampler.passed + changes[i]->added + changes[i]->deleted;
        for (size_t j = 0; j < changes[i]->hunks.len && next_pick(&sampler) < end; j++)
            sample_hunk(&sampler, changes[i], &changes[i]->hunks.items[j]);
        sampler.passed = end;
    }
    uint64_t folding = sampler.laid_out + count_repeated(&sampler);
    map_release(&sampler.ids);
    VEC_RELEASE(&sampler.sightings);
    arena_release(&sampler.arena);
    return sampler.size ? (size_t)(folding * sampler.total / sampler.size) : 0;
}
