"""Moves, broken wheels and what one commit leaves for the next, in `log` and `review`."""

import random
from itertools import pairwise
from pathlib import Path

import pytest
import whl
from mkwheel import build

WHEEL = "demo-1.0-py3-none-any.whl"


def commit():
    whl.git("add", "-A")
    whl.git("commit", "-qm", "change")
    return whl.git("rev-parse", "HEAD").strip()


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


RUN = "import os\ndef run(a): os.system(a)\n"
VERSIONS = {
    "demo/__init__.py": ["", "from . import a\na.run(1)\n", "import other\nother.run(1)\n"],
    "demo/a.py": ["def run(a): pass\n", RUN, "# moved down\n" + RUN, RUN + "run(2)\n"],
    "demo/b.py": [None, RUN, "import demo.tests.c\n"],
    "demo/tests/c.py": [None, "import os\nos.popen(a)\n"],
    "other.py": [None, RUN],
}


@pytest.mark.parametrize("seed", range(3))
def test_a_log_says_of_each_upgrade_what_a_diff_of_it_alone_says(seed):
    choose = random.Random(seed)
    members, wheels = {name: texts[0] for name, texts in VERSIONS.items()}, []
    for number in range(40):
        name = choose.choice(list(VERSIONS))
        members[name] = choose.choice([text for text in VERSIONS[name] if text != members[name]])
        present = {name: text for name, text in members.items() if text is not None}
        whl.git("rm", "-qr", "--ignore-unmatch", "v")
        build(f"v/demo-1.{number}-py3-none-any.whl", present)
        wheels.append(f"{commit()}:v/demo-1.{number}-py3-none-any.whl")

    def said(wheel):
        return wheel["findings"], wheel["members"]

    alone = [said(whl.diff(*pair)) for pair in pairwise(wheels)]
    assert any(finding["id"] == "acts-on-import" for found, _ in alone for finding in found)
    for order, expected in ([], alone[::-1]), (["--reverse"], alone):
        told = whl.report("log", "-p", *order, "HEAD~39..")["wheels"]
        assert [said(wheel) for wheel in told] == expected


def test_a_log_of_more_than_its_cache_holds_says_the_same():
    wheels = []
    for number in range(4):
        whl.git("rm", "-qr", "--ignore-unmatch", "v")
        members = {f"demo/{i}.txt": f"{max(i, number)}\n" + "x" * 3_000_000 for i in range(8)}
        build(f"v/demo-1.{number}-py3-none-any.whl", members)
        wheels.append(f"{commit()}:v/demo-1.{number}-py3-none-any.whl")
    told = whl.report("log", "-p", "-U0", "--reverse", "HEAD~3..")["wheels"]
    alone = [whl.diff(*pair, "-U0") for pair in pairwise(wheels)]
    assert [wheel["members"] for wheel in told] == [wheel["members"] for wheel in alone]
