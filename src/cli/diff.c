/* git whl diff OLD NEW */
#include <sys/stat.h>

#include "base/pool.h"
#include "cli/commands.h"
#include "git/repo/tree.h"
#include "git/repo/work_tree.h"
#include "lookup/naming.h"
#include "parse/wheel_name.h"
#include "run/changeset.h"
#include "run/folders.h"

static bool is_folder(const char *name)
{
    struct stat status;
    return stat(name, &status) == 0 && S_ISDIR(status.st_mode);
}

static bool is_same_file(const char *a, const char *b)
{
    struct stat x, y;
    return b && stat(a, &x) == 0 && stat(b, &y) == 0 && S_ISREG(x.st_mode) &&
           x.st_dev == y.st_dev && x.st_ino == y.st_ino;
}

static bool is_compared(const char *file, const struct wheel_changes *changes)
{
    for (size_t i = 0; i < changes->list.len; i++) {
        const struct wheel_change *change = &changes->list.items[i];
        if ((!change->old.id.len && is_same_file(file, change->old.path.ptr)) ||
            (!change->new.id.len &&is_same_file(file, change->new.path.ptr)))
            return true;
    }
    return false;
}

/* Git takes as long to list its config as we do to compare small wheels, so both happen at once. */
struct opening {
    const struct changeset *set;
    struct run blank; /* has the flags alone */
    struct compare_options options;
    struct run *run;
    bool opened;
};

static void guess_or_open(void *context, size_t index, unsigned worker)
{
    (void)worker;
    struct opening *opening = context;
    const struct changeset *set = opening->set;
    if (index == 0)
        opening->opened = run_open(opening->run, opening->blank.arguments);
    else
        compare_wheels(set->guess, &set->given_old->input, &set->given_new->input,
                       &opening->options);
}

static bool open_run(struct run *run, const struct arguments *arguments, struct changeset *set,
                     struct wheel_report *guess)
{
    enum {
        SMALL_BYTES = 512 << 10 /* a wrong guess costs little up to here */
    };
    struct globs globs = {arguments->after_dashes.items, arguments->after_dashes.len};
    struct opening opening = {set, {arguments, .member_globs = globs}, .run = run};
    opening.options = run_settings(&opening.blank, NULL, STR_NONE).compare;
    if (set->given_old && opening.options.jobs > 1 &&
        set->given_old->input.bytes.len + set->given_new->input.bytes.len <= SMALL_BYTES)
        set->guess = guess;
    pool_run(opening.options.jobs, set->guess ? 2 : 1, guess_or_open, &opening);
    run->member_globs = globs;
    if (opening.opened) {
        arena_absorb(&run->arena, &opening.blank.arena);
    } else {
        wheel_report_release(guess);
        arena_release(&opening.blank.arena);
    }
    return opening.opened;
}

/* Only two folders have a title, and a table of their wheels. */
static int print_difference(const struct arguments *arguments, struct changeset set,
                            struct str title)
{
    const struct flag *output = arguments_find(arguments, OPTION_OUTPUT);
    if (output && is_compared(output->text, set.listed))
        return complain("will not write over %s, which is being compared", output->text);
    struct run run;
    struct wheel_report guess = {0};
    if (!open_run(&run, arguments, &set, &guess))
        return EXIT_TROUBLE;
    struct sought_members members = sought_members_of(run.member_globs);
    struct reports reports = {0};
    set.is_paired = true;
    set.members = &members;
    changeset_run(&set, &run, &reports);
    reports_print(&reports, &run, title, title.len > 0);
    out_flush(&run.out);
    sought_members_finish(&members);
    run.failed |= !title.len && reports.wheels.items[0].status == WHEEL_UNREADABLE;
    reports_release(&reports);
    return run_close(&run);
}

static int diff_folders(const struct arguments *arguments, const char *old, const char *new)
{
    struct wheel_changes paired = {0};
    struct error error;
    struct str title = arena_printf(&paired.arena, "%s → %s", old, new);
    int status =
        folders_pair(is_folder(old) ? old : NULL, is_folder(new) ? new : NULL, &paired, &error)
            ? print_difference(
                  arguments, (struct changeset){.listed = &paired, .folder = new, .table_from = 1},
                  title)
            : complain("%s", error.text);
    wheel_changes_release(&paired);
    return status;
}

static int diff_wheels(const struct arguments *arguments, const char *old_name,
                       const char *new_name, struct arena *arena)
{
    struct loaded_wheel old = {0}, new = {0};
    struct error error;
    int status;
    if (loaded_wheel_from_name(&old, old_name, &error) &&
        loaded_wheel_from_name(&new, new_name, &error)) {
        struct wheel_change change = {git_file_of_name(old_name, arena),
                                      git_file_of_name(new_name, arena)};
        struct wheel_changes listed = {.list = {&change, 1}};
        struct changeset set = {
            .listed = &listed, .given = change, .given_old = &old, .given_new = &new};
        status = print_difference(arguments, set, STR_NONE);
    } else {
        status = complain("%s", error.text);
    }
    loaded_wheel_release(&old);
    loaded_wheel_release(&new);
    return status;
}

static bool is_project(const char *name)
{
    struct wheel_files files;
    struct error ignored;
    bool has_work_tree, found = false;
    if (!repository_find(&has_work_tree, &ignored))
        return false;
    if (has_work_tree)
        wheel_files_of_work_tree(&files);
    else
        wheel_files_list(&files, "HEAD");
    for (size_t i = 0; i < files.list.len && !found; i++)
        found = project_compare(wheel_path_project(files.list.items[i].path), str_from(name)) == 0;
    wheel_files_release(&files);
    return found;
}

/* Beside a wheel, a folder's name may still be a project's. */
static const char *resolve(const char *name, const struct arguments *arguments, struct arena *arena)
{
    if (strcmp(name, "-") == 0 || !is_folder(name) || is_project(name))
        return wheel_name_resolve(name, arguments, arena);
    complain("the folder %s can only be compared with another folder", name);
    return NULL;
}

int command_diff(const struct arguments *arguments)
{
    if (arguments->operands.len != 2)
        return complain("diff needs two wheels, OLD and NEW; see 'git whl diff --help'");
    const char *old = arguments->operands.items[0], *new = arguments->operands.items[1];
    bool no_old = strcmp(old, "/dev/null") == 0, no_new = strcmp(new, "/dev/null") == 0;
    if (strcmp(old, new) == 0 && (no_old || strcmp(old, "-") == 0))
        return complain("both sides are %s", no_old ? old : "standard input");
    if ((no_old || is_folder(old)) && (no_new || is_folder(new)))
        return diff_folders(arguments, old, new);
    struct arena arena = {0};
    old = resolve(old, arguments, &arena);
    new = old ? resolve(new, arguments, &arena) : NULL;
    int status = new ? diff_wheels(arguments, old, new, &arena) : EXIT_TROUBLE;
    arena_release(&arena);
    return status;
}
