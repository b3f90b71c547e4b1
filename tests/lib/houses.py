"""Sets of wheels for the tests, and what `check` and `review` say of them."""

import functools
import hashlib
import json
import re
from pathlib import Path

import jsonschema
import mkwheel
import whl

LINUX = "cp312-cp312-manylinux_2_17_x86_64.manylinux2014_x86_64"
MAC = "cp312-cp312-macosx_11_0_arm64"
WINDOWS = "cp312-cp312-win_amd64"
PURE = "py3-none-any"


def normalised(name):
    return re.sub(r"[-_.]+", "-", name).lower()


def wheel(release, *requires, tag=PURE, folder="vendor", python=None, members=None, **options):
    """wheel("demo-1.0", "requests>=2") writes vendor/demo-1.0-py3-none-any.whl."""
    metadata = "".join(f"Requires-Dist: {text}\n" for text in requires)
    extras = set(re.findall(r"extra == '(.*?)'", metadata))
    metadata += "".join(f"Provides-Extra: {extra}\n" for extra in sorted(extras))
    metadata += f"Requires-Python: {python}\n" if python else ""
    if members is None:
        members = {f"{release.split('-')[0]}/__init__.py": ""}
    return mkwheel.build(
        Path(folder, f"{release}-{tag}.whl"), members, metadata=metadata, **options
    )


def native(release, *requires, tags=(LINUX, WINDOWS), **options):
    return [wheel(release, *requires, tag=tag, **options) for tag in tags]


def locked_wheels(folder):
    """Those of tests/locks. They are stored, so that their bytes do not depend on zlib."""
    options = {"folder": folder, "level": 0}
    return [
        wheel("demo_app-1.0", "Demo.Lib>=2", "demo-fast; extra == 'fast'", **options),
        wheel("Demo_Lib-2.0", **options),
        *native("demo_fast-3.1", tags=(PURE, WINDOWS), **options),
    ]


def sha256(path):
    return hashlib.sha256(Path(path).read_bytes()).hexdigest()


def pin(*wheels):
    """A line of a requirements file, for the wheels of one release."""
    name, version, _ = wheels[0].name.split("-", 2)
    return f"{name}=={version}" + "".join(f" --hash=sha256:{sha256(w)}" for w in wheels) + "\n"


def commit():
    whl.git("add", "-A")
    whl.git("commit", "-qm", "change", "--allow-empty")


@functools.cache
def _validator():
    report = json.loads((whl.ROOT / "docs/schema.json").read_text())
    text = (whl.ROOT / "docs/check-schema.json").read_text().replace("schema.json#", "#")
    schema = json.loads(text)
    schema["$defs"].update(report["$defs"])
    return jsonschema.Draft202012Validator(schema)


def check(*arguments, **options):
    """The JSON, held against its schema and against the exit status."""
    done = whl.run(whl.PROGRAM, "check", "--format=json", *arguments, status=None, **options)
    assert done.returncode in (0, 1) and not done.stderr, done.stderr
    result = json.loads(done.stdout)
    _validator().validate(result)
    assert done.returncode == any(not finding["accepted"] for finding in result["findings"])
    return result


def found(result):
    return {(finding["id"], finding["subject"]) for finding in result["findings"]}


def messages(result):
    return [finding["message"] for finding in result["findings"]]


def review(*arguments):
    """Commits what is there, and reviews that."""
    commit()
    return whl.report("review", "--stat", *arguments)
