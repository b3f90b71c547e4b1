"""An archive inside a wheel is compared as the wheel's own members are."""

import gzip
import io
import random
import tarfile
import zipfile
from pathlib import Path

import folded
import inside
import mkwheel
import pytest
import self_holding
import whl

LINES = [f"line{number} = {number}\n" for number in range(40)]
OLD, NEW = "".join(LINES), "".join([*LINES[:20], "changed = 1\n", *LINES[21:]])
CHANGE = ["-line20 = 20", "+changed = 1"]


def shown(wheels, *options):
    """The changed lines of each member inside an archive."""
    sections = folded.sections(whl.text("diff", *wheels, *options))
    lines = {
        path: [o + text for o, _, _, text in rows if o != " " and " sha256 " not in text]
        for path, rows in sections.items()
        if "!/" in path
    }
    return {path: changed for path, changed in lines.items() if changed}


def inner(wheel):
    return [m for outer in wheel["members"] for m in outer.get("members", [])]


def inner_wheel(version, members, **options):
    path = mkwheel.build(f"inner/pip-{version}-py3-none-any.whl", members, **options)
    return {f"demo/{path.name}": path.read_bytes()}


@pytest.mark.parametrize("outer", inside.ARCHIVES)
def test_a_changed_line_shows_alone_on_two_levels(upgrade, outer):
    def side(text):
        members = {f"b.{k}": pack({"c.py": text, "d": OLD}) for k, pack in inside.ARCHIVES.items()}
        members |= {f"e.py.{k}": pack(text.encode()) for k, pack in inside.STREAMS.items()}
        return {f"demo/x.{outer}": inside.ARCHIVES[outer]({**members, "a.py": text, "same": OLD})}

    paths = ["a.py", *(f"b.{k}!/c.py" for k in inside.ARCHIVES)]
    paths += [f"e.py.{k}!/e.py" for k in inside.STREAMS]
    wheels = upgrade(side(OLD), side(NEW))
    assert shown(wheels) == {f"demo/x.{outer}!/{path}": CHANGE for path in paths}
    wheel = whl.diff(*wheels)
    assert whl.findings(wheel, "nested-archive")[0]["member"] == f"demo/x.{outer}"
    assert not whl.warnings(wheel)
    assert "!/" not in whl.text("diff", "--format=numstat", *wheels)
    assert "a.py" not in whl.text("diff", "--format=patch", *wheels).split("GIT binary")[0]


@pytest.mark.parametrize("form", [tarfile.USTAR_FORMAT, tarfile.GNU_FORMAT, tarfile.PAX_FORMAT])
def test_a_tar_has_the_members_that_python_reads(upgrade, form):
    generator = random.Random(form)
    longest = 20 if form == tarfile.USTAR_FORMAT else 90
    members = {
        "dé/" * generator.randrange(longest) + f"f{number}": {
            "data": generator.randbytes(generator.choice([0, 1, 511, 512, 513])),
            "mode": generator.choice([0o644, 0o755]),
        }
        for number in range(40)
    }
    members |= {"folder": {"type": tarfile.DIRTYPE}, "./dotted": "x"}
    data = inside.tar_of(members, form)
    with tarfile.open(fileobj=io.BytesIO(data)) as archive:
        expected = {
            "demo/x.tar!/" + info.name.removeprefix("./"): (info.size, f"100{info.mode:o}")
            for info in archive
            if info.isfile()
        }
    members = inner(whl.diff(*upgrade({}, {"demo/x.tar": data})))
    assert {m["new_path"]: (m["new"]["size"], m["new"]["mode"]) for m in members} == expected


def test_a_link_that_points_elsewhere_shows(upgrade):
    def side(target):
        return {"demo/x.tar": inside.tar_of({"l": {"type": tarfile.SYMTYPE, "linkname": target}})}

    far = "far/" * 50
    assert shown(upgrade(side("a"), side(far))) == {
        "demo/x.tar!/l": ["-symbolic link to a", f"+symbolic link to {far}"]
    }


def test_the_script_before_a_zip_shows_without_the_zip(upgrade):
    sides = ({"demo/run": inside.zip_of({"a": OLD}, b"#!/bin/%s\n" % s)} for s in (b"sh", b"zsh"))
    text = whl.text("diff", *upgrade(*sides))
    assert "-#!/bin/sh\n+#!/bin/zsh\n" in text and "same members inside" in text
    assert "PK" not in text


def test_inner_wheels_pair_across_versions_and_get_every_check(upgrade):
    old = inner_wheel("9.0", {"pip/a.py": "old"}) | inner_wheel("24.2", {"pip/a.py": OLD})
    new = inner_wheel("24.3", {"pip/a.py": NEW, "hook.pth": "import pip\n"})
    wheels = upgrade(old, new)
    (path,) = new
    assert shown(wheels)[f"{path}!/pip/a.py"] == CHANGE
    assert "pip 24.2 → 24.3" in whl.text("diff", *wheels, "--fail-on=warning", status=1)
    wheel = whl.diff(*wheels)
    assert [(f["id"], f["member"]) for f in whl.warnings(wheel)] == [
        ("startup-code", f"{path}!/hook.pth")
    ]
    statuses = [m["status"] for m in wheel["members"] if ".dist-info" not in (m["new_path"] or "")]
    assert statuses == ["deleted", "added", "deleted"]


def test_other_archives_get_only_the_checks_of_content(upgrade):
    members = {"hook.pth": "import x\n", "a.py": "s = '\u202e'\n", "../up": ""}
    wheel = whl.diff(*upgrade({}, {"demo/x.zip": inside.zip_of(members)}))
    assert [f["member"] for f in whl.findings(wheel, "bidi-control")] == ["demo/x.zip!/a.py"]
    assert whl.findings(wheel, "zip-unusual") and not whl.warnings(wheel)


def test_globs_and_exclusions_reach_inside(upgrade):
    sides = ({"demo/x.zip": inside.zip_of({"a.py": text, "b.txt": text})} for text in (OLD, NEW))
    wheels = upgrade(*sides)
    assert list(shown(wheels, "--", "*.py")) == ["demo/x.zip!/a.py"]
    assert list(shown(wheels, "--exclude=*.py")) == ["demo/x.zip!/b.txt"]
    assert len(shown(wheels, "--", "demo/x.zip")) == 2
    assert not shown(wheels, "--exclude=*.zip")
    assert whl.text("diff", "--format=numstat", *wheels, "--", "*.py") == ""


def test_a_glob_for_a_member_without_a_row_selects_its_archive(upgrade):
    def side(text, date, **more):
        members = {
            "n.txt.gz": gzip.compress(text.encode()),
            "same.txt.gz": gzip.compress(b"same", mtime=date),
            "kept.dat": inside.zip_of({"k": ""}),
            "mid.zip": inside.zip_of({"m": text}),
            **more,
        }
        return {**members, "x.zip": inside.zip_of(members)}

    gone = inside.zip_of({"a.py": "", "b.tar": inside.tar_of({"c": ""})})
    wheels = upgrade(side(OLD, 1, gone=gone, plain=gone), side(NEW, 2, plain="text"))
    for start in "", "x.zip!/":
        for glob, expected in [
            ("n.txt.gz!/n.txt", ["n.txt.gz"]),
            ("gone!/b.tar!/c", ["gone"]),
            ("plain!/a.py", ["plain"]),
            ("mid.zip", ["mid.zip", "mid.zip!/m"]),
            ("same.txt.gz!/same.txt", []),
            ("kept.dat!/k", []),
        ]:
            options = "--exit-code", "--", f"./{start}{glob}"
            done = whl.run(
                whl.PROGRAM, "diff", "--format=json", *wheels, *options, status=len(expected[:1])
            )
            rows = whl.validated(done.stdout)["wheels"][0]["members"]
            for row in rows:
                rows += row.get("members", [])
            assert [r["old_path"] for r in rows if not r["filtered"]] == [
                start + path for path in expected
            ]
            assert done.stderr == b""
        assert "\n+changed = 1\n" in whl.text("diff", *wheels, "--", f"{start}n.txt.gz!/n.txt")
    assert whl.text("diff", "--format=numstat", *wheels, "--", "*.txt") == ""
    assert "diff --git" not in whl.text("diff", "--format=patch", *wheels, "--", "*.txt")


@pytest.mark.parametrize("suffix", inside.ARCHIVES)
def test_a_damaged_archive_says_why_it_is_closed(upgrade, suffix):
    data = inside.ARCHIVES[suffix]({"a": random.Random(0).randbytes(3000)})
    wheels = upgrade({}, {"demo/x": data[:2000].removeprefix(b"#!/usr/bin/env python3\n")})
    assert "not opened: " in whl.text("diff", *wheels)
    assert whl.findings(whl.diff(*wheels), "nested-archive")


def nest(levels, copies=1, data=b"x"):
    for _ in range(levels):
        data = inside.zip_of({f"{number}.zip": data for number in range(copies)})
    return data


def many_entries():
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for number in range(1000):
            archive.writestr(zipfile.ZipInfo(str(number)), "")
    return nest(2, 30, data.getvalue())


HOSTILE = {
    "deep": lambda: nest(60),
    "wide": lambda: nest(3, 16, inside.zip_of({"zeros": bytes(1 << 20)})),
    "entries": many_entries,
    **{name: lambda p=pack: p(bytes(1 << 20)) * 4000 for name, pack in inside.STREAMS.items()},
}


@pytest.mark.parametrize("name", HOSTILE)
def test_past_a_limit_the_finding_says_what_was_not_opened(upgrade, name):
    wheels = upgrade({}, {"demo/x": HOSTILE[name]()})
    wheel = whl.diff(*wheels, **({} if whl.SANITIZED else whl.memory_cap(1024)))
    found = whl.findings(wheel, "not-compared")
    assert 1 <= len(found) <= 4
    assert found[0]["member"].startswith("demo/x") and "is not opened: " in found[0]["message"]


def test_an_archive_that_holds_itself_ends_at_the_depth_limit(upgrade):
    data = self_holding.build()
    assert zipfile.ZipFile(io.BytesIO(data)).read("a.zip") == data
    (found,) = whl.findings(whl.diff(*upgrade({}, {"demo/a.zip": data})), "not-compared")
    assert found["member"] == "demo/a.zip" + "!/a.zip" * 4


def test_four_levels_are_opened(upgrade):
    sides = ({"demo/x": nest(4, data=text)} for text in (OLD, NEW))
    assert shown(upgrade(*sides)) == {"demo/x" + "!/0.zip" * 4: CHANGE}


def test_all_levels_share_the_wheels_budget(upgrade):
    wheels = upgrade({}, {"demo/x.tar.gz": gzip.compress(inside.tar_of({"a": OLD * 300}))})
    assert not whl.warnings(whl.diff(*wheels))
    assert Path(wheels[1]).stat().st_size < 10_000
    (found,) = whl.warnings(whl.diff(*wheels, **whl.config(maxUnpackedBytes="100k")))
    assert "whl.maxUnpackedBytes" in found["message"]
