"""The real upgrades, committed as a user would, read as one diff by every route."""

import re
import shutil
from pathlib import Path

import pytest
import whl
from git_views import by_commit, commit, diffs, in_order, new_repository, paged, piped
from real_wheels import PAIRS


def commit_upgrades(pairs):
    new_repository()
    whl.git("config", "core.compression", "0")
    for old, _ in pairs:
        shutil.copy(old, ".")
    commit()
    for old, new in pairs:
        Path(old.name).unlink()
        shutil.copy(new, ".")
    commit()
    return in_order((old.name, new.name) for old, new in pairs)


@pytest.mark.parametrize("name", PAIRS)
def test_an_upgrade_is_one_diff(name):
    expected = commit_upgrades([PAIRS[name]])
    direct = whl.text("diff", *PAIRS[name])
    members = direct[direct.index(" Files changed") :]
    for output in (
        piped("diff", "HEAD~1"),
        piped("log", "-p", "-1", "--ext-diff"),
        paged("show"),
    ):
        assert diffs(output) == expected
        # The one line that only a reader of git's own output needs.
        output = re.sub(r"(?m)^ Git's own commands do not take these options;.*\n", "", output)
        assert output.count(members) == 1


def test_a_log_on_a_terminal_is_the_drivers():
    ((old, _),) = expected = commit_upgrades([PAIRS["requests"]])
    assert by_commit(paged("log", "-p")) == [expected, [(None, old)]]
    assert by_commit(piped("log", "-p", "--ext-diff")) == [expected, [(None, old)]]


def test_three_platforms_share_their_python_changes():
    expected = commit_upgrades([PAIRS[name] for name in PAIRS if name.startswith("pillow")])
    assert diffs(piped("diff", "HEAD~1")) == expected
    output = paged("show")
    assert diffs(output) == expected
    assert len(re.findall(r"(?m)^\+\+\+ b/pillow.whl/PIL/Image.py$", output)) == 1
