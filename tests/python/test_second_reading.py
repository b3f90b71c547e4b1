"""libzip reads the directory too. The archives here pass every audit of our own."""

import io
import struct
import zipfile
from pathlib import Path

import pytest
import whl

WHEEL = Path("demo-1.0-py3-none-any.whl")
CENTRAL = b"PK\1\2"


def zip_of(members):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return data.getvalue()


def ambiguities(data):
    WHEEL.write_bytes(data)
    assert zipfile.ZipFile(WHEEL).testzip() is None
    return [f["message"] for f in whl.findings(whl.diff("/dev/null", WHEEL), "zip-ambiguous")]


def hiding(members):
    """An archive of a.py and a member that is a zip of `members`, with offsets that hold outside.

    libzip passes over the outer end record, as a byte follows it, and takes the inner one, whose
    comment reaches to the end of the file.
    """
    outer = zip_of({"a.py": "x = 1\n", "data": ""}) + b"\0"
    start = outer.index(CENTRAL)
    with zipfile.ZipFile(inner := io.BytesIO(outer[:start]), "a") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    hidden = inner.getvalue()[start:-2] + struct.pack("<H", len(outer) - start)
    return zip_of({"a.py": "x = 1\n", "data": hidden}) + b"\0"


@pytest.mark.parametrize(
    "members, message",
    [
        ({"a.py": "x = 2\n"}, "pip reads 2 entries, which are shown, and libzip reads 1"),
        ({"b.py": "x = 1\n", "data": ""}, "a.py has another name for libzip than for pip"),
        ({"a.py": "x = 22\n", "data": ""}, "a.py has another size for libzip than for pip"),
        ({"a.py": "x = 2\n", "data": ""}, "a.py has another CRC for libzip than for pip"),
    ],
)
def test_a_directory_that_only_libzip_takes(members, message):
    assert message in ambiguities(hiding(members))


def test_its_refusal_is_no_finding():
    clean = zip_of({"a.py": "x = 1\n"})
    assert not ambiguities(clean + b"\0")
    assert not ambiguities(b"#!/bin/sh\n" + clean)


@pytest.mark.parametrize("count", [1, 100])
def test_ordinary_archives_inside_are_no_second_directory(count):
    assert not ambiguities(zip_of({f"{n}.zip": zip_of({"b.py": "y\n"}) for n in range(count)}))
