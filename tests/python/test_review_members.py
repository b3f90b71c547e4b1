"""Findings about code that runs unasked, new names, and members that hide their contents."""

import bz2
import gzip
import io
import tarfile
import zipfile

import mknative
import pytest
import whl
from reviewing import messages, summary

ENTRY_POINTS = "{dist-info}/entry_points.txt"
SITE = "{data}/data/lib/python3.12/site-packages/"


@pytest.fixture
def review(upgrade):
    """review(id, old, new): the messages of that id."""

    def run(finding_id, old, new, **options):
        return messages(whl.diff(*upgrade(old, new, **options)), finding_id)

    return run


def test_a_new_pth_file(upgrade):
    wheel = whl.diff(*upgrade({}, {"hook.pth": "# note\nimport hook\n"}))
    assert summary(wheel) == ["startup-code: hook.pth (added)"]
    assert wheel["findings"][0]["new"] == "import hook"


def test_every_way_into_start_up_is_seen(upgrade):
    lines = [
        "import\tos",
        "\ufeffimport os",
        "# a\rimport os",
        "# a\fimport os",
        "a\u2028import os",
    ]
    members = {f"{number}.pth": line for number, line in enumerate(lines)}
    places = ["{data}/purelib/", "{data}/platlib/", "other.data/purelib/", SITE, "{data}/data/"]
    places += ["{data}/data/Lib/site-packages/", "{data}/data/local/lib/python3/dist-packages/"]
    members |= {f"{place}p{number}.pth": "import os" for number, place in enumerate(places)}
    names = ["A.PTH", ".hidden.pth", "dot.pth.", "sitecustomize.py", "UserCustomize.pyc"]
    names += ["sitecustomize/__init__.py", "usercustomize\\a.py", "sitecustomize.abi3.so"]
    names += [SITE + "usercustomize.py", "{data}/data/lib/python3.12/sitecustomize.py"]
    names += ["__pycache__/sitecustomize.cpython-312.pyc"]
    members |= dict.fromkeys(names, "import os")
    found = whl.findings(whl.diff(*upgrade({}, members)), "startup-code")
    expected = [name.replace("{data}", "demo-1.1.data") for name in members]
    assert sorted(finding["member"] for finding in found) == sorted(expected)


def test_what_python_does_not_run_at_start_up(review):
    members = {"a.pth": "# import os\nimport\nimportant\n"}
    assert review("startup-code", {}, members) == []
    names = ["demo/model.pth", "demo/sitecustomize.py", "sitecustomize_x.py", "sitecustomize.txt"]
    names += ["{data}/data/share/a.pth", "{data}/scripts/a.pth"]
    assert review("startup-code", {}, dict.fromkeys(names, "import os")) == []


@pytest.mark.parametrize(
    "old, new, expected",
    [
        ({"a.pth": "import a\n"}, {"a.pth": "import a; a.b()\n"}, ["a.pth (changed)"]),
        ({"a.pth": "import a\f;b\n"}, {"a.pth": "import a\f;c\n"}, ["a.pth (changed)"]),
        ({"a.pth": "#import a\n"}, {"a.pth": "import a\n"}, ["a.pth (changed)"]),
        ({"demo/a.txt": "import a\n"}, {"a.pth": "import a\n"}, ["a.pth (moved into place)"]),
        ({"sitecustomize.py": "1"}, {"sitecustomize.py": "2"}, ["sitecustomize.py (changed)"]),
        ({"a.py": "1"}, {"sitecustomize.py": "1"}, ["sitecustomize.py (moved into place)"]),
        ({"a-1.0.pth": "import a\n"}, {"a-1.1.pth": "# note\r\nimport a\r\n"}, []),
        ({"{data}/purelib/sitecustomize.py": "1"}, {"{data}/purelib/sitecustomize.py": "1"}, []),
        ({"a.pth": "import a\n", "sitecustomize.py": "1"}, {}, []),
    ],
)
def test_only_new_start_up_code_is_news(review, old, new, expected):
    assert review("startup-code", old, new) == expected


def test_a_pth_file_that_extends_the_path(upgrade):
    old = {"demo/hooks/sitecustomize.py": "1"}
    new = old | {"a.pth": "demo/hooks\n"}
    assert summary(whl.diff(*upgrade(old, new))) == [
        "startup-code: demo/hooks/sitecustomize.py (if a .pth file adds its folder to sys.path)",
        "top-level: a.pth adds demo/hooks to sys.path",
    ]
    assert summary(whl.diff(*upgrade(new, new))) == []


def test_entry_points(review):
    old = "[console_scripts]\na = demo:a\nb = demo:b\nsame = demo:c [x]\n[old]\nd = demo\n"
    new = (
        "[pytest11]\r\n  p=demo.p\f[console_scripts]\n# b = demo:b\nsame=demo : c[x]\na = os:abort"
    )
    assert review("entry-point", {ENTRY_POINTS: old}, {ENTRY_POINTS: new}) == [
        "command a: demo:a → os:abort",
        "command b: demo:b (removed)",
        "[old] d: demo (removed)",
        "[pytest11] p: demo.p (added)",
    ]


def test_entry_points_under_another_projects_name(upgrade):
    text = "[pytest11]\np = demo\n"
    members = {
        "x.egg-info/entry_points.txt": text,
        "demo/y-1.dist-info/entry_points.txt": "[a]\nb=c",
    }
    assert summary(whl.diff(*upgrade({"demo/a": ""}, members))) == [
        "entry-point: [pytest11] p: demo (added)",
        "top-level: x.egg-info (added)",
    ]


def test_a_command_named_by_a_path(review):
    new = {ENTRY_POINTS: "[console_scripts]\n../a = demo:a\n[plugins]\nb/c = demo\n"}
    assert review("path-unsafe", {}, new) == ["the command ../a has a path for a name"]


def test_scripts(upgrade):
    old = {f"{{data}}/scripts/{name}": name for name in ("same", "edited", "gone")}
    new = {"{data}/scripts/same": "same", "{data}/scripts/edited": "2", "{data}/data/bin/pip": "3"}
    wheel = whl.diff(*upgrade(old, new, new_executable=["{data}/data/bin/pip"]))
    assert sorted(summary(wheel)) == [
        "script: edited (changed)",
        "script: gone (removed)",
        "script: pip (added)",
    ]


def test_executable_bits(review):
    old = {"demo/gains": "1", "demo/keeps": "2", "demo/loses": "3"}
    new = old | {"demo/keeps": "4", "demo/new": "5", "demo/lib.so.1": b"\0"}
    new |= dict.fromkeys(["demo/real.so.1", "demo/real.node"], mknative.elf())
    modes = {
        "old_executable": ["demo/keeps", "demo/loses"],
        "new_executable": set(new) - {"demo/loses"},
    }
    assert review("executable", old, new, **modes) == [
        "demo/gains (made executable)",
        "demo/lib.so.1 (added)",
        "demo/new (added)",
    ]


def test_top_level_names(review):
    old = ["demo/__init__.py", "gone.py", "grown.py", "_fast.cpython-311-x86_64-linux-gnu.so"]
    new = ["demo/__init__.py", "demo/new.py", "grown/__init__.py", "_fast.abi3.so", "README.txt"]
    new += ["demo.libs/a.so", "{data}/data/share/a.py", "{data}/purelib/six.py", SITE + "pip/a.py"]
    assert review("top-level", dict.fromkeys(old, ""), dict.fromkeys(new, "")) == [
        "gone (removed)",
        "pip (added)",
        "six (added)",
    ]


def bytecode(flags):
    return b"\xa7\r\r\n" + bytes([flags]) + bytes(11)


CACHED = "demo/__pycache__/a.cpython-311.pyc"


@pytest.mark.parametrize(
    "old, new, expected",
    [
        ({}, {"demo/a.pyc": bytecode(0)}, "demo/a.pyc (no source)"),
        ({}, {CACHED: bytecode(0), "a.py": ""}, f"{CACHED} (no source)"),
        ({"a.pyc": bytecode(0), "a.py": ""}, {"a.pyc": bytecode(0)}, "a.pyc (no source)"),
        ({"a.pyc": bytecode(0)}, {"a.pyc": bytecode(0) + b"x"}, "a.pyc (no source)"),
        ({}, {CACHED: bytecode(1), "demo/a.py": ""}, f"{CACHED} (hash-based, so Python can run"),
        ({}, {CACHED: bytecode(0), "demo/a.py": ""}, None),
        ({"a.pyc": bytecode(0)}, {"a.pyc": bytecode(0)}, None),
    ],
)
def test_bytecode(review, old, new, expected):
    found = review("bytecode-only", old, new)
    assert [message.startswith(expected) for message in found] == ([True] if expected else [])


def test_nested_archives_are_known_by_their_bytes(review):
    zipped, tarred = io.BytesIO(), io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as archive:
        archive.writestr("a.py", "pass")
    with tarfile.open(fileobj=tarred, mode="w") as archive:
        archive.addfile(tarfile.TarInfo("a"))
    old = {"demo/kept.zip": zipped.getvalue()}
    new = old | {
        "demo/a.png": zipped.getvalue() + b"!",
        "demo/b.txt": b"text\n" * 2000 + zipped.getvalue(),
        "demo/c": tarred.getvalue(),
        "demo/d.json.gz": gzip.compress(tarred.getvalue()),
        "demo/e.dat": bz2.compress(b"text"),
        "demo/text.gz": gzip.compress(b"text"),
        "demo/not.zip": "PK\5\6 is only spoken of, in a text that is long enough",
    }
    assert review("nested-archive", old, new) == [
        "demo/a.png (zip, added)",
        "demo/b.txt (zip, added)",
        "demo/c (tar, added)",
        "demo/d.json.gz (gzip, added)",
        "demo/e.dat (bzip2, added)",
    ]


def test_vendored_versions(review):
    def side(version, only):
        return {
            "demo/__init__.py": f"__version__ = '{version}'\n",
            "demo/_vendor/vendor.txt": f"Listed=={version}  # why\n  same==1\n{only}==3\n",
            "demo/_vendor/listed/__init__.py": f'__version__ = "0{version}.0"\n',
            "demo/_vendor/same/__init__.py": f'__version__ = "1"\n# {version}\n',
            "demo/_vendor/six.py": f"#\n__version__: str = version = '{version}'\n",
            f"demo/_vendor/{only}.py": only,
            f"demo/third/a_b-{version}.dist-info/METADATA": "",
        }

    assert review("vendored-version", side("1.0", "gone"), side("2.0", "new")) == [
        "a-b 1.0 → 2.0",
        "gone 3 (removed)",
        "listed 1.0 → 2.0",
        "new 3 (added)",
        "six 1.0 → 2.0",
    ]


def test_line_endings(upgrade):
    old = {"a.txt": "1\n2\n", "b.txt": "1\r\n2\n", "edit.txt": "1\n", "end.txt": "1", "bin": "\0\n"}
    new = {
        "a.txt": "1\r\n2\r\n",
        "b.txt": "1\n2\n",
        "edit.txt": "2\r\n",
        "end.txt": "1\r\n",
        "bin": "\0\r\n",
    }
    wheels = upgrade(old, new)
    assert summary(whl.diff(*wheels)) == [
        "line-endings: a.txt: LF → CRLF",
        "line-endings: b.txt: mixed → LF",
    ]
    assert "a.txt +2 -2 (only line endings: LF → CRLF)" in whl.text("diff", *wheels)


@pytest.mark.parametrize(
    "members, options, expected",
    [
        ({"hook.pth": "import hook\n"}, {}, "runs at start-up hook.pth (added)"),
        ({}, {"new_metadata": "Requires-Dist: a @ file:a\n"}, "dependency by URL a @ file:a"),
        ({}, {"new_tamper": {"demo/m99.py": "edited\n"}}, "differs from RECORD demo/m99.py"),
        ({}, {"new_metadata": "License: BUSL-1.1\n"}, "licence MIT → BUSL-1.1"),
    ],
)
def test_an_incident_is_on_the_first_screen_of_a_noisy_upgrade(upgrade, members, options, expected):
    old, new = (
        {f"demo/m{n}.py": f"def {name}{n}():\n    pass\n" for n in range(100)} for name in "fg"
    )
    noise = "".join(f"Requires-Dist: package{n}\n" for n in range(30))
    options = options | {"new_metadata": options.get("new_metadata", "") + noise}
    text = whl.text("diff", *upgrade(old, new | members, old_metadata="License: MIT\n", **options))
    assert expected in " ".join(" ".join(text.splitlines()[:24]).split())
