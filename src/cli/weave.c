#include "cli/weave.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/map.h"
#include "cli/complain.h"
#include "cli/user_pager.h"
#include "parse/wheel_name.h"
#include "review/set/matrix.h"

/* A pair is printed in the first gap of its two sides. */
struct placed {
    struct wheel_change change;
    size_t gap;
    size_t order;
};

/* Shared with the child, so that the parent can go on from where it stopped. */
struct progress {
    size_t wheels;
    size_t text;
};

struct loom {
    const struct held_diff *diff;
    struct session *session;
    const struct occasion *occasion;
    struct git_attributes attributes;
    VEC(struct placed) wheels;
    struct map projects; /* how many wheels each has */
    struct progress *done;
    struct arena arena;
};

static int by_gap(const void *left, const void *right)
{
    const struct placed *a = left, *b = right;
    return a->gap != b->gap ? COMPARE(a->gap, b->gap) : COMPARE(a->order, b->order);
}

static size_t gap_of(const struct map *gaps, const struct git_file *file)
{
    const size_t *gap = file->mode ? map_get(gaps, file->path) : NULL;
    return gap ? *gap : SIZE_MAX;
}

static void place_wheels(struct loom *loom)
{
    const struct wheel_changes *listed = &loom->diff->listed;
    struct map old_gaps = {0}, new_gaps = {0};
    for (size_t i = 0; i < listed->list.len; i++) {
        const struct wheel_change *change = &listed->list.items[i];
        if (change->old.mode && !change->copied)
            map_put(&old_gaps, change->old.path, i);
        if (change->new.mode)
            map_put(&new_gaps, change->new.path, i);
    }
    struct wheel_changes paired = {0};
    wheel_changes_pair(listed, &paired);
    for (size_t i = 0; i < paired.list.len; i++) {
        struct wheel_change change = paired.list.items[i];
        size_t of_old = change.copied ? SIZE_MAX : gap_of(&old_gaps, &change.old);
        VEC_PUSH(&loom->wheels,
                 (struct placed){change, min_size(of_old, gap_of(&new_gaps, &change.new)), i});
    }
    VEC_SORT(&loom->wheels, by_gap);
    wheel_changes_release(&paired);
    map_release(&old_gaps);
    map_release(&new_gaps);
}

static struct str project_of(struct loom *loom, size_t wheel)
{
    struct wheel_name name;
    struct str path = wheel_change_path(&loom->wheels.items[wheel].change);
    return wheel_name_parse(path, &name) ? project_normalise(name.project, &loom->arena) : path;
}

static struct str full_path(struct loom *loom, size_t wheel)
{
    return git_caller_full_path(loom->occasion->caller, loom->occasion->config,
                                wheel_change_path(&loom->wheels.items[wheel].change), &loom->arena);
}

static void load_attributes(struct loom *loom)
{
    struct str *paths = arena_array(&loom->arena, loom->wheels.len, sizeof *paths);
    for (size_t i = 0; i < loom->wheels.len; i++)
        paths[i] = full_path(loom, i);
    git_attributes_load(&loom->attributes, paths, loom->wheels.len);
}

static void print_text_to(struct loom *loom, size_t offset)
{
    struct out *out = &loom->session->out;
    buf_add(&out->buf, str_skip(str_head(buf_str(&loom->diff->text), offset), loom->done->text));
    out_flush(out);
    loom->done->text = max_size(loom->done->text, offset);
}

static const struct gap *gap_for(const struct loom *loom, size_t wheel)
{
    return &loom->diff->gaps.items[loom->wheels.items[wheel].gap];
}

/* The output for what is printed in a wheel's place. Under a graph, that is `aside`. */
static struct out *output_for(struct loom *loom, size_t wheel, struct out *aside)
{
    *aside = (struct out){.fd = -1};
    return gap_for(loom, wheel)->graph.len ? aside : &loom->session->out;
}

static void print_aside(struct loom *loom, size_t wheel, struct out *aside)
{
    struct out *out = &loom->session->out;
    for (struct str rest = buf_str(&aside->buf), line; str_next(&rest, '\n', &line);) {
        buf_add(&out->buf, gap_for(loom, wheel)->graph);
        buf_add(&out->buf, line);
        buf_putc(&out->buf, '\n');
        out_sync(out);
    }
    buf_release(&aside->buf);
    out_flush(out);
}

static struct out *enter_gap(struct loom *loom, size_t wheel, struct out *aside)
{
    print_text_to(loom, gap_for(loom, wheel)->offset);
    return output_for(loom, wheel, aside);
}

static void leave_gap(struct loom *loom, size_t wheel, struct out *aside)
{
    print_aside(loom, wheel, aside);
    loom->done->wheels = wheel + 1;
}

static void print_table(struct loom *loom, const struct report *report)
{
    struct out aside;
    struct settings settings = session_settings(loom->session, NULL, STR_NONE);
    render_text_table(output_for(loom, 0, &aside), report, &settings.render, true);
    print_aside(loom, 0, &aside);
}

static struct settings settings_for(struct loom *loom, size_t wheel)
{
    return session_settings(loom->session, &loom->attributes, full_path(loom, wheel));
}

/* Returns the options to print the report with. */
static struct render_options compare(struct loom *loom, size_t wheel, struct wheel_report *report)
{
    const struct wheel_change *change = &loom->wheels.items[wheel].change;
    complain_about(wheel_change_path(change));
    struct settings settings = settings_for(loom, wheel);
    struct loaded_wheel old, new;
    occasion_load(loom->occasion, &old, &change->old);
    occasion_load(loom->occasion, &new, &change->new);
    compare_loaded(report, change, &old, &new, &settings.compare);
    loaded_wheel_release(&old);
    loaded_wheel_release(&new);
    if (wheel_change_is_half(change) && !advise_of_other_half(report, loom->occasion, change) &&
        loom->diff->is_fragment)
        advise_of_doubt(report, change);
    return settings.render;
}

/* Runs in a child, which leaves the freeing to its exit. */
static void print_wheels(struct loom *loom, size_t first, size_t count)
{
    struct report report = {.wheels = xcalloc(count, sizeof *report.wheels), .wheel_count = count};
    struct render_options *options = xcalloc(count, sizeof *options);
    for (size_t i = 0; i < count; i++)
        options[i] = compare(loom, first + i, &report.wheels[i]);
    if (count > 1) {
        matrix_merge(&report, options);
        print_table(loom, &report);
    }
    struct review_memory memory = {0};
    for (size_t i = 0; i < count && !loom->session->out.error; i++) {
        struct out aside, *out = enter_gap(loom, first + i, &aside);
        render_text_wheel(out, &report.wheels[i], &options[i],
                          count > 1 && !options[i].all_findings ? &memory : NULL);
        leave_gap(loom, first + i, &aside);
    }
    _exit(EXIT_SUCCESS);
}

/* A child that fails among several wheels says nothing, because each is then tried alone. */
static void mute_last_words(struct out *out)
{
    out->fd = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    close(STDOUT_FILENO);
    open("/dev/null", O_WRONLY);
}

/* False if the child could not start or was killed, and so has not said what went wrong. */
static bool print_in_child(struct loom *loom, size_t first, size_t count)
{
    struct out *out = &loom->session->out;
    print_text_to(loom, count > 1 ? 0 : gap_for(loom, first)->offset);
    pid_t child = fork();
    if (child == 0) {
        signal(SIGINT, SIG_DFL);
        if (count > 1)
            mute_last_words(out);
        print_wheels(loom, first, count);
    }
    int status;
    if (child < 0 || waitpid(child, &status, 0) < 0)
        return false;
    if ((WIFSIGNALED(status) && WTERMSIG(status) == SIGINT) || user_pager_has_quit())
        out->error = EPIPE;
    return WIFEXITED(status) && WEXITSTATUS(status) == EXIT_SUCCESS;
}

static void print_failure(struct loom *loom, size_t wheel)
{
    const struct wheel_change *change = &loom->wheels.items[wheel].change;
    struct out aside, *out = enter_gap(loom, wheel, &aside);
    struct settings settings = settings_for(loom, wheel);
    struct str sentence = arena_printf(
        &loom->arena, "warning  not compared  %s: the comparison was killed or could not start",
        wheel_change_path(change).ptr);
    render_text_message(out, change->old.path, change->new.path, &sentence, 1, &settings.render);
    leave_gap(loom, wheel, &aside);
}

static void print_with_wheels(const struct held_diff *diff, struct session *session,
                              const struct occasion *occasion)
{
    struct loom loom = {.diff = diff, .session = session, .occasion = occasion};
    loom.done =
        mmap(NULL, sizeof *loom.done, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (loom.done == MAP_FAILED)
        fatal("out of memory");
    place_wheels(&loom);
    for (size_t i = 0; i < loom.wheels.len; i++)
        ++*map_put(&loom.projects, project_of(&loom, i), 0);
    load_attributes(&loom);
    if (loom.wheels.len > 1 && !session->out.error)
        print_in_child(&loom, 0, loom.wheels.len);
    for (size_t i = loom.done->wheels; i < loom.wheels.len && !session->out.error; i++)
        if (!print_in_child(&loom, i, 1))
            print_failure(&loom, i);
    print_text_to(&loom, diff->text.len);

    munmap(loom.done, sizeof *loom.done);
    git_attributes_release(&loom.attributes);
    VEC_RELEASE(&loom.wheels);
    map_release(&loom.projects);
    arena_release(&loom.arena);
}

void weave(struct held_diff *diff, struct session *session, const struct occasion *occasion)
{
    if (diff->gaps.len)
        print_with_wheels(diff, session, occasion);
    else
        buf_add(&session->out.buf, buf_str(&diff->text));
    buf_release(&diff->text);
    wheel_changes_release(&diff->listed);
    VEC_RELEASE(&diff->gaps);
    diff->is_fragment = false;
}
