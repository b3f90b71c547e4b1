"""Installing git-whl with pip, and using what was installed on a real upgrade."""

import functools
import os
import re
import shutil
import sys

import real_wheels
import whl

PIP = [sys.executable, "-m", "pip", "--isolated", "--disable-pip-version-check", "--quiet"]
OFFLINE = ["--no-index", "--no-cache-dir"]


def assert_works(folder):
    """With only `folder` and the system's programs on PATH."""
    assert (folder / "git-whl").read_bytes().startswith(b"\x7fELF")
    git = functools.partial(whl.git, env={**os.environ, "PATH": f"{folder}:/usr/bin:/bin"})
    git("init", "-q")
    for path in real_wheels.PAIRS["requests"]:
        git("rm", "-q", "--ignore-unmatch", "*.whl")
        shutil.copy(path, ".")
        git("add", "-A")
        git("commit", "-qm", path.name)
    assert git("whl", "--version") == whl.text("--version")
    git("whl", "install")
    assert f"runs {folder}/git-whl" in git("whl", "doctor")
    diff = git("diff", "HEAD~1")
    assert re.search(r"requests 2\.31\.0\S* → 2\.32\.3", diff)
    assert '+__version__ = "2.32.3"' in diff


def new_environment(path):
    whl.run(sys.executable, "-m", "venv", "--without-pip", path)
    return [*PIP, "--python", path / "bin/python"]


def files_below(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file())
