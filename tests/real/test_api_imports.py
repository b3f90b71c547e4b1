"""The API findings of real upgrades, against importing both sides."""

import json
import platform
import sys
import zipfile

import pytest
import real_wheels
import whl

# Prints, for each dotted name, whether it can be reached; null if a dependency is missing.
PROBE = """
import importlib, json, sys

def reaches(dotted):
    first, *rest = dotted.split(".")
    found = importlib.import_module(first)
    for name in rest:
        if hasattr(found, "__path__") and name not in vars(found):
            try:
                importlib.import_module(f"{found.__name__}.{name}")
            except Exception as error:
                if getattr(error, "name", None) != f"{found.__name__}.{name}":
                    return None
        if not hasattr(found, name):
            return False
        found = getattr(found, name)
    return True

sys.path.insert(0, sys.argv[1])
print(json.dumps({name: reaches(name) for name in json.load(sys.stdin)}))
"""
RUNS_NATIVE = sys.version_info[:2] == (3, 11) and platform.machine() == "x86_64"


def reachable(wheel, names, folder):
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder)
    command = [sys.executable, "-I", "-S", "-B", "-W", "ignore", "-c", PROBE, folder]
    return json.loads(whl.run(*command, input=json.dumps(names).encode()).stdout.splitlines()[-1])


@pytest.mark.parametrize("pair", ["setuptools", "pillow-linux"])
def test_removed_and_added_names_are_so_at_run_time(pair, tmp_path):
    if pair == "pillow-linux" and not (RUNS_NATIVE and sys.platform == "linux"):
        pytest.skip("this Python cannot load the wheel's extension modules")
    old, new = real_wheels.PAIRS[pair]
    wheel = whl.diff(old, new, "--stat")
    removed, added = (
        [finding["subject"].removesuffix("()") for finding in whl.findings(wheel, name)]
        for name in ("api-removed", "api-added")
    )
    assert removed and added
    before = reachable(old, removed + added, tmp_path / "old")
    after = reachable(new, removed + added, tmp_path / "new")
    assert [name for name in removed if before[name] is False or after[name] is not False] == []
    assert [name for name in added if before[name] or after[name] is False] == []
