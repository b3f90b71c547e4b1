#include "../lib/unit.h"

#include "base/alloc.h"
#include "parse/version.h"

static void assert_ascending(const char *const *texts, size_t count,
                             int (*compare)(struct str, struct str))
{
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < count; j++)
            if (COMPARE(compare(str_from(texts[i]), str_from(texts[j])), 0) != COMPARE(i, j))
                fail_msg("\"%s\" and \"%s\" are out of order", texts[i], texts[j]);
}

TEST(versions_are_ordered_and_other_text_comes_first)
{
    static const char *const ascending[] = {
        "",
        "1.x",
        "latest",
        "0",
        "1.0.dev1",
        "1.0a1.dev1",
        "1.0a1",
        "1.0b1",
        "1.0rc1",
        "1.0",
        "1.0+a",
        "1.0+2",
        "1.0+10",
        "1.0.post1.dev1",
        "1.0.post1",
        "1.9",
        "1.10",
        "1.99999999999999999999998",
        "1.99999999999999999999999",
        "1!0",
    };
    assert_ascending(ascending, COUNT_OF(ascending), version_compare);
}

TEST(build_tags_are_ordered_by_number_then_text)
{
    static const char *const ascending[] = {"", "0", "2", "2a", "2b", "10"};
    assert_ascending(ascending, COUNT_OF(ascending), build_tag_compare);
}

TEST(shared_numbers_are_counted_within_one_epoch)
{
    assert_int_equal(version_shared_numbers(STR("75.3.2"), STR("75.3.4")), 2);
    assert_int_equal(version_shared_numbers(STR("1.0"), STR("1.0.0.1")), 3);
    assert_int_equal(version_shared_numbers(STR("1!1.0"), STR("1.0")), 0);
    assert_int_equal(version_shared_numbers(STR("latest"), STR("latest")), 0);
}

static void assert_spelling(const char *text, bool keep_zeros, const char *expected)
{
    struct version version;
    struct buf out = {0};
    assert_true(version_parse(str_from(text), &version));
    buf_puts(&out, "==");
    version_add_canonical(&out, &version, keep_zeros);
    assert_str(str_skip(buf_str(&out), 2), expected);
    buf_release(&out);
}

TEST(the_canonical_spelling_may_drop_final_zeros)
{
    assert_spelling("v01.0.20.0-ALPHA+Ab_01", true, "1.0.20.0a0+ab.1");
    assert_spelling("v01.0.20.0-ALPHA+Ab_01", false, "1.0.20a0+ab.1");
    assert_spelling("2!0.0-3", false, "2!0.post3");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(versions_are_ordered_and_other_text_comes_first),
        cmocka_unit_test(build_tags_are_ordered_by_number_then_text),
        cmocka_unit_test(shared_numbers_are_counted_within_one_epoch),
        cmocka_unit_test(the_canonical_spelling_may_drop_final_zeros),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
