/* What base/ needs of a system. Each system has one file in os/ for this and os/process.h. */
#ifndef WHL_OS_OS_H
#define WHL_OS_OS_H

#include <stdbool.h>
#include <stddef.h>

/* The cores that this process may use; at least one. */
unsigned os_cores(void);

/*
 * A run is short and touches most of its memory once, so page faults are much of its time. These
 * two ask for fewer: the allocator keeps what is freed, and the calling thread's heap, or a large
 * block, gets large pages. They are hints, and change no result.
 */
void os_prepare_heap(void);
void os_prefer_large_pages(void *block, size_t size);

/* A pipe whose ends a child does not inherit. On failure `errno` says why. */
bool os_pipe(int ends[2]);

/* Fills `bytes` with at most 256 bytes that nobody can foresee. */
bool os_random(void *bytes, size_t count);

#endif
