"""Past a limit the output names it, and never calls a member unchanged."""

import random
import zlib

import hard_texts
import odd_wheels
import pytest
import whl
from mkwheel import build


def numbered(count, word="line"):
    return "".join(f"{word} {number}\n" for number in range(count))


def first_member(wheels, **options):
    wheel = whl.diff(*wheels, **options)
    return wheel["members"][0], [f["message"] for f in whl.findings(wheel, "not-compared")]


@pytest.mark.parametrize(
    "key", ["maxTextBytes", "maxTextLines", "maxMemberBytes", "maxUnpackedBytes"]
)
def test_a_member_past_a_limit(upgrade, key):
    wheels = upgrade({"d/a.py": numbered(9000)}, {"d/a.py": numbered(9001)})
    member, messages = first_member(wheels)
    assert (member["added"], messages) == (1, [])
    member, messages = first_member(wheels, **whl.config(**{key: "8k"}))
    assert (member["status"], member["added"]) == ("changed", None)
    assert messages[0].startswith("d/a.py: ") and f"whl.{key}" in messages[0]


def test_streamed_members_are_compared_to_the_last_byte(upgrade):
    data = bytes(300_000)
    old, new = {"d/a": data + b"1", "d/same": data}, {"d/a": data + b"2", "d/same": data}
    wheel = whl.diff(*upgrade(old, new, new_level=1), **whl.config(maxMemberBytes="1k"))
    assert [m["new_path"] for m in wheel["members"] if m["binary"]] == ["d/a"]
    assert whl.warnings(wheel) == []


def test_too_many_members(upgrade):
    wheels = upgrade({}, {f"d/{number}": "" for number in range(20)})
    assert "more than 10 entries (whl.maxMembers)" in whl.text(
        "diff", *wheels, status=2, **whl.config(maxMembers=10)
    )


def test_too_many_hunks(upgrade):
    old = {f"d/{number}.py": numbered(100) for number in range(9)}
    new = {f"d/{number}.py": numbered(100, "other") for number in range(9)}
    wheel = whl.diff(*upgrade(old, new), **whl.config(maxHunkBytes="8k"))
    counts = [member["added"] for member in wheel["members"][:9]]
    assert counts[0] == 100 and counts[-1] is None
    assert "whl.maxHunkBytes" in whl.findings(wheel, "not-compared")[0]["message"]


def test_a_rename_search_past_its_limit(upgrade):
    wheels = upgrade({"d/a.py": numbered(100)}, {"d/b.py": numbered(101)})
    assert "RENAMED  d/{a.py → b.py}" in whl.text("diff", *wheels)
    output = whl.text("diff", *wheels, **whl.config(maxRenameSteps=10))
    assert "whl.maxRenameSteps" in output and "ADDED    d/b.py" in output


def coin_tosses(seed):
    return "".join(random.Random(seed).choices(["a\n", "b\n"], k=600_000))


def long_lines_first(seed):
    """xdiff makes its table for as many lines as the first ones suggest."""
    return ("x" * 30_000 + "\n") * 256 + numbered(900_000, str(seed))


@pytest.mark.parametrize("text", [coin_tosses, long_lines_first])
def test_text_that_would_keep_xdiff_busy(upgrade, text):
    member, messages = first_member(
        upgrade({"d/a": text(0)}, {"d/a": text(1)}, old_level=1, new_level=1)
    )
    assert member["added"] is None and "whl.maxDiffSteps" in messages[0]


@pytest.mark.parametrize("options", [[], ["-w"]])
def test_lines_that_were_made_to_have_one_hash_are_compared(upgrade, options):
    wheels = upgrade(*({"d/a": hard_texts.one_bucket(side)} for side in (0, 1)))
    member = whl.diff(*wheels, *options)["members"][0]
    assert (member["added"], member["deleted"]) == (2**15, 2**15)


def test_a_large_text_with_few_changes_is_compared(upgrade):
    old = numbered(200_000)
    member, _ = first_member(
        upgrade({"d/a": old}, {"d/a": old.replace("000\n", "\n")}, old_level=1, new_level=1)
    )
    assert (member["added"], member["deleted"]) == (199, 199)


@pytest.mark.skipif(whl.SANITIZED, reason="a sanitizer needs a large address space")
def test_lack_of_memory_never_reads_as_unchanged():
    name = "demo-1.0-py3-none-any.whl"
    old = build(f"1/{name}", {"a.txt": numbered(400_000), "{dist-info}/RECORD": ""}, level=1)
    new = build(f"2/{name}", {"a.txt": numbered(400_000, "x"), "{dist-info}/RECORD": ""}, level=1)
    sides = [word for path in (old, new) for word in (path, "0" * 40, "100644")]
    outcomes = set()
    for cap in 30, 40, 60, 80, 100, 130, 160, 220, 1000:
        output = whl.text("driver", "--", name, *sides, **whl.memory_cap(cap))
        shown = output.count("\n+x ") == 400_000
        assert shown or "not compared" in output, cap
        outcomes.add(shown)
    assert outcomes == {True, False}


def test_entries_that_share_one_stream_are_not_all_unpacked(tmp_path):
    data = random.Random(0).randbytes(50_000)
    first = odd_wheels.Member(b"d/0", data, odd_wheels.STORED)
    shared = {"raw": data, "size": len(data), "crc": zlib.crc32(data), "offset": 0}
    twins = [
        odd_wheels.Member(b"d/%d" % n, method=odd_wheels.STORED, **shared) for n in range(1, 50)
    ]
    path = tmp_path / odd_wheels.WHEEL_NAME
    path.write_bytes(odd_wheels.archive([first, *twins]))
    assert len(whl.findings(whl.diff(None, path), "member-unreadable")) > 40
