"""Over random histories, each side that git lists is in exactly one diff, by every route.

pairing.bats runs this, so that it meets every git. WHL_SEEDS=N tries more histories.
"""

import os
import random
import re
from pathlib import Path

import pytest
import whl
from git_views import by_commit, commit, converted, new_repository, paged, piped, write_wheel

COMMITS = 8


def random_path(rng):
    tags = rng.choice(["py3-none-any", "cp311-cp311-win_amd64", "cp312-cp312-linux_x86_64"])
    project = rng.choice(["demo", "Demo", "other"])
    return Path(f"{rng.choice('xxy')}/{project}-{rng.choice(['1.9', '1.10', '2'])}-{tags}.whl")


def change_something(rng):
    """The choices are few, so that blobs recur and git finds renames, right and wrong."""
    wheels = sorted(Path().glob("[xy]/*.whl"))
    action = rng.choice(["add", "replace", "replace", "delete", "rebuild", "move", "mode", "text"])
    target = random_path(rng)
    target.parent.mkdir(exist_ok=True)
    if action == "text":
        (target.parent / "e.txt").write_text(f"{rng.random()}\n")
    elif action == "add" or not wheels:
        write_wheel(target, alike=rng.random() < 0.5)
    elif action == "rebuild":
        write_wheel(rng.choice(wheels), mark=rng.choice("!?"))
    elif action == "move":
        rng.choice(wheels).rename(target)
    elif action == "mode":
        rng.choice(wheels).chmod(0o755)
    else:
        rng.choice(wheels).unlink()
        if action == "replace":
            write_wheel(target, alike=rng.random() < 0.5)


def merge_and_revert(rng):
    """A side branch whose side wins every conflict, and a return to an earlier tree."""
    whl.git("checkout", "-q", "-b", "side", "HEAD~2")
    change_something(rng)
    commit()
    whl.git("checkout", "-q", "main")
    whl.git("merge", "-q", "--no-commit", "--no-ff", "-s", "ours", "side")
    whl.git("checkout", "-q", "side", "--", ".", status=None)
    commit()
    whl.git("read-tree", "-u", "--reset", f"HEAD~{rng.randint(1, 3)}")
    commit()


def changes(output):
    """By commit. A wheel that is compared with one that is still there counts as added."""
    kept = r"(?m)^--- .*(?=\n(?:[-+@ ].*\n)*? .*which is still there)"
    return by_commit(re.sub(kept, "--- /dev/null", output))


def listed_sides(raw):
    entries = re.findall(r"(?m)^([ADM])\d*\t(.*\.whl)$", raw)
    return [sorted(path for status, path in entries if status != absent) for absent in "AD"]


def shown_sides(pairs):
    return [sorted(pair[side] for pair in pairs if pair[side]) for side in (0, 1)]


@pytest.mark.parametrize("seed", range(int(os.environ.get("WHL_SEEDS", "3"))))
def test_every_change_is_shown_once(seed):
    rng = random.Random(seed)
    new_repository()
    for _ in range(COMMITS):
        for _ in range(rng.randint(1, 5)):
            change_something(rng)
        commit()
    merge_and_revert(rng)
    listing = "--name-status", "--no-renames"

    options = rng.choice([[], ["--reverse"], ["-R"], ["--no-renames"], ["-M1%"], ["--stat"]])
    options += rng.choice([[], ["--first-parent"]])
    paths = rng.choice([[], [], ["--", "x"]])
    raw = re.split(r"(?m)^commit ", piped("log", *options, *listing, *paths))[1:]
    driven = changes(piped("log", "-p", "--ext-diff", *options, *paths))
    assert [shown_sides(pairs) for pairs in driven] == [listed_sides(part) for part in raw]
    assert changes(paged("log", "-p", *options, *paths)) == driven

    # Where a pathspec hides one half, textconv shows the pair that the whole commit has.
    text = changes(converted("log", "-p", *options, *paths))
    if paths:
        whole = converted("log", "-p", "--full-diff", *options, *paths)
        for ours, drivers, everything in zip(text, driven, changes(whole), strict=True):
            assert set(ours) <= {*drivers, *everything}
            assert len(ours) == len(drivers)
            for shown, listed in zip(shown_sides(ours), shown_sides(drivers), strict=True):
                assert set(shown) >= set(listed)
    else:
        assert text == driven

    for options in ["-M"], ["-Ix"], ["-SNAME", "--no-renames"]:
        ends = [f"HEAD~{back}" for back in rng.sample(range(COMMITS), 2)]
        (shown,) = changes(f"commit {0:040}\n" + piped("diff", *options, *ends))
        selection = options if "-SNAME" in options else []
        assert shown_sides(shown) == listed_sides(piped("diff", *selection, *listing, *ends))
