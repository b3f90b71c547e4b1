"""The pinned real wheels of tests/real/wheels.txt, cached outside the tree.

Run as a program, it downloads those that are missing and checks every digest. With --list it
then prints each pair's name and two paths.
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

LIST = Path(__file__).resolve().parents[1] / "real/wheels.txt"
CACHE = Path(os.environ.get("WHL_CACHE") or Path.home() / ".cache/git-whl") / "wheels"
ROWS = [
    line.split("\t") for line in LIST.read_text().splitlines() if line and not line.startswith("#")
]

# name: (old path, new path)
PAIRS = {
    pair: tuple(CACHE / row[3] for row in ROWS if row[0] == pair)
    for pair in dict.fromkeys(row[0] for row in ROWS)
}
WHEELS = [CACHE / row[3] for row in ROWS]


def download(file_name):
    name, version, *_, platforms = file_name.removesuffix(".whl").split("-")
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--dest", CACHE]
    command += ["--only-binary", ":all:", "--python-version", "3.11"]
    subprocess.run(
        [*command, "--platform", platforms.split(".")[-1], f"{name}=={version}"], check=True
    )


def fetch():
    for _, _, digest, file_name in ROWS:
        path = CACHE / file_name
        if not path.exists():
            print(f"downloading {file_name}", file=sys.stderr)
            download(file_name)
        if hashlib.sha256(path.read_bytes()).hexdigest() != digest:
            sys.exit(f"{path} has the wrong SHA-256; delete it and try again")


if __name__ == "__main__":
    fetch()
    if "--list" in sys.argv:
        for pair, wheels in PAIRS.items():
            print(pair, *wheels, sep="\t")
