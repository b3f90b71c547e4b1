#include "review/set/target.h"

#include <stdio.h>

#include "parse/text.h"

enum {
    NEWEST_MINOR = 30,
};

/* `text` has room for "3.30". */
static struct str python_at(int bit, char text[static 16])
{
    return bit ? (struct str){text, (size_t)snprintf(text, 16, "3.%d", bit - 1)} : STR("2.7");
}

pythons pythons_admitted(struct specifiers set)
{
    pythons admitted = 0;
    char text[16];
    for (int bit = 0; bit <= NEWEST_MINOR + 1; bit++)
        admitted |= (pythons)specifiers_admit_python(set, python_at(bit, text)) << bit;
    return admitted;
}

static struct interpreter interpreter_of(struct str python, struct str abi)
{
    struct interpreter result = {text_take_while(&python, ascii_is_alpha), abi};
    uint64_t minor;
    if (str_starts(python, STR("2"))) {
        result.versions = PYTHON_2;
    } else if (str_eat(&python, STR("3")) && str_to_u64(python, &minor)) {
        bool is_floor = str_is(result.implementation, "py") || str_starts(abi, STR("abi3"));
        result.versions = (is_floor ? ~(pythons)0 : 1) << (min_size(minor, NEWEST_MINOR) + 1);
    } else {
        result.versions = ~(pythons)PYTHON_2;
    }
    return result;
}

/* "manylinux_x86_64" for manylinux2014_x86_64 and manylinux_2_28_x86_64. */
static struct str without_version(struct str tag, struct arena *arena)
{
    struct str system, machine;
    platform_split(tag, &system, &machine);
    return machine.len ? arena_printf(arena, "%.*s_%.*s", STR_ARG(system), STR_ARG(machine)) : tag;
}

static void add_platform(struct reach *reach, struct str platform)
{
    for (size_t i = 0; i < reach->platform_count; i++)
        if (str_eq(reach->platforms[i], platform))
            return;
    reach->platforms[reach->platform_count++] = platform;
}

struct reach reach_of(const struct wheel_name *name, struct arena *arena)
{
    VEC(struct interpreter) all = {0};
    struct str abis = text_in_lower_case(name->abi, arena);
    for (struct str rest = text_in_lower_case(name->python, arena), python;
         str_next(&rest, '.', &python);)
        for (struct str others = abis, abi; str_next(&others, '.', &abi);)
            VEC_PUSH(&all, interpreter_of(python, abi));
    struct reach reach = {arena_copy_array(arena, all.items, all.len, sizeof *all.items),
                          arena_array(arena, name->platform.len, sizeof *reach.platforms), all.len};
    VEC_RELEASE(&all);
    reach.build =
        arena_printf(arena, "%s-%.*s-%.*s-%.*s", project_normalise(name->project, arena).ptr,
                     STR_ARG(name->version), STR_ARG(name->python), STR_ARG(abis));
    for (struct str rest = text_in_lower_case(name->platform, arena), tag;
         str_next(&rest, '.', &tag);) {
        struct str platform = without_version(tag, arena);
        if (str_is(platform, "macosx_universal2"))
            add_platform(&reach, STR("macosx_arm64"));
        if (text_is_listed(platform, "macosx_universal2 macosx_universal macosx_intel "
                                     "macosx_fat64 macosx_fat32"))
            platform = STR("macosx_x86_64");
        add_platform(&reach, platform);
    }
    return reach;
}

/* Whether all that is built for `abi` can load a wheel that asks for `wanted`. */
static bool abi_serves(struct str abi, struct str wanted)
{
    if (str_eq(abi, wanted) || str_is(wanted, "none"))
        return true;
    bool is_free_threaded = str_find_byte(abi, 't') != STR_NOT_FOUND;
    return str_starts(abi, STR("cp")) && str_is(wanted, is_free_threaded ? "abi3t" : "abi3");
}

static pythons interpreters_share(const struct interpreter *a, const struct interpreter *b)
{
    bool fit = (str_eq(a->implementation, b->implementation) || str_is(a->implementation, "py") ||
                str_is(b->implementation, "py")) &&
               (abi_serves(a->abi, b->abi) || abi_serves(b->abi, a->abi));
    return fit ? a->versions & b->versions : 0;
}

/* linux_x86_64 names no C library, and installs with either. */
static bool platform_covers(struct str wide, struct str narrow)
{
    return str_eq(wide, narrow) || str_is(wide, "any") ||
           (str_starts(wide, STR("linux_")) && str_ends(narrow, wide));
}

static bool platforms_overlap(struct str a, struct str b)
{
    return platform_covers(a, b) || platform_covers(b, a);
}

bool reach_has_platform(const struct reach *reach, struct str platform)
{
    for (size_t i = 0; i < reach->platform_count; i++)
        if (platforms_overlap(reach->platforms[i], platform))
            return true;
    return false;
}

pythons reach_versions(const struct reach *reach, const struct interpreter *interpreter)
{
    pythons versions = 0;
    for (size_t i = 0; i < reach->interpreter_count; i++)
        versions |= interpreters_share(&reach->interpreters[i], interpreter);
    return versions;
}

pythons reach_fit(const struct reach *reach, const struct target *target)
{
    pythons versions = reach_versions(reach, &target->interpreter);
    return versions && reach_has_platform(reach, target->label.platform) ? versions : 0;
}

bool targets_overlap(const struct target *a, const struct target *b)
{
    return interpreters_share(&a->interpreter, &b->interpreter) &&
           platforms_overlap(a->label.platform, b->label.platform);
}

static void describe_platform(struct environment *environment, struct str platform)
{
    static const struct {
        const char *prefix, *os_name, *sys_platform, *system;
        bool names_machine; /* the rest of the name is platform.machine() */
    } systems[] = {
        {"manylinux_", "posix", "linux", "Linux", true},
        {"musllinux_", "posix", "linux", "Linux", true},
        {"linux_", "posix", "linux", "Linux", true},
        {"macosx_", "posix", "darwin", "Darwin", true},
        {"win", "nt", "win32", "Windows"},
        {"android_", "posix", "android", "Android"},
        {"ios_", "posix", "ios"},
        {"emscripten_", "posix", "emscripten", "Emscripten", true},
    };
    for (size_t i = 0; i < COUNT_OF(systems); i++) {
        struct str machine = platform;
        if (!str_eat(&machine, str_from(systems[i].prefix)))
            continue;
        environment->os_name = str_from(systems[i].os_name);
        environment->sys_platform = str_from(systems[i].sys_platform);
        environment->platform_system = str_from(systems[i].system);
        environment->platform_machine = systems[i].names_machine        ? machine
                                        : str_is(platform, "win_amd64") ? STR("AMD64")
                                        : str_is(platform, "win_arm64") ? STR("ARM64")
                                                                        : STR_NONE;
    }
}

static void describe_implementation(struct environment *environment, struct str tag)
{
    static const char *const known[][3] = {
        {"cp", "cpython", "CPython"}, {"pp", "pypy", "PyPy"}, {"graalpy", "graalpy", "GraalVM"}};
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (str_is(tag, known[i][0])) {
            environment->implementation_name = str_from(known[i][1]);
            environment->platform_python_implementation = str_from(known[i][2]);
        }
    }
}

enum truth target_evaluate(const struct target *target, pythons versions,
                           const struct marker *marker, struct str extra)
{
    if (!marker)
        return TRUTH_YES;
    struct environment environment = {.extra = extra};
    describe_platform(&environment, target->label.platform);
    describe_implementation(&environment, target->interpreter.implementation);
    enum truth truth = marker_evaluate(marker, &environment);
    if (truth != TRUTH_UNKNOWN)
        return truth;
    char text[16];
    for (pythons rest = versions; rest; rest &= rest - 1) {
        environment.python_version = python_at(__builtin_ctz(rest), text);
        enum truth own = marker_evaluate(marker, &environment);
        if (own == TRUTH_UNKNOWN || (rest != versions && own != truth))
            return TRUTH_UNKNOWN;
        truth = own;
    }
    return truth;
}
