"""The pinned releases of tests/real/releases.txt, fetched when they are first asked for.

Run as a program, it prints the paths of all, oldest first within each project.
"""

import hashlib

from real_wheels import CACHE, LIST, download

ROWS = LIST.with_name("releases.txt").read_text().splitlines()[1:]
DIGESTS = {name: digest for digest, name in (row.split("\t") for row in ROWS)}


def release(file_name):
    path = CACHE / file_name
    if not path.exists():
        download(file_name)
    digest = hashlib.sha256(path.read_bytes()).hexdigest()
    assert digest == DIGESTS[file_name], f"{path} has the wrong SHA-256; delete it and try again"
    return path


if __name__ == "__main__":
    print(*map(release, DIGESTS), sep="\n")
