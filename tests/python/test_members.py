"""Pairing members and comparing them, on generated wheels."""

import random
import shutil
import zlib

import hard_texts
import odd_wheels
import oracles
import pytest
import whl
from mkwheel import build

LINES = "".join(f"value_{number} = {number}\n" for number in range(40))
OTHER = "".join(f"print('something else', {number})\n" for number in range(40))


def rows(wheel):
    """The members outside .dist-info, as (status, old path, new path, added, deleted)."""
    keys = "status", "old_path", "new_path", "added", "deleted"
    listed = [tuple(member[key] for key in keys) for member in wheel["members"]]
    return [row for row in listed if ".dist-info/" not in (row[1] or row[2])]


def test_each_kind_of_change(upgrade):
    old = {"d/gone.py": OTHER, "d/kept.py": "1\n", "d/edit.py": "a\nb\n", "d/run": "x\n"}
    new = {"d/new.py": LINES, "d/kept.py": "1\n", "d/edit.py": "a\nc\nd\n", "d/run": "x\n"}
    assert rows(whl.diff(*upgrade(old, new, new_executable=["d/run"]))) == [
        ("changed", "d/edit.py", "d/edit.py", 2, 1),
        ("deleted", "d/gone.py", None, 0, 40),
        ("added", None, "d/new.py", 40, 0),
        ("changed", "d/run", "d/run", 0, 0),
    ]


def test_versioned_folders_pair_whatever_they_hold(upgrade):
    wheel = whl.diff(
        *upgrade({"{data}/scripts/run": LINES, "z": ""}, {"{data}/scripts/run": OTHER})
    )
    assert [(m["old_path"], m["new_path"]) for m in wheel["members"]] == [
        ("demo-1.0.data/scripts/run", "demo-1.1.data/scripts/run"),
        ("z", None),
        *[
            (f"demo-1.0.dist-info/{n}", f"demo-1.1.dist-info/{n}")
            for n in ("METADATA", "RECORD", "WHEEL")
        ],
    ]


def test_equal_contents_pair_by_name_first_and_empty_ones_never(upgrade):
    old = {"a/one.py": LINES, "a/two.py": LINES, "a/__init__.py": ""}
    new = {"b/three.py": LINES, "b/one.py": LINES, "b/__init__.py": ""}
    assert rows(whl.diff(*upgrade(old, new))) == [
        ("deleted", "a/__init__.py", None, 0, 0),
        ("added", None, "b/__init__.py", 0, 0),
        ("renamed", "a/one.py", "b/one.py", 0, 0),
        ("renamed", "a/two.py", "b/three.py", 0, 0),
    ]


def test_renames_by_similarity_are_gits(upgrade):
    chance = random.Random(1)
    old, new = {}, {}
    for number in range(40):
        lines = [f"name_{chance.random()}\n" for _ in range(30)]
        old[f"a/m{number}.py"] = "".join(lines)
        kept = [line if chance.random() < number / 40 else line.upper() for line in lines]
        new[f"b/n{number}.py"] = "".join(kept)
    wheels = upgrade(old, new)
    oracles.unpack(wheels[0], "old")
    oracles.unpack(wheels[1], "new")
    listed = whl.git("diff", "--no-index", "--name-status", "-M", "old/a", "new/b", status=1)
    theirs = {
        (a[4:], b[4:]) for _, a, b in (r.split("\t") for r in listed.splitlines() if r[0] == "R")
    }
    assert 10 < len(theirs) < 30
    assert {row[1:3] for row in rows(whl.diff(*wheels)) if row[0] == "renamed"} == theirs


def test_the_same_crc_and_size_is_not_the_same_content(upgrade):
    other = odd_wheels.same_crc(LINES.encode())
    assert (zlib.crc32(other), len(other)) == (zlib.crc32(LINES.encode()), len(LINES))
    wheels = upgrade({"d/a.py": LINES}, {"d/a.py": LINES}, new_tamper={"d/a.py": other})
    assert rows(whl.diff(*wheels)) == [("changed", "d/a.py", "d/a.py", 1, 1)]


def test_repacked_and_identical():
    name = "demo-1.0-py3-none-any.whl"
    first = build(f"1/{name}", {"a.py": LINES, "b.py": OTHER})
    second = build(f"2/{name}", {"a.py": LINES, "b.py": OTHER}, level=0, year=2001)
    assert whl.diff(first, second, "--exit-code")["status"] == "repacked"
    assert whl.diff(first, first, "--exit-code")["status"] == "identical"
    assert "repacked" in whl.text("diff", first, second)


@pytest.mark.parametrize("options", [[], ["-U1"], ["-U7"], ["-w"]])
def test_random_edits_give_gits_hunks_and_a_patch_that_applies(upgrade, options):
    wheels = upgrade(*hard_texts.random_edits(), new_executable=["d/7.py"])
    assert oracles.check_patch(*wheels, *options) > 80


@pytest.mark.parametrize("options", [[], ["-U1"], ["-U7"], ["-w"]])
def test_one_changed_line_gives_gits_hunk(upgrade, options):
    assert oracles.check_patch(*upgrade(*hard_texts.one_changed_line()), *options) > 70


def test_white_space_that_w_hides_is_named(upgrade):
    wheels = upgrade({"d/a.py": "a = 1\n"}, {"d/a.py": "a  =  1\n"})
    assert "d/a.py +0 -0 (white space only, hidden by -w)" in whl.text("diff", "-w", *wheels)


def test_a_bidirectional_control_is_found_only_in_added_lines(upgrade):
    marked = "a = 1  # \u202e\n"
    old = {"d/kept.py": marked + LINES, "d/new.py": LINES, "d/ar.po": ""}
    new = {"d/kept.py": marked + OTHER, "d/new.py": LINES + marked, "d/ar.po": marked}
    wheels = upgrade(old, new)
    (finding,) = whl.findings(whl.diff(*wheels, "--stat"), "bidi-control")
    assert finding["message"] == "d/new.py: 1 added line, first U+202E on line 41"
    assert "+a = 1  # <U+202E>\n" in whl.text("diff", *wheels)


@pytest.mark.skipif(
    not shutil.which("strace") or whl.SANITIZED, reason="needs strace and a plain build"
)
def test_no_file_is_created(upgrade):
    wheels = upgrade({"d/a.py": LINES}, {"d/a.py": OTHER})
    trace = whl.run("strace", "-f", "-e", "trace=%file,memfd_create", whl.PROGRAM, "diff", *wheels)
    calls = trace.stderr.decode()
    assert str(wheels[1]) in calls
    writing = (
        "O_CREAT",
        "O_TMPFILE",
        "O_WRONLY",
        "creat(",
        "mkdir",
        "rename",
        "mknod",
        "memfd",
        " link",
    )
    assert [call for call in calls.splitlines() if any(word in call for word in writing)] == []
