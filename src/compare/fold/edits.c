#include "compare/fold/edits.h"

#include "base/map.h"
#include "compare/fold/renames.h"

enum {
    MAX_LONE_LINES = 40 /* more lines added or removed in one place are not boilerplate */
};

struct finder {
    struct member_diff *diff;
    const struct source *sources;
    uint8_t *syntaxes[2]; /* NULL unless it is Python */
    struct arena *arena;
    struct buf key;
    struct map texts;     /* each changed line, trimmed: a bit for each side that has it */
    struct map lone_keys; /* the key of each line without a partner: its candidate */
};

static const struct changed_line *changed_at(const struct finder *finder, enum side side,
                                             uint32_t index)
{
    return &finder->diff->lines[side].items[index];
}

static struct painted painted_at(const struct finder *finder, enum side side, uint32_t index)
{
    const struct changed_line *changed = changed_at(finder, side, index);
    const uint8_t *syntaxes = finder->syntaxes[side];
    return (struct painted){changed_text(changed),
                            syntaxes ? syntaxes + finder->sources[side].lines[changed->number].start
                                     : NULL};
}

static enum syntax first_syntax(struct painted line)
{
    return line.syntaxes ? line.syntaxes[indentation_of(line.text).len] : SYNTAX_UNKNOWN;
}

static bool can_be_listed(struct painted line)
{
    return line.text.len <= MAX_LISTED_BYTES && !(line.syntaxes && has_foreign_name(line));
}

/* A line that moved or was indented is seen as that only if both its halves are shown. */
static bool may_have_moved(struct finder *finder, enum side side, uint32_t index)
{
    const struct changed_line *changed = changed_at(finder, side, index);
    struct str text = str_trim(changed_text(changed));
    bool stays = finder->sources[side].lines[changed->number].stays;
    if (stays || !text.len)
        return stays;
    if (!finder->texts.len)
        for (enum side each = OLD; each <= NEW; each++)
            for (uint32_t i = 0; i < finder->diff->lines[each].len; i++)
                *map_put(&finder->texts, str_trim(changed_text(changed_at(finder, each, i))), 0) |=
                    (size_t)1 << each;
    return *map_get(&finder->texts, text) != (size_t)1 << side;
}

static bool either_may_have_moved(struct finder *finder, const struct range lines[2])
{
    return may_have_moved(finder, OLD, lines[OLD].first) ||
           may_have_moved(finder, NEW, lines[NEW].first);
}

/* Starts the key of an edit with what changed. The caller appends where. */
static void start_key(struct finder *finder, struct edit *edit)
{
    finder->key.len = 0;
    buf_putc(&finder->key, (char)edit->kind);
    for (enum side side = OLD; side <= NEW; side++) {
        buf_putc(&finder->key, edit->text[side].ptr ? '+' : '-');
        if (edit->text[side].ptr)
            buf_add(&finder->key, edit->text[side]);
        buf_putc(&finder->key, '\n');
    }
    edit->listed_len = (uint32_t)finder->key.len;
}

static void add_edit(struct finder *finder, struct edit edit)
{
    edit.key = arena_str(finder->arena, buf_str(&finder->key));
    edit.times = 1;
    VEC_PUSH(&finder->diff->edits, edit);
}

static void add_renames(struct finder *finder, const struct renames *renames,
                        const struct range lines[2])
{
    for (size_t i = 0; i < renames->len; i++) {
        const struct rename *rename = &renames->items[i];
        struct edit edit = {.kind = FOLD_EDIT,
                            .text = {rename->text[OLD], rename->text[NEW]},
                            .in_prose = rename->site == SITE_PROSE,
                            .lines = {lines[OLD], lines[NEW]}};
        start_key(finder, &edit);
        buf_putc(&finder->key, (char)rename->site);
        add_edit(finder, edit);
    }
}

/* Whether a line next to it was added or removed, so that it may be part of a rewritten passage. */
static bool borders_on_lone_line(const struct finder *finder, enum side side, uint32_t index)
{
    const struct changed_line *changed = changed_at(finder, side, index);
    bool is_last = index + 1 == finder->diff->lines[side].len;
    return (index && changed[-1].block == changed->block && changed[-1].partner == NO_PARTNER) ||
           (!is_last && changed[1].block == changed->block && changed[1].partner == NO_PARTNER);
}

/* Adds the edits that make one line of the other. False, with none added, if they cannot fold. */
static bool describe_pair(struct finder *finder, const struct range lines[2])
{
    struct painted old = painted_at(finder, OLD, lines[OLD].first);
    struct painted new = painted_at(finder, NEW, lines[NEW].first);
    if (first_syntax(old) != first_syntax(new))
        return false;
    if (str_eq(old.text, new.text))
        return true;
    struct renames renames;
    if (old.syntaxes && find_renames(old, new, &renames)) {
        if (has_foreign_name(old) || has_foreign_name(new) ||
            (first_syntax(old) != SYNTAX_PROSE && either_may_have_moved(finder, lines)))
            return false;
        add_renames(finder, &renames, lines);
        return true;
    }
    if (!can_be_listed(old) || !can_be_listed(new) || either_may_have_moved(finder, lines))
        return false;
    struct edit edit = {FOLD_LINE, {old.text, new.text}, .lines = {lines[OLD], lines[NEW]}};
    edit.in_prose = first_syntax(old) == SYNTAX_PROSE &&
                    !borders_on_lone_line(finder, OLD, lines[OLD].first) &&
                    !borders_on_lone_line(finder, NEW, lines[NEW].first);
    start_key(finder, &edit);
    buf_putc(&finder->key, (char)first_syntax(old));
    add_edit(finder, edit);
    return true;
}

static void offer_pair(struct finder *finder, uint32_t old_at, uint32_t new_at)
{
    struct member_diff *diff = finder->diff;
    const struct changed_line *old = changed_at(finder, OLD, old_at);
    const struct changed_line *new = changed_at(finder, NEW, new_at);
    struct range lines[2] = {{old_at, old_at + 1}, {new_at, new_at + 1}};
    size_t first_edit = diff->edits.len;
    if (old->line->no_newline != new->line->no_newline || !describe_pair(finder, lines))
        return;
    bool old_cr = changed_text(old).len != old->line->len;
    bool new_cr = changed_text(new).len != new->line->len;
    if (old_cr != new_cr)
        VEC_PUSH(&diff->edits, edit_of_line_endings(old_cr, 1, lines));
    if (diff->edits.len > first_edit)
        member_diff_add_candidate(diff, lines, first_edit);
}

static struct str line_above(const struct finder *finder, enum side side, uint32_t index)
{
    uint32_t number = changed_at(finder, side, index)->number;
    if (number == 1)
        return STR_NONE;
    struct str above = source_line_text(&finder->sources[side], number - 1);
    return without_cr(str_head(above, above.len - 1));
}

/* A blank line that means nothing to Python. */
static bool is_spacing(const struct finder *finder, enum side side, uint32_t index)
{
    struct painted line = painted_at(finder, side, index);
    return first_syntax(line) == SYNTAX_CODE && !str_trim(line.text).len &&
           !str_ends(line_above(finder, side, index), STR("\\"));
}

static void describe_lone_line(struct finder *finder, enum side side, uint32_t index, bool leads)
{
    struct painted line = painted_at(finder, side, index);
    struct range lines[2] = {0};
    lines[side] = (struct range){index, index + 1};
    if (is_spacing(finder, side, index)) {
        VEC_PUSH(&finder->diff->edits, edit_of_reformatting(lines));
        return;
    }
    struct edit edit = {FOLD_LINE, .lines = {lines[OLD], lines[NEW]}};
    edit.text[side] = line.text;
    start_key(finder, &edit);
    buf_putc(&finder->key, (char)first_syntax(line));

    /*
     * What an indented line does depends on where it stands, so it is the same edit only below the
     * same line. The rest of a run is tied to its first line in the same way.
     */
    if (!leads || !line.text.len || indentation_of(line.text).len)
        buf_add(&finder->key, str_head(line_above(finder, side, index), MAX_LISTED_BYTES));
    add_edit(finder, edit);
}

static bool lone_lines_may_fold(struct finder *finder, const struct range lines[2])
{
    if (range_len(lines[OLD]) + range_len(lines[NEW]) > MAX_LONE_LINES)
        return false;
    for (enum side side = OLD; side <= NEW; side++)
        if (range_len(lines[side]) &&
            !source_is_closed(
                &finder->sources[side],
                (struct range){changed_at(finder, side, lines[side].first)->number,
                               changed_at(finder, side, lines[side].end - 1)->number + 1}))
            return false;
    bool replaces = range_len(lines[OLD]) && range_len(lines[NEW]);
    bool has_text = false;
    struct str indentation = STR_NONE;
    for (enum side side = OLD; side <= NEW; side++)
        for (uint32_t i = lines[side].first; i < lines[side].end; i++) {
            struct painted line = painted_at(finder, side, i);
            if (is_spacing(finder, side, i))
                continue;
            if (!has_text)
                indentation = indentation_of(line.text);
            has_text = true;
            if (!can_be_listed(line) ||
                (replaces && !str_eq(indentation, indentation_of(line.text))) ||
                may_have_moved(finder, side, i))
                return false;
        }
    return has_text;
}

/* A line that comes "once in each member" and twice in this one is not explained by that. */
static void refuse_doubles(struct finder *finder)
{
    struct member_diff *diff = finder->diff;
    size_t index = diff->candidates.len - 1;
    struct candidate *candidate = &diff->candidates.items[index];
    for (uint32_t i = candidate->edits.first; i < candidate->edits.end; i++) {
        if (diff->edits.items[i].kind != FOLD_LINE)
            continue;
        size_t known = finder->lone_keys.len;
        size_t other = *map_put(&finder->lone_keys, diff->edits.items[i].key, index);
        if (finder->lone_keys.len == known)
            candidate->refused = diff->candidates.items[other].refused = true;
    }
}

/* Neighbours without partners fold only together, so that new code is never shown with holes. */
static void offer_lone_lines(struct finder *finder, const struct range lines[2])
{
    if (!lone_lines_may_fold(finder, lines))
        return;
    size_t first_edit = finder->diff->edits.len;
    for (enum side side = OLD; side <= NEW; side++) {
        bool leads = true;
        for (uint32_t i = lines[side].first; i < lines[side].end; i++) {
            describe_lone_line(finder, side, i, leads);
            leads = leads && is_spacing(finder, side, i);
        }
    }
    member_diff_add_candidate(finder->diff, lines, first_edit);
    refuse_doubles(finder);
}

/* A line that moves to another indentation may change its meaning, so it gets no partner. */
static void find_partners(struct member_diff *diff, const struct range lines[2])
{
    struct alignment alignment = {.min_likeness = 40, .same_indentation = true};
    struct str *texts = xcalloc(range_len(lines[OLD]) + range_len(lines[NEW]), sizeof *texts);
    struct str *next = texts;
    for (enum side side = OLD; side <= NEW; side++) {
        alignment.lines[side] = next;
        alignment.counts[side] = range_len(lines[side]);
        for (uint32_t i = lines[side].first; i < lines[side].end; i++)
            *next++ = changed_text(&diff->lines[side].items[i]);
    }
    uint32_t *partners = xcalloc(alignment.counts[OLD], sizeof *partners);
    align_lines(&alignment, partners);
    for (uint32_t i = 0; i < alignment.counts[OLD]; i++) {
        if (partners[i] == NO_PARTNER)
            continue;
        uint32_t old = lines[OLD].first + i, new = lines[NEW].first + partners[i];
        diff->lines[OLD].items[old].partner = new;
        diff->lines[NEW].items[new].partner = old;
    }
    free(partners);
    free(texts);
}

static void offer_stretch(struct finder *finder, const struct range lines[2])
{
    find_partners(finder->diff, lines);
    uint32_t old_at = lines[OLD].first, new_at = lines[NEW].first;
    for (uint32_t i = old_at; i < lines[OLD].end; i++) {
        uint32_t partner = changed_at(finder, OLD, i)->partner;
        if (partner == NO_PARTNER)
            continue;
        offer_lone_lines(finder, (struct range[]){{old_at, i}, {new_at, partner}});
        offer_pair(finder, i, partner);
        old_at = i + 1;
        new_at = partner + 1;
    }
    offer_lone_lines(finder, (struct range[]){{old_at, lines[OLD].end}, {new_at, lines[NEW].end}});
}

static bool renames_code(const struct edit *edit)
{
    return edit->kind == FOLD_EDIT && !edit->in_prose;
}

/* A name that goes in one place and comes in another may be of statements that changed places. */
static void refuse_exchanges(struct member_diff *diff)
{
    struct map sides = {0};
    for (size_t i = 0; i < diff->edits.len; i++)
        for (enum side side = OLD; renames_code(&diff->edits.items[i]) && side <= NEW; side++)
            *map_put(&sides, diff->edits.items[i].text[side], 0) |= (size_t)1 << side;
    for (size_t i = 0; sides.len && i < diff->candidates.len; i++) {
        struct candidate *candidate = &diff->candidates.items[i];
        for (uint32_t j = candidate->edits.first; j < candidate->edits.end; j++) {
            const struct edit *edit = &diff->edits.items[j];
            for (enum side side = OLD; renames_code(edit) && side <= NEW; side++)
                candidate->refused |= *map_get(&sides, edit->text[side]) != (size_t)1 << side;
        }
    }
    map_release(&sides);
}

void find_edits(struct member_diff *diff, const struct source sources[2], struct arena *arena)
{
    struct finder finder = {.diff = diff, .sources = sources, .arena = arena};
    bool has_lines = diff->lines[OLD].len || diff->lines[NEW].len;
    for (enum side side = OLD; has_lines && sources[NEW].file && side <= NEW; side++)
        finder.syntaxes[side] = paint_syntaxes(&sources[side]);
    struct range lines[2] = {0};
    for (const struct changed_line *first; (first = member_diff_next_stretch(diff, lines));)
        if (first->zone % 2 == 0)
            offer_stretch(&finder, lines);
    refuse_exchanges(diff);
    free(finder.syntaxes[OLD]);
    free(finder.syntaxes[NEW]);
    buf_release(&finder.key);
    map_release(&finder.texts);
    map_release(&finder.lone_keys);
}
