"""Reading wheels out of git's output, by each of the routes that lead there."""

import os
import pty
import random
import re
import subprocess
import tty
from pathlib import Path

import mkwheel
import whl

OVERVIEW = re.compile(
    r"^(?P<index>index .*\n)?"
    r"--- (?:/dev/null|(?:a/|b/)?(?P<old>.*\.whl))\t?\n"
    r"\+\+\+ (?:/dev/null|(?:b/|a/)?(?P<new>.*\.whl))\t?\n"
    r"@@.*\n(?P<title>.*)",
    re.M,
)
CONVERTED = re.compile(
    r"^diff --git .*\.whl\n(?:[a-z].*\n)*?--- .*\n\+\+\+ .*\n"
    r"(?P<hunks>(?:(?!-{50})(?:[-+ ]|@@).*\n)+)",
    re.M,
)
BALLAST = random.Random(0).randbytes(6000)


def on_terminal(*command, **options):
    """What a command writes to a pseudo-terminal, byte for byte."""
    ours, theirs = pty.openpty()
    tty.setraw(theirs)
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=theirs, stderr=theirs, **options
    ) as process:
        os.close(theirs)
        output = bytearray()
        try:
            while block := os.read(ours, 1 << 16):
                output += block
        except OSError:  # Linux ends a terminal's output with EIO
            pass
    os.close(ours)
    assert process.returncode == 0, output
    return bytes(output)


def paged(*arguments, color="never", **options):
    """What git shows on a terminal, through git-whl's pager and then none."""
    settings = "-c", "core.pager=cat", "-c", f"color.ui={color}"
    return on_terminal("git", *settings, *arguments, **options).decode(errors="surrogateescape")


def piped(*arguments, **options):
    """What git writes to a pipe. It must not complain."""
    done = whl.run("git", *arguments, **options)
    assert done.stderr == b""
    return done.stdout.decode(errors="surrogateescape")


def unconverted(output):
    """Git's output with textconv's diffs in the place of their sections, and no stub.

    Every stub must have its diff in the same commit, and no wheel may be dumped.
    """

    def texts(section):
        sides = [re.findall(rf"(?m)^[ {sign}](.*\n)", section["hunks"]) for sign in "-+"]
        assert all(side[0].startswith("git-whl text of blob") for side in sides if side), section[0]
        return "".join(line.removeprefix("<") for side in sides for line in side[1:])

    parts = []
    for part in re.split(r"(?m)^(?=commit [0-9a-f]{40})", output):
        parts.append(CONVERTED.sub(texts, part))
        for bearer in re.findall(r"the diff is under (.*)", part):
            assert bearer in [new for _, new in diffs(parts[-1])], f"{bearer} has no diff"
    return "".join(parts)


def converted(*arguments, **options):
    """What textconv shows in a pipe, as the driver would print it."""
    return unconverted(piped(*arguments, **options))


def diffs(output):
    """The (old, new) of each structured diff, sorted. Every stub must follow its diff."""
    found = []
    for match in OVERVIEW.finditer(output):
        pair = match["old"], match["new"]
        assert not match["index"], f"{pair} is in the textconv view"
        if "shown above" in match["title"]:
            assert pair in found, f"the stub of {pair} has no diff"
        elif pair != ("*.whl", "*.whl"):
            found.append(pair)
    return in_order(found)


def in_order(pairs):
    return sorted(pairs, key=str)


def by_commit(output):
    return [diffs(part) for part in re.split(r"(?m)^commit [0-9a-f]{40}", output)[1:]]


def write_wheel(path, *, alike=False, mark=""):
    """A wheel whose module states its file name. Git takes wheels that are `alike` for renames."""
    ballast = BALLAST if alike else random.Random(Path(path).name).randbytes(len(BALLAST))
    members = {"pkg/ballast.bin": ballast, "pkg/core.py": f"NAME = '{Path(path).name}{mark}'\n"}
    return mkwheel.build(path, members, level=0)


def commit(message="change"):
    whl.git("add", "-A")
    whl.git("commit", "-q", "--allow-empty", "-m", message)


def new_repository(*arguments):
    whl.git("init", "-q", "-b", "main", *arguments)
    whl.text("install")


def replace_wheels(old, new, **options):
    for path in old:
        os.remove(path)
    for path in new:
        write_wheel(path, **options)
