"""The cost of --fold and --focus: over a plain run, and for ten times an input made to be slow."""

import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from measure import Cost, medians, side_by_side

Sides = tuple[dict[str, str], dict[str, str]]


def function(name: object, step: object) -> str:
    return f"def f{name}(a):\n    check(a)\n    b = a + {step}\n    return b\n"


def scattered(count: int) -> Sides:
    """One module is split into many, and each function is edited on the way."""
    whole = "".join(function(n, n) for n in range(count))
    return {"_a": whole}, {f"_m{n}": function(n, -n) for n in range(count)}


def alike(count: int) -> Sides:
    """Every function that leaves is like every one that arrives."""
    old, new = ("".join(function(f"{side}{n}", 1) for n in range(count)) for side in "ab")
    return {"_a": old, "_b": "x\n"}, {"_a": "y\n", "_b": new}


def retyped(count: int) -> Sides:
    text = "".join(f"from typing import T{n}\n{function(n, n)}" for n in range(count))
    return {"_a": text}, {"_a": text.replace("(a):", "(a: int):  # why")}


def run(wheels: list[Path], *options: str) -> Cost:
    return side_by_side(["git-whl", "diff", *options, *wheels])


def generated(make: Callable[[int], Sides], count: int) -> list[Path]:
    paths = [Path(f"{make.__name__}{count}-{n}-py3-none-any.whl") for n in (1, 2)]
    for path, modules in zip(paths, make(count), strict=True):
        with zipfile.ZipFile(path, "w") as archive:
            for name, text in modules.items():
                archive.writestr(f"demo/{name}.py", text)
    return paths


def bench_focus(pairs: dict[str, list[Path]]) -> None:
    print(f"\n{'CPU time over a plain run':32}  --fold --focus")
    for name, wheels in pairs.items():
        options: list[list[str]] = [[], ["--fold"], ["--focus"]]
        plain, fold, focus = medians(*(partial(run, wheels, *each) for each in options))
        print(f"{name:32}{fold.cpu / plain.cpu:8.2f}{focus.cpu / plain.cpu:8.2f}")
    print("\n--focus on 2,000 and 20,000 functions")
    for make in scattered, alike, retyped:
        small, large = medians(
            *(partial(run, generated(make, n), "--focus") for n in (2000, 20000))
        )
        print(f"{make.__name__:32}{large}  {large.cpu / small.cpu:.1f} times")
