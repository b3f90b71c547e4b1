/*
 * The bounds on our work. They count bytes, lines and steps, never seconds, so that the result is
 * the same on every machine. Each has a config key, which messages name.
 */
#ifndef WHL_BASE_LIMITS_H
#define WHL_BASE_LIMITS_H

#include <stdint.h>

struct limits {
    uint64_t members;        /* whl.maxMembers: entries in one archive */
    uint64_t unpacked_bytes; /* whl.maxUnpackedBytes: all that is unpacked of one wheel */
    uint64_t member_bytes;   /* whl.maxMemberBytes: a larger member is only read as a stream */
    uint64_t text_bytes;     /* whl.maxTextBytes: one side of a line-by-line comparison */
    uint64_t text_lines;     /* whl.maxTextLines: the same, in lines */
    uint64_t diff_steps;     /* whl.maxDiffSteps: the estimated work of comparing lines */
    uint64_t hunk_bytes;     /* whl.maxHunkBytes: all the hunks of one wheel */
    uint64_t rename_steps;   /* whl.maxRenameSteps: the search for similar members */
};

#define LIMITS_DEFAULT                 \
    ((struct limits){                  \
        .members = 1000000,            \
        .unpacked_bytes = 32ULL << 30, \
        .member_bytes = 128 << 20,     \
        .text_bytes = 32 << 20,        \
        .text_lines = 1000000,         \
        .diff_steps = 500000000,       \
        .hunk_bytes = 512 << 20,       \
        .rename_steps = 500000000,     \
    })

#endif
