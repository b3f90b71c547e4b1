"""check, and the review of one upgrade, in a set of 30 wheels and in one of 300."""

import hashlib
import subprocess
import zipfile
from functools import partial
from pathlib import Path

from measure import medians, side_by_side

GIT = "git", "-c", "user.name=B", "-c", "user.email=b@example.invalid"
PLATFORMS = "manylinux_2_28_x86_64", "macosx_11_0_arm64", "win_amd64"


def write_release(folder: Path, number: int, version: str) -> str:
    """Three native wheels that need the project before them. Returns the line that pins them."""
    name, pin = f"p{number}", f"p{number}=={version}"
    metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\nRequires-Python: >=3.9\n"
    metadata += f"Requires-Dist: p{max(number - 1, 0)}>=1; python_version >= '3.9'\n"
    metadata += "".join(f"Requires-Dist: tool{n}; extra == 'test'\n" for n in range(10))
    for platform in PLATFORMS:
        path = folder / f"{name}-{version}-cp312-cp312-{platform}.whl"
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("shared/__init__.py", "# a namespace\n")
            for module in range(100):
                data = hashlib.shake_128(f"{name}{module}".encode()).hexdigest(2000)
                archive.writestr(f"{name}/m{module}.py", f"DATA = '{data}'\n")
            archive.writestr(f"{name}-{version}.dist-info/METADATA", metadata)
        pin += f" --hash=sha256:{hashlib.sha256(path.read_bytes()).hexdigest()}"
    return pin + "\n"


def repository(count: int) -> Path:
    """Its last commit upgrades one project, and the lock with it."""
    folder = Path(f"wheelhouse-{count}").absolute()
    subprocess.run([*GIT, "init", "-q", folder], check=True)
    pins = [write_release(folder, n, "1.0") for n in range(1, count // len(PLATFORMS))]
    for version in "1.0", "1.1":
        for old in folder.glob("p0-*"):
            old.unlink()
        (folder / "requirements.txt").write_text(write_release(folder, 0, version) + "".join(pins))
        subprocess.run([*GIT, "add", "-A"], cwd=folder, check=True)
        subprocess.run([*GIT, "commit", "-qm", version], cwd=folder, check=True)
    return folder


def bench_wheelhouse() -> None:
    folders = repository(30), repository(300)
    print("\nsets of wheels")
    for command in "check", "check HEAD", "review":
        words = ["git-whl", *command.split()]
        small, large = medians(*(partial(side_by_side, words, cwd=folder) for folder in folders))
        print(f"{f'{command}, 30 wheels':32}{small}")
        print(f"{f'{command}, 300 wheels':32}{large}  {large.wall / small.wall:.1f} times")
