#include "../lib/unit.h"

#include "base/buf.h"
#include "diff/align.h"
#include "diff/words.h"

static void add_marked(struct buf *out, struct str text, const struct word_spans *spans)
{
    size_t at = 0;
    for (size_t i = 0; i < spans->len; i++) {
        struct word_span span = spans->items[i];
        buf_printf(out, "%.*s[%.*s]", (int)(span.start - at), text.ptr + at,
                   (int)(span.end - span.start), text.ptr + span.start);
        at = span.end;
    }
    buf_add(out, str_skip(text, at));
}

TEST(marks_the_changed_words)
{
    static const char *const cases[][3] = {
        {"timeout = 30", "timeout = 31", "timeout = [30]|timeout = [31]"},
        {"f(a, b)", "f(a, b, c)", "f(a, b[])|f(a, b[, c])"},
        {"x: builtins.str = old", "x: _builtins.str = new",
         "x: [builtins].str = [old]|x: [_builtins].str = [new]"},
        {"  return", "    return", "[  ]return|[    ]return"},
        {"say café now", "say cafè now", "say [café] now|say [cafè] now"},
        {"end\r", "end", "end[\r]|end[]"},
    };
    struct words words = {0};
    struct buf marked = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct str old = str_from(cases[i][0]), new = str_from(cases[i][1]);
        assert_true(words_compare(&words, old, new));
        marked.len = 0;
        add_marked(&marked, old, &words.old);
        buf_putc(&marked, '|');
        add_marked(&marked, new, &words.new);
        assert_str(buf_str(&marked), cases[i][2]);
    }
    assert_false(words_compare(&words, STR("        import os"), STR("        raise Error")));
    buf_release(&marked);
    words_release(&words);
}

static uint32_t below(uint64_t *seed, uint32_t limit)
{
    *seed = *seed * 6364136223846793005 + 1442695040888963407;
    return (uint32_t)(*seed >> 33) % limit;
}

/* Returns the bytes of the new line that the spans cover. */
static size_t assert_rest_is_equal(struct words *words, struct str old, struct str new)
{
    words_compare(words, old, new);
    assert_int_equal(words->old.len, words->new.len);
    size_t old_at = 0, new_at = 0, covered = 0;
    for (size_t i = 0; i < words->old.len; i++) {
        struct word_span a = words->old.items[i], b = words->new.items[i];
        assert_true(old_at <= a.start && a.start <= a.end && a.end <= old.len);
        assert_true(new_at <= b.start && b.start <= b.end && b.end <= new.len);
        assert_true(str_eq(str_skip(str_head(old, a.start), old_at),
                           str_skip(str_head(new, b.start), new_at)));
        old_at = a.end;
        new_at = b.end;
        covered += b.end - b.start;
    }
    assert_true(str_eq(str_skip(old, old_at), str_skip(new, new_at)));
    return covered;
}

TEST(no_change_lies_outside_the_spans)
{
    struct words words = {0};
    struct buf old = {0}, new = {0};
    for (uint64_t round = 0, seed = 1; round < 2000; round++) {
        old.len = new.len = 0;
        uint32_t calm = 3 + below(&seed, 20);
        for (uint32_t left = below(&seed, round % 10 ? 30 : 2000); left; left--) {
            char byte = "ab (,"[below(&seed, 5)];
            uint32_t fate = below(&seed, calm);
            buf_fill(&old, byte, fate != 0);
            buf_fill(&new, byte, fate != 1);
        }
        assert_rest_is_equal(&words, buf_str(&old), buf_str(&new));
    }
    buf_release(&old);
    buf_release(&new);
    words_release(&words);
}

TEST(finds_a_thousand_small_changes_in_one_line)
{
    struct buf old = {0}, new = {0};
    for (unsigned i = 0; i < 50000; i++) {
        buf_printf(&old, "\"key%u\":true,", i);
        buf_printf(&new, "\"key%u\":%s,", i, i % 50 ? "true" : "false");
    }
    struct words words = {0};
    assert_int_equal(assert_rest_is_equal(&words, buf_str(&old), buf_str(&new)), 1000 * 5);
    buf_release(&old);
    buf_release(&new);
    words_release(&words);
}

TEST(a_line_of_too_many_words_takes_bounded_memory)
{
    struct buf old = {0}, new = {0};
    buf_fill(&old, ',', 5 << 20);
    buf_fill(&new, ',', old.len);
    new.ptr[new.len - 10] = ';';
    struct words words = {0};
    assert_int_equal(assert_rest_is_equal(&words, buf_str(&old), buf_str(&new)), 1);
    new.ptr[10] = ';';
    assert_rest_is_equal(&words, buf_str(&old), buf_str(&new));
    assert_true(words.new_words.cap <= 4 << 20);
    buf_release(&old);
    buf_release(&new);
    words_release(&words);
}

TEST(aligns_past_inserted_and_removed_lines)
{
    const struct str old[] = {STR("import os"), STR("total = sum(values)"), STR("return total")};
    const struct str new[] = {STR("# Why."), STR("log.debug('x')"), STR("total = sum(items)"),
                              STR("return total + 1")};
    uint32_t partners[3];
    align_lines(&(struct alignment){{old, new}, {3, 4}, 60}, partners);
    assert_memory_equal(partners, ((uint32_t[]){NO_PARTNER, 2, 3}), sizeof partners);
}

TEST(aligns_a_block_of_many_windows)
{
    enum {
        KEPT = 500,
        INSERTED = 200
    };
    char texts[KEPT + INSERTED][40];
    struct str old[KEPT], new[KEPT + INSERTED];
    uint64_t seed = 2;
    for (size_t i = 0; i < COUNT_OF(new); i++) {
        for (size_t j = 0; j < sizeof texts[i]; j++)
            texts[i][j] = j % 4 == 3 ? ' ' : (char)('a' + below(&seed, 26));
        new[i] = (struct str){texts[i], sizeof texts[i]};
    }
    for (size_t i = 0; i < KEPT; i++)
        old[i] = str_skip(new[i < 100 ? i : i + INSERTED], 2);
    uint32_t partners[KEPT];
    align_lines(&(struct alignment){{old, new}, {KEPT, COUNT_OF(new)}, 60}, partners);
    for (size_t i = 0; i < KEPT; i++)
        assert_int_equal(partners[i], i < 100 ? i : i + INSERTED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(marks_the_changed_words),
        cmocka_unit_test(no_change_lies_outside_the_spans),
        cmocka_unit_test(finds_a_thousand_small_changes_in_one_line),
        cmocka_unit_test(a_line_of_too_many_words_takes_bounded_memory),
        cmocka_unit_test(aligns_past_inserted_and_removed_lines),
        cmocka_unit_test(aligns_a_block_of_many_windows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
