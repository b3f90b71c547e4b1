#include "parse/platform_tag.h"

#include "parse/text.h"

/* Of the old macOS bundles only the machines count that still run Python. */
static const char *machines_named(struct str name, enum native_format format)
{
    static const char *const machines[][2] = {
        {"x86_64 amd64 intel fat64 fat3 universal", "x86_64"},
        {"i686 i386 x86 32", "i386"},
        {"armv6l armv7l armv8l armeabi_v7a", "arm"},
        {"universal2", "arm64 x86_64"},
        {"ppc64le", "ppc64le"},
        {"ppc64", "ppc64"},
        {"s390x", "s390x"},
        {"riscv64", "riscv64"},
        {"loongarch64", "loongarch"},
        {"wasm32", "wasm32"},
    };
    if (text_is_listed(name, "aarch64 arm64 arm64_v8a"))
        return format == NATIVE_ELF ? "aarch64" : "arm64";
    for (size_t i = 0; i < COUNT_OF(machines); i++)
        if (text_is_listed(name, machines[i][0]))
            return machines[i][1];
    return NULL;
}

/* Takes "_17", unless it is the start of a machine's name. */
static unsigned take_number(struct str *rest)
{
    struct str after = str_skip(*rest, 1);
    uint64_t number;
    if (!str_starts(*rest, STR("_")) ||
        !str_to_u64(text_take_while(&after, ascii_is_digit), &number))
        return 0;
    *rest = after;
    return (unsigned)number;
}

struct platform_tag platform_tag_parse(struct str tag)
{
    /* Each stands before those that begin it. */
    static const struct {
        const char *prefix;
        struct platform_tag platform;
    } known[] = {
        {"manylinux1", {NATIVE_ELF, NULL, "glibc", 2, 5}},
        {"manylinux2010", {NATIVE_ELF, NULL, "glibc", 2, 12}},
        {"manylinux2014", {NATIVE_ELF, NULL, "glibc", 2, 17}},
        {"manylinux", {NATIVE_ELF, NULL, "glibc"}},
        {"musllinux", {NATIVE_ELF, NULL, "musl"}},
        {"linux", {NATIVE_ELF}},
        {"android", {NATIVE_ELF}},
        {"macosx", {NATIVE_MACHO, NULL, "macOS"}},
        {"ios", {NATIVE_MACHO, NULL, "iOS"}},
        {"win", {NATIVE_PE}},
        {"pyodide", {NATIVE_WASM}},
        {"pyemscripten", {NATIVE_WASM}},
        {"emscripten", {NATIVE_WASM}},
        {"wasi", {NATIVE_WASM}},
    };
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (!text_starts_nocase(tag, known[i].prefix))
            continue;
        struct platform_tag platform = known[i].platform;
        tag = str_skip(tag, strlen(known[i].prefix));
        if (!platform.major) {
            platform.major = take_number(&tag);
            platform.minor = take_number(&tag);
            take_number(&tag);
        }
        str_eat(&tag, STR("_"));
        if (str_eat_end(&tag, STR("_iphonesimulator")))
            platform.system = "iOS simulator";
        str_eat_end(&tag, STR("_iphoneos"));
        platform.machines = machines_named(tag, platform.format);
        return platform;
    }
    return (struct platform_tag){0};
}
