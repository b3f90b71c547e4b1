#include "run/from_git/held_diff.h"

#include <errno.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "run/from_git/advice.h"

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
    for (struct str rest = buf_str(&filler->aside.buf), line; str_next(&rest, '\n', &line);) {
        buf_add(&filler->out->buf, gap->graph);
        buf_add(&filler->out->buf, line);
        buf_putc(&filler->out->buf, '\n');
        out_sync(filler->out);
    }
    buf_release(&filler->aside.buf);
}

const struct wheel_changes *held_diff_whole(struct held_diff *held, const struct caller_diff *diff)
{
    if (!held->has_whole)
        caller_diff_list_whole(diff, &held->whole);
    held->has_whole = true;
    return &held->whole;
}

static void add_advice(struct held_diff *held, const struct caller_diff *diff,
                       struct wheel_report *report, size_t place)
{
    struct wheel_change half = held->listed.list.items[place];
    if (!report->old.present)
        half.old.mode = 0;
    if (!report->new.present)
        half.new.mode = 0;
    if (wheel_change_is_half(&half) && report->old.present != report->new.present)
        advise_of_other_half(report, diff, &half, &held->whole, held->is_fragment);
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
    struct reports reports = {0};
    caller_diff_run(diff,
                    (struct changeset){.listed = &held->listed,
                                       .whole = held_diff_whole(held, diff),
                                       .in_listed_order = true,
                                       .table_from = 2},
                    &reports);
    size_t count = reports.wheels.len;
    for (size_t i = 0; i < count; i++)
        add_advice(held, diff, &reports.wheels.items[i], reports.places.items[i]);

    struct filler filler = {held, &diff->run.out};
    if (count > 1) {
        struct settings settings = run_settings(&diff->run, NULL, STR_NONE);
        render_text_table(output_for(&filler, held->gaps.items),
                          &(struct report){.wheels = reports.wheels.items, .wheel_count = count},
                          &settings.render, true);
        print_aside(&filler, held->gaps.items);
    }
    for (size_t i = 0; i < count && !filler.out->error; i++) {
        const struct gap *gap = &held->gaps.items[reports.places.items[i]];
        const struct render_options *options = &reports.options.items[i];
        print_text_to(&filler, gap->offset);
        render_text_wheel(output_for(&filler, gap), &reports.wheels.items[i], options);
        print_aside(&filler, gap);
    }
    print_text_to(&filler, held->text.len);
    out_flush(filler.out);
    _exit(EXIT_SUCCESS);
}

/* False if the child could not start or did not get to its end. */
static bool print_in_child(struct held_diff *held, struct caller_diff *diff)
{
    struct out *out = &diff->run.out;
    out_flush(out);
    pid_t child = fork();
    if (child == 0)
        print_wheels(held, diff);
    int status;
    if (child < 0 || waitpid(child, &status, 0) < 0)
        return false;
    if ((WIFSIGNALED(status) && WTERMSIG(status) == SIGINT) || !run_has_reader(&diff->run))
        out->error = EPIPE;
    return WIFEXITED(status) && WEXITSTATUS(status) == EXIT_SUCCESS;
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
