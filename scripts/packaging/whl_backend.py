"""The PEP 517 build backend: `make`, packed as a wheel that holds no Python at all.

The program is one of the wheel's scripts, so an installer puts it in bin/ as it is. Its libraries
are data, which goes to the folder above bin/ in every installation scheme. CC, CFLAGS, BUILD and
the other make variables are taken from the environment.

Run as a program, it builds a wheel into the folder that is its argument.
"""

from __future__ import annotations

import base64
import gzip
import hashlib
import io
import os
import re
import subprocess
import sys
import tarfile
import tempfile
import time
import zipfile
from collections.abc import Mapping
from pathlib import Path

import whl_libraries

ROOT = Path(__file__).resolve().parents[2]
NAME = "git_whl"
SUMMARY = "A git diff driver that shows what changed inside Python wheels"
SOURCES = ["Makefile", "LICENSE", "README.md", "pyproject.toml", "gitattributes.example"]
SOURCE_FOLDERS = ["docs", "scripts", "src", "tests"]

# Not below lib/, which `pip install --target` leaves behind.
LIBRARY_FOLDER = "libexec/git-whl"
YEAR_1980 = 315532800


def _version() -> str:
    found = re.search(r"^VERSION := (\S+)$", (ROOT / "Makefile").read_text("utf-8"), re.MULTILINE)
    if not found:
        raise SystemExit("the Makefile names no VERSION")
    return found[1]


def _timestamp() -> int:
    return max(int(os.environ.get("SOURCE_DATE_EPOCH", 0)), YEAR_1980)


def _metadata() -> bytes:
    fields = [
        "Metadata-Version: 2.1",
        "Name: git-whl",
        f"Version: {_version()}",
        f"Summary: {SUMMARY}",
        "License: MIT; bundled libraries have their own licences, in .dist-info/licenses",
        "Classifier: Programming Language :: C",
        "Classifier: Topic :: Software Development :: Version Control :: Git",
        "Description-Content-Type: text/markdown",
    ]
    return "\n".join([*fields, "", ""]).encode() + (ROOT / "README.md").read_bytes()


def _make(stage: Path) -> None:
    """Build the program and lay it out below `stage`, as under a prefix."""
    command = [os.environ.get("MAKE", "make"), "-s", "-C", str(ROOT), "relocatable"]
    command += [f"DESTDIR={stage}", "PREFIX=", f"LIBRARY_FOLDER={LIBRARY_FOLDER}"]
    if "-j" not in os.environ.get("MAKEFLAGS", ""):
        command.append(f"-j{os.cpu_count() or 1}")
    try:
        # An outer make hands down its job slots as open descriptors.
        subprocess.run(command, check=True, close_fds=False)
    except (OSError, subprocess.CalledProcessError) as error:
        raise SystemExit(
            f"git-whl could not be built: {error}\n"
            "It needs make, a C compiler and the libraries that docs/install.md lists."
        ) from None


def _bundle(program: Path) -> tuple[dict[str, bytes], dict[str, bytes], str]:
    """The libraries and the licence files, by name, and the platform tag that they earn."""
    try:
        libraries = whl_libraries.needed_by(program)
    except whl_libraries.CannotBundleError as error:
        print(f"warning: {error}; this wheel uses this machine's libraries", file=sys.stderr)
        return {}, {}, whl_libraries.local_platform()
    files = {library.soname: library.path.read_bytes() for library in libraries}
    platform = whl_libraries.portable_platform([program.read_bytes(), *files.values()])
    return files, whl_libraries.licence_files(libraries), platform


def _write_wheel(path: Path, files: Mapping[str, bytes], dist_info: str) -> None:
    rows = []
    for name, content in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
        rows.append(f"{name},sha256={digest},{len(content)}\n")
    record = f"{dist_info}/RECORD"
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in {**files, record: "".join([*rows, f"{record},,\n"]).encode()}.items():
            entry = zipfile.ZipInfo(name, time.gmtime(_timestamp())[:6])
            entry.external_attr = (0o100755 if ".data/scripts/" in name else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)


def build_wheel(
    wheel_directory: str,
    config_settings: Mapping[str, object] | None = None,
    metadata_directory: str | None = None,
) -> str:
    release = f"{NAME}-{_version()}"
    data, dist_info = f"{release}.data", f"{release}.dist-info"
    with tempfile.TemporaryDirectory() as folder:
        stage = Path(folder)
        _make(stage)
        libraries, licences, platform = _bundle(stage / "bin/git-whl")
        files = {f"{data}/scripts/git-whl": (stage / "bin/git-whl").read_bytes()}
        for path in sorted((stage / "share").rglob("*")):
            if path.is_file():
                files[f"{data}/data/{path.relative_to(stage)}"] = path.read_bytes()
    files.update({f"{data}/data/{LIBRARY_FOLDER}/{k}": v for k, v in libraries.items()})
    files.update({f"{dist_info}/licenses/bundled/{k}": v for k, v in licences.items()})
    tag = f"py3-none-{platform}"
    files[f"{dist_info}/licenses/LICENSE"] = (ROOT / "LICENSE").read_bytes()
    files[f"{dist_info}/METADATA"] = _metadata()
    files[f"{dist_info}/WHEEL"] = (
        f"Wheel-Version: 1.0\nGenerator: whl_backend\nRoot-Is-Purelib: false\nTag: {tag}\n".encode()
    )
    name = f"{release}-{tag}.whl"
    _write_wheel(Path(wheel_directory, name), files, dist_info)
    return name


def _add_source(archive: tarfile.TarFile, name: str, content: bytes, executable: bool) -> None:
    entry = tarfile.TarInfo(name)
    entry.size, entry.mtime, entry.mode = len(content), _timestamp(), 0o755 if executable else 0o644
    archive.addfile(entry, io.BytesIO(content))


def build_sdist(sdist_directory: str, config_settings: Mapping[str, object] | None = None) -> str:
    release = f"{NAME}-{_version()}"
    paths = [ROOT / name for name in SOURCES]
    paths += [path for folder in SOURCE_FOLDERS for path in (ROOT / folder).rglob("*")]
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w", format=tarfile.PAX_FORMAT) as archive:
        _add_source(archive, f"{release}/PKG-INFO", _metadata(), executable=False)
        for path in sorted(paths):
            if path.is_file() and path.parent.name != "__pycache__":
                name = f"{release}/{path.relative_to(ROOT)}"
                _add_source(archive, name, path.read_bytes(), bool(path.stat().st_mode & 0o100))
    name = f"{release}.tar.gz"
    Path(sdist_directory, name).write_bytes(gzip.compress(packed.getvalue(), mtime=_timestamp()))
    return name


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    Path(sys.argv[1]).mkdir(parents=True, exist_ok=True)
    print(Path(sys.argv[1], build_wheel(sys.argv[1])))
