/*
 * One call of textconv.
 *
 * A pair's diff stands under its new side, where git puts "+" before it, and the old side gets a
 * stub. That promise is written down before it is made, and kept even if the plan is lost.
 */
#include <unistd.h>

#include "git/caller/placeholder.h"
#include "git/caller/stand_in.h"
#include "render/dump.h"
#include "render/escape.h"
#include "run/complain.h"
#include "run/from_git/appliable.h"
#include "run/from_git/planned.h"
#include "run/from_git/routes.h"
#include "run/from_git/step.h"

struct textconv {
    struct caller_diff *diff;
    const char *file;
    struct loaded_wheel wheel;
    struct planned planned;
    struct call_step step;
};

/* A cache would keep for good what is true of one diff. */
static bool always_dumps(struct run *run)
{
    for (size_t i = 0; i < run->config.entries.len; i++) {
        struct str key = str_from(run->config.entries.items[i].key), driver = key;
        if (str_eat(&driver, STR("diff.")) && str_eat_end(&driver, STR(".cachetextconv")) &&
            git_config_flag(&run->config, key.ptr, false) && is_our_textconv(run, driver))
            return true;
    }
    const struct flag *choice = arguments_find(&run->configured, OPTION_TEXTCONV);
    return choice && strcmp(choice->text, "dump") == 0;
}

static bool is_intended(const char *path)
{
    struct buf object = {0}, size = {0};
    buf_printf(&object, ":0:%s", path);
    bool is_empty = git_ask(GIT_ARGS("cat-file", "-s", buf_cstr(&object)), &size, NULL) &&
                    str_is(buf_str(&size), "0");
    buf_release(&object);
    buf_release(&size);
    return is_empty;
}

static bool adds_file_from_outside(const struct git_command *git)
{
    for (size_t i = 0; git->verb == GIT_DIFF && i < git->words.len; i++)
        if (git->words.items[i].role == WORD_REVISION || git->words.items[i].role == WORD_PATH)
            return strcmp(git->words.items[i].text, "/dev/null") == 0;
    return false;
}

/* Whether front ends stage by this diff. `path` is NULL, or that of a side in the work tree. */
static bool is_for_applying(const struct caller_diff *diff, const char *path)
{
    const struct git_command *git = &diff->caller.command;
    bool may_be_intended =
        path && git->verb == GIT_DIFF && !git->cached && git_command_endpoints(git) <= 1;
    return (git->binary || adds_file_from_outside(git) || may_be_intended) &&
           may_print_bytes(diff) &&
           (git->binary || adds_file_from_outside(git) || is_intended(path));
}

/* Where git joins two sides, they have to be of one kind. */
static bool change_is_for_applying(const struct caller_diff *diff,
                                   const struct wheel_change *change)
{
    const struct git_file *late = diff->caller.command.reversed ? &change->old : &change->new;
    return is_for_applying(diff, late->mode && git_id_is_zero(late->id) ? late->path.ptr : NULL);
}

/* Should git apply store the text as the file, this line leads back to the wheel. */
static void print_first_line(struct run *run, const struct git_file *side, struct str remark)
{
    buf_puts(&run->out.buf, STAND_IN_OPENING);
    buf_add(&run->out.buf, side_blob_id(side, &run->arena));
    buf_puts(&run->out.buf, remark.len ? ": " : "");
    escape_text(&run->out.buf, remark);
    buf_putc(&run->out.buf, '\n');
}

static void print_pair(struct textconv *textconv, const struct diff_pairs *pairs,
                       const struct wheel_change *pair, struct str prefix)
{
    struct caller_diff *diff = textconv->diff;
    const struct git_file *side = textconv->step.is_new ? &pair->new : &pair->old;
    struct loaded_wheel *wheel = &textconv->wheel;
    wheel->input.path = caller_diff_printed(diff, side->path);
    wheel->input.executable = side->mode == GIT_MODE_EXECUTABLE;
    struct changeset given = {
        .given_old = wheel, .given_new = wheel, .memo = &textconv->planned.memo};
    *(textconv->step.is_new ? &given.given.new : &given.given.old) = *side;
    struct out aside = {.fd = -1};
    print_first_line(&diff->run, side, STR_NONE);
    run_set_color(&diff->run, false);
    diff_pairs_print(pairs, diff, pair, given, prefix.len ? &aside : &diff->run.out);
    out_pass_prefixed(&diff->run.out, prefix, buf_str(&aside.buf));
    buf_release(&aside.buf);
}

/* The mark of the listed change that has this new side, if its call will print a diff; or NULL. */
static char *find_bearer(struct textconv *textconv, const struct git_file *new)
{
    struct plan *plan = &textconv->planned.plan;
    for (size_t i = 0; i < plan->diff.listed.list.len; i++) {
        const struct wheel_change *change = &plan->diff.listed.list.items[i];
        char *mark = &plan->marks.ptr[i];
        if (git_file_matches(&change->new, new))
            return !(*mark & MARK_NEW_DONE) && !change_is_for_applying(textconv->diff, change)
                       ? mark
                       : NULL;
    }
    return NULL;
}

/* For an old side: whether its pair's diff has stood, or is sure to stand, under the new. */
static bool may_print_stub(struct textconv *textconv, size_t pair)
{
    struct planned *planned = &textconv->planned;
    char *bearer = find_bearer(textconv, &planned->pairs.shown.list.items[pair].new);
    if (bearer)
        *bearer |= MARK_NEW_PROMISED;
    return plan_save(&planned->plan) &&
           (bearer || (planned->plan.marks.ptr[pair] & MARK_PAIR_PRINTED));
}

/* `change` is as git lists it. False if nothing was printed. */
static bool print_side(struct textconv *textconv, const struct wheel_change *change)
{
    struct caller_diff *diff = textconv->diff;
    struct planned *planned = &textconv->planned;
    const struct git_file *side = textconv->step.side;
    struct wheel_change half = {0};
    *(textconv->step.is_new ? &half.new : &half.old) = *side;
    planned_pair(planned, diff);
    size_t at = planned_find(planned, &half, 0);
    if (at == SIZE_MAX)
        return false;
    const struct wheel_change *pair = &planned->pairs.shown.list.items[at];
    bool is_gits_pair =
        git_file_matches(&pair->old, &change->old) && git_file_matches(&pair->new, &change->new);

    const struct git_command *git = &diff->caller.command;
    if (is_gits_pair && git->verb == GIT_DIFF && !git->is_status && !change->copied &&
        change_keeps_content(change, &diff->run.arena)) {
        /* With one text for both sides, git's header says it all, and front ends can stage it. */
        print_first_line(&diff->run, side, STR_NONE);
    } else if (!textconv->step.is_new && may_print_stub(textconv, at)) {
        struct str bearer = caller_diff_printed(diff, pair->new.path);
        print_first_line(&diff->run, side,
                         is_gits_pair
                             ? STR("the diff follows")
                             : arena_printf(&diff->run.arena, "the diff is under %s", bearer.ptr));
    } else {
        planned->plan.marks.ptr[at] |= MARK_PAIR_PRINTED;
        plan_save(&planned->plan); /* now, because the comparison may end the program */
        /* Git compares the texts of two sides that it joins, and would drop the lines they share.
         */
        bool is_joined = !textconv->step.is_new && git_file_is_regular(&change->new);
        print_pair(textconv, &planned->pairs, pair, is_joined ? STR("<") : STR_NONE);
    }
    return true;
}

static bool print_step(struct textconv *textconv)
{
    const struct wheel_change *change = textconv->step.change;
    if (change_is_for_applying(textconv->diff, change))
        print_stored_bytes(textconv->diff, textconv->file, textconv->step.side);
    else if (!textconv->step.is_new && change->copied)
        print_first_line(&textconv->diff->run, &change->old, STR("the source of a copy"));
    else
        return print_side(textconv, change);
    return true;
}

static bool print_by_plan(struct textconv *textconv)
{
    if (!planned_open(&textconv->planned, textconv->diff, 0))
        return false;
    bool printed = step_find(&textconv->step, &textconv->planned.plan, &textconv->diff->run,
                             textconv->file, textconv->wheel.content.bytes) &&
                   print_step(textconv);
    planned_close(&textconv->planned);
    return printed;
}

/* `git diff --no-index /dev/null WHEEL`, by which front ends show an untracked file. */
static void print_as_added(struct textconv *textconv)
{
    struct wheel_change added = {.new = {GIT_MODE_FILE, str_from(textconv->file), STR("0")}};
    textconv->step.is_new = true;
    print_pair(textconv, &(struct diff_pairs){0}, &added, STR_NONE);
    buf_release(&textconv->planned.memo);
}

/* Not under a search, which would find the line. The option's value is left out for that too. */
static void name_doubt(struct caller_diff *diff)
{
    const struct git_command *git = &diff->caller.command;
    if (!git->doubt || git->searches || !prints_listed_changes(diff))
        return;
    struct str word = str_from(git->doubt);
    /* In a bundle such as -pIx, the letter that counts is the first capital. */
    size_t letters = 2 + strspn(git->doubt + 1, "abcdefghijklmnopqrstuvwxyz");
    buf_puts(&diff->run.out.buf, "note: git's ");
    escape_text(&diff->run.out.buf,
                str_head(word, str_starts(word, STR("--")) ? str_find_byte(word, '=') : letters));
    buf_puts(&diff->run.out.buf, " stops the pairing of upgrades\n");
}

/* False if it has to be the dump. */
static bool print_for_diff(struct textconv *textconv)
{
    struct caller_diff *diff = textconv->diff;
    const char *file = textconv->file;
    bool is_outside = adds_file_from_outside(&diff->caller.command);
    if (!is_outside && steps_are_known(diff) && str_ends(str_from(file), STR(".whl"))) {
        if (pager_replaces_wheels(diff)) {
            placeholder_agree(&diff->caller);
            placeholder_add(&diff->run.out.buf, &diff->caller, textconv->wheel.content.bytes);
            return true;
        }
        if (print_by_plan(textconv))
            return true;
    }
    if (is_for_applying(diff, file[0] == '/' ? NULL : file))
        print_stored_bytes(diff, file, &(struct git_file){GIT_MODE_FILE, str_from(file), STR("0")});
    else if (is_outside && !diff->caller.command.searches)
        print_as_added(textconv);
    else
        return false;
    return true;
}

bool print_agreed_placeholder(const char *file)
{
    struct git_caller caller;
    struct file_bytes wheel = {0};
    struct error ignored;
    struct buf line = {0};
    git_caller_find(&caller);
    bool applies = str_ends(str_from(file), STR(".whl")) && placeholder_is_agreed(&caller) &&
                   file_load(&wheel, file, &ignored);
    if (applies)
        placeholder_add(&line, &caller, wheel.bytes);
    write_all(STDOUT_FILENO, buf_str(&line));
    buf_release(&line);
    file_release(&wheel);
    git_caller_release(&caller);
    return applies;
}

void print_textconv_call(struct caller_diff *diff, const char *file)
{
    /* Git hands over a temporary file, whose folder would make the dump differ from run to run. */
    struct str name = str_basename(str_from(file));
    struct textconv textconv = {diff, file};
    complain_about(name);
    loaded_wheel_from_file(&textconv.wheel, &(struct git_file){GIT_MODE_FILE, name}, file);
    bool is_stable = always_dumps(&diff->run);
    if (is_stable || !print_for_diff(&textconv)) {
        if (!is_stable)
            name_doubt(diff);
        struct compare_options options = run_settings(&diff->run, NULL, STR_NONE).compare;
        dump_wheel(&diff->run.out, &textconv.wheel.input, &options.lines.limits, options.jobs);
    }
    loaded_wheel_release(&textconv.wheel);
}
