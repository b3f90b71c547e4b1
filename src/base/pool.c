#include "base/pool.h"

#include <pthread.h>
#include <stdatomic.h>

#include "base/alloc.h"
#include "os/os.h"

enum {
    STACK_BYTES = 1 << 20,
    MEMORY_BUDGET = 96 << 20,
    SMALL_CLAIM = 1 << 20,
};

struct run {
    pool_task *task;
    void *context;
    size_t count;
    atomic_size_t next;
};

struct worker {
    struct run *run;
    unsigned number;
    pthread_t thread;
};

static pthread_mutex_t memory_lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t memory_returned = PTHREAD_COND_INITIALIZER;
static size_t memory_claimed;
static _Thread_local size_t own_claims;

/* A later thread of the same number inherits the heap of the one that has ended. */
static atomic_bool heap_prepared[POOL_MAX_JOBS];

static void prepare_heap(unsigned worker)
{
    if (!atomic_exchange(&heap_prepared[worker], true))
        os_prepare_heap();
}

void pool_warm_up(void)
{
    prepare_heap(0);
}

static void *work(void *argument)
{
    const struct worker *worker = argument;
    struct run *run = worker->run;
    prepare_heap(worker->number);
    for (size_t index; (index = atomic_fetch_add(&run->next, 1)) < run->count;)
        run->task(run->context, index, worker->number);
    return NULL;
}

void pool_run(unsigned jobs, size_t count, pool_task *task, void *context)
{
    struct run run = {.task = task, .context = context, .count = count};
    struct worker workers[POOL_MAX_JOBS] = {{.run = &run}};
    size_t wanted = min_size(min_size(jobs, count), POOL_MAX_JOBS);
    unsigned started = 1;

    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    for (; started < wanted; started++) {
        workers[started] = (struct worker){.run = &run, .number = started};
        if (pthread_create(&workers[started].thread, &attributes, work, &workers[started]) != 0)
            break;
    }
    pthread_attr_destroy(&attributes);

    work(&workers[0]);
    while (--started)
        pthread_join(workers[started].thread, NULL);
}

unsigned pool_default_jobs(void)
{
    return (unsigned)min_size(os_cores(), POOL_MAX_JOBS);
}

void pool_claim_memory(size_t bytes)
{
    if (bytes < SMALL_CLAIM)
        return;
    pthread_mutex_lock(&memory_lock);
    while (!own_claims && memory_claimed && memory_claimed + bytes > MEMORY_BUDGET)
        pthread_cond_wait(&memory_returned, &memory_lock);
    memory_claimed += bytes;
    own_claims++;
    pthread_mutex_unlock(&memory_lock);
}

void pool_return_memory(size_t bytes)
{
    if (bytes < SMALL_CLAIM)
        return;
    pthread_mutex_lock(&memory_lock);
    memory_claimed -= bytes;
    own_claims--;
    pthread_cond_broadcast(&memory_returned);
    pthread_mutex_unlock(&memory_lock);
}

void pool_once(struct once *once, void (*function)(void))
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    if (once->state)
        return;
    pthread_mutex_lock(&lock);
    if (!once->state) {
        function();
        once->state = 1;
    }
    pthread_mutex_unlock(&lock);
}
