"""Generated wheels and histories. Run as a program, so that the benchmark's own memory stays small.

inputs.py members|renames|bytes|upgrades|plain COUNT FOLDER
"""

import base64
import hashlib
import io
import random
import subprocess
import sys
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO

# A member's content comes in pieces, since it may be larger than memory.
Members = Iterable[tuple[str, Iterable[bytes]]]
Commit = dict[str, bytes | None]


def write_wheel(file: Path | IO[bytes], version: str, members: Members) -> None:
    info = f"demo-{version}.dist-info"
    metadata = f"Metadata-Version: 2.1\nName: demo\nVersion: {version}\n".encode()
    own = [
        (f"{info}/METADATA", [metadata]),
        (f"{info}/WHEEL", [b"Wheel-Version: 1.0\nTag: py3-none-any\n"]),
    ]
    rows = []
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, pieces in [*members, *own]:
            digest = hashlib.sha256()
            with archive.open(name, "w", force_zip64=True) as member:
                for piece in pieces:
                    member.write(piece)
                    digest.update(piece)
            encoded = base64.urlsafe_b64encode(digest.digest()).rstrip(b"=").decode()
            rows.append(f"{name},sha256={encoded},{archive.getinfo(name).file_size}\n")
        archive.writestr(f"{info}/RECORD", "".join(rows) + f"{info}/RECORD,,\n")


def module(number: int, revision: int, functions: int) -> bytes:
    bodies = (
        f"def f{number}_{n}(x):\n    return x + {revision if n % 9 == 0 else n}\n\n\n"
        for n in range(functions)
    )
    return "".join(bodies).encode()


def many_members(count: int, side: int) -> Members:
    """One member in ten changes."""
    return [
        (f"demo/p{n // 100}/m{n}.py", [module(n, side * (n % 10 == 0), 3)]) for n in range(count)
    ]


def edited_renames(count: int, side: int) -> Members:
    """Every member moves and changes, and half of each is lines that all have."""
    return [(f"demo/v{side}/m{side}_{n}.py", [module(n, side, 12)]) for n in range(count)]


def one_large_member(mebibytes: int, side: int) -> Members:
    """Only its last byte changes."""
    block = (random.Random(0).randbytes(1 << 10) + bytes(15 << 10)) * 64
    return [("demo/weights.bin", [block] * mebibytes + [bytes([side])])]


def upgrades(count: int) -> Iterator[Commit]:
    """Each release edits a fifth of 50 modules."""
    for release in range(count + 1):
        wheel = io.BytesIO()
        write_wheel(
            wheel,
            f"1.{release}",
            [(f"demo/m{n}.py", [module(n, (release + n) // 5, 60)]) for n in range(50)],
        )
        yield {
            f"vendor/demo-1.{release - 1}-py3-none-any.whl": None,
            f"vendor/demo-1.{release}-py3-none-any.whl": wheel.getvalue(),
        }


def plain_commits(count: int) -> Iterator[Commit]:
    for number in range(count):
        yield {
            f"src/m{n % 200}.py": module(n % 200, number, 100)
            for n in range(3 * number, 3 * number + 3)
        }


def write_history(folder: Path, commits: Iterable[Commit]) -> None:
    subprocess.run(["git", "init", "-q", "-b", "main", folder], check=True)
    stream = io.BytesIO()
    for number, files in enumerate(commits):
        stream.write(
            b"commit refs/heads/main\ncommitter B <b@example.invalid> %d +0000\ndata 2\nc\n"
            % number
        )
        for path, data in files.items():
            if data is None:
                stream.write(b"D %s\n" % path.encode())
            else:
                stream.write(
                    b"M 100644 inline %s\ndata %d\n%s\n" % (path.encode(), len(data), data)
                )
    subprocess.run(
        ["git", "fast-import", "--quiet"], input=stream.getvalue(), cwd=folder, check=True
    )


def main(kind: str, count: int, folder: Path) -> None:
    if kind in ("upgrades", "plain"):
        write_history(folder, (upgrades if kind == "upgrades" else plain_commits)(count))
        return
    folder.mkdir()
    makers = {"members": many_members, "renames": edited_renames, "bytes": one_large_member}
    for side in 0, 1:
        members = makers[kind](count, side)
        write_wheel(folder / f"demo-1.{side}-py3-none-any.whl", f"1.{side}", members)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), Path(sys.argv[3]))
