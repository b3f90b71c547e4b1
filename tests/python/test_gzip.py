"""A gzip member that holds text is shown as that text."""

import gzip
import io
import random
import re
import tarfile
import zlib

import folded
import pytest
import whl

PATH = "demo/data.json.gz"
OLD, NEW = b"one\ntwo\nthree\n", b"one\n2\nthree\n"


def pack(text, mtime=1, level=9):
    return gzip.compress(text, level, mtime=mtime)


def named(text, name):
    return pack(text)[:3] + b"\x08" + pack(text)[4:10] + name + b"\0" + pack(text)[10:]


@pytest.fixture
def show(upgrade):
    """The changed lines that a reader sees, and the member's row."""

    def run(old, new):
        text = whl.text("diff", *upgrade({PATH: old}, {PATH: new}))
        rows = folded.sections(text).get(PATH, [])
        rows = [row for row in rows if " bytes, sha256 " not in row[3]]
        (row,) = (line for line in text.splitlines() if re.match(f" +[A-Z]+ +{PATH} ", line))
        return [origin + line for origin, _, _, line in rows if origin != " "], row

    return run


@pytest.mark.parametrize(
    "new",
    [pack(NEW), pack(NEW[:5]) + pack(b"") + pack(NEW[5:]), pack(NEW[:4]) + b"\0\0" + pack(NEW[4:])],
    ids=["one stream", "three streams", "padded streams"],
)
def test_the_text_is_what_python_reads(show, new):
    assert gzip.decompress(new) == NEW
    assert show(pack(OLD), new)[0] == ["-two", "+2"]


@pytest.mark.parametrize("flags", [0x01, 0x02, 0x04, 0x08, 0x10, 0x1E, 0x20, 0xFF])
def test_a_header_that_python_accepts(show, flags):
    fields = {0x04: b"\2\0ab", 0x08: b"name\0", 0x10: b"comment\0", 0x02: b"no"}
    extras = b"".join(field for flag, field in fields.items() if flags & flag)
    new = pack(b"") + pack(NEW)[:3] + bytes([flags]) + pack(NEW)[4:10] + extras + pack(NEW)[10:]
    assert gzip.decompress(new) == NEW
    assert show(pack(OLD), new)[0] == ["-two", "+2"]


@pytest.mark.parametrize(
    "wrap",
    [
        lambda tar: pack(b"") + pack(tar),
        lambda tar: (pack(b"") + b"\0\0") * 5000 + pack(tar),
        lambda tar: pack(tar[:4]) + pack(tar[4:]),
        lambda tar: named(tar, b"n" * 2**21),
        lambda tar: pack(tar)[:10] + b"\0\0\0\xff\xff" * 2**18 + pack(tar)[10:],
    ],
    ids=["empty stream", "many", "split name", "long header", "empty blocks"],
)
def test_a_tar_that_python_opens_is_named(upgrade, wrap):
    with tarfile.open(fileobj=(tar := io.BytesIO()), mode="w") as archive:
        archive.addfile(tarfile.TarInfo("inside.py"))
    data = wrap(tar.getvalue())
    with tarfile.open(fileobj=io.BytesIO(data)) as archive:
        assert archive.getnames() == ["inside.py"]
    assert whl.findings(whl.diff(*upgrade({}, {PATH: data})), "nested-archive")


@pytest.mark.parametrize("data, named", [(pack(NEW), 0), (pack(b""), 0), (pack(NEW)[:-1], 1)])
def test_it_is_an_archive_unless_its_text_is_shown(upgrade, data, named):
    assert len(whl.findings(whl.diff(*upgrade({}, {PATH: data})), "nested-archive")) == named


def test_a_compressed_licence_is_judged_by_its_text(upgrade):
    def findings(new):
        sides = ({"demo/LICENSE.gz": data} for data in (pack(b"Use it freely.\n"), new))
        return [f for f in whl.diff(*upgrade(*sides))["findings"] if f["id"].startswith("licen")]

    assert not findings(pack(b"Use it\nfreely.\n", mtime=2))
    assert findings(pack(b"Do not use it.\n"))


def test_it_is_marked_and_stays_binary_elsewhere(upgrade):
    wheels = upgrade({PATH: pack(OLD)}, {PATH: pack(NEW)})
    assert "decompressed" in whl.text("diff", *wheels)
    assert f"-\t-\t{PATH}\n" in whl.text("diff", "--format=numstat", *wheels)
    assert "GIT binary patch" in whl.text("diff", "--format=patch", *wheels)


def test_added_and_deleted_members(show):
    assert show(None, pack(b"a\n"))[0] == ["+a"]
    assert show(pack(b"a\n"), None)[0] == ["-a"]


@pytest.mark.parametrize(
    "old, new, remark",
    [
        (pack(OLD), pack(OLD, level=0), "same text"),
        (pack(OLD), pack(NEW, mtime=2), "gzip date differs"),
        (named(OLD, b"a"), named(NEW, b"b"), "gzip header differs"),
        (pack(OLD), pack(NEW) + b"payload", "after the gzip data: 0 → 7"),
        (pack(OLD) + b"a", pack(OLD) + b"b", "after the gzip data: 1 → 1"),
    ],
    ids=range(5),
)
def test_what_the_text_does_not_show_is_said(show, old, new, remark):
    assert remark in show(old, new)[1]


def test_damage_is_named_wherever_it_is(show):
    good = pack(NEW) + pack(b"more\n")
    for broken in good[:5], good[:14], good[:-1], good[:-8] + b"\0" * 8, good[:12] + good[13:]:
        with pytest.raises((EOFError, OSError, zlib.error)):
            gzip.decompress(broken)
        lines, row = show(pack(OLD), broken)
        assert not lines and "damaged gzip data" in row


def test_binary_content_gets_no_view_and_no_remark(show):
    lines, row = show(pack(b"\0a"), pack(b"\0b"))
    assert not lines and "compressed" not in row


def test_the_text_limit_holds(show, upgrade, monkeypatch):
    for name, value in {"COUNT": "1", "KEY_0": "whl.maxTextBytes", "VALUE_0": "5000"}.items():
        monkeypatch.setenv(f"GIT_CONFIG_{name}", value)
    text = random.Random(0).randbytes(2499).hex().encode() + b"\n\n"
    assert show(pack(OLD), pack(text))[0]
    wheel = whl.diff(*upgrade({PATH: pack(OLD)}, {PATH: pack(text + b"\n")}))
    assert "whl.maxTextBytes" in whl.findings(wheel, "not-compared")[0]["message"]


def test_a_bomb_is_not_unpacked(show):
    lines, row = show(pack(OLD), pack(b"a" * 2**20) * 2000)
    assert not lines and "not opened" in row
