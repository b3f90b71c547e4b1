#include "run/changeset.h"

#include "archive/wheel.h"
#include "base/pool.h"
#include "git/repo/blob.h"
#include "git/repo/objects.h"
#include "render/matrix.h"
#include "render/reader/findings.h"
#include "run/accept.h"
#include "run/complain.h"
#include "run/nearest.h"
#include "run/shelf.h"

/* One call of changeset_run. */
struct pass {
    const struct changeset *set;
    struct run *run;
    struct wheel_changes chosen;
    struct git_attributes attributes;
    bool reads_ahead;
    struct sibling *compared; /* one for each that is chosen */
};

/* One pair while it is compared. */
struct comparing {
    struct loaded_wheel loaded[SIDE_COUNT];
    const struct loaded_wheel *sides[SIDE_COUNT]; /* those, or the route's own */
    struct wheel_input inputs[SIDE_COUNT];
    struct settings settings;
    struct wheel_report report;
};

static void load_attributes(struct pass *pass)
{
    /* Only a repository's own config has this key, and outside one there is no git to wait for. */
    if (!git_config_find(&pass->run->config, "core.repositoryformatversion"))
        return;
    VEC(struct str) paths = {0};
    for (size_t i = 0; i < pass->chosen.list.len; i++) {
        const struct wheel_change *change = &pass->chosen.list.items[i];
        VEC_PUSH(&paths, wheel_change_path(change));
        if (wheel_change_is_pair(change) && pass->set->given_old && !git_id_is_zero(change->old.id))
            VEC_PUSH(&paths, change->old.path);
    }
    if (pass->set->attribute_reader)
        git_attributes_ask(pass->set->attribute_reader, &pass->attributes, paths.items, paths.len);
    else
        git_attributes_load(&pass->attributes, paths.items, paths.len);
    VEC_RELEASE(&paths);
}

static void plan_blobs(struct pass *pass)
{
    const struct git_config *config = &pass->run->config;
    struct wheel_changes next = {0};
    if (!pass->set->given_old)
        git_blobs_fetch(config, &pass->chosen);
    changeset_foresee(pass->set, &next);
    git_blobs_plan(&pass->chosen, &next);
    /* Reading ahead would have a partial clone fetch its blobs one by one. */
    pass->reads_ahead = next.list.len && !repository_is_partial(config);
    wheel_changes_release(&next);
}

static bool has_sibling(const struct wheel_changes *chosen, size_t index)
{
    const struct wheel_change *all = chosen->list.items;
    for (size_t i = 0; i < chosen->list.len; i++)
        if (i != index && wheels_are_siblings(all[i].new.path, all[index].new.path))
            return true;
    return false;
}

static struct settings settings_of(const struct pass *pass, size_t index)
{
    const struct wheel_changes *chosen = &pass->chosen;
    struct settings settings =
        run_settings(pass->run, &pass->attributes, wheel_change_path(&chosen->list.items[index]));
    enum format format = settings.render.format;
    /* Only hunks show that two platforms make the same change, but for line endings or bytes. */
    if (settings.render.detail == DETAIL_STAT && format_is_for_reader(format) &&
        has_sibling(chosen, index))
        settings.compare.keep.hunks = settings.compare.keep.views = true;
    settings.compare.keep.roles |= pass->set->table_from &&
                                   chosen->list.len >= pass->set->table_from &&
                                   format != FORMAT_PATCH && format != FORMAT_NUMSTAT;
    return settings;
}

/* What git hands over has been through its filters, so it serves only where there is none. */
static void load_side(const struct pass *pass, const struct git_file *file, enum side side,
                      struct comparing *pair)
{
    const struct changeset *set = pass->set;
    const struct git_file *given_file = side == OLD ? &set->given.old : &set->given.new;
    const struct loaded_wheel *given = side == OLD ? set->given_old : set->given_new;
    /* Where a link leads shows only from its whole path. */
    if (!git_file_matches(file, given_file) || (file->mode == GIT_MODE_SYMLINK && set->cut.len))
        given = NULL;
    bool serves = given && (given->id.len || git_id_is_zero(given_file->id) ||
                            !git_converting_attribute(&pass->attributes, file->path));
    if (!serves)
        loaded_wheel_from_filtered(&pair->loaded[side], file, given);
    pair->sides[side] = serves ? given : &pair->loaded[side];

    struct wheel_input *input = &pair->inputs[side];
    *input = pair->sides[side]->input;
    input->cache = set->caches ? caches_get(set->caches, pair->sides[side]) : NULL;
    shelf_offer(set->shelf, file, input);
    if (given)
        input->path = given->input.path;
    else
        str_eat(&input->path, set->cut);
    if (set->prefix.len && input->present)
        input->path = arena_printf(&pair->loaded[side].arena, "%.*s%.*s", STR_ARG(set->prefix),
                                   STR_ARG(input->path));
}

static void compare_or_read_ahead(void *context, size_t index, unsigned worker)
{
    (void)worker;
    struct comparing *pair = context;
    const struct wheel_input *old = &pair->inputs[OLD], *new = &pair->inputs[NEW];
    if (index == 0)
        compare_wheels(&pair->report, old, new, &pair->settings.compare);
    else
        git_blobs_read_ahead(old->bytes.len + new->bytes.len);
}

/* A guess holds unless config or attributes set an option. */
static bool take_guess(const struct pass *pass, struct wheel_report *report)
{
    if (!pass->set->guess)
        return false;
    bool holds = !pass->run->configured.flags.len;
    for (size_t i = 0; i < pass->attributes.entries.len; i++)
        holds &= !str_starts(str_from(pass->attributes.entries.items[i].name), STR("whl-"));
    *report = *pass->set->guess;
    if (!holds)
        wheel_report_release(report);
    return holds;
}

/* Not for the old side: the commit that mends it must be able to pass. */
static void check_checkout(const struct pass *pass, const struct git_file *file,
                           struct comparing *pair)
{
    const char *attribute = git_converting_attribute(&pass->attributes, file->path);
    if (!attribute || !loaded_wheel_differs_in_checkout(pair->sides[NEW], file))
        return;
    struct wheel_report *report = &pair->report;
    struct str message = arena_printf(
        &report->arena, "the attribute '%s' makes git check out other bytes than these", attribute);
    wheel_report_add_finding(report,
                             (struct finding){FINDING_ZIP_AMBIGUOUS, .subject = str_from(attribute),
                                              .message = message});
    wheel_report_sort_findings(report);
    if (report->status == WHEEL_REPACKED)
        report->status = WHEEL_CHANGED;
}

/* A glob that matches only unchanged members is no mistake, and a report does not list those. */
static void seek_members(struct sought_members *sought, const struct comparing *pair)
{
    for (size_t i = 0; i < pair->report.member_count && !sought_members_are_found(sought); i++)
        sought_members_offer(sought, member_change_path(&pair->report.members[i]));
    for (enum side side = OLD; side <= NEW && !sought_members_are_found(sought); side++) {
        struct wheel wheel;
        struct error ignored;
        const struct limits *limits = &pair->settings.compare.lines.limits;
        if (wheel_open(&wheel, pair->inputs[side].bytes, limits, &ignored))
            sought_members_offer_wheel(sought, &wheel, limits);
        wheel_close(&wheel);
    }
}

static void add_notes(struct comparing *pair, const struct wheel_change *change)
{
    if (change->copied)
        wheel_report_add_note(&pair->report, "compared with %.*s, which is still there",
                              STR_ARG(pair->inputs[OLD].path));
    for (enum side side = OLD; side <= NEW; side++)
        if (pair->inputs[side].is_link)
            wheel_report_add_note(&pair->report, "%s a symbolic link to %.*s",
                                  side == OLD ? "was" : "is", STR_ARG(pair->inputs[side].bytes));
}

static void compare_one(const struct pass *pass, size_t index, struct reports *reports)
{
    const struct wheel_changes *chosen = &pass->chosen;
    const struct wheel_change *change = &chosen->list.items[index];
    struct run *run = pass->run;
    struct str path = wheel_change_path(change);
    complain_about(path);
    struct comparing pair = {.settings = settings_of(pass, index)};
    progress_show(&run->progress, path, 0, index, chosen->list.len);
    load_side(pass, &change->old, OLD, &pair);
    load_side(pass, &change->new, NEW, &pair);
    progress_show(&run->progress, path, pair.inputs[OLD].bytes.len + pair.inputs[NEW].bytes.len,
                  index, chosen->list.len);
    if (!take_guess(pass, &pair.report))
        pool_run(pair.settings.compare.jobs, 1 + pass->reads_ahead, compare_or_read_ahead, &pair);
    check_checkout(pass, &change->new, &pair);
    if (pass->set->members)
        seek_members(pass->set->members, &pair);
    add_notes(&pair, change);
    loaded_wheel_release(&pair.loaded[OLD]);
    loaded_wheel_release(&pair.loaded[NEW]);
    if (pass->set->caches)
        caches_trim(pass->set->caches);

    pass->compared[index] = (struct sibling){&change->new, .settings = pair.settings};
    VEC_PUSH(&reports->wheels, pair.report);
    VEC_PUSH(&reports->options, pair.settings.render);
}

static void check_together(const struct pass *pass, struct wheel_report *wheels)
{
    const struct wheel_changes *chosen = &pass->chosen;
    const struct changeset *set = pass->set;
    struct surroundings around = {set->whole, set->tree,  set->folder,
                                  set->memo,  set->shelf, set->cut};
    for (size_t i = 0; i < chosen->list.len; i++)
        pass->compared[i].report = &wheels[i];
    siblings_check(&around, pass->run, pass->compared, chosen->list.len);
    nearest_siblings_compare(&around, pass->run, pass->compared, chosen->list.len);
    for (size_t i = 0; i < chosen->list.len; i++)
        VEC_RELEASE(&wheels[i].sources);
}

/* Of a wheel that cannot be read, nobody can say that it left the members alone. */
static bool touches_wanted_member(const struct wheel_report *wheel)
{
    for (size_t i = 0; i < wheel->member_count; i++)
        if (!wheel->members[i].filtered)
            return true;
    return wheel->status == WHEEL_UNREADABLE;
}

static void drop_untouched(struct reports *reports, size_t first, bool keeps_findings)
{
    size_t kept = first;
    for (size_t i = first; i < reports->wheels.len; i++) {
        if (!touches_wanted_member(&reports->wheels.items[i])) {
            wheel_report_release(&reports->wheels.items[i]);
            continue;
        }
        if (!keeps_findings)
            findings_mark_filtered(&reports->wheels.items[i]);
        reports->wheels.items[kept] = reports->wheels.items[i];
        reports->options.items[kept++] = reports->options.items[i];
    }
    reports->unselected += reports->wheels.len - kept;
    reports->wheels.len = reports->options.len = kept;
}

static void judge(struct run *run, struct wheel_report *wheel)
{
    for (size_t i = 0; i < wheel->findings.len; i++)
        run_accept(run, &wheel->findings.items[i], wheel_report_side(wheel)->path);
    run_judge(run, wheel);
}

/* When nobody reads the output, a gate still wants its answer, and a glob its member. */
static bool is_in_vain(const struct pass *pass)
{
    const struct arguments *arguments = pass->run->arguments;
    return !arguments->from_git && !arguments_has(arguments, OPTION_EXIT_CODE) &&
           !arguments_find(arguments, OPTION_FAIL_ON) && !pass->run->member_globs.len &&
           !run_has_reader(pass->run);
}

void changeset_run(const struct changeset *set, struct run *run, struct reports *reports)
{
    struct pass pass = {set, run};
    reports->unselected += changeset_select(set, &pass.chosen);
    size_t first = reports->wheels.len, *count = &pass.chosen.list.len;
    pass.compared = xcalloc(*count, sizeof *pass.compared);
    plan_blobs(&pass);
    load_attributes(&pass);
    for (size_t i = 0; i < *count; i++) {
        compare_one(&pass, i, reports);
        if (is_in_vain(&pass))
            *count = i + 1;
    }
    if (*count) {
        check_together(&pass, reports->wheels.items + first);
        matrix_mark_shared(reports->wheels.items + first, reports->options.items + first, *count);
    }
    progress_erase(&run->progress);

    if (set->only_touched)
        drop_untouched(reports, first, set->keeps_findings);
    for (size_t i = first; i < reports->wheels.len; i++)
        judge(run, &reports->wheels.items[i]);
    if (*count)
        findings_mark_repeated(reports->wheels.items + first, reports->wheels.len - first);
    git_attributes_release(&pass.attributes);
    wheel_changes_release(&pass.chosen);
    free(pass.compared);
}
