"""Install outside the checkout in each way, then use what was installed on a real upgrade."""

import functools
import os
import subprocess
import sys
import tarfile

import pytest
import whl
from installing import OFFLINE, assert_works, files_below, new_environment

# What is tested is the packing, so compile quickly, and with none of the caller's flags.
BUILD_SETTINGS = {
    "CFLAGS": "-O0",
    "DEBFULLNAME": "Test Builder",
    "DEBEMAIL": "builder@git-whl.test",
}
MAKE_VARIABLES = ("MAKEFLAGS", "MFLAGS", "MAKELEVEL", "BUILD", "SANITIZE", "LDFLAGS", "WERROR")


def environment():
    inherited = {k: v for k, v in os.environ.items() if k not in MAKE_VARIABLES}
    return {**inherited, **BUILD_SETTINGS}


def make(source, *arguments):
    done = whl.run("make", "-s", f"-j{os.cpu_count()}", "-C", source, *arguments, env=environment())
    return done.stdout.decode().strip()


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """The project as its own source distribution holds it, in a repository."""
    folder = tmp_path_factory.mktemp("source")
    backend = f"import whl_backend; whl_backend.build_sdist({str(folder)!r})"
    whl.run(sys.executable, "-Bc", backend, cwd=whl.ROOT / "scripts/packaging")
    (archive,) = folder.iterdir()
    with tarfile.open(archive) as opened:
        opened.extractall(folder)
    root = folder / archive.name.removesuffix(".tar.gz")
    git = functools.partial(
        whl.git,
        "-c",
        "user.name=T",
        "-c",
        "user.email=t@example.invalid",
        cwd=root,
        env={"PATH": os.environ["PATH"]},
    )
    git("init", "-q")
    git("add", "-A")
    git("commit", "-qm", "source")
    return root


def test_make_install_and_uninstall(source, tmp_path):
    stage = tmp_path / "it's a stage"
    places = [f"DESTDIR={stage}", "PREFIX=/opt/whl"]
    make(source, "install", *places)
    assert files_below(stage / "opt/whl") == [
        "bin/git-whl",
        "share/bash-completion/completions/git-whl",
        "share/man/man1/git-whl.1",
        "share/zsh/site-functions/_git-whl",
    ]
    assert_works(stage / "opt/whl/bin")
    manual = whl.git(
        "whl", "--help", env={**os.environ, "MANPATH": str(stage / "opt/whl/share/man")}
    )
    assert "EXIT STATUS" in manual
    make(source, "uninstall", *places)
    assert files_below(stage) == []


def test_a_git_url(source, tmp_path):
    pip = new_environment(tmp_path / "venv")
    whl.run(*pip, "install", *OFFLINE, f"git+file://{source}", env=environment())
    assert_works(tmp_path / "venv/bin")
    assert b"libgit2" in whl.run("ldd", tmp_path / "venv/bin/git-whl").stdout


def test_the_debian_package(source, tmp_path):
    package = make(source, "deb")
    with subprocess.Popen(
        ["lintian", "--allow-root", "--fail-on", "error", package],
        stdout=subprocess.PIPE,
        text=True,
    ) as lintian:
        whl.run("dpkg-deb", "--extract", package, tmp_path / "root")
        assert_works(tmp_path / "root/usr/bin")
        complaints = lintian.communicate()[0]
    assert lintian.returncode == 0, complaints
    assert "libgit2" in whl.run("dpkg-deb", "--field", package, "Depends").stdout.decode()
