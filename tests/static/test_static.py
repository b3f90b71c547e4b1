"""The static programs, for this machine and for aarch64, and the wheel that ships the first."""

import os
import re
import sys
import zipfile
from pathlib import Path

import hard_texts
import pytest
import whl
from installing import OFFLINE, PIP, assert_works, files_below, new_environment
from packaging.tags import sys_tags
from packaging.utils import parse_wheel_filename
from real_wheels import PAIRS

STATIC, ARM = whl.BUILD / "static/git-whl", whl.BUILD / "static-aarch64/git-whl"


@pytest.fixture(scope="module")
def wheel():
    (path,) = (whl.BUILD / "dist").glob("*.whl")
    return path


@pytest.mark.parametrize("program", [STATIC, ARM], ids=["native", "aarch64"])
def test_it_is_one_small_file(program):
    assert program.stat().st_size <= 4_000_000
    headers = whl.run("readelf", "--program-headers", "--dynamic", program).stdout
    assert b"LOAD" in headers and b"INTERP" not in headers and b"NEEDED" not in headers


@pytest.mark.parametrize("pair", PAIRS)
def test_the_same_bytes_come_out(pair):
    arguments = "diff", *PAIRS[pair]
    expected = whl.run(whl.PROGRAM, *arguments).stdout
    for jobs in 1, 2, 16:
        assert whl.run(STATIC, *arguments, f"--jobs={jobs}").stdout == expected, jobs
    assert whl.run("qemu-aarch64", ARM, *arguments).stdout == expected


@pytest.mark.parametrize("form", ["patch", "json", "markdown", "html"])
def test_in_the_other_formats_too(form):
    arguments = "diff", "--focus", f"--format={form}", *PAIRS["pip"]
    expected = whl.run(whl.PROGRAM, *arguments).stdout
    assert whl.run(STATIC, *arguments).stdout == expected
    assert whl.run("qemu-aarch64", ARM, *arguments).stdout == expected


@pytest.mark.parametrize("options", [[], ["-U0"], ["-w"]])
def test_and_for_hard_texts(upgrade, options):
    old, new = hard_texts.random_edits()
    old["d/one hash"], new["d/one hash"] = map(hard_texts.one_bucket, (0, 1))
    arguments = "diff", *options, *upgrade(old, new)
    expected = whl.run(whl.PROGRAM, *arguments).stdout
    assert whl.run(STATIC, *arguments).stdout == expected
    assert whl.run("qemu-aarch64", ARM, *arguments).stdout == expected


def test_a_source_with_another_digest_is_refused(tmp_path):
    pins = (whl.ROOT / "scripts/packaging/static-sources.txt").read_text()
    Path(re.search(r"\S+\.tar\.\w+", pins)[0]).write_text("other bytes")
    settings = {**os.environ, "WHL_SOURCES": os.getcwd(), "WHL_CACHE": str(tmp_path)}
    script = whl.ROOT / "scripts/packaging/static-libraries"
    done = whl.run(script, f"{os.uname().machine}-linux-gnu", env=settings, status=1)
    assert b"has the wrong SHA-256" in done.stderr


def test_the_wheel_in_a_virtual_environment(wheel, tmp_path):
    venv = tmp_path / "a venv"
    pip = new_environment(venv)
    before = files_below(venv)
    whl.run(*pip, "install", *OFFLINE, wheel)
    assert (venv / "bin/git-whl").read_bytes() == STATIC.read_bytes()
    assert_works(venv / "bin")
    whl.run(*pip, "uninstall", "--yes", "git-whl")
    assert files_below(venv) == before
    assert "git-whl is missing" in whl.git("log", "-p", env={**os.environ, "PATH": "/usr/bin:/bin"})


def test_the_wheel_for_one_user(wheel):
    whl.run(*PIP, "install", *OFFLINE, "--user", "--break-system-packages", wheel)
    assert_works(Path.home() / ".local/bin")


def test_the_wheel_through_pipx(wheel):
    # Given a current pip to share, pipx downloads none.
    shared = Path.home() / "shared"
    whl.run(sys.executable, "-m", "venv", shared)
    settings = {**os.environ, "PIPX_SHARED_LIBS": str(shared), "PIP_NO_INDEX": "1"}
    whl.run("pipx", "install", "--python", sys.executable, wheel, env=settings)
    assert (Path.home() / ".local/bin/git-whl").is_symlink()
    assert_works(Path.home() / ".local/bin")


def test_the_wheel_is_sound_and_has_its_notices(wheel):
    report = whl.diff(None, wheel)
    assert whl.warnings(report) == whl.findings(report, "tag-mismatch") == []
    assert parse_wheel_filename(wheel.name)[3] & set(sys_tags())
    with zipfile.ZipFile(wheel) as archive:
        notices = {
            Path(name).name: archive.read(name).decode()
            for name in archive.namelist()
            if "/licenses/static/" in name
        }
    for library in "libgit2", "libzip", "libdeflate", "libc6-dev", "nettle-dev", "zlib1g-dev":
        assert "copyright" in notices[library].lower()
    assert "make static STATIC_PREFIX=" in notices["README"] and "LGPL-2.1" in notices
