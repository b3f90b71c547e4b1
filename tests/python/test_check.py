"""git whl check: targets, requirements, gaps and collisions, and the command itself."""

import os
import zipfile
import zlib
from pathlib import Path

import pytest
import whl
from houses import (
    LINUX,
    MAC,
    PURE,
    WINDOWS,
    check,
    commit,
    found,
    messages,
    native,
    sha256,
    wheel,
)

UNMET, GAP, COLLISION = "requirement-unmet", "platform-gap", "path-collision"
UNIVERSAL = "cp312-cp312-macosx_10_13_universal2"

# The tags of each project, the targets, and what the second project lacks.
TARGETS = {
    "manylinux aliases": (
        ["cp312-cp312-manylinux1_x86_64", "cp312-cp312-manylinux_2_28_x86_64"],
        "cp312-manylinux_x86_64",
        "",
    ),
    "plain linux": ([LINUX, "cp312-cp312-linux_x86_64"], "cp312-manylinux_x86_64", ""),
    "musl is no glibc": (
        [f"{LINUX} cp312-cp312-musllinux_1_2_x86_64", LINUX],
        "cp312-manylinux_x86_64 cp312-musllinux_x86_64",
        "cp312-musllinux_x86_64",
    ),
    "a static binary": (
        [LINUX, "py3-none-manylinux_2_17_x86_64.musllinux_1_1_x86_64"],
        "cp312-manylinux_x86_64",
        "",
    ),
    "abi3": ([WINDOWS, "cp37-abi3-win_amd64"], "cp312-win_amd64", ""),
    "abi3 alone": (["cp39-abi3-win_amd64", "cp37-abi3-win_amd64"], "cp39+-win_amd64", ""),
    "abi3 on one more platform": (
        ["cp37-abi3-win_amd64 cp37-abi3-win32", WINDOWS],
        "cp312-win32 cp312-win_amd64",
        "cp312-win32",
    ),
    "free-threaded": (
        ["cp313-cp313-win32 cp313-cp313t-win32", "cp37-abi3-win32", "py3-none-win32"],
        "cp313-win32 cp313t-win32",
        "cp313t-win32",
    ),
    "pypy": (
        [f"{WINDOWS} pp310-pypy310_pp73-win_amd64", "cp37-abi3-win_amd64"],
        "cp312-win_amd64 pp310-win_amd64",
        "pp310-win_amd64",
    ),
    "universal2 for one machine": ([UNIVERSAL, MAC], "cp312-macosx_arm64", ""),
    "universal2 alone": ([UNIVERSAL, PURE], "cp312-macosx_arm64 cp312-macosx_x86_64", ""),
    "universal2 beside its arm64": (
        [f"{UNIVERSAL} {MAC}", MAC],
        "cp312-macosx_arm64 cp312-macosx_x86_64",
        "cp312-macosx_x86_64",
    ),
    "a pure fallback": (
        [f"{LINUX} {WINDOWS}", f"{LINUX} {PURE}"],
        "cp312-manylinux_x86_64 cp312-win_amd64",
        "",
    ),
    "Python 2": (
        [WINDOWS, "py2-none-any", "py2.py3-none-any"],
        "cp312-win_amd64",
        "cp312-win_amd64",
    ),
    "pure": ([PURE, "py2.py3-none-any"], "any", ""),
}


@pytest.mark.parametrize("case", TARGETS)
def test_targets_and_gaps(case):
    projects, targets, lacking = TARGETS[case]
    for number, tags in enumerate(projects):
        native(f"p{number}-1.0", tags=tags.split())
    result = check("vendor")
    assert result["sets"][0]["targets"] == targets.split()
    gaps = [(f["id"], f["subject"], f["targets"]) for f in result["findings"]]
    assert gaps == ([(GAP, "p1", lacking.split())] if lacking else [])


def test_a_message_says_who_needs_what_and_what_is_there():
    wheel("app-1.0", "Old_One>=2", "absent", "modern", "fast", "colorama; os_name == 'nt'")
    wheel("old.one-1.5")
    wheel("modern-3.0", python=">=3.13")
    native("fast-1.0", tags=[LINUX])
    native("other-1.0")
    assert messages(check(".")) == [
        "app 1.0 needs Old_One>=2; the set has 1.5",
        "app 1.0 needs absent; the set has no wheel of it",
        "app 1.0 needs modern; the set has 3.0 (needs Python >=3.13)",
        "app 1.0 needs fast for cp312-win_amd64; the set has 1.0 (for other targets)",
        "app 1.0 needs colorama for cp312-win_amd64; the set has no wheel of it",
        "fast has no wheel for cp312-win_amd64",
    ]


def test_extras_count_once_a_wheel_asks_for_them():
    wheel("lib-1.0", "lib[a_b]; extra == 'all'", "socks; extra == 'A.B'", "tox; extra == 'test'")
    assert not check(".")["findings"]
    wheel("app-1.0", "lib[all]")
    assert messages(check(".")) == ["lib[a-b] 1.0 needs socks; the set has no wheel of it"]


@pytest.mark.parametrize(
    "tag, marker, is_unmet",
    [
        (PURE, "sys_platform == 'win32'", False),
        (PURE, "python_version < '3.11'", False),
        (PURE, "python_version >= '3.8'", True),  # as Requires-Python is
        (PURE, "python_version >= '3' or os_name == 'nt'", True),
        ("cp39-abi3-win32", "python_version < '3.11'", False),
        ("cp39-abi3-win32", "python_version >= '3.9' and os_name == 'nt'", True),
        (WINDOWS, "python_full_version < '3.12.3'", False),
        (WINDOWS, "python_full_version < '3.13'", True),
        (WINDOWS, "platform_release == '10'", False),
    ],
)
def test_a_marker_that_cannot_be_decided_is_no_finding(tag, marker, is_unmet):
    wheel("app-1.0", f"absent; {marker}", tag=tag, python=">=3.8")
    assert found(check(".")) == ({(UNMET, "absent")} if is_unmet else set())


def test_no_gap_where_the_markers_do_not_ask_for_a_project():
    wheel("app-1.0", "wmi; sys_platform == 'win32'", "helper")
    wheel("helper-1.0", "app")
    wheel("wmi-1.0", "pywin32")
    wheel("pywin32-306", tag=WINDOWS)
    wheel("uvicorn-1.0", "uvloop; sys_platform != 'win32' and extra == 'standard'")
    wheel("uvloop-1.0", tag=LINUX)
    result = check(".")
    assert not result["findings"]
    rows = {project["name"]: project for project in result["sets"][0]["projects"]}
    assert rows["pywin32"]["needed_by"] == ["wmi"]
    assert rows["uvloop"]["targets"]["cp312-win_amd64"] == {"state": "not-needed", "wheel": None}

    native("other-1.0", tags=[LINUX, MAC, WINDOWS])
    assert messages(check(".")) == ["uvloop has no wheel for cp312-macosx_arm64"]


@pytest.mark.parametrize(
    "first, second, sets",
    [
        ("wheels/py3", "wheels/shared", ["wheels"]),
        ("wheels", "wheels/macos-arm64/cp312", ["wheels"]),
        ("Windows", "3.12", ["."]),
        ("apps/server", "apps/client", ["apps/client", "apps/server"]),
        ("dist/1.0", "dist/2.0", ["dist/1.0", "dist/2.0"]),
    ],
)
def test_folders_that_split_by_target_are_one_set(first, second, sets):
    wheel("app-1.0", "lib", folder=first)
    wheel("lib-1.0", folder=second)
    result = check(".")
    assert [house["folder"] for house in result["sets"]] == sets
    assert len(result["findings"]) == len(sets) - 1


def with_the_crc_of(data):
    """Other bytes of the same size and CRC-32: they differ by the polynomial."""
    twin = (int.from_bytes(data, "little") ^ 0x1DB710641).to_bytes(len(data), "little")
    assert zlib.crc32(twin) == zlib.crc32(data)
    return twin


def test_collisions():
    scripts = "{dist-info}/entry_points.txt"
    shared = {"ns/__init__.py": "__path__ = extend()\n"}
    wheel(
        "a-1.0",
        members=shared
        | {"tests/x.py": "a", "forged": b"innocent", "moved.py": "a", "{data}/headers/x.h": "a"}
        | {scripts: "[console_scripts]\ntool = a:main\n"},
    )
    wheel(
        "b-1.0",
        members=shared
        | {"tests/x.py": "b", "forged": with_the_crc_of(b"innocent"), "{data}/headers/x.h": "b"}
        | {"{data}/purelib/moved.py": "b", "{data}/scripts/tool": "b"},
        level=0,
    )
    paths = "tests/x.py", "forged", "moved.py", "bin/tool"
    assert found(check(".")) == {(COLLISION, path) for path in paths}


def test_no_collision_between_what_is_never_installed_together():
    wheel("app-1.0", "a; os_name == 'nt'", "b; os_name != 'nt'")
    wheel("a-1.0", members={"readline.py": "a"})
    wheel("b-1.0", members={"readline.py": "b", "Case.py": "b"})
    wheel("b-2.0", members={"readline.py": "c"})
    wheel("c-1.0", tag=LINUX, members={"case.py": "c"})
    wheel("c-1.0", tag=WINDOWS, members={"case.py": "d"})
    assert not check(".")["findings"]
    wheel("c-1.0", tag=MAC, members={"case.py": "c"})
    assert found(check(".")) == {(COLLISION, "Case.py")}


def test_only_dist_info_and_colliding_members_are_read():
    for name, level in ("a", 6), ("b", 0):
        members = {f"{name}/x.py": "1", "ns/__init__.py": "# shared", "both.py": name}
        wheel(f"{name}-1.0", members=members, level=level)
    done = whl.run(whl.BUILD / "tools/count_reads", "check", ".", status=1)
    reads = sorted(line.split(" ", 3)[3] for line in done.stderr.decode().splitlines())
    assert reads == [f"{name}-1.0.dist-info/METADATA" for name in "ab"] + ["ns/__init__.py"] * 2


def test_a_wheel_that_blenders_manifest_lists_must_be_there():
    here, gone = native("lib-1.0", folder="addon/wheels")
    gone.unlink()
    listed = "".join(f'  "./wheels/{path.name}", # one\r\n' for path in (here, gone))
    text = f'id = "x"\r\n# wheels = ["no.whl"]\r\nwheels = [\r\n{listed}]\r\n'
    Path("addon/blender_manifest.toml").write_text(text, newline="")
    expected = [f"addon/blender_manifest.toml lists {gone}, which is not there"]
    assert messages(check(".")) == messages(check("addon/wheels")) == expected
    here.unlink()
    assert len(check(".")["findings"]) == 2


def test_each_state_of_a_repository():
    whl.git("init", "-q")
    wheel("app-1.0", "a", "b", "c")
    Path("vendor/.gitignore").write_text("c-*")
    commit()
    wheel("a-1.0")
    whl.git("add", "-A")
    wheel("b-1.0")
    wheel("c-1.0")
    for arguments, absent in [(["HEAD"], "abc"), (["--cached"], "bc"), ([], "c"), (["."], "")]:
        assert found(check(*arguments, cwd="vendor")) == {(UNMET, name) for name in absent}
    whl.git("clone", "-q", "--bare", ".", "../bare")
    assert len(check("HEAD", cwd="../bare")["findings"]) == 3


def test_a_link_to_a_wheel_is_that_wheel():
    whl.git("init", "-q")
    wheel("app-1.0", "lib")
    target = wheel("lib-1.0", folder="store")
    Path("vendor", target.name).symlink_to(f"../{target}")
    commit()
    for arguments in ["HEAD"], ["--cached"], [], ["vendor"]:
        assert not check(*arguments)["findings"]


def test_accepted_findings_show_and_pass():
    wheel("app-1.0", "a", "b")
    result = check(".", f"--accept={UNMET}:app-*:a")
    assert [finding["accepted"] for finding in result["findings"]] == [True, False]
    assert "needs b" in whl.text("check", ".", **whl.config(accept=UNMET))


@pytest.mark.parametrize("name", ["text", "markdown"])
def test_a_reader_gets_findings_grid_and_digests(name):
    wheels = [
        *native("a-1.0"),
        *native("b-2.0", tags=[LINUX]),
        wheel("c-3.0", "x @ http://\033[2J"),
    ]
    text = whl.text("check", ".", f"--format={name}", status=1)
    rows = [
        line.replace("|", " ").replace("`", "").replace("*", "").split()
        for line in text.splitlines()
    ]
    for row in "cp312 manylinux_x86_64 win_amd64", "a 1.0 1.0", "b 2.0 missing", "c 3.0":
        assert row.split() in rows
    assert all({sha256(path), str(path)} in map(set, rows) for path in wheels)
    assert "b has no wheel for cp312-win_amd64" in text
    assert "\033" not in text
    sides = check(".")["sets"][0]["wheels"]
    assert {side["path"]: side["sha256"] for side in sides} == {str(w): sha256(w) for w in wheels}


def test_what_cannot_be_read_is_named_and_the_rest_is_judged():
    wheel("app-1.0", "broken", "absent")
    wheel("broken-1.0").write_text("no zip")
    zipfile.ZipFile("vendor/empty-1.0-py3-none-any.whl", "w").close()
    Path("vendor/nameless.whl").touch()
    done = whl.run(whl.PROGRAM, "check", "vendor", status=2)
    for name in "broken-1.0", "empty-1.0", "nameless":
        assert f"cannot read vendor/{name}" in done.stderr.decode()
    assert done.stdout.decode().count(" needs ") == 1


@pytest.mark.parametrize(
    "arguments, message",
    [
        ([], "name a folder"),
        (["nowhere"], "nowhere is not a folder"),
        ([".", "--cached"], "one revision"),
        ([".", "--format=html"], "text, json and markdown"),
        ([".", f"--lock={os.devnull}/x"], "cannot read"),
    ],
)
def test_usage(arguments, message):
    assert message in whl.run(whl.PROGRAM, "check", *arguments, status=2).stderr.decode()


def test_a_set_past_the_limit_is_refused():
    platforms = ".".join(f"a_{chr(letter)}" for letter in range(ord("a"), ord("z") + 1))
    for minor in range(20):
        native("lib-1", tags=[f"cp3{minor}-cp3{minor}{flag}-{platforms}" for flag in "dm"])
    assert b"more than 1000 targets" in whl.run(whl.PROGRAM, "check", ".", status=2).stderr


def test_an_extra_that_is_not_declared_asks_for_nothing():
    wheel("app-1.0", "lib[more]")
    wheel("lib-1.0", 'absent; extra == "more"')
    assert not found(check("vendor"))
    wheel("lib-1.0", "absent; extra == 'more'")
    assert found(check("vendor")) == {(UNMET, "absent")}


@pytest.mark.parametrize("kept", ["other", "vendor/py3", "store"])
@pytest.mark.parametrize("index", ["--sparse-index", "--no-sparse-index"])
def test_a_sparse_checkout_is_judged_as_the_whole_one(kept, index):
    whl.git("init", "-q")
    wheel("app-1.0", "lib", "linked", "absent", folder="vendor/py3")
    native("lib-1.0", folder="vendor/native")
    linked = wheel("linked-1.0", folder="store")
    Path("vendor/py3", linked.name).symlink_to(f"../../{linked}")
    for folder in "other", "pins":
        Path(folder).mkdir()
    Path("other/file").touch()
    Path("vendor/requirements.txt").write_text("-r ../pins/base.in\n")
    Path("pins/base.in").write_text("lib==1.0 --hash=sha256:00\n")
    commit()
    commands = [], ["."], [Path.cwd()]
    whole = [check(*arguments) for arguments in commands]
    assert found(whole[0]) == {(UNMET, "absent"), ("lock-mismatch", "lib")}
    whl.git("sparse-checkout", "set", index, kept)
    assert not Path("vendor/native").exists()
    assert [check(*arguments) for arguments in commands] == whole
    assert not whl.report("review", "--worktree")["findings"]


def test_no_submodule_with_wheels_is_passed_over_in_silence():
    submodule = "-c", "protocol.file.allow=always", "submodule", "-q"
    for name, inner in ("house", None), ("plain", None), ("mid", "house"), ("work", "mid"):
        Path("..", name).mkdir(exist_ok=True)
        os.chdir(f"../{name}")
        whl.git("init", "-q")
        if name == "house":
            wheel("app-1.0", "absent")
        if inner:
            whl.git(*submodule, "add", f"../{inner}")
            whl.git(*submodule, "add", "../plain")
        commit()
    assert found(check()) == {("not-compared", "mid/house"), ("not-compared", "mid/plain")}

    whl.git(*submodule, "update", "--init", "--recursive")
    for arguments in [], ["--cached"], ["HEAD"]:
        assert found(check(*arguments)) == {("not-compared", "mid/house")}
    assert "the submodule mid/house is not checked: it has wheels" in whl.text("check", status=1)
    whl.text("check", "--accept=not-compared:house")
    assert found(check(".")) == {(UNMET, "absent")}

    whl.git("update-index", "--cacheinfo", f"160000,{'1' * 40},plain")
    assert any("lacks a commit" in text for text in messages(check("--cached")))
    whl.git(*submodule, "deinit", "-f", "mid")
    for arguments in [], ["HEAD"], ["."], ["mid"]:
        assert ("not-compared", "mid") in found(check(*arguments))

    wheel("own-1.0")
    assert b"the submodule mid is not checked" in whl.run(whl.PROGRAM, "check", ".").stderr
