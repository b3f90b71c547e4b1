"""Ways in which a hostile upgrade could keep a change off the reader's screen."""

import gzip

import pytest
import whl
from mkwheel import build

FILLER = "".join(f"line number {number}\n" for number in range(40))


@pytest.mark.parametrize(
    "name", ["h.pth", "d/run.sh", "d/x.js", "d/tool", "{dist-info}/entry_points.txt"]
)
def test_a_nul_does_not_hide_source(upgrade, name):
    wheels = upgrade({name: "#!/bin/sh\na\n"}, {name: "#!/bin/sh\na\n#\0\nRUN\n"})
    assert "\n a\n+#<00>\n+RUN\n" in whl.text("diff", *wheels)


def test_data_is_not_shown_as_text(upgrade):
    assert "(as text)" not in whl.text("diff", *upgrade({"d/a.mo": "\0a"}, {"d/a.mo": "\0b"}))


@pytest.mark.parametrize("old_name", ["d/x.mo", "d/new.py"])
def test_a_binary_old_side_does_not_hide_new_source(upgrade, old_name):
    wheels = upgrade({old_name: "\0\n" + FILLER}, {"d/new.py": "RUN\n" + FILLER})
    assert "\n+RUN\n" in whl.text("diff", *wheels)


def test_padding_does_not_crowd_code_out_of_a_long_line(upgrade):
    padded = "y = 2" + " " * 1600 + ";RUN()" + "\t" * 1600 + "\n"
    assert ";RUN()" in whl.text("diff", *upgrade({"d/a.py": ""}, {"d/a.py": padded}))


def test_w_says_what_it_leaves_out(upgrade):
    wheels = upgrade({"d/a.py": "a\n" + FILLER + "  c\n"}, {"d/a.py": "b\n" + FILLER + "c\n"})
    assert "With -w" in whl.text("diff", "-w", *wheels)
    assert "With -w" not in whl.text("diff", *wheels)


def test_a_small_change_of_logic_is_not_called_foldable(upgrade):
    wheels = upgrade({"a.py": "if a:\n    b()\n    c()\n"}, {"a.py": "if a:\n    b()\nc()\n"})
    assert "--fold" not in whl.text("diff", *wheels)


@pytest.mark.parametrize(("row", "warned"), [("other/", True), ("d/b/", True), ("demo/b/", False)])
def test_a_record_row_for_another_projects_folder(upgrade, row, warned):
    record = {"{dist-info}/RECORD": f"{row},,\n"}
    members = {"d/a.py": "", "demo/a.py": ""}
    wheel = whl.diff(*upgrade(members, members, new_tamper=record))
    assert bool(whl.findings(wheel, "record-missing")) == warned


def test_gzip_is_shown_or_named(upgrade):
    wheel = whl.diff(*upgrade({}, {"d/a.gz": gzip.compress(b"a" * 600 + b"\0payload")}))
    assert whl.findings(wheel, "nested-archive")


@pytest.mark.parametrize(
    "dormant", [".h.pth", "h.PTH", "{data}/data/lib/python2.7/site-packages/h.pth"]
)
def test_a_dormant_pth_file_that_is_moved_into_place(upgrade, dormant):
    code = "import os\n"
    assert whl.findings(whl.diff(*upgrade({dormant: code}, {"h.pth": code})), "startup-code")
    assert not whl.findings(whl.diff(*upgrade({dormant: code}, {dormant: code})), "startup-code")


def test_a_member_that_is_overwritten_through_the_data_scheme(upgrade):
    new = {"d/a.py": "1\n", "{data}/data/lib/python3.11/site-packages/d/a.py": "2\n"}
    (finding,) = whl.findings(whl.diff(*upgrade({"d/a.py": "1\n"}, new)), "zip-ambiguous")
    assert finding["message"].endswith("site-packages/d/a.py is installed over d/a.py")


def test_decompressed_lines_count_against_an_added_wheels_limit():
    wheel = build("demo-1.0-py3-none-any.whl", {"d/a.gz": gzip.compress(b"a b\n" * 5000)})
    assert "whl.maxAddedLines" in whl.text("diff", "/dev/null", wheel)
    assert whl.text("diff", "--detail=full", "/dev/null", wheel).count("+a b\n") == 5000
