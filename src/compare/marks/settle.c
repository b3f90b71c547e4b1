#include "compare/marks/settle.h"

#include "compare/marks/roles.h"

enum {
    CODE_PER_SPACER = 10 /* lines of a member */
};

static bool changes_mode(const struct pair *pair)
{
    return pair->old && pair->new && pair->old->executable != pair->new->executable;
}

static enum role role_of_whole(const struct pair *pair, const struct pins *pins)
{
    enum role role = role_by_path(pair);
    bool is_code = (role == ROLE_TESTS && !pair->is_test) || changes_mode(pair) ||
                   pair->change->body.kind == BODY_NOT_COMPARED ||
                   pins_hold_whole(pins, pair->change);
    return is_code ? ROLE_CODE : role;
}

/* A module's coming, going or new name acts, whatever it holds, unless a move tells of it. */
static enum role role_of_most(const struct member_change *change)
{
    const size_t *lines = change->roles.lines;
    enum role most = ROLE_CODE;
    for (enum role role = ROLE_CODE; role < ROLE_COUNT && !lines[ROLE_CODE]; role++)
        most = lines[role] > lines[most] ? role : most;
    if (change->status == MEMBER_CHANGED || most == ROLE_CODE)
        return most;
    return change->status != MEMBER_RENAMED && lines[ROLE_MOVED] ? ROLE_MOVED : ROLE_CODE;
}

static bool is_pinned(const struct pins *pins, const struct member_change *change,
                      const struct line_walk *at)
{
    return pins_hold_line(pins, change, at->line, at->number[line_side(at->line)]);
}

static bool is_code_beside(const struct line *line, const struct line *other)
{
    return other->origin == line->origin && other->role == ROLE_CODE;
}

/* Left out, a blank line amid code would cost a hunk header, and save the reader nothing. */
static void keep_spacers(struct hunks hunks, size_t *counts)
{
    size_t room = counts[ROLE_CODE] / CODE_PER_SPACER;
    for (size_t i = 0; i < hunks.len; i++)
        for (size_t j = 1; room && j + 1 < hunks.items[i].line_count; j++) {
            struct line *line = &hunks.items[i].lines[j];
            if (line->role != ROLE_LAYOUT || str_trim(line_text(line)).len ||
                !is_code_beside(line, line - 1) || !is_code_beside(line, line + 1))
                continue;
            line->role = ROLE_CODE;
            line->is_spacer = true;
            counts[ROLE_LAYOUT]--;
            counts[ROLE_CODE]++;
            room--;
        }
}

void settle_roles(const struct pair *pair, struct hunks hunks, const struct pins *pins)
{
    struct member_change *change = pair->change;
    enum role whole = role_of_whole(pair, pins);
    bool has_pins = pins_hold_any(pins, change), has_code = false;
    size_t uncounted = change->added + change->deleted; /* none of a view */
    for (size_t i = 0; i < hunks.len; i++)
        for (struct line_walk at = hunk_walk(&hunks.items[i]); at.line; line_walk_next(&at)) {
            if (at.line->origin == ' ')
                continue;
            if (has_pins && is_pinned(pins, change, &at))
                at.line->role = ROLE_CODE;
            else if (whole != ROLE_CODE)
                at.line->role = whole;
            has_code |= at.line->role == ROLE_CODE;
            change->roles.lines[at.line->role] += uncounted > 0;
            uncounted -= uncounted > 0;
        }
    change->roles.lines[whole] += uncounted;
    keep_spacers(hunks, change->roles.lines);
    if (whole != ROLE_CODE)
        change->roles.whole = has_code ? ROLE_CODE : whole;
    else if (!changes_mode(pair))
        change->roles.whole = role_of_most(change);
}

static void fold_line(struct member_change *change, struct line *line)
{
    line->hidden = LINE_HIDDEN;
    change->folded++;
}

void hide_out_of_focus(struct member_change *change)
{
    const struct hunks *hunks = &change->body.hunks;
    for (size_t i = 0; i < hunks->len; i++)
        for (size_t j = 0; j < hunks->items[i].line_count; j++) {
            struct line *line = &hunks->items[i].lines[j];
            if (line->role != ROLE_CODE)
                line->hidden = LINE_HIDDEN;
            else if (line->is_spacer && (line[-1].hidden || line[1].hidden))
                fold_line(change, line);
        }
}

void fold_deleted(struct member_change *change, const struct pins *pins)
{
    const struct hunks *hunks = &change->body.hunks;
    for (size_t i = 0; change->body.kind == BODY_TEXT && !change->explained && i < hunks->len; i++)
        for (struct line_walk at = hunk_walk(&hunks->items[i]); at.line; line_walk_next(&at))
            if (!at.line->hidden &&
                !(pins && (at.line->is_dropped || is_pinned(pins, change, &at))))
                fold_line(change, at.line);
}
