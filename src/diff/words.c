#include "diff/words.h"

#include "diff/align.h"

enum {
    MAX_EDITS = 64,   /* a stretch that needs more word edits counts as one change */
    ANCHOR_WORDS = 8, /* a run of this many words that each line has once ties them together */
    MAX_WORDS = (1 << 22) - 1, /* for memory's sake, the last takes in the rest of the line */
};

/* Bytes above ASCII count as letters, so that no character is split. */
static bool is_word_byte(char byte)
{
    return ascii_is_alnum(byte) || byte == '_' || (byte & 0x80);
}

/* A word is a run of letters, a run of spaces, or any other single byte. */
static uint32_t take_word(struct str text, size_t *at)
{
    char first = text.ptr[(*at)++];
    uint32_t hash = (uint8_t)first * 16777619U;
    if (is_word_byte(first))
        while (*at < text.len && is_word_byte(text.ptr[*at]))
            hash = (hash ^ (uint8_t)text.ptr[(*at)++]) * 16777619U;
    else if (first == ' ')
        while (*at < text.len && text.ptr[*at] == ' ')
            ++*at;
    return hash;
}

/* Splits `text` from `at` on. One more word, past the end, gives the last its length. */
static uint32_t split_words(struct word_list *list, struct str text, size_t at)
{
    list->len = 0;
    while (at < text.len && list->len < MAX_WORDS) {
        uint32_t start = (uint32_t)at;
        VEC_PUSH(list, (struct word){start, take_word(text, &at)});
    }
    VEC_PUSH(list, (struct word){(uint32_t)text.len, 0});
    return (uint32_t)list->len - 1;
}

static bool splits_word(struct str text, size_t at)
{
    if (!at || at == text.len)
        return false;
    char before = text.ptr[at - 1], after = text.ptr[at];
    return is_word_byte(before) ? is_word_byte(after) : before == ' ' && after == ' ';
}

/* The bytes of the whole words that both lines start with. */
static size_t common_head(struct str old, struct str new)
{
    size_t len = 0, most = min_size(old.len, new.len);
    while (len < most && old.ptr[len] == new.ptr[len])
        len++;
    while (splits_word(old, len) || splits_word(new, len))
        len--;
    return len;
}

static size_t common_tail(struct str old, struct str new)
{
    size_t len = 0, most = min_size(old.len, new.len);
    while (len < most && old.ptr[old.len - len - 1] == new.ptr[new.len - len - 1])
        len++;
    while (splits_word(old, old.len - len) || splits_word(new, new.len - len))
        len--;
    return len;
}

struct comparison {
    struct words *words;
    struct str old, new;
};

/* Words from `old` up to `old_end`, and likewise for the new line. */
struct stretch {
    uint32_t old, old_end, new, new_end;
};

static bool same_word(const struct comparison *comparison, uint32_t old, uint32_t new)
{
    const struct word *a = &comparison->words->old_words.items[old];
    const struct word *b = &comparison->words->new_words.items[new];
    return a->hash == b->hash &&
           str_eq((struct str){comparison->old.ptr + a->start, a[1].start - a->start},
                  (struct str){comparison->new.ptr + b->start, b[1].start - b->start});
}

/* Changes that only a space or a sign keeps apart read better as one. */
static void add_change(const struct comparison *comparison, struct stretch change)
{
    struct words *words = comparison->words;
    const struct word *a = words->old_words.items, *b = words->new_words.items;
    struct word_span old = {a[change.old].start, a[change.old_end].start};
    struct word_span new = {b[change.new].start, b[change.new_end].start};
    size_t count = words->old.len;
    if (count && old.start - words->old.items[count - 1].end <= 1) {
        words->old.items[count - 1].end = old.end;
        words->new.items[count - 1].end = new.end;
    } else {
        VEC_PUSH(&words->old, old);
        VEC_PUSH(&words->new, new);
    }
}

static void trim(const struct comparison *comparison, struct stretch *s)
{
    while ((s->old < s->old_end && s->new < s->new_end) && same_word(comparison, s->old, s->new))
        ++s->old, ++s->new;
    while ((s->old < s->old_end && s->new < s->new_end) &&
           same_word(comparison, s->old_end - 1, s->new_end - 1))
        s->old_end--, s->new_end--;
}

/* Myers's table: the old words consumed after so many edits, so many of which were deletions. */
typedef uint32_t reach_table[MAX_EDITS + 1][MAX_EDITS + 1];

static bool last_edit_deleted(reach_table reach, uint32_t edits, uint32_t deletions)
{
    return deletions == edits ||
           (deletions && reach[edits - 1][deletions - 1] >= reach[edits - 1][deletions]);
}

static void add_edits(const struct comparison *comparison, struct stretch s, reach_table reach,
                      uint32_t count, uint32_t deletions)
{
    struct stretch changes[MAX_EDITS];
    for (uint32_t edits = count; edits > 0; edits--) {
        bool deleted = last_edit_deleted(reach, edits, deletions);
        deletions -= deleted;
        uint32_t old = s.old + reach[edits - 1][deletions];
        uint32_t new = s.new + reach[edits - 1][deletions] + edits - 1 - 2 * deletions;
        changes[edits - 1] = (struct stretch){old, old + deleted, new, new + !deleted};
    }
    for (uint32_t i = 0; i < count; i++)
        add_change(comparison, changes[i]);
}

/* Adds the fewest edits that explain a trimmed stretch, unless that takes too many. */
static bool add_shortest_edits(const struct comparison *comparison, struct stretch s)
{
    uint32_t old_count = s.old_end - s.old, new_count = s.new_end - s.new;
    reach_table reach;
    reach[0][0] = 0;
    for (uint32_t edits = 1; edits <= MAX_EDITS; edits++) {
        for (uint32_t deletions = 0; deletions <= edits; deletions++) {
            bool deleted = last_edit_deleted(reach, edits, deletions);
            uint32_t old = reach[edits - 1][deletions - deleted] + deleted;
            uint32_t new = old + edits - 2 * deletions;
            while (old < old_count && new < new_count &&
                   same_word(comparison, s.old + old, s.new + new))
                ++old, ++new;
            reach[edits][deletions] = old;
            if (old == old_count && new == new_count) {
                add_edits(comparison, s, reach, edits, deletions);
                return true;
            }
        }
    }
    return false;
}

/* False, with nothing added, when the stretch has too many edits. */
static bool compare_stretch(const struct comparison *comparison, struct stretch *s)
{
    trim(comparison, s);
    if (s->old < s->old_end && s->new < s->new_end)
        return add_shortest_edits(comparison, *s);
    if (s->old < s->old_end || s->new < s->new_end)
        add_change(comparison, *s);
    return true;
}

struct run {
    uint64_t hash;
    uint32_t word;
    bool is_new;
};

struct runs {
    struct run *items;
    size_t len, cap;
};

/* One run in eight is enough, chosen by its hash so that both lines choose alike. */
static void add_runs(struct runs *runs, const struct word *words, uint32_t from, uint32_t to,
                     bool is_new)
{
    for (uint32_t word = from; word + ANCHOR_WORDS <= to; word++) {
        uint64_t hash = 0;
        for (uint32_t i = 0; i < ANCHOR_WORDS; i++)
            hash = (hash + words[word + i].hash) * 0x9e3779b97f4a7c15;
        if (hash >> 61 == 0)
            VEC_PUSH(runs, (struct run){hash, word, is_new});
    }
}

static int compare_runs(const void *a, const void *b)
{
    const struct run *left = a, *right = b;
    int order = COMPARE(left->hash, right->hash);
    return order ? order : COMPARE(left->is_new, right->is_new);
}

static int compare_anchors(const void *a, const void *b)
{
    const struct anchor *left = a, *right = b;
    return COMPARE(left->at[OLD], right->at[OLD]);
}

static struct anchors find_anchors(const struct words *words, struct stretch s)
{
    struct runs runs = {0};
    add_runs(&runs, words->old_words.items, s.old, s.old_end, false);
    add_runs(&runs, words->new_words.items, s.new, s.new_end, true);
    VEC_SORT(&runs, compare_runs);
    struct anchors anchors = {0};
    for (size_t first = 0, end; first < runs.len; first = end) {
        const struct run *run = &runs.items[first];
        for (end = first + 1; end < runs.len && runs.items[end].hash == run->hash;)
            end++;
        if (end - first == 2 && !run[0].is_new && run[1].is_new)
            VEC_PUSH(&anchors, (struct anchor){{run[0].word, run[1].word}});
    }
    VEC_RELEASE(&runs);
    VEC_SORT(&anchors, compare_anchors);
    anchors_keep_chain(&anchors);
    return anchors;
}

static void compare_or_replace(const struct comparison *comparison, struct stretch s)
{
    if (!compare_stretch(comparison, &s))
        add_change(comparison, s);
}

/* An anchor only says where to split, so a collision of hashes cannot hide a change. */
static void compare_between_anchors(const struct comparison *comparison, struct stretch s)
{
    struct anchors anchors = find_anchors(comparison->words, s);
    for (size_t i = 0; i < anchors.len; i++) {
        const uint32_t *at = anchors.items[i].at;
        compare_or_replace(comparison, (struct stretch){s.old, at[OLD], s.new, at[NEW]});
        s.old = at[OLD];
        s.new = at[NEW];
    }
    compare_or_replace(comparison, s);
    VEC_RELEASE(&anchors);
}

/* Indentation is left out: that two lines share it does not make them alike. */
static bool share_enough(const struct words *words, struct str old, struct str new)
{
    size_t changed = 0, shorter = min_size(str_trim(old).len, str_trim(new).len);
    const struct word_spans *spans = shorter == str_trim(old).len ? &words->old : &words->new;
    const char *text = spans == &words->old ? old.ptr : new.ptr;
    for (size_t i = 0; i < spans->len; i++) {
        struct word_span span = spans->items[i];
        if (span.end > span.start)
            changed += str_trim((struct str){text + span.start, span.end - span.start}).len;
    }
    return changed * 4 <= shorter * 3;
}

bool words_compare(struct words *words, struct str old, struct str new)
{
    struct comparison comparison = {words, old, new};
    size_t head = common_head(old, new);
    size_t tail = common_tail(str_skip(old, head), str_skip(new, head));
    struct stretch all = {
        .old_end = split_words(&words->old_words, str_head(old, old.len - tail), head),
        .new_end = split_words(&words->new_words, str_head(new, new.len - tail), head),
    };
    words->old.len = words->new.len = 0;
    if (!compare_stretch(&comparison, &all))
        compare_between_anchors(&comparison, all);
    return share_enough(words, old, new);
}

void words_release(struct words *words)
{
    VEC_RELEASE(&words->old);
    VEC_RELEASE(&words->new);
    VEC_RELEASE(&words->old_words);
    VEC_RELEASE(&words->new_words);
}
