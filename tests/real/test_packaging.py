"""Install outside the checkout in each way, then use what was installed on a real upgrade."""

import functools
import os
import re
import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest
import real_wheels
import whl
from packaging.tags import sys_tags
from packaging.utils import parse_wheel_filename

# What is tested is the packing, so compile quickly, and with none of the caller's flags.
BUILD_SETTINGS = {
    "CFLAGS": "-O0",
    "DEBFULLNAME": "Test Builder",
    "DEBEMAIL": "builder@git-whl.test",
}
MAKE_VARIABLES = ("MAKEFLAGS", "MFLAGS", "MAKELEVEL", "BUILD", "SANITIZE", "LDFLAGS", "WERROR")
PIP = [sys.executable, "-m", "pip", "--isolated", "--disable-pip-version-check", "--quiet"]
OFFLINE = ["--no-index", "--no-cache-dir"]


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


@pytest.fixture(scope="module")
def wheel(source):
    return source / make(source, "wheel", f"PYTHON={sys.executable}")


def assert_works(folder):
    """With only `folder` and the system's programs on PATH."""
    assert (folder / "git-whl").read_bytes().startswith(b"\x7fELF")
    git = functools.partial(whl.git, env={**os.environ, "PATH": f"{folder}:/usr/bin:/bin"})
    git("init", "-q")
    for path in real_wheels.PAIRS["requests"]:
        git("rm", "-q", "--ignore-unmatch", "*.whl")
        shutil.copy(path, ".")
        git("add", "-A")
        git("commit", "-qm", path.name)
    assert git("whl", "--version") == whl.text("--version")
    git("whl", "install")
    assert f"runs {folder}/git-whl" in git("whl", "doctor")
    diff = git("diff", "HEAD~1")
    assert re.search(r"requests 2\.31\.0\S* → 2\.32\.3", diff)
    assert '+__version__ = "2.32.3"' in diff


def assert_brings_its_libraries(program, prefix):
    """Ask the loader: only the C library may come from the system."""
    trace = whl.run(program, env={"LD_TRACE_LOADED_OBJECTS": "1"}).stdout.decode()
    loaded = {Path(path).resolve() for path in re.findall(r"=> (.+) \(0x", trace)}
    outside = [str(path) for path in loaded if prefix.resolve() not in path.parents]
    owners = whl.run("dpkg-query", "-S", *(f"*/{Path(path).name}" for path in outside)).stdout
    assert len(outside) < len(loaded)
    assert all(line.startswith(b"libc6") for line in owners.splitlines())


def new_environment(path):
    whl.run(sys.executable, "-m", "venv", "--without-pip", path)
    return [*PIP, "--python", path / "bin/python"]


def files_below(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file())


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


def test_the_wheel_in_a_virtual_environment(wheel, tmp_path):
    venv = tmp_path / "a venv"
    pip = new_environment(venv)
    before = files_below(venv)
    whl.run(*pip, "install", *OFFLINE, wheel)
    assert_works(venv / "bin")
    assert_brings_its_libraries(venv / "bin/git-whl", venv)
    whl.run(*pip, "uninstall", "--yes", "git-whl")
    assert files_below(venv) == before
    assert "git-whl is missing" in whl.git("log", "-p", env={**os.environ, "PATH": "/usr/bin:/bin"})


def test_the_wheel_for_one_user(wheel):
    whl.run(*PIP, "install", *OFFLINE, "--user", "--break-system-packages", wheel)
    assert_works(Path.home() / ".local/bin")
    assert_brings_its_libraries(Path.home() / ".local/bin/git-whl", Path.home() / ".local")


def test_the_wheel_through_pipx(wheel):
    # Given a current pip to share, pipx downloads none.
    shared = Path.home() / "shared"
    whl.run(sys.executable, "-m", "venv", shared)
    settings = {**os.environ, "PIPX_SHARED_LIBS": str(shared), "PIP_NO_INDEX": "1"}
    whl.run("pipx", "install", "--python", sys.executable, wheel, env=settings)
    link = Path.home() / ".local/bin/git-whl"
    assert link.is_symlink()
    assert_works(link.parent)
    assert_brings_its_libraries(link, link.resolve().parents[1])


def test_the_wheel_is_sound_and_its_tag_honest(wheel, tmp_path):
    assert whl.warnings(whl.diff(None, wheel)) == []
    (tag,) = parse_wheel_filename(wheel.name)[3]
    assert tag in sys_tags()
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "unpacked")
    libraries = list(tmp_path.glob("unpacked/*.data/data/libexec/git-whl/*"))
    binaries = [*tmp_path.glob("unpacked/*.data/scripts/*"), *libraries]
    needs = whl.run("readelf", "--version-info", *binaries).stdout.decode()
    newest = max(map(int, re.findall(r"Name: GLIBC_2\.(\d+)", needs)))
    assert tag.platform.startswith(f"manylinux_2_{newest}_")

    (licences,) = tmp_path.glob("unpacked/*.dist-info/licenses/bundled")
    index = dict(re.findall(r"(?m)^(lib\S+): .*; see (\S+)$", (licences / "README").read_text()))
    assert index.keys() == {library.name for library in libraries}
    assert all(b"opyright" in (licences / name).read_bytes() for name in index.values())
    assert (licences / "common-licenses/GPL-2").is_file()


def test_a_git_url(source, tmp_path):
    pip = new_environment(tmp_path / "venv")
    whl.run(*pip, "install", *OFFLINE, f"git+file://{source}", env=environment())
    assert_works(tmp_path / "venv/bin")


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
