"""Compressed data that Python refuses or skips, although it unpacks to the right bytes."""

import bz2
import zipfile
import zlib
from pathlib import Path

import odd_wheels as odd
import pytest
import whl
from reviewing import messages

LENGTH_ORDER = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15]


def number(value, width):
    return f"{value:0{width}b}"[::-1]


def packed(bits):
    return (
        int(bits[::-1], 2)
        .to_bytes(len(bits) // 8 + 1, "little")
        .rstrip(b"\0")
        .ljust((len(bits) + 7) // 8, b"\0")
    )


def dynamic(literals, distances, data="0" * 259 + "1"):
    """A last block in which "a" has the code 0 and the end has 1. Lengths are written plainly."""
    lengths = [int(symbol in (ord("a"), 256)) for symbol in range(literals)] + distances
    header = "101" + number(literals - 257, 5) + number(len(distances) - 1, 5) + number(15, 4)
    header += "".join(number(int(symbol < 2), 3) for symbol in LENGTH_ORDER)
    return packed(header + "".join(map(str, lengths)) + data)


# "a", then 258 more by the reserved symbol 286, in the fixed codes.
RESERVED_LENGTH = packed("110" + "10010001" + "11000110" + "00000" + "0000000")
REFUSED = [dynamic(287, [1, 1]), dynamic(257, [1, 1] + [0] * 29), RESERVED_LENGTH]


def repack(data, raw, method=odd.DEFLATE):
    """The path of a wheel that has `raw` for `data`, and the report against a clean one."""
    paths = Path("old", odd.WHEEL_NAME), Path("new", odd.WHEEL_NAME)
    for path, options in zip(paths, ({}, {"raw": raw}), strict=True):
        path.parent.mkdir()
        path.write_bytes(odd.wheel(odd.Member(b"demo/a.txt", data, method, **options)))
    return paths[1], whl.diff(*paths)


@pytest.mark.parametrize("stored_blocks", [0, 1, 3])
@pytest.mark.parametrize("stream", REFUSED, ids=["literals", "distances", "reserved"])
def test_what_python_refuses_is_not_repacked(stream, stored_blocks):
    raw = (b"\0\xff\xff\0\0" + b"x" * 65535) * stored_blocks + stream
    path, wheel = repack(b"x" * 65535 * stored_blocks + b"a" * 259, raw)
    with pytest.raises(zlib.error):
        zipfile.ZipFile(path).read("demo/a.txt")
    assert wheel["status"] == "changed"
    assert messages(wheel, "member-unreadable") == ["demo/a.txt: its compressed data is damaged"]


@pytest.mark.parametrize("distances", [[1, 1], [1], [0]])
def test_odd_codes_that_python_takes_are_repacked(distances):
    path, wheel = repack(b"a" * 259, dynamic(257, distances))
    assert zipfile.ZipFile(path).read("demo/a.txt") == b"a" * 259
    assert wheel["status"] == "repacked"


def test_bytes_after_a_bzip2_stream():
    _, wheel = repack(b"a", bz2.compress(b"a") + b"more", odd.BZIP2)
    assert messages(wheel, "zip-ambiguous") == [
        "demo/a.txt has bytes after the end of its compressed data, which pip skips"
    ]


def test_foreign_bytes_are_named(upgrade):
    old, new = upgrade({}, {})
    data = new.read_bytes()
    start = data.index(b"PK\1\2")
    moved = data[start:-6] + (start + 3).to_bytes(4, "little") + b"\0\0"
    new.write_bytes(data[:start] + b"abc" + moved + b"\0<html>")
    assert sorted(messages(whl.diff(old, new), "zip-unusual")) == [
        "3 foreign bytes after an entry's data, which pip skips",
        "7 foreign bytes after the end record, which pip skips",
    ]
    new.write_bytes(data + bytes(100))
    assert messages(whl.diff(old, new), "zip-unusual") == []
