"""blame and log follow releases and renamed members."""

import json
import os
import random
import re
from pathlib import Path

import inside
import pytest
import whl
from mkwheel import build

BODY = "".join(f"line {n}\n" for n in range(20))


@pytest.fixture(autouse=True)
def _repository():
    whl.git("init", "-qb", "main")


def path(version):
    return Path(f"demo-{version}-py3-none-any.whl")


def commit(subject="change", *options):
    whl.git("add", "-A")
    whl.git("commit", "-qm", subject, *options)
    return whl.git("rev-parse", "HEAD").strip()


def release(version, members, *dropped):
    for old in dropped:
        path(old).unlink()
    build(path(version), members)
    return commit(version)


def blame(*arguments, **options):
    return json.loads(whl.text("blame", "--format=json", *arguments, **options))["lines"]


def versions(*arguments, **options):
    return [line["version"] for line in blame(*arguments, **options)]


def upgrades(*arguments):
    log = whl.text("log", "--oneline", *arguments)
    return [re.fullmatch(r"\w+ demo (.*?): .*", line)[1] for line in log.splitlines()]


def test_blame_agrees_with_git_on_a_random_history():
    chance = random.Random(3)
    whl.git("init", "-q", "../plain")
    lines, name, subjects = [f"{n % 7} " * 40 + "\n" for n in range(60)], "a0.py", {}
    for number in range(12):
        for _ in range(3):
            at = chance.randrange(len(lines) // 2)
            lines[at : at + chance.randrange(3)] = chance.choices([*lines, f"new {number}\n"], k=2)
        Path("../plain", name).unlink(missing_ok=True)
        name = f"a{number // 4}.py"
        Path("../plain", name).write_text("".join(lines))
        whl.git("-C", "../plain", "add", "-A")
        whl.git("-C", "../plain", "commit", "-qm", str(number))
        dropped = [old.name.split("-")[1] for old in sorted(Path().glob("*.whl"))]
        dropped = [old for old in dropped if chance.random() < 0.6]
        subjects[release(f"1.{number}", {name: "".join(lines)}, *dropped)] = number
    porcelain = whl.git("-C", "../plain", "blame", "--line-porcelain", name)
    expected = [int(number) for number in re.findall(r"(?m)^summary (\d+)", porcelain)]
    ours = blame("demo==1.11", name)
    assert [subjects[line["commit"]] for line in ours] == expected
    assert [line["version"] for line in ours] == [f"1.{number}" for number in expected]
    assert [line["text"] + "\n" for line in ours] == lines


def test_a_platform_that_arrives_late_starts_from_another():
    texts = {"1.0": "old\n", "1.1": "old\nfix\n", "2.0": "old\nnew\n"}
    for version, text in texts.items():
        build(f"demo-{version}-cp312-cp312-linux_x86_64.whl", {"a": text})
        commit()
    for version, platform, text, expected in [
        ("2.0", "win_amd64", "old\nnew\nwin\n", ["1.0", "2.0", "2.0"]),
        ("1.2", "macosx_11_0_arm64", "old\nfix\n", ["1.0", "1.1"]),
    ]:
        wheel = build(f"demo-{version}-cp312-cp312-{platform}.whl", {"a": text})
        assert versions(wheel, "a") == expected
        commit()
        assert versions(wheel, "a") == expected
    assert upgrades("-Sold", "--", "a") == ["1.0 (added)"]
    assert len(upgrades("-Swin", "--", "a")) == 1


def test_blame_takes_the_side_of_a_merge_that_brought_the_wheel():
    release("1", {"a": "one\n"})
    whl.git("checkout", "-qb", "topic")
    on_topic = release("2", {"a": "one\ntwo\r\n"}, "1")
    whl.git("checkout", "-q", "main")
    release("3", {"a": "three\none\n"})
    whl.git("merge", "-q", "--no-edit", "--no-ff", "-Xno-renames", "topic")
    assert [(line["text"], line["commit"]) for line in blame("demo==2", "a")][1] == (
        "two",
        on_topic,
    )
    assert versions("demo==3", "a") == ["3", "1"]
    assert re.fullmatch(
        rf"\w+ \(1 2024-01-01 1\) one\n{on_topic[:7]} \(2 2024-01-01 2\) two\r\n",
        whl.text("blame", f"topic:{path(2)}", "--", "a"),
    )
    assert upgrades("--first-parent") == ["1 → 2", "1 → 3", "1 (added)"]


@pytest.mark.parametrize("seed", range(4))
def test_blame_agrees_with_git_across_merges(seed):
    chance = random.Random(seed)
    commits, texts = [], []
    for number in range(16):
        tips = range(max(number - 4, 0), number)
        parents = chance.sample(tips, min(len(tips), chance.randint(1, 3)))
        lines = [line for n in parents for line in texts[n]] or BODY.splitlines(keepends=True)
        # A line that two parents keep in different places can come from one line of their base.
        lines = list(dict.fromkeys(lines)) + chance.sample(lines, 1)
        lines[(at := chance.randrange(len(lines))) : at + 2] = [f"new {number}\n"]
        texts.append(texts[parents[-1]] if parents and chance.random() < 0.2 else lines)
        for old in Path().glob("*.whl"):
            old.unlink()
        Path("a").write_text("".join(texts[-1]))
        build(path(number), {"a": "".join(texts[-1])})
        whl.git("add", "-A")
        options = [word for n in parents for word in ("-p", commits[n])]
        commits.append(whl.git("commit-tree", "-mx", *options, whl.git("write-tree").strip())[:-1])
    for number in range(10, 16):
        expected = [
            row.split()[0]
            for row in whl.git("blame", "-ls", "--root", commits[number], "--", "a").splitlines()
        ]
        ours = blame(f"{commits[number]}:{path(number)}", "a")
        assert [line["commit"] for line in ours] == expected


def test_blame_of_an_uncommitted_wheel_and_past_a_broken_one():
    path(1).write_text("no wheel")
    commit()
    release("2", {"a": "two\n"}, "1")
    path(2).unlink()
    build(f"v/{path(3)}", {"a": "two\nthree\n"})
    done = whl.run(whl.PROGRAM, "blame", "demo", "a", cwd="v", status=2)
    assert re.fullmatch(rb"\w+ \(2 .*\) two\n0000000 \(3 not yet +2\) three\n", done.stdout)
    assert b"blame stops before demo-1-" in done.stderr


def test_blame_unpacks_only_that_member():
    for number in range(4):
        members = {"a": BODY + f"{number}\n", f"gone{number}": BODY, "b": str(number)}
        release(str(number), members, *([str(number - 1)] if number else []))
    for member, name in ("a", "a"), ("*/METADATA", "METADATA"):
        done = whl.run(whl.BUILD / "tools/count_reads", "blame", "demo", member)
        assert [os.path.basename(row.split()[-1]) for row in done.stderr.decode().splitlines()] == [
            name
        ] * 4


def test_both_follow_a_member_of_an_inner_wheel_across_its_versions():
    def outer(**inner):
        wheels = [
            build(f"../in-{v[1:]}-py3-none-any.whl", {"a.py": text}) for v, text in inner.items()
        ]
        return {wheel.name: wheel.read_bytes() for wheel in wheels}

    release("1", outer(v1="old\n"))
    release("2", outer(v1="old\n", v2="old\nneedle\n"), "1")
    release("3", outer(v2="old\nneedle\n", v3="old\nneedle\nlast\n"), "2")
    release("4", outer(v3="old\nneedle\nlast\n"), "3")
    assert versions("demo", "in-3-py3-none-any.whl!/a.py") == ["1", "2", "3"]
    assert upgrades("-Sneedle") == upgrades("-G^nee") == ["1 → 2"]
    assert "\n+needle\n" in whl.text("log", "-p", "-Sneedle")
    release("5", outer(v5="old\nneedle\nlast\n"), "4")
    assert "4 → 5" not in upgrades("--", "*!/a.py")


@pytest.fixture
def history():
    release("1", {"old.py": BODY, "other.py": ""})
    release("2", {"old.py": BODY + "needle = 1\n", "other.py": "import os\n", "x.pth": "import x"})
    release("3", {"new.py": BODY + "needle = 2\n", "other.py": "import os\n"}, "1")
    path(2).unlink()
    commit("drop", "--date=2024-06-01T00:00:00Z")


@pytest.mark.usefixtures("history")
def test_the_pickaxe_compares_releases():
    assert upgrades("-Sneedle") == upgrades("-i", "-S", "NEEDLE") == ["1 → 2"]
    assert upgrades("-Gneedle = [0-9]") == ["2 → 3", "1 → 2"]
    assert upgrades("-Sline 7") == ["1 (added)"]
    assert upgrades("-Sneedle", "--", "other.py") == upgrades("-Sabsent") == []
    assert upgrades("-Sneedle", "--", "new.py") == ["1 → 2"]
    patch = whl.text("log", "-p", "-Sneedle")
    assert "+needle = 1" in patch and "import os" not in patch
    for form in "text", "markdown", "html", "patch":
        log = whl.text("log", "-p", "-Sneedle", f"--format={form}")
        assert "globs" not in log and "the search" in log
    path(3).unlink()
    commit()
    assert upgrades("-Sneedle") == ["3 (deleted)", "1 → 2"]
    for wrong in ["-Sa", "-Gb"], ["-G("], ["-S", ""], ["--oneline", "--format=json"]:
        assert whl.text("log", *wrong, status=2) == ""


@pytest.mark.usefixtures("history")
def test_globs_show_their_members_alone_under_any_name():
    log = whl.text("log", "--", "new.py")
    assert re.findall(r"(?m)^ +([A-Z]+) +\S*old.py", log) == ["RENAMED", "CHANGED", "ADDED"]
    assert "other.py" not in log and "x.pth" not in log
    assert "x.pth (added)" in whl.text("log", "--", "*.pth")
    assert upgrades("--reverse", "--", "new.py") == ["1 (added)", "1 → 2", "2 → 3"]
    done = whl.run(whl.PROGRAM, "log", "--project=dmeo")
    assert b"nearest: demo" in done.stderr
    assert whl.run(whl.PROGRAM, "log", "--project=demo", "HEAD..HEAD").stderr == b""


def test_globs_find_the_changes_of_nested_members():
    pack, kept = inside.STREAMS["gz"], inside.zip_of({"k.py": BODY})
    release("1", {"n.gz": pack(b"a"), "z.zip": inside.zip_of({"a.py": "x"}), "old.zip": kept})
    release("2", {"n.gz": pack(b"b"), "new.zip": kept}, "1")
    release("3", {"n.gz": pack(b"b"), "new.zip": kept}, "2")
    assert upgrades("--", "n.gz!/n") == upgrades("--", "z.zip!/a.py") == ["1 → 2", "1 (added)"]
    assert upgrades("--", "new.zip!/k.py") == ["1 (added)"]
    for command in ("log", "HEAD~..", "--"), ("review", "HEAD", "--member"):
        assert whl.run(whl.PROGRAM, *command, "new.zip!/k.py").stderr == b""
    assert "\n+b\n" in whl.text("review", "HEAD~", "--member", "n.gz!/n")
    path(3).unlink()
    commit()
    assert upgrades("--", "n.gz!/n")[0] == "3 (deleted)"


@pytest.mark.usefixtures("history")
def test_a_shallow_clone_is_named_wherever_its_end_shapes_the_answer():
    whl.git("clone", "-q", "--depth=1", Path.cwd().as_uri(), "../shallow")
    for command in [
        ("log", "-Sneedle"),
        ("log", "--oneline", "-Sneedle"),
        ("log", "--format=numstat"),
        ("log", "--project=other"),
        ("log", "--", "x.pth"),
        ("cat", "demo==1", "old.py"),
        ("ls", "other==1"),
        ("blame", "demo", "new.py"),
    ]:
        for cwd, count in ("../shallow", 1), (".", 0):
            done = whl.run(whl.PROGRAM, *command, cwd=cwd, status=None)
            assert (done.stdout + done.stderr).count(b"git fetch --unshallow") == count, command


def test_gits_options_choose_the_commits_that_git_does(monkeypatch):
    for number in range(1, 6):
        monkeypatch.setenv("GIT_COMMITTER_DATE", f"2024-0{number}-10T00:00:00Z")
        if number == 5:
            whl.git("checkout", "-qb", "topic")
        release(str(number), {"a": str(number)})
    whl.git("checkout", "-q", "main")
    for options in (
        ["--reverse"],
        ["--reverse", "-2"],
        ["--all", "-n3"],
        ["--since=2024-02-01", "--until", "2024-04-01"],
    ):
        ours = [line.split()[0] for line in whl.text("log", "--oneline", *options).splitlines()]
        assert ours == whl.git("log", "--format=%h", *options).split() != []


def test_the_log_goes_into_submodules_and_names_an_absent_one_once():
    whl.git("init", "-q", "sub")
    for version, text in (1, ""), (2, "needle"), (3, "needle\n"):
        build("sub" / path(version), {"a": text})
        whl.git("-C", "sub", "add", "-A")
        whl.git("-C", "sub", "commit", "-qm", "release")
        commit()
    wheels = whl.report("log", "--project=demo")["wheels"]
    assert [wheel["new"]["path"] for wheel in wheels] == [f"sub/{path(v)}" for v in (3, 2, 1)]
    assert upgrades("-Sneedle") == ["1 → 2"]
    assert versions(f"sub/{path(3)}", "a") == ["3"] and blame(f"sub/{path(2)}", "a")[0]["commit"]
    whl.git("clone", "-q", ".", "../clone")
    done = whl.run(whl.PROGRAM, "log", "--fail-on=warning", cwd="../clone", status=1)
    assert done.stderr.count(b"the submodule sub is not reviewed") == 1


def test_a_longer_history_starts_no_more_gits(monkeypatch, tmp_path):
    Path(".gitattributes").write_text("*-2-* whl-exclude=a\n")
    for number in range(1, 7):
        release(str(number), {"a": f"{number}\n"}, *([str(number - 1)] if number > 1 else []))
    counts = []
    for start in "HEAD~2", "HEAD~5":
        monkeypatch.setenv("GIT_TRACE", str(tmp_path / start))
        log = whl.text("log", "-p", f"{start}..")
        counts.append((tmp_path / start).read_text().count("built-in: git"))
    assert counts[0] == counts[1] > 0
    for version in 2, 5:
        monkeypatch.setenv("GIT_TRACE", str(tmp_path / str(version)))
        whl.text("blame", f"HEAD~{6 - version}:{path(version)}", "*/WHEEL")
        counts.append((tmp_path / str(version)).read_text().count("built-in: git"))
    assert counts[2] == counts[3] > 0
    assert re.findall(r"(?m)^\+(\d)$", log) == ["6", "5", "4", "3"]
