#include "compare/sweep.h"

#include <stdatomic.h>

#include "base/pool.h"
#include "compare/member.h"

enum {
    BATCH_BYTES = 256 << 20,
    HEAVY_BYTES = 128 << 10,
};

struct task {
    struct pair *pair;
    size_t bytes;
};

struct worker {
    _Alignas(128) struct arena kept;
    struct arena scratch;
};

struct sweep {
    struct review *review;
    struct checks *checks;
    struct folding *folding;
    const struct compare_options *options;
    struct task *tasks;    /* of the batch at hand */
    uint64_t paired_bytes; /* of all pairs with two sides */
    bool out_of_room;
    atomic_size_t added_lines;
    struct worker workers[POOL_MAX_JOBS];
};

/* A reader is not shown the hunks of a deleted wheel, or those of a large added one. */
static bool hunks_wanted(struct sweep *sweep)
{
    const struct compare_options *options = sweep->options;
    const struct wheel_report *report = sweep->review->report;
    if (options->audience != FOR_READER)
        return options->audience == FOR_JSON || options->audience == FOR_PATCH || sweep->folding;
    return report->new.present &&
           (report->old.present || sweep->added_lines <= options->max_added_lines);
}

static uint64_t spare_steps(const struct sweep *sweep, size_t bytes)
{
    uint64_t all = sweep->options->lines.limits.diff_steps;
    return bytes < sweep->paired_bytes ? all / (sweep->paired_bytes / (bytes + 1) + 1) : all;
}

static void run_task(void *context, size_t index, unsigned number)
{
    struct sweep *sweep = context;
    struct worker *worker = &sweep->workers[number];
    struct task task = sweep->tasks[index];
    struct pair *pair = task.pair;

    pool_claim_memory(task.bytes);
    pair_load(pair, &sweep->options->lines.limits);
    const struct member_job job = {sweep->options,      spare_steps(sweep, task.bytes),
                                   hunks_wanted(sweep), sweep->out_of_room,
                                   &worker->kept,       &worker->scratch};
    pair_compare(pair, &job);
    checks_inspect(sweep->checks, pair,
                   &(struct inspection){sweep->review, &worker->scratch, &worker->kept});
    pair_add_last_view(pair, &job);
    if (pair->change && !sweep->review->old && !pair->change->filtered &&
        !pair->change->hidden_by.len)
        sweep->added_lines += pair->change->added;
    if (pair->change && sweep->folding)
        fold_survey(sweep->folding, pair, &worker->scratch);
    pair_unload(pair);
    pool_return_memory(task.bytes);
}

static size_t bytes_of(const struct pair *pair, const struct limits *limits)
{
    return content_memory(pair->old, limits) + content_memory(pair->new, limits);
}

static uint64_t work_of(const struct task *task)
{
    const struct pair *pair = task->pair;
    return (pair->old ? pair->old->size / 2 : 0) + (pair->new ? pair->new->size / 2 : 0);
}

static int heaviest_first(const void *a, const void *b)
{
    return COMPARE(work_of(b), work_of(a));
}

/* The heavy ones go first, so that no thread is left alone with one at the end. */
static void run_batch(struct sweep *sweep, size_t count)
{
    size_t heavy = 0;
    for (size_t i = 0; i < count; i++) {
        struct task task = sweep->tasks[i];
        if (work_of(&task) >= HEAVY_BYTES) {
            sweep->tasks[i] = sweep->tasks[heavy];
            sweep->tasks[heavy++] = task;
        }
    }
    sort_array(sweep->tasks, heavy, sizeof *sweep->tasks, heaviest_first);
    pool_run(sweep->options->jobs, count, run_task, sweep);
}

static uint64_t hunk_bytes(struct hunks hunks)
{
    uint64_t bytes = 0;
    for (size_t i = 0; i < hunks.len; i++)
        for (size_t n = 0; n < hunks.items[i].line_count; n++)
            bytes += hunks.items[i].lines[n].len + 16;
    return bytes;
}

static uint64_t bytes_kept(const struct member_change *change)
{
    return change ? hunk_bytes(change->hunks) + hunk_bytes(change->view) + change->old.bytes.len +
                        change->new.bytes.len
                  : 0;
}

/* What is kept is added up only between batches, where it does not depend on timing. */
static void run_batches(struct sweep *sweep)
{
    struct review *review = sweep->review;
    const struct limits *limits = &sweep->options->lines.limits;
    uint64_t batch_bytes =
                 limits->hunk_bytes / 2 < BATCH_BYTES ? limits->hunk_bytes / 2 : BATCH_BYTES,
             kept = 0;
    sweep->tasks = xcalloc(review->pair_count, sizeof *sweep->tasks);
    for (size_t next = 0; next < review->pair_count;) {
        size_t count = 0;
        for (uint64_t bytes = 0; next < review->pair_count && bytes <= batch_bytes;
             next++, count++) {
            sweep->tasks[count] =
                (struct task){&review->pairs[next], bytes_of(&review->pairs[next], limits)};
            bytes += sweep->tasks[count].bytes;
        }
        run_batch(sweep, count);
        for (size_t i = 0; i < count && next < review->pair_count; i++)
            kept += bytes_kept(sweep->tasks[i].pair->change);
        sweep->out_of_room = kept > limits->hunk_bytes && hunks_wanted(sweep);
    }
    free(sweep->tasks);
}

/* With them goes a remark that was made on the way to a view. */
static void forget_hunks(struct member_change *change)
{
    change->hunks = change->view = (struct hunks){0};
    change->has_view = false;
    change->view_label = STR_NONE;
    if (change->status == MEMBER_ADDED && change->body == BODY_BINARY)
        change->note = STR_NONE;
}

static void collect_changes(struct sweep *sweep)
{
    struct review *review = sweep->review;
    struct wheel_report *report = review->report;
    for (size_t i = 0; i < review->pair_count; i++)
        report->unchanged += !review->pairs[i].change;
    report->members = arena_array(&report->arena, review->pair_count - report->unchanged,
                                  sizeof *report->members);

    /* Which members of a large added wheel got hunks before it proved large is a matter of timing.
     */
    bool drop_hunks = !hunks_wanted(sweep);
    for (struct pair *pair = review->pairs; pair < review->pairs + review->pair_count; pair++) {
        if (!pair->change)
            continue;
        report->members[report->member_count] = *pair->change;
        pair->change = &report->members[report->member_count++];
        if (drop_hunks)
            forget_hunks(pair->change);
    }
}

void sweep_pairs(struct review *review, struct checks *checks, struct folding *folding,
                 const struct compare_options *options)
{
    struct sweep sweep = {
        .review = review, .checks = checks, .folding = folding, .options = options};
    for (const struct pair *pair = review->pairs; pair < review->pairs + review->pair_count; pair++)
        if (pair->old && pair->new)
            sweep.paired_bytes += bytes_of(pair, &options->lines.limits);
    run_batches(&sweep);
    collect_changes(&sweep);
    for (size_t i = 0; i < POOL_MAX_JOBS; i++) {
        arena_absorb(&review->report->arena, &sweep.workers[i].kept);
        arena_absorb(&review->scratch, &sweep.workers[i].scratch);
    }
}
