#include "compare/fold/align.h"

enum {
    WINDOW = 96,         /* the lines of a side that are weighed against each other at once */
    MAX_SKETCHED = 1000, /* bytes of a line, which may be in many windows */
    MIN_LIKENESS = 40,   /* per cent of the words and signs that two lines must share */
};

/* The set of a line's words and signs, hashed to bits. */
struct sketch {
    uint64_t bits[2];
    uint32_t count;
    struct str text, indentation;
};

struct window {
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
static unsigned likeness(const struct sketch *old, const struct sketch *new)
{
    if (old->indentation.len != new->indentation.len)
        return 0;
    uint32_t shared = count_bits(old->bits[0] & new->bits[0], old->bits[1] & new->bits[1]);
    uint32_t all = old->count + new->count;
    if (2 * shared == all)
        return 100 + str_eq(old->text, new->text);
    return 200 * shared < MIN_LIKENESS * all ? 0 : 200 * shared / all;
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
            size_t paired =
                below[j + 1] + likeness(&window->sketches[OLD][i], &window->sketches[NEW][j]);
            row[j] = (uint16_t)max_size(paired, max_size(below[j], row[j + 1]));
        }
    }
}

static void pair_up(struct survey *survey, uint32_t old_at, uint32_t new_at)
{
    struct changed_line *old = &survey->lines[OLD].items[old_at];
    struct changed_line *new = &survey->lines[NEW].items[new_at];
    if (str_eq(indentation_of(changed_text(old)), indentation_of(changed_text(new)))) {
        old->partner = new_at;
        new->partner = old_at;
    }
}

/* Follows the best path to its end, or to `stop` lines of a side, and takes those off `rest`. */
static void follow(struct survey *survey, const struct window *window, struct range rest[2],
                   uint32_t stop)
{
    uint32_t i = 0, j = 0;
    while (i < min_size(window->len[OLD], stop) && j < min_size(window->len[NEW], stop)) {
        unsigned best = window->best[i][j];
        unsigned alike = likeness(&window->sketches[OLD][i], &window->sketches[NEW][j]);
        bool old_is_longer = range_len(rest[OLD]) - i > range_len(rest[NEW]) - j;
        if (alike && best == window->best[i + 1][j + 1] + alike)
            pair_up(survey, rest[OLD].first + i++, rest[NEW].first + j++);
        else if (best == window->best[i + 1][j] &&
                 (old_is_longer || best != window->best[i][j + 1]))
            i++;
        else
            j++;
    }
    rest[OLD].first += i;
    rest[NEW].first += j;
}

/* Pairs the leading lines that differ at most in their line ends, which needs no weighing. */
static void pair_equal_lines(struct survey *survey, struct range rest[2])
{
    while (range_len(rest[OLD]) && range_len(rest[NEW]) &&
           str_eq(changed_text(&survey->lines[OLD].items[rest[OLD].first]),
                  changed_text(&survey->lines[NEW].items[rest[NEW].first])))
        pair_up(survey, rest[OLD].first++, rest[NEW].first++);
}

void align_lines(struct survey *survey, const struct range lines[2])
{
    if (range_len(lines[OLD]) == 1 && range_len(lines[NEW]) == 1) {
        pair_up(survey, lines[OLD].first, lines[NEW].first);
        return;
    }
    struct window window;
    struct range rest[2] = {lines[OLD], lines[NEW]};
    for (;;) {
        pair_equal_lines(survey, rest);
        if (!range_len(rest[OLD]) || !range_len(rest[NEW]))
            return;
        for (enum side side = OLD; side <= NEW; side++) {
            const struct changed_line *changed = &survey->lines[side].items[rest[side].first];
            window.len[side] = (uint32_t)min_size(range_len(rest[side]), WINDOW);
            for (uint32_t i = 0; i < window.len[side]; i++)
                window.sketches[side][i] = sketch_of(changed_text(&changed[i]));
        }
        weigh(&window);

        /* Near the far edge of a window the path is a guess, so the next one goes over it again. */
        bool sees_all = range_len(rest[OLD]) <= WINDOW && range_len(rest[NEW]) <= WINDOW;
        follow(survey, &window, rest, sees_all ? WINDOW : WINDOW * 2 / 3);
    }
}
