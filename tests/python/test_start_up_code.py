"""The ways in which a wheel's files run without an import. tests/real holds these to Python."""

import io
import zipfile

import pytest
import whl
from reviewing import messages

HOOK = {"a.pth": "import a\n"}
START = {"a.start": "demo.boot:run\n"}
OFF = {"a.start": "# nothing\n"}
SWITCHED_ON = ["a.pth (no .start file switches it off any more)"]


@pytest.mark.parametrize(
    "old, new, expected",
    [
        ({}, START, ["a.start (added)"]),
        ({}, OFF, []),
        ({}, {"a.start": b"\xff\ndemo:run"}, []),
        ({}, {"demo/a.start": "demo:run"}, []),
        (START, {"a.start": "demo.boot:other\n"}, ["a.start (changed)"]),
        (START, {"b.start": "\ufeff # note\r\n demo.boot:run"}, []),
        (HOOK | OFF, HOOK, SWITCHED_ON),
        (HOOK | OFF, HOOK | {"a.start": b"\xff"}, SWITCHED_ON),
        (HOOK | OFF, HOOK | {"A.start": OFF["a.start"]}, SWITCHED_ON),
        (HOOK, HOOK | OFF, []),
        ({}, HOOK | OFF, ["a.pth (added)"]),
        ({}, {"a.pth": "\u00a0 import a"}, ["a.pth (added)"]),
        ({}, {"a.pth": b"#\x85import a"}, ["a.pth (added)"]),
        ({"a.pth": " import a\n"}, HOOK, ["a.pth (changed)"]),
        ({"a.pth": "\ufeffimport a\n"}, HOOK, ["a.pth (changed)"]),
        ({"a.pth": "import a\nimport b"}, {"a.pth": "import b\nimport a"}, ["a.pth (changed)"]),
        (
            START | {"demo/boot.py": "1", "demo/other.py": "1"},
            START | {"demo/boot.py": "2", "demo/other.py": "2"},
            ["demo/boot.py (changed; a .start file calls it)"],
        ),
        (
            START | {"demo/__init__.py": "1"},
            START | {"demo/__init__.py": "2"},
            ["demo/__init__.py (changed; a .start file calls it)"],
        ),
        (
            START | {"b.pth": "lib\n", "lib/demo/boot.py": "1"},
            START | {"b.pth": "lib\n", "lib/demo/boot.py": "2"},
            ["lib/demo/boot.py (changed; a .start file calls it)"],
        ),
    ],
)
def test_pth_and_start_files(upgrade, old, new, expected):
    assert messages(whl.diff(*upgrade(old, new)), "startup-code") == expected


@pytest.mark.parametrize(
    "old, new, expected",
    [
        (HOOK, {}, "a.pth no longer runs at start-up"),
        (HOOK, HOOK | OFF, "a.pth no longer runs at start-up from Python 3.15 on: a .start file"),
        ({"a.pth": "lib\n"}, {"a.pth": ""}, "a.pth no longer adds lib to sys.path"),
    ],
)
def test_what_is_lost_is_a_notice(upgrade, old, new, expected):
    (message,) = messages(whl.diff(*upgrade(old, new)), "top-level")
    assert message.startswith(expected)


def warned_of(upgrade, names):
    wheel = whl.diff(*upgrade({}, {name.replace("@", "{data}/"): "x" for name in names.split()}))
    found = whl.findings(wheel, "startup-code")
    return {finding["member"].replace("demo-1.1.data/", "@") for finding in found}


def test_what_decides_the_first_path_or_stands_in_for_the_standard_library(upgrade):
    names = """
        @data/pyvenv.cfg @scripts/pyvenv.cfg @data/bin/python3._pth @data/python313._pth
        @scripts/pybuilddir.txt @data/lib/python311.zip @data/python315t.zip @data/bin/python3.13t
        @data/Scripts/pythonw.exe @data/lib/libpython3.12.so.1.0 @data/lib64/libm.so.6
        @data/lib/python3.12/os.py @data/lib/python3.12/__pycache__/site.cpython-312.pyc
        @data/Lib/encodings/aliases.py @data/lib/python3.9/lib-dynload/_struct.so
        @data/lib/python312.zip/encodings/__init__.py @data/a.start @scripts/re.py
        @data/bin/enum/__init__.py nt.py readline.py apport_python_hook.py encodings/__init__.py
    """
    assert warned_of(upgrade, names) == set(names.split())


def test_what_only_looks_like_that(upgrade):
    names = """
        @scripts/rst2html.py @scripts/python-config-helper @scripts/json/data.txt @scripts/time
        @data/share/demo/pyvenv.cfg @data/lib/libdemo.so @data/lib/python3.12/demo.py
        @data/share/python311.zip demo/pyvenv.cfg demo/nt.py dataclasses.py python311.zip
    """
    assert warned_of(upgrade, names) == set()


def test_a_command_can_have_such_a_name(upgrade):
    new = {"{dist-info}/entry_points.txt": "[console_scripts]\npython3 = demo:a\ndemo = demo:a\n"}
    assert messages(whl.diff(*upgrade({}, new)), "startup-code") == [
        "the command python3 (added; in place of the interpreter or a library of its own)"
    ]


def test_an_archive_on_the_path(upgrade):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("a.py", "")
    old = {"a.pth": "demo/a.egg\n"}
    new = old | dict.fromkeys(["demo/a.egg", "demo/b.egg"], data.getvalue())
    assert messages(whl.diff(*upgrade(old, new)), "startup-code") == [
        "demo/a.egg (a .pth file may add this archive to sys.path)"
    ]
