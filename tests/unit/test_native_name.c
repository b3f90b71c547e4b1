#include "../lib/unit.h"

#include "base/alloc.h"
#include "parse/native.h"

TEST(takes_out_what_changes_between_builds)
{
    static const char *const cases[][2] = {
        {"a.libs/libfoo-1a2b3c4d.so.5.0.1", "a.libs/libfoo.so"},
        {"a.libs/libfoo-1a2b3c4d-0352e75f.so.5", "a.libs/libfoo.so"},
        {"a.libs/libblas-r0-0cf96a72.3.23.so", "a.libs/libblas-r0.so"},
        {"a.libs/msvcp140-0f2ea95580b32bcfc81c235d5751ce78.DLL", "a.libs/msvcp140.dll"},
        {"a/.dylibs/libz.1.3.1.dylib", "a/.dylibs/libz.dylib"},
        {"a/_c.cpython-313t-x86_64-linux-gnu.so", "a/_c.so"},
        {"a/_c.cp311-win_amd64.pyd", "a/_c.pyd"},
        {"a/_c.pypy310-pp73-darwin.so", "a/_c.so"},
        {"a/libfoo.a", "a/libfoo.a"},
        {"_c.abi3.so", "_c.so"},
        {"v1.2/libpng16.so", "v1.2/libpng16.so"},
        {"a/libgtk-face.so", "a/libgtk-face.so"},
        {"a/System.cpu.dll", "a/System.cpu.dll"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct buf name = {0};
        assert_true(native_stable_name(str_from(cases[i][0]), &name));
        assert_str(buf_str(&name), cases[i][1]);
        buf_release(&name);
    }
}

TEST(leaves_other_names_alone)
{
    static const char *const paths[] = {
        "", "so", ".so", "a.so/b", "a.so.txt", "a.dll.1", "a.cpython-311.pyc", "a-1a2b3c4d.js",
    };
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        struct buf name = {0};
        assert_false(native_stable_name(str_from(paths[i]), &name));
        assert_int_equal(name.len, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(takes_out_what_changes_between_builds),
        cmocka_unit_test(leaves_other_names_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
