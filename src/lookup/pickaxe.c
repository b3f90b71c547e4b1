#include "lookup/pickaxe.h"

#include "base/pool.h"
#include "compare/nested.h"
#include "diff/lines.h"
#include "diff/match.h"

/* Two archives, on any level. */
struct tier {
    const struct pickaxe *pickaxe;
    struct pattern *patterns; /* one for each job */
    unsigned jobs;
    const struct wheel *archives[SIDE_COUNT];
    struct node *outer[SIDE_COUNT];
    struct pair *pairs;
    struct pair *reversed;          /* the same with their sides swapped */
    struct pickaxe_result *results; /* one for each pair */
};

static void search_tier(struct tier tier, struct pickaxe_result *result);

static void add_path(struct buf *list, const struct node *node)
{
    buf_add(list, buf_str(&node->path));
    buf_putc(list, '\0');
}

static bool has_changed_line(struct pattern *pattern, struct hunks hunks)
{
    for (const struct hunk *hunk = hunks.items; hunk < hunks.items + hunks.len; hunk++)
        for (size_t i = 0; i < hunk->line_count; i++)
            if (pattern_matches(pattern, line_text(&hunk->lines[i]), false))
                return true;
    return false;
}

/* As in git, -G passes over binary members. Returns NULL, or why it cannot tell. */
static const char *search_contents(struct pattern *pattern, const struct node *sides,
                                   struct lines_options options, bool *is_hit)
{
    const struct content *old = &sides[OLD].content, *new = &sides[NEW].content;
    bool counts = pattern->source.syntax == PATTERN_FIXED;
    const struct member *member = sides[sides[NEW].member ? NEW : OLD].member;
    if (!counts && (node_is_binary(&sides[OLD]) || node_is_binary(&sides[NEW])) &&
        !language_is_source(member->place.language))
        return NULL;
    if (old->problem || new->problem)
        return new->problem ? new->problem : old->problem;
    struct str before = node_own_bytes(&sides[OLD]), after = node_own_bytes(&sides[NEW]);
    if (counts)
        *is_hit = pattern_count(pattern, before) != pattern_count(pattern, after);
    if (counts || !(pattern_may_occur(pattern, before) || pattern_may_occur(pattern, after)))
        return NULL;
    struct arena arena = {0};
    struct lines_result lines;
    options.context = 0;
    const char *refusal = lines_compare(before, after, &options, &arena, &lines);
    *is_hit = has_changed_line(pattern, lines.hunks);
    arena_release(&arena);
    return refusal;
}

/* Reads them, unless the way they are stored tells. What is not held whole may differ. */
static bool contents_differ(struct node *sides, const struct limits *limits)
{
    const struct content *old = &sides[OLD].content, *new = &sides[NEW].content;
    if (member_stored_alike(sides[OLD].member, sides[NEW].member))
        return false;
    node_read(&sides[OLD], limits);
    node_read(&sides[NEW], limits);
    return old->state != CONTENT_WHOLE || new->state != CONTENT_WHOLE ||
           !str_eq(old->bytes, new->bytes);
}

static bool share_path_and_mode(const struct member *old, const struct member *new)
{
    return old && new && old->executable == new->executable &&str_eq(old->path, new->path);
}

static void search_inside(const struct tier *tier, struct node *sides, struct pattern *pattern,
                          struct pickaxe_result *result)
{
    const struct limits *limits = &tier->pickaxe->options->lines.limits;
    const struct wheel *old = node_enter(&sides[OLD], limits);
    const struct wheel *new = node_enter(&sides[NEW], limits);
    if (!old && !new)
        return;
    search_tier((struct tier){tier->pickaxe, pattern, 1, {old, new}, {&sides[OLD], &sides[NEW]}},
                result);
    /* A report has no rows inside an archive that is gone, nor for the text of a single stream. */
    if (result->hits.len && (!new || sides[NEW].nested.is_single)) {
        result->hits.len = 0;
        add_path(&result->hits, &sides[new ? NEW : OLD]);
    }
}

static void search_sides(const struct tier *tier, struct node *sides, struct pattern *pattern,
                         struct pickaxe_result *result)
{
    const struct compare_options *options = tier->pickaxe->options;
    const struct member *old = sides[OLD].member, *new = sides[NEW].member;
    struct node *shown = &sides[new ? NEW : OLD];
    bool old_is_selected = old && node_is_selected(&sides[OLD], options->member_globs);
    bool is_selected = old_is_selected || node_is_selected(shown, options->member_globs);
    if (old && is_selected && !old_is_selected)
        add_path(&result->former, &sides[OLD]);

    bool differs = contents_differ(sides, &options->lines.limits);
    /* A renamed archive gives its members other paths, even if they stay as they are. */
    if (differs || (!is_selected && !share_path_and_mode(old, new)))
        search_inside(tier, sides, pattern, result);
    if (!is_selected)
        return;
    bool is_hit = !pattern && (differs || !share_path_and_mode(old, new));
    if (pattern && differs) {
        const char *doubt = search_contents(pattern, sides, options->lines, &is_hit);
        if (shown->nested.state == NESTED_OVER_LIMIT)
            doubt = node_refusal(shown);
        if (doubt)
            buf_printf(&result->doubts, "%s is not searched: %s%c", buf_cstr(&shown->path), doubt,
                       0);
    }
    if (is_hit)
        add_path(&result->hits, shown);
}

static void search_pair(void *context, size_t index, unsigned worker)
{
    const struct tier *tier = context;
    const struct compare_options *options = tier->pickaxe->options;
    struct pair *pair = &tier->pairs[index];
    struct pickaxe_result *result = &tier->results[index];
    struct node sides[] = {
        node_make(tier->archives[OLD], pair->old ? pair->old : pair->predecessor, tier->outer[OLD]),
        node_make(tier->archives[NEW], pair->new, tier->outer[NEW]),
    };
    sides[OLD].content = pair->old_content;
    sides[NEW].content = pair->new_content;
    size_t claim = tier->outer[OLD] ? 0
                                    : content_memory(sides[OLD].member, &options->lines.limits) +
                                          content_memory(pair->new, &options->lines.limits);
    pool_claim_memory(claim);
    /* An archive that goes while another release of it is there takes nothing away. */
    if (!tier->patterns || !tier->reversed[index].predecessor)
        search_sides(tier, sides, tier->patterns ? &tier->patterns[worker] : NULL, result);
    for (enum side side = OLD; side <= NEW; side++) {
        if (sides[side].member && options->member_globs.len)
            add_path(&result->seen, &sides[side]);
        node_release(&sides[side]);
    }
    pool_return_memory(claim);
}

static void search_tier(struct tier tier, struct pickaxe_result *result)
{
    struct matching matching = match_members(tier.archives[OLD], tier.archives[NEW],
                                             &tier.pickaxe->options->lines.limits, tier.jobs);
    tier.pairs = matching.pairs;
    tier.reversed = xcalloc(matching.count, sizeof *tier.reversed);
    tier.results = xcalloc(matching.count, sizeof *tier.results);
    for (size_t i = 0; i < matching.count; i++)
        tier.reversed[i] = (struct pair){.old = tier.pairs[i].new, .new = tier.pairs[i].old};
    pairs_find_predecessors(tier.pairs, matching.count);
    pairs_find_predecessors(tier.reversed, matching.count);
    pool_run(tier.jobs, matching.count, search_pair, &tier);
    for (struct pickaxe_result *own = tier.results; own < tier.results + matching.count; own++) {
        buf_add(&result->hits, buf_str(&own->hits));
        buf_add(&result->former, buf_str(&own->former));
        buf_add(&result->seen, buf_str(&own->seen));
        buf_add(&result->doubts, buf_str(&own->doubts));
        pickaxe_result_release(own);
    }
    free(tier.pairs);
    free(tier.reversed);
    free(tier.results);
}

void pickaxe_run(const struct pickaxe *pickaxe, const struct wheel *old, const struct wheel *new,
                 struct pickaxe_result *result)
{
    search_tier((struct tier){pickaxe, pickaxe->patterns, pickaxe->options->jobs, {old, new}},
                result);
}

void pickaxe_result_release(struct pickaxe_result *result)
{
    buf_release(&result->hits);
    buf_release(&result->former);
    buf_release(&result->seen);
    buf_release(&result->doubts);
}
