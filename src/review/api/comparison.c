#include "review/api/comparison.h"

static bool is_called(const struct python_binding *binding)
{
    return binding && binding->kind == PYTHON_FUNCTION && !(binding->flags & PYTHON_PROPERTY);
}

bool api_is_first_visit(struct api_comparison *comparison, const struct python_binding *old,
                        const struct python_binding *new, struct str name)
{
    const void *both[] = {old, new};
    comparison->key.len = 0;
    buf_add(&comparison->key, (struct str){(const char *)both, sizeof both});
    buf_add(&comparison->key, name);
    if (map_get(&comparison->seen, buf_str(&comparison->key)))
        return false;
    map_put(&comparison->seen,
            arena_str(&comparison->study->review->scratch, buf_str(&comparison->key)), 0);
    return true;
}

static struct line_span span_of(const struct api_target *target)
{
    return (struct line_span){target->binding->first_line, target->binding->last_line};
}

/* Ties a finding to the definitions behind it, as far as they are in one member. */
static void locate(const struct api_comparison *comparison, struct finding *finding,
                   const struct api_entry *entry)
{
    const struct pair *pair = NULL;
    if (entry->new.binding) {
        pair = review_pair_of(comparison->study->review, entry->new.file->member);
        finding->new_lines = span_of(&entry->new);
    }
    if (entry->old.binding && api_file_source(entry->old.file) == entry->old.file->member &&
        (!pair || pair->old == entry->old.file->member)) {
        pair = review_pair_of(comparison->study->review, entry->old.file->member);
        finding->old_lines = span_of(&entry->old);
    }
    if (pair && pair->change)
        finding->member = pair_member(pair)->path;
    else
        finding->old_lines = finding->new_lines = (struct line_span){0};
}

/* "get" for a function, "Client.get" for a method, and "Client" for its constructor. */
static struct str short_name(const struct api_entry *entry, struct str subject)
{
    if (!entry->is_method)
        return entry->name;
    struct str class = api_last_name(entry->owner);
    size_t length = class.len + (str_is(entry->name, "__init__") ? 0 : 1 + entry->name.len);
    return str_head(str_skip(subject, entry->owner.len - class.len), length);
}

void api_add_finding(struct api_comparison *comparison, enum finding_id id,
                     const struct api_entry *entry, struct api_signature_change change)
{
    /* The name of a class is repeated for each of its methods. */
    if (!api_spend(comparison->study, entry->owner.len / 2 + entry->name.len / 2))
        return;
    const struct api_target *target = id == FINDING_API_REMOVED ? &entry->old : &entry->new;
    bool is_call = is_called(target->binding);
    struct finding finding = {.id = id, .old = change.old, .new = change.new};
    finding.message = finding.subject =
        arena_printf(&comparison->study->review->scratch, "%.*s%s%.*s%s", STR_ARG(entry->owner),
                     entry->owner.len ? "." : "", STR_ARG(entry->name), is_call ? "()" : "");
    if (change.summary.len)
        finding.message = arena_printf(&comparison->study->review->scratch, "%.*s: %.*s",
                                       STR_ARG(finding.subject), STR_ARG(change.summary));
    locate(comparison, &finding, entry);
    VEC_PUSH(&comparison->findings,
             (struct ranked_finding){finding, change.harm, entry->depth, change.phrases,
                                     short_name(entry, finding.subject)});
}

void api_add_one_sided(struct api_comparison *comparison, enum finding_id id,
                       const struct api_entry *entry)
{
    const struct python_binding *old = id == FINDING_API_REMOVED ? entry->old.binding : NULL;
    const struct python_binding *new = id == FINDING_API_ADDED ? entry->new.binding : NULL;
    struct api_signature_change change = {0};
    if (id == FINDING_API_ADDED && entry->old.kind != API_MISSING)
        change = (struct api_signature_change){STR("now in __all__"), .harm = API_ONLY_LISTED,
                                               .phrases = STR("__all__ now lists")};
    if ((!old && !new) || api_is_first_visit(comparison, old, new, entry->name))
        api_add_finding(comparison, id, entry, change);
}

static int compare_findings(const void *left, const void *right)
{
    const struct ranked_finding *a = left;
    const struct ranked_finding *b = right;
    if (a->finding.id != b->finding.id)
        return COMPARE(a->finding.id, b->finding.id);
    if (a->harm != b->harm)
        return COMPARE(a->harm, b->harm);
    if (a->company != b->company)
        return COMPARE(b->company, a->company);
    return a->depth != b->depth ? COMPARE(a->depth, b->depth)
                                : str_cmp(a->finding.message, b->finding.message);
}

/* The one of its phrases that most findings have. */
static struct str commonest_phrase(struct str phrases, const struct map *counts)
{
    struct str best = STR_NONE;
    for (struct str phrase; str_next(&phrases, '\n', &phrase);)
        if (!best.len || *map_get(counts, phrase) > *map_get(counts, best))
            best = phrase;
    return best;
}

/* One change across many callables is one line. Each is on one line only, so some say "more". */
static void group_findings(struct ranked_finding *first, size_t count, struct arena *arena)
{
    enum {
        FEWEST_IN_GROUP = 3
    };
    struct map having = {0}, chosen = {0};
    for (struct ranked_finding *at = first; at < first + count; at++)
        for (struct str rest = at->phrases, phrase; str_next(&rest, '\n', &phrase);)
            ++*map_put(&having, phrase, 0);
    for (struct ranked_finding *at = first; at < first + count; at++)
        if (at->phrases.len)
            ++*map_put(&chosen, at->phrases = commonest_phrase(at->phrases, &having), 0);
    for (struct ranked_finding *at = first; at < first + count; at++) {
        if (!at->phrases.len || *map_get(&chosen, at->phrases) < FEWEST_IN_GROUP)
            continue;
        at->company = *map_get(&chosen, at->phrases);
        at->finding.label = at->short_name;
        at->finding.group =
            arena_printf(arena, "%.*s %zu%s", STR_ARG(at->phrases), at->company,
                         at->company < *map_get(&having, at->phrases) ? " more" : "");
    }
    map_release(&having);
    map_release(&chosen);
}

void api_comparison_finish(struct api_comparison *comparison)
{
    if (comparison->findings.len)
        group_findings(comparison->findings.items, comparison->findings.len,
                       &comparison->study->review->scratch);
    VEC_SORT(&comparison->findings, compare_findings);
    for (size_t i = 0; i < comparison->findings.len && !comparison->study->incomplete; i++) {
        const struct finding *finding = &comparison->findings.items[i].finding;
        review_add(comparison->study->review, *finding, "%.*s", STR_ARG(finding->message));
    }
    VEC_RELEASE(&comparison->findings);
    map_release(&comparison->seen);
    buf_release(&comparison->key);
}
