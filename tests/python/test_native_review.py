"""The findings about native code, and what a reader is shown of a binary."""

import pytest
import whl
from mknative import archive, elf, macho, pe, universal

IDS = ("native-added", "native-disguised", "native-links", "native-changed", "vendored-version")
PROGRAM = elf(loader="/lib/ld.so", links=["libc.so.6"], imports=["connect"])
DLL = pe(imports={"KERNEL32.dll": ["Sleep"]}, exports=["run"])
INTEL = 0x01000007


@pytest.fixture
def review(upgrade):
    """review(old, new) gives the native findings of an upgrade."""
    return lambda *sides, **options: whl.findings(whl.diff(*upgrade(*sides, **options)), *IDS)


def ids(findings):
    return [finding["id"] for finding in findings]


def values(findings, wanted):
    return [(finding["old"], finding["new"]) for finding in findings if finding["id"] == wanted]


def test_new_binaries_under_honest_names_are_added_and_not_disguised(review):
    members = {
        "demo/_core.abi3.so": elf(),
        "demo/libfoo.so.1.2": elf(),
        "demo/addon.node": elf(),
        "demo/kernel.bin": elf(),
        "demo/libfoo.a": archive(["foo"]),
        "demo/_core.pyd": DLL,
        "demo/run.exe": pe(dll=False),
        "demo/libfoo.1.dylib": universal(macho(), macho(machine=INTEL)),
        "demo/Qt.framework/Versions/A/Qt": macho(),
        "demo/bin/tool": PROGRAM,
        "demo/tool-linux-x86_64": PROGRAM,
        "demo/runnable": PROGRAM,
        "demo-1.1.data/scripts/tool": PROGRAM,
    }
    findings = review({}, members, new_executable=["demo/runnable"])
    assert set(ids(findings)) == {"native-added"}
    assert {finding["member"] for finding in findings} == set(members)


def test_what_only_looks_native_is_not(review):
    members = {
        "demo/Main.class": b"\xca\xfe\xba\xbe\0\0\0\x34" + bytes(64),
        "demo/codes.txt": "MZ is Mozambique\n" * 20,
        "demo/dos.dat": b"MZ" + bytes(200),
        "demo/package.deb": b"!<arch>\n%-48s%-10d`\n2.0\n" % (b"debian-binary", 4),
        "demo/libfoo.so": "INPUT(libfoo.so.1)\n",
    }
    assert review({}, members) == []


def test_binaries_that_stay_move_or_go_are_no_news(review):
    old = {"demo/same.py": DLL, "demo/a/libm.so": elf(name="m"), "demo/gone.so": macho()}
    assert review(old, {"demo/same.py": DLL, "demo/b/libm.so": elf(name="m")}) == []


@pytest.mark.parametrize(
    "path",
    ["demo/util.py", "demo/LOGO.PNG", "demo/a.txt ", "demo/triton", "demo/.cache", "bin/LICENSE"],
)
def test_disguises(review, path):
    findings = review({}, {path: PROGRAM})
    assert ids(findings) == ["native-disguised", "native-added"]
    assert findings[0]["member"] == path


@pytest.mark.parametrize(("path", "data"), [("demo/util.py", DLL), ("demo/triton", PROGRAM)])
def test_a_disguise_is_on_the_first_screen(upgrade, path, data):
    filler = {f"demo/a{number}.py": f"x = {number}\n" for number in range(60)}
    screen = whl.text("diff", *upgrade({}, filler | {path: data})).splitlines()[:24]
    assert [line for line in screen if "disguised binary" in line and path in line]


def test_text_that_becomes_native_and_back(review):
    text, binary = {"demo/util.py": "x = 1\n"}, {"demo/util.py": DLL}
    assert ids(review(text, binary)) == ["native-disguised", "native-added"]
    assert values(review(binary, text), "native-changed") == [("PE library", "not native code")]


def test_a_binary_renamed_to_a_disguise(review):
    (finding,) = review({"demo/core.pyd": DLL}, {"demo/core.py": DLL})
    assert finding["id"] == "native-disguised" and "was demo/core.pyd" in finding["message"]


def test_a_binary_that_only_resembles_a_deleted_one_is_added(review):
    shared = b"".join(b"line %d\n" % number for number in range(500))
    old, new = elf(constants=shared, name="a"), elf(constants=shared, name="b")
    added = review({"demo/a.so": old}, {"demo/b.so": new})[0]
    assert added["id"] == "native-added" and "in place of demo/a.so" in added["message"]


def test_a_change_warns_again_only_behind_a_false_name(review):
    old, new = ({"demo/a.py": data, "demo/tool": data} for data in (elf(), PROGRAM))
    assert [f["member"] for f in review(old, new) if f["level"] == "warning"] == ["demo/a.py"]


def test_all_binaries_of_an_added_wheel_are_news(upgrade):
    _, new = upgrade({}, {"demo/a.so": elf(links=["libm.so.6"])})
    assert ids(whl.findings(whl.diff(None, new), *IDS)) == ["native-added"]


def test_links_run_paths_and_loader(review):
    old = elf(links=["libc.so.6", "libssl.so.1.1"], run_path="$ORIGIN", loader="/lib/a")
    new = elf(links=["libssl.so.3", "libc.so.6"], run_path="$ORIGIN:/tmp", loader="/lib/b")
    assert values(review({"demo/a.so": old}, {"demo/a.so": new}), "native-links") == [
        (None, "libssl.so.3"),
        (None, "/tmp"),
        (None, "/lib/b"),
        ("libssl.so.1.1", None),
        ("/lib/a", None),
    ]


def test_a_link_that_spreads_to_another_slice(review):
    old, new = (
        {"demo/a.so": universal(macho(links=links), macho(machine=INTEL, links=["libcurl"]))}
        for links in ([], ["libcurl"])
    )
    assert (None, "libcurl") in values(review(old, new), "native-links")


def linux_build(tag, python):
    library = f"libfoo-{tag * 8}.so.{tag}"
    return {
        f"demo.libs/{library}": elf(name=library),
        f"demo/_a.cpython-{python}-x86_64-linux-gnu.so": elf(links=[library]),
    }


def macos_build(tag, python):
    library = f".dylibs/libfoo.{tag}.dylib"
    return {
        f"demo/{library}": macho(name=library),
        f"demo/_a.cpython-{python}-darwin.so": macho(links=[f"@loader_path/{library}"]),
    }


def windows_build(tag, python):
    library = f"Foo-{tag * 32}.dll"
    imports = {library: [1], f"python{python}.dll": ["Py_Main"]}
    return {
        f"demo.libs/{library}": pe(constants=tag.encode()),
        f"demo/_a.cp{python}-win_amd64.pyd": pe(imports=imports),
    }


@pytest.mark.parametrize("build", [linux_build, macos_build, windows_build])
def test_a_link_that_follows_a_rename_is_no_finding(review, build):
    findings = review(build("1", 311), build("2", 312))
    assert ids(findings) == ["native-changed"] * 2
    assert all("same symbols" in finding["message"] for finding in findings)


def test_a_link_that_leaves_the_bundled_library_is_one(review):
    new = linux_build("2", 311)
    new["demo/_a.cpython-311-x86_64-linux-gnu.so"] = elf(links=["libfoo.so.2"])
    assert (None, "libfoo.so.2") in values(review(linux_build("1", 311), new), "native-links")


def test_the_case_of_a_dll_name_is_no_change(review):
    old, new = ({"demo/a.pyd": pe(imports={name: ["f"]})} for name in ("USER32.dll", "user32.dll"))
    assert ids(review(old, new)) == ["native-changed"]


def test_architecture_minimum_and_symbols(review):
    old = elf(glibc=["2.17"], exports=["a", "b"], imports=["open"])
    new = elf(glibc=["2.28"], exports=["b", "c", "d"], imports=["open", "system"], machine=183)
    findings = review({"demo/a.so": old}, {"demo/a.so": new})
    assert values(findings, "native-changed")[:2] == [("x86_64", "aarch64"), ("2.17", "2.28")]
    assert findings[2]["message"] == "demo/a.so (exports +2 -1, imports +1)"


def openssl(version):
    return b"OpenSSL %s 3 Sep 2024\0" % version.encode()


@pytest.mark.parametrize("build", [elf, macho, pe])
def test_an_embedded_version_is_reported_once(review, build):
    old, new = (
        {f"demo/{name}.so": build(constants=openssl(version)) for name in "ab"}
        for version in ("3.2.2", "3.3.2")
    )
    assert values(review(old, new), "vendored-version") == [("3.2.2", "3.3.2")]


@pytest.mark.parametrize(("version", "expected"), [("3.2.2", []), ("3.3.2", [("3.2.2", "3.3.2")])])
def test_an_embedded_library_that_moves_to_another_binary(review, version, expected):
    old = {"demo/a.so": elf(constants=openssl("3.2.2")), "demo/b.so": elf()}
    new = {"demo/a.so": elf(), "demo/b.so": elf(constants=openssl(version))}
    assert values(review(old, new), "vendored-version") == expected


def test_a_damaged_binary_says_so_and_loses_no_link(review):
    assert "damaged" in review({}, {"demo/a.so": PROGRAM[:100]})[0]["message"]
    findings = review({"demo/a.so": PROGRAM}, {"demo/a.so": PROGRAM[:100]})
    assert values(findings, "native-links") == [(None, None)]
    assert "damaged: its program headers are cut short" in findings[0]["message"]


def test_a_binary_too_large_to_hold_is_still_recognised(upgrade):
    whl.git("config", "--global", "whl.maxMemberBytes", "100000")
    wheel = whl.diff(*upgrade({}, {"demo/util.py": DLL + bytes(3_000_000)}))
    disguised, added = whl.findings(wheel, *IDS)
    assert disguised["id"] == "native-disguised"
    assert "only the first" in added["message"] and "whl.maxMemberBytes" in added["message"]


def test_bytes_that_were_not_compared_are_not_counted_as_equal(upgrade):
    whl.git("config", "--global", "whl.maxMemberBytes", "100000")
    old, new = ({"demo/a.bin": bytes(3_000_000) + last} for last in (b"a", b"b"))
    assert "0 bytes differ in the first" in whl.text("diff", *upgrade(old, new))


def test_a_new_binary_lists_its_imports_and_counts_a_flood_of_exports(upgrade):
    names = [f"name{number}" for number in range(300)]
    text = whl.text("diff", *upgrade({}, {"demo/a.so": elf(imports=names, exports=names)}))
    assert text.count("\n+imports ") == 300
    assert text.count("\n+exports ") == 1 and "300 symbols, not listed" in text


def test_a_reader_sees_descriptions_and_a_patch_does_not(upgrade):
    old = elf(links=["libc.so.6"], exports=["gone", "kept"])
    new = elf(links=["libc.so.6", "libcurl.so.4"], exports=["kept", "two\n+lines"])
    wheels = upgrade({"demo/a.so": old}, {"demo/a.so": new})
    text = whl.text("diff", *wheels, "--", "demo/a.so")
    body = text[text.rindex("\n@@") :].splitlines()
    assert [line.split() for line in body if line.startswith(("+", "-"))] == [
        ["-exports", "gone"],
        ["+links", "libcurl.so.4"],
        ["+exports", "two\\x0a+lines"],
    ]
    assert "ELF description" in text and "Binary files" not in text
    assert "libcurl" not in whl.text("diff", "--format=patch", *wheels)


@pytest.mark.parametrize(
    ("changed", "note"), [([999], "(1 byte differs)"), (range(1, 1006), "(1,005 bytes differ)")]
)
def test_any_binary_of_the_same_size_counts_its_bytes(upgrade, changed, note):
    new = bytes(index in changed for index in range(2000))
    assert note in whl.text("diff", *upgrade({"demo/a.bin": bytes(2000)}, {"demo/a.bin": new}))
    longer = upgrade({"demo/a.bin": bytes(2000)}, {"demo/a.bin": new + b"\0"})
    assert "differ)" not in whl.text("diff", *longer)
