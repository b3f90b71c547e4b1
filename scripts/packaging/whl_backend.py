"""The PEP 517 build backend: `make`, packed as a wheel that holds no Python at all.

The program is one of the wheel's scripts, so an installer puts it in bin/ as it is. For pip it is
built against this machine's libraries; CC, CFLAGS, BUILD and the other make variables are taken
from the environment.

`make wheel` runs this file with FOLDER, ARCH and the folder of the static build, and gets a wheel
for every Linux on that machine.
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
import sysconfig
import tarfile
import tempfile
import time
import zipfile
from collections.abc import Mapping
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
NAME = "git_whl"
SUMMARY = "A git diff driver that shows what changed inside Python wheels"
SOURCES = ["Makefile", "LICENSE", "README.md", "pyproject.toml", "gitattributes.example"]
SOURCE_FOLDERS = ["docs", "scripts", "src", "tests"]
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
        "License: MIT; the libraries in a static build have their own, in .dist-info/licenses",
        "Classifier: Programming Language :: C",
        "Classifier: Topic :: Software Development :: Version Control :: Git",
        "Description-Content-Type: text/markdown",
    ]
    return "\n".join([*fields, "", ""]).encode() + (ROOT / "README.md").read_bytes()


def _files_below(folder: Path) -> dict[str, bytes]:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in paths}


def _installed_by(target: str) -> dict[str, bytes]:
    """The files that this target of make puts under a prefix."""
    command = [os.environ.get("MAKE", "make"), "-s", "-C", str(ROOT), target, "PREFIX="]
    if "-j" not in os.environ.get("MAKEFLAGS", ""):
        command.append(f"-j{os.cpu_count() or 1}")
    try:
        with tempfile.TemporaryDirectory() as stage:
            # An outer make hands down its job slots as open descriptors.
            subprocess.run([*command, f"DESTDIR={stage}"], check=True, close_fds=False)
            return _files_below(Path(stage))
    except (OSError, subprocess.CalledProcessError) as error:
        raise SystemExit(
            f"git-whl could not be built: {error}\n"
            "It needs make, a C compiler and the libraries that docs/install.md lists."
        ) from None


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


def _pack(
    folder: str, installed: Mapping[str, bytes], notices: Mapping[str, bytes], platforms: list[str]
) -> str:
    release = f"{NAME}-{_version()}"
    data, dist_info = f"{release}.data", f"{release}.dist-info"
    files = {
        f"{data}/scripts/git-whl" if name == "bin/git-whl" else f"{data}/data/{name}": content
        for name, content in installed.items()
    }
    files.update({f"{dist_info}/licenses/static/{name}": text for name, text in notices.items()})
    files[f"{dist_info}/licenses/LICENSE"] = (ROOT / "LICENSE").read_bytes()
    files[f"{dist_info}/METADATA"] = _metadata()
    fields = ["Wheel-Version: 1.0", "Generator: whl_backend", "Root-Is-Purelib: false"]
    fields += [f"Tag: py3-none-{platform}" for platform in platforms]
    files[f"{dist_info}/WHEEL"] = "\n".join([*fields, ""]).encode()
    name = f"{release}-py3-none-{'.'.join(platforms)}.whl"
    _write_wheel(Path(folder, name), files, dist_info)
    return name


def build_wheel(
    wheel_directory: str,
    config_settings: Mapping[str, object] | None = None,
    metadata_directory: str | None = None,
) -> str:
    """Its tag promises nothing beyond the machine that builds it."""
    platform = re.sub(r"[-.]", "_", sysconfig.get_platform())
    return _pack(wheel_directory, _installed_by("install"), {}, [platform])


def build_static_wheel(folder: str, machine: str, build: Path) -> str:
    installed = {
        "bin/git-whl": (build / "git-whl").read_bytes(),
        **_installed_by("install-support"),
    }
    platforms = [
        f"{system}_{machine}" for system in ("manylinux2014", "manylinux_2_17", "musllinux_1_1")
    ]
    return _pack(folder, installed, _files_below(build / "licenses"), platforms)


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
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    Path(sys.argv[1]).mkdir(parents=True, exist_ok=True)
    print(Path(sys.argv[1], build_static_wheel(sys.argv[1], sys.argv[2], Path(sys.argv[3]))))
