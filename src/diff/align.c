/* The one line aligner: the pairs with the highest sum of likeness, a window at a time. */
#include "diff/align.h"

enum {
    WINDOW = 96,         /* the lines of a side that are weighed against each other at once */
    MAX_SKETCHED = 1000, /* bytes of a line, which may be in many windows */
};

/* The set of a line's words and signs, hashed to bits. */
struct sketch {
    uint64_t bits[2];
    uint32_t count;
    struct str text, indentation;
};

struct window {
    const struct alignment *alignment;
    uint32_t *partners;
    uint32_t len[2];
    struct sketch sketches[2][WINDOW];
    uint16_t best[WINDOW + 1][WINDOW + 1]; /* the highest sum of likeness from these lines on */
};

/* The builtin is a library call where the compiler may not assume the instruction. */
static uint32_t count_bits(uint64_t a, uint64_t b)
{
    const uint64_t ones = UINT64_MAX / 255;
    a -= a >> 1 & ones * 0x55;
    b -= b >> 1 & ones * 0x55;
    uint64_t sum =
        (a & ones * 0x33) + (a >> 2 & ones * 0x33) + (b & ones * 0x33) + (b >> 2 & ones * 0x33);
    return (uint32_t)(((sum & ones * 0x0f) + (sum >> 4 & ones * 0x0f)) * ones >> 56);
}

static struct sketch sketch_of(struct str text)
{
    text = str_head(text, MAX_SKETCHED);
    struct sketch sketch = {.text = text, .indentation = indentation_of(text)};
    uint32_t hash = 0;
    for (size_t i = sketch.indentation.len; i < text.len; i++) {
        hash = (hash + (uint8_t)text.ptr[i]) * 0x9e3779b1;
        if (ascii_is_alnum(text.ptr[i]) && i + 1 < text.len && ascii_is_alnum(text.ptr[i + 1]))
            continue;
        sketch.bits[hash >> 31] |= (uint64_t)1 << (hash >> 25 & 63);
        hash = 0;
    }
    sketch.count = count_bits(sketch.bits[0], sketch.bits[1]);
    return sketch;
}

/* Up to 101, for equal lines; zero for lines that are not to be paired. */
static unsigned likeness(const struct window *window, uint32_t old_at, uint32_t new_at)
{
    const struct sketch *old = &window->sketches[OLD][old_at],
                        *new = &window->sketches[NEW][new_at];
    if (window->alignment->same_indentation && old->indentation.len != new->indentation.len)
        return 0;
    uint32_t shared = count_bits(old->bits[0] & new->bits[0], old->bits[1] & new->bits[1]);
    uint32_t all = old->count + new->count;
    if (2 * shared == all)
        return 100 + str_eq(old->text, new->text);
    return 200 * shared < window->alignment->min_likeness * all ? 0 : 200 * shared / all;
}

static void weigh(struct window *window)
{
    uint32_t old_len = window->len[OLD], new_len = window->len[NEW];
    memset(window->best[old_len], 0, (new_len + 1) * sizeof window->best[0][0]);
    for (uint32_t i = old_len; i--;) {
        uint16_t *row = window->best[i];
        const uint16_t *below = window->best[i + 1];
        row[new_len] = 0;
        for (uint32_t j = new_len; j--;) {
            size_t paired = below[j + 1] + likeness(window, i, j);
            row[j] = (uint16_t)max_size(paired, max_size(below[j], row[j + 1]));
        }
    }
}

static void pair_up(const struct window *window, uint32_t old_at, uint32_t new_at)
{
    const struct alignment *alignment = window->alignment;
    if (!alignment->same_indentation || str_eq(indentation_of(alignment->lines[OLD][old_at]),
                                               indentation_of(alignment->lines[NEW][new_at])))
        window->partners[old_at] = new_at;
}

/* Follows the best path to its end, or to `stop` lines of a side, and takes those off `rest`. */
static void follow(const struct window *window, struct range rest[2], uint32_t stop)
{
    uint32_t i = 0, j = 0;
    while (i < min_size(window->len[OLD], stop) && j < min_size(window->len[NEW], stop)) {
        unsigned best = window->best[i][j];
        unsigned alike = likeness(window, i, j);
        bool old_is_longer = range_len(rest[OLD]) - i > range_len(rest[NEW]) - j;
        if (alike && best == window->best[i + 1][j + 1] + alike)
            pair_up(window, rest[OLD].first + i++, rest[NEW].first + j++);
        else if (best == window->best[i + 1][j] &&
                 (old_is_longer || best != window->best[i][j + 1]))
            i++;
        else
            j++;
    }
    rest[OLD].first += i;
    rest[NEW].first += j;
}

/* Pairs the leading lines that are equal, which needs no weighing. */
static void pair_equal_lines(const struct window *window, struct range rest[2])
{
    const struct str *const *lines = window->alignment->lines;
    while (range_len(rest[OLD]) && range_len(rest[NEW]) &&
           str_eq(lines[OLD][rest[OLD].first], lines[NEW][rest[NEW].first]))
        pair_up(window, rest[OLD].first++, rest[NEW].first++);
}

void align_lines(const struct alignment *alignment, uint32_t *partners)
{
    struct window window; /* too large to zero for each block */
    window.alignment = alignment;
    window.partners = partners;
    for (uint32_t i = 0; i < alignment->counts[OLD]; i++)
        partners[i] = NO_PARTNER;
    if (alignment->counts[OLD] == 1 && alignment->counts[NEW] == 1) {
        pair_up(&window, 0, 0);
        return;
    }
    struct range rest[2] = {{0, alignment->counts[OLD]}, {0, alignment->counts[NEW]}};
    for (;;) {
        pair_equal_lines(&window, rest);
        if (!range_len(rest[OLD]) || !range_len(rest[NEW]))
            return;
        for (enum side side = OLD; side <= NEW; side++) {
            window.len[side] = (uint32_t)min_size(range_len(rest[side]), WINDOW);
            for (uint32_t i = 0; i < window.len[side]; i++)
                window.sketches[side][i] = sketch_of(alignment->lines[side][rest[side].first + i]);
        }
        weigh(&window);

        /* Near the far edge of a window the path is a guess, so the next one goes over it again. */
        bool sees_all = range_len(rest[OLD]) <= WINDOW && range_len(rest[NEW]) <= WINDOW;
        follow(&window, rest, sees_all ? WINDOW : WINDOW * 2 / 3);
    }
}
