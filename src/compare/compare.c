#include "compare/compare.h"

#include "base/pool.h"
#include "compare/sweep.h"
#include "diff/match.h"
#include "diff/xdiff.h"
#include "parse/wheel_name.h"

/* One side while it is being compared. */
struct opened {
    const struct wheel_input *input;
    const struct compare_options *options;
    struct sha256 digest;
    struct wheel wheel;
    bool readable;
    struct error error;
};

static void open_input(void *context, size_t index, unsigned worker)
{
    (void)worker;
    struct opened *side = (struct opened *)context + index;
    if (!side->input->present || side->input->problem.len || side->input->is_link)
        return;
    if (side->options->keep.digests)
        side->digest = sha256_of(side->input->bytes);
    side->readable =
        wheel_open(&side->wheel, side->input->bytes, &side->options->lines.limits, &side->error);
    side->wheel.is_mapped = side->input->is_mapped;
}

/* A cache that has been filled goes first, so that the other side can share in it. */
static void attach_caches(struct opened sides[SIDE_COUNT])
{
    bool new_first = sides[NEW].input->cache && sides[NEW].input->cache->count;
    const struct wheel *other = NULL;
    for (size_t i = 0; i < SIDE_COUNT; i++) {
        struct opened *side = &sides[i ^ new_first];
        if (!side->readable || !side->input->cache)
            continue;
        wheel_cache_attach(side->input->cache, &side->wheel, other);
        other = &side->wheel;
    }
}

static struct wheel_side describe_side(struct archive_side side, struct arena *arena)
{
    if (!side.wheel)
        return (struct wheel_side){0};
    struct wheel_side described = {.present = true, .path = arena_str(arena, side.path)};
    struct str folder = side.wheel->dist_info;
    struct wheel_name name;
    if (wheel_name_parse(described.path, &name)) {
        described.name = name.project;
        described.version = name.version;
        described.tag = name.tags;
        described.tags = wheel_name_expand_tags(&name, arena, &described.tag_count);
    } else if (str_eat_end(&folder, STR(".dist-info"))) {
        str_cut(arena_str(arena, folder), '-', &described.name, &described.version);
    }
    return described;
}

static struct wheel_side describe_input(const struct opened *side, struct arena *arena)
{
    const struct wheel_input *input = side->input;
    if (!input->present)
        return (struct wheel_side){0};
    struct wheel_side described =
        describe_side((struct archive_side){input->path, &side->wheel}, arena);
    described.size = input->bytes.len;
    described.has_digest = side->options->keep.digests && !input->problem.len && !input->is_link;
    described.digest = side->digest;
    described.executable = input->executable;
    if (!side->readable && !input->is_link)
        described.problem =
            arena_str(arena, input->problem.len ? input->problem : str_from(side->error.text));
    return described;
}

/* Whether the archives may install differently although their members read alike to us. */
static bool is_in_doubt(const struct wheel_report *report)
{
    for (size_t i = 0; i < report->findings.len; i++) {
        enum finding_id id = report->findings.items[i].id;
        if (id == FINDING_ZIP_AMBIGUOUS || id == FINDING_MEMBER_UNREADABLE ||
            id == FINDING_PATH_UNSAFE)
            return true;
    }
    return false;
}

static enum wheel_status status_of(const struct wheel_report *report, const struct wheel_input *old,
                                   const struct wheel_input *new)
{
    if (report->old.problem.len || report->new.problem.len)
        return WHEEL_UNREADABLE;
    if (!old->present || !new->present)
        return new->present ? WHEEL_ADDED : WHEEL_DELETED;
    if (report->member_count)
        return WHEEL_CHANGED;
    if (str_eq(old->bytes, new->bytes))
        return WHEEL_IDENTICAL;
    return is_in_doubt(report) || new->is_link ? WHEEL_CHANGED : WHEEL_REPACKED;
}

static void compare_members(struct wheel_report *report, const struct wheel *old,
                            const struct wheel *new, const struct compare_options *options,
                            const struct nesting *nesting)
{
    struct matching matching = match_members(old, new, &options->lines.limits, options->jobs);
    if (matching.search_cut_short)
        wheel_report_add_note(report,
                              "The search for renamed members stopped at whl.maxRenameSteps; "
                              "some may be listed as deleted and added.");
    if (new && report->old.problem.len)
        wheel_report_add_note(
            report, "The old wheel cannot be read, so all of the new one is listed as added.");
    if (old && report->new.problem.len)
        wheel_report_add_note(
            report, "The new wheel cannot be read, so all of the old one is listed as deleted.");
    pairs_find_predecessors(matching.pairs, matching.count);
    struct review review = {
        .old = old,
        .new = new,
        .report = report,
        .pairs = matching.pairs,
        .pair_count = matching.count,
        .lines = options->lines,
        .jobs = options->jobs,
        .show_record = options->show_record,
        .has_member_globs = options->member_globs.len,
    };
    struct checks *checks = checks_start(&review);
    struct marking *marking = marking_start(&review, options);
    sweep_pairs(&review, checks, marking, options, nesting);
    checks_conclude(checks, &review);
    if (options->lines.ignore_whitespace && report->member_count && old && new && !nesting->depth)
        wheel_report_add_note(report, "With -w, lines that differ only in white space, indentation "
                                      "included, are neither shown nor counted.");
    if (marking)
        marking_finish(marking);
    report_join_insides(&review, options);
    arena_release(&review.scratch);
    free(matching.pairs);
}

static void compare_nested(struct wheel_report *report, const struct archive_side sides[SIDE_COUNT],
                           const struct compare_options *options, const struct nesting *nesting)
{
    *report = (struct wheel_report){.is_other_archive = nesting->is_other_archive};
    report->old = describe_side(sides[OLD], &report->arena);
    report->new = describe_side(sides[NEW], &report->arena);
    compare_members(report, sides[OLD].wheel, sides[NEW].wheel, options, nesting);
}

void compare_wheels(struct wheel_report *report, const struct wheel_input *old,
                    const struct wheel_input *new, const struct compare_options *options)
{
    struct opened sides[] = {{old, options}, {new, options}};
    pool_run(options->jobs, COUNT_OF(sides), open_input, sides);
    attach_caches(sides);

    *report = (struct wheel_report){0};
    report->old = describe_input(&sides[0], &report->arena);
    report->new = describe_input(&sides[1], &report->arena);
    compare_members(report, sides[0].readable ? &sides[0].wheel : NULL,
                    sides[1].readable ? &sides[1].wheel : NULL, options,
                    &(struct nesting){compare_nested});
    report->status = status_of(report, old, new);
    wheel_close(&sides[0].wheel);
    wheel_close(&sides[1].wheel);
}

void compare_warm_up(void)
{
    pool_warm_up();
    xdiff_start();
}
