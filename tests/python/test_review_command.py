"""review of the work tree, of submodules and of conflicts; selecting; --accept; diff of folders."""

import os
import shutil
from pathlib import Path

import git_views
import mkwheel
import pytest
import whl

HOOK = {"hook.pth": "import demo\n"}


def name(stem):
    return f"{stem}-py3-none-any.whl"


def release(stem, members=None, replaces=None):
    if replaces:
        os.remove(name(replaces))
    ballast = {"ballast.bin": git_views.BALLAST} if members and "a.py" in members else {}
    return mkwheel.build(name(stem), ballast | (members or {"core.py": f"# {stem}\n"}), level=0)


def pairs(report):
    def stem(side):
        return side and side["path"].removesuffix(name(""))

    return [(stem(wheel["old"]), stem(wheel["new"])) for wheel in report["wheels"]]


def reviewed(*arguments, **options):
    return pairs(whl.report("review", *arguments, **options))


def complaint(*arguments, status=2):
    return whl.run(whl.PROGRAM, *arguments, status=status).stderr.decode()


@pytest.fixture
def repository():
    whl.git("init", "-q", "-b", "main")
    release("v/demo-1")
    release("lib/other-1")
    git_views.commit()


def test_the_work_tree(repository):
    for stem in 'odd\n"/touched-1', "unstaged-1", "undone-1":
        release(stem)
    Path(".gitignore").write_text("dist/\n")
    git_views.commit()
    os.utime(name('odd\n"/touched-1'), (0, 0))
    whl.git("rm", "-q", "--cached", name("unstaged-1"))
    release("undone-1", HOOK)
    whl.git("add", name("undone-1"))
    release("undone-1")
    release("dist/built-1")
    assert whl.text("review", "--worktree") == "No wheels changed in the work tree\n"

    release("v/demo-2", HOOK, replaces="v/demo-1")
    release("lib/other-2")
    index = Path(".git/index").read_bytes()
    both = [("lib/other-1", "lib/other-2"), ("v/demo-1", "v/demo-2")]
    assert reviewed("--worktree", "--fail-on=warning", status=1, cwd="v") == both
    assert reviewed("--worktree", "--", "*-2-*", cwd="v") == both[1:]
    assert (None, "undone-1") in reviewed("--worktree", "HEAD~")
    assert Path(".git/index").read_bytes() == index
    assert "together" in complaint("review", "--worktree", "--cached")


@pytest.fixture
def submodules():
    """The last commit moves ext/mid, whose own submodule has a wheel that gains a hook."""
    add = "-c", "protocol.file.allow=always", "submodule", "-q"
    top = Path.cwd()
    for folder, inner, path in (
        ("deep", None, None),
        ("mid", "deep", "in"),
        ("work", "mid", "ext/mid"),
    ):
        whl.git("init", "-q", top.with_name(folder))
        os.chdir(top.with_name(folder))
        release(f"{folder}-1")
        if inner:
            whl.git(*add, "add", f"../{inner}", path)
            whl.git("config", "-f", ".gitmodules", f"submodule.{path}.ignore", "all")
        git_views.commit()
    whl.git(*add, "update", "--init", "--recursive")
    os.chdir(top / "ext/mid/in")
    release("deep-2", HOOK, replaces="deep-1")
    git_views.commit()
    for folder, path in ("ext/mid", "in"), (".", "ext/mid"):
        os.chdir(top / folder)
        if path == "in":
            release("mid-2", replaces="mid-1")
        head = whl.git("-C", path, "rev-parse", "HEAD").strip()
        whl.git("update-index", "--cacheinfo", f"160000,{head},{path}")
        git_views.commit()


def test_submodules_are_entered(submodules):
    mid, deep = ("ext/mid/mid-1", "ext/mid/mid-2"), ("ext/mid/in/deep-1", "ext/mid/in/deep-2")
    assert reviewed("--fail-on=warning", status=1) == [mid, deep]
    hook = os.environ | {"GIT_DIR": ".git", "GIT_INDEX_FILE": ".git/index"}
    assert reviewed("--cached", "HEAD~", env=hook) == [mid, deep]
    assert reviewed("--project=deep") == [deep]
    assert reviewed("--project=deep", "HEAD..HEAD") == []
    for pathspecs, expected in [
        (["."], [mid, deep]),
        (["*.whl"], [mid, deep]),
        (["mid/in/"], [deep]),
        ([":/ext/*/mid-1-*"], [mid]),
        ([":!mid/in"], [mid]),
        (["../elsewhere"], []),
    ]:
        assert reviewed("--", *pathspecs, cwd="ext") == expected, pathspecs
    assert pairs(whl.report("log", "-1")) == [mid, deep]
    release("ext/mid/new-1")
    assert reviewed("--worktree") == [(None, "ext/mid/new-1")]


def test_a_submodule_that_cannot_be_entered_closes_a_gate(submodules):
    whl.git("clone", "-q", ".", "../clone")
    os.chdir("../clone")
    first_line = whl.text("review").splitlines()[0]
    assert "not reviewed: ext/mid" in first_line and "No wheels changed" not in first_line
    for gate in "--fail-on=warning", "--exit-code":
        assert "ext/mid is not reviewed" in complaint("review", gate, status=1)
        whl.text("review", gate, "--accept=not-compared:mid")
        whl.text("review", gate, "--", "elsewhere")
    whl.git("clone", "-q", "../mid", "ext/mid")
    assert "lacks a commit" in complaint("review", "--fail-on=warning", status=1)


@pytest.mark.parametrize(
    ("ours", "theirs", "command"),
    [
        ("1", "1", "merge"),
        ("2", "3", "merge"),
        ("2", "1", "merge"),
        ("2", "2", "cherry-pick"),
        ("2", "3", "rebase"),
        ("1", "1", "stash"),
    ],
)
def test_a_conflict_shows_both_sides(ours, theirs, command):
    def commit_side(version, mark):
        release(f"demo-{version}", {"a.py": f"{mark}\n", "b.py": "2\n", mark: ""}, "demo-1")
        if (mark, command) == ("theirs", "stash"):
            whl.git("stash", "-q")
        git_views.commit()

    whl.git("init", "-q", "-b", "main")
    release("demo-1", {"a.py": "base\n", "b.py": "1\n"})
    git_views.commit()
    whl.git("checkout", "-q", "-b", "topic")
    commit_side(theirs, "theirs")
    whl.git("checkout", "-q", "main")
    commit_side(ours, "ours")
    operands = {"rebase": ["main", "topic"], "stash": ["pop"]}.get(command, ["topic"])
    whl.git(command, *operands, status=1)

    report = whl.report("review", "--cached", status=2)
    assert pairs(report) == [("demo-1", f"demo-{ours}"), ("demo-1", f"demo-{theirs}")]
    for wheel, own, other in zip(
        report["wheels"], ["ours", "theirs"], ["theirs", "ours"], strict=True
    ):
        notes = {m["new_path"]: m["note"] for m in wheel["members"]}
        assert notes["a.py"] == f"{other} changes it too"
        assert notes["b.py"] == f"{other} has the same"
        assert not notes[own] and other not in notes
        assert f"in conflict: {own}, against the base" in wheel["notes"]
        assert any(
            "both sides change" in note and "differently: a.py" in note for note in wheel["notes"]
        )


def test_selecting(repository):
    release("kept-1")
    release("v/demo-1", {"demo/core.py": "1\n", "demo/same.py": "", "demo/more.py": "1\n"})
    git_views.commit()
    release(
        "v/demo-2", {"demo/core.py": "2\n", "demo/same.py": "", "demo/more.py": "2\n"}, "v/demo-1"
    )
    release("lib/other-2", replaces="lib/other-1")
    git_views.commit()
    for option in "--project=DEMO", "--member=demo/core.py":
        assert reviewed(option) == [("v/demo-1", "v/demo-2")]
        assert "1 changed wheel is not selected" in whl.text("review", option)
    assert "more.py" not in whl.text("review", "--member=demo/core.py")
    for option in ["--project=kept"], ["--member=same.py"], ["--", "demo/core.py"]:
        text = whl.text("review", *option)
        assert "No wheels changed" not in text and "2 changed wheels are not selected" in text

    assert "no project matches 'dmeo'; nearest: demo, " in complaint("review", "--project=dmeo")
    errors = complaint("review", "--member=core.py", "--member=*/sane.py")
    assert "no member matches '*/sane.py'; nearest: demo/same.py, " in errors
    assert "'core.py'" not in errors
    assert "--member" in complaint("review", "--", "demo/core.py", status=0)
    sides = os.devnull, name("v/demo-2")
    assert "nearest: demo/more.py" in complaint("diff", *sides, "--", "mor.py", status=0)


def test_accept(repository):
    release("v/demo-2", HOOK | {"b.pth": "import b\n"}, replaces="v/demo-1")
    Path(".gitattributes").write_text("*.whl whl-accept=startup-code\n")
    git_views.commit()

    assert "b.pth" in whl.text("review", "--member=hook.pth")

    def accepted(*rules, status):
        options = (f"--accept={rule}" for rule in rules)
        (wheel,) = whl.report("review", "--fail-on=warning", *options, status=status)["wheels"]
        return [f["subject"] for f in whl.findings(wheel, "startup-code") if f["accepted"]]

    both = ["b.pth", "hook.pth"]
    assert accepted(status=1) == []
    assert accepted("startup-code", status=0) == both
    assert accepted("startup-code:demo-2-*", status=0) == both
    assert accepted("startup-code:demo-1-*", "startup-code:v/*", "script", status=1) == []
    assert accepted("startup-code::h*", status=1) == ["hook.pth"]
    whl.git("config", "--add", "whl.accept", "startup-code:*:b.pth")
    assert accepted("startup-code:*:hook.pth", status=0) == both
    assert accepted("", "startup-code:*:hook.pth", status=1) == ["hook.pth"]
    assert "no finding has the id 'startup'" in complaint("review", "--accept=startup:*")
    whl.text("review", "--exit-code", "--accept=startup-code", status=1)


def test_two_folders_pair_as_a_commit_does(repository):
    for stem in "same-1", "rebuilt-1", "dropped-1":
        release(stem)
    git_views.commit()
    shutil.copytree(".", "../old")
    release("v/demo-2", HOOK, replaces="v/demo-1")
    release("lib/other-2")
    release("rebuilt-1", {"x.py": ""})
    release("new-1", replaces="dropped-1")
    expected = whl.report("review", "--worktree")["wheels"]
    found = whl.report("diff", "../old/", ".", "--fail-on=warning", status=1)["wheels"]
    assert len(found) == len(expected) == 5
    for ours, theirs in zip(found, expected, strict=True):
        assert (ours["members"], ours["status"]) == (theirs["members"], theirs["status"])
    assert pairs(whl.report("diff", os.devnull, "v")) == [(None, "v/demo-2")]
    assert "No wheels changed" in whl.text("diff", "v", "v", "--exit-code")
    assert "will not write over" in complaint("diff", "../old", ".", "-o", name("new-1"))
    for folder in "v", "./v/":
        for sides in (folder, name("new-1")), (name("new-1"), folder):
            (line,) = complaint("diff", *sides).splitlines()
            assert "another folder" in line
    Path("v/rebuilt").mkdir()
    assert "rebuilt-1" in whl.text("diff", "rebuilt", f"../{name('new-1')}", cwd="v")


def test_config_and_attributes_overrule_the_comparison_that_was_made_ahead(repository):
    sides = [release(f"demo-{n}", {"b.py": f"first\nsecond\n{n}\n"}) for n in (1, 2)]
    assert " first\n" in whl.text("diff", "--jobs=2", *sides)
    Path(".gitattributes").write_text("*.whl whl-exclude=b.py\n")
    assert " second\n" not in whl.text("diff", "--jobs=2", *sides)
    os.remove(".gitattributes")
    whl.git("config", "diff.context", "1")
    text = whl.text("diff", "--jobs=2", *sides)
    assert " second\n" in text and "\n first\n" not in text


def test_standard_input():
    old, new = release("demo-1"), release("demo-2")
    wheel = whl.diff(old, "-", input=new.read_bytes())
    assert (wheel["new"]["version"], wheel["members"]) == ("2", whl.diff(old, new)["members"])
    assert "standard input" in complaint("diff", "-", "-")
