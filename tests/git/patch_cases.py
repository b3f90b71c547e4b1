"""What git apply makes of our output. pairing.bats runs this, so that it meets every git."""

import os
import re
import subprocess
from pathlib import Path

import pytest
import whl
from git_views import commit, new_repository, on_terminal, paged, piped, replace_wheels, write_wheel


def pure(stem):
    return f"v é/{stem}-py3-none-any.whl"


NEW = pure("demo-2")


def commit_every_kind_of_change():
    replace_wheels([], map(pure, ["demo-1", "rebuilt-1", "mode-1", "linked-1"]))
    write_wheel(pure("alike-1"), alike=True)
    commit()
    replace_wheels(map(pure, ["demo-1", "alike-1", "linked-1"]), [NEW])
    write_wheel(pure("alike-2"), alike=True)
    write_wheel(pure("rebuilt-1"), mark="!")
    os.chmod(pure("mode-1"), 0o755)
    os.symlink(Path(NEW).name, pure("linked-1"))
    commit()


def tree_after(patch, base="HEAD~"):
    whl.git("read-tree", base)
    whl.git("apply", "--cached", "--whitespace=nowarn", input=patch)
    tree = whl.git("write-tree")
    whl.git("read-tree", "HEAD")
    return tree


def patch_of(*arguments):
    return whl.run("git", *arguments).stdout


def test_the_driver_prints_gits_own_patch():
    new_repository()
    commit_every_kind_of_change()
    write_wheel(NEW, mark="not staged")

    def without_short_ids(patch):
        return re.sub(rb"(?m)^(index \w{7})\w*(\.\.\w{7})\w*|\t$", rb"\1\2", patch)

    for words in "diff HEAD~", "diff -R --no-prefix HEAD~ HEAD", "show --ext-diff --relative":
        command = *words.split(), "--binary"
        gits = patch_of(*command, "--no-ext-diff", "--no-textconv")
        assert without_short_ids(patch_of(*command)) == without_short_ids(gits), words


@pytest.mark.parametrize("kind", ["sha256", "lfs"])
def test_binary_patches_apply(kind):
    new_repository(*["--object-format=sha256"] * (kind == "sha256"))
    if kind == "lfs":
        whl.git("lfs", "install", "--local")
        whl.git("lfs", "track", "*.whl")
    commit_every_kind_of_change()
    tree = whl.git("rev-parse", "HEAD^{tree}")
    os.utime(NEW, (1, 1))
    for words in "diff HEAD~", "diff --no-ext-diff HEAD~", "show":
        assert tree_after(patch_of(*words.split(), "--binary")) == tree, words
    whl.git("diff", "--binary", "--output=../patch", "HEAD~", "HEAD", cwd="v é")
    assert tree_after(Path("patch").read_bytes()) == tree


@pytest.fixture
def untracked():
    new_repository()
    write_wheel(pure("demo-1"))
    commit()
    replace_wheels([pure("demo-1")], [NEW])


def stage(*arguments):
    """The blob that a front end stages by this diff."""
    patch = whl.run("git", *arguments, status=None).stdout
    whl.git("apply", "--cached", input=patch)
    return whl.git("rev-parse", f":{NEW}")


def test_what_front_ends_stage(untracked):
    blob = whl.git("hash-object", NEW)
    assert stage("diff", "--no-ext-diff", "--no-index", "--", "/dev/null", NEW) == blob
    for command in "diff --no-ext-diff", "diff --no-ext-diff HEAD", "diff-files -p --textconv":
        whl.git("rm", "-q", "--cached", NEW)
        whl.git("add", "-N", NEW)
        if command == "diff --no-ext-diff":
            assert "\n-+NAME = 'demo-2" in piped(*command.split()), "the old half has the diff"
        assert stage(*command.split(), "--", NEW) == blob, command


def test_a_move_applies():
    new_repository()
    write_wheel(NEW)
    commit()
    whl.git("mv", NEW, ".")
    patch = patch_of("diff", "--no-ext-diff", "--cached")
    assert whl.git("write-tree") == tree_after(patch, "HEAD")


def test_bytes_reach_no_screen_and_no_whitespace_fixer(untracked):
    whl.git("add", "-N", NEW)
    command = "diff", "--no-ext-diff", "--binary", "--", NEW
    for output in (
        on_terminal("git", "--no-pager", "-c", "color.ui=never", *command).decode(errors="replace"),
        paged("-c", "core.pager=cat -", *command),
        piped("-c", "color.diff=always", *command),
        piped("-c", "apply.whitespace=fix", *command),
    ):
        assert "\0" not in output and "+NAME = 'demo-2" in output
    assert "apply.whitespace is 'fix'" in whl.git("-c", "apply.whitespace=fix", "whl", "doctor")


def test_text_that_was_stored_leads_back_to_the_wheel(untracked):
    commit()
    wheel = Path(NEW).read_bytes()
    patches = [
        patch_of("-c", f"whl.textconv={kind}", "show", "--", NEW) for kind in ("dump", "pair")
    ]
    for patch, advice in zip(patches, ["whose SHA-256 is", "git cat-file"], strict=True):
        whl.git("rm", "-qf", NEW)
        whl.git("apply", "--index", input=patch)
        for command in "diff --cached", "whl review --cached", "whl doctor":
            output = whl.git(*command.split(), status=None)
            assert advice in output, command
    whl.run("sh", "-c", re.search(r"git cat-file .*", output)[0])
    assert Path(NEW).read_bytes() == wheel


def test_a_full_disk_is_a_failure_and_a_closed_pipe_ends_the_work(untracked):
    commit()
    with open("/dev/full", "wb") as full:
        for command, text in (
            (["git", "diff", "HEAD~"], b""),
            ([whl.PROGRAM, "pager"], patch_of("show")),
        ):
            done = subprocess.run(command, input=text, stdout=full, stderr=subprocess.PIPE)
            assert done.returncode and b"No space left" in done.stderr
    unread, pipe = os.pipe()
    os.close(unread)
    traced = os.environ | {"GIT_TRACE": "1"}
    done = subprocess.run(["git", "diff", "HEAD~"], stdout=pipe, stderr=subprocess.PIPE, env=traced)
    os.close(pipe)
    assert b"driver" in done.stderr and b"built-in: git cat-file" not in done.stderr


@pytest.mark.parametrize("search", ["-SNAME", "-GNAME", "-pSNAME"])
def test_a_binary_patch_under_a_search_applies(untracked, search):
    commit()
    tree = whl.git("rev-parse", "HEAD^{tree}")
    for words in "show", "log -1 -p", "show --ext-diff", "diff HEAD~", "diff --no-ext-diff HEAD~":
        assert tree_after(patch_of(*words.split(), "--binary", search)) == tree, words


def test_the_driver_leaves_the_search_its_dump(untracked):
    commit()
    patch = patch_of("show", "--binary", "--ext-diff", "-S=== pkg/core.py")
    assert tree_after(patch) == whl.git("rev-parse", "HEAD^{tree}")
