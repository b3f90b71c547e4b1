"""Pinned Pythons from conda-forge and a pinned pip, cached beside the real wheels."""

import json
import os
import subprocess
import sys

import whl
from real_wheels import CACHE

PYTHONS = {"3.11": "3.11.17", "3.15": "3.15.1"}
PIP = "26.3.1"


def python(version):
    """The path of that Python, which is installed if it is missing."""
    prefix = CACHE.parent / f"python-{PYTHONS[version]}"
    if not (prefix / "bin/python").exists():
        command = ["micromamba", "create", "-q", "-y", "-p", prefix, "-c", "conda-forge"]
        subprocess.run([*command, f"python={PYTHONS[version]}"], check=True)
    return prefix / f"bin/python{version}"


def pip():
    """A folder to import pip from."""
    folder = CACHE.parent / f"pip-{PIP}"
    if not folder.exists():
        command = [sys.executable, "-m", "pip", "install", "--quiet", "--no-compile"]
        subprocess.run([*command, "--target", folder, f"pip=={PIP}"], check=True)
    return folder


def ask(version, program, question):
    """The `answer` that `program`, which may import that pip, makes of `question`."""
    frame = f"import json, sys\nquestion = json.load(sys.stdin)\n{program}\n"
    frame += "json.dump(answer, open('answer.json', 'w'))"
    environment = {**os.environ, "PYTHONPATH": str(pip())}
    question = json.dumps(question, default=str).encode()
    whl.run(python(version), "-c", frame, input=question, env=environment)
    with open("answer.json") as answer:
        return json.load(answer)


def fetch():
    for version in PYTHONS:
        python(version)
    pip()
