"""On real wheels, the review agrees with email and packaging, and with csv and hashlib."""

import base64
import collections
import csv
import email
import functools
import hashlib
import io
import itertools
import re
import zipfile

import pytest
import real_wheels
import whl
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

RECORD_IDS = "record-mismatch", "record-unlisted", "record-missing", "record-unverified"
DEPENDENCY_IDS = "dependency-added", "dependency-removed", "dependency-changed", "dependency-url"
each_pair = pytest.mark.parametrize("pair", real_wheels.PAIRS)


def own_member(archive, name):
    (found,) = (n for n in archive.namelist() if re.fullmatch(rf"[^/]+\.dist-info/{name}", n))
    return found


def metadata(path):
    with zipfile.ZipFile(path) as archive:
        return email.message_from_string(archive.read(own_member(archive, "METADATA")).decode())


def review(old, new):
    """The JSON with no member's hunks, which take long to validate."""
    return whl.diff(old, new, "--", "no-such-member")


@functools.cache
def review_of(pair):
    return review(*real_wheels.PAIRS[pair])


def meanings(texts, extras):
    """What the requirements ask for, each with where it applies."""
    places = [
        {"python_version": python, "sys_platform": platform, "extra": extra}
        for python, platform, extra in itertools.product(
            ["3.8", "3.9", "3.10", "3.11"], ["linux", "win32", "cygwin"], ["", *extras]
        )
    ]
    return {
        (
            canonicalize_name(requirement.name),
            frozenset(requirement.extras),
            requirement.specifier,
            requirement.url,
            tuple(not requirement.marker or requirement.marker.evaluate(place) for place in places),
        )
        for requirement in map(Requirement, texts)
    }


@each_pair
def test_dependencies(pair):
    old, new = map(metadata, real_wheels.PAIRS[pair])
    extras = old.get_all("Provides-Extra", []) + new.get_all("Provides-Extra", [])
    before, after = (meanings(side.get_all("Requires-Dist", []), extras) for side in (old, new))
    found = whl.findings(review_of(pair), *DEPENDENCY_IDS)
    assert meanings([f["old"] for f in found if f["old"]], extras) == before - after
    assert meanings([f["new"] for f in found if f["new"]], extras) == after - before

    pythons = [side["Requires-Python"] for side in (old, new)]
    differ = SpecifierSet(pythons[0] or "") != SpecifierSet(pythons[1] or "")
    found = whl.findings(review_of(pair), "python-requires")
    assert [[f["old"], f["new"]] for f in found] == [pythons] * differ


def record_faults(path):
    with zipfile.ZipFile(path) as archive:
        record = own_member(archive, "RECORD")
        rows = list(csv.reader(io.StringIO(archive.read(record).decode(), newline="")))
        files = {name for name in archive.namelist() if not name.endswith("/")}
        faults = [("record-unlisted", name) for name in files - {row[0] for row in rows}]
        for name, digest, size in rows:
            if name == record or name.endswith("/"):
                continue
            if name not in files:
                faults.append(("record-missing", name))
                continue
            if not digest:
                faults.append(("record-unverified", name))
                continue
            data = archive.read(name)
            algorithm, value = digest.split("=", 1)
            actual = hashlib.new(algorithm, data).digest()
            if (actual, len(data)) != (base64.urlsafe_b64decode(value + "=="), int(size)):
                faults.append(("record-mismatch", name))
    return collections.Counter(faults)


def reported_faults(wheel):
    return collections.Counter((f["id"], f["subject"]) for f in whl.findings(wheel, *RECORD_IDS))


@each_pair
def test_record_of_both_sides(pair):
    old, new = real_wheels.PAIRS[pair]
    assert reported_faults(review_of(pair)) == record_faults(new)
    assert reported_faults(review(new, old)) == record_faults(old)


@pytest.mark.parametrize("pair", ["requests", "pip", "pillow-windows"])
def test_record_of_a_wheel_that_was_edited(pair):
    old, new = real_wheels.PAIRS[pair]
    with zipfile.ZipFile(new) as source, zipfile.ZipFile(new.name, "w") as edited:
        for number, name in enumerate(source.namelist()):
            fate = number % 7 if name.endswith(".py") else None
            data = source.read(name)
            edited.writestr(name + "x" * (fate == 0), data[::-1] if fate == 1 else data)
    expected = record_faults(new.name)
    assert {kind for kind, _ in expected} == set(RECORD_IDS[:3])
    assert reported_faults(review(old, new.name)) == expected


@each_pair
def test_the_review_is_short_and_has_no_warning(pair):
    assert whl.warnings(review_of(pair)) == []
    lines = whl.text("diff", "--detail=summary", *real_wheels.PAIRS[pair]).splitlines()
    block = list(itertools.takewhile(str.strip, lines[lines.index(" Review") :]))
    assert 1 < len(block) <= 25
