#include "git/affinity.h"

#include "base/alloc.h"
#include "parse/version.h"

static struct str skip_digits(struct str text)
{
    while (text.len && ascii_is_digit(text.ptr[0]))
        text = str_skip(text, 1);
    return text;
}

bool wheel_traits_read(struct str path, struct wheel_traits *traits)
{
    bool named = wheel_name_parse(path, &traits->name);
    if (!named)
        traits->name.project = str_basename(path);
    traits->folder = str_dirname(path);
    struct str public_part;
    str_cut(traits->name.version, '+', &public_part, &traits->local);
    /* Of a dotted set, the first counts. */
    struct str platform, others;
    str_cut(traits->name.platform, '.', &platform, &others);
    platform_split(platform, &traits->system, &traits->machine);
    return named;
}

enum kinship {
    PLATFORM_FOREIGN,
    PLATFORM_ANY,     /* a pure wheel became a native one, or the reverse */
    PLATFORM_RELATED, /* another C library, or a wheel for several machines */
    PLATFORM_SAME,
};

static bool is_linux(const struct wheel_traits *traits)
{
    return str_ends(traits->system, STR("linux"));
}

static bool is_for_several_machines(const struct wheel_traits *traits)
{
    return str_find(traits->name.platform, STR("universal")) != STR_NOT_FOUND ||
           str_find(traits->name.platform, STR("intel")) != STR_NOT_FOUND ||
           str_find(traits->name.platform, STR("_fat")) != STR_NOT_FOUND;
}

static enum kinship platform_kinship(const struct wheel_traits *a, const struct wheel_traits *b)
{
    bool same_system = str_eq_nocase(a->system, b->system);
    bool same_machine = str_eq_nocase(a->machine, b->machine);
    if (same_system && same_machine)
        return PLATFORM_SAME;
    if ((same_machine && is_linux(a) && is_linux(b)) ||
        (same_system && (is_for_several_machines(a) || is_for_several_machines(b))))
        return PLATFORM_RELATED;
    return str_is(a->system, "any") || str_is(b->system, "any") ? PLATFORM_ANY : PLATFORM_FOREIGN;
}

/* The tag without its numbers: cp311 and cp312 are alike, and unlike cp313t or pypy39_pp73. */
static bool same_but_for_digits(struct str a, struct str b)
{
    for (;; a = str_skip(a, 1), b = str_skip(b, 1)) {
        a = skip_digits(a);
        b = skip_digits(b);
        if (!a.len || !b.len || a.ptr[0] != b.ptr[0])
            return !a.len && !b.len;
    }
}

/* From 0 to 3: cu126 is more like cu128 than like no label, and not at all like rocm6. */
static unsigned label_likeness(struct str a, struct str b)
{
    return str_eq(a, b) ? 3 : same_but_for_digits(a, b) ? 2 : !a.len || !b.len;
}

/* From 0 to 3. */
static unsigned interpreter_likeness(const struct wheel_name *a, const struct wheel_name *b)
{
    if (str_eq(a->python, b->python) && str_eq(a->abi, b->abi))
        return 3;
    if (same_but_for_digits(a->abi, b->abi))
        return 2;
    return str_eq(a->python, b->python);
}

/* From 0 to 15. */
static unsigned version_likeness(const struct wheel_name *a, const struct wheel_name *b)
{
    if (version_compare(a->version, b->version) == 0)
        return 15;
    return (unsigned)min_size(version_shared_numbers(a->version, b->version), 14);
}

unsigned wheel_affinity(const struct wheel_traits *a, const struct wheel_traits *b)
{
    enum kinship kinship = platform_kinship(a, b);
    unsigned variant = label_likeness(a->name.variant, b->name.variant);
    if (kinship == PLATFORM_FOREIGN || !variant)
        return 0;
    unsigned score = str_eq(a->folder, b->folder);
    score = score * 4 + kinship;
    score = score * 4 + variant;
    /* A local version is as often a commit's id, so one that is unlike counts as none. */
    score = score * 4 + (unsigned)max_size(label_likeness(a->local, b->local), 1);
    score = score * 4 + interpreter_likeness(&a->name, &b->name);
    score = score * 16 + version_likeness(&a->name, &b->name);
    return score * 2 + str_eq(a->name.platform, b->name.platform);
}

struct str wheel_trait(const struct wheel_traits *traits, unsigned index)
{
    const struct wheel_name *name = &traits->name;
    const struct str target[TARGET_TRAITS] = {traits->folder, traits->machine, traits->system,
                                              name->variant,  traits->local,   name->abi,
                                              name->python};
    if (index < TARGET_TRAITS)
        return target[index];
    struct str number = STR_NONE, rest = name->version;
    for (unsigned i = TARGET_TRAITS; i <= index; i++)
        str_cut(rest, '.', &number, &rest);
    return number;
}
