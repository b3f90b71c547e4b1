"""Threads, the locale and the build make no difference to the output.

$WHL_VARIANT is the folder of the second build.
"""

import os

import odd_cases
import pytest
import whl
from real_wheels import PAIRS

VARIANT = whl.ROOT / os.environ["WHL_VARIANT"] / "git-whl"
ELSEWHERE = {"LC_ALL": "C.UTF-8", "TZ": "XXX-13"}

# The other formats print the same report, so a few pairs do for them.
RUNS = [(pair, []) for pair in PAIRS] + [
    ("nomad-b", ["--fold"]),
    ("pip", ["--fold", "--format=json"]),
    ("requests", ["--format=html"]),
    ("setuptools", ["--format=markdown"]),
    ("pillow-linux", ["--format=numstat"]),
]


@pytest.mark.parametrize(("pair", "options"), RUNS, ids=str)
def test_real_pairs(pair, options):
    arguments = "diff", *options, *PAIRS[pair]
    expected = whl.run(whl.PROGRAM, *arguments, "--jobs=1").stdout
    for program, jobs in (whl.PROGRAM, 2), (whl.PROGRAM, 16), (VARIANT, 16):
        done = whl.run(program, *arguments, f"--jobs={jobs}", env={**os.environ, **ELSEWHERE})
        assert (done.stdout == expected, done.stderr) == (True, b""), (program, jobs)


def test_the_dump():
    wheel = PAIRS["pip"][1]
    assert (
        whl.run(VARIANT, "textconv", wheel).stdout == whl.run(whl.PROGRAM, "textconv", wheel).stdout
    )


def test_odd_wheels():
    # Whether libzip reads Zstandard is a matter of its build.
    for case in odd_cases.cases().keys() - {"a_zstd", "b_zeros_1gib"}:
        arguments = "diff", odd_cases.case_path("base"), odd_cases.case_path(case)
        ours, theirs = (
            whl.run(program, *arguments, status=None) for program in (whl.PROGRAM, VARIANT)
        )
        assert (theirs.stdout, theirs.stderr) == (ours.stdout, b""), case
