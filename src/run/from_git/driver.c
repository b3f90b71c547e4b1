/*
 * One call of git's external diff. Of a pair, the first call prints the diff and records that it
 * has; only that record entitles the second to print a stub. So whatever goes wrong, a change may
 * be printed twice but is never left out.
 */
#include "git/affinity.h"
#include "git/repo/conflict.h"
#include "render/git_syntax.h"
#include "run/complain.h"
#include "run/from_git/appliable.h"
#include "run/from_git/planned.h"
#include "run/from_git/routes.h"

struct driver {
    struct caller_diff *diff;
    const struct driver_call *call;
    struct wheel_change change; /* the call's, with its paths from the top */
    struct planned planned;
    bool has_plan;
    bool sees_whole_diff; /* we know of every wheel that git is printing with this one */
};

static void load_given(struct loaded_wheel *wheel, const struct git_file *side, const char *file)
{
    *wheel = (struct loaded_wheel){.input = {.present = true, .path = side->path}};
    if (!file)
        wheel->input.problem = STR("git does not hand standard input to a diff driver");
    else if (side->mode)
        loaded_wheel_from_file(wheel, side, file);
}

static void print_pair(struct driver *driver, const struct diff_pairs *pairs,
                       const struct wheel_change *pair)
{
    const struct driver_call *call = driver->call;
    struct loaded_wheel old, new;
    load_given(&old, &call->change.old, call->old_file);
    load_given(&new, &call->change.new, call->new_file);
    struct changeset given = {.given = driver->change,
                              .given_old = &old,
                              .given_new = &new,
                              .memo = driver->has_plan ? &driver->planned.memo : NULL};
    diff_pairs_print(pairs, driver->diff, pair, given, &driver->diff->run.out);
    loaded_wheel_release(&old);
    loaded_wheel_release(&new);
}

/* Whether git's rename may have crossed two wheels, in a diff that we cannot see for sure. */
static bool is_suspect_rename(const struct driver *driver)
{
    const struct wheel_change *change = &driver->change;
    if (driver->sees_whole_diff || driver->call->files == 1 || !wheel_change_is_pair(change) ||
        wheel_change_is_settled(change) || change->copied)
        return false;
    size_t at = planned_find(&driver->planned, change, 0);
    if (at != SIZE_MAX) {
        const struct wheel_change *likely = &driver->planned.pairs.shown.list.items[at];
        return !git_file_matches(&likely->old, &change->old) ||
               !git_file_matches(&likely->new, &change->new);
    }
    struct wheel_traits old, new;
    wheel_traits_read(change->old.path, &old);
    wheel_traits_read(change->new.path, &new);
    return !wheel_affinity(&old, &new);
}

/* With nothing but the call to go by. Even so, git's rename may join two projects. */
static void print_on_its_own(struct driver *driver)
{
    struct wheel_changes listed = {0}, whole = {0};
    struct diff_listing listing = {
        .listed = &listed,
        .whole = driver->has_plan ? &driver->planned.plan.diff.listed : NULL,
        .is_paired = driver->call->chosen_by_user,
        .in_doubt = !driver->sees_whole_diff && driver->call->files != 1,
    };
    if (!listing.is_paired && (caller_diff_is_narrowed(driver->diff) || !driver->sees_whole_diff)) {
        caller_diff_list_whole(driver->diff, &whole);
        listing.whole = &whole;
    }
    if (is_suspect_rename(driver)) {
        VEC_PUSH(&listed.list, (struct wheel_change){.old = driver->change.old});
        VEC_PUSH(&listed.list, (struct wheel_change){.new = driver->change.new});
        listing.is_paired = true;
    } else {
        VEC_PUSH(&listed.list, driver->change);
    }
    struct diff_pairs pairs;
    diff_pairs_make(&pairs, driver->diff, listing);
    for (size_t i = 0; i < pairs.shown.list.len; i++)
        print_pair(driver, &pairs, &pairs.shown.list.items[i]);
    diff_pairs_release(&pairs);
    wheel_changes_release(&whole);
    wheel_changes_release(&listed);
}

static void print_stub(struct caller_diff *diff, const struct wheel_change *pair)
{
    caller_diff_say(diff, pair->old.path, pair->new.path,
                    arena_printf(&diff->run.arena, "%s → %s: shown above, as one diff",
                                 caller_diff_printed(diff, pair->old.path).ptr,
                                 caller_diff_printed(diff, pair->new.path).ptr));
}

/* Git makes one call for it. For a file that becomes a link, it makes a deletion and an addition.
 */
static bool is_in_place(const struct wheel_change *change)
{
    return change->old.mode && change->new.mode && !wheel_change_is_pair(change) &&
           change->old.mode >> 12 == change->new.mode >> 12;
}

static void print_by_plan(struct driver *driver)
{
    struct planned *planned = &driver->planned;
    const struct wheel_change *call = &driver->change;
    for (size_t i = 0; (i = planned_find(planned, call, i)) != SIZE_MAX; i++) {
        const struct wheel_change *pair = &planned->pairs.shown.list.items[i];
        char *mark = &planned->plan.marks.ptr[i];
        if (wheel_change_is_pair(pair) && (*mark & MARK_PAIR_PRINTED))
            print_stub(driver->diff, pair);
        else if (!wheel_change_is_pair(pair) && call->copied)
            print_on_its_own(driver); /* the list has no copies */
        else
            print_pair(driver, &planned->pairs, pair);
        *mark |= MARK_PAIR_PRINTED;
    }
}

/* The mark of the listed change that has this side of the call and awaits it; or NULL. */
static char *find_side(struct plan *plan, const struct wheel_change *call, int side)
{
    for (size_t i = 0; i < plan->diff.listed.list.len; i++) {
        const struct wheel_change *change = &plan->diff.listed.list.items[i];
        if (!(plan->marks.ptr[i] & side) &&
            (side == MARK_OLD_DONE ? !change->copied && git_file_matches(&change->old, &call->old)
                                   : git_file_matches(&change->new, &call->new)) &&
            is_in_place(change) == is_in_place(call))
            return &plan->marks.ptr[i];
    }
    return NULL;
}

/* Ticks off the call's sides, if the current diff has them all. */
static bool claim(struct plan *plan, const struct wheel_change *call)
{
    char unlisted = 0;
    char *old = git_file_is_wheel(&call->old) && !call->copied
                    ? find_side(plan, call, MARK_OLD_DONE)
                    : &unlisted;
    char *new = git_file_is_wheel(&call->new) ? find_side(plan, call, MARK_NEW_DONE) : &unlisted;
    if (!old || !new || plan->state.lost)
        return false;
    *old |= MARK_OLD_DONE;
    *new |= MARK_NEW_DONE;
    return true;
}

static bool find_in_plan(struct driver *driver)
{
    struct planned *planned = &driver->planned;
    if (!driver->call->number || !planned_open(planned, driver->diff, driver->call->number))
        return false;
    while (!claim(&planned->plan, &driver->change))
        if (!plan_advance(&planned->plan)) {
            planned_close(planned);
            return false;
        }
    planned_pair(planned, driver->diff);
    plan_save(&planned->plan); /* now, because the comparison may end the program */
    return true;
}

static bool needs_plan(const struct driver *driver)
{
    const struct wheel_change *change = &driver->change;
    bool listed =
        git_file_is_wheel(&change->new) || (git_file_is_wheel(&change->old) && !change->copied);
    /* In a log even a lone deletion or addition is looked up, to keep our place in the list. */
    bool is_all = is_in_place(change) && !caller_diff_is_narrowed(driver->diff);
    return !driver->call->chosen_by_user && listed &&
           (driver->call->files != 1 || !(is_all || driver->diff->caller.command.verb == GIT_DIFF));
}

void print_driver_call(struct caller_diff *diff, const struct driver_call *call)
{
    const struct git_command *git = &diff->caller.command;
    struct driver driver = {diff, call,
                            git_change_from_top(call->change, diff->cut, &diff->run.arena)};
    complain_about(wheel_change_path(&call->change));
    /* Git writes nothing between two calls, and so does not notice it. */
    if (!run_has_reader(&diff->run) || (git->binary && print_binary_patch(diff, call)))
        return;
    driver.has_plan = needs_plan(&driver) && find_in_plan(&driver);
    driver.sees_whole_diff = !needs_plan(&driver) || (driver.has_plan && !git->doubt);
    bool kept_as_renamed =
        wheel_change_is_pair(&call->change) && wheel_change_is_settled(&call->change);
    if (driver.has_plan && driver.sees_whole_diff && !kept_as_renamed)
        print_by_plan(&driver);
    else
        print_on_its_own(&driver);
    if (driver.has_plan)
        planned_close(&driver.planned);
}

void print_unmerged(struct caller_diff *diff, struct str path)
{
    if (diff->caller.command.binary) {
        buf_puts(&diff->run.out.buf, "* Unmerged path "); /* git's line, which git apply skips */
        git_add_path(&diff->run.out.buf, path, QUOTE_INVISIBLE);
        buf_putc(&diff->run.out.buf, '\n');
        return;
    }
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
    caller_diff_say(diff, full, full, buf_str(&sentence));
    buf_release(&sentence);
}
