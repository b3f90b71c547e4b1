/*
 * Which of the sources that wait have to be read. Most upgrades need few of the unchanged ones: it
 * is enough to follow the links that are new, and to see that none leads to anything that acts. If
 * one does, any module might be the one that calls it on import, and all are read.
 * Otherwise the rest is only searched for a few words.
 */
#ifndef WHL_REVIEW_POWERS_WANTED_H
#define WHL_REVIEW_POWERS_WANTED_H

#include "review/powers/study.h"

/* Zeroed, nothing has been asked for. */
struct powers_wanted {
    bool all;        /* but tests that nothing imports */
    bool is_sifting; /* the wave at hand is only searched for `words` */
    bool is_over;    /* nothing more is read */
    unsigned waves;
    VEC(struct str) words; /* new hosts, and new functions that act */
    VEC(struct pending_link {
        struct powers_source *source;
        const struct python_link *link;
        bool may_run; /* on import; else it only matters whether it is of a watched name */
    })
    pending;
};

/* The check's `ask`. It never takes a pair that an earlier check may still ask for. */
void powers_ask(struct powers_wanted *wanted, struct powers_study *study);

/* Whether a source of the wave at hand is to be read. */
bool powers_wants(const struct powers_wanted *wanted, const struct powers_source *source,
                  struct str text);

void powers_wanted_release(struct powers_wanted *wanted);

#endif
