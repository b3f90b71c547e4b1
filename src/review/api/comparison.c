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
             (struct ranked_finding){finding, !change.may_break, entry->depth});
}

void api_add_one_sided(struct api_comparison *comparison, enum finding_id id,
                       const struct api_entry *entry)
{
    const struct python_binding *old = id == FINDING_API_REMOVED ? entry->old.binding : NULL;
    const struct python_binding *new = id == FINDING_API_ADDED ? entry->new.binding : NULL;
    if ((!old && !new) || api_is_first_visit(comparison, old, new, entry->name))
        api_add_finding(comparison, id, entry, (struct api_signature_change){0});
}

static int compare_findings(const void *left, const void *right)
{
    const struct ranked_finding *a = left;
    const struct ranked_finding *b = right;
    if (a->finding.id != b->finding.id)
        return COMPARE(a->finding.id, b->finding.id);
    if (a->harmless != b->harmless)
        return COMPARE(a->harmless, b->harmless);
    return a->depth != b->depth ? COMPARE(a->depth, b->depth)
                                : str_cmp(a->finding.message, b->finding.message);
}

void api_comparison_finish(struct api_comparison *comparison)
{
    VEC_SORT(&comparison->findings, compare_findings);
    for (size_t i = 0; i < comparison->findings.len && !comparison->study->incomplete; i++) {
        const struct finding *finding = &comparison->findings.items[i].finding;
        review_add(comparison->study->review, *finding, "%.*s", STR_ARG(finding->message));
    }
    VEC_RELEASE(&comparison->findings);
    map_release(&comparison->seen);
    buf_release(&comparison->key);
}
