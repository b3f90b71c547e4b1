#include "../lib/unit.h"

#include "base/buf.h"
#include "git/caller/command_line.h"

/* `kept` is what a replay would repeat, and `doubt` the option that makes it inexact. */
static void check(const char *line, const char *kept, const char *doubt)
{
    struct buf words = {0}, repeated = {0};
    for (struct str rest = str_from(line), word; str_next(&rest, ' ', &word);)
        buf_printf(&words, "%.*s%c", STR_ARG(word), '\0');
    struct git_command command;
    assert_true(git_command_parse(&command, buf_str(&words)));
    assert_int_not_equal(command.verb, GIT_OTHER);
    for (size_t i = 0; i < command.words.len; i++)
        buf_printf(&repeated, "%s%s", i ? " " : "", command.words.items[i].text);
    assert_str(buf_str(&repeated), kept);
    assert_str(str_from(command.doubt), doubt);
    git_command_release(&command);
    buf_release(&words);
    buf_release(&repeated);
}

TEST(what_selects_is_kept)
{
    check("/usr/bin/git -C log -c a=b --no-pager diff --cached -R A", "--cached -R A", "");
    check("git-log -3 -n 2 -n1 --author x --since=y A", "-3 -n 2 -n1 --author x --since=y A", "");
    check("git show A -- --output=x -S", "A --output=x -S", "");
}

TEST(what_is_cosmetic_is_dropped)
{
    check("git log -pwU5 --stat=80 --format=%s --output file --color A", "A", "");
}

TEST(anything_else_is_doubted_and_never_repeated)
{
    check("git log --stdin A", "A", "--stdin");
    check("git log -S text A", "A", "-S");
    check("git log --remerge-diff", "", "--remerge-diff");
    check("git log --diff-merges remerge", "", "--diff-merges");
    check("git diff --outp=file", "", "--outp=file");
    check("git diff --cached=x", "", "--cached=x");
    check("git diff -pR", "", "-pR");
    check("git diff --no-index - b", "b", "--no-index");
    check("git diff --grep --output=file", "", "--grep");
    check("git log -n", "", "-n");
}

TEST(other_programs)
{
    struct git_command command;
    assert_false(git_command_parse(&command, STR("tig\0diff\0")));
    assert_false(git_command_parse(&command, STR("")));
    assert_true(git_command_parse(&command, STR("git\0stash\0")));
    assert_int_equal(command.verb, GIT_OTHER);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_selects_is_kept),
        cmocka_unit_test(what_is_cosmetic_is_dropped),
        cmocka_unit_test(anything_else_is_doubted_and_never_repeated),
        cmocka_unit_test(other_programs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
