"""Naming a wheel, and ls, cat and grep."""

import gzip
import hashlib
import io
import os
import random
import tarfile
import zipfile
from pathlib import Path

import inside
import pytest
import whl
from git_views import on_terminal
from mkwheel import build

WHEEL = "demo-1.0-py3-none-any.whl"


def commit():
    whl.git("add", "-A")
    whl.git("commit", "-qm", "change")


def output(*arguments, **options):
    return whl.run(whl.PROGRAM, *arguments, **options).stdout


def refusal(*arguments, **options):
    done = whl.run(whl.PROGRAM, *arguments, status=2, **options)
    return done.stderr.decode()


def tar_gz(name, data):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        info = tarfile.TarInfo(name)
        info.size = len(data)
        archive.addfile(info, io.BytesIO(data))
    return packed.getvalue()


@pytest.fixture
def releases():
    """My_Demo 1.0 is history, 2.0 is there for two platforms, and 3.0 is on a branch."""
    whl.git("init", "-qb", "main")

    def add(version, tags):
        return build(f"v/My_Demo-{version}-{tags}.whl", {"id": f"{version} {tags}"})

    old = add("1.0", "py2.py3-none-any")
    commit()
    whl.git("checkout", "-qb", "topic")
    add("3.0", "py3-none-any")
    commit()
    whl.git("checkout", "-q", "main")
    whl.git("mv", "v", "w")
    commit()
    Path("w", old.name).unlink()
    add("2.0", "cp312-cp312-win_amd64")
    add("2.0", "cp312-cp312-linux_x86_64")
    commit()


@pytest.mark.usefixtures("releases")
def test_a_wheel_is_named_by_project_version_and_tag_from_any_folder():
    whl.git("clone", "-q", "--bare", ".", "../bare")
    os.mkdir("my-demo")
    for cwd in ".", "v", "my-demo", "../bare":
        for *name, expected in [
            ("my.demo", "--tag=win*", b"2.0 cp312-cp312-win_amd64"),
            ("my-demo==2", "--tag=*-linux*", b"2.0 cp312-cp312-linux_x86_64"),
            ("my-demo==1.0", "--tag=py3-none-any", b"1.0 py2.py3-none-any"),
            ("my-demo==3.0", b"3.0 py3-none-any"),
        ]:
            assert output("cat", *name, "id", cwd=cwd) == expected
    wheel = whl.diff("my-demo==1.0", "my-demo==3.0")
    assert (wheel["old"]["version"], wheel["new"]["version"]) == ("1.0", "3.0")

    Path("my_demo").write_bytes(build(WHEEL, {"id": "the file"}).read_bytes())
    assert output("cat", "my_demo", "id") == output("cat", "demo", "id") == b"the file"
    assert output("cat", "-", "id", input=Path(WHEEL).read_bytes()) == b"the file"


@pytest.mark.usefixtures("releases")
def test_a_name_that_fits_none_or_several_is_refused_with_the_candidates():
    listed = [line.split()[-1] for line in refusal("ls", "my-demo").splitlines()[1:]]
    assert [output("cat", name, "id")[-5:] for name in listed] == [b"86_64", b"amd64"]
    assert "win_amd64" in refusal("ls", "my-demo", "--tag=macosx*")
    assert "nearest: My_Demo" in refusal("diff", "my-dmeo==1.0", "my-demo==3.0")
    assert "nearest: 1.0" in refusal("blame", "my-demo==1.1", "id")
    assert "nearest: id" in refusal("cat", "my-demo==1.0", "idd")
    assert "nearest: id" in refusal("ls", "my-demo==1.0", "--", "id", "idd")
    assert "nearest: id" in refusal("grep", "2", "--", "idd")
    assert "nearest: My_Demo" in refusal("grep", "--project=demo", "2")
    assert "not a git repository" in refusal("ls", "my-demo==1.0", cwd="..")


def test_ls_has_what_zipfile_has_and_quotes_as_git_does():
    members = {"run": "#!/bin/sh\n", "é.py": "", 'a\n\033"b': "x"}
    build(WHEEL, members, executable=["run"])
    with zipfile.ZipFile(WHEEL) as archive:
        expected = {
            (name, "100755" if name == "run" else "100644", str(len(data)), digest.hexdigest())
            for name in archive.namelist()
            for data in [archive.read(name)]
            for digest in [hashlib.sha256(data)]
        }
    rows = [row.split("\t") for row in whl.text("ls", "-lz", WHEEL).split("\0")[:-1]]
    assert {(path, *facts.split()) for facts, path in rows} == expected

    whl.git("init", "-q", "plain")
    for name in members:
        Path("plain", name).touch()
    for quote in "true", "false":
        git = "-c", f"core.quotePath={quote}"
        ours = whl.git(*git, "whl", "ls", WHEEL, "--", *members)
        assert ours == whl.git(*git, "-C", "plain", "ls-files", "-o")


def test_all_three_go_into_nested_archives():
    inner = build("inner-2.0-py3-none-any.whl", {"d.tgz": tar_gz("pkg/a.py", b"one\nneedle\n")})
    build(WHEEL, {inner.name: inner.read_bytes(), "n.txt.gz": gzip.compress(b"needle")})
    path = f"{inner.name}!/d.tgz!/pkg/a.py"
    assert whl.text("ls", WHEEL, "--", "*.py").split() == [path]
    assert whl.text("ls", WHEEL, "--", "n.txt.gz").split() == ["n.txt.gz", "n.txt.gz!/n.txt"]
    for name in path, "inner-*!/d.tgz!/*.py":
        assert output("cat", WHEEL, name) == b"one\nneedle\n"
    assert output("cat", WHEEL, inner.name) == inner.read_bytes()
    assert whl.text("grep", "-n", "needle", WHEEL).split() == [
        f"{WHEEL}/{path}:2:needle",
        f"{WHEEL}/n.txt.gz!/n.txt:1:needle",
    ]
    assert "no zip or tar archive" in refusal("cat", WHEEL, f"{path}!/deeper")
    assert "it fits" in refusal("cat", WHEEL, "*")


def test_the_script_in_front_of_a_zip_is_searched():
    whl.git("init", "-q")
    for word in b"one", b"two":
        app = inside.zip_of({"echo": "echo inner"}, b"#!/bin/sh\necho %s\n" % word)
        build(WHEEL, {"app": app, "exe": inside.zip_of({"a": ""}, b"\0echo")})
        commit()
    assert whl.text("grep", "-n", "echo").splitlines() == [
        f"{WHEEL}/app:2:echo two",
        f"{WHEEL}/app!/echo:1:echo inner",
        f"Binary file {WHEEL}/exe matches",
    ]
    for search in "-Stwo", "-G^echo t":
        log = whl.text("log", "-p", search)
        assert log.count("Author:") == 1 and "\n+echo two\n" in log


def test_a_terminal_gets_no_control_codes_and_a_pipe_the_exact_bytes():
    data = b"a\033]0;title\007\r\n\xc2\x9b\xff end"
    whl.git("init", "-q")
    build(WHEEL, {"\033[2Jx": data})
    commit()
    assert output("cat", WHEEL, "\033[2Jx") == data
    whl.run("sh", "-c", f"GIT_PAGER_IN_USE=true git-whl cat {WHEEL} '*x' >../copy")
    assert Path("../copy").read_bytes() == data
    for git in ("-c", "core.pager=cat"), ("-c", "core.pager=cat -", "-p"):
        for command in ("cat", WHEEL, "*x"), ("blame", WHEEL, "*x"), ("grep", "[a]\033\\| end"):
            shown = on_terminal("git", "-c", "color.ui=never", *git, "whl", *command)
            assert b"a<1B>]0;title<07>\n" in shown and shown.endswith(b"<U+009B><FF> end\n")
            assert b"\033" not in shown
    assert b"paged:" in on_terminal("git", "-c", "core.pager=sed s/^/paged:/", "whl", "ls", WHEEL)


def test_grep_prints_what_git_grep_does_on_the_unpacked_members():
    chance = random.Random(1)
    words = ["ab", "aB", "abb", "a.b", "a+b", "(c)", "c|d", "x{2}", "xx", " ", "\n", "\n", "\r\n"]
    members = {f"m{n}.txt": "".join(chance.choices(words, k=30)) for n in range(8)}
    members |= {"data.bin": "\0\nxx\0abb\n", "empty": ""}
    build(WHEEL, members)
    for name, text in members.items():
        Path("plain", WHEEL).mkdir(parents=True, exist_ok=True)
        Path("plain", WHEEL, name).write_bytes(text.encode())
    patterns = ["a.b", "a+b", "ab*", "^ab", "b$", "(c)", r"\(c\)x", "c|d", r"c\|d", "x{2}"]
    patterns += [r"ax\{0,1\}b", "abb?a", "[xc]ab", "-", "aB*"]
    patterns += ["abb\nxx", "^a.b\n(c)\nb$", "abb\n"]
    locale = {"env": {**os.environ, "LC_ALL": "C"}}
    for pattern in patterns:
        for flags in ["-n"], ["-iE"], ["-lF"], ["-Ei", "-F", "-zn"]:
            theirs = whl.run(
                "git",
                "grep",
                "--no-index",
                *flags,
                "-e",
                pattern,
                cwd="plain",
                status=None,
                **locale,
            )
            ours = output(
                "grep", *flags, "-e", pattern, WHEEL, "--", *members, status=theirs.returncode
            )
            assert ours == theirs.stdout, (pattern, flags)
    colors = "-c", "color.grep=always", "-c", "color.grep.match=blue"
    for words in ["a.b"], ["-i", "-e", "ab\nx[x{]", "-e", "abb*", "-e", "ba"]:
        assert whl.git(*colors, "whl", "grep", "-n", *words, WHEEL, "--", "m*") == whl.git(
            *colors, "grep", "--no-index", "-n", *words, "--", "*/m*", cwd="plain"
        ).replace("\r\n", "\n")


@pytest.mark.usefixtures("releases")
def test_grep_searches_every_wheel_of_the_work_tree_or_of_a_revision():
    build(WHEEL, {"id": "untracked cp312"})
    Path("v/broken-1-py3-none-any.whl").write_text("no wheel")
    done = whl.run(whl.PROGRAM, "grep", "-l", "cp312", "--", "id", cwd="v", status=2)
    assert len(done.stdout.split()) == 3 and b"broken-1" in done.stderr
    assert whl.text("grep", "py3$", "HEAD~", status=1) == ""
    assert whl.text("grep", "^1", "HEAD~") == (
        "w/My_Demo-1.0-py2.py3-none-any.whl/id:1.0 py2.py3-none-any\n"
    )


def test_a_member_too_large_to_hold_is_streamed_and_a_damaged_one_is_named():
    data = b"".join(b"line %d\n" % n for n in range(1, 100_001)) + b"last"
    build(WHEEL, {"big": data, "bad": "sound text"}, level=0)
    small = whl.config(maxMemberBytes="1k")
    assert output("cat", WHEEL, "big", **small) == data
    assert hashlib.sha256(data).hexdigest() in whl.text("ls", "-l", WHEEL, **small)
    found = whl.text("grep", "-nE", "^(line .*0|last)$", WHEEL, **small).splitlines()
    assert found[:-1] == [f"{WHEEL}/big:{n}:line {n}" for n in range(10, 100_001, 10)]
    assert found[-1].endswith(":100001:last")

    Path(WHEEL).write_bytes(Path(WHEEL).read_bytes().replace(b"sound text", b"other text"))
    for command in ("cat", WHEEL, "bad"), ("grep", "x", WHEEL), ("ls", "-l", WHEEL):
        message = refusal(*command)
        assert WHEEL in message and "bad" in message and "CRC" in message
