"""Several platforms of one upgrade: shared changes read once, and outliers are named."""

import itertools
import random
import re
import shutil
from pathlib import Path

import git_views
import houses
import mknative
import mkwheel
import pytest
import whl

PLATFORMS = ["linux_x86_64", "macosx_11_0_arm64", "win_amd64"]


def commit(version, members_by_platform, project="demo"):
    for old in Path().glob(f"{project}-*.whl"):
        old.unlink()
    for platform, members in members_by_platform.items():
        mkwheel.build(f"{project}-{version}-cp311-cp311-{platform}.whl", members)
    whl.git("add", "-A")
    whl.git("commit", "-qm", f"{project} {version}")


def everywhere(members, **particular):
    return {platform: {**members, **particular.get(platform, {})} for platform in PLATFORMS}


def by_platform(report):
    return {wheel["new"]["tags"][0].split("-")[2]: wheel for wheel in report["wheels"]}


def member(wheel, path):
    (found,) = [change for change in wheel["members"] if change["new_path"] == path]
    return found


def outliers():
    return {
        (platform, finding["subject"])
        for platform, wheel in by_platform(whl.report("review")).items()
        for finding in whl.findings(wheel, "platform-outlier")
    }


@pytest.fixture(autouse=True)
def _repository():
    whl.git("init", "-q")


def test_a_shared_change_reads_once_whatever_the_line_endings():
    commit("1", everywhere({"a.py": "x\nOLD\n"}, win_amd64={"a.py": "x\r\nOLD\r\n"}))
    commit("2", everywhere({"a.py": "x\nNEW\n"}, win_amd64={"a.py": "x\r\nNEW\r\n"}))
    for command in ["review"], ["log", "-p", "-1"], ["review", "--format=markdown"]:
        assert whl.text(*command).count("+NEW") == 1
    assert ", ".join(PLATFORMS) in whl.text("review")
    for name in "text", "markdown":
        listing = whl.text("review", "--stat", f"--format={name}")
        assert (listing.count("a.py"), listing.count("NEW")) == (1, 0)
    for wheel in whl.report("review")["wheels"]:
        assert member(wheel, "a.py")["hunks"]
        assert member(wheel, "a.py")["shared_by"] == ", ".join(PLATFORMS)
    assert outliers() == set()


@pytest.mark.parametrize("options", [[], ["--stat"], ["--exclude=*"], ["--fold"]])
def test_changes_that_only_look_alike_are_kept_apart(options):
    old = {"a.txt": "0\n", "b.bin": b"\0old", "c.txt": "0\n", "d.txt": "0\n"}
    new = {"a.txt": "1\n", "b.bin": b"\0new", "c.txt": "1\n", "d.txt": "1\n2\n"}
    odd = {"a.txt": "2\n", "b.bin": b"\0odd", "c.txt": "1", "d.txt": "1\r2\n"}
    commit("1", everywhere(old))
    commit("2", everywhere(new, win_amd64=odd))
    wheels = by_platform(whl.report("review", *options))
    for path in old:
        assert member(wheels["win_amd64"], path)["shared_by"] is None
        assert member(wheels["linux_x86_64"], path)["shared_by"] == ", ".join(PLATFORMS[:2])


def test_every_different_line_is_printed_exactly_once():
    dice = random.Random(8)
    paths = [f"m{number}.txt" for number in range(60)]
    new = {p: {path: f"{path} is {dice.randrange(3)}\n" for path in paths} for p in PLATFORMS}
    commit("1", everywhere(dict.fromkeys(paths, "")))
    commit("2", new)
    expected = {text.strip() for members in new.values() for text in members.values()}
    assert sorted(re.findall(r"(?m)^\+(m\d+.txt is \d)$", whl.text("review"))) == sorted(expected)


def test_other_projects_share_nothing():
    for version in "12":
        for project in "one", "two":
            commit(
                version, {"linux_x86_64": {"a.py": f"V{version}\n", f"{project}.py": ""}}, project
            )
    text = whl.text("review", "HEAD~2..")
    assert text.count("+V2") == 2
    assert "outlier" not in text


def test_a_wheel_with_less_detail_does_not_stand_for_the_others():
    commit("1", everywhere({"a.py": "OLD\n", "b.bin": b"\0old"}))
    Path(".gitattributes").write_text("*linux* whl-detail=summary\n")
    commit("2", everywhere({"a.py": "NEW\n", "b.bin": b"\0new"}))
    text = whl.text("review")
    assert "+NEW" in text
    assert "b.bin" in text


def test_outliers():
    usual = {"same.py": "1\n", "odd.py": "1\n", "all.py": "1\n", "data.txt": "1\n"}
    linux = {"all.py": "2\n", "most.py": "", "data.txt": "2\n"}
    macos = {"all.py": "3\n", "most.py": ""}
    windows = {"same.py": "1\r\n", "odd.py": "2\r\n", "extra.py": ""}
    commit("1", everywhere(usual, linux_x86_64=linux, macosx_11_0_arm64=macos, win_amd64=windows))
    assert outliers() == {
        *(("win_amd64", path) for path in ("odd.py", "extra.py", "most.py")),
        *((platform, "all.py") for platform in PLATFORMS),
    }


def test_an_outlier_that_did_not_change_closes_the_gate():
    commit("1", everywhere({"a.py": "1\n"}))
    commit("2", everywhere({"a.py": "2\n"}))
    whl.text("review", "--fail-on=notice")
    commit("3", everywhere({"a.py": "3\n"}, win_amd64={"a.py": "2\n"}))
    assert outliers() == {("win_amd64", "a.py")}
    whl.text("review", "--fail-on=notice", "--format=numstat", status=1)


def test_a_log_is_one_document_that_names_each_commit():
    for version in "123":
        commit(version, {"linux_x86_64": {"a.py": f"V{version}\n"}})
    commits = whl.git("rev-list", "HEAD").split()
    wheels = whl.report("log", "-p")["wheels"]
    assert [wheel["new"]["version"] for wheel in wheels] == ["3", "2", "1"]
    for wheel, commit_id in zip(wheels, commits, strict=True):
        assert any(note.startswith(f"commit {commit_id}") for note in wheel["notes"])
        assert member(wheel, "a.py")["hunks"]
    assert whl.report("log", "--project=absent")["wheels"] == []
    for name in "markdown", "html", "patch", "numstat":
        text = whl.text("log", f"--format={name}")
        assert all(commit_id in text for commit_id in commits)
        assert text.lower().count("<!doctype") == (name == "html")


def test_the_pager_shows_a_shared_finding_once():
    commit("1", everywhere({"a.py": "def gone(): pass\n"}))
    commit("2", everywhere({"a.py": ""}))
    whl.text("install")
    assert git_views.paged("show").count("a.gone()") == 1


def test_member_globs_keep_the_outlier():
    commit("1", everywhere({"b.py": "1\n"}))
    commit("2", everywhere({"b.py": "1\n"}, win_amd64={"b.py": "2\n"}))
    assert "platform outlier" in whl.text("log", "-1", "--fail-on=notice", "--", "b.py", status=1)


SOURCE = {f"demo/m{n}.py": "".join(f"x{line} = {n}\n" for line in range(40)) for n in range(4)}
SYSTEMS = [
    f"{libc}_{machine}"
    for libc in ("manylinux_2_28", "musllinux_1_2")
    for machine in ("x86_64", "i686")
]
SYSTEMS += ["linux_x86_64", "macosx_11_0_x86_64", "macosx_14_0_x86_64", "win_amd64"]


def build(version, python, system, imports=("PyModule_Create2",), **members):
    """One wheel of a native release. Its binary has bytes of its own."""
    tag, own = f"cp{python}-cp{python}-{system}", {"constants": f"{python}{system}".encode()}
    if system.startswith("win"):
        binary = {
            f"demo/_c.cp{python}-{system}.pyd": mknative.pe(imports={"py.dll": imports}, **own)
        }
    elif system.startswith("mac"):
        image = mknative.macho(imports=[f"_{name}" for name in imports])
        binary = {f"demo/_c.cpython-{python}-darwin.so": image + own["constants"]}
    else:
        image = mknative.elf(imports=imports)
        binary = {f"demo/_c.cpython-{python}-{system}.so": image + own["constants"]}
    members = {f"demo/{name}.py": text for name, text in members.items()}
    return mkwheel.build(f"demo-{version}-{tag}.whl", SOURCE | binary | members)


def test_an_added_wheel_is_shown_and_held_against_its_nearest_sibling():
    for system in SYSTEMS:
        kept = build(1, 312, system, gone="x = 1\n")
    houses.commit()
    crlf = SOURCE["demo/m1.py"].replace("\n", "\r\n")
    added = build(1, 313, "win_amd64", m0=SOURCE["demo/m0.py"] + "run()\n", m1=crlf, new="")
    houses.commit()

    outliers = {"demo/m0.py", "demo/new.py", "demo/gone.py"}
    for name in "text", "markdown", "html":
        text = whl.text("review", f"--format={name}")
        assert str(kept) in text
        assert "run" in text
        assert "x7" not in text
    whl.text("install")
    for text in git_views.piped("diff", "HEAD~", "HEAD"), git_views.paged("show"):
        assert f"differences from {kept}" in text
        assert text.count("platform outlier") == len(outliers)

    Path("../old").mkdir()
    for path in set(Path().glob("*.whl")) - {added}:
        shutil.copy(path, "../old")
    assert whl.text("diff", "../old", ".").count("platform outlier") == len(outliers)

    (wheel,) = whl.report("review")["wheels"]
    assert {finding["subject"] for finding in whl.findings(wheel, "platform-outlier")} == outliers
    wheel["findings"] = [f for f in wheel["findings"] if f["id"] != "platform-outlier"]
    assert wheel == whl.diff(None, added)
    for name in "patch", "numstat":
        option = f"--format={name}"
        assert whl.text("review", option) == whl.text("diff", option, "/dev/null", added)


def test_many_added_wheels_cannot_outvote_the_one_that_was_there():
    build(1, 311, "win_amd64")
    houses.commit()
    for python in 312, 313:
        build(1, python, "win_amd64", m0="run()\n")
    assert [len(whl.findings(w, "platform-outlier")) for w in houses.review()["wheels"]] == [1, 1]


@pytest.mark.parametrize("version, pythons", [(2, (311, 312, 313)), (1, (314,))])
def test_24_wheels_read_like_one(version, pythons):
    for python, system in itertools.product((311, 312, 313), SYSTEMS):
        build(1, python, system)
    houses.commit()
    for old in Path().glob("*.whl" if version == 2 else "none"):
        old.unlink()
    imports, edit = ["PyModule_Create2", "PyList_New"], {"m3": "y = 1\n"} if version == 2 else {}
    wheels = [build(version, p, s, imports, **edit) for p, s in itertools.product(pythons, SYSTEMS)]
    build(version, pythons[-1], SYSTEMS[2], [*imports, "execve"], m2="run()\n", **edit)
    houses.commit()

    text, alone = whl.text("review"), whl.text("review", "--", wheels[0])
    outlier = len(whl.text("review", "--", wheels[-6]).splitlines()) - len(alone.splitlines())
    assert len(text.splitlines()) - outlier <= 2 * len(alone.splitlines()) + 4 * (len(wheels) - 1)
    assert text.count("PyList_New") == text.count("+imports execve") == 1
    assert re.search(r"platform outlier +demo/m2.py", text)
