"""The shared libraries that a program needs, their licences, and the platform that they allow."""

from __future__ import annotations

import os
import re
import subprocess
import sysconfig
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

# Every manylinux system has these, and they must match its loader.
GLIBC = re.compile(r"(ld-linux.*|ld64|lib(c|m|dl|rt|util|pthread|resolv))\.so\.\d+")
COMMON_LICENCES = Path("/usr/share/common-licenses")
OLDEST_GLIBC_MINOR = 17


class CannotBundleError(Exception):
    """The libraries cannot be passed on from this machine."""


@dataclass(frozen=True)
class Library:
    soname: str
    path: Path
    package: str
    source: str  # the source package and its version
    copyright: Path


def _ask(*command: str) -> str:
    """The command's output, or nothing if it fails or is missing."""
    try:
        done = subprocess.run(
            command, capture_output=True, text=True, env={**os.environ, "LC_ALL": "C"}
        )
    except OSError:
        return ""
    return done.stdout if done.returncode == 0 else ""


def _owners(paths: Iterable[Path]) -> dict[Path, str]:
    """The Debian package of each file. dpkg may know it under /lib or /usr/lib, so ask by name."""
    owners = {}
    for line in _ask("dpkg-query", "--search", *(f"*/{path.name}" for path in paths)).splitlines():
        package, _, file = line.partition(": ")
        if " " not in package:
            owners[Path(file).resolve()] = package
    return owners


def needed_by(program: Path) -> list[Library]:
    """Every library that `program` loads, directly or not, apart from the C library."""
    listing = _ask("ldd", str(program))
    if "libc.so.6" not in listing or "not found" in listing:
        raise CannotBundleError("the program does not load against glibc")
    paths = {
        soname: Path(path).resolve()
        for soname, path in re.findall(r"^\s*(\S+) => (.+) \(0x\w+\)$", listing, re.MULTILINE)
        if not GLIBC.fullmatch(Path(soname).name)
    }
    owners = _owners(paths.values())
    libraries = []
    for soname, path in sorted(paths.items()):
        owner = owners.get(path, "")
        package = owner.partition(":")[0]
        licence = Path("/usr/share/doc", package, "copyright")
        if not package or not licence.is_file():
            raise CannotBundleError(f"no Debian package gives the licence of {path}")
        source = _ask("dpkg-query", "-Wf", "${source:Package} ${source:Version}", owner)
        libraries.append(Library(soname, path, package, source, licence))
    return libraries


def licence_files(libraries: list[Library]) -> dict[str, bytes]:
    """Each package's copyright file, the full texts that those refer to, and an index."""
    files = {}
    index = [
        "These shared libraries are unchanged copies from the build machine's packages, and may be",
        "replaced. `apt-get source NAME=VERSION` on that distribution gives the source of each.",
        "",
    ]
    for library in libraries:
        text = files[f"{library.package}/copyright"] = library.copyright.read_bytes()
        for name in re.findall(rb"common-licenses/([\w.+-]*\w)", text):
            common = COMMON_LICENCES / name.decode()
            if common.is_file():
                files[f"common-licenses/{common.name}"] = common.read_bytes()
        index.append(f"{library.soname}: {library.source}; see {library.package}/copyright")
    release = Path("/etc/os-release")
    system = re.search(r'PRETTY_NAME="(.*)"', release.read_text()) if release.is_file() else None
    index += ["", f"Distribution: {system[1] if system else 'unknown'}", ""]
    return {**files, "README": "\n".join(index).encode()}


def local_platform() -> str:
    """The tag that promises nothing beyond the machine that built the wheel."""
    return re.sub(r"[-.]", "_", sysconfig.get_platform())


def portable_platform(binaries: Iterable[bytes]) -> str:
    """The oldest manylinux whose glibc has every symbol version that the binaries name."""
    minor = OLDEST_GLIBC_MINOR
    for binary in binaries:
        for version in re.findall(rb"(?<=\0)GLIBC_([\w.]+)(?=\0)", binary):
            if version == b"ABI_DT_RELR":
                minor = max(minor, 36)
            elif version.startswith(b"2."):
                minor = max(minor, int(version.split(b".")[1]))
            elif version == b"PRIVATE" or version.startswith(b"ABI_"):
                return local_platform()
    return local_platform().replace("linux", f"manylinux_2_{minor}", 1)
