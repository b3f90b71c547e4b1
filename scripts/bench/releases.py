"""log and blame over many releases.

WHL_BASE may name the folder of another build, whose log is then timed too.
"""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from measure import Cost, medians, side_by_side

FETCH = Path(__file__).resolve().parents[2] / "tests/lib/real_releases.py"
GIT = "git", "-c", "user.name=B", "-c", "user.email=b@example.invalid"


def real_upgrades() -> Path:
    """Each commit upgrades pip or setuptools, in turns. The first has the oldest of both."""
    folder = Path("real-upgrades").absolute()
    subprocess.run([*GIT, "init", "-q", folder], check=True)
    listed = subprocess.check_output([sys.executable, "-B", FETCH], text=True).splitlines()
    lines = [[w for w in map(Path, listed) if w.match(f"{p}-*")] for p in ("pip", "setuptools")]
    for number, wheel in enumerate(wheel for pair in zip(*lines, strict=True) for wheel in pair):
        for old in folder.glob(f"{wheel.name.split('-')[0]}-*"):
            old.unlink()
        shutil.copy(wheel, folder)
        if number:
            subprocess.run([*GIT, "add", "-A"], cwd=folder, check=True)
            subprocess.run([*GIT, "commit", "-qm", wheel.name], cwd=folder, check=True)
    subprocess.run([*GIT, "gc", "-q"], cwd=folder, check=True)
    return folder


def bench_releases(generated: Callable[[str, int], Path]) -> None:
    def run(folder: Path, *command: str) -> Callable[[], Cost]:
        return partial(side_by_side, command, cwd=folder)

    real, log = real_upgrades(), ("log", "-p", "HEAD~30..")
    cases = {
        "log -p, 30 real upgrades": run(real, "git-whl", *log),
        "log -S, the same": run(real, "git-whl", "log", "-Struststore", "HEAD~30.."),
        "blame, 16 releases of pip": run(real, "git-whl", "blame", "pip", "pip/__init__.py"),
        "blame, 50 generated releases": run(
            generated("upgrades", 49),
            "git-whl",
            "blame",
            "HEAD:vendor/demo-1.49-py3-none-any.whl",
            "demo/m0.py",
        ),
        "log -p, 30 generated upgrades": run(generated("upgrades", 30), "git-whl", "log", "-p"),
        "log -p, 300 generated upgrades": run(generated("upgrades", 300), "git-whl", "log", "-p"),
    }
    if base := os.environ.get("WHL_BASE"):
        cases["log -p of WHL_BASE, 30 real"] = run(real, f"{base}/git-whl", *log)
    costs = medians(*cases.values(), seconds=20)
    print(f"\n{'releases':32}{'wall':>11} {'CPU':>11} {'memory':>8}")
    for title, cost in zip(cases, costs, strict=True):
        print(f"{title:32}{cost}")
    if base:
        ours, *_, other = costs
        print(
            f"log -p is {other.wall / ours.wall:.2f} times as quick, CPU {other.cpu / ours.cpu:.2f}"
        )
