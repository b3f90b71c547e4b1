/* Making the report on a nested archive a part of the report around it. */
#include "compare/nested.h"

enum {
    MOST_REFUSALS = 3 /* that are named of one archive: a bomb has thousands */
};

struct joining {
    struct wheel_report *report;
    const struct compare_options *options;
    struct wheel_report *inside;
    struct buf upgrades; /* of the inner wheels so far */
};

static struct str whole_path(const struct joining *joining, enum side side, struct str path)
{
    const struct wheel_side *archive = side == OLD ? &joining->inside->old : &joining->inside->new;
    struct buf whole = {0};
    buf_add(&whole, archive->path);
    buf_puts(&whole, NESTED_SEPARATOR);
    buf_add(&whole, path);
    struct str kept = arena_str(&joining->report->arena, buf_str(&whole));
    buf_release(&whole);
    return path.ptr ? kept : STR_NONE;
}

/* The archive's own entry stands before `first`. */
static void join_members(const struct joining *joining, struct member_change *first)
{
    const struct wheel_report *inside = joining->inside;
    const struct member_change *around[NESTED_MAX_DEPTH + 1] = {first - 1}; /* by depth */
    uint64_t added = 0;
    for (size_t i = 0; i < inside->member_count; i++)
        added += inside->members[i].depth ? 0 : inside->members[i].added;
    bool is_too_long = !inside->old.present && added > joining->options->keep.added_lines;
    for (size_t i = 0; i < inside->member_count; i++) {
        struct member_change *change = &first[i];
        *change = inside->members[i];
        const struct member_change *archive = around[change->depth];
        around[++change->depth] = change;
        change->old.path = whole_path(joining, OLD, change->old.path);
        change->new.path = whole_path(joining, NEW, change->new.path);
        if (archive->hidden_by.len || is_too_long)
            change->hidden_by = is_too_long ? STR("whl.maxAddedLines") : archive->hidden_by;
        member_change_select(change, joining->options, &joining->report->arena);
        change->filtered &= archive->filtered && !change->stands_in;
        if (!member_change_is_selected(change))
            change->body = (struct body){change->body.kind};
    }
}

static void introduce(struct joining *joining, const struct pair *pair,
                      struct member_change *archive)
{
    const struct wheel_report *inside = joining->inside;
    const struct wheel_side *old = &inside->old, *new = &inside->new;
    struct arena *arena = &joining->report->arena;
    if (old->present && !pair->old)
        member_change_remark(archive, arena, "compared with %.*s",
                             STR_ARG(str_basename(old->path)));
    if (old->present && !inside->member_count)
        member_change_remark(archive, arena, "same members inside");
    for (size_t i = 0; i < inside->notes.len; i++)
        wheel_report_add_note(joining->report, "%.*s: %.*s", STR_ARG(new->path),
                              STR_ARG(inside->notes.items[i]));
    if (inside->is_other_archive || !old->version.len || str_eq(old->version, new->version))
        return;
    struct str upgrade = arena_printf(arena, "%.*s %.*s → %.*s", STR_ARG(new->name),
                                      STR_ARG(old->version), STR_ARG(new->version));
    wheel_report_add_finding(joining->report,
                             (struct finding){FINDING_VENDORED_VERSION, new->path, new->name,
                                              old->version, new->version, upgrade});
    buf_printf(&joining->upgrades, "%s%s", joining->upgrades.len ? ", " : "", upgrade.ptr);
}

/* No installer reads an archive that is no wheel, so its faults are only unusual. */
static enum finding_id outside_of_a_wheel(enum finding_id id)
{
    bool is_fault =
        id == FINDING_ZIP_AMBIGUOUS || id == FINDING_PATH_UNSAFE || id == FINDING_MEMBER_UNREADABLE;
    return is_fault ? FINDING_ZIP_UNUSUAL : id;
}

static struct str said_of_archive(const struct joining *joining, struct str text, bool is_path)
{
    const struct wheel_side *side = &joining->inside->new;
    struct arena *arena = &joining->report->arena;
    if (!is_path && side->version.len && !joining->inside->is_other_archive)
        return arena_printf(arena, "in %.*s %.*s: %.*s", STR_ARG(side->name),
                            STR_ARG(side->version), STR_ARG(text));
    return arena_printf(arena, "%.*s%s%.*s", STR_ARG(str_basename(side->path)),
                        is_path ? NESTED_SEPARATOR : ": ", STR_ARG(text));
}

static void join_findings(const struct joining *joining)
{
    const struct wheel_report *inside = joining->inside;
    struct map deleted = {0};
    size_t refusals = 0;
    for (size_t i = 0; i < inside->member_count; i++)
        if (!inside->members[i].new.path.ptr)
            map_put(&deleted, inside->members[i].old.path, 0);
    for (size_t i = 0; i < inside->findings.len; i++) {
        struct finding finding = inside->findings.items[i];
        refusals += finding.id == FINDING_NOT_COMPARED;
        if (finding.id == FINDING_NOT_COMPARED && refusals > MOST_REFUSALS + 1)
            continue;
        if (finding.id == FINDING_NOT_COMPARED && refusals > MOST_REFUSALS)
            finding = (struct finding){finding.id, .subject = STR("more"),
                                       .message = STR("more is not compared; the rows say why")};
        struct str member = finding.member;
        if (inside->is_other_archive)
            finding.id = outside_of_a_wheel(finding.id);
        finding.member = member.ptr
                             ? whole_path(joining, map_get(&deleted, member) ? OLD : NEW, member)
                             : inside->new.path;
        finding.message = said_of_archive(joining, finding.message,
                                          member.ptr && str_starts(finding.message, member));
        if (finding.group.len)
            finding.group = said_of_archive(joining, finding.group, false);
        else if (member.ptr && str_eq(finding.subject, member))
            finding.subject = finding.member;
        else
            finding.subject = said_of_archive(joining, finding.subject, false);
        VEC_PUSH(&joining->report->findings, finding);
    }
    map_release(&deleted);
}

static void join_folds_and_moves(const struct joining *joining)
{
    struct wheel_report *report = joining->report;
    const struct wheel_report *inside = joining->inside;
    for (size_t i = 0; i < inside->fold_count; i++) {
        struct fold *fold = &report->folds[report->fold_count++];
        *fold = inside->folds[i];
        fold->example_member = whole_path(joining, NEW, fold->example_member);
    }
    for (size_t i = 0; i < inside->move_count; i++) {
        struct move *move = &report->moves[report->move_count++];
        *move = inside->moves[i];
        for (enum side side = OLD; side <= NEW; side++)
            move->paths[side] = whole_path(joining, side, move->paths[side]);
    }
    report->is_folded |= inside->is_folded;
}

static void *with_room(struct arena *arena, const void *items, size_t count, size_t more,
                       size_t size)
{
    void *larger = arena_array(arena, count + more, size);
    return count ? memcpy(larger, items, count * size) : larger;
}

/* False if there is nothing to join. The array of members is left empty. */
static bool make_room(const struct review *review)
{
    struct wheel_report *report = review->report;
    size_t archives = 0, members = 0, folds = 0, moves = 0;
    for (size_t i = 0; i < review->pair_count; i++) {
        const struct wheel_report *inside = review->pairs[i].inside;
        if (inside) {
            archives++;
            members += inside->member_count;
            folds += inside->fold_count;
            moves += inside->move_count;
        }
    }
    if (!archives)
        return false;
    struct arena *arena = &report->arena;
    report->member_count += members;
    report->members = arena_array(arena, report->member_count, sizeof *report->members);
    report->folds =
        with_room(arena, report->folds, report->fold_count, folds, sizeof *report->folds);
    report->moves =
        with_room(arena, report->moves, report->move_count, moves, sizeof *report->moves);
    return true;
}

void report_join_insides(struct review *review, const struct compare_options *options)
{
    if (!make_room(review))
        return;
    struct wheel_report *report = review->report;
    struct joining joining = {report, options};
    struct member_change *next = report->members;
    for (const struct pair *pair = review->pairs; pair < review->pairs + review->pair_count;
         pair++) {
        if (pair->change)
            *next++ = *pair->change;
        if (!pair->inside)
            continue;
        joining.inside = pair->inside;
        introduce(&joining, pair, next - 1);
        join_members(&joining, next);
        join_findings(&joining);
        join_folds_and_moves(&joining);
        next += pair->inside->member_count;
        arena_absorb(&report->arena, &pair->inside->arena);
        wheel_report_release(pair->inside);
    }
    if (joining.upgrades.len)
        wheel_report_add_note(report, "Wheels inside: %s.", buf_cstr(&joining.upgrades));
    buf_release(&joining.upgrades);
    wheel_report_sort_findings(report);
}
