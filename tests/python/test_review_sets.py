"""What review says of a set: only what its change brings."""

import os
import shutil
from collections import Counter
from pathlib import Path

import git_views
import pytest
import whl
from houses import LINUX, MAC, WINDOWS, commit, found, messages, native, review, wheel


@pytest.fixture(autouse=True)
def _repository():
    whl.git("init", "-q")


def replace(old, *arguments, **options):
    for path in Path("vendor").glob(f"{old}-*"):
        path.unlink()
    return wheel(*arguments, **options)


def test_only_what_the_change_brings_and_above_the_wheels():
    wheel("app-1.0", "a>=1", "b>=2", members={"x.py": "1"})
    wheel("a-1.0", members={"x.py": "2", "y.py": "2"})
    wheel("b-1.0")
    commit()
    replace("app", "app-2.0", "a>=2", "b>=2", "c", members={"x.py": "3", "y.py": "3"})
    assert found(review()) == {
        ("requirement-unmet", "a"),
        ("requirement-unmet", "c"),
        ("path-collision", "y.py"),
    }
    for name, title in ("text", "diff --git"), ("markdown", "dependency-added"), ("html", "x.py"):
        text = whl.text("review", f"--format={name}")
        assert text.index("app 2.0 needs c") < text.index(title)
    assert "needs c" not in whl.text("log", "-p") + git_views.piped("diff", "HEAD~", "HEAD")


def test_an_absent_project_is_no_news_where_some_come_from_an_index():
    wheel("app-1.0", "requests")
    assert not review()["findings"]
    replace("app", "app-2.0", "requests", "click")
    assert not review()["findings"]


def test_a_removed_dependency():
    wheel("app-1.0", "pywin32; os_name == 'nt'", "lib")
    gone = wheel("pywin32-1", tag=WINDOWS), wheel("lib-1.0")
    commit()
    for path in gone:
        path.unlink()
    assert found(review()) == {("requirement-unmet", "pywin32"), ("requirement-unmet", "lib")}


def test_the_only_native_project_loses_a_platform():
    native("lib-1.0", tags=[LINUX, MAC, WINDOWS])
    commit()
    shutil.rmtree("vendor")
    native("lib-2.0", tags=[LINUX, MAC])
    assert messages(review()) == ["lib lost its wheel for cp312-win_amd64"]

    shutil.rmtree("vendor")
    native("lib-2.0", tags=["cp313-cp313-manylinux_2_28_x86_64"])
    assert messages(review()) == ["lib lost its wheel for cp312-macosx_arm64"]

    replace("lib", "lib-3.0")
    assert not review()["findings"]


def test_why_a_wheel_is_there_and_what_stands_beside_it():
    wheel("app-1.0")
    wheel("lib-2.0")
    commit()
    replace("app", "app-2.0", "core")
    wheel("core-1.0")
    wheel("lib-1.0")
    notes = {wheel["new"]["name"]: wheel["notes"] for wheel in review()["wheels"]}
    assert notes == {
        "app": [],
        "core": ["needed by app"],
        "lib": ["a second version of lib: it now stands beside 2.0"],
    }


def test_staged_uncommitted_and_narrowed():
    for folder in "one", "two":
        wheel("lib-1.0", folder=folder)
    commit()
    wheel("app-1.0", "lib>1", folder="one")
    whl.git("add", "-A")
    wheel("app-1.0", "lib>2", folder="two")
    one, two = (
        f"{name}: app 1.0 needs lib>{n}; the set has 1.0" for name, n in (("one", 1), ("two", 2))
    )
    assert messages(whl.report("review", "--cached")) == [one]
    assert messages(whl.report("review", "--worktree")) == [one, two]
    assert messages(review("--", "two")) == [two]


def test_each_unchanged_wheel_is_asked_of_git_once(tmp_path):
    kept = [wheel(f"lib{n}-1.0", members={"ns/__init__.py": "# the same"}) for n in range(3)]
    kept.append(wheel("fast-1.0", tag=LINUX))
    elsewhere = wheel("far-1.0", folder="other")
    commit()
    native("fast-1.0", tags=[MAC, WINDOWS])
    commit()
    asked, spy = tmp_path / "asked", tmp_path / "git"
    real = shutil.which("git")
    spy.write_text(
        f'#!/bin/sh\ncase "$*" in *cat-file*) tee -a {asked} | {real} "$@";;\n'
        f'*) exec {real} "$@";; esac\n'
    )
    spy.chmod(0o755)
    whl.text("review", env=os.environ | {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"})
    counts = Counter(asked.read_text().replace("\0", " ").split())
    ids = whl.git("hash-object", *kept, elsewhere).split()
    assert [counts[blob] for blob in ids] == [1, 1, 1, 1, 0]


def test_an_unchanged_wheel_that_cannot_be_read_is_named_and_stops_nothing():
    wheel("lib-1.0").write_text("no zip")
    commit()
    wheel("app-1.0", "lib")
    commit()
    done = whl.run(whl.PROGRAM, "review", "--fail-on=warning")
    assert b"without the contents of vendor/lib-1.0" in done.stderr


def test_a_set_is_followed_when_its_folder_is_renamed():
    wheel("app-1.0", "lib")
    wheel("lib-1.0")
    commit()
    shutil.rmtree("vendor")
    wheel("app-2.0", "lib", folder="third_party")
    assert found(review()) == {("requirement-unmet", "lib")}


def stays(result):
    return {note for wheel in result["wheels"] for note in wheel["notes"] if " stays at " in note}


def test_an_upgrade_that_forgets_a_platform():
    linux, windows, mac = native("lib-1.0", tags=[LINUX, WINDOWS, MAC])
    commit()
    linux.unlink()
    windows.unlink()
    native("lib-2.0")
    note, result = "lib stays at 1.0 for cp312-macosx_arm64", review()
    assert (stays(result), result["findings"]) == ({note}, [])
    for option in "--detail=full", "--detail=summary", "--format=markdown", "--format=html":
        assert note in whl.text("review", option).replace("\\", ""), option
    mac.unlink()
    wheel("lib-2.0", tag=MAC)
    assert not stays(review())


def test_versions_that_differ_on_purpose_are_not_forgotten():
    native("lib-1.0", tags=[tag.replace("cp312", "cp38") for tag in (LINUX, WINDOWS)])
    old = native("lib-2.0")
    wheel("torch-2.1", tag=WINDOWS)
    commit()
    for path in old:
        path.unlink()
    native("lib-3.0")
    wheel("torch-2.1+cpu", tag=LINUX)
    result = review()
    assert (stays(result), result["findings"]) == (set(), [])
