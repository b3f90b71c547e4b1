"""Time git-whl beside its peers: bench.py BUILD [PART...].

All parts time the static program. WHL_BASE may name the folder of another build, to time beside it.
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from focus import bench_focus
from measure import Cost, TooSlow, medians, side_by_side
from powers import bench_powers
from releases import bench_releases
from routes import bench_routes
from wheelhouse import bench_wheelhouse

HERE = Path(__file__).resolve().parent
CACHE = Path(os.environ.get("WHL_CACHE") or Path.home() / ".cache/git-whl")
COLUMNS = f"{'wall':>11} {'CPU':>11} {'memory':>8}"


def real_pairs() -> dict[str, list[Path]]:
    """The fetching program prints a pair a line."""
    command = [sys.executable, "-B", str(HERE.parents[1] / "tests/lib/real_wheels.py"), "--list"]
    rows = (line.split("\t") for line in subprocess.check_output(command, text=True).splitlines())
    return {name: [Path(old), Path(new)] for name, old, new in rows}


def ours(wheels: list[Path], program: str | Path = "git-whl") -> Cost:
    return side_by_side([program, "diff", *wheels])


def unzip_and_git(wheels: list[Path]) -> Cost:
    """Removing the unpacked files is not counted against it."""
    old, new = wheels
    unpacking = side_by_side(["unzip", "-q", old, "-d", "a"], ["unzip", "-q", new, "-d", "b"])
    comparing = side_by_side(["git", "diff", "--no-index", "-M", "a", "b"], statuses=[1])
    for side in "ab":
        shutil.rmtree(side)
    return unpacking.then(comparing)


def race(titles: list[str], compare: Callable[[list[Path]], list[Cost]]) -> None:
    """`compare` gives our cost and then each rival's, as `titles` names them."""
    print(f"\n{'':15}{'static':^33}" + "".join(f"|{title:^40}" for title in titles))
    print(f"{'':15}{COLUMNS} " + f"|{COLUMNS}  ratio " * len(titles))
    rows = []
    for name, wheels in real_pairs().items():
        try:
            we, *rivals = compare(wheels)
        except TooSlow:
            print(f"{name:15}did not finish within a minute")
            continue
        rows.append([they.wall / we.wall for they in rivals])
        print(
            f"{name:15}{we} " + "".join(f"|{they} {they.wall / we.wall:6.2f} " for they in rivals)
        )
    means = (statistics.geometric_mean(column) for column in zip(*rows, strict=True))
    print(f"{'geometric mean':48}" + "".join(f"|{mean:39.2f} " for mean in means))


def bench_pairs() -> None:
    build = Path(str(shutil.which("git-whl"))).parents[1]
    rivals: dict[str, Callable[[list[Path]], Cost]] = {
        "unzip and git": unzip_and_git,
        "the ordinary build": partial(ours, program=build / "git-whl"),
    }
    if base := os.environ.get("WHL_BASE"):
        rivals["WHL_BASE"] = partial(ours, program=Path(base, "git-whl"))
    race(
        list(rivals),
        lambda wheels: medians(*(partial(run, wheels) for run in (ours, *rivals.values()))),
    )


def bench_diffoscope() -> None:
    program = CACHE / "diffoscope/bin/diffoscope"
    if not program.exists():
        subprocess.run([sys.executable, "-m", "venv", program.parents[1]], check=True)
        subprocess.run(
            [program.with_name("pip"), "install", "-q", "diffoscope", "defusedxml"], check=True
        )

    def compare(wheels: list[Path]) -> list[Cost]:
        theirs = side_by_side([program, "--no-progress", *wheels], statuses=[1], limit=60)
        return [*medians(partial(ours, wheels), seconds=1), theirs]

    race([subprocess.check_output([program, "--version"], text=True).strip()], compare)


def generated(kind: str, count: int) -> Path:
    folder = Path(f"{kind}-{count}").absolute()
    if not folder.exists():
        subprocess.run(
            [sys.executable, "-B", HERE / "inputs.py", kind, str(count), folder], check=True
        )
        if kind == "upgrades":
            side_by_side(["git-whl", "install"], cwd=folder)
    return folder


def driver_log(folder: Path) -> Cost:
    return side_by_side(["git", "log", "-p", "--ext-diff"], cwd=folder)


def log_into(folder: Path, *pager: str) -> Cost:
    return side_by_side(["git", "log", "-p"], pager, piped=True, cwd=folder)


def bench_history() -> None:
    wheels, plain = generated("upgrades", 100), generated("plain", 5000)
    titles = "git log -p --ext-diff", "git whl log -p"
    costs = medians(
        partial(driver_log, wheels),
        lambda: side_by_side(["git-whl", "log", "-p"], cwd=wheels),
    )
    print(f"\n{'100 upgrades':32}{COLUMNS}")
    for title, cost in zip(titles, costs, strict=True):
        print(f"{title:32}{cost}")

    bare, paged = medians(
        partial(log_into, plain, "cat"), partial(log_into, plain, "git-whl", "pager"), seconds=25
    )
    print(f"\n5,000 commits without wheels\n{'git log -p | cat':32}{bare}")
    print(f"{'git log -p through the pager':32}{paged}  {paged.wall / bare.wall - 1:+.1%}")


def bench_scaling() -> None:
    def diff_of(folder: Path) -> Cost:
        return ours(sorted(folder.iterdir()))

    print(f"\n{'ten times the input':32}{COLUMNS}")
    for title, kind, counts, work in [
        ("members", "members", (10_000, 100_000), diff_of),
        ("edited renames", "renames", (500, 5_000), diff_of),
        ("MiB in one member", "bytes", (307, 3072), diff_of),
        ("upgrades in a log", "upgrades", (30, 300), driver_log),
    ]:
        small, large = medians(*(partial(work, generated(kind, count)) for count in counts))
        print(f"{f'{counts[0]:,} {title}':32}{small}")
        print(f"{f'{counts[1]:,} {title}':32}{large}  {large.wall / small.wall:.1f} times")


PARTS: dict[str, Callable[[], None]] = {
    "pairs": bench_pairs,
    "diffoscope": bench_diffoscope,
    "history": bench_history,
    "scaling": bench_scaling,
    "powers": lambda: bench_powers(real_pairs()),
    "wheelhouse": bench_wheelhouse,
    "releases": lambda: bench_releases(generated),
    "routes": lambda: bench_routes(real_pairs()),
    "focus": lambda: bench_focus(real_pairs()),
}


def main(build: Path, parts: list[str]) -> None:
    if not set(parts) <= set(PARTS):
        sys.exit(f"{__doc__}\nThe parts: {', '.join(PARTS)}")
    os.environ["PATH"] = f"{build.resolve() / 'static'}{os.pathsep}{os.environ['PATH']}"
    os.environ.update(GIT_CONFIG_GLOBAL=os.devnull, GIT_CONFIG_NOSYSTEM="1", PAGER="cat")
    git = subprocess.check_output(["git", "--version"], text=True).strip()
    print(f"{len(os.sched_getaffinity(0))} cores, {git}")
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for part in parts or PARTS:
            PARTS[part]()


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
