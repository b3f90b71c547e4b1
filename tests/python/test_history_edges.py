"""Moves and broken wheels in `log` and `review`."""

from pathlib import Path

import pytest
import whl
from mkwheel import build

WHEEL = "demo-1.0-py3-none-any.whl"


def commit():
    whl.git("add", "-A")
    whl.git("commit", "-qm", "change")


@pytest.fixture(autouse=True)
def _repository():
    whl.git("init", "-q")


def test_the_log_tells_of_a_move():
    build(f"v/{WHEEL}", {})
    commit()
    whl.git("mv", "v", "w")
    commit()
    assert whl.text("log").count("Moved from v/ to w/") == 1


def test_only_a_new_unreadable_wheel_is_a_failure():
    Path(WHEEL).write_text("no wheel")
    commit()
    whl.text("review", status=2)
    build(WHEEL, {})
    commit()
    assert "not a zip archive" in whl.text("review")


def test_options_are_placed_for_a_reader_of_gits_own_output():
    build(WHEEL, {"a.py": "x\n" * 3000})
    commit()
    whl.text("install")
    assert "use: git whl review" in whl.git("show", "--ext-diff")
    assert "use: git whl review" not in whl.text("review")
    assert whl.text("review", "HEAD", "--detail=full").count("+x\n") == 3000
