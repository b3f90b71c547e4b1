#include "compare/fold.h"

#include "compare/fold/edits.h"
#include "compare/fold/pins.h"
#include "compare/fold/reformat.h"
#include "compare/fold/tally.h"

struct folding {
    size_t pair_count;
    struct survey *surveys; /* by pair; `change` is NULL where none was made */
};

struct folding *fold_start(size_t pair_count)
{
    struct folding *folding = xmalloc(sizeof *folding);
    *folding = (struct folding){pair_count, xcalloc(pair_count, sizeof *folding->surveys)};
    return folding;
}

/* Whether a reader would be shown all the hunks of its own text. */
static bool is_in_sight(const struct member_change *change)
{
    return change->body.kind == BODY_TEXT && change->body.hunks.len && !change->explained;
}

static bool is_modified(const struct member_change *change)
{
    return change->status == MEMBER_CHANGED || change->status == MEMBER_RENAMED;
}

static void refuse_line(struct survey *survey, enum side side, uint32_t index)
{
    for (size_t i = 0; i < survey->candidates.len; i++) {
        struct candidate *candidate = &survey->candidates.items[i];
        candidate->refused |=
            candidate->lines[side].first <= index && index < candidate->lines[side].end;
    }
}

/* A shebang is no comment to the kernel, which also minds its line end and what stands before it.
 */
static void keep_shebang_in_sight(struct survey *survey, struct str old, struct str new)
{
    if (!str_starts(old, STR("#!")) && !str_starts(new, STR("#!")))
        return;
    for (enum side side = OLD; side <= NEW; side++)
        if (survey->lines[side].len && survey->lines[side].items->number == 1)
            refuse_line(survey, side, 0);
}

/* The unchanged end of a member needs no reading, if both sides enter it at the same statement. */
static void read_python(const struct survey *survey, struct pair *pair, struct source sources[2])
{
    const struct python_file *old = pair_python(pair, OLD), *new = pair_python(pair, NEW);
    uint32_t tail = UINT32_MAX;
    for (enum side side = OLD; side <= NEW; side++) {
        size_t count = survey->lines[side].len;
        uint32_t last = count ? survey->lines[side].items[count - 1].number : 0;
        tail = (uint32_t)min_size(tail, source_line_count(&sources[side]) - last);
    }
    if (source_read_python(&sources[OLD], old, tail) !=
        source_read_python(&sources[NEW], new, tail)) {
        source_read_python(&sources[OLD], old, 0);
        source_read_python(&sources[NEW], new, 0);
    }
}

static void survey_texts(struct survey *survey, struct pair *pair, struct arena *arena)
{
    struct str old = pair->old_content.bytes, new = pair->new_content.bytes;
    struct source sources[2];
    source_init(&sources[OLD], old);
    source_init(&sources[NEW], new);
    if (language_is_python(pair->old->place.language) &&
        language_is_python(pair->new->place.language))
        read_python(survey, pair, sources);
    if (sources[OLD].is_python && sources[NEW].is_python)
        find_reformatting(survey, sources);

    /* Where only one side can be read as Python, any of the changes may be the cause. */
    if (sources[OLD].is_python == sources[NEW].is_python)
        find_edits(survey, sources, arena);
    keep_shebang_in_sight(survey, old, new);
    source_release(&sources[OLD]);
    source_release(&sources[NEW]);
}

void fold_survey(struct folding *folding, struct pair *pair, struct arena *arena)
{
    if (!is_modified(pair->change) || !is_in_sight(pair->change))
        return;
    struct str old = pair->old_content.bytes, new = pair->new_content.bytes;
    if (max_size(old.len, new.len) >= PYTHON_MAX_BYTES)
        return;

    /* Under another encoding, no line need mean what it did. */
    if (!str_eq(python_declared_encoding(old), python_declared_encoding(new)))
        return;
    struct survey *survey = &folding->surveys[pair->index];
    survey_init(survey, pair->change);
    survey_texts(survey, pair, arena);
}

static void refuse_pinned(struct survey *survey, const struct pins *pins)
{
    for (size_t i = 0; i < survey->candidates.len; i++) {
        struct candidate *candidate = &survey->candidates.items[i];
        for (enum side side = OLD; side <= NEW; side++) {
            const struct changed_line *lines = survey->lines[side].items;
            struct range range = candidate->lines[side];
            if (!range_len(range))
                continue;
            struct line_span span = {lines[range.first].number, lines[range.end - 1].number};
            candidate->refused |= pins_touch(pins, survey->change, side, span);
        }
    }
}

static void hide_folded_lines(const struct survey *survey)
{
    for (enum side side = OLD; side <= NEW; side++) {
        for (size_t i = 0; i < survey->lines[side].len; i++) {
            const struct changed_line *changed = &survey->lines[side].items[i];
            const struct changed_line *partner =
                changed->partner == NO_PARTNER ? NULL
                                               : &survey->lines[!side].items[changed->partner];
            bool paired = partner && partner->folded && partner->block == changed->block;
            changed->line->group = (uint8_t)changed->zone;
            if (changed->folded)
                changed->line->hidden = paired ? LINE_HIDDEN_PAIR : LINE_HIDDEN;
        }
    }
}

static void fold_modified(struct folding *folding, const struct pair *pairs,
                          const struct pins *pins, struct wheel_report *report)
{
    for (size_t i = 0; i < folding->pair_count; i++) {
        struct survey *survey = &folding->surveys[i];
        if (survey->change) /* it has since moved into the report */
            survey->change = pairs[i].change;
        if (survey->change && !is_in_sight(survey->change))
            survey_release(survey);
        refuse_pinned(survey, pins);
    }
    tally_edits(folding->surveys, folding->pair_count, report);
    for (size_t i = 0; i < folding->pair_count; i++) {
        hide_folded_lines(&folding->surveys[i]);
        survey_release(&folding->surveys[i]);
    }
}

static void rank_and_fold_deleted(struct wheel_report *report)
{
    for (size_t i = 0; i < report->member_count; i++) {
        struct member_change *change = &report->members[i];
        change->rank = area_of(member_change_path(change));
        if (change->status == MEMBER_DELETED && is_in_sight(change))
            change->folded = change->deleted;
    }
}

void fold_finish(struct folding *folding, const struct pair *pairs, struct wheel_report *report)
{
    struct pins pins;
    pins_init(&pins, report);
    fold_modified(folding, pairs, &pins, report);
    rank_and_fold_deleted(report);
    report->is_folded = true;
    pins_release(&pins);
    free(folding->surveys);
    free(folding);
}
