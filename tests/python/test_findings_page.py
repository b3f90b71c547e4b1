"""docs/findings.md has one row for each finding, under its level and with its title."""

import re

import whl

HEADINGS = {"Warnings": "WARNING", "Notices": "NOTICE", "Information": "INFO"}


def test_the_page_has_every_finding_once():
    header = (whl.ROOT / "src/report/finding.h").read_text()
    declared = re.findall(r'X\(\w+, "([a-z-]+)", (\w+), "(.+?)"\)', header)
    sections = re.split(r"(?m)^## (.+)\n", (whl.ROOT / "docs/findings.md").read_text())
    documented = [
        (name, HEADINGS[heading], title)
        for heading, body in zip(sections[1::2], sections[2::2], strict=True)
        for name, title in re.findall(r"(?m)^\| `([a-z-]+)` \| (.+?) \| .+ \|$", body)
    ]
    assert len(declared) >= 40
    assert sorted(documented) == sorted(declared)
