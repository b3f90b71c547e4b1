#include "parse/satisfy.h"

#include <stdio.h>

#include "base/alloc.h"
#include "parse/version.h"

static struct str public_part(struct str text)
{
    return str_head(text, str_find_byte(text, '+'));
}

static size_t count_numbers(struct str release)
{
    size_t count = 0;
    for (struct str number; str_next(&release, '.', &number);)
        count++;
    return count;
}

static bool numbers_equal(struct str a, struct str b)
{
    return version_compare(a.len ? a : STR("0"), b.len ? b : STR("0")) == 0;
}

/* Whether the epochs and the first `count` numbers are equal, with zeros for those left out. */
static bool starts_alike(struct version a, struct version b, size_t count)
{
    for (struct str x = a.epoch, y = b.epoch;; count--) {
        if (!numbers_equal(x, y))
            return false;
        if (!count || (!a.release.len && !b.release.len))
            return true;
        str_cut(a.release, '.', &x, &a.release);
        str_cut(b.release, '.', &y, &b.release);
    }
}

static bool is_prerelease(const struct version *version)
{
    return version->phase != PHASE_FINAL || version->is_dev;
}

/* Of two with one release. "<V" admits no pre-release of V, and ">V" no post-release. */
static bool is_prerelease_of(const struct version *version, const struct version *bound)
{
    return is_prerelease(version) && !is_prerelease(bound) &&
           (!bound->is_post || (version->phase == PHASE_FINAL && version->is_post &&
                                numbers_equal(version->post_number, bound->post_number)));
}

static bool is_postrelease_of(const struct version *version, const struct version *bound)
{
    return version->is_post && !bound->is_post && !bound->is_dev &&
           version->phase == bound->phase &&
           numbers_equal(version->phase_number, bound->phase_number);
}

static bool specifier_admits(struct specifier specifier, struct str text)
{
    struct version version, bound;
    if (specifier.relation == RELATION_ARBITRARY)
        return str_eq_nocase(text, specifier.version);
    if (!version_parse(text, &version) || !version_parse(specifier.version, &bound))
        return false;
    int order = version_compare(bound.local.len ? text : public_part(text), specifier.version);
    size_t numbers = count_numbers(bound.release);
    bool same_release = starts_alike(version, bound, SIZE_MAX);
    switch (specifier.relation) {
    case RELATION_COMPATIBLE:
        return order >= 0 && starts_alike(version, bound, numbers - 1);
    case RELATION_EQUAL:
    case RELATION_NOT_EQUAL:
        return (specifier.is_prefix ? starts_alike(version, bound, numbers) : order == 0) ==
               (specifier.relation == RELATION_EQUAL);
    case RELATION_AT_MOST:
        return order <= 0;
    case RELATION_AT_LEAST:
        return order >= 0;
    case RELATION_LESS:
        return order < 0 && !(same_release && is_prerelease_of(&version, &bound));
    case RELATION_GREATER:
        return order > 0 && !(same_release && is_postrelease_of(&version, &bound));
    default:
        return false;
    }
}

bool specifiers_admit(struct specifiers set, struct str version)
{
    for (size_t i = 0; i < set.len; i++)
        if (!specifier_admits(set.items[i], version))
            return false;
    return true;
}

/*
 * The patch releases of a Python that tell all about a comparison with `bound`: the first, one
 * beyond the last, and the bound itself if it is among them.
 */
struct patches {
    struct str versions[3];
    char first[16], last[16];
};

static void patches_of(struct patches *patches, struct str python, struct str bound)
{
    snprintf(patches->first, sizeof patches->first, "%.*s.0", STR_ARG(python));
    snprintf(patches->last, sizeof patches->last, "%.*s.99", STR_ARG(python));
    struct str first = str_from(patches->first), last = str_from(patches->last);
    bool is_among = version_compare(first, bound) < 0 && version_compare(bound, last) < 0;
    patches->versions[0] = first;
    patches->versions[1] = last;
    patches->versions[2] = is_among ? bound : first;
}

bool specifiers_admit_python(struct specifiers set, struct str python_version)
{
    enum {
        MOST_BOUNDS = 8 /* each is tried against all the specifiers */
    };
    for (size_t i = 0; i < min_size(set.len, MOST_BOUNDS); i++) {
        struct patches patches;
        patches_of(&patches, python_version, set.items[i].version);
        for (size_t j = 0; j < COUNT_OF(patches.versions); j++)
            if (specifiers_admit(set, patches.versions[j]))
                return true;
    }
    return !set.len;
}

static bool compare(struct str left, enum relation relation, struct str right, bool as_versions)
{
    struct specifier specifier;
    if (relation == RELATION_IN || relation == RELATION_NOT_IN)
        return (!left.len || str_find(right, left) != STR_NOT_FOUND) == (relation == RELATION_IN);
    if (as_versions && specifier_of(relation, right, &specifier))
        return specifier_admits(specifier, left);
    if (relation == RELATION_LESS || relation == RELATION_GREATER)
        return false;
    return str_eq(left, right) == (relation != RELATION_NOT_EQUAL);
}

static struct str value_of(struct str variable, const struct environment *environment)
{
#define VARIABLE(name)           \
    {                            \
#name, environment->name \
    }
    const struct {
        const char *name;
        struct str value;
    } known[] = {
        VARIABLE(python_version),   VARIABLE(implementation_name),
        VARIABLE(os_name),          VARIABLE(platform_python_implementation),
        VARIABLE(sys_platform),     VARIABLE(platform_system),
        VARIABLE(platform_machine), VARIABLE(extra),
    };
#undef VARIABLE
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (str_is(variable, known[i].name))
            return known[i].value;
    return STR_NONE;
}

/* The comparison with `value` in the place of its variable. */
static enum truth holds_with(const struct marker *marker, struct str variable, struct str value)
{
    return compare(marker->left.is_literal ? marker->left.text : value, marker->relation,
                   marker->right.is_literal ? marker->right.text : value,
                   marker_variable_is_version(variable))
               ? TRUTH_YES
               : TRUTH_NO;
}

static bool is_full_version(struct str variable, const struct environment *environment)
{
    return str_is(variable, "python_full_version") ||
           (str_is(variable, "implementation_version") &&
            str_is(environment->implementation_name, "cpython"));
}

static enum truth evaluate_comparison(const struct marker *marker,
                                      const struct environment *environment)
{
    if (marker->left.is_literal == marker->right.is_literal)
        return TRUTH_UNKNOWN;
    struct str variable = marker->left.is_literal ? marker->right.text : marker->left.text;
    struct str literal = marker->left.is_literal ? marker->left.text : marker->right.text;
    if (environment->python_version.ptr && is_full_version(variable, environment)) {
        struct patches patches;
        patches_of(&patches, environment->python_version, literal);
        enum truth truth = holds_with(marker, variable, patches.versions[0]);
        for (size_t i = 1; i < COUNT_OF(patches.versions); i++)
            if (holds_with(marker, variable, patches.versions[i]) != truth)
                return TRUTH_UNKNOWN;
        return truth;
    }
    struct str value = value_of(variable, environment);
    if (value.ptr)
        return holds_with(marker, variable, value);
    return str_is(variable, "extra") ? TRUTH_YES : TRUTH_UNKNOWN;
}

/* NOLINTNEXTLINE(misc-no-recursion): the parser bounds the depth */
enum truth marker_evaluate(const struct marker *marker, const struct environment *environment)
{
    if (!marker)
        return TRUTH_YES;
    if (marker->form == MARKER_COMPARISON)
        return evaluate_comparison(marker, environment);
    enum truth decisive = marker->form == MARKER_AND ? TRUTH_NO : TRUTH_YES;
    enum truth truth = marker->form == MARKER_AND ? TRUTH_YES : TRUTH_NO;
    for (const struct marker *term = marker->first; term && truth != decisive; term = term->next) {
        enum truth own = marker_evaluate(term, environment);
        if (own == decisive || own == TRUTH_UNKNOWN)
            truth = own;
    }
    return truth;
}
