"""A binary is held against the wheel's platform tags."""

import mkwheel
import pytest
import whl
from mknative import elf, macho, pe, universal, wasm
from reviewing import messages

INTEL = 0x01000007
MODULE = {"exports": ["PyInit_c"]}
LINUX = "manylinux_2_17_x86_64"


def built(version, platform, members):
    return mkwheel.build(f"demo-{version}-cp312-cp312-{platform}.whl", members)


def mismatches(platform, name, data):
    return messages(whl.diff(None, built("1.0", platform, {name: data})), "tag-mismatch")


def fat(intel, arm):
    return universal(macho(machine=INTEL, minimum=intel), macho(minimum=arm))


BROKEN = [
    ("manylinux2014_aarch64", "c.so", elf(), "is ELF for x86_64"),
    ("linux_i686", "libc.so.1", elf(), "is ELF for x86_64"),
    ("manylinux_2_17_ppc64le", "c.so", elf(machine=21, order=">"), "is ELF for ppc64"),
    ("android_24_arm64_v8a", "c.so", elf(), "is ELF for x86_64"),
    ("win32", "c.pyd", pe(), "is PE for x86_64"),
    ("win_arm64", "c.dll", pe(), "is PE for x86_64"),
    (LINUX, "c.so", macho(exports=["_PyInit_c"]), "is Mach-O for arm64"),
    ("pyemscripten_2025_0_wasm32", "c.so", elf(**MODULE), "is ELF for x86_64"),
    (LINUX, "c.so", elf(glibc=["2.2.5", "2.28"]), "needs glibc 2.28"),
    ("manylinux1_x86_64", "c.so", elf(glibc=["2.14"]), "needs glibc 2.14"),
    ("manylinux_2_34_x86_64", "c.so", elf(glibc=["ABI_DT_RELR", "2.4"]), "needs glibc 2.36"),
    ("manylinux_2_39_x86_64", "c.so", elf(glibc=["ABI_GNU2_TLS"]), "needs glibc 2.42"),
    (LINUX, "bin/tool", elf(loader="/ld", glibc=["2.34"]), "needs glibc 2.34"),
    ("musllinux_1_2_x86_64", "c.so", elf(links=["libc.so.6"]), "needs glibc"),
    (LINUX, "c.so", elf(links=["libc.musl-x86_64.so.1"]), "needs musl"),
    ("macosx_11_0_arm64", "c.so", macho(minimum=(14, 0)), "needs macOS 14.0"),
    ("macosx_10_9_universal2", "c.so", fat((10, 13), (11, 0)), "needs macOS 10.13"),
    ("macosx_10_9_universal2", "c.so", fat((10, 9), (12, 0)), "needs macOS 12.0"),
    ("macosx_10_9_universal2", "c.so", macho(), "has no x86_64 slice"),
    ("any", "c.so", elf(**MODULE), "is an extension module"),
    ("any", "c.cpython-312-darwin.so", macho(), "is an extension module"),
    ("any", "c.pyd", pe(), "is an extension module"),
    ("any", "c.so", wasm(**MODULE), "is an extension module"),
]
KEPT = [
    (LINUX, "c.so", elf(glibc=["2.17", "PRIVATE"])),
    ("manylinux_2_36_x86_64", "c.so", elf(glibc=["ABI_DT_RELR"])),
    ("linux_x86_64", "c.so", elf(glibc=["2.40"])),
    ("linux_armv7l", "c.so", elf(machine=40, bits=32)),
    ("freebsd_14_0_amd64", "c.so", elf(machine=183)),
    ("win32.win_amd64", "c.dll", pe()),
    ("macosx_10_9_universal2", "c.so", fat((10, 9), (11, 0))),
    ("macosx_10_9_x86_64.macosx_12_0_arm64", "c.so", fat((10, 9), (12, 0))),
    ("macosx_10_9_x86_64", "c.so", fat((10, 9), (14, 0))),
    ("macosx_13_0_arm64", "c.so", macho(minimum=(13, 3))),
    ("pyodide_2024_0_wasm32", "c.so", wasm(**MODULE)),
    ("any", "t64.exe", pe(dll=False)),
    ("any", "libhelper.so", elf()),
    ("any", "app.wasm", wasm(library=False)),
    ("win_amd64", "t32.exe", pe(dll=False, bits=32)),
    ("win_amd64", "Runtime.dll", pe(bits=32, imports={"mscoree.dll": ["_CorDllMain"]})),
    (LINUX, "bin/tool", elf(loader="/ld", machine=183, glibc=["2.34"])),
    ("win_amd64", "attach_x86.dll", pe(bits=32)),
    (LINUX, "attach.dll", pe()),
    (LINUX, "kernel.cubin", elf(machine=190)),
    (LINUX, "tests/libsample.so", elf(machine=183)),
]


@pytest.mark.parametrize("platform, name, data, fault", BROKEN, ids=range(len(BROKEN)))
def test_a_broken_promise(platform, name, data, fault):
    expected = f"demo/{name} {fault}, but the tag is {platform}"
    assert mismatches(platform, f"demo/{name}", data) == [expected]


@pytest.mark.parametrize("platform, name, data", KEPT, ids=range(len(KEPT)))
def test_a_kept_promise(platform, name, data):
    assert mismatches(platform, f"demo/{name}", data) == []


def test_an_unchanged_binary_is_news_under_another_tag():
    members = {"demo/c.so": elf(glibc=["2.28"])}
    old = built("1.0", "manylinux_2_28_x86_64", members)
    new = built("1.1", f"manylinux_2_28_x86_64.{LINUX}", members)
    expected = [f"demo/c.so needs glibc 2.28, but the tag is {LINUX}"]
    assert messages(whl.diff(old, new), "tag-mismatch") == expected
    assert messages(whl.diff(old, new.rename("new.whl")), "tag-mismatch") == expected


@pytest.mark.parametrize(
    "old, new, expected",
    [
        ({"stack": 6}, {"stack": 7}, ["executable stack added to c.so"]),
        ({"stack": 6}, {}, ["executable stack added to c.so"]),
        ({"stack": 7}, {"stack": 6}, ["executable stack removed from c.so"]),
        ({"stack": 6, "machine": 183}, {"machine": 183}, []),
        ({"run_path": "a:b"}, {"run_path": "b:a"}, ["order of run paths in c.so: a:b → b:a"]),
    ],
)
def test_what_the_loader_is_asked(upgrade, old, new, expected):
    wheel = whl.diff(*upgrade({"c.so": elf(**old)}, {"c.so": elf(**new)}))
    assert messages(wheel, "native-links") == expected


def test_a_library_that_is_gone_but_still_linked(upgrade):
    module = {"demo/c.so": elf(links=["libz-0a1b2c3d.so.1"])}
    old = module | {"demo.libs/libz-0a1b2c3d.so.1": elf(), "demo.libs/libx.so": elf(name="x")}
    assert messages(whl.diff(*upgrade(old, module)), "native-links") == [
        "libz-0a1b2c3d.so.1 is gone from the wheel, but demo/c.so still links to it"
    ]


def test_webassembly_is_described(upgrade):
    old = wasm(imports=["a"], exports=["f"])
    new = wasm(links=["libz.so"], imports=["a", "system"], exports=["f", "g"])
    wheels = upgrade({"c.so": old}, {"c.so": new, "logo.png": wasm(library=False)})
    assert messages(whl.diff(*wheels), "native-links", "native-changed", "native-disguised") == [
        "logo.png (WebAssembly program, added)",
        "libz.so added to c.so",
        "c.so (exports +1, imports +1)",
    ]
    assert "+imports       system\n" in whl.text("diff", *wheels)
