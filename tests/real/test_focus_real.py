"""--focus on the real pairs, against Python's own parser: little shows, nothing is missed."""

import focus_oracle
import pytest
import real_wheels


@pytest.mark.parametrize("pair", real_wheels.PAIRS)
def test_pair(pair):
    verdict = focus_oracle.judge(*real_wheels.PAIRS[pair])
    assert verdict.missed == []
    assert verdict.shown <= 1.2 * verdict.expected
    assert verdict.shown < 0.25 * verdict.changed or pair != "numpy"
