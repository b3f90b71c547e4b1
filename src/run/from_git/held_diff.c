#include "run/from_git/held_diff.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "os/os.h"
#include "run/from_git/pairs.h"

/* The child adds its errno to this. */
enum {
    EXIT_WRITE_ERROR = 64
};

/* Writes the held text, and fills its gaps. */
struct filler {
    const struct held_diff *held;
    struct out *out;
    size_t text_done;
    struct out aside;
};

static void print_text_to(struct filler *filler, size_t offset)
{
    out_pass(filler->out,
             str_skip(str_head(buf_str(&filler->held->text), offset), filler->text_done));
    filler->text_done = max_size(filler->text_done, offset);
}

/* Where to print what goes in a gap. Under a graph that is aside, until it gets its prefixes. */
static struct out *output_for(struct filler *filler, const struct gap *gap)
{
    filler->aside = (struct out){.fd = -1};
    return gap->graph.len ? &filler->aside : filler->out;
}

static void print_aside(struct filler *filler, const struct gap *gap)
{
    out_pass_prefixed(filler->out, gap->graph, buf_str(&filler->aside.buf));
    buf_release(&filler->aside.buf);
}

const struct wheel_changes *held_diff_whole(struct held_diff *held, const struct caller_diff *diff)
{
    if (!held->has_whole)
        caller_diff_list_whole(diff, &held->whole);
    held->has_whole = true;
    return &held->whole;
}

struct placed_pair {
    struct wheel_change pair;
    size_t gap, order;
};

static int by_gap(const void *left, const void *right)
{
    const struct placed_pair *a = left, *b = right;
    return a->gap != b->gap ? COMPARE(a->gap, b->gap) : COMPARE(a->order, b->order);
}

static size_t gap_of(const struct map *gaps, struct str path)
{
    const size_t *gap = path.len ? map_get(gaps, path) : NULL;
    return gap ? *gap : SIZE_MAX;
}

/* A pair goes where the first of its sides was. Sorts them so, and returns their gaps. */
static struct placed_pair *place_pairs(const struct wheel_changes *listed,
                                       struct wheel_changes *pairs)
{
    struct map gaps = {0};
    for (size_t i = 0; i < listed->list.len; i++) {
        if (!listed->list.items[i].copied)
            map_put(&gaps, listed->list.items[i].old.path, i);
        map_put(&gaps, listed->list.items[i].new.path, i);
    }
    struct placed_pair *placed = xcalloc(pairs->list.len, sizeof *placed);
    for (size_t i = 0; i < pairs->list.len; i++) {
        struct wheel_change pair = pairs->list.items[i];
        size_t of_old = pair.copied ? SIZE_MAX : gap_of(&gaps, pair.old.path);
        placed[i] = (struct placed_pair){pair, min_size(of_old, gap_of(&gaps, pair.new.path)), i};
    }
    sort_array(placed, pairs->list.len, sizeof *placed, by_gap);
    for (size_t i = 0; i < pairs->list.len; i++)
        pairs->list.items[i] = placed[i].pair;
    map_release(&gaps);
    return placed;
}

static void give_up(const char *reason)
{
    (void)reason;
    _exit(EXIT_FAILURE);
}

/* Runs in a child, which leaves the freeing to its exit and the last words to its parent. */
static void print_wheels(struct held_diff *held, struct caller_diff *diff)
{
    signal(SIGINT, SIG_DFL);
    signal(SIGBUS, SIG_DFL);
    fatal_set_handler(give_up);
    struct diff_pairs pairs;
    diff_pairs_make(&pairs, diff,
                    (struct diff_listing){&held->listed, held_diff_whole(held, diff),
                                          .in_doubt = held->is_fragment});
    const struct placed_pair *placed = place_pairs(&held->listed, &pairs.shown);
    struct reports reports = {0};
    diff_pairs_compare(&pairs, diff, (struct changeset){&pairs.shown, .table_from = 2}, &reports);
    size_t count = reports.wheels.len;

    struct filler filler = {held, &diff->run.out};
    if (count > 1) {
        struct settings settings = run_settings(&diff->run, NULL, STR_NONE);
        render_text_table(output_for(&filler, held->gaps.items),
                          &(struct report){.wheels = reports.wheels.items, .wheel_count = count},
                          &settings.render, true);
        print_aside(&filler, held->gaps.items);
    }
    for (size_t i = 0; i < count && !filler.out->error; i++) {
        const struct gap *gap = &held->gaps.items[placed[i].gap];
        const struct render_options *options = &reports.options.items[i];
        print_text_to(&filler, gap->offset);
        render_text_wheel(output_for(&filler, gap), &reports.wheels.items[i], options);
        print_aside(&filler, gap);
    }
    print_text_to(&filler, held->text.len);
    out_flush(filler.out);
    _exit(filler.out->error ? EXIT_WRITE_ERROR + filler.out->error : EXIT_SUCCESS);
}

/* The child holds the other end of `lifeline`. Nobody waits for its work once the reader has gone.
 */
static bool await_child(pid_t child, int lifeline, struct out *out, int *status)
{
    struct pollfd watched[] = {{.fd = lifeline, .events = POLLIN}, {.fd = out->fd}};
    while (poll(watched, COUNT_OF(watched), -1) < 0 && errno == EINTR)
        continue;
    if (watched[1].revents) {
        kill(child, SIGKILL);
        out->error = EPIPE;
    }
    return waitpid(child, status, 0) == child;
}

/* False if the child could not start or did not get to its end. */
static bool print_in_child(struct held_diff *held, struct caller_diff *diff)
{
    struct out *out = &diff->run.out;
    int lifeline[2], status;
    out_flush(out);
    if (!os_pipe(lifeline))
        return false;
    pid_t child = fork();
    if (child == 0)
        print_wheels(held, diff);
    close(lifeline[1]);
    bool ended = child > 0 && await_child(child, lifeline[0], out, &status);
    close(lifeline[0]);
    if (ended && WIFSIGNALED(status) && WTERMSIG(status) == SIGINT)
        out->error = EPIPE;
    if (ended && WIFEXITED(status) && WEXITSTATUS(status) > EXIT_WRITE_ERROR)
        out->error = WEXITSTATUS(status) - EXIT_WRITE_ERROR;
    return ended && WIFEXITED(status) && WEXITSTATUS(status) == EXIT_SUCCESS;
}

/* Whatever the child has printed, all is printed again, so that nothing is lost. */
static void print_without_wheels(const struct held_diff *held, struct run *run)
{
    struct filler filler = {held, &run->out};
    for (size_t i = 0; i < held->gaps.len; i++) {
        const struct wheel_change *change = &held->listed.list.items[i];
        const struct gap *gap = &held->gaps.items[i];
        struct settings settings = run_settings(run, NULL, STR_NONE);
        const struct str sentences[] = {
            arena_printf(
                &run->arena,
                "warning  not compared  %s: the comparison was killed or ran out of memory",
                wheel_change_path(change).ptr),
            STR("with --ext-diff, git has the wheels of a commit compared one by one"),
        };
        print_text_to(&filler, gap->offset);
        render_text_message(output_for(&filler, gap), change->old.path, change->new.path, sentences,
                            COUNT_OF(sentences), &settings.render);
        print_aside(&filler, gap);
    }
    print_text_to(&filler, held->text.len);
}

void held_diff_print(struct held_diff *held, struct caller_diff *diff)
{
    if (!held->gaps.len || diff->run.out.error || !print_in_child(held, diff))
        print_without_wheels(held, &diff->run);
    buf_release(&held->text);
    wheel_changes_release(&held->listed);
    wheel_changes_release(&held->whole);
    VEC_RELEASE(&held->gaps);
    held->has_whole = held->is_fragment = false;
}
