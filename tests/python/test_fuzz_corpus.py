"""Each fuzz target survives its seed corpus."""

import sys
from pathlib import Path

import pytest
import whl

FUZZ = whl.ROOT / "tests/fuzz"


@pytest.mark.parametrize("target", [p.stem[5:] for p in sorted(FUZZ.glob("fuzz_*.c"))])
def test_replay(target):
    whl.run(sys.executable, "-B", FUZZ / "seeds.py", target, "seeds")
    seeds = sorted(Path("seeds").iterdir())
    assert seeds
    assert whl.run(whl.BUILD / "replay" / target, *seeds).stdout == b"%d inputs\n" % len(seeds)
