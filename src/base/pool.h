/*
 * The only part that touches threads. Order comes from the data, not from timing: task `index`
 * writes to slot `index`, and the caller reads the slots when all are done.
 */
#ifndef WHL_BASE_POOL_H
#define WHL_BASE_POOL_H

#include <stddef.h>

enum {
    POOL_MAX_JOBS = 64
};

/* `worker` is below the number of jobs, and no two running tasks share it. */
typedef void pool_task(void *context, size_t index, unsigned worker);

/*
 * Runs tasks 0 to count - 1, started in that order, on up to `jobs` threads with the caller's
 * among them, and returns when all are done. Where no thread can be had, the caller does it all.
 */
void pool_run(unsigned jobs, size_t count, pool_task *task, void *context);

/* Prepares the calling thread's heap now, as its first run would. */
void pool_warm_up(void);

/* The number of cores that this process may use, at most POOL_MAX_JOBS. */
unsigned pool_default_jobs(void);

/*
 * Keeps tasks that hold much memory from all running at once: a claim waits while it and the
 * other claims would exceed a fixed budget, unless it is alone or its thread has one.
 */
void pool_claim_memory(size_t bytes);
void pool_return_memory(size_t bytes);

/* Calls `function` once, whichever thread asks first; the others wait for it. */
struct once {
    _Atomic int state;
};
void pool_once(struct once *once, void (*function)(void));

#endif
