#include "review/set/targets.h"

#include "base/map.h"

/* How many interpreters a wheel serves. */
enum breadth {
    BREADTH_ONE_ABI,
    BREADTH_ONE_IMPLEMENTATION, /* abi3, or cp312-none */
    BREADTH_ANY,
    BREADTH_COUNT
};

struct naming {
    struct targets *targets;
    struct map names;          /* of the targets */
    VEC(struct str) platforms; /* all that the set is meant for */
    struct map singles;        /* the builds and platforms of the wheels that have only one */
    struct arena *arena;
};

static bool is_pure(const struct reach *wheel)
{
    for (size_t i = 0; i < wheel->platform_count; i++)
        if (str_is(wheel->platforms[i], "any"))
            return true;
    return false;
}

static bool has_one_platform(const struct reach *wheel)
{
    return wheel->platform_count == 1 && !str_starts(wheel->platforms[0], STR("linux_"));
}

static bool is_one_version(pythons versions)
{
    return !(versions & (versions - 1));
}

static enum breadth breadth_of(const struct reach *wheel)
{
    const struct interpreter *first = wheel->interpreters;
    if (str_is(first->implementation, "py"))
        return BREADTH_ANY;
    return is_one_version(first->versions) && !str_is(first->abi, "none")
               ? BREADTH_ONE_ABI
               : BREADTH_ONE_IMPLEMENTATION;
}

static struct str single_key(const struct naming *naming, const struct reach *wheel,
                             struct str platform)
{
    return arena_printf(naming->arena, "%.*s-%.*s", STR_ARG(wheel->build), STR_ARG(platform));
}

/* Beside an arm64 wheel of the same build, a universal2 one can only be there for x86_64. */
static bool is_there_for(const struct naming *naming, const struct reach *wheel,
                         struct str platform)
{
    return reach_has_platform(wheel, platform) &&
           (has_one_platform(wheel) ||
            !map_get(&naming->singles, single_key(naming, wheel, platform)));
}

static void name_platforms(struct naming *naming, const struct reach *wheels, size_t count,
                           bool single)
{
    size_t stricter = naming->platforms.len;
    struct map seen = {0};
    for (const struct reach *wheel = wheels; wheel < wheels + count; wheel++) {
        bool names = !is_pure(wheel) && wheel->platform_count && has_one_platform(wheel) == single;
        for (size_t i = 0; i < stricter && names; i++)
            names = !is_there_for(naming, wheel, naming->platforms.items[i]);
        for (size_t i = 0; i < wheel->platform_count && names && seen.len <= MOST_TARGETS; i++)
            if (is_there_for(naming, wheel, wheel->platforms[i]) &&
                !(*map_put(&seen, wheel->platforms[i], 0))++)
                VEC_PUSH(&naming->platforms, wheel->platforms[i]);
        if (names && single)
            map_put(&naming->singles, single_key(naming, wheel, wheel->platforms[0]), 0);
    }
    map_release(&seen);
}

static struct str python_label(struct interpreter interpreter, struct arena *arena)
{
    int bit = __builtin_ctz(interpreter.versions);
    if (str_starts(interpreter.abi, STR("cp")))
        return interpreter.abi;
    if (bit < 2)
        return arena_printf(arena, "%.*s%d", STR_ARG(interpreter.implementation), 2 + bit);
    return arena_printf(arena, "%.*s3%d%s%s", STR_ARG(interpreter.implementation), bit - 1,
                        str_is(interpreter.abi, "abi3t") ? "t" : "",
                        is_one_version(interpreter.versions) ? "" : "+");
}

/* On each of the set's platforms that the wheel has. */
static void add_targets(struct naming *naming, const struct reach *wheel,
                        struct interpreter interpreter)
{
    for (size_t i = 0; i < naming->platforms.len && naming->targets->len <= MOST_TARGETS; i++) {
        struct str platform = naming->platforms.items[i];
        if (!reach_has_platform(wheel, platform))
            continue;
        struct str python = python_label(interpreter, naming->arena);
        struct str name =
            arena_printf(naming->arena, "%.*s-%.*s", STR_ARG(python), STR_ARG(platform));
        if (!(*map_put(&naming->names, name, 0))++)
            VEC_PUSH(naming->targets, (struct target){interpreter, {name, python, platform}});
    }
}

/* `newest` narrows an open interpreter to the Pythons on which all such wheels install. */
static void name_targets(struct naming *naming, const struct reach *wheel, size_t stricter,
                         pythons newest)
{
    for (size_t i = 0; i < stricter; i++)
        if (reach_fit(wheel, &naming->targets->items[i]) &&
            is_there_for(naming, wheel, naming->targets->items[i].label.platform))
            return;
    bool has_interpreter = false;
    for (size_t i = 0; i < stricter; i++) {
        struct interpreter known = naming->targets->items[i].interpreter;
        if (reach_versions(wheel, &known)) {
            add_targets(naming, wheel, known);
            has_interpreter = true;
        }
    }
    for (size_t i = 0; i < wheel->interpreter_count && !has_interpreter; i++) {
        struct interpreter own = wheel->interpreters[i];
        if (!is_one_version(own.versions))
            own.versions &= newest;
        /* py2.py3 says nothing of the users. */
        if (own.versions != PYTHON_2 || wheel->interpreter_count == 1)
            add_targets(naming, wheel, own);
    }
}

static pythons open_versions(const struct reach *wheels, size_t count)
{
    pythons common = ~(pythons)0;
    for (const struct reach *wheel = wheels; wheel < wheels + count; wheel++)
        for (size_t i = 0; i < wheel->interpreter_count; i++)
            if (!is_one_version(wheel->interpreters[i].versions))
                common &= wheel->interpreters[i].versions;
    return common;
}

static int in_reading_order(const void *left, const void *right)
{
    const struct target *a = left, *b = right;
    int order = str_cmp(a->interpreter.implementation, b->interpreter.implementation);
    if (!order)
        order = COMPARE(a->interpreter.versions, b->interpreter.versions);
    return order ? order : str_cmp(a->label.name, b->label.name);
}

void targets_of(struct targets *targets, const struct reach *wheels, size_t count,
                struct arena *arena)
{
    struct naming naming = {targets, .arena = arena};
    name_platforms(&naming, wheels, count, true);
    name_platforms(&naming, wheels, count, false);
    pythons newest = open_versions(wheels, count);
    for (unsigned rank = 0; rank < 2 * BREADTH_COUNT; rank++) {
        size_t stricter = targets->len;
        for (const struct reach *wheel = wheels; wheel < wheels + count; wheel++)
            if (!is_pure(wheel) && wheel->interpreter_count &&
                2 * breadth_of(wheel) + !has_one_platform(wheel) == rank)
                name_targets(&naming, wheel, stricter, newest);
    }
    if (!targets->len)
        VEC_PUSH(targets, (struct target){{STR("py"), STR("none"), ~(pythons)0},
                                          {STR("any"), STR("py"), STR("any")}});
    VEC_SORT(targets, in_reading_order);
    map_release(&naming.names);
    map_release(&naming.singles);
    VEC_RELEASE(&naming.platforms);
}

static bool has_python(const struct targets *targets, struct str python)
{
    for (size_t i = 0; i < targets->len; i++)
        if (!targets->items[i].is_lost && str_eq(targets->items[i].label.python, python))
            return true;
    return false;
}

static bool lives_on(const struct target *old, const struct targets *before,
                     const struct targets *now)
{
    bool python_is_gone = !has_python(now, old->label.python);
    for (const struct target *new = now->items; new < now->items + now->len; new ++) {
        if (new->is_lost || str_is(new->label.platform, "any"))
            continue;
        if (targets_overlap(old, new) ||
            (python_is_gone && str_eq(old->label.platform, new->label.platform) &&
             !has_python(before, new->label.python)))
            return true;
    }
    return str_is(old->label.platform, "any");
}

void targets_add_lost(struct targets *targets, const struct targets *before)
{
    for (size_t i = 0; i < before->len; i++) {
        struct target lost = before->items[i];
        lost.is_lost = true;
        if (!lives_on(&lost, before, targets))
            VEC_PUSH(targets, lost);
    }
}
