"""Folding on the real pairs: nothing is lost, and little is left."""

import ast
import zipfile

import folded
import pytest
import real_wheels

MOST_LEFT = {"nomad-b": 0.20, "nomad-a": 0.25, "kubernetes": 0.35, "pip": 0.60}


def changed_lines(members):
    return sum((member["added"] or 0) + (member["deleted"] or 0) for member in members)


def holds(member, fold):
    """Whether the member's changed lines have the texts of this repeated edit."""
    lines = [line for hunk in member["hunks"] for line in hunk["lines"]]
    return all(
        text is None or any(line[0] == origin and text in line for line in lines)
        for origin, text in (("-", fold["old"]), ("+", fold["new"]))
    )


def wholly_reformatted(result):
    edits = [fold for fold in result.wheel["folds"] if fold["kind"] in ("edit", "line")]
    return [
        member
        for member in result.modified()
        if member["new_path"].endswith((".py", ".pyi"))
        if 0 < member["folded"] == changed_lines([member])
        if not any(holds(member, fold) for fold in edits)
    ]


@pytest.mark.parametrize("pair", real_wheels.PAIRS)
def test_pair(pair):
    old, new = real_wheels.PAIRS[pair]
    result = folded.fold(old, new)

    modified = result.modified()
    left = changed_lines(modified) - sum(member["folded"] for member in modified)
    assert left <= MOST_LEFT.get(pair, 1) * changed_lines(modified)

    reformatted = wholly_reformatted(result)
    assert reformatted or pair != "pip"
    with zipfile.ZipFile(old) as before, zipfile.ZipFile(new) as after:
        for member in reformatted:
            sides = before.read(member["old_path"]), after.read(member["new_path"])
            assert len({ast.dump(ast.parse(side)) for side in sides}) == 1, member["new_path"]
