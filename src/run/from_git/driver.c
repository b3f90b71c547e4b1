/* One call of git's external diff. See git/caller/plan.h for how calls are paired. */
#include "git/affinity.h"
#include "git/caller/plan.h"
#include "git/repo/conflict.h"
#include "run/complain.h"
#include "run/from_git/advice.h"
#include "run/from_git/routes.h"

struct driver {
    struct caller_diff *diff;
    struct driver_call call;
    struct plan plan;
    bool has_plan;
    bool sees_whole_diff; /* we know of every wheel that git is printing with this one */
    bool introduced;      /* the other wheels have been named */
};

static void print_message(struct run *run, struct str old_path, struct str new_path,
                          struct str sentence)
{
    struct settings settings = run_settings(run, NULL, new_path);
    render_text_message(&run->out, old_path, new_path, &sentence, 1, &settings.render);
}

static void load_given(struct loaded_wheel *wheel, const struct git_file *side, const char *file)
{
    *wheel = (struct loaded_wheel){.input = {.present = true, .path = side->path}};
    if (!file)
        wheel->input.problem = STR("git does not hand standard input to a diff driver");
    else if (side->mode)
        loaded_wheel_from_file(wheel, side, file);
}

/* Git is asked only where neither the plan nor the call has it all. */
static void list_whole(const struct driver *driver, struct wheel_changes *whole)
{
    const struct wheel_changes *planned = &driver->plan.diff.listed;
    if (driver->call.chosen_by_user)
        return;
    if (caller_diff_is_narrowed(driver->diff) || !driver->sees_whole_diff)
        caller_diff_list_whole(driver->diff, whole);
    else if (!driver->has_plan)
        wheel_changes_add(whole, driver->call.change);
    else
        for (size_t i = 0; i < planned->list.len; i++)
            VEC_PUSH(&whole->list, planned->list.items[i]);
}

/* `pair` is the plan's, or NULL. */
static void print_change(struct driver *driver, const struct wheel_change *change,
                         const struct wheel_change *pair)
{
    struct caller_diff *diff = driver->diff;
    const struct driver_call *call = &driver->call;
    struct wheel_changes listed = {0}, given = {0}, whole = {0};
    caller_diff_add(diff, &listed, *change);
    caller_diff_add(diff, &given, call->change);
    list_whole(driver, &whole);
    struct loaded_wheel old, new;
    load_given(&old, &call->change.old, call->old_file);
    load_given(&new, &call->change.new, call->new_file);
    struct reports reports = {0};
    caller_diff_run(diff,
                    (struct changeset){
                        .listed = &listed,
                        .is_paired = true,
                        .whole = &whole,
                        .given = given.list.items[0],
                        .given_old = &old,
                        .given_new = &new,
                        .memo = driver->has_plan ? &driver->plan.memo : NULL,
                    },
                    &reports);
    loaded_wheel_release(&old);
    loaded_wheel_release(&new);

    struct wheel_report *report = &reports.wheels.items[0];
    if (wheel_change_is_half(change))
        advise_of_other_half(report, diff, &listed.list.items[0], &whole,
                             !driver->sees_whole_diff && call->files != 1);
    if (pair && driver->sees_whole_diff && driver->plan.is_first_call && !driver->introduced)
        advise_of_other_wheels(report, diff, &driver->plan.paired, pair);
    driver->introduced = true;
    render_text_wheel(&diff->run.out, report, &reports.options.items[0]);
    out_flush(&diff->run.out);
    reports_release(&reports);
    wheel_changes_release(&whole);
    wheel_changes_release(&given);
    wheel_changes_release(&listed);
}

/* Whether `pair` accounts for a side of the call. */
static bool concerns(const struct wheel_change *pair, const struct wheel_change *call)
{
    return git_file_matches(&pair->new, &call->new) ||
           (!pair->copied && !call->copied && git_file_matches(&pair->old, &call->old));
}

static const struct wheel_change *find_in_plan(const struct driver *driver,
                                               const struct wheel_change *change)
{
    const struct wheel_changes *paired = &driver->plan.paired;
    for (size_t i = 0; driver->has_plan && i < paired->list.len; i++)
        if (concerns(&paired->list.items[i], change))
            return &paired->list.items[i];
    return NULL;
}

/* Whether git's rename may have crossed two wheels, in a diff that we cannot see for sure. */
static bool is_suspect_rename(const struct driver *driver)
{
    const struct wheel_change *change = &driver->call.change;
    if (driver->sees_whole_diff || driver->call.files == 1 || !wheel_change_is_pair(change) ||
        wheel_change_is_settled(change) || change->copied)
        return false;
    const struct wheel_change *likely = find_in_plan(driver, change);
    if (likely)
        return !git_file_matches(&likely->old, &change->old) ||
               !git_file_matches(&likely->new, &change->new);
    struct wheel_traits old, new;
    wheel_traits_read(change->old.path, &old);
    wheel_traits_read(change->new.path, &new);
    return !wheel_affinity(&old, &new);
}

/* With nothing but the call to go by. Even so, git's rename may join two projects. */
static void print_on_its_own(struct driver *driver)
{
    const struct wheel_change *change = &driver->call.change;
    struct wheel_changes listed = {0}, shown = {0};
    wheel_changes_add(&listed, *change);
    if (driver->call.chosen_by_user) {
        wheel_changes_add(&shown, *change);
    } else if (is_suspect_rename(driver)) {
        wheel_changes_add(&shown, (struct wheel_change){.old = change->old});
        wheel_changes_add(&shown, (struct wheel_change){.new = change->new});
    } else {
        wheel_changes_pair(&listed, &shown);
    }
    for (size_t i = 0; i < shown.list.len; i++)
        print_change(driver, &shown.list.items[i], find_in_plan(driver, &shown.list.items[i]));
    wheel_changes_release(&shown);
    wheel_changes_release(&listed);
}

static void print_stub(struct driver *driver, const struct wheel_change *pair)
{
    print_message(&driver->diff->run, pair->old.path, pair->new.path,
                  arena_printf(&driver->diff->run.arena, "%s → %s: shown above, as one diff",
                               pair->old.path.ptr, pair->new.path.ptr));
}

static void print_by_plan(struct driver *driver)
{
    struct plan *plan = &driver->plan;
    const struct wheel_change *call = &driver->call.change;
    for (size_t i = 0; i < plan->paired.list.len; i++) {
        const struct wheel_change *pair = &plan->paired.list.items[i];
        if (!concerns(pair, call))
            continue;
        if (plan_was_printed(plan, i) && wheel_change_is_pair(pair)) {
            print_stub(driver, pair);
            continue;
        }
        /* The list has no copies, and has a file that became a link as one change. */
        bool as_called =
            !wheel_change_is_pair(pair) && (call->copied || (pair->old.mode && pair->new.mode));
        if (as_called)
            print_on_its_own(driver);
        else
            print_change(driver, pair, pair);
        plan_set_printed(plan, i);
    }
}

static void open_plan(struct driver *driver)
{
    const struct driver_call *call = &driver->call;
    const struct wheel_change *change = &call->change;
    const struct git_command *git = &driver->diff->caller.command;
    bool in_place = change->old.mode && change->new.mode && !wheel_change_is_pair(change);
    bool listed =
        git_file_is_wheel(&change->new) || (git_file_is_wheel(&change->old) && !change->copied);

    /* In a log even a lone deletion or addition is looked up, to keep our place in the list. */
    bool is_all = in_place && !caller_diff_is_narrowed(driver->diff);
    if (call->chosen_by_user || !listed ||
        (call->files == 1 && (is_all || git->verb == GIT_DIFF))) {
        driver->sees_whole_diff = true;
        return;
    }
    driver->has_plan = call->number && replay_is_possible(git, &driver->diff->run.config) &&
                       plan_open(&driver->plan, &driver->diff->caller, change, call->number);
    driver->sees_whole_diff = driver->has_plan && !git->doubt;
    if (driver->has_plan)
        driver->diff->commit = driver->plan.diff.commit;
}

void print_driver_call(struct caller_diff *diff, const struct driver_call *call)
{
    struct driver driver = {diff, *call};
    complain_about(wheel_change_path(&call->change));
    open_plan(&driver);
    bool kept_as_renamed =
        wheel_change_is_pair(&call->change) && wheel_change_is_settled(&call->change);
    if (driver.has_plan && driver.sees_whole_diff && !kept_as_renamed)
        print_by_plan(&driver);
    else
        print_on_its_own(&driver);
    if (driver.has_plan)
        plan_close(&driver.plan);
}

void print_unmerged(struct caller_diff *diff, struct str path)
{
    struct str full = arena_printf(&diff->run.arena, "%s%s", diff->cut.ptr, path.ptr);
    struct buf sentence = {0};
    struct conflict conflict;
    buf_puts(&sentence, "unmerged");
    if (conflict_find(&conflict, full, &diff->run.arena)) {
        buf_printf(&sentence, "; to %s: git whl diff ", conflict.meaning);
        buf_add_shell_word(&sentence, conflict.old);
        buf_putc(&sentence, ' ');
        buf_add_shell_word(&sentence, conflict.new);
    }
    print_message(&diff->run, path, path, buf_str(&sentence));
    buf_release(&sentence);
}
