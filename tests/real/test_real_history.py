"""ls, cat and grep against zipfile; blame and log -S against git on the unpacked releases."""

import hashlib
import json
import random
import re
import shutil
import zipfile
from pathlib import Path

import pytest
import whl
from real_releases import release
from real_wheels import WHEELS


@pytest.mark.parametrize("wheel", WHEELS, ids=lambda wheel: wheel.name)
def test_ls_cat_and_grep_agree_with_zipfile(wheel):
    with zipfile.ZipFile(wheel) as archive:
        members = {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}
    rows = [row.split("\t") for row in whl.text("ls", "-lz", wheel).split("\0")[:-1]]
    assert {path: facts.split()[1:] for facts, path in rows if "!/" not in path} == {
        name: [str(len(data)), hashlib.sha256(data).hexdigest()] for name, data in members.items()
    }
    largest = max(members, key=lambda name: len(members[name]))
    for name in largest, *random.Random(0).sample(sorted(members), 3):
        assert whl.run(whl.PROGRAM, "cat", wheel, name).stdout == members[name]

    expected = {
        b"%s/%s:%d:%s" % (bytes(wheel), name.encode(), number, line)
        for name, data in members.items()
        if b"\0" not in data[:8000] and b"import" in data
        for number, line in enumerate(data.split(b"\n"), 1)
        if b"import" in line and re.search(rb"^ *import (os|re)\b", line)
    }
    found = whl.run(whl.PROGRAM, "grep", "-nE", r"^ *import (os|re)([^A-Za-z0-9_]|$)", wheel).stdout
    lines = [line for line in found.split(b"\n")[:-1] if not re.search(b"!/|^Binary file ", line)]
    assert expected and sorted(lines) == sorted(expected)


# The releases in the tree after each commit. 22.3.1 is a patch on a line that stays behind.
STATES = [
    "22.0.4",
    "22.3",
    "22.3 23.0.1",
    "22.3 23.1.2",
    "22.3.1 23.1.2",
    "22.3.1 23.2.1",
    "22.3.1 23.1.2",  # a revert
    "22.3.1 23.3.2",
    "23.3.2 24.0",  # the old line goes in the commit that adds the next one
    "24.0",
    "24.2",
]
MAIN_LINE = ["22.0.4", "22.3", "23.0.1", "23.1.2", None, "23.2.1", "23.1.2", "23.3.2", "24.0"]
MAIN_LINE += [None, "24.2"]


def commit(folder, number):
    whl.git("-C", folder, "-c", "core.compression=0", "add", "-A")
    whl.git("-C", folder, "commit", "-qm", str(number))


def unpack(version, number):
    """Every .dist-info gets one name, so that git follows it whatever its score."""
    for folder in Path("plain").glob("pip*"):
        shutil.rmtree(folder)
    with zipfile.ZipFile(release(f"pip-{version}-py3-none-any.whl")) as archive:
        archive.extractall("plain")
    Path(f"plain/pip-{version}.dist-info").rename("plain/pip.dist-info")
    commit("plain", number)


def numbers(folder):
    """Commits are compared by their subjects."""
    return dict(
        line.split() for line in whl.git("-C", folder, "log", "--format=%H %s").splitlines()
    )


def check_blame(member, ours, theirs):
    name = member.replace("pip.dist-info", "pip-24.2.dist-info")
    lines = json.loads(whl.text("blame", "--format=json", "pip", name, cwd="wheels"))["lines"]
    porcelain = whl.git("-C", "plain", "blame", "--porcelain", "--", member)
    expected = [
        int(theirs[found]) for found in re.findall(r"(?m)^([0-9a-f]{40}) \d+ \d+", porcelain)
    ]
    assert [(int(ours[line["commit"]]), line["version"]) for line in lines] == [
        (number, MAIN_LINE[number]) for number in expected
    ], member
    return set(expected)


def found_by_git(search):
    log = whl.git("-C", "plain", "log", "-M", "--format=%x00%s", "--name-only", search)
    return {int(words[0]): set(words[1:]) for words in map(str.split, log.split("\0")[1:])}


def found_by_us(search, ours):
    found = {}
    log = whl.text("log", "--format=numstat", search, cwd="wheels")
    for commit_id, rows in re.findall(r"(?ms)^commit (\w+)$(.*?)(?=^commit |\Z)", log):
        paths = re.findall(r"(?m)^[-\d]+\t[-\d]+\t(.*)", rows)
        paths = [re.sub(r"\{.* => (.*)\}|^.* => ", r"\1", path) for path in paths]
        found[int(ours[commit_id])] = {re.sub(r"^pip-[\d.]+\.dist", "pip.dist", p) for p in paths}
    return found


def test_blame_and_the_pickaxe_agree_with_git_on_the_unpacked_releases():
    for folder in "wheels", "plain":
        whl.git("init", "-q", folder)
    for number, (state, version) in enumerate(zip(STATES, MAIN_LINE, strict=True)):
        for wheel in Path("wheels").glob("*.whl"):
            wheel.unlink()
        for kept in state.split():
            shutil.copy(release(f"pip-{kept}-py3-none-any.whl"), "wheels")
        commit("wheels", number)
        if version:
            unpack(version, number)
    ours, theirs = numbers("wheels"), numbers("plain")

    sources = whl.git("-C", "plain", "ls-files", "*.py").split()
    renames = whl.git("-C", "plain", "log", "-M", "--diff-filter=R", "--format=", "--name-only")
    renamed = sorted(set(renames.split()) & set(sources))
    members = ["pip.dist-info/METADATA", *renamed, *random.Random(0).sample(sources, 25)]
    blamed = set().union(*(check_blame(member, ours, theirs) for member in members))
    assert renamed and len(blamed) >= 7

    for search in (
        "-Struststore",
        "-Sbreak-system-packages",
        "-Sdef _get_prepared",
        "-G^import (ssl|zlib)$",
    ):
        found = found_by_us(search, ours)
        assert found and found == found_by_git(search), search
    # Only the version changes on both lines.
    assert set(found_by_us('-S__version__ = "22.3.1"', ours)) == {4}
