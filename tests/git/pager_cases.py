"""The pager, under a pseudo-terminal. pairing.bats runs this, so that it meets every git."""

import itertools
import os
import random
import re
import subprocess
from pathlib import Path

import mkwheel
import pytest
import whl
from git_views import (
    commit,
    diffs,
    new_repository,
    on_terminal,
    paged,
    piped,
    replace_wheels,
    write_wheel,
)

OLD, NEW = "v/demo-1-py3-none-any.whl", "v/demo-2-py3-none-any.whl"
UPGRADE = "-NAME = 'demo-1-py3-none-any.whl'\n+NAME = 'demo-2-py3-none-any.whl'\n"


@pytest.fixture
def upgraded():
    new_repository()
    write_wheel(OLD)
    Path("v/demo-1.txt").write_text("one\n\ntwo\n-- three\nlast")
    commit()
    replace_wheels([OLD], [NEW])
    Path("v/demo-1.txt").write_text("one\n\n2\n++ three\nfinal")
    Path("z").write_bytes(b"\0binary")
    commit()


def unfiltered(*arguments, **options):
    return paged("-c", "pager.log=cat", "-c", "pager.show=cat", *arguments, **options)


def plain(output):
    return re.sub(r"\x1b\[[0-9;]*m", "", output)


def test_options_that_change_the_stream(upgraded):
    commands = [
        "log -1 -p --stat --summary",
        "log -1 -p --oneline --abbrev=4",
        "log -1 -p --raw --full-index",
        "show --format=",
        "show --format=%B --notes",
        "show --src-prefix=before/ --dst-prefix=after/",
        "-c diff.noprefix=true show",
        "-c diff.suppressBlankEmpty=true show",
        "-c diff.whl.textconv=cksum show",
    ]
    for command, color in zip(commands, itertools.cycle(["always", "never"])):
        output = plain(paged(*command.split(), color=color))
        assert diffs(output) == [(OLD, NEW)] and UPGRADE in output, command


def test_all_but_the_wheels_is_untouched(upgraded):
    def without_wheels(output):
        parts = re.split(r"(?m)^(?=(?:[ |]|\x1b\[[0-9;]*m)*(?:diff --git|\* |commit ))", output)
        kept = [part for part in parts if not re.match(r".*diff --git.*\.whl", part)]
        return [part.rstrip("| \n") for part in kept]

    for arguments in ["log", "-p", "--stat"], ["log", "-p", "--graph"]:
        for color in "never", "always":
            ours, gits = (view(*arguments, color=color) for view in (paged, unfiltered))
            assert "Files changed" in ours
            assert without_wheels(ours) == without_wheels(gits)


def test_colour_and_context_follow_git(upgraded):
    assert "\x1b[32m+" in paged("show", "--color", "--", "*.whl")
    assert "\x1b" not in paged("show", "--no-color", color="always")
    assert "\n Name: demo\n" in paged("show")
    assert "\n Name: demo\n" not in paged("show", "-U0")


def test_relative_paths(upgraded):
    output = paged("show", "--relative", cwd="v")
    assert diffs(output) == [(Path(OLD).name, Path(NEW).name)] and UPGRADE in output


@pytest.mark.parametrize("folder", ["é 中", 'a "b"\tc\n', "x.whl b/x.whl", "-x"])
def test_odd_paths(folder):
    new_repository()
    old, new = (f"{folder}/{Path(path).name}" for path in (OLD, NEW))
    write_wheel(old, alike=True)
    commit()
    replace_wheels([old], [new], alike=True)
    commit()
    for settings in [], ["-c", "diff.noprefix=true"], ["-c", "core.quotePath=false"]:
        output = paged(*settings, "show", "--no-renames" if settings else "-M")
        assert UPGRADE in output and "Files changed" in output


def test_a_history_without_wheels_passes_byte_for_byte():
    new_repository()
    rng = random.Random(1)
    for number in range(4):
        Path("notes.whl.txt").write_bytes(b"\r\n\xff\x1b[31m %d no newline" % number)
        Path("long").write_text(f"{number}" * 200_000 + "\n")
        Path("binary").write_bytes(rng.randbytes(300))
        commit()
    for arguments in ["log", "-p", "--binary"], ["log", "-p", "--graph"], ["show", "HEAD:binary"]:
        assert paged(*arguments, color="always") == unfiltered(*arguments, color="always")
    for stream in b"", piped("log", "-p").encode(errors="surrogateescape"), rng.randbytes(500_000):
        assert whl.run(whl.PROGRAM, "pager", input=stream).stdout == stream


def test_quotations_of_a_real_diff_are_left(upgraded):
    quotation = piped("show", "--format=", "--no-textconv", "--", "*.whl")
    indented = "".join(f"{pad}{line}" for pad in ("", " ") for line in quotation.splitlines(True))
    Path("quoted.patch").write_text(indented + "end\n")
    commit("subject\n\n" + quotation)
    whl.git("tag", "-a", "-m", quotation, "tagged")
    Path("quoted.patch").write_text(indented + "changed\n")
    commit()
    for command in [
        "log -2 -p -U20",
        "log -2 -p -U20 --graph",
        "log -2 -p --format=%B",
        "log -2 -p --format=%h%n%b --graph",
        "log -2 -p --format=email",
        "log -2 -p -U20 --word-diff",
        "show HEAD:quoted.patch",
        "show tagged",
    ]:
        assert paged(*command.split()) == unfiltered(*command.split()), command


def test_what_it_does_not_understand_is_left(upgraded):
    for option in "--no-textconv", "--word-diff", "--line-prefix=>", "--ext-diff":
        assert paged("show", option) == unfiltered("show", option), option
    whole = piped("show", "--", OLD).encode()
    for stream in whole[:-200], re.sub(rb"index \w{7}", b"index 1234567", whole):
        assert whl.run(whl.PROGRAM, "pager", input=stream).stdout == stream


def test_a_tag_cannot_stand_in_for_a_blob(upgraded):
    whl.git("tag", piped("rev-parse", "--short", f"HEAD:{NEW}").strip(), f"HEAD~1:{OLD}")
    assert UPGRADE in paged("show")


def test_a_wheel_that_kills_the_comparison_costs_only_the_wheels_of_its_commit(upgraded):
    """The filter serves git itself, and kills the process of ours that asks it for one wheel."""
    others = [f"{name}-1-py3-none-any.whl" for name in ("aa", "fatal", "zz")]
    replace_wheels([], others)
    Path("text").write_text("beside\n")
    commit()
    # The name is checked because an orphaned git has init, or a supervisor, for its parent.
    Path("../filter").write_text(
        "asker=$(cut -d' ' -f4 /proc/$PPID/stat)\n"
        "if grep -aq cat-file /proc/$PPID/cmdline && grep -qx git-whl /proc/$asker/comm; then\n"
        "    kill -9 $asker\n"
        "fi\n"
        "exec cat\n"
    )
    whl.git("config", "filter.fatal.smudge", "exec sh ../filter")
    Path(".gitattributes").write_text("fatal-* filter=fatal\n")
    output = paged("log", "-p")
    assert all(re.search(f"not compared +{name}", output) for name in others)
    assert UPGRADE in output and "+beside" in output


def tagging(name):
    return f"sed s/^/{name}:/"


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ([], "env"),
        ([("--local", "core.pager", tagging("core"))], "core"),
        ([("--local", "core.pager", "git-whl pager")], "env"),
        ([("--local", "pager.show", tagging("former"))], "former"),
        ([("--local", "pager.show", "true")], "env"),
        ([("--local", "pager.log", tagging("log"))], "env"),
        ([("--global", "pager.show", tagging("global"))], "global"),
        ([("--global", "pager.show", "git whl pager")], "env"),
        ([("--global", "pager.show", tagging("a")), ("--local", "pager.show", tagging("b"))], "b"),
        ([("--local", "whl.formerPager.show", "false")], None),
    ],
)
def test_the_users_pager_gets_the_result(settings, expected, monkeypatch):
    monkeypatch.setenv("PAGER", tagging("env"))
    whl.git("init", "-q")
    for setting in settings:
        whl.git("config", *setting)
    whl.text("install")
    write_wheel(OLD)
    commit()
    output = on_terminal("git", "show", "--no-color").decode()
    assert f"\n{expected + ':' if expected else ''} Files changed" in output


def test_a_script_that_calls_the_pager_does_not_loop(upgraded):
    for name, body in ("wrapper", "git-whl pager"), ("less", "sed s/^/less:/"):
        Path("..", name).write_text(f"#!/bin/sh\n{body}\n")
        Path("..", name).chmod(0o755)
    environment = os.environ | {"PAGER": "wrapper", "PATH": f"..:{os.environ['PATH']}"}
    assert b"\nless: Files changed" in on_terminal("git", "show", "--no-color", env=environment)


def test_it_quits_with_the_pager():
    with subprocess.Popen(["yes"], stdout=subprocess.PIPE) as endless:
        environment = os.environ | {"PAGER": "head -1"}
        done = whl.run(whl.PROGRAM, "pager", stdin=endless.stdout, env=environment)
    assert (done.stdout, done.stderr) == (b"y\n", b"")


def test_it_streams(upgraded):
    """A commit is printed once the next one starts, while the input is still open."""
    mkwheel.build(NEW, {"pkg/core.py": "LAST = True\n"})
    commit()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(["timeout", "60", whl.PROGRAM, "pager"], **pipes) as pager:
        pager.stdin.write(piped("show").encode() + b"\ncommit next\n")
        pager.stdin.flush()
        lines = []
        while (line := pager.stdout.readline()) != b"commit next\n":
            assert line
            lines.append(line)
    assert b"+LAST = True\n" in lines
