"""Running git-whl and git from the Python tests."""

import functools
import json
import os
import resource
import subprocess
from pathlib import Path

import jsonschema

ROOT = Path(__file__).resolve().parents[2]
BUILD = (ROOT / os.environ.get("WHL_BUILD", "build")).resolve()
PROGRAM = BUILD / "git-whl"

# A sanitizer cannot run under strace or in a small address space.
SANITIZED = "-fsanitize" in (BUILD / "flags").read_text()


def run(*command, status=0, **options):
    """Run a command, check its exit status (None accepts any) and return the finished process."""
    if "input" not in options:
        options.setdefault("stdin", subprocess.DEVNULL)
    done = subprocess.run([os.fspath(word) for word in command], capture_output=True, **options)
    assert status is None or done.returncode == status, (command, done.returncode, done.stderr)
    return done


def memory_cap(mebibytes):
    """Options for `run` that cap the address space."""
    limit = mebibytes << 20
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_AS, (limit, limit))}


def config(**settings):
    """Options for `run` that set whl.* keys, as `git -c` would."""
    words = " ".join(f"'whl.{key}'='{value}'" for key, value in settings.items())
    return {"env": {**os.environ, "GIT_CONFIG_PARAMETERS": words}}


def text(*arguments, **options):
    """What git-whl prints. It must be valid UTF-8."""
    return run(PROGRAM, *arguments, **options).stdout.decode()


def git(*arguments, **options):
    return run("git", *arguments, **options).stdout.decode(errors="surrogateescape")


def tool(name, *arguments, **options):
    """What a program of tests/tools prints."""
    return run(BUILD / "tools" / name, *arguments, **options).stdout.decode(
        errors="surrogateescape"
    )


@functools.cache
def _validator():
    return jsonschema.Draft202012Validator(json.loads((ROOT / "docs/schema.json").read_text()))


def validated(output):
    """Parse a JSON report and check it against the schema. All tests read JSON through this."""
    report = json.loads(output)
    _validator().validate(report)
    return report


def report(command, *arguments, **options):
    return validated(text(command, "--format=json", *arguments, **options))


def diff(old, new, *arguments, **options):
    """The JSON for one wheel. None is an absent side."""
    (wheel,) = report("diff", old or os.devnull, new or os.devnull, *arguments, **options)["wheels"]
    return wheel


def findings(wheel, *ids):
    return [finding for finding in wheel["findings"] if finding["id"] in ids]


def warnings(wheel):
    return [finding for finding in wheel["findings"] if finding["level"] == "warning"]
