#include "lookup/walk.h"

#include "base/pool.h"
#include "run/complain.h"

enum {
    BATCH_MEMBERS = 1024,
    BATCH_BYTES = 64 << 20, /* what is printed of them waits in memory */
};

/* What one member of the wheel gives, with all that is inside it. */
struct yield {
    struct buf text;
    struct buf paths, problems; /* each ended by a NUL */
    bool failed;
};

struct batch {
    const struct walk *walk;
    const struct open_wheel *wheel;
    size_t first;
    struct yield *yields;
};

/* NOLINTNEXTLINE(misc-no-recursion): NESTED_MAX_DEPTH bounds it */
static void visit(const struct walk *walk, struct node node, unsigned worker, struct yield *yield)
{
    const struct wheel *inner = node_enter(&node, &walk->options->lines.limits);
    if (walk->options->member_globs.len)
        buf_printf(&yield->paths, "%s%c", buf_cstr(&node.path), '\0');
    if (node_is_selected(&node, walk->options->member_globs)) {
        const char *problem = walk->visit(walk->context, &node, worker, &yield->text);
        const char *why = problem ? problem : node_refusal(&node);
        if (why)
            buf_printf(&yield->problems, "cannot look inside %s: %s%c", buf_cstr(&node.path), why,
                       '\0');
        yield->failed |= problem != NULL;
    }
    for (size_t i = 0; inner && i < inner->member_count; i++)
        visit(walk, node_make(inner, &inner->members[i], &node), worker, yield);
    node_release(&node);
}

static void visit_outermost(void *context, size_t index, unsigned worker)
{
    const struct batch *batch = context;
    const struct wheel *wheel = &batch->wheel->wheel;
    const struct member *member = &wheel->members[batch->first + index];
    size_t claim = content_memory(member, &batch->walk->options->lines.limits);
    pool_claim_memory(claim);
    visit(batch->walk, node_make(wheel, member, NULL), worker, &batch->yields[index]);
    pool_return_memory(claim);
}

static size_t batch_size(const struct wheel *wheel, size_t first)
{
    size_t count = 0;
    for (uint64_t bytes = 0;
         first + count < wheel->member_count && count < BATCH_MEMBERS && bytes < BATCH_BYTES;)
        bytes += member_size_bound(&wheel->members[first + count++]);
    return count;
}

/* Releases the yield. */
static void tell(const struct batch *batch, struct yield *yield, bool *going)
{
    for (struct str rest = buf_str(&yield->paths), path; str_next(&rest, '\0', &path);)
        sought_members_offer(batch->walk->sought, path);
    for (struct str rest = buf_str(&yield->problems), problem; str_next(&rest, '\0', &problem);)
        complain("%.*s: %s", STR_ARG(batch->wheel->loaded.input.path), problem.ptr);
    if (*going && yield->text.len)
        *going = batch->walk->print(batch->walk->context, buf_str(&yield->text));
    buf_release(&yield->text);
    buf_release(&yield->paths);
    buf_release(&yield->problems);
}

bool walk_wheel(const struct walk *walk, const struct open_wheel *wheel)
{
    struct batch batch = {walk, wheel};
    bool going = true, failed = false;
    for (size_t count; going && (count = batch_size(&wheel->wheel, batch.first));
         batch.first += count) {
        batch.yields = xcalloc(count, sizeof *batch.yields);
        pool_run(walk->options->jobs, count, visit_outermost, &batch);
        for (size_t i = 0; i < count; i++) {
            failed |= batch.yields[i].failed;
            tell(&batch, &batch.yields[i], &going);
        }
        free(batch.yields);
    }
    return !failed;
}
