#include "../lib/unit.h"

#include "git/changes.h"

static struct git_file file_at(struct str stem, struct arena *arena)
{
    if (!stem.len)
        return (struct git_file){0};
    return (struct git_file){GIT_MODE_FILE, arena_printf(arena, "%.*s.whl", STR_ARG(stem)),
                             STR("1")};
}

/* Changes are written "OLD>NEW", without ".whl" and separated by spaces; "OLD=NEW" is a copy. */
static void describe(struct wheel_changes *changes, struct str text)
{
    for (struct str word, old, new; str_next(&text, ' ', &word);) {
        bool copied = str_cut(word, '=', &old, &new);
        if (!copied)
            str_cut(word, '>', &old, &new);
        VEC_PUSH(&changes->list, (struct wheel_change){file_at(old, &changes->arena),
                                                       file_at(new, &changes->arena), copied});
    }
}

static bool is_same_change(const struct wheel_change *a, const struct wheel_change *b)
{
    return str_eq(a->old.path, b->old.path) && str_eq(a->new.path, b->new.path) &&
           a->copied == b->copied;
}

static void assert_pairs(const struct wheel_changes *listed, const struct wheel_changes *expected)
{
    struct wheel_changes paired = {0};
    wheel_changes_pair(listed, &paired);
    for (size_t i = 0; i < expected->list.len; i++) {
        const struct wheel_change *wanted = &expected->list.items[i];
        size_t found = 0;
        for (size_t j = 0; j < paired.list.len; j++)
            found += is_same_change(wanted, &paired.list.items[j]);
        if (found != 1)
            fail_msg("%.*s > %.*s is there %zu times", STR_ARG(wanted->old.path),
                     STR_ARG(wanted->new.path), found);
    }
    assert_int_equal(paired.list.len, expected->list.len);
    wheel_changes_release(&paired);
}

static void reverse(struct wheel_changes *changes)
{
    for (size_t i = 0; i < changes->list.len / 2; i++) {
        size_t j = changes->list.len - 1 - i;
        struct wheel_change first = changes->list.items[i];
        changes->list.items[i] = changes->list.items[j];
        changes->list.items[j] = first;
    }
}

/* With NULL for `listed_text`, git lists the expected sides as deletions and additions. */
static void check(const char *listed_text, const char *expected_text)
{
    struct wheel_changes listed = {0}, expected = {0};
    describe(&expected, str_from(expected_text));
    describe(&listed, str_from(listed_text));
    for (size_t i = 0; !listed_text && i < expected.list.len; i++) {
        struct wheel_change change = expected.list.items[i];
        if (change.old.mode)
            VEC_PUSH(&listed.list, (struct wheel_change){.old = change.old});
        if (change.new.mode)
            VEC_PUSH(&listed.list, (struct wheel_change){.new = change.new});
    }
    assert_pairs(&listed, &expected);
    reverse(&listed);
    assert_pairs(&listed, &expected);
    wheel_changes_release(&listed);
    wheel_changes_release(&expected);
}

#define ANY "-py3-none-any"
#define CP(number) "-cp" #number "-cp" #number

TEST(versions)
{
    check(NULL, "A.b-1" ANY ">a__B-2" ANY);
    check(NULL, "a-1.8" ANY "> a-1.9" ANY ">a-1.10" ANY);
    check(NULL, "a-1.8" ANY ">a-1.9" ANY " >a-1.10" ANY);
    check(NULL, "a-1" ANY ">a-3" ANY " a-2" ANY ">a-4" ANY);
    check(NULL, "a-3" ANY ">a-1" ANY " a-4" ANY ">a-2" ANY);
    check(NULL, "a-75.3.2" ANY ">a-75.3.4" ANY " a-68.0" ANY ">a-82.0" ANY);
}

TEST(platforms)
{
    check(NULL, "a-1" ANY ">a-2" CP(311) "-win_amd64");
    check(NULL, "a-1" CP(311) "-win32>a-2" CP(311) "-linux_i686");
    check(NULL, "a-1" CP(311) "-win32> a-1" CP(311) "-win_amd64>a-2" CP(312) "-win_amd64");
    check(NULL, "a-1" CP(311) "-manylinux1_x86_64>a-2" CP(
                    312) "-manylinux_2_28_x86_64 "
                         "a-1" CP(312) "-musllinux_1_1_x86_64>a-2" CP(311) "-musllinux_1_2_x86_64");
    check(NULL, "a-1" CP(311) "-macosx_10_9_universal2>a-2" CP(311) "-macosx_11_0_arm64 "
                                                                    ">a-2" CP(311) "-win_arm64");
}

TEST(interpreters)
{
    check(NULL,
          "a-1" CP(39) "-win32>a-2" CP(311) "-win32 a-1" CP(310) "-win32>a-2" CP(312) "-win32");
    check(NULL,
          "a-1" CP(39) "-win32>a-2" CP(311) "-win32 a-1" CP(310) "-win32>a-2" CP(310) "-win32");
    check(NULL, "a-1-cp313-cp313t-win32>a-2-cp314-cp314t-win32 "
                "a-1-pp39-pypy39_pp73-win32>a-2-pp310-pypy310_pp73-win32 >a-2" CP(314) "-win32");
}

TEST(what_git_joined)
{
    check("a-1" ANY ">b-1" ANY, "a-1" ANY "> >b-1" ANY);
    check("x/a-1" ANY "> y/a-2" ANY ">x/a-2" ANY " >y/a-3" ANY,
          "x/a-1" ANY ">x/a-2" ANY " y/a-2" ANY ">y/a-3" ANY);
    check("a-1" ANY ">a-1" ANY " >a-2" ANY, "a-1" ANY ">a-1" ANY " >a-2" ANY);
    check("odd>name", "odd>name");
    check(NULL, "x/odd>y/odd x/other>");
}

TEST(copies)
{
    check("a-1" ANY "=a-2" ANY, "a-1" ANY "=a-2" ANY);
    check("a-1" ANY "=b-2" ANY, ">b-2" ANY);
    check("a-1" ANY "=a-3" ANY " a-2" ANY ">", "a-2" ANY ">a-3" ANY);
}

TEST(renamed_platforms)
{
    const char *const renames[][2] = {
        {"emscripten_3_1_58_wasm32", "pyodide_2024_0_wasm32"},
        {"pyodide_2024_0_wasm32", "pyemscripten_2025_0_wasm32"},
        {"macosx_10_6_fat64", "macosx_10_9_x86_64"},
        {"freebsd_13_2_release_amd64", "freebsd_14_1_release_p5_amd64"},
        {"ios_12_0_arm64_iphoneos", "ios_13_0_arm64_iphoneos"},
        {"android_21_arm64_v8a", "android_24_arm64_v8a"},
    };
    struct buf text = {0};
    for (size_t i = 0; i < COUNT_OF(renames); i++, text.len = 0) {
        buf_printf(&text, "a-1" CP(312) "-%s>a-2" CP(313) "-%s >a-2" CP(312) "-win32",
                   renames[i][0], renames[i][1]);
        check(NULL, buf_cstr(&text));
    }
    buf_release(&text);
}

TEST(variants)
{
    check(NULL,
          "a-1" ANY "-cu126>a-2" ANY "-cu128 a-1" ANY "-rocm6>a-2" ANY "-rocm7 a-1" ANY ">a-2" ANY);
    check(NULL, "a-1" ANY "-cu126>a-2" ANY "-cu126 a-1" ANY "-rocm> >a-2" ANY "-xpu");
    check(NULL, "a-1" ANY ">a-2" ANY "-null a-1" ANY "-xpu>a-2" ANY "-xpu");
    check(NULL, "a-1+cpu" ANY ">a-2+cpu" ANY " a-1+cu118" ANY ">a-2+cu126" ANY " >a-2+ascend" ANY);
}

/* `pattern` has a '#' wherever the number of the wheel goes. */
static void check_many(const char *pattern)
{
    struct buf text = {0};
    for (int i = 0; i < 100; i++)
        for (const char *at = pattern; *at; at++)
            *at == '#' ? buf_add_u64(&text, (uint64_t)i) : buf_putc(&text, *at);
    check(NULL, buf_cstr(&text));
    buf_release(&text);
}

TEST(many_wheels_of_one_project)
{
    check_many("#/a-1" ANY ">#/a-2" ANY " ");
    check_many("a-1.#" ANY ">a-2.#" ANY " ");
    check_many("a-1.#.0" ANY ">a-1.#.1" ANY " ");
    check_many("old/a-1-cp3#-none-any>new/a-2-cp3#-none-any ");
    check_many("a-1" CP(311) "-linux_m#>a-2" CP(312) "-manylinux1_m# a-1" CP(311) "-win_m#> ");
}

TEST(raw_list)
{
    struct str rest = STR(":100644 000000 aa 00 D\0a.whl\0"
                          ":100644 100644 aa bb M\0text\0"
                          "::100644 100644 100644 aa bb cc MM\0merged.whl\0"
                          ":000000 100644 00 00 U\0unmerged.whl\0"
                          ":100644 100755 aa bb C075\0:a.zip\0b\n.whl\0"
                          "abcd\0");
    struct wheel_changes changes = {0};
    wheel_changes_parse_raw(&changes, &rest);
    assert_true(str_eq(rest, STR("abcd\0")));
    assert_int_equal(changes.list.len, 2);
    assert_int_equal(changes.list.items[0].new.mode, 0);
    const struct wheel_change *copy = &changes.list.items[1];
    assert_true(copy->copied);
    assert_str(copy->old.path, ":a.zip");
    assert_str(copy->new.path, "b\n.whl");
    assert_int_equal(copy->new.mode, GIT_MODE_EXECUTABLE);
    wheel_changes_release(&changes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(versions),
        cmocka_unit_test(platforms),
        cmocka_unit_test(interpreters),
        cmocka_unit_test(what_git_joined),
        cmocka_unit_test(copies),
        cmocka_unit_test(many_wheels_of_one_project),
        cmocka_unit_test(renamed_platforms),
        cmocka_unit_test(variants),
        cmocka_unit_test(raw_list),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
