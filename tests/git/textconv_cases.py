"""The diffs that textconv prints. pairing.bats runs this, so that it meets every git."""

import os
import re
import shlex
from pathlib import Path

import pytest
import whl
from git_views import (
    commit,
    converted,
    diffs,
    new_repository,
    paged,
    piped,
    replace_wheels,
    unconverted,
    write_wheel,
)

FIRST, OLD, NEW, NEXT = (f"v/demo-{version}-py3-none-any.whl" for version in (1.8, 1.9, "1.10", 2))
KEPT = "v/kept-1-py3-none-any.whl"
DUMP = "=== (archive)"


@pytest.fixture
def releases():
    new_repository()
    for old, new in ([], [FIRST, KEPT]), ([FIRST], [OLD]), ([OLD], [NEW]):
        replace_wheels(old, new)
        commit()


def test_it_prints_what_the_driver_prints(releases):
    stubs = r"diff --git .*\n.*\n.*\n@@.*\n.*shown above.*\n"
    for options in [], ["-U0", "--word-diff=none"], ["--relative=v"]:
        driven = re.sub(stubs, "", piped("show", "--ext-diff", *options))
        assert converted("show", *options) == driven and "ignored" not in driven
    os.utime(KEPT, (1, 1))
    for command, pairs in [
        ("diff --no-ext-diff HEAD~2", [(FIRST, NEW)]),
        ("show -R --stat -p", [(NEW, OLD)]),
        ("diff-index --cached --textconv -p -C HEAD~", [(OLD, NEW)]),
        (f"diff --no-ext-diff --no-renames HEAD~ HEAD -- {OLD}", [(OLD, NEW)]),
        (f"show -- {NEW}", [(OLD, NEW)]),
    ]:
        assert diffs(converted(*command.split())) == pairs, command
    assert not os.listdir(os.environ["TMPDIR"])


def test_commit_and_status(releases):
    def message(*arguments):
        editor = os.environ | {"GIT_EDITOR": "cat"}
        text = whl.git("commit", *arguments, env=editor, status=None)
        return diffs(unconverted(text))

    assert message("-v", "--amend") == [(OLD, NEW)]
    replace_wheels([NEW], [NEXT])
    whl.git("add", NEXT)
    assert message("-av") == message("-v", "v") == [(NEW, NEXT)]
    whl.git("add", "-A")
    write_wheel(KEPT, mark="!")
    assert diffs(converted("status", "-vv")) == [(NEW, NEXT), (KEPT, KEPT)]


def test_a_stash_with_an_untracked_successor(releases):
    replace_wheels([NEW], [NEXT])
    whl.git("stash", "-q", "-u")
    assert diffs(piped("stash", "show", "-p", "-u", "--ext-diff", "0")) == [(NEW, NEXT)]


def test_where_it_dumps(releases):
    for command in [
        "log -1 -p -S demo-1.10",
        "show -B",
        f"show --textconv HEAD:{NEW}",
        f"diff --no-ext-diff HEAD~:{OLD} HEAD:{NEW}",
        "-c whl.textconv=dump show --binary",
        "-c diff.whl.cachetextconv=true show",
    ]:
        output = piped(*shlex.split(command))
        assert DUMP in output and "git-whl text" not in output, command


def test_a_dump_names_the_option_that_stops_pairing_unless_it_is_searched(releases):
    for words, name in ("-I x", "-I"), ("-pIx", "-pI"), ("--skip-to=" + NEW, "--skip-to"):
        assert f"+note: git's {name} stops the pairing" in piped("show", *words.split())
    for command in [
        "log -p -Ix -Spairing",
        "log -B -pGpairing",
        "-c whl.textconv=dump show -Ix",
        f"show -Ix --textconv HEAD:{NEW}",
    ]:
        assert "pairing" not in piped(*command.split()), command


def test_the_calls_of_a_combined_diff_are_not_taken_for_a_later_commit(releases):
    whl.git("checkout", "-q", "-b", "side")
    write_wheel(NEW, mark="side")
    commit()
    whl.git("checkout", "-q", "main")
    whl.git("merge", "-q", "--no-commit", "--no-ff", "side")
    write_wheel(NEW, mark="merged")
    commit()
    for output in piped("show", "HEAD", "HEAD~"), paged("show"), paged("log", "-1", "--cc"):
        assert re.search(r"(?m)^\+\+ NAME = .*merged", output)
        assert "git-whl text" not in output and "for the pager" not in output


def test_a_stub_keeps_its_diff_when_an_unforeseen_call_comes_between():
    """Git calls for a text file that became a wheel; the plan expects no call."""
    new_repository()
    replace_wheels([], [FIRST])
    between = Path("v/demo-1.85.txt")
    between.write_text("line\n" * 50)
    commit()
    between.rename(between.with_suffix(".whl"))
    replace_wheels([FIRST], [OLD])
    commit()
    output = piped("show")
    assert DUMP in output and f"the diff is under {OLD}" in output
    assert "\n++NAME = 'demo-1.9" in output


def test_two_diffs_that_git_joins_lose_no_line():
    new_repository()
    gone, come = "a/demo-1-py3-none-any.whl", "a/other-2-py3-none-any.whl"
    hidden = ["b/other-1-py3-none-any.whl", "b/demo-2-py3-none-any.whl"]
    replace_wheels([], [gone, hidden[0]], alike=True)
    commit()
    replace_wheels([gone, hidden[0]], [come, hidden[1]], alike=True)
    commit()
    assert f"rename from {gone}" in piped("show", "-U0", "a")
    assert converted("show", "-U0", "a").count("\n+Version: 2\n") == 2


def test_a_link_reads_as_a_link(releases):
    os.remove(KEPT)
    os.symlink(Path(NEW).name, KEPT)
    commit()
    assert f"\n+{Path(NEW).name}\n" in piped("show")
    for output in piped("show"), piped("show", "--ext-diff"), paged("show"):
        assert Path(NEW).name in output and "deleted" in output and "warning" not in output


def test_options_that_are_not_followed_are_named_once(releases):
    for output, line in [
        (piped("diff", "-pW", "-b", "HEAD~"), "git's -W, -b are ignored"),
        (piped("show", "--word-diff"), "git's --word-diff is ignored"),
        (paged("show", "--color-moved"), "git's --color-moved is ignored"),
    ]:
        assert output.count(line) == 1
    assert "git's -B stops the pairing" in piped("diff", "-B", "HEAD~")


def test_our_pager_gets_a_placeholder_and_no_other_does(releases):
    log = Path("../converted")
    whl.git("config", "diff.whl.textconv", f'exec git-whl textconv "$@" >>{log} #')
    paged("log", "-p")
    assert [line[:13] for line in log.read_text().splitlines()] == ["for the pager"] * 6
    whl.text("install")
    for command in "-p show", "show --line-prefix=>", "show -z", "show --graph --format=-%s":
        output = paged(*command.replace("show --graph", "log -1 -p --graph").split())
        assert "+NAME = 'demo-1.10" in output and "for the pager" not in output, command


def test_a_graph_of_several_roots():
    new_repository()
    for number, path in enumerate([FIRST, OLD, NEW]):
        whl.git("checkout", "-q", "--orphan", f"root{number}")
        replace_wheels(Path().glob("v/*"), [path])
        commit("subject\n\n* a point")
    output = paged("log", "-p", "--graph", "--all")
    assert output.count(" +NAME = ") == 3 and "for the pager" not in output
