"""Whatever real pip installs differently, or refuses, must show."""

import oracles
import whl
from odd_cases import LOOK_ALIKES, case_path, cases, compare

PIPS_DISAGREE = {"a_unicode_path", "a_unicode_path_away", "a_unicode_path_twice"}


def shows_something(wheel):
    doubted = wheel["members"] or whl.warnings(wheel)
    return bool(doubted) and wheel["status"] not in ("identical", "repacked")


def test_every_case_against_what_pip_installs():
    names = [case for case in cases() if case != "b_zeros_1gib"]
    paths = dict(zip(names, map(case_path, names), strict=True))
    installed = dict(zip(names, oracles.pip_installs(list(paths.values()), "pip"), strict=True))
    assert installed["base"]
    for old, new in [("base", case) for case in names] + LOOK_ALIKES:
        if installed[old] != installed[new] or not installed[new] or (old, new) in LOOK_ALIKES:
            assert shows_something(compare(paths[old], paths[new])), new
            assert shows_something(compare(paths[new], paths[old])), new
        elif new.startswith("a_") and new not in PIPS_DISAGREE:
            wheel = compare(paths[old], paths[new])
            changed = [m["new_path"] for m in wheel["members"]]
            assert (changed, whl.warnings(wheel)) == ([], []), new
