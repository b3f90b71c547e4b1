#include "../lib/unit.h"

#include "base/alloc.h"
#include "parse/wheel_name.h"

TEST(a_name_is_split_into_its_parts)
{
    struct wheel_name name;
    assert_true(wheel_name_parse(STR("a-b/Demo.x-1!2.0+cpu-3b-py2.py3-none-any.whl"), &name));
    assert_str(name.project, "Demo.x");
    assert_str(name.version, "1!2.0+cpu");
    assert_str(name.build, "3b");
    assert_str(name.tags, "py2.py3-none-any");
    assert_true(wheel_name_parse(STR("demo-1.0-cp311-abi3-win32.whl"), &name));
    assert_str(name.build, "");
    assert_str(name.python, "cp311");
    assert_str(name.abi, "abi3");
    assert_str(name.platform, "win32");
}

TEST(a_variant_label_follows_the_platform)
{
    struct wheel_name name;
    assert_true(wheel_name_parse(STR("demo-1.0-cp312-cp312-win_amd64-cu12.6_x.whl"), &name));
    assert_str(name.build, "");
    assert_str(name.platform, "win_amd64");
    assert_str(name.variant, "cu12.6_x");
    assert_true(wheel_name_parse(STR("demo-1.0-7-py3-none-any-null.whl"), &name));
    assert_str(name.build, "7");
    assert_str(name.tags, "py3-none-any-null");
}

TEST(other_names_are_refused)
{
    static const char *const names[] = {
        "",
        "old.whl",
        "demo-1.0-py3-none.whl",
        "demo-1.0-py3-none-any.zip",
        "demo-1.0-py3-none-any-.whl",
        "demo--1.0-py3-none-any.whl",
        "demo-1.0-x-py3-none-any.whl",
        "demo-1.0-py3-none-any-CUDA.whl",
        "demo-1.0-py3-none-any-a-b.whl",
        "a-b-1-1-py3-none-any.whl",
        "demo-1.0-py3-none-any.whl/x",
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct wheel_name name;
        assert_false(wheel_name_parse(str_from(names[i]), &name));
        assert_null(name.project.ptr);
    }
}

TEST(dotted_sets_are_expanded_in_order)
{
    struct wheel_name name;
    struct arena arena = {0};
    size_t count;
    assert_true(wheel_name_parse(STR("demo-1-py2.py3-none-x.y.whl"), &name));
    const struct str *tags = wheel_name_expand_tags(&name, &arena, &count);
    assert_int_equal(count, 4);
    assert_str(tags[0], "py2-none-x");
    assert_str(tags[1], "py2-none-y");
    assert_str(tags[3], "py3-none-y");
    arena_release(&arena);
}

TEST(spellings_of_one_project_are_equal)
{
    struct arena arena = {0};
    assert_str(project_normalise(STR("Zope._-Interface"), &arena), "zope-interface");
    assert_int_equal(project_compare(STR("Zope.Interface"), STR("zope__interface")), 0);
    assert_true(project_compare(STR("zope"), STR("zope-interface")) < 0);
    assert_true(project_compare(STR("zopeinterface"), STR("zope_interface")) > 0);
    arena_release(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_is_split_into_its_parts),
        cmocka_unit_test(a_variant_label_follows_the_platform),
        cmocka_unit_test(other_names_are_refused),
        cmocka_unit_test(dotted_sets_are_expanded_in_order),
        cmocka_unit_test(spellings_of_one_project_are_equal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
