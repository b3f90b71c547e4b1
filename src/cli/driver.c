/* git whl driver: one call of git's external diff. See git/plan.h for how calls are paired. */
#include "cli/advice.h"
#include "cli/commands.h"
#include "cli/complain.h"
#include "cli/load.h"
#include "git/affinity.h"
#include "git/call.h"
#include "git/conflict.h"
#include "git/plan.h"

struct driver {
    struct driver_call call;
    struct git_caller caller;
    struct session session;
    struct occasion occasion;
    struct plan plan;
    bool has_plan;
    bool sees_whole_diff; /* we know of every wheel that git is printing with this one */
    bool introduced;      /* the other wheels have been named */
    struct arena arena;
};

static void print_message(struct session *session, struct str old_path, struct str new_path,
                          struct str sentence)
{
    struct settings settings = session_settings(session, NULL, new_path);
    render_text_message(&session->out, old_path, new_path, &sentence, 1, &settings.render);
}

static void load_given(struct loaded_wheel *wheel, const struct git_file *side, const char *file)
{
    struct error error;
    *wheel = (struct loaded_wheel){.input = {.present = true, .path = side->path}};
    if (!file)
        wheel->input.problem = STR("git does not hand standard input to a diff driver");
    else if (!file_load(&wheel->content, file, &error))
        wheel->input.problem = arena_printf(&wheel->arena, "cannot read %s: %s", file, error.text);
    else
        wheel->input =
            wheel_input_from_bytes(side->path, wheel->content.bytes, side->mode, &wheel->arena);
}

/* A side that git handed over is read from its file; a partner is asked for. */
static void load_side(struct driver *driver, struct loaded_wheel *wheel,
                      const struct git_file *side, const struct git_file *given, const char *file)
{
    if (git_file_matches(side, given))
        load_given(wheel, side, file);
    else
        occasion_load(&driver->occasion, wheel, side);
}

/* Adds what the reader should know of the rest of the diff. `pair` is the plan's, or NULL. */
static void add_advice(struct driver *driver, struct wheel_report *report,
                       const struct wheel_change *change, const struct wheel_change *pair)
{
    const struct occasion *occasion = &driver->occasion;
    bool alone = wheel_change_is_half(change);
    if (alone && pair && wheel_change_is_pair(pair))
        advise_of_pair(report, occasion, pair);
    else if (alone && !advise_of_other_half(report, occasion, change) && !driver->sees_whole_diff &&
             driver->call.files != 1)
        advise_of_doubt(report, change);
    if (pair && driver->sees_whole_diff && driver->plan.is_first_call && !driver->introduced)
        advise_of_other_wheels(report, occasion, &driver->plan.paired, pair);
    driver->introduced = true;
}

static void print_change(struct driver *driver, const struct wheel_change *change,
                         const struct wheel_change *pair)
{
    const struct driver_call *call = &driver->call;
    complain_about(wheel_change_path(change));
    struct str path = git_caller_full_path(&driver->caller, &driver->session.config,
                                           wheel_change_path(change), &driver->arena);
    struct git_attributes attributes;
    git_attributes_load(&attributes, &path, 1);
    struct settings settings = session_settings(&driver->session, &attributes, path);

    struct loaded_wheel old, new;
    struct wheel_report report;
    load_side(driver, &old, &change->old, &call->change.old, call->old_file);
    load_side(driver, &new, &change->new, &call->change.new, call->new_file);
    compare_loaded(&report, change, &old, &new, &settings.compare);
    loaded_wheel_release(&old);
    loaded_wheel_release(&new);

    add_advice(driver, &report, change, pair);
    render_text_wheel(&driver->session.out, &report, &settings.render, NULL);
    out_flush(&driver->session.out);
    wheel_report_release(&report);
    git_attributes_release(&attributes);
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
    print_message(&driver->session, pair->old.path, pair->new.path,
                  arena_printf(&driver->arena, "%s → %s: shown above, as one diff",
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
    const struct git_command *git = &driver->caller.command;
    bool in_place = change->old.mode && change->new.mode && !wheel_change_is_pair(change);
    bool listed =
        git_file_is_wheel(&change->new) || (git_file_is_wheel(&change->old) && !change->copied);

    /* In a log even a lone deletion or addition is looked up, to keep our place in the list. */
    if (call->chosen_by_user || !listed ||
        (call->files == 1 && (in_place || git->verb == GIT_DIFF))) {
        driver->sees_whole_diff = true;
        return;
    }
    driver->has_plan = call->number && replay_is_possible(git, &driver->session.config) &&
                       plan_open(&driver->plan, &driver->caller, change, call->number);
    driver->sees_whole_diff = driver->has_plan && !git->doubt;
    if (driver->has_plan)
        driver->occasion.commit = driver->plan.diff.commit;
}

static void print_unmerged(struct driver *driver, struct str path)
{
    struct str full =
        git_caller_full_path(&driver->caller, &driver->session.config, path, &driver->arena);
    struct buf sentence = {0};
    struct conflict conflict;
    buf_puts(&sentence, "unmerged");
    if (conflict_find(&conflict, full, &driver->arena)) {
        buf_printf(&sentence, "; to %s: git whl diff ", conflict.meaning);
        buf_add_shell_word(&sentence, conflict.old);
        buf_putc(&sentence, ' ');
        buf_add_shell_word(&sentence, conflict.new);
    }
    print_message(&driver->session, path, path, buf_str(&sentence));
    buf_release(&sentence);
}

static void print_call(struct driver *driver)
{
    complain_about(wheel_change_path(&driver->call.change));
    open_plan(driver);
    bool kept_as_renamed =
        wheel_change_is_pair(&driver->call.change) && wheel_change_is_settled(&driver->call.change);
    if (driver->has_plan && driver->sees_whole_diff && !kept_as_renamed)
        print_by_plan(driver);
    else
        print_on_its_own(driver);
    if (driver->has_plan)
        plan_close(&driver->plan);
}

int command_driver(const struct arguments *arguments)
{
    struct driver driver = {0};
    const char *const *words = arguments->operands.items;
    bool unmerged = arguments->operands.len == 1;
    if (!unmerged && !driver_call_parse(&driver.call, words, arguments->operands.len))
        return complain("these are not the arguments that git gives a diff driver; "
                        "to compare two wheels, see 'git whl diff --help'");

    struct arguments inherited = {0};
    git_caller_find(&driver.caller);
    const struct git_command *git = &driver.caller.command;
    inherit_flags(&inherited, git, git->output && !git->color ? "never" : git->color);
    driver.occasion = (struct occasion){&driver.caller, &driver.session.config};
    if (session_open(&driver.session, &inherited)) {
        if (unmerged)
            print_unmerged(&driver, str_from(words[0]));
        else
            print_call(&driver);
        session_close(&driver.session);
    }
    arguments_release(&inherited);
    git_caller_release(&driver.caller);
    arena_release(&driver.arena);
    return 0;
}
