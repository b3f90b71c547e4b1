/*
 * Whether a comparison is worth starting. xdiff cannot be interrupted, and two kinds of input keep
 * it busy for minutes: far more lines than its hash table was made for, and many lines that occur
 * on both sides in another order. Both are measured here first, in steps and not in seconds.
 */
#include "base/alloc.h"
#include "diff/xdiff.h"

enum {
    IN_OLD = 1,
    IN_NEW = 2,
    SHORTEST_SEARCH = 256, /* xdiff's least edit distance before it settles for a guess */
};

/* All lines with one text. */
struct line_class {
    uint64_t hash; /* zero marks a free slot */
    uint32_t sides;
};

struct line_table {
    bool ignore_whitespace;
    struct line_class *classes;
    size_t class_mask, class_count;
    uint64_t steps;
};

/* Each line as the slot of its class. */
struct sequence {
    uint32_t *items;
    size_t len;
};

static unsigned bits_for(size_t count)
{
    unsigned bits = 1;
    while ((size_t)1 << bits < count)
        bits++;
    return bits;
}

/* xdiff sizes its table by the mean length of the first lines, so a text can make it too small. */
static size_t guessed_lines(struct str text)
{
    struct str rest = text, line;
    size_t sampled = 0;
    while (sampled < 256 && str_next(&rest, '\n', &line))
        sampled++;
    return sampled ? text.len / ((text.len - rest.len) / sampled) + 2 : 2;
}

static struct sequence classify(struct line_table *line_table, struct str text, unsigned side,
                                uint32_t *room)
{
    struct sequence sequence = {.items = room};
    for (struct str line; str_next(&text, '\n', &line);) {
        uint64_t hash = xdiff_line_hash(line, line_table->ignore_whitespace) | 1;
        size_t slot = (size_t)(hash >> 1) & line_table->class_mask;
        while (line_table->classes[slot].hash && line_table->classes[slot].hash != hash)
            slot = (slot + 1) & line_table->class_mask;
        struct line_class *class = &line_table->classes[slot];
        line_table->class_count += !class->hash;
        *class = (struct line_class){hash, class->sides | side};
        room[sequence.len++] = (uint32_t)slot;
    }
    return sequence;
}

/* xdiff does not search for lines that the other side lacks. */
static void keep_shared(const struct line_table *line_table, struct sequence *sequence)
{
    size_t kept = 0;
    for (size_t i = 0; i < sequence->len; i++)
        if (line_table->classes[sequence->items[i]].sides == (IN_OLD | IN_NEW))
            sequence->items[kept++] = sequence->items[i];
    sequence->len = kept;
}

/*
 * One round of Myers' search, to an edit distance of `depth`. Drops what the furthest path has
 * passed from both sequences, and returns the steps taken. `reach` is indexed by diagonal.
 */
static uint64_t search_round(struct sequence *a, struct sequence *b, long depth, long *reach,
                             uint64_t allowed)
{
    long a_len = (long)a->len, b_len = (long)b->len, best_x = 0, best_y = 0;
    uint64_t steps = 0;
    reach[1] = 0;
    for (long distance = 0;
         distance <= depth && steps <= allowed && best_x < a_len && best_y < b_len; distance++) {
        for (long k = -distance; k <= distance; k += 2) {
            bool down = k == -distance || (k != distance && reach[k - 1] < reach[k + 1]);
            long start = down ? reach[k + 1] : reach[k - 1] + 1, x = start;
            while (x < a_len && x - k < b_len && a->items[x] == b->items[x - k])
                x++;
            reach[k] = x;
            steps += 1 + (uint64_t)(x - start);
            if (x <= a_len && x - k <= b_len && 2 * x - k > best_x + best_y) {
                best_x = x;
                best_y = x - k;
            }
        }
    }
    *a = (struct sequence){a->items + best_x, a->len - (size_t)best_x};
    *b = (struct sequence){b->items + best_y, b->len - (size_t)best_y};
    return steps;
}

static size_t search_depth(size_t lines)
{
    return max_size((size_t)1 << (bits_for(lines) + 1) / 2, SHORTEST_SEARCH);
}

/* A round passes `depth` lines or more, and follows each diagonal no further than that. */
static uint64_t longest_search(size_t lines)
{
    return 4 * (uint64_t)search_depth(lines) * (lines + search_depth(lines));
}

/* xdiff searches from both ends in each round, so every step here counts twice. */
static void rehearse_search(struct line_table *line_table, struct sequence a, struct sequence b,
                            uint64_t limit)
{
    size_t depth = search_depth(a.len + b.len);
    if (line_table->steps + longest_search(a.len + b.len) <= limit)
        return;
    long *reach = xcalloc(2 * depth + 3, sizeof *reach);
    while (a.len && b.len && line_table->steps <= limit)
        line_table->steps +=
            2 * search_round(&a, &b, (long)depth, reach + depth + 1, limit - line_table->steps);
    free(reach);
}

const char *effort_check(struct str old, struct str new, size_t lines,
                         const struct lines_options *options)
{
    uint64_t limit = options->limits.diff_steps;
    if ((uint64_t)lines * (lines / 2 + search_depth(lines)) <= limit)
        return NULL;
    size_t buckets = guessed_lines(old) + guessed_lines(new);
    if ((uint64_t)lines * (lines / buckets + 1) + longest_search(lines) <= limit)
        return NULL;

    struct line_table line_table = {
        .ignore_whitespace = options->ignore_whitespace,
        .class_mask = ((size_t)1 << bits_for(lines + lines / 4 + 1)) - 1,
    };
    line_table.classes = calloc(line_table.class_mask + 1, sizeof *line_table.classes);
    uint32_t *room = calloc(lines, sizeof *room);
    const char *refusal = "out of memory";
    if (line_table.classes && room) {
        struct sequence a = classify(&line_table, old, IN_OLD, room);
        struct sequence b = classify(&line_table, new, IN_NEW, room + a.len);
        line_table.steps = (uint64_t)lines * (line_table.class_count / buckets + 1);
        keep_shared(&line_table, &a);
        keep_shared(&line_table, &b);
        rehearse_search(&line_table, a, b, limit);
        refusal = line_table.steps <= limit ? NULL : "more work than whl.maxDiffSteps allows";
    }
    free(line_table.classes);
    free(room);
    return refusal;
}
