"""Odd and damaged archives: whatever pip would install differently must show."""

import io
import random
import warnings
import zipfile

import odd_wheels as odd
import pytest
import whl
from odd_cases import LOOK_ALIKES, case_path, cases, compare, write
from odd_wheels import CORE, NEW, OLD, Member


def test_the_driver_and_textconv_survive_every_case():
    options = {} if whl.SANITIZED else whl.memory_cap(1024)
    for old, new in [("base", case) for case in cases()] + LOOK_ALIKES:
        sides = [word for case in (old, new) for word in (case_path(case), "0" * 40, "100644")]
        done = whl.run(whl.PROGRAM, "driver", "--", odd.WHEEL_NAME, *sides, **options)
        assert done.stderr == b"", new
        assert done.stdout.decode().startswith("diff --git") or old == new
        if new != "b_zeros_1gib":
            assert "=== (archive)\nsha256 " in whl.text("textconv", case_path(new), **options)


def with_gap(gap):
    """The base wheel with bytes between its last member and the directory."""
    filler = Member(b"x", listed=False)
    filler.local = lambda: gap
    return odd.archive([*odd.members(), filler])


def wrong_descriptor():
    data = odd.wheel(every={"flags": odd.DESCRIPTOR})
    at = data.index(b"PK\7\10") + 4
    return data[:at] + b"\0\0\0\0" + data[at + 4 :]


def moved_zip64_locator():
    data = odd.archive(odd.members(), zip64=True)
    return data[:-34] + bytes(8) + data[-26:]


MORE_CASES = {
    "file and folder": lambda: odd.wheel(Member(b"demo", b"x")),
    "backslash climbs": lambda: odd.wheel(Member(b"demo\\..\\..\\x.py", b"x")),
    "composed and not": lambda: odd.wheel(
        *(Member(name.encode(), b"x", flags=odd.UTF8) for name in ("\u00e9.py", "e\u0301.py"))
    ),
    "unknown scheme": lambda: odd.wheel(Member(b"demo-1.0.data/other/x", b"x")),
    "hidden entry": lambda: with_gap(Member(CORE, NEW).local()),
    "wrong descriptor": wrong_descriptor,
    "moved locator": moved_zip64_locator,
}


@pytest.mark.parametrize(
    ("case", "finding", "cause"),
    [
        ("b_duplicate", "zip-ambiguous", "demo/core.py is in the archive more than once"),
        ("b_alias", "zip-ambiguous", "demo/./core.py"),
        ("b_alias_case", "zip-ambiguous", "same file as demo/CORE.py"),
        ("b_alias_data", "zip-ambiguous", "purelib/demo/core.py is installed over demo/core.py"),
        ("b_name_nul", "zip-ambiguous", "has a NUL"),
        ("a_unicode_path", "zip-ambiguous", "is named demo/core.py by a Unicode path"),
        ("a_name_utf8_noflag", "zip-ambiguous", "other tools read as demo/café.py"),
        ("b_local_name", "zip-ambiguous", "another name in its local header"),
        ("b_local_only", "zip-ambiguous", "the directory omits an entry"),
        ("b_concatenated", "zip-ambiguous", "archives are joined"),
        ("b_overlap_nested", "zip-ambiguous", "demo/inner.py overlaps demo/outer.bin"),
        ("b_csize_past_end", "zip-ambiguous", "overlaps the central directory"),
        ("b_count_low", "zip-ambiguous", "counts 4 entries, but pip reads 5"),
        ("b_size_large", "zip-ambiguous", "less than its declared size"),
        ("b_size_small_crc", "zip-ambiguous", "more than its declared size"),
        ("b_deflate_slack", "zip-ambiguous", "bytes after the end"),
        ("file and folder", "zip-ambiguous", "both a file and a folder"),
        ("composed and not", "zip-ambiguous", "on Windows or macOS"),
        ("unknown scheme", "zip-ambiguous", "no known scheme"),
        ("hidden entry", "zip-ambiguous", "the directory omits an entry"),
        ("wrong descriptor", "zip-ambiguous", "another size or CRC"),
        ("moved locator", "zip-ambiguous", "zip64 end records disagree"),
        ("b_name_dotdot", "path-unsafe", "../x.py"),
        ("b_name_dotdot_inside", "path-unsafe", "demo/sub/../core.py"),
        ("b_name_absolute", "path-unsafe", "/odd_wheels_absolute.py"),
        ("backslash climbs", "path-unsafe", "on Windows"),
        ("a_backslash", "zip-unusual", "demo\\x.py has a backslash"),
        ("b_bad_crc", "member-unreadable", "demo/core.py: its CRC is wrong"),
        ("b_bad_deflate", "member-unreadable", "demo/core.py: its compressed data is damaged"),
        ("b_encrypted", "member-unreadable", "demo/core.py: it is encrypted"),
        ("a_deflate64", "member-unreadable", "demo/core.py: it is compressed with a method"),
        ("b_truncated_half", "member-unreadable", "truncated"),
    ],
)
def test_the_cause_is_named(case, finding, cause):
    path = write("odd", MORE_CASES[case]()) if case in MORE_CASES else case_path(case)
    messages = [
        found["message"] for found in whl.findings(compare(case_path("base"), path), finding)
    ]
    assert any(cause in message for message in messages), messages


@pytest.mark.parametrize("case", ["b_concatenated", "b_duplicate", "b_alias", "b_name_nul"])
def test_the_member_that_pip_keeps_is_shown(case):
    member = compare(case_path("base"), case_path(case))["members"][0]
    assert (member["new_path"], member["hunks"][0]["lines"][-1]) == ("demo/core.py", "+VALUE = 2")


def test_ordinary_oddities_give_the_same_diff():
    base = case_path("base")

    def changed(method=odd.DEFLATE, **every):
        return odd.members(core=Member(CORE, NEW, method, **every), every=every)

    clean = odd.archive(changed())
    expected = whl.text("diff", base, write("new", clean))
    assert "+VALUE = 2" in expected
    for data in [
        odd.archive(changed(zip64=True), zip64=True),
        odd.archive(changed(flags=odd.DESCRIPTOR)),
        odd.archive(changed(flags=odd.DESCRIPTOR, zip64=True)),
        *(odd.archive(changed(method)) for method in (odd.STORED, odd.BZIP2, odd.LZMA)),
        odd.archive(changed(system=0, attrs=0x20, date=0)[::-1], comment=b"hello"),
        odd.archive([Member(b"demo/", method=odd.STORED), *changed()]),
        b"#!/bin/sh\n" * 9 + clean + bytes(500),
    ]:
        assert whl.text("diff", base, write("new", data)) == expected


def test_damage_stays_local():
    new = write("new", odd.wheel(Member(b"demo/more.py", b"MORE = 1\n"), crc=1))
    wheel = compare(case_path("base"), new)
    assert [(m["new_path"], m["added"]) for m in wheel["members"][:2]] == [
        ("demo/core.py", None),
        ("demo/more.py", 1),
    ]


def test_an_unreadable_side_still_shows_the_other():
    wheel = whl.diff(case_path("b_truncated_half"), case_path("base"), status=2)
    assert wheel["status"] == "unreadable"
    assert [m["new_path"] for m in wheel["members"][:2]] == ["demo/__init__.py", "demo/core.py"]


def test_a_patch_gets_its_warnings_on_standard_error():
    done = whl.run(
        whl.PROGRAM, "diff", "--format=patch", case_path("base"), case_path("b_duplicate")
    )
    assert b"more than once" in done.stderr


def as_zipfile_reads(data):
    try:
        with warnings.catch_warnings(), zipfile.ZipFile(io.BytesIO(data)) as archive:
            warnings.simplefilter("ignore")
            modes = {info.filename: info.external_attr >> 16 for info in archive.infolist()}
            return {
                name: (archive.read(name), mode & 0o170000 == 0o100000 and mode & 0o111 != 0)
                for name, mode in modes.items()
                if not name.endswith("/")
            }
    except Exception:
        return None


def damaged(data, chance):
    data = bytearray(data)
    for _ in range(chance.choice([1, 1, 1, 2, 5])):
        at, kind = chance.randrange(len(data)), chance.random()
        if kind < 0.5:
            data[at] ^= 1 << chance.randrange(8)
        elif kind < 0.8:
            data[at] = chance.choice([0, 1, 0xFF, ord("/"), chance.randrange(256)])
        elif kind < 0.9:
            del data[at : at + chance.randrange(1, 60)]
        else:
            source = chance.randrange(len(data))
            data[at:at] = data[source : source + chance.randrange(1, 200)]
    return bytes(data)


@pytest.mark.parametrize(
    "case",
    ["base", "a_stored", "a_zip64", "a_descriptor", "a_bzip2", "a_lzma", "a_comment", "a_prefix"],
)
def test_random_damage_is_never_silent(case):
    chance = random.Random(case)
    original, reading = case_path(case), as_zipfile_reads(cases()[case])
    variants = [damaged(cases()[case], chance) for _ in range(250)]
    paths = [write(str(number), data) for number, data in enumerate(variants)]
    statuses = whl.tool("statuses", original, *paths).split()
    assert {"repacked", "changed", "unreadable"} <= set(statuses)
    for path, data, status in zip(paths, variants, statuses, strict=True):
        assert status in ("changed", "unreadable") or as_zipfile_reads(data) == reading, path


def test_the_base_reads_as_it_was_written():
    assert as_zipfile_reads(cases()["base"])["demo/core.py"] == (OLD, False)
