"""The search for edited renames passes over most pairs, and finds what weighing them all finds."""

import random
from collections import Counter
from pathlib import PurePosixPath

import pytest
import whl


def weigh_all(old, new):
    """Git's rule: each new file keeps its four best candidates, and the best of all go first."""
    counted = {path: Counter(text.splitlines(True)) for path, text in (old | new).items()}
    candidates = []
    for target, text in new.items():
        own = []
        for source in old:
            both = counted[source] & counted[target]
            shared = sum(len(line) * count for line, count in both.items())
            score = 60000 * shared // max(len(text), len(old[source]))
            other_name = PurePosixPath(source).name != PurePosixPath(target).name
            own += [(-score, other_name, target, source)] * (score >= 30000)
        candidates += sorted(own)[:4]
    pairs = {}
    for *_, target, source in sorted(candidates):
        if source not in pairs.values():
            pairs.setdefault(target, source)
    return pairs


def renames(sides, **options):
    members = whl.diff(*sides, "--stat", **options)["members"]
    return {
        m["new_path"]: m["old_path"]
        for m in members
        if m["status"] == "renamed" and m["new_path"].startswith("b/")
    }


@pytest.mark.parametrize("variety", [2, 6, 30, 200])
def test_members_with_many_lines_in_common(upgrade, variety):
    chance = random.Random(variety)
    lines = [f"line {n} {'x' * chance.randrange(30)}\n" for n in range(variety)]
    sources = [lines[:2] + chance.choices(lines, k=chance.randrange(1, 6)) for _ in range(60)]
    edited = [[line for line in chance.choice(sources) if chance.random() < 0.9] for _ in sources]
    old, new = (
        {f"{top}/{n % 7}/m{n // 7}": "".join(text) + f"{top}{n}\n" for n, text in enumerate(texts)}
        for top, texts in (("a", sources), ("b", edited))
    )
    expected = weigh_all(old, new)
    assert len(expected) > 10 and renames(upgrade(old, new)) == expected


@pytest.mark.parametrize("kept_line", ["", "NAME = 'm{n}'\n"])
def test_a_common_header_costs_a_few_steps_a_member(upgrade, kept_line):
    header = "".join(f"# line {n} of a licence\n" for n in range(9))
    old, new = (
        {f"{top}/m{n}": f"{header}{kept_line.format(n=n)}{top} = {n}\n" for n in range(200)}
        for top in "ab"
    )
    found = renames(upgrade(old, new), **whl.config(maxRenameSteps=200 * 300))
    assert found == dict(zip(new, old, strict=True))
