/*
 * Which words of a line changed. The answer guides a reader's eye, so it trades the best result for
 * work that is bounded by the line's length.
 */
#ifndef WHL_DIFF_WORDS_H
#define WHL_DIFF_WORDS_H

#include "base/alloc.h"
#include "base/str.h"

/* Byte offsets. An empty span marks where the other line has an insertion. */
struct word_span {
    uint32_t start, end;
};

struct word_spans {
    struct word_span *items;
    size_t len, cap;
};

struct word {
    uint32_t start, hash;
};

struct word_list {
    struct word *items;
    size_t len, cap;
};

/* Zeroed, it is ready for any number of comparisons. */
struct words {
    /* The changes, in order and as many on each side. Between them the lines are equal. */
    struct word_spans old, new;

    struct word_list old_words, new_words;
};

/* Compares two lines of under 4 GiB. False when they share too little for the spans to help. */
bool words_compare(struct words *words, struct str old, struct str new);

void words_release(struct words *words);

#endif
