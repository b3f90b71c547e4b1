"""The formats for programs: patch and numstat against git, and JSON."""

import hashlib
import os
import random
import zipfile
from pathlib import Path

import pytest
import whl


def unpack(wheel, folder):
    with zipfile.ZipFile(wheel) as archive:
        for info in archive.infolist():
            os.chmod(archive.extract(info, folder), info.external_attr >> 16)


def tree(folder):
    return {
        path.relative_to(folder): (path.read_bytes(), bool(path.stat().st_mode & 0o100))
        for path in Path(folder).rglob("*")
        if path.is_file()
    }


def lines_of(word):
    return "".join(f"{word} {number}\n" for number in range(30))


@pytest.fixture
def every_change(upgrade):
    noise = random.Random(1).randbytes
    moved = b"\0" + noise(300)
    old = {"empty/gone": "", "text/gone": "bye\n", "bin/gone": b"\0x", "bin/moved": moved}
    new = {"empty/new": "", "text/new": "hi", "bin/new": b"\0" + noise(9000), "bin/to": moved}
    for path, before, after in [
        ("mode only", "x\n", "x\n"),
        ("mode.bin", b"\0a", b"\0b"),
        ("crlf", b"a\r\nb\r\n", b"a\r\nc\r\n"),
        ("newline", "a\n", "a"),
        ("bytes", b"def f():\xff\n\n\n\n\n1\n", b"def f():\xff\n\n\n\n\n\x1b2\n"),
        ("to binary", "text\n", b"\0"),
        ("emptied.bin", b"\0", b""),
        ('q"uo\\te\té\n', "1\n", "2\n"),
    ]:
        old[path], new[path] = before, after
    for before, after in [
        ("a/b/c.py", "a/d/c.py"),
        ("e/f.py", "e/g/f.py"),
        ("h/i/j.py", "h/j.py"),
        ("k.py", "l/k.py"),
        ("m/n.py", "m/o p.py"),
        ("r/é.py", "r/s.py"),
    ]:
        old[before], new[after] = lines_of(before), lines_of(before) + "more\n"
    old["{dist-info}/RECORD"] = new["{dist-info}/RECORD"] = None
    return upgrade(old, new, new_executable=["mode only", "mode.bin", "text/new"])


def patch_of(*arguments):
    return whl.run(whl.PROGRAM, "diff", "--format=patch", *arguments).stdout


def test_the_patch_applies_both_ways(every_change):
    old, new = every_change
    for wheel, folder in (old, "old"), (new, "new"), (old, "work"):
        unpack(wheel, folder)
    patch = patch_of(old, new)
    whl.git("apply", input=patch, cwd="work")
    assert tree("work") == tree("new")
    whl.git("apply", "-R", input=patch, cwd="work")
    assert {k: v[0] for k, v in tree("work").items()} == {k: v[0] for k, v in tree("old").items()}


def test_numstat_is_gits(every_change):
    trees = []
    whl.git("init", "-q", "--bare", "repository")
    for wheel in every_change:
        unpack(wheel, wheel.stem)
        git = ["--git-dir=repository", f"--work-tree={wheel.stem}"]
        whl.git(*git, "add", "-A")
        trees.append(whl.git(*git, "write-tree").strip())
    expected = whl.git("--git-dir=repository", "diff", "--numstat", "-M", *trees)
    actual = whl.text("diff", "--format=numstat", *every_change)

    def rows(output):
        # Git takes two empty files for a rename.
        return sorted(row for row in output.splitlines() if "empty/" not in row)

    assert rows(actual) == rows(expected)


def test_a_patch_with_a_gap_is_refused_whole(upgrade):
    old, new = upgrade({"a": "1\n", "b": b"\0a"}, {"a": "2\n", "b": b"\0b"}, new_level=0)
    new.write_bytes(new.read_bytes().replace(b"b\0b", b"b\0c", 1))
    unpack(old, "work")
    before = tree("work")
    patch = patch_of(old, new)
    assert b"missing from the patch" in patch
    whl.git("apply", input=patch, cwd="work", status=128)
    assert tree("work") == before


def test_json_keeps_every_byte(upgrade):
    line = bytes(range(1, 256)).replace(b"\n", b"") + "\u202e\u2028\x85\U000e0041 é😀".encode()
    line += b"\xed\xa0\x80" + b"x" * 9000
    wheels = upgrade({"t": "a\n"}, {"t": line})
    output = whl.text("diff", "--format=json", *wheels)
    assert output.replace("\n", "").isprintable() and "é😀" in output
    member = whl.validated(output)["wheels"][0]["members"][0]
    assert member["new"]["size"] == len(line)
    assert member["hunks"] == [
        {
            "header": "@@ -1 +1 @@",
            "lines": [
                "-a",
                "+" + line.decode(errors="surrogateescape"),
                "\\ No newline at end of file",
            ],
        }
    ]


def test_json_of_binary_hidden_and_filtered_members(upgrade):
    wheels = upgrade({"a": b"\0a", "b": "1\n", "c": "1\n"}, {"a": b"\0b", "b": "2\n", "c": "2\n"})
    a, b, c = whl.diff(*wheels, "--exclude=b", "--", "a", "b")["members"][:3]
    assert (a["binary"], a["added"], a["deleted"], a["hunks"]) == (True, None, None, [])
    assert a["new"]["sha256"] == hashlib.sha256(b"\0b").hexdigest()
    assert (b["hidden_by"], b["added"], b["filtered"]) == ("--exclude=b", 1, False)
    assert (c["hidden_by"], c["added"], c["filtered"]) == (None, 1, True)


def test_json_has_the_wheels_digests_and_a_findings_lines(upgrade):
    wheels = upgrade({"a.py": "x = 1\n"}, {"a.py": "x = 1\ny = '\u202e'\n"})
    wheel = whl.diff(*wheels, "--accept=bidi-control")
    digests = [hashlib.sha256(path.read_bytes()).hexdigest() for path in wheels]
    assert [wheel[side]["sha256"] for side in ("old", "new")] == digests
    (finding,) = whl.findings(wheel, "bidi-control")
    assert (finding["lines"], finding["old_lines"], finding["accepted"]) == ([2, 2], None, True)
