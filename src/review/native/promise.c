#include "review/native/promise.h"

#include "parse/terms.h"
#include "parse/wheel_name.h"
#include "review/dist_info.h"

/* pip goes by the file name. WHEEL stands in for one that has lost its tags. */
static struct str platforms_of(struct review *review, enum side side)
{
    enum {
        MOST_TAGS = 64
    };
    struct wheel_name name;
    if (wheel_name_parse((side == OLD ? &review->report->old : &review->report->new)->path, &name))
        return name.platform;
    struct terms tags = {0};
    struct headers headers = headers_of(info_file_read(review, side, "WHEEL").text);
    for (struct header field; tags.len < MOST_TAGS && headers_next_named(&headers, "Tag", &field);)
        VEC_PUSH(
            &tags,
            str_head(str_trim(str_skip(field.value, str_rfind_byte(field.value, '-') + 1)), 200));
    return terms_join_set(&tags, ".", &review->scratch);
}

struct promise promise_of(struct review *review)
{
    if (review->report->is_other_archive)
        return (struct promise){0};
    struct str tags = platforms_of(review, NEW);
    return (struct promise){tags, !str_eq(tags, platforms_of(review, OLD))};
}

/* A binary, and what it is to the wheel. */
struct subject {
    const struct native *native;
    bool is_module;
    bool may_differ; /* it need not be for the tag's machine */
    struct arena *arena;
};

static const struct native_fact *find_fact(const struct native *native, enum fact_kind kind,
                                           struct str name)
{
    const struct native_facts *facts = &native->facts[kind];
    struct native_fact key = {name};
    return facts->len ? bsearch(&key, facts->items, facts->len, sizeof key, fact_compare) : NULL;
}

/* A plain library may end in .so too, but has neither a module's name nor its entry point. */
static bool is_extension_module(const struct member *member, const struct native *native)
{
    struct str name = str_basename(member->place.import_path), module = module_name_of(name);
    if (member->place.language != LANGUAGE_EXTENSION || !module.len ||
        str_find_byte(str_dirname(member->place.import_path), '.') != STR_NOT_FOUND)
        return false;
    for (size_t i = 0; i < native->facts[FACT_EXPORT].len; i++) {
        struct str symbol = native->facts[FACT_EXPORT].items[i].name;
        str_eat(&symbol, STR("_"));
        if (str_starts(symbol, STR("PyInit")) || str_starts(symbol, STR("PyModExport")))
            return true;
    }
    return !str_starts(module, STR("lib")) &&
           (module.ptr[0] == '_' || !str_eq_nocase(str_skip(name, module.len), STR(".so")));
}

/* Code for a graphics card, the kernel or .NET is not for the machine's own loader. */
static bool is_for_host(const struct native *native)
{
    const struct native_facts *machines = &native->facts[FACT_ARCHITECTURE];
    return machines->len && !text_is_listed(machines->items[0].name, "cuda amdgpu bpf") &&
           !find_fact(native, FACT_LINK, STR("mscoree.dll"));
}

/* From 11 on a macOS tag has only the major version, and no older macOS runs on arm64. */
static bool is_too_new(struct str version, struct platform_tag platform, struct str machine)
{
    uint64_t major = 0, minor = 0;
    struct str number;
    if (str_next(&version, '.', &number) && str_to_u64(number, &major) &&
        str_next(&version, '.', &number))
        str_to_u64(number, &minor);
    bool is_macos = strcmp(platform.system, "macOS") == 0;
    unsigned first_arm64 = is_macos ? 11 : strcmp(platform.system, "iOS simulator") == 0 ? 14 : 0;
    if (is_macos && major >= 11)
        minor = 0;
    if (str_is(machine, "arm64") && major <= first_arm64 && (major < first_arm64 || !minor))
        return false;
    return major != platform.major ? major > platform.major : minor > platform.minor;
}

static struct str unmet_need(const struct subject *subject, struct platform_tag platform,
                             const struct native_fact *machine)
{
    const struct native_facts *links = &subject->native->facts[FACT_LINK];
    const struct native_facts *needs = &subject->native->facts[FACT_MINIMUM];
    for (size_t i = 0; i < links->len; i++) {
        const struct native_fact *link = &links->items[i];
        if (strcmp(platform.system, "musl") == 0 && str_is(link->name, "libc.so.6"))
            return STR("needs glibc");
        if (strcmp(platform.system, "glibc") == 0 && str_starts(link->name, STR("libc.musl-")))
            return STR("needs musl");
    }
    for (size_t i = 0; i < needs->len; i++) {
        const struct native_fact *need = &needs->items[i];
        if (need->slices & machine->slices && str_is(need->name, platform.system) &&
            is_too_new(need->version, platform, machine->name))
            return arena_printf(subject->arena, "needs %.*s %.*s", STR_ARG(need->name),
                                STR_ARG(need->version));
    }
    return STR_NONE;
}

/* What stands against one tag. `*fits` is set if it is for a machine of the tag. */
static struct str hold_against(const struct subject *subject, struct platform_tag platform,
                               bool *fits)
{
    const struct native *native = subject->native;
    struct str machine, fault = STR_NONE;
    for (struct str rest = str_from(platform.machines);
         !fault.len && str_next(&rest, ' ', &machine);) {
        const struct native_fact *slice = find_fact(native, FACT_ARCHITECTURE, machine);
        *fits |= slice != NULL;
        if (slice && platform.system)
            fault = unmet_need(subject, platform, slice);
        /* Elsewhere a wheel for several machines has a file for each. */
        else if (!slice && platform.format == NATIVE_MACHO && !subject->may_differ)
            fault = arena_printf(subject->arena, "has no %.*s slice", STR_ARG(machine));
    }
    return fault;
}

/* A wheel may carry a library for each machine, and choose among them by name. */
static bool names_machine(struct str path, struct str machine, struct arena *arena)
{
    const char *spellings = str_is(machine, "i386")     ? "x86 i386 i686 win32"
                            : str_is(machine, "x86_64") ? "x86_64 x64 amd64"
                            : text_is_listed(machine, "arm64 aarch64")
                                ? "arm64 aarch64"
                                : arena_str(arena, machine).ptr;
    path = text_in_lower_case(path, arena);
    for (struct str rest = str_from(spellings), word; str_next(&rest, ' ', &word);)
        if (str_find(path, word) != STR_NOT_FOUND)
            return true;
    return false;
}

struct str promise_broken(struct promise promise, const struct member *member,
                          const struct native *native, struct arena *arena)
{
    struct subject subject = {native, is_extension_module(member, native), .arena = arena};
    const struct native_facts *machines = &native->facts[FACT_ARCHITECTURE];
    if (!subject.is_module && (member->place.area == AREA_TESTS || native->role == ROLE_OBJECT ||
                               native->format == NATIVE_ARCHIVE || !is_for_host(native)))
        return STR_NONE;
    subject.may_differ =
        !subject.is_module && (native->role == ROLE_PROGRAM ||
                               names_machine(member->place.target, machines->items[0].name, arena));
    struct str tag, judged = STR_NONE;
    bool fits = false;
    for (struct str rest = promise.tags; str_next(&rest, '.', &tag);) {
        if (str_eq_nocase(tag, STR("any")) && subject.is_module)
            return STR("is an extension module, but the tag is any");
        struct platform_tag platform = platform_tag_parse(tag);
        /* A library for another system is carried along, and never loaded. */
        if (!platform.machines || (platform.format != native->format && !subject.is_module))
            continue;
        judged = tag;
        struct str fault =
            platform.format == native->format ? hold_against(&subject, platform, &fits) : STR_NONE;
        if (fault.len)
            return arena_printf(arena, "%.*s, but the tag is %.*s", STR_ARG(fault), STR_ARG(tag));
    }
    if (!judged.len || fits || subject.may_differ || !machines->len)
        return STR_NONE;
    return arena_printf(arena, "is %s for %.*s, but the tag is %.*s",
                        native_format_name(native->format), STR_ARG(machines->items[0].name),
                        STR_ARG(judged));
}
