"""Every format shows every finding, and the Review block stays short."""

import re

import pytest
import whl


def kinds():
    return [line.split("\t") for line in whl.tool("all_findings", "ids").splitlines()]


@pytest.mark.parametrize(
    ("format_name", "pattern"),
    [
        ("text", r"\n   {level} +{title} +about-{id}-0\n"),
        ("json", r'"id": "{id}", "level": "{level}".*"message": "about-{id}-0"'),
        ("markdown", r"\| \**{level}\** \| \**{title}\** \| `about-{id}-0` \| {id} \|"),
        ("html", r'data-id="{id}">.*>{level}<.*>{title}<.*\n<p>about-{id}-0<'),
    ],
)
def test_every_format_shows_every_id(format_name, pattern):
    output = whl.tool("all_findings", format_name)
    if format_name == "json":
        assert len(whl.validated(output)["wheels"][0]["findings"]) == len(kinds()) >= 40
    for name, level, title in kinds():
        assert re.search(pattern.format(id=name, level=level, title=re.escape(title)), output), name


def test_a_crowded_review_keeps_every_warning_and_accounts_for_the_rest():
    output = whl.tool("all_findings", "text", "30")
    block = output[output.index(" Review\n") : output.index(" \n Files changed")].splitlines()
    rest = [line for line in block if not line.startswith("   warning")]
    assert len(rest) <= 25
    assert "--all-findings" in rest[-1]
    assert block[1].startswith("   warning")
    assert all(len(line) <= 125 for line in rest[:-1])
    for name, level, title in kinds():
        if level == "warning":
            assert all(f"about-{name}-{copy}\n" in output for copy in range(30))
        else:
            assert re.search(rf"{re.escape(title)}( +30 in all: about-{name}-0| \(30\))", output)


def test_markdown_drops_warnings_last_and_counts_them():
    output = whl.tool("all_findings", "markdown", "100")
    assert len(output) < 65000
    total = 100 * sum(level == "warning" for _, level, _ in kinds())
    dropped = re.search(r"Dropped.* ([\d,]+) findings, (\d+) warnings", output)
    assert output.count("| **warning** |") + int(dropped[2]) == total
    assert int(dropped[1].replace(",", "")) == 100 * len(kinds()) - total


@pytest.mark.parametrize("format_name", ["text", "markdown", "html"])
def test_an_accepted_finding_is_marked(upgrade, format_name):
    wheels = upgrade({}, {"one.pth": "import os\n", "two.pth": "import os\n"})
    output = whl.text("diff", f"--format={format_name}", "--accept=startup-code:*:one*", *wheels)
    (marked,) = (line for line in output.splitlines() if "(accepted)" in line)
    assert "one.pth" in marked and "two.pth" not in marked
