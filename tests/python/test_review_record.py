"""RECORD is verified, and its hunks shrink to what the members do not explain."""

import base64
import hashlib
import zipfile
from pathlib import Path

import mkwheel
import odd_wheels
import pytest
import whl
from reviewing import summary

RECORD = "{dist-info}/RECORD"
DATA = b"\xfb contents\n"
IDS = "record-mismatch", "record-unlisted", "record-missing", "record-unverified"


def encoded(algorithm="sha256", encode=base64.urlsafe_b64encode):
    return f"{algorithm}={encode(hashlib.new(algorithm, DATA).digest()).decode()}"


GOOD = encoded().rstrip("=")
SIZE = len(DATA)


def with_rows(version, rows, name="demo/a", change=str):
    """A wheel with the member `name`, whose RECORD has `rows` in place of that member's row."""
    path = mkwheel.build(f"demo-{version}-py3-none-any.whl", {})
    with zipfile.ZipFile(path) as archive:
        own_rows = archive.read(f"demo-{version}.dist-info/RECORD").decode()
    return mkwheel.build(path, {name: DATA, RECORD: change(f"{rows}\n{own_rows}")})


def record_findings(wheel):
    return summary(whl.diff(None, wheel), *IDS)


def record_section(*arguments):
    """RECORD's row in the text, and the lines of its hunks."""
    lines = whl.text("diff", *arguments).splitlines()
    (row,) = (line for line in lines if "/RECORD +" in line)
    body, inside = [], False
    for line in lines:
        if line.startswith("diff --git"):
            inside = line.endswith("/RECORD")
        elif inside and line[:1] in "@+-" and line[:3] not in ("+++", "---"):
            body.append(line)
    return row, body


@pytest.mark.parametrize(
    "name, rows",
    [
        ("demo/a", f"demo/a,{encoded()},{SIZE}"),
        ("demo/a", f"demo/a,{encoded('sha512', base64.b64encode)},{SIZE}"),
        ("demo/a", f"demo/a,{encoded('sha384')},{SIZE}"),
        ("demo/a", f"demo/a,{encoded('SHA512')},{SIZE}"),
        ("demo/a", f'demo/a,"sha3"{encoded("sha384")[4:]},{SIZE}'),
        ("demo/a", f"demo/a,{encoded('sha256', base64.b16encode)},{SIZE}"),
        ("demo/a", f'"demo/a","{GOOD}",""'),
        ("demo/a", f"demo/,,\ndemo/empty/,,0\ndemo,,\n./demo/a,{GOOD},{SIZE}"),
        ("demo/a", f"demo\\a,{GOOD},{SIZE}"),
        ("demo\\a", f"demo/a,{GOOD},{SIZE}"),
        ("demo/\u00e9", f"demo/e\u0301,{GOOD},{SIZE}"),
        ("demo/a,b", f"demo/a,b,{GOOD},{SIZE}"),
        ('demo/a,"b', f'"demo/a,""b",{GOOD},{SIZE}'),
    ],
)
def test_what_builders_write_is_accepted(name, rows):
    assert record_findings(with_rows("1.0", rows, name)) == []


def test_line_endings_and_a_byte_order_mark_are_accepted():
    def as_on_windows(text):
        return "\ufeff" + text.replace("\n", "\r\n").rstrip()

    assert record_findings(with_rows("1.0", f"demo/a,{GOOD},{SIZE}", change=as_on_windows)) == []


@pytest.mark.parametrize(
    "rows, expected",
    [
        (f"demo/a,sha256={'A' * 43},{SIZE}", "mismatch: demo/a (another digest)"),
        (f"demo/a,sha512={'0' * 128},{SIZE}", "mismatch: demo/a (another digest)"),
        (f"demo/a,{GOOD[:-1]},{SIZE}", "mismatch: demo/a (malformed digest)"),
        (f"demo/a,{GOOD},1", f"mismatch: demo/a (size {SIZE}, not 1)"),
        (f"demo/a,{GOOD},{SIZE}\ndemo/a,,1", f"mismatch: demo/a (size {SIZE}, not 1)"),
        ("", "unlisted: demo/a"),
        (f"demo/a,{GOOD},{SIZE}\ndemo/b,,", "missing: demo/b"),
        (f"demo/a,{GOOD},{SIZE}\n../../bin/,,", "missing: ../../bin/"),
        (f"demo/a,{encoded('md5')},{SIZE}", "unverified: demo/a (RECORD uses md5)"),
        ("demo/a,,", "unverified: demo/a (no digest in RECORD)"),
    ],
)
def test_faults(rows, expected):
    assert record_findings(with_rows("1.0", rows)) == ["record-" + expected]


def test_only_signatures_may_go_unlisted(upgrade):
    extra = {f"{RECORD}.jws": "", f"{RECORD}.p7s": "", f"{RECORD}.py": "", "demo/RECORD.jws": ""}
    assert summary(whl.diff(*upgrade({}, {}, new_tamper=extra)), *IDS) == [
        "record-unlisted: demo/RECORD.jws",
        "record-unlisted: demo-1.1.dist-info/RECORD.py",
    ]


def test_a_fault_shows_though_both_sides_have_it(upgrade):
    stale = {"a": "edited"}
    wheels = upgrade({"a": "1"}, {"a": "1"}, old_tamper=stale, new_tamper=stale)
    (finding,) = whl.warnings(whl.diff(*wheels))
    assert (finding["id"], finding["member"]) == ("record-mismatch", "a")
    assert [finding["old"], finding["new"]] == [
        mkwheel.record_row("a", data)[1] for data in (b"1", b"edited")
    ]


def test_explained_rows_collapse(upgrade):
    wheels = upgrade({"a": "1", "gone": "2"}, {"a": "3", "new": "4"})
    row, body = record_section(*wheels)
    assert row.endswith("+5 -5 (matches the contents)")
    assert body == []
    assert len(record_section("--record", *wheels)[1]) == 11
    (member,) = (
        m
        for m in whl.diff(*wheels)["members"]
        if m["old_path"] and m["old_path"].endswith("RECORD")
    )
    assert len(member["hunks"][0]["lines"]) == 10


def test_unexplained_rows_are_shown_with_their_line_numbers():
    good = f"demo/a,{GOOD},{SIZE}"
    old = with_rows("1.0", f"{good}\nwas/missing,,")
    new = with_rows("1.1", f'demo/,,\n{good}\ndemo/,,\n"is\nmissing",,')
    row, body = record_section(old, new)
    assert row.endswith("(8 changed lines match the contents; --record shows them)")
    assert body == ["@@ -2 +2,0 @@", "-was/missing,,", "@@ -5,0 +4,2 @@", '+"is', '+missing",,']


def test_a_member_too_large_to_hold_is_verified(upgrade, monkeypatch):
    monkeypatch.setenv("GIT_CONFIG_PARAMETERS", "'whl.maxMemberBytes=1000'")
    members = {"a": "1" * 2000, "b": "2" * 2000}
    wheel = whl.diff(*upgrade({}, members, new_tamper={"b": "3" * 2000}))
    assert summary(wheel, *IDS) == ["record-mismatch: b (another digest)"]


def test_odd_and_unreadable_members_are_no_fault_of_record():
    ids = *IDS, "dist-info-invalid", "name-mismatch", "startup-code"
    # These have no .dist-info, or a member that pip installs under another name than RECORD's.
    excepted = "a_empty_archive", "a_unicode_path"
    checked = 0
    for case, _, data in odd_wheels.cases():
        if case == "b_stale_crc":
            break
        if case not in excepted:
            Path(odd_wheels.WHEEL_NAME).write_bytes(data)
            assert summary(whl.diff(None, odd_wheels.WHEEL_NAME, status=None), *ids) == [], case
            checked += 1
    assert checked > 40


SHARED = " (pip uninstall removes it, with other projects' files)"


@pytest.mark.parametrize(
    "name, row, expected",
    [
        ("google/a", "google/,,", "record-missing: google/" + SHARED),
        ("google/cloud/a", "./google/cloud,,", "record-missing: ./google/cloud" + SHARED),
        ("six/__init__.py", "six/,,", "record-missing: six/" + SHARED),
        ("six,a", f"six,a,{GOOD},{SIZE}", "record-missing: six" + SHARED),
        ("si\nx", f'"si\nx",{GOOD},{SIZE}', "record-missing: six" + SHARED),
        ("demo/a", "demo/,,\fsix/,,", "record-missing: six/"),
        ("demo/a", ",,", "record-missing: a row with no path"),
        ("demo/a", "", "dist-info-invalid: RECORD line 2 is empty, on which pip fails"),
    ],
)
def test_a_new_row_that_pip_acts_on_is_shown_and_a_finding(name, row, expected):
    old = with_rows("1.0", f"demo/a,{GOOD},{SIZE}")
    new = with_rows("1.1", f'"{name}",{GOOD},{SIZE}\n{row}', name)
    found = summary(whl.diff(old, new), "record-missing", "dist-info-invalid")
    assert found[-1].startswith(expected)
    assert any(line.startswith("+") for line in record_section(old, new)[1])


@pytest.mark.parametrize(
    "name, old_row", [("google/a", "google/,,"), ("PIL/__init__.py", "demo,,")]
)
def test_a_folder_that_was_listed_or_is_a_package_is_no_news(name, old_row):
    own = f"{name},{GOOD},{SIZE}"
    old = with_rows("1.0", f"{own}\n{old_row}", name)
    new = with_rows("1.1", f"{own}\n{name.partition('/')[0]}/,,", name)
    assert whl.warnings(whl.diff(old, new)) == []


def test_a_row_that_spells_a_backslash_as_a_slash_names_another_file():
    wheel = with_rows("1.0", f"victim/a,{GOOD},{SIZE}", name="victim\\a")
    assert [f["subject"] for f in whl.findings(whl.diff(None, wheel), *IDS)] == ["victim/a"]
