#include "review/scripts.h"

static struct str script_name(const struct member *member)
{
    return member && member->place.scheme == SCHEME_SCRIPTS ? member->place.destination : STR_NONE;
}

static void add_script(struct review *review, const struct member *member, const char *verb)
{
    struct finding finding = {FINDING_SCRIPT, .member = member->path,
                              .subject = script_name(member), .group = str_from(verb)};
    review_add(review, finding, "%.*s (%s)", STR_ARG(finding.subject), verb);
}

static void check_script(struct review *review, const struct pair *pair)
{
    struct str old = script_name(pair->old);
    struct str new = script_name(pair->new);
    if (str_eq(old, new)) {
        if (new.len && !pair->same_content)
            add_script(review, pair->new, "changed");
        return;
    }
    if (new.len)
        add_script(review, pair->new, "added");
    if (old.len)
        add_script(review, pair->old, "removed");
}

static void check_executable(struct review *review, const struct pair *pair)
{
    if (!pair->new || pair->new->executable == (pair->old && pair->old->executable))
        return;
    /* A new script is a finding already, and so is native code, on which linkers set the bit. */
    if (!pair->old && (script_name(pair->new).len || pair->new_content.kind.native))
        return;
    /* Only what could be run is worse off without it. A library loads all the same. */
    const struct kind *kind = &pair->new_content.kind;
    struct buf stable = {0};
    bool is_program = script_name(pair->new).len || kind->shebang ||
                      (kind->native && !native_stable_name(pair->new->path, &stable));
    buf_release(&stable);
    bool gained = pair->new->executable;
    if (!gained && !is_program)
        return;
    struct finding finding = {
        .id = FINDING_EXECUTABLE,
        .member = pair->new->path,
        .subject = pair->new->path,
        .old = !pair->old ? STR_NONE
               : gained   ? STR("100644")
                          : STR("100755"),
        .new = gained ? STR("100755") : STR("100644"),
        .group = str_from(!pair->old ? "added"
                          : gained   ? "made executable"
                                     : "no longer executable"),
    };
    review_add(review, finding, "%.*s (%.*s)", STR_ARG(finding.member), STR_ARG(finding.group));
}

void review_scripts(struct review *review)
{
    for (size_t i = 0; i < review->pair_count; i++) {
        if (review->pairs[i].change) {
            check_script(review, &review->pairs[i]);
            check_executable(review, &review->pairs[i]);
        }
    }
}
