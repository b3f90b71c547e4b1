#include "compare/fold/member_diff.h"

static void list_hunk(struct member_diff *diff, const struct hunk *hunk,
                      const struct source sources[2], uint32_t *block)
{
    uint32_t before[SIDE_COUNT] = {0};
    for (struct line_walk at = hunk_walk(hunk); at.line; line_walk_next(&at)) {
        if (at.line->origin == ' ')
            continue;
        if (at.line == hunk->lines || at.line[-1].origin == ' ') {
            ++*block;
            before[OLD] = at.number[OLD] - 1;
            before[NEW] = at.number[NEW] - 1;
        }
        enum side side = line_side(at.line);
        if (diff->code_only && at.line->role != ROLE_CODE)
            continue;
        uint32_t zone = sources[side].lines[at.number[side]].zone;
        VEC_PUSH(&diff->lines[side], (struct changed_line){.line = at.line,
                                                           .number = at.number[side],
                                                           .opposite = before[!side],
                                                           .block = *block,
                                                           .zone = zone,
                                                           .partner = NO_PARTNER});
    }
}

void member_diff_init(struct member_diff *diff, struct member_change *change,
                      const struct source sources[2], bool code_only)
{
    *diff = (struct member_diff){change, code_only, sources_have_shebang(sources)};
    uint32_t block = 0;
    for (size_t i = 0; i < change->body.hunks.len; i++)
        list_hunk(diff, &change->body.hunks.items[i], sources, &block);
}

void member_diff_release(struct member_diff *diff)
{
    VEC_RELEASE(&diff->lines[OLD]);
    VEC_RELEASE(&diff->lines[NEW]);
    VEC_RELEASE(&diff->edits);
    VEC_RELEASE(&diff->candidates);
    diff->change = NULL;
}

static const uint64_t NO_STRETCH = UINT64_MAX;

/* A number that rises from one stretch to the next. */
static uint64_t stretch_at(const struct member_diff *diff, enum side side, uint32_t index)
{
    if (index >= diff->lines[side].len)
        return NO_STRETCH;
    const struct changed_line *changed = &diff->lines[side].items[index];
    return (uint64_t)changed->block << 32 | changed->zone;
}

const struct changed_line *member_diff_next_stretch(const struct member_diff *diff,
                                                    struct range lines[2])
{
    uint64_t old = stretch_at(diff, OLD, lines[OLD].end),
             new = stretch_at(diff, NEW, lines[NEW].end);
    uint64_t stretch = old < new ? old : new;
    if (stretch == NO_STRETCH)
        return NULL;
    for (enum side side = OLD; side <= NEW; side++)
        for (lines[side].first = lines[side].end;
             stretch_at(diff, side, lines[side].end) == stretch;)
            lines[side].end++;
    enum side side = old < new ? OLD : NEW;
    return &diff->lines[side].items[lines[side].first];
}

void member_diff_add_candidate(struct member_diff *diff, const struct range lines[2],
                               size_t first_edit)
{
    struct range edits = {(uint32_t)first_edit, (uint32_t)diff->edits.len};
    VEC_PUSH(&diff->candidates, (struct candidate){{lines[OLD], lines[NEW]}, edits});
}

struct edit edit_of_line_endings(bool from_crlf, uint32_t times, const struct range lines[2])
{
    struct edit edit = {
        .kind = FOLD_LINE_ENDINGS, .times = times, .lines = {lines[OLD], lines[NEW]}};
    edit.text[from_crlf ? OLD : NEW] = STR("CRLF");
    edit.text[from_crlf ? NEW : OLD] = STR("LF");
    edit.key = edit.text[OLD];
    edit.listed_len = (uint32_t)edit.key.len;
    return edit;
}

struct edit edit_of_reformatting(const struct range lines[2])
{
    struct str key = STR("reformatted");
    return (struct edit){.kind = FOLD_REFORMATTED,
                         .key = key,
                         .listed_len = (uint32_t)key.len,
                         .times = 1,
                         .lines = {lines[OLD], lines[NEW]}};
}
