"""A wheel has a warning about its .dist-info just when the newest pip refuses it."""

import random
from pathlib import Path

import mkwheel
import pytest
import real_pythons
import whl
from parsing import parse

pytestmark = pytest.mark.usefixtures("fetched")


@pytest.fixture(scope="module")
def fetched():
    real_pythons.fetch()


def combinations(seed, count, *parts):
    """Texts made of one choice from each part, where the first of a part is the likeliest."""
    chance = random.Random(seed)
    return [
        "".join(part[0] if chance.random() < 0.6 else chance.choice(part) for part in parts)
        for _ in range(count)
    ]


def assert_agree(cases, refused, warned):
    assert [case for case, a, b in zip(cases, refused, warned, strict=True) if a != b] == []
    assert len(cases) / 10 < sum(refused) < len(cases) * 9 / 10


REQUIREMENTS = """
from pip._vendor.packaging.requirements import Requirement
def refused(text):
    try:
        marker = Requirement(text.strip()).marker
        return bool(marker and marker.evaluate({"extra": ""}) and False)
    except Exception:
        return True
answer = list(map(refused, question))
"""
OPERATORS = ["==", ">=", "<", "~=", "!=", "===", "=", "=>", ">= ", ">\n ", ""]
VERSIONS = ["1.0", "1", "1.*", "1.0a1.*", "1.0+cpu", "dev", "v1.0", "1!2.0", "1.0-1", "1.", "", "*"]
VERSIONS += ["1.0.post", "1.0_x", "1.0 .*", "1.0RC1", "1.0+A.b", "1.0-", "1.0a."]


def test_requirements():
    cases = combinations(
        1,
        6000,
        ["a", "A_b.c", "a-", "a_", "-a", "a.", "é", "a b", ""],
        ["", "[x]", " [x, y-z]", "[]", "[x,]", "[x y]", "[x", "[x.]", "[,]"],
        ["", " ", "\t", "\n ", "(", " @ file:a "],
        OPERATORS,
        VERSIONS,
        ["", ",", ",<2", ", <2", " , <2.*", ",,", " <2", ")", ",x"],
    )
    operands = ["python_version", "os.name", "extra", "extras", "python_verison", "'3'", "OS_NAME"]
    cases += combinations(
        2,
        6000,
        ["a;", "a>=1 ; ", "a @ file:a ;", "a @ file:a;", "a;(", "a;\n ", "a;;"],
        [*operands, "python_full_version", "platform_machine", "dependency_groups"],
        ["<", " == ", "~=", "===", " in ", " not in ", " not\tin", " notin ", "=", "<>", " is "],
        ['"3.9"', "'3'", "'a b'", "'x\\'", "'x", "3", "os_name", "''", "'3.*'", "'a\\\\'"],
        [
            "",
            ")",
            " and extra=='x'",
            "or'a'in os_name",
            " and",
            " AND extra=='x'",
            " or (extra=='x')",
        ],
    )
    refused = real_pythons.ask("3.15", REQUIREMENTS, cases)
    assert_agree(cases, refused, [not result for result in parse("requirement", cases)])


INSTALLS = """
from pip._internal.cli.main import main
def refused(number, wheel):
    options = "--isolated install -qqq --no-index --no-deps --no-compile --ignore-installed"
    try:
        return main([*options.split(), "--prefix", f"prefix-{number}", wheel]) != 0
    except Exception:
        return True
answer = [refused(*case) for case in enumerate(question)]
"""


# The part of that which writes the files, and is far quicker.
UNPACKS = """
from pip._internal.locations import get_scheme
from pip._internal.operations.install.wheel import install_wheel
def refused(number, wheel):
    try:
        install_wheel("demo", wheel, get_scheme("demo", prefix=f"p{number}"), "", False, False)
    except Exception:
        return True
    return False
answer = [refused(*case) for case in enumerate(question)]
"""


def assert_pip_agrees(cases, wheels, program=INSTALLS):
    refused = real_pythons.ask("3.15", program, wheels)
    ids = "dist-info-invalid", "name-mismatch", "path-unsafe"
    assert_agree(cases, refused, [bool(whl.findings(whl.diff(None, w), *ids)) for w in wheels])


def build_each(cases):
    return [mkwheel.build(f"{n}/demo-1.0-py3-none-any.whl", c) for n, c in enumerate(cases)]


def test_entry_points():
    cases = combinations(
        3,
        250,
        ["[console_scripts]\n", "[gui_scripts]\n", "[other]\n", "[console_scripts]\na = b\n"],
        ["a", "a-b", "a[1]", "..", "../a", "é"],
        [" = ", "=", " = ", ": "],
        [
            "m:f",
            "m",
            "m.n:f.g",
            "m : f",
            "m: f",
            "m:f:g",
            "m-n:f",
            "m:",
            "",
            ".m:f",
            "m:f.",
            "m:f()",
        ],
        ["", " [x]", "[x-y, z]", " [x,y-z]", " []", " [x", " # note", " [x] y"],
    )
    assert_pip_agrees(
        cases, build_each([{"{dist-info}/entry_points.txt": c} for c in cases]), UNPACKS
    )


def test_the_other_files_of_dist_info():
    fields = "Metadata-Version: 2.4\nName: {}\nVersion: {}\n{}"
    texts = {
        "METADATA": [fields.format(n, "1.0", "") for n in ("Demo", "demo ", "demo-", "de mo", "")]
        + [fields.format("demo", v, "") for v in ("v1.0.0", "1.0 ", "1.0.x", "one", "")]
        + [
            fields.format("demo", "1.0", line)
            for line in (
                "Requires-Dist: ",
                "Requires-Dist: a>=1.*; extra == 'x'",
                "Requires-Dist: a;\n os_name == 'nt'",
                "Requires-Dist: a; os_name ~= 'nt'",
                "Requires-Dist: a (>=1,<2)",
                "Requires-Python: >=3.6.*",
                "Provides-Extra: a b",
            )
        ],
        "WHEEL": [f"Wheel-Version: {v}\n" for v in ("1", "1.9", "2.0", "1.x", "1.", "1.0 ", "0.1")],
        "RECORD": ["a,,\n\nb,,\n", "a,,\n\n", "a,,\r\n", "a\n", b"\xff,,\n"],
        "requires.txt": ["a>=1\n", "a>=1.*\n", b"\xff", "[x:os_name]\na\n"],
        "entry_points.txt": ["", "[a]\nb = c\n".encode("utf-16"), b"# \xff\n"],
    }
    cases = [{f"{{dist-info}}/{name}": text} for name in texts for text in texts[name]]
    assert_pip_agrees(cases, build_each(cases))


def test_file_names():
    cases = ["demo-1.0", "demo-1.0_x", "demo-1.0.0", "de__mo-1.0", "Demo-v1.0", "demo-1.0-7x"]
    wheels = [mkwheel.build(f"{case}-py3-none-any.whl", {}) for case in cases]
    assert_pip_agrees(cases, wheels)


UNINSTALLS = """
from pip._internal.locations import get_scheme
from pip._internal.metadata import get_environment
from pip._internal.operations.install.wheel import install_wheel
from pip._internal.req.req_uninstall import UninstallPathSet
from pathlib import Path
answer = []
for number, wheel in enumerate(question):
    scheme = get_scheme("demo", prefix=str(Path(f"prefix-{number}").absolute()))
    others = [Path(scheme.purelib, name, "other.py") for name in ("google", "google/cloud", "six")]
    for path in others:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    install_wheel("demo", wheel, scheme, "demo", False, False)
    found = get_environment([scheme.purelib]).get_distribution("demo")
    type(found).local = True
    try:
        UninstallPathSet.from_dist(found).remove(auto_confirm=True)
        answer.append(not all(path.exists() for path in others))
    except OSError:  # it tried to move site-packages into itself
        answer.append(True)
"""


def test_rows_that_make_pip_remove_what_is_another_projects():
    rows = ["google/,,", "google,,", "google/cloud,,", ",,", '"",,', "./,,", "six"]
    rows += ["demo/../six/,,", '"si\nx",,', "six,x,,", "demo/,,\fsix,,", "google/./cloud/,,"]
    rows += ["demo/,,", "demo,,", "demo/sub/,,", "google/cloud/own/,,", "demo/a,b,,"]
    names = "demo/a,b", "six,x", "google/cloud/own/__init__.py"
    wheels = []
    for number, row in enumerate(["demo/,,", *rows]):
        path = Path(f"{number}/demo-1.0-py3-none-any.whl")
        own = "".join(f'"{name}",,\n' for name in names)
        members = dict.fromkeys([*names, "si\nx"] if "si\nx" in row else names, "")
        wheels.append(mkwheel.build(path, {**members, "{dist-info}/RECORD": f"{own}{row}\n"}))
    old, *wheels = wheels
    removed = real_pythons.ask("3.15", UNINSTALLS, wheels)
    assert_agree(
        rows, removed, [bool(whl.findings(whl.diff(old, w), "record-missing")) for w in wheels]
    )
