"""lock-mismatch: the formats, as their tools write them and as people save them."""

import hashlib
import sys
from pathlib import Path

import houses
import pytest
import whl
from houses import LINUX, WINDOWS, check, commit, messages, native, pin, review, sha256, wheel
from installing import OFFLINE, PIP

WRITTEN = sorted(path for path in (whl.ROOT / "tests/locks").iterdir() if path.suffix != ".py")


def mismatches(result):
    return {Path(f["wheel"]).name for f in whl.findings(result, "lock-mismatch")}


@pytest.mark.parametrize("lock", WRITTEN, ids=lambda path: path.name)
def test_locks_that_the_real_tools_wrote(lock):
    wheels, text = houses.locked_wheels("vendor"), lock.read_text()
    # pip locks for one platform only.
    unlisted = {path.name for path in wheels if sha256(path) not in text}
    assert len(unlisted) == (lock.name == "pylock.toml")
    Path(lock.name).write_text(text)
    result = check("vendor")
    assert (mismatches(result), result["sets"][0]["locks"]) == (unlisted, [lock.name])

    for path in wheels:
        path.write_bytes(path.read_bytes() + b"\0")
    Path(lock.name).write_bytes(b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode())
    assert mismatches(check("vendor")) == {path.name for path in wheels}


SPELLINGS = [
    "My.Lib == 1.0.0 --hash sha256:{other} --hash=sha256:{own}",
    "# a comment \\\nmy-lib[x]==1.0 ; os_name != 'a-b' \\\r\n  --hash=sha256:{own} \\\r\n  # via x",
    "--index-url http://localhost/\n-e .\nmy_lib===1.0\t--hash='sha256:{OWN}'\\",
    "my-lib==0.9 --hash=sha256:{other}\nmy-lib==1.0 --hash=sha512:{long}",
    "./vendor/my_lib-1.0-py3-none-any.whl --hash=sha256:{own}",
    "my-lib @ http://localhost/my_lib-1.0-py3-none-any.whl#sha256={own}",
    "packages = [{{wheels = [{{hashes.sha256 = '{own}'}}], version = '1.0', 'name' = 'my-lib'}}]",
    '[[package]]\nabout = """\n[[package]]\nname = "x""""\nname = "My_Lib"\nversion = "1.0"\n'
    'at = 2024-01-01 00:00:00Z\ndependencies = [{{name = "x", version = "2"}}]\n'
    '[metadata.files]\nmy-lib = [{{file = "x", hash = "sha256:{own}"}}]',
    '[metadata.files]\n"my-lib 1.0" = [{{url = "x", hash = "sha256:{own}"}}]',
]


@pytest.mark.parametrize(
    "template, encoding", [(text, "utf-8") for text in SPELLINGS] + [(SPELLINGS[1], "utf-16")]
)
def test_spellings(template, encoding):
    path = wheel("my_lib-1.0")
    own, long = sha256(path), hashlib.sha512(path.read_bytes()).hexdigest()
    text = template.format(own=own, OWN=own.upper(), other="0" * 64, long=long)
    Path("pins").write_bytes(text.encode(encoding))
    result = check("vendor", "--lock=pins")
    assert (result["sets"][0]["locks"], result["findings"]) == (["pins"], [])
    wheel("my_lib-1.0", year=2021)
    assert mismatches(check("vendor", "--lock=pins")) == {path.name}


def test_which_locks_count():
    path = wheel("lib-2.0", folder="app/vendor")
    Path("other").mkdir()
    Path("other/requirements.txt").write_text("lib==2.0 --hash=sha256:00\n")
    Path("requirements.txt").write_text("lib==1.0 --hash=sha256:00\n")
    Path("app/requirements.txt").write_text("lib==2.0\nlib==2.0 --hash=md5:00\n")
    assert not check(".")["findings"]
    assert messages(check(".", "--lock=requirements.txt")) == [
        f"{path.name}: requirements.txt pins version 1.0"
    ]
    Path("app/vendor/requirements.txt").write_text(
        "-c gone\n-r requirements.txt\n-r../../other/requirements.txt"
    )
    assert messages(check(".")) == [
        f"{path.name}: app/vendor/requirements.txt does not have its SHA-256, {sha256(path)}"
    ]


def test_a_named_lock_is_read_from_the_revision_or_else_from_the_disk():
    whl.git("init", "-q")
    Path("pins").write_text(pin(wheel("lib-1.0")))
    commit()
    Path("pins").write_text("lib==2.0 --hash=sha256:00\n")
    Path("../outside").write_text("lib==2.0 --hash=sha256:00\n")
    assert not check("HEAD", "--lock=../pins", cwd="vendor")["findings"]
    assert check("HEAD", "--lock=../outside")["findings"]
    assert check(cwd="vendor", **whl.config(lock="pins"))["findings"]
    assert not check("--lock=", **whl.config(lock="pins"))["findings"]


def test_a_damaged_lock_is_named_with_its_line():
    wheel("lib-1.0")
    Path("uv.lock").write_text("version = 1\n\n<<<<<<< HEAD\n")
    done = whl.run(whl.PROGRAM, "check", ".", status=2)
    assert b"cannot read uv.lock: line 3: expected a key" in done.stderr


def test_review_holds_an_upgrade_against_the_lock_that_matched():
    whl.git("init", "-q")
    old, lock = wheel("lib-1.0"), Path("requirements.txt")
    lock.write_text(pin(old) + "other==1.0 --hash=sha256:00\n")
    wheel("other-0.1")
    assert not review()["findings"]

    old.unlink()
    new = wheel("lib-2.0")
    wheel("other-0.2")
    assert messages(review()) == [f"{new.name}: requirements.txt pins version 1.0"]
    done = whl.run(whl.PROGRAM, "review", "--format=numstat", "--fail-on=warning", status=1)
    assert b"differs from lock" in done.stderr
    whl.text("review", "--fail-on=warning", "--accept=lock-mismatch:lib-2.0-*")

    lock.write_text(pin(new))
    assert not review()["findings"]
    lock.write_text("lib==3.0 --hash=sha256:00\n")
    result = review()
    assert (mismatches(result), result["wheels"]) == ({new.name}, [])
    wheel("more-1.0")
    assert not review("--lock=requirements.txt")["findings"]


@pytest.mark.parametrize(
    "release, name, template",
    [
        ("a-1+cpu", "requirements.txt", "a==1 --hash=sha256:{}"),
        (
            "a-1",
            "pylock.toml",
            '[[packages]]\nname = "a"\n[packages.archive]\n'
            'url = "file:///a-1-py3-none-any.whl"\nhashes = {{sha256 = "{}"}}',
        ),
    ],
)
def test_a_pin_that_does_not_spell_the_version_out(release, name, template):
    path = wheel(release)
    Path(name).write_text(template.format(sha256(path)))
    assert not mismatches(check("vendor", f"--lock={name}"))
    Path(name).write_text(template.format("0" * 64))
    assert mismatches(check("vendor")) == {path.name}


HERE, ELSEWHERE = f'sys_platform == "{sys.platform}"', 'sys_platform == "win32"'


@pytest.mark.parametrize(
    "entries",
    [
        [(HERE, "1", "wrong"), (ELSEWHERE, "1", "1")],
        [(HERE, "1", "1"), (ELSEWHERE, "1", "wrong")],
        [(HERE, "2", "2"), (ELSEWHERE, "1", "1")],
        [(HERE, "3", "wrong"), (ELSEWHERE, "1", "1")],
        [(ELSEWHERE, "1", "1")],
        [('python_version >= "3"', "1", "wrong"), ('python_version < "3"', "1", "1")],
        [('platform_release != "x"', "1", "1"), (ELSEWHERE, "1", "wrong")],
    ],
)
def test_markers_choose_the_entry_as_for_pip(entries):
    native("fast-1", tags=[houses.MAC if sys.platform == "darwin" else LINUX])
    digests = {own: sha256(wheel(f"a-{own}")) for _, _, own in entries if own != "wrong"}
    Path("requirements.txt").write_text(
        "".join(
            f"a=={version} ; {marker} \\\n  --hash=sha256:{digests.get(own, '0' * 64)}\n"
            for marker, version, own in entries
        )
    )
    install = "install", "--dry-run", "--target=none", "--require-hashes", "-rrequirements.txt"
    pip = whl.run(*PIP, *install, *OFFLINE, "-fvendor", status=None)
    assert bool(mismatches(check("vendor"))) == bool(pip.returncode), pip.stderr


@pytest.mark.parametrize(
    "name, template",
    [
        ("requirements.txt", "a==1; os_name == '{}' --hash=sha256:{}"),
        (
            "pylock.toml",
            "[[packages]]\n{a}marker = \"os_name == '{}'\"\nsdist.hashes.sha256 = '{}'",
        ),
        (
            "poetry.lock",
            '[[package]]\n{a}markers = "os_name == \\"{}\\""\nfiles.hash = "sha256:{}"',
        ),
        (
            "uv.lock",
            "[[package]]\n{a}resolution-markers = [\"os_name == 'java'\", \"os_name == '{}'\"]\n"
            "sdist.hash = 'sha256:{}'",
        ),
    ],
)
def test_a_mismatch_under_a_marker_names_its_targets(name, template):
    entries = ("posix", "00"), ("nt", sha256(wheel("a-1")))
    head = "name = 'a'\nversion = '1'\n"
    Path(name).write_text("\n".join(template.format(*entry, a=head) for entry in entries))
    assert not check("vendor")["findings"], "pure wheels alone decide no platform"
    native("fast-1", tags=[LINUX, WINDOWS])
    (finding,) = check("vendor")["findings"]
    assert (finding["id"], finding["targets"]) == ("lock-mismatch", ["cp312-manylinux_x86_64"])


@pytest.mark.parametrize(
    "name, text",
    [
        ("Pipfile.lock", '{\n  "default": {"a": {"version": "==1", "hashes": ["sha256:00"]}}\n}'),
        ("one-line.json", '{"url":"http://localhost/simple"}'),
        ("conda-lock.yml", "# generated\n---\nversion: 1\npackage:\n- name: a\n"),
        ("explicit.txt", "@EXPLICIT\nhttp://localhost/a-1-0.conda#sha256=00\n"),
        ("pyproject.toml", '[project]\nname = "a"\nrequires-python = ">=3"\n'),
        ("Cargo.lock", 'version = 3\n[[package]]\nname = "a"\nchecksum = "00"\n'),
    ],
)
def test_a_named_lock_in_another_format_is_refused(name, text):
    whl.git("init", "-q")
    wheel("a-1")
    Path(name).write_text(text)
    commit()
    for command in "check", "review":
        said = whl.run(whl.PROGRAM, command, f"--lock={name}", status=2).stderr.decode()
        assert f"cannot read {name}: it is not a requirements file" in said
        assert "pins nothing" not in said


@pytest.mark.parametrize(
    "text",
    [
        "",
        "-i http://localhost/\na==1",
        "a>=1.*",
        "./a",
        "git+http://localhost/a#egg=a",
        'lock-version = "1.0"',
        'version = 1\nrequires-python = ">=3"',
    ],
)
def test_a_named_lock_without_hashes_only_warns(text):
    wheel("a-1")
    Path("pins").write_text(text)
    assert b"pins nothing" in whl.run(whl.PROGRAM, "check", ".", "--lock=pins").stderr
