"""Which bytes are reviewed, and how they are got out of git."""

import hashlib
import os
from pathlib import Path

import git_views
import mkwheel
import pytest
import whl

OLD, NEW = (f"v/demo-{version}-py3-none-any.whl" for version in (1, 2))
HOOK = {"hook.pth": "import demo\n"}
VERSION = "version https://git-lfs.github.com/spec/v1\n"


def commit_upgrade(members):
    git_views.new_repository()
    mkwheel.build(OLD, {"a.py": "x = 1\n"}, level=0)
    git_views.commit()
    os.remove(OLD)
    mkwheel.build(NEW, members, level=0)
    git_views.commit()


def every_route():
    return [
        whl.text("review"),
        whl.text("log", "-1", "-p"),
        whl.text("diff", f"HEAD~:{OLD}", f"HEAD:{NEW}", cwd="v"),
        git_views.piped("diff", "HEAD~", "HEAD"),
        git_views.piped("show"),
        git_views.paged("show"),
    ]


def git_commands(*arguments, **options):
    trace = Path("../trace").resolve()
    trace.unlink(missing_ok=True)
    output = whl.text(*arguments, env=os.environ | {"GIT_TRACE": str(trace)}, **options)
    return output, trace.read_text()


@pytest.mark.parametrize("attribute", ["ident", "text eol=crlf", "filter=swap"])
def test_an_archive_is_reviewed_as_stored_and_a_filter_is_warned_of(attribute):
    commit_upgrade({"a.py": "x = 2  # $Id$\n"})
    whl.git("config", "filter.swap.smudge", "tr x y")
    Path(".git/info/attributes").write_text(f"*.whl diff=whl {attribute}\n")
    os.remove(NEW)
    for text in every_route() if attribute == "ident" else [whl.text("log", "-1", "-p")]:
        assert "-x = 1\n" in text and "+x = 2  # $Id$\n" in text
        assert "ambiguous archive  the attribute" in text
    whl.text("review", "--fail-on=warning", status=1)


def test_attributes_that_change_nothing_are_no_warning():
    commit_upgrade({"a.py": "x = 2\n"})
    for attribute in "ident", "text=auto eol=crlf", "filter=unknown":
        Path(".git/info/attributes").write_text(f"*.whl {attribute}\n")
        whl.text("review", "--fail-on=notice")


def test_an_encrypted_wheel_is_read_through_its_filter():
    whl.git("init", "-q")
    for step in "clean", "smudge":
        whl.git("config", f"filter.crypt.{step}", "tr A-Za-z N-ZA-Mn-za-m")
    Path(".gitattributes").write_text("*.whl filter=crypt\n")
    commit_upgrade({"a.py": "x = 2\n"})
    assert whl.git("cat-file", "blob", f"HEAD:{NEW}").startswith("CX")
    for text in every_route():
        assert "+x = 2\n" in text and "warning" not in text


def test_only_what_git_lfs_calls_a_pointer_is_followed():
    whl.git("init", "-q")
    data = mkwheel.build("p-1-py3-none-any.whl", HOOK).read_bytes()
    digest = hashlib.sha256(data).hexdigest()
    os.renames("p-1-py3-none-any.whl", f".git/lfs/objects/{digest[:2]}/{digest[2:4]}/{digest}")
    oid, size = f"oid sha256:{digest}\n", f"size {len(data)}\n"
    for text in [
        VERSION + oid + size,
        VERSION + oid + size[:-1],
        VERSION + size + oid,
        VERSION + oid + size + size,
        VERSION + oid + size + "PK\3\4",
        VERSION + oid + size + "z PK\3\4\n",
        VERSION + oid + size + "\n",
        VERSION + oid.replace(digest, digest.upper()) + size,
        VERSION + oid + size.replace(" ", " 0"),
        VERSION + oid,
        VERSION.replace("v1", "v2") + oid + size,
        (VERSION + oid + size).replace("\n", "\r\n"),
    ]:
        Path("p.whl").write_text(text)
        check = whl.run("git", "lfs", "pointer", "--check", "--strict", "--file=p.whl", status=None)
        wheel = whl.diff(None, "p.whl", status=2 if check.returncode else 0)
        assert bool(whl.findings(wheel, "startup-code")) == (check.returncode == 0), text
    Path("p.whl").write_text(VERSION + oid + "size 1\n")
    assert "only a Git LFS pointer" in whl.text("diff", os.devnull, "p.whl", status=2)


def test_a_link_to_a_wheel_of_the_repository_is_a_link():
    commit_upgrade({})
    link = Path("w", Path(NEW).name)
    link.parent.mkdir()
    for target, status in [(NEW, "added"), (f"v/../{OLD}", "changed")]:
        link.unlink(missing_ok=True)
        link.symlink_to(f"../{target}")
        git_views.commit()
        (wheel,) = whl.report("review", "--fail-on=notice")["wheels"]
        assert (wheel["status"], wheel["members"]) == (status, [])
        for text in [
            whl.text("log", "-1"),
            whl.text("diff", f"HEAD:{NEW}", f"HEAD:{link}"),
            git_views.piped("diff", "HEAD~"),
            git_views.piped("diff", "--relative=w", "HEAD~"),
        ]:
            assert f"is a symbolic link to ../{target}" in text and "warning" not in text


@pytest.mark.parametrize("target", ["payload.bin", "../../x.whl", "/x.whl", "../.git/annex/x.whl"])
def test_any_other_link_stops_the_gate(target):
    commit_upgrade({})
    os.remove(NEW)
    os.symlink(target, NEW)
    deleted, added = whl.report("review", "--worktree", status=2)["wheels"]
    assert deleted["status"] == "deleted" and target in added["new"]["problem"]


def test_a_history_starts_one_git_for_its_blobs_and_survives_a_lost_one():
    git_views.new_repository()
    paths = [f"demo-{version}-py3-none-any.whl" for version in range(5)]
    for number, path in enumerate(paths):
        git_views.replace_wheels(paths[:number][-1:], [path])
        git_views.commit()
    output, trace = git_commands("log", "-p")
    assert trace.count("git cat-file --batch") + trace.count("git cat-file '--batch") == 1
    assert "cat-file blob" not in trace and "--filters" not in trace
    assert output == whl.text("log", "-p", "--jobs=1")
    assert all(output.count(f"+NAME = '{path}'") == 1 for path in paths)

    blob = whl.git("rev-parse", f"HEAD~:{paths[3]}").strip()
    os.remove(f".git/objects/{blob[:2]}/{blob[2:]}")
    output = whl.text("log", "-p", status=2)
    assert "git cannot supply it" in output and f"-NAME = '{paths[0]}'" in output


def test_a_partial_clone_is_fetched_in_one_request():
    git_views.new_repository()
    whl.git("config", "uploadpack.allowFilter", "true")
    before, after = ([f"p{n}-{version}-py3-none-any.whl" for n in range(4)] for version in (1, 2))
    for old, new in ([], before), (before, after):
        git_views.replace_wheels(old, new)
        git_views.commit()
    whl.git("clone", "-q", "--bare", "--filter=blob:none", Path.cwd().as_uri(), "../clone")
    for requests in 1, 0:
        output, trace = git_commands("review", cwd="../clone")
        assert output == whl.text("review")
        assert trace.count("built-in: git fetch") == requests
