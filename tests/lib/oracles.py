"""What git, zipfile and pip say, to hold our output against."""

import os
import re
import sys
import zipfile
from pathlib import Path

import whl


def unpack(wheel, folder):
    """Unpack a well-formed wheel with pip's rule for modes, and return the folder."""
    folder = Path(folder)
    folder.mkdir()
    with zipfile.ZipFile(wheel) as archive:
        for info in archive.infolist():
            if not info.is_dir():
                mode = info.external_attr >> 16
                runnable = mode & 0o170000 == 0o100000 and mode & 0o111
                os.chmod(archive.extract(info, folder), 0o755 if runnable else 0o644)
    return folder


def tree(folder):
    """Every file below the folder: path -> (bytes, executable)."""
    return {
        str(path.relative_to(folder)): (path.read_bytes(), bool(path.stat().st_mode & 0o100))
        for path in Path(folder).rglob("*")
        if path.is_file()
    }


def hunks_by_path(patch):
    """For each file of a git patch that keeps its path, the bytes of its hunks."""
    result = {}
    for section in re.split(rb"(?m)^(?=diff --git )", patch):
        found = re.search(rb'(?m)^--- "?\w+/(.*)\n\+\+\+ "?\w+/(.*)\n(?=@@)', section)
        if found and found[1] == found[2]:
            result[found[1]] = section[found.end() :]
    return result


def check_patch(old, new, *options):
    """Our patch has git's hunks, and applies. Returns how many members were compared."""
    unpack(old, "a")
    unpack(new, "b")
    ours = whl.run(whl.PROGRAM, "diff", "--format=patch", *options, old, new).stdout
    command = (
        "git",
        "-c",
        "core.quotePath=false",
        "diff",
        "--no-index",
        "--no-renames",
        "--no-prefix",
    )
    theirs = hunks_by_path(whl.run(*command, *options, "a", "b", status=None).stdout)
    assert hunks_by_path(ours) == theirs
    if "-w" not in options:
        whl.run("git", "apply", "--allow-empty", "--whitespace=nowarn", cwd="a", input=ours)
        assert tree("a") == tree("b")
    return len(theirs)


PIP_INSTALLS = """
import sys
from pip._internal.cli.main import main
for wheel, prefix in zip(sys.argv[1::2], sys.argv[2::2]):
    options = "--quiet --no-index --no-deps --no-compile --ignore-installed"
    try:
        print(main(["--isolated", "install", *options.split(), "--prefix", prefix, wheel]))
    except Exception:
        print(1)
"""


def pip_installs(wheels, folder, python=sys.executable):
    """For each wheel, the tree that pip installs from it, or None if pip refuses it."""
    prefixes = [Path(folder, str(number)) for number in range(len(wheels))]
    arguments = [word for both in zip(wheels, prefixes, strict=True) for word in both]
    statuses = whl.run(python, "-c", PIP_INSTALLS, *arguments).stdout.split()
    written_by_pip = ("RECORD", "direct_url.json")
    return [
        {path: file for path, file in tree(prefix).items() if Path(path).name not in written_by_pip}
        if status == b"0"
        else None
        for prefix, status in zip(prefixes, statuses, strict=True)
    ]
