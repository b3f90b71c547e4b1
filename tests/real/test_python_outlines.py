"""The outline of every Python file in the real wheels, against `ast`."""

import gc
import hashlib
import json
import os
import sys
import zipfile
from pathlib import Path

import pytest
import python_oracle
import real_wheels

# Parsing takes CPython far longer than us, so its verdicts are kept, for one version of the oracle.
VERSION = hashlib.sha256(Path(python_oracle.__file__).read_bytes() + sys.version.encode())
CACHE = real_wheels.CACHE.parent / "outlines" / VERSION.hexdigest()[:16]


def digest(value):
    return hashlib.sha256(value if isinstance(value, bytes) else repr(value).encode()).hexdigest()


@pytest.fixture(scope="module")
def expected():
    """The digest of the oracle's outline, by that of the source."""
    known = json.loads(CACHE.read_text()) if CACHE.exists() else {}
    gc.disable()  # searching syntax trees for cycles is slow, and they have none
    yield known
    gc.enable()
    CACHE.parent.mkdir(exist_ok=True)
    draft = CACHE.with_suffix(f".{os.getpid()}")
    draft.write_text(json.dumps(known))
    draft.replace(CACHE)


@pytest.mark.parametrize("wheel", real_wheels.WHEELS, ids=lambda path: path.name)
def test_every_outline_is_that_of_ast(wheel, expected):
    with zipfile.ZipFile(wheel) as archive:
        names = [name for name in archive.namelist() if name.endswith((".py", ".pyi"))]
        sources = [archive.read(name) for name in names]
    assert sources
    for name, source, ours in zip(names, sources, python_oracle.probe(sources), strict=True):
        ours = python_oracle.with_parsed_defaults(ours)
        if expected.get(digest(source)) != digest(ours):
            assert ours == python_oracle.outline(source), name
            expected[digest(source)] = digest(ours)
