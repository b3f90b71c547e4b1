#include "compare/sweep.h"

#include <stdatomic.h>

#include "base/file.h"
#include "base/pool.h"

enum {
    BATCH_BYTES = 256 << 20,
    HEAVY_BYTES = 128 << 10,
    RESIDENT_BYTES = 2 << 20, /* of the wheels themselves */
};

struct task {
    struct pair *pair;
    size_t bytes;
    uint64_t hunk_bytes; /* of its own text, kept or not */
};

struct worker {
    _Alignas(128) struct arena kept;
    struct arena scratch;
};

struct sweep {
    struct review *review;
    struct checks *checks;
    struct marking *marking;
    const struct compare_options *options;
    const struct nesting *nesting;
    struct task *tasks;              /* of the batch at hand */
    uint64_t paired_bytes;           /* of all pairs with two sides */
    uint64_t hunk_bytes, kept_bytes; /* of the batches so far */
    atomic_size_t added_lines, packed_bytes;
    struct worker workers[POOL_MAX_JOBS];
};

static bool keeps_any(struct sweep *sweep)
{
    const struct keep *keep = &sweep->options->keep;
    const struct wheel_report *report = sweep->review->report;
    if (!report->new.present)
        return keep->deleted_wheel;
    return report->old.present || sweep->added_lines <= keep->added_lines;
}

static struct keep what_to_keep(struct sweep *sweep)
{
    struct keep keep = keeps_any(sweep) ? sweep->options->keep : (struct keep){0};
    keep.hunks |= sweep->marking != NULL;
    keep.roles = sweep->options->keep.roles || sweep->options->focus;
    if (sweep->kept_bytes > sweep->options->lines.limits.hunk_bytes)
        keep.views = keep.bytes = false;
    return keep;
}

static uint64_t spare_steps(const struct sweep *sweep, size_t bytes)
{
    uint64_t all = sweep->options->lines.limits.diff_steps;
    return bytes < sweep->paired_bytes ? all / (sweep->paired_bytes / (bytes + 1) + 1) : all;
}

/* Each member is read once, so the pages of a mapped wheel would only pile up. */
static void forget_pages(const struct review *review)
{
    for (enum side side = OLD; side <= NEW; side++) {
        const struct wheel *wheel = side_wheel(review, side);
        if (wheel && wheel->is_mapped && wheel->bytes.len > RESIDENT_BYTES)
            file_forget_pages(wheel->bytes);
    }
}

/* That goes over the whole mapping, so for a very large one it is done less often. */
static void count_packed(struct sweep *sweep, const struct pair *pair)
{
    const struct wheel_report *report = sweep->review->report;
    size_t interval = max_size(RESIDENT_BYTES, (report->old.size + report->new.size) / 64);
    size_t bytes =
        (pair->old ? pair->old->packed.len : 0) + (pair->new ? pair->new->packed.len : 0);
    size_t before = atomic_fetch_add(&sweep->packed_bytes, bytes);
    if (before / interval != (before + bytes) / interval)
        forget_pages(sweep->review);
}

static void run_task(void *context, size_t index, unsigned number)
{
    struct sweep *sweep = context;
    struct worker *worker = &sweep->workers[number];
    struct task *task = &sweep->tasks[index];
    struct pair *pair = task->pair;
    const struct limits *limits = &sweep->options->lines.limits;

    pool_claim_memory(task->bytes);
    pair_load(pair, limits);
    count_packed(sweep, pair);
    const struct member_job job = {
        .options = sweep->options,
        .keep = what_to_keep(sweep),
        .spare_steps = spare_steps(sweep, task->bytes),
        .out_of_room = sweep->hunk_bytes > limits->hunk_bytes,
        .kept = &worker->kept,
        .scratch = &worker->scratch,
    };
    task->hunk_bytes = pair_compare(pair, &job);
    task->hunk_bytes += pair_look_inside(pair, sweep->review, &job, sweep->nesting);
    struct inspection inspection = {sweep->review, &worker->scratch, &worker->kept,
                                    pair_wants_view(pair, &job), number};
    checks_inspect(sweep->checks, pair, &inspection);
    pair_add_view(pair, &job);
    if (pair->change && !sweep->review->old && member_change_is_selected(pair->change))
        sweep->added_lines += pair->change->added;
    if (pair->change && sweep->marking)
        marking_inspect(sweep->marking, pair, &inspection);
    pair_unload(pair);
    pool_return_memory(task->bytes);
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

static uint64_t bytes_kept(const struct member_change *change)
{
    uint64_t bytes = change->old.bytes.len + change->new.bytes.len;
    const struct hunks *hunks = &change->body.hunks;
    for (size_t i = 0; i < hunks->len; i++)
        for (size_t n = 0; n < hunks->items[i].line_count; n++)
            bytes += hunks->items[i].lines[n].len + sizeof(struct line);
    return bytes;
}

/*
 * Runs the pairs whose turn it is, and says whether there were any. What is kept is added up only
 * between batches, where it does not depend on timing.
 */
static bool run_wave(struct sweep *sweep, enum pair_turn turn)
{
    struct review *review = sweep->review;
    const struct limits *limits = &sweep->options->lines.limits;
    uint64_t batch_bytes =
        limits->hunk_bytes / 2 < BATCH_BYTES ? limits->hunk_bytes / 2 : BATCH_BYTES;
    bool any = false;
    for (size_t next = 0; next < review->pair_count;) {
        size_t count = 0;
        for (uint64_t bytes = 0; next < review->pair_count && bytes <= batch_bytes; next++) {
            struct pair *pair = &review->pairs[next];
            if (pair->turn != turn)
                continue;
            pair->turn = PAIR_DONE;
            sweep->tasks[count] = (struct task){pair, bytes_of(pair, limits)};
            bytes += sweep->tasks[count++].bytes;
            any = true;
        }
        run_batch(sweep, count);
        for (size_t i = 0; i < count && next < review->pair_count; i++) {
            const struct task *task = &sweep->tasks[i];
            sweep->hunk_bytes += task->hunk_bytes;
            sweep->kept_bytes += task->pair->change ? bytes_kept(task->pair->change) : 0;
        }
    }
    if (any)
        forget_pages(review);
    return any;
}

static void collect_changes(struct sweep *sweep)
{
    struct review *review = sweep->review;
    struct wheel_report *report = review->report;
    for (size_t i = 0; i < review->pair_count; i++)
        report->unchanged += !review->pairs[i].change;
    report->members = arena_array(&report->arena, review->pair_count - report->unchanged,
                                  sizeof *report->members);

    /* Which members of an added wheel got hunks before it proved large is a matter of timing. */
    bool drop_hunks = !keeps_any(sweep);
    for (struct pair *pair = review->pairs; pair < review->pairs + review->pair_count; pair++) {
        if (!pair->change)
            continue;
        report->members[report->member_count] = *pair->change;
        pair->change = &report->members[report->member_count++];
        if (drop_hunks)
            pair->change->body = (struct body){pair->change->body.kind};
    }
}

void sweep_pairs(struct review *review, struct checks *checks, struct marking *marking,
                 const struct compare_options *options, const struct nesting *nesting)
{
    struct sweep sweep = {.review = review,
                          .checks = checks,
                          .marking = marking,
                          .options = options,
                          .nesting = nesting};
    for (const struct pair *pair = review->pairs; pair < review->pairs + review->pair_count; pair++)
        if (pair->old && pair->new)
            sweep.paired_bytes += bytes_of(pair, &options->lines.limits);
    sweep.tasks = xcalloc(review->pair_count, sizeof *sweep.tasks);
    run_wave(&sweep, PAIR_DUE);
    do
        checks_ask(checks, review);
    while (run_wave(&sweep, PAIR_DUE));
    run_wave(&sweep, PAIR_WAITING);
    free(sweep.tasks);
    collect_changes(&sweep);
    for (size_t i = 0; i < POOL_MAX_JOBS; i++) {
        arena_absorb(&review->report->arena, &sweep.workers[i].kept);
        arena_absorb(&review->scratch, &sweep.workers[i].scratch);
    }
}
