"""What the formats for readers promise, on the real upgrades."""

import re

import pytest
import real_wheels
import whl

HUNK = re.compile(r"(?m)^@@ -\d+(?:,(\d+))? \+\d+(?:,(\d+))? @@.*\n((?:[ +\\-].*\n)*)")


@pytest.mark.parametrize("pair", real_wheels.PAIRS)
def test_text_has_true_hunk_headers_and_a_short_review(pair):
    output = whl.text("diff", "--fold", *real_wheels.PAIRS[pair])
    hunks = HUNK.findall(output)
    assert len(hunks) == output.count("\n@@ ") > 1
    for old_count, new_count, body in hunks:
        signs = [line[0] for line in body.split("\n")[:-1]]
        assert signs.count(" ") + signs.count("-") == int(old_count or 1)
        assert signs.count(" ") + signs.count("+") == int(new_count or 1)
    review = re.search(r"(?m)^ Review\n(?:   .*\n)+", output)
    assert not review or review[0].count("\n") <= 25


@pytest.mark.parametrize("pair", ["requests", "nomad-b", "django", "pillow-linux"])
def test_markdown_fits_and_accounts_for_every_member(pair):
    output = whl.text("diff", "--format=markdown", *real_wheels.PAIRS[pair])
    assert len(output) < 65000
    dropped = re.search(r"Dropped to fit.* the rows of ([\d,]+) member", output)
    listed = len(re.findall(r"(?m)^\| (CHANGED|ADDED|DELETED|RENAMED) \|", output))
    total = int(re.search(r"Files changed \((\d+)\)", output)[1])
    assert listed + (int(dropped[1].replace(",", "")) if dropped else 0) == total
