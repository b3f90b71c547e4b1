"""The readers of ELF, Mach-O, PE and static libraries, on compiled and on written files."""

import struct
from pathlib import Path

import mknative
import native_oracles
import pytest
import whl
from native_oracles import assert_agree

SYMBOLS = {"imports": ["open", "read"], "exports": ["init", "run"]}
SOURCE = b'#include <math.h>\n#include <stdio.h>\nint main(int n) { return printf("%f", cos(n)); }'


def write(data):
    Path("binary").write_bytes(data)
    return Path("binary")


def describe(data):
    return native_oracles.ours(write(data))[0]


def compiled(*flags):
    whl.run("cc", "-w", "-fPIC", "-x", "c", "-", "-o", "compiled", "-lm", *flags, input=SOURCE)
    return Path("compiled")


@pytest.mark.parametrize(
    ("kind", "flags"),
    [
        ("library", "-shared -Wl,-soname,libdemo.so.1,-rpath,$ORIGIN:/opt,--hash-style=gnu"),
        ("library", "-shared -Wl,--hash-style=sysv,--disable-new-dtags,-rpath,/opt"),
        ("library", "-shared -fvisibility=hidden"),
        ("program", "-pie"),
        ("program", "-no-pie"),
    ],
)
def test_compiled_elf_with_and_without_section_headers(kind, flags):
    path = compiled(*flags.split())
    expected = native_oracles.readelf(path) | {"type": {f"ELF {kind}"}}
    assert "printf" in expected["imports"] and "libm.so.6" in expected["links"]
    data = bytearray(path.read_bytes())
    assert_agree(describe(data), expected)

    (sections,) = struct.unpack_from("<Q", data, 40)
    assert_agree(describe(data[:sections]), expected)
    assert_agree(describe(data[:sections] + b"\xff" * (len(data) - sections)), expected)


def test_static_library():
    whl.run("ar", "rcs", "libdemo.a", compiled("-c"))
    expected = {"type": {"static library"}, "exports": {"main"}}
    assert native_oracles.nm_index("libdemo.a") == expected
    assert_agree(native_oracles.ours("libdemo.a")[0], expected)
    assert_agree(describe(mknative.archive(["main"], bsd=True)), expected)


@pytest.mark.parametrize(
    ("machine", "bits", "order"), [(3, 32, "<"), (3, 32, ">"), (183, 64, "<"), (183, 64, ">")]
)
def test_elf_layouts(machine, bits, order):
    options = {"machine": machine, "bits": bits, "order": order, **SYMBOLS}
    options |= {"links": ["libc.so.6"], "glibc": ["2.9", "2.17", "2.2.5"], "run_path": "/a:/b"}
    expected = native_oracles.readelf(write(mknative.elf(**options)), "--use-dynamic", "--syms")
    expected["needs"] = {"glibc 2.17"}  # readelf finds versions through sections alone
    assert expected["exports"] == {"init", "run"}
    assert_agree(describe(mknative.elf(**options)), expected)
    assert_agree(describe(mknative.elf(**options, gnu_hash=True)), expected)


def test_an_empty_run_path_item_is_the_current_folder():
    assert describe(mknative.elf(run_path="/opt:"))["run path"] == {"/opt", "."}


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize("bits", [32, 64])
def test_macho_layouts(bits, order):
    options = {"links": ["/usr/lib/libz.1.dylib"], "name": "libdemo.dylib", "run_path": "/opt"}
    options |= {"bits": bits, "order": order, **SYMBOLS}
    expected = native_oracles.macholib(write(mknative.macho(**options)))
    assert expected["imports"] == {"open", "read"}
    for tables in ["symtab", "opcodes"] + ["chained"] * (order == "<"):
        assert_agree(describe(mknative.macho(**options, tables=tables)), expected)


def test_universal_file_says_which_slices_a_fact_holds_for():
    intel = mknative.macho(machine=0x01000007, links=["both", "one"], minimum=(10, 9))
    expected = {
        "architecture": {"arm64", "x86_64"},
        "links": {"both", "one (x86_64 only)"},
        "needs": {"macOS 10.9 (x86_64 only)", "macOS 11.0 (arm64 only)"},
    }
    assert_agree(describe(mknative.universal(intel, mknative.macho(links=["both"]))), expected)


@pytest.mark.parametrize("bits", [32, 64])
def test_pe_layouts(bits):
    data = mknative.pe(
        imports={"KERNEL32.dll": ["Sleep", 7]},
        delayed={"WinHTTP.dll": ["WinHttpOpen"]},
        exports=["run", None, "init"],
        bits=bits,
    )
    expected = native_oracles.pe_file(write(data))
    assert expected["imports"] == {"Sleep", "kernel32.dll#7", "WinHttpOpen"}
    assert expected["exports"] == {"run", "#2", "init"}
    assert_agree(describe(data), expected)


@pytest.mark.parametrize(
    "data",
    [
        mknative.elf(links=["libc.so.6"], **SYMBOLS),
        mknative.macho(**SYMBOLS),
        mknative.universal(mknative.macho(**SYMBOLS, tables="chained")),
        mknative.pe(imports={"a.dll": ["open"]}, exports=["run"]),
    ],
    ids=["elf", "macho", "universal", "pe"],
)
def test_a_file_cut_anywhere_says_that_it_is_damaged(data):
    paths = [Path(f"cut-{size}") for size in range(68, len(data), 7)]
    for path in paths:
        path.write_bytes(data[: int(path.name[4:])])
    assert all(facts["problem"] for facts in native_oracles.ours(*paths))


def test_an_export_trie_that_is_a_circle():
    facts = describe(mknative.macho(tables="opcodes", trie=b"\0\1a\0\0"))
    assert facts["problem"] == {"its export trie is invalid"}


def test_names_that_overlap_cannot_multiply_the_work():
    data = mknative.elf(name="n" * 50_000, links=["x"] * 5_000)
    for index in range(5_000):
        data = data.replace(struct.pack("<QQ", 1, 1 + 2 * index), struct.pack("<QQ", 1, 10_001), 1)
    assert describe(data)["problem"] == {"its tables hold too many names"}


def test_a_bound_on_links_is_a_stated_problem():
    facts = describe(mknative.elf(links=[f"lib{number}.so" for number in range(1001)]))
    assert facts["problem"] == {"it names too many libraries, paths or versions"}


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        (None, "OpenSSL 3.3.2 3 Sep 2024", "OpenSSL 3.3.2"),
        (None, "OpenSSL 1.1.1w  11 Sep 2023", "OpenSSL 1.1.1w"),
        (None, "OpenSSL 1.1.1 or later is needed", None),
        (None, " inflate 1.3.1.zlib-ng Copyright 1995-2024", "zlib 1.3.1.zlib-ng"),
        (None, "libpng version 1.6.44\nCopyright", "libpng 1.6.44"),
        (None, "OpenBLAS 0.3.27  USE64BITINT", "OpenBLAS 0.3.27"),
        ("liblzma-1a2b3c4d.so.5", "\0005.6.3", "xz 5.6.3"),
        ("liblzma.so.5", "\0005.6.3\0001.2.3", None),
        ("libother.so.5", "\0005.6.3", None),
    ],
)
def test_embedded_versions(name, text, expected):
    for build in mknative.elf, mknative.macho:
        facts = describe(build(name=name, constants=text.encode() + b"\0"))
        assert facts["embeds"] == ({expected} if expected else set())
