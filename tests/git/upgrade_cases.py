"""Upgrades in real repositories. pairing.bats runs this, so that it meets every git."""

import os
import re
import shlex
from pathlib import Path

import mkwheel
import pytest
import whl
from git_views import (
    by_commit,
    commit,
    converted,
    diffs,
    in_order,
    new_repository,
    paged,
    piped,
    replace_wheels,
    write_wheel,
)


def pure(stem):
    return f"{stem}-py3-none-any.whl"


def native(stem, platform, python="cp311"):
    return f"{stem}-{python}-{python}-{platform}.whl"


LINUX, ARM = "manylinux2014_x86_64", "manylinux2014_aarch64"
MAC, WINDOWS = "macosx_11_0_arm64", "win_amd64"

# Each case is a project of its own, so that one commit can hold them all.
CASES = {
    "spelling": [(pure("v/My.Lib-1.0"), pure("v/my_lib-1.1"))],
    "1.9 to 1.10": [(pure("v/ten-1.9"), pure("v/ten-1.10"))],
    "downgrade": [(pure("v/down-2.0"), pure("v/down-1.0"))],
    "nearest pre-release": [(pure("v/pre-2.0a1"), None), (pure("v/pre-2.0rc1"), pure("v/pre-2.0"))],
    "epoch": [(pure("v/era-9.0"), pure("v/era-9.1")), (pure("v/era-1!1.0"), pure("v/era-1!9.0"))],
    "local version": [(pure("v/loc-1.0+a"), pure("v/loc-1.0+b"))],
    "build tags": [(pure("v/tag-1.0-2"), None), (pure("v/tag-1.0-9"), pure("v/tag-1.0-10"))],
    "two release lines": [
        (pure("v/lines-75.3.2"), pure("v/lines-75.3.4")),
        (pure("v/lines-80.9.0"), pure("v/lines-82.0.0")),
    ],
    "matrix with tags that move on": [
        (native("v/mat-1.0", LINUX), native("v/mat-2.0", "manylinux_2_28_x86_64", "cp312")),
        (native("v/mat-1.0", ARM), native("v/mat-2.0", "manylinux_2_28_aarch64", "cp312")),
        (native("v/mat-1.0", MAC), native("v/mat-2.0", "macosx_14_0_arm64", "cp312")),
    ],
    "a platform dropped and one added": [
        (native("v/swap-1.0", LINUX), native("v/swap-1.1", LINUX)),
        (native("v/swap-1.0", MAC), None),
        (None, native("v/swap-1.1", WINDOWS)),
    ],
    "move": [(pure("old/mover-1.0"), pure("new/mover-1.1"))],
    "move alone": [(pure("old/same-1.0"), pure("new/same-1.0"))],
    "two folders, where git sees an exact rename": [
        (pure("a/twice-1.0"), pure("a/twice-2.0")),
        (pure("b/twice-2.0"), pure("b/twice-3.0")),
    ],
    "two projects": [(pure("v/alpha-1.0"), None), (None, pure("v/beta-1.0"))],
}
ALL = in_order(pair for pairs in CASES.values() for pair in pairs)
SOME = [
    *CASES["1.9 to 1.10"],
    *CASES["a platform dropped and one added"],
    *CASES["two folders, where git sees an exact rename"],
]
FIRST, OLD, NEW = pure("v/demo-1.8"), pure("v/demo-1.9"), pure("v/demo-1.10")


def commit_upgrades(pairs, **options):
    olds, news = ([path for path in side if path] for side in zip(*pairs, strict=True))
    replace_wheels([], olds, **options)
    for folder in "elsewhere", "v":
        Path(folder).mkdir(exist_ok=True)
        Path(folder, "between.txt").write_text("before\n")
    commit()
    replace_wheels(olds, news, **options)
    Path("v/between.txt").write_text("after\n")
    commit()


def assert_contents(output, pairs):
    """The members that were compared are those of the two wheels that are named."""
    for old, new in pairs:
        if old and new and Path(old).name != Path(new).name:
            assert f"-NAME = '{Path(old).name}'\n+NAME = '{Path(new).name}'\n" in output


def assert_every_route(pairs):
    for output in (
        piped("diff", "HEAD~1", "HEAD"),
        piped("log", "-p", "-1", "--ext-diff"),
        paged("show"),
        converted("show"),
    ):
        assert diffs(output) == in_order(pairs)
        assert_contents(output, pairs)


def follow(advice, **options):
    return whl.run("sh", "-c", advice, **options).stdout.decode()


@pytest.mark.parametrize("alike", [False, True], ids=["apart", "joined by git"])
def test_every_case(alike):
    new_repository()
    commit_upgrades(ALL, alike=alike)
    if alike:
        renames = re.findall(r"R\d+\t(.*)\t(.*)", piped("diff", "--name-status", "HEAD~1"))
        assert set(renames) - set(ALL), "git should have joined some wheels wrongly"
    assert_every_route(ALL)


@pytest.mark.parametrize("kind", ["sha256", "reftable", "shallow", "sparse", "bare", "worktree"])
def test_kinds_of_repository(kind):
    options = {"sha256": ["--object-format=sha256"], "reftable": ["--ref-format=reftable"]}
    if kind == "reftable" and b"ref-format" not in whl.run("git", "init", "-h", status=None).stdout:
        pytest.skip("this git has no reftable")
    new_repository(*options.get(kind, []))
    commit("root")
    commit_upgrades(SOME)
    if kind in ("shallow", "bare"):
        option = "--depth=2" if kind == "shallow" else "--bare"
        whl.git("clone", "-q", option, Path.cwd().as_uri(), "../clone")
        os.chdir("../clone")
        whl.text("install")
    if kind == "sparse":
        whl.git("sparse-checkout", "set", "--sparse-index", "elsewhere")
        assert not Path("v").exists()
    if kind == "worktree":
        whl.git("worktree", "add", "-q", "../linked")
        os.chdir("../linked/v")
        assert diffs(piped("diff", "HEAD~1", "--", "ten*")) == CASES["1.9 to 1.10"]
    assert_every_route(SOME)


@pytest.fixture
def releases():
    """1.8, 1.9 and 1.10, tagged. Git pairs none of them."""
    new_repository()
    previous = []
    for version in "1.8", "1.9", "1.10":
        replace_wheels(previous, previous := [pure(f"v/demo-{version}")])
        commit()
        whl.git("tag", f"v{version}")


def test_forms_of_git_diff(releases):
    whl.git("config", "alias.d", "diff -U1")
    whl.git("config", "alias.sh", "!git diff")
    short = Path(OLD).name, Path(NEW).name
    for folder, command, pair in [
        (".", "diff v1.8 v1.10", (FIRST, NEW)),
        (".", "diff v1.9..v1.10", (OLD, NEW)),
        (".", "diff v1.8...v1.9", (FIRST, OLD)),
        (".", "diff v1.10 v1.9", (NEW, OLD)),
        (".", "diff v1.9^!", (FIRST, OLD)),
        (".", "diff v1.9^- -- v", (FIRST, OLD)),
        (".", "diff v1.9^-1", (FIRST, OLD)),
        (".", "diff v1.8 @", (FIRST, NEW)),
        (".", "log -p --ext-diff v1.9^!", (FIRST, OLD)),
        (".", "log -p --ext-diff v1.9 -1", (FIRST, OLD)),
        (".", "diff -R v1.9", (NEW, OLD)),
        (".", "diff v1.9 v", (OLD, NEW)),
        (".", "diff v1.9 -- '*.whl'", (OLD, NEW)),
        (".", "diff --stat -pw --diff-filter=AD v1.9", (OLD, NEW)),
        (".", "diff --relative=v v1.9", short),
        (".", "-C v -c a.b=c --no-pager diff v1.9 .", (OLD, NEW)),
        (".", "d v1.9", (OLD, NEW)),
        (".", "show --ext-diff v1.9", (FIRST, OLD)),
        (".", "show --ext-diff v1.9..v1.10", (OLD, NEW)),
        (".", "log -p --ext-diff --graph --skip 1 -n 1", (FIRST, OLD)),
        ("v", "diff v1.9 .", (OLD, NEW)),
        ("v", "diff --relative v1.9", short),
        ("v", "-c diff.relative=true diff -R v1.9", short[::-1]),
        ("v", "sh v1.9", (OLD, NEW)),
    ]:
        output = piped(*shlex.split(command), cwd=folder)
        assert diffs(output) == [pair], command
        assert_contents(output, [pair])
    assert not os.listdir(os.environ["TMPDIR"])


def test_work_tree_and_index(releases):
    successor = pure("v/demo-2.0")
    replace_wheels([NEW], [successor])
    output = piped("diff", cwd="v")
    assert diffs(output) == [(NEW, None)]
    follow(re.search(r"git add -N .*", output)[0], cwd="v")
    for command in "diff", "diff HEAD":
        assert_contents(piped(*command.split(), cwd="v"), [(NEW, successor)])
    whl.git("add", "-A")
    os.remove(successor)
    assert_contents(piped("diff", "--cached"), [(NEW, successor)])


@pytest.mark.parametrize("staging", ["-N .", pure("demo-2.0")])
def test_an_upgrade_that_is_half_staged(releases, staging):
    successor = pure("v/demo-2.0")
    replace_wheels([NEW], [successor])
    follow(f"git add {staging}", cwd="v")
    for command in "diff", "diff --cached", "diff --cached v1.10 -- .":
        advice = re.search(r"to compare them: (.*)", piped(*command.split(), cwd="v"))[1]
        assert_contents(follow(advice, cwd="v"), [(NEW, successor)])


def test_an_ignored_successor_is_named(releases):
    Path(".git/info/exclude").write_text("*.whl\n")
    replace_wheels([NEW], [pure("v/demo-2.0")])
    assert f"git add -N -f {pure('v/demo-2.0')}" in piped("diff")


def test_reverts_pair_with_their_own_commit(releases):
    last = pure("v/demo-3.0")
    whl.git("revert", "--no-edit", "HEAD")
    replace_wheels([OLD], [last])
    commit()
    expected = [[(OLD, last)], [(NEW, OLD)], [(OLD, NEW)], [(FIRST, OLD)], [(None, FIRST)]]
    assert by_commit(piped("log", "-p", "--ext-diff")) == expected
    assert by_commit(piped("log", "-p", "--ext-diff", "--reverse")) == expected[::-1]
    assert by_commit(paged("log", "-p")) == by_commit(converted("log", "-p")) == expected


def test_a_rebuild_is_not_taken_for_half_of_the_next_upgrade():
    new_repository()
    write_wheel(OLD)
    commit()
    write_wheel(OLD).chmod(0o755)
    commit()
    replace_wheels([OLD], [NEW])
    commit()
    expected = [[(None, OLD)], [(OLD, OLD)], [(OLD, NEW)]]
    assert by_commit(piped("log", "-p", "--ext-diff", "--reverse")) == expected


@pytest.mark.parametrize("form", ["--pretty", "--oneline", "--format=", "--format=* %s"])
def test_neighbouring_commits_are_not_paired(form):
    new_repository()
    for old, new in ([], [OLD]), ([OLD], []), ([], [NEW]):
        replace_wheels(old, new)
        commit()
    arguments = "log", "-p", "-2", form
    for output in piped(*arguments, "--ext-diff"), paged(*arguments), converted(*arguments):
        assert diffs(output) == in_order([(OLD, None), (None, NEW)])


def test_half_an_upgrade_names_the_command_for_both(releases):
    for view, command in [
        (piped, f"diff v1.9 v1.10 -- {NEW}"),
        (piped, f"diff v1.9 -- {OLD}"),
        (piped, "diff --diff-filter=D v1.9"),
        (piped, "diff -B v1.9"),
        (piped, "diff -G NAME v1.9"),
        (piped, f"log -1 -p --ext-diff --follow {NEW}"),
        (piped, "log -1 -p --ext-diff -S demo-1.10"),
        (paged, f"show -- {OLD}"),
    ]:
        output = view(*command.split())
        assert all(None in pair for pair in diffs(output)), command
        advice = re.findall(r"to compare them: (.*)", output)
        assert len(advice) == len(diffs(output)) > 0, command
        assert_contents(follow(advice[0]), [(OLD, NEW)])


def test_advice_survives_the_shell():
    new_repository()
    old, new = pure("it's $(a) [b]/demo-1"), pure("it's $(a) [b]/demo-2")
    commit_upgrades([(old, new)])
    advice = re.search(r"compare them: (.*)", piped("diff", "HEAD~1", "--", "*-2-*"))[1]
    assert_contents(follow(advice), [(old, new)])


def test_a_doubtful_diff_keeps_no_crossed_pair():
    new_repository()
    commit_upgrades(SOME, alike=True)
    shown = diffs(piped("diff", "-B", "HEAD~1"))
    assert {pair for pair in shown if None not in pair} <= set(SOME)
    for side in 0, 1:
        assert sorted(p[side] for p in shown if p[side]) == sorted(p[side] for p in SOME if p[side])


@pytest.mark.parametrize("without", [OLD, NEW])
def test_a_partner_that_git_keeps_from_the_driver(releases, without):
    with open(".git/info/attributes", "a") as attributes:
        attributes.write(f"{without} -diff\n")
    assert_contents(piped("diff", "v1.9"), [(OLD, NEW)])
    assert_contents(converted("show"), [(OLD, NEW)])


def test_a_successor_that_git_takes_for_a_renamed_zip():
    new_repository()
    write_wheel(OLD)
    write_wheel(NEW).rename("a.zip")
    commit()
    os.remove("a.zip")
    replace_wheels([OLD], [NEW])
    commit()
    output = piped("diff", "HEAD~1")
    assert "rename from a.zip" in output
    assert_contents(output, [(OLD, NEW)])


def test_copies():
    new_repository()
    write_wheel(OLD, alike=True)
    commit()
    replace_wheels([], [NEW, pure("v/other-1")], alike=True)
    commit()
    for view, command in (piped, "diff HEAD~1"), (paged, "show"), (converted, "show"):
        output = view(*command.split(), "-C", "--find-copies-harder")
        assert diffs(output) == in_order([(OLD, NEW), (None, pure("v/other-1"))])
        assert "which is still there" in output


def test_merges(releases):
    whl.git("checkout", "-q", "-b", "side", "v1.9")
    Path("text").write_text("side\n")
    commit()
    whl.git("merge", "-q", "--no-edit", "main")
    for option in "-m", "--first-parent":
        arguments = "log", "-1", "-p", option
        for output in piped(*arguments, "--ext-diff"), paged(*arguments), converted(*arguments):
            assert diffs(output) == [(OLD, NEW)]
    graph = paged("log", "-p", "-m", "--graph", "v1.8..")
    assert len(re.findall(r"(?m)^[| ]+ \+NAME = 'demo-1.10", graph)) == 2
    assert diffs(re.sub(r"(?m)^(?:[| ] )+", "", graph)) == [(FIRST, OLD), (OLD, NEW), (OLD, NEW)]


def test_lfs(monkeypatch):
    whl.git("init", "-q")
    whl.git("lfs", "install", "--local")
    whl.git("lfs", "track", "*.whl")
    whl.text("install")
    commit_upgrades([(OLD, NEW)])
    assert piped("cat-file", "blob", f"HEAD:{NEW}").startswith("version https://git-lfs")
    assert_every_route([(OLD, NEW)])
    monkeypatch.setenv("GIT_LFS_SKIP_SMUDGE", "1")
    for output in piped("diff", "HEAD~1", "HEAD"), paged("show"):
        assert "Git LFS pointer" in output and "git lfs fetch" in output

    # A clone has neither wheel, and LFS reports each download into the pager's input.
    whl.git("clone", "-q", "--no-checkout", Path.cwd().as_uri(), "../clone")
    monkeypatch.delenv("GIT_LFS_SKIP_SMUDGE")
    os.chdir("../clone")
    whl.git("lfs", "install", "--local")
    Path(".git/info/attributes").write_text("*.whl filter=lfs\n")
    whl.text("install")
    assert not list(Path(".git").glob("lfs/objects/*/*/*"))
    assert diffs(paged("show")) == [(OLD, NEW)]


def test_lfs_where_git_applies_no_filter():
    new_repository()
    whl.git("lfs", "install", "--local")
    whl.git("lfs", "track", "*.whl")
    commit_upgrades([(OLD, NEW)])
    os.remove(".gitattributes")
    whl.git("rm", "-q", "--cached", ".gitattributes")
    assert_contents(piped("whl", "review"), [(OLD, NEW)])
    assert "a Git LFS pointer is in its place" in follow("git whl doctor || true")

    whl.git("clone", "-q", "--bare", Path.cwd().as_uri(), "../bare")
    os.chdir("../bare")
    whl.text("install")
    follow(re.search(r"git lfs fetch.*", piped("diff", "HEAD~1", "HEAD"))[0])
    assert_every_route([(OLD, NEW)])
    assert_contents(piped("whl", "review"), [(OLD, NEW)])

    # An object that is not the one that the pointer names is not believed.
    one, other = Path("lfs/objects").glob("*/*/*")
    one.unlink()
    one.write_bytes(other.read_bytes())
    assert "only a Git LFS pointer" in piped("diff", "HEAD~1", "HEAD")


def test_the_pager_opens_with_a_table():
    new_repository()
    pairs = [(pure(f"w/{name}-1"), pure(f"w/{name}-2")) for name in ("aa", "bb", "cc")]
    commit_upgrades(pairs)
    for command, first_file in ("show", "v/between.txt"), ("log -p", "w/aa"):
        table = paged(*command.split()).split(f"diff --git a/{first_file}")[0]
        assert all(re.search(rf"(?m)^ +{name} +1 +2 ", table) for name in ("aa", "bb", "cc"))


def test_the_pager_shows_a_matrix_once():
    new_repository()
    for version in "1", "2":
        replace_wheels(Path().glob("*.whl"), [])
        for platform in LINUX, MAC, WINDOWS:
            odd = platform == WINDOWS and version == "2"
            members = {"pkg/core.py": f"SHARED = {version}\n", "pkg/odd.py": f"ODD = {odd}\n"}
            members["pkg/data.bin"] = b"\0" + version.encode()
            mkwheel.build(native(f"demo-{version}", platform), members)
        commit()
    output = paged("show")
    assert len(diffs(output)) == 3
    assert output.count("+SHARED = 2") == 1
    assert re.search(r"notice .*pkg/odd.py", output)
    assert output.count("/pkg/data.bin b/") == 1
    Path(".gitattributes").write_text("*linux* whl-detail=summary\n*macosx* whl-detail=summary\n")
    assert "/pkg/data.bin b/" in paged("show")
