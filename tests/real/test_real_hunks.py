"""The member list and the hunks of real upgrades, against git and the reference tables."""

import re

import oracles
import pytest
import whl
from real_wheels import PAIRS


@pytest.mark.parametrize("pair", PAIRS)
def test_patch_has_gits_hunks_and_applies(pair):
    assert oracles.check_patch(*PAIRS[pair]) > 0


@pytest.mark.parametrize("pair", ["nomad-a", "nomad-b"])
def test_rows_equal_the_reference_table(pair):
    old, new = PAIRS[pair]
    versions = "--".join(wheel.name.split("-")[1] for wheel in (old, new))
    table = (whl.ROOT / f"tests/real/reference/pulumi_nomad-{versions}.tsv").read_text()
    expected = [tuple(row.split("\t")) for row in table.splitlines()]
    rows = re.findall(r"(?m)^   [A-Z]+ +(.*?) \+(\d+) -(\d+)", whl.text("diff", "--stat", old, new))
    ours = [(added, deleted, path) for path, added, deleted in rows]

    # The tables list RECORD as a deletion and an addition; we pair it.
    def without_record(rows):
        return [row for row in rows if not row[2].endswith("/RECORD")]

    assert without_record(ours) == without_record(expected)
    assert len(ours) == len(expected) - 1
