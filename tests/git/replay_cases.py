"""What the driver's replay of git's command line may and may not do. pairing.bats runs this."""

import os
import re
import stat
from pathlib import Path

import pytest
import whl
from git_views import commit, diffs, new_repository, piped, replace_wheels, write_wheel

OLD, NEW, KEPT = (f"{stem}-py3-none-any.whl" for stem in ("demo-1", "demo-2", "kept-1"))
UNPAIRED = [(OLD, None), (None, NEW)]


@pytest.fixture
def upgraded():
    new_repository()
    replace_wheels([], [OLD, KEPT])
    commit()
    replace_wheels([OLD], [NEW])
    commit()


@pytest.fixture
def folder():
    return Path(os.environ["TMPDIR"], f"git-whl-{os.geteuid()}")


def traced(*arguments):
    """What git prints, and the git commands that ran beside it."""
    trace = Path.home() / "trace"
    trace.unlink(missing_ok=True)
    output = piped(*arguments, env=os.environ | {"GIT_TRACE": str(trace)})
    return output, re.findall(r"built-in: git (.*)", trace.read_text())[1:]


def test_one_replay_serves_both_calls(upgraded):
    _, commands = traced("diff", "HEAD~1", "HEAD")
    verbs = sorted(command.split()[0] for command in commands)
    assert verbs == ["cat-file", "check-attr", "config", "config", "diff"]


def test_a_lone_rebuild_needs_no_replay(upgraded):
    write_wheel(KEPT, mark="!")
    output, commands = traced("diff")
    assert diffs(output) == [(KEPT, KEPT)]
    assert sorted(command.split()[0] for command in commands) == ["check-attr", "config"]


def test_the_output_file_is_not_written_again(upgraded):
    output, commands = traced("diff", "--output", "patch", "HEAD~1")
    assert diffs(output + Path("patch").read_text()) == [(OLD, NEW)]
    assert not any("patch" in command for command in commands)


def test_standard_input_is_not_read_again(upgraded):
    output = piped("log", "-p", "--ext-diff", "--stdin", input=b"HEAD~1..HEAD\n")
    assert diffs(output) == UNPAIRED


def test_the_index_is_not_refreshed_and_no_hook_runs(upgraded):
    os.utime(KEPT, (1, 1))
    hook = Path(".git/hooks/post-index-change")
    hook.parent.mkdir(exist_ok=True)
    hook.write_text('#!/bin/sh\necho "${GIT_DIFF_PATH_COUNTER:-git itself}" >>../hooked\n')
    hook.chmod(0o755)
    assert diffs(piped("diff", "HEAD~1")) == [(OLD, NEW)]
    assert Path("../hooked").read_text() == "git itself\n"


def test_a_shell_may_stay_between_git_and_the_driver(upgraded):
    output = piped("-c", 'diff.whl.command=git-whl driver -- "$@"; true', "diff", "HEAD~1")
    assert diffs(output) == [(OLD, NEW)]


def test_with_no_sight_of_the_caller(upgraded):
    """`timeout` stays between git and the driver, which is then as blind as without /proc."""
    whl.git("config", "diff.whl.command", "timeout 600 git-whl driver --")
    output = piped("diff", "HEAD~1")
    assert diffs(output) == UNPAIRED
    assert "git whl log -p --project=demo" in output
    write_wheel(KEPT, mark="!")
    assert diffs(piped("diff")) == [(KEPT, KEPT)]
    write_wheel(NEW, alike=True)
    commit()
    replace_wheels([NEW], [OLD], alike=True)
    Path("text").write_text("text\n")
    commit()
    assert diffs(piped("diff", "HEAD~1")) == [(NEW, OLD)]


def test_a_long_log_is_replayed_a_few_times():
    new_repository()
    blobs = [write_wheel(path).read_bytes() for path in (OLD, NEW)]
    script = b"".join(
        b"blob\nmark :%d\ndata %d\n%s\n" % (mark, len(blob), blob)
        for mark, blob in enumerate(blobs, 1)
    )
    for number in range(1000):
        script += b"commit refs/heads/main\ncommitter T <t@example.invalid> 1 +0000\ndata 0\n"
        if number % 50 == 49:
            side = number // 50 % 2
            script += b"deleteall\nM 644 :%d %s\n" % (side + 1, (OLD, NEW)[side].encode())
    whl.git("fast-import", "--quiet", input=script)
    output, commands = traced("log", "-p", "--ext-diff")
    assert diffs(output) == [(OLD, NEW)] * 10 + [(NEW, OLD)] * 9 + [(None, OLD)]
    assert 3 <= sum(command.startswith("log") for command in commands) <= 7


def test_the_file_is_private_and_is_cleared_later(upgraded, folder):
    Path(".git/info/attributes").write_text(f"{OLD} diff=whl\n")
    piped("diff", "HEAD~1")  # the second call never comes, so the file stays
    (left,) = folder.iterdir()
    assert [stat.S_IMODE(path.stat().st_mode) for path in (folder, left)] == [0o700, 0o600]
    Path(".git/info/attributes").write_text("*.whl diff=whl\n")
    piped("diff", "HEAD~1")
    assert not folder.exists()


@pytest.mark.parametrize("fault", ["link", "open to others", "file"])
def test_a_folder_that_is_not_private_is_not_used(upgraded, folder, fault, monkeypatch):
    monkeypatch.delenv("XDG_RUNTIME_DIR", raising=False)
    target = folder if fault == "open to others" else Path.home() / "target"
    target.mkdir()
    target.chmod(0o777 if target == folder else 0o700)
    os.utime(target, (1, 1))
    if fault == "link":
        folder.symlink_to(target)
    if fault == "file":
        folder.touch()
    assert diffs(piped("diff", "HEAD~1")) == UNPAIRED
    assert target.stat().st_mtime == 1
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(Path.home()))
    assert diffs(piped("diff", "HEAD~1")) == [(OLD, NEW)]
