/*
 * Pairing the items of two sequences, in order. The answers guide a reader's eye or propose what to
 * fold, so they trade the best result for work that is bounded by the input's size.
 */
#ifndef WHL_DIFF_ALIGN_H
#define WHL_DIFF_ALIGN_H

#include "base/alloc.h"
#include "report/hunk.h"

#define NO_PARTNER UINT32_MAX

/* Indices from `first` up to, and without, `end`. */
struct range {
    uint32_t first, end;
};

static inline uint32_t range_len(struct range range)
{
    return range.end - range.first;
}

static inline struct str indentation_of(struct str text)
{
    size_t len = 0;
    while (len < text.len &&
           (text.ptr[len] == ' ' || text.ptr[len] == '\t' || text.ptr[len] == '\f'))
        len++;
    return str_head(text, len);
}

/* The deleted and the added lines of one block. */
struct alignment {
    const struct str *lines[SIDE_COUNT];
    uint32_t counts[SIDE_COUNT];
    unsigned min_likeness; /* per cent of their words and signs that two lines must share */
    bool same_indentation; /* pair only lines that have it */
};

/* Sets `partners[i]` to the index of the similar new line that replaces old line i, or NO_PARTNER.
 */
void align_lines(const struct alignment *alignment, uint32_t *partners);

/* An item that occurs once on each side. */
struct anchor {
    uint32_t at[SIDE_COUNT];
    uint32_t previous; /* for anchors_keep_chain */
};

struct anchors {
    struct anchor *items;
    size_t len, cap;
};

/* Of anchors in their old order, keeps the most that are in their new order too. */
void anchors_keep_chain(struct anchors *anchors);

/*
 * Matches equal items, which are numbers below `id_count`. Returns, for each old item, the index of
 * its new one or NO_PARTNER; the caller frees that. It takes n log n time, and so may miss some.
 */
uint32_t *match_sequences(uint32_t *const ids[2], const uint32_t counts[2], size_t id_count);

/* The same for equal texts. Those of the new side follow the old ones. */
uint32_t *match_texts(const struct str *texts, const uint32_t counts[2]);

#endif
