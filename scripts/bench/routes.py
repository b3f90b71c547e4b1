"""The routes from git: the pager on a terminal, and a diff of many wheels of one project.

WHL_BASE may name the folder of another build, whose pager is then timed too.
"""

import io
import os
import subprocess
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

from inputs import Commit, module, upgrades, write_history, write_wheel
from measure import Cost, medians, side_by_side


def installed(name: str, commits: Iterator[Commit]) -> Path:
    folder = Path(name).resolve()
    write_history(folder, commits)
    subprocess.run(["git-whl", "install"], cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return folder


def upgrade(old: Mapping[str, bytes], new: Mapping[str, bytes]) -> Iterator[Commit]:
    yield {**old}
    yield {**dict.fromkeys(old), **new}


def on_terminal(command: str, folder: Path, path: str) -> Cost:
    """It is script(1) that gives git its terminal; the last pager spares that the text."""
    script = ["script", "--quiet", "--command", command, os.devnull]
    return side_by_side(["env", f"PATH={path}", "PAGER=cat >/dev/null", *script], cwd=folder)


def bench_pager(pairs: Mapping[str, Sequence[Path]]) -> None:
    paths = [os.environ["PATH"]]
    if base := os.environ.get("WHL_BASE"):
        paths.append(f"{base}{os.pathsep}{paths[0]}")
    print("\nthe pager on a terminal")
    old, new = ({wheel.name: wheel.read_bytes()} for wheel in pairs["pip"])
    for title, command, folder in [
        ("git show, pip", "git show", installed("pager-pip", upgrade(old, new))),
        ("git log -p, 100 upgrades", "git log -p", installed("pager-log", upgrades(100))),
    ]:
        ours, *others = medians(*(partial(on_terminal, command, folder, path) for path in paths))
        print(f"{title:32}{ours}")
        for other in others:
            ratios = f"{other.wall / ours.wall:.1f} times, CPU {other.cpu / ours.cpu:.1f}"
            print(f"{'  WHL_BASE':32}{other}  {ratios}")


def release(version: str, count: int) -> dict[str, bytes]:
    wheel = io.BytesIO()
    write_wheel(wheel, version, [("demo/core.py", [module(0, int(version), 20)])])
    return {f"demo-{version}-cp3{n}-none-any.whl": wheel.getvalue() for n in range(count)}


def bench_many_wheels() -> None:
    counts = 30, 300
    folders = [installed(f"many-{n}", upgrade(release("1", n), release("2", n))) for n in counts]
    print("\nten times the wheels of one project")
    for command in ["git", "diff", "HEAD~", "HEAD"], ["git", "show"]:
        runs: list[Callable[[], Cost]] = [partial(side_by_side, command, cwd=f) for f in folders]
        few, many = medians(*runs)
        print(f"{f'git {command[1]}, {counts[0]}':32}{few}")
        print(f"{f'git {command[1]}, {counts[1]}':32}{many}  CPU {many.cpu / few.cpu:.1f} times")


def bench_routes(pairs: Mapping[str, Sequence[Path]]) -> None:
    bench_pager(pairs)
    bench_many_wheels()
