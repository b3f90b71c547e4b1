"""Findings from METADATA, WHEEL and the wheel's name."""

import shutil

import mkwheel
import pytest
import whl
from reviewing import messages, summary

METADATA = "{dist-info}/METADATA"
WHEEL = "{dist-info}/WHEEL"


@pytest.fixture
def fields(upgrade):
    """The findings when METADATA's further fields go from `old` to `new`."""

    def review(old, new):
        return summary(whl.diff(*upgrade({}, {}, old_metadata=old, new_metadata=new)))

    return review


def requires(*requirements):
    return "".join(f"Requires-Dist: {text}\n" for text in requirements)


def wheel_at(version, members=(), tag="py3-none-any", **options):
    return mkwheel.build(f"demo-{version}-{tag}.whl", dict(members), **options)


def test_dependencies_added_removed_and_changed(upgrade):
    old = requires("six", "idna (<4,>=2.5)", "tomli; python_version<'3.11'")
    new = requires("Requests[socks] >= 2.31", "idna<5,>=2.5", "tomli")
    wheel = whl.diff(*upgrade({}, {}, old_metadata=old, new_metadata=new))
    assert [(f["id"], f["subject"], f["old"], f["new"]) for f in wheel["findings"]] == [
        ("dependency-added", "requests", None, "Requests[socks]>=2.31"),
        ("dependency-removed", "six", "six", None),
        ("dependency-changed", "idna", "idna<4,>=2.5", "idna<5,>=2.5"),
        ("dependency-changed", "tomli", 'tomli; python_version < "3.11"', "tomli"),
    ]


def test_reordering_and_respelling_are_no_change(fields):
    old = requires(
        "A.b[x,Y_z] (>=1.0,<2) ; (os.name=='nt' and python_version<'3.9') and extra == 'a_b'",
        "c @ https://example.org/c.whl",
    )
    new = requires(
        "c@https://example.org/c.whl",
        'a_B[y-z, x]<2.0,>=1;\t "a-b" == extra and python_version < "3.9" and os_name == "nt"',
    )
    old += "Requires-Python: >=3.8, <4\n"
    assert fields(old, new.replace("\n", "\r\n") + "requires-python: <4.0,>=3.8") == []


@pytest.mark.parametrize(
    "old, new",
    [
        ("a~=1.0", "a~=1.0.0"),
        ("a==1.0.*", "a==1.*"),
        ("a===1.0", "a===1"),
        ("a[x]", "a[y]"),
        (
            "a; os_name=='a' and (os_name=='b' or extra=='c')",
            "a; os_name=='a' and os_name=='b' or extra=='c'",
        ),
    ],
)
def test_what_only_looks_like_respelling_is_a_change(fields, old, new):
    (line,) = fields(requires(old), requires(new))
    assert line.startswith("dependency-changed")


def test_a_name_with_several_markers_is_paired_by_marker(fields):
    old = requires("a>=1; os_name=='nt'", "a>=2; os_name=='posix'")
    new = requires("a>=3; os_name=='posix'", "a>=1; os_name=='nt'", "a; os_name=='java'")
    assert fields(old, new) == [
        'dependency-added: a; os_name == "java"',
        'dependency-changed: a>=2; os_name == "posix" → a>=3; os_name == "posix"',
    ]


def test_only_what_needs_an_extra_shares_a_line(upgrade):
    optional = ["one; extra=='a'", "two; os_name=='nt' and (extra=='a' or extra=='b')"]
    always = ["three; extra=='a' or os_name!='x'", "four; extra==''", "five; extra!='a'"]
    text = whl.text(
        "diff", "--detail=summary", *upgrade({}, {}, new_metadata=requires(*optional, *always))
    )
    lines = [line for line in text.splitlines() if "dependency added" in line]
    assert len(lines) == 4
    assert sum(line.endswith("for extras: one, two") for line in lines) == 1


def test_an_added_wheel_lists_many_dependencies_on_one_line():
    wheel = wheel_at("1.0", metadata=requires(*"abcdef"))
    assert "required: a, b, c, d, e, f\n" in whl.text("diff", "/dev/null", wheel)


def test_an_optional_dependency_that_becomes_required_is_added(fields):
    assert "dependency-added: a" in fields(requires("a; extra=='x'"), requires("a"))


@pytest.mark.parametrize(
    "line",
    [
        "Requires-Dist: six @ https://example.org/six.whl",
        "Requires-Dist: six@git+https://example.org/six ; extra == 'x'",
        "Requires-Dist: six @ https://example.org/six.whl;extra == 'x'",
        "REQUIRES-DIST:six\n\t@ file:six.whl",
        "Summary: harmless\rRequires-Dist: six @ https://example.org/six.whl",
        "From here on\nRequires-Dist: https://example.org/six.whl",
    ],
)
def test_a_dependency_by_url_is_a_warning(upgrade, line):
    wheel = whl.diff(*upgrade({}, {}, old_metadata=requires("six"), new_metadata=line))
    ids = [finding["id"] for finding in whl.warnings(wheel)]
    assert ids in (["dependency-url"], ["dependency-url", "dist-info-invalid"])


def test_a_url_that_goes_away_is_no_warning(fields):
    assert fields(requires("a @ file:a"), requires("a")) == ["dependency-changed: a @ file:a → a"]


def test_the_description_declares_nothing(fields):
    assert fields("", "Summary: a\fRequires-Dist: b\n\nRequires-Dist: c\nLicense: d\n") == []


def test_requires_txt_counts_only_without_requires_dist(upgrade):
    egg = {"{dist-info}/requires.txt": "a @ file:a\n\n[x:os_name=='nt']\nb>=1\n"}
    assert summary(whl.diff(*upgrade({}, egg))) == [
        "dependency-url: a @ file:a",
        'dependency-added: b>=1; extra == "x" and os_name == "nt"',
    ]
    kept = requires("c")
    assert summary(whl.diff(*upgrade({}, egg, old_metadata=kept, new_metadata=kept))) == []


def test_too_many_dependencies_are_not_cut_silently(upgrade):
    wheels = upgrade({}, {}, new_metadata=requires("a") * 100_001)
    assert "too many entries to review" in whl.text("diff", "--detail=summary", *wheels)


def test_python_requires(fields):
    old, new = "Requires-Python: >=3.8\n", "Requires-Python: >=3.9\n"
    assert fields(old, new) == ["python-requires: >=3.8 → >=3.9"]
    assert fields(old, "") == ["python-requires: >=3.8 (removed)"]


MIT = "Classifier: License :: OSI Approved :: MIT License\n"


@pytest.mark.parametrize(
    "old, new, expected",
    [
        ("License: MIT\n" + MIT, "License-Expression: BUSL-1.1\n", "MIT → BUSL-1.1"),
        ("License: MIT\n" + MIT, "License: GPL\n" + MIT, "MIT → GPL"),
        ("License: GPL-2.0+\n", "License: GPL-2.0\n", "GPL-2.0+ → GPL-2.0"),
        (MIT, "Classifier: License :: Freeware\n", "classifier: MIT License → Freeware"),
        ("License: MIT\n", "", "MIT (removed)"),
        ("License: You\n may.\n", "License: You\n may not.\n", "the text in METADATA (changed)"),
        ("License: Apache 2.0\n", "License-Expression: Apache-2.0\n", None),
        (MIT, "License-Expression: MIT\n", None),
        ("License: UNKNOWN\n", "", None),
    ],
)
def test_licence_fields(fields, old, new, expected):
    assert fields(old, new) == ([f"license: {expected}"] if expected else [])


TERMS = "Copyright (c) 2019-2023 Someone\n\n" + "You may use this until 2030.\n" * 6


@pytest.mark.parametrize(
    "name, text, expected",
    [
        ("LICENSE", TERMS + "Not for profit.\n", ["LICENSE (changed)"]),
        ("LICENSE", TERMS.replace("2030", "2031"), ["LICENSE (changed)"]),
        ("LICENSE", TERMS.replace("Someone", "Another"), ["LICENSE (changed)"]),
        ("LICENSE", None, ["LICENSE (removed)"]),
        ("licenses/LICENSE", TERMS.replace("2023", "2024").replace("use this", "use\r\nthis"), []),
        ("COPYING.txt", TERMS, []),
    ],
)
def test_licence_files(upgrade, name, text, expected):
    wheel = whl.diff(*upgrade({"{dist-info}/LICENSE": TERMS}, {"{dist-info}/" + name: text}))
    assert messages(wheel, "license") == expected


def test_which_members_are_licence_files(upgrade):
    names = ["{dist-info}/TERMS", "{dist-info}/AUTHORS", "demo/LICENSE.txt", "demo/licenses.py"]
    declared = "License-File: TERMS\nLicense-File: AUTHORS\n"
    old, new = dict.fromkeys(names, "one\n"), dict.fromkeys(names, "two\n")
    wheel = whl.diff(*upgrade(old, new, old_metadata=declared, new_metadata=declared))
    assert messages(wheel, "license") == ["TERMS (changed)", "demo/LICENSE.txt (changed)"]


def test_maintainers_and_links(fields):
    old = "Author: Ann\nAuthor-email: ann@example.org\nHome-page: https://example.org/demo\n"
    new = "Author-email: Ann <ann@example.net>\nProject-URL: Homepage, https://example.net/demo\n"
    assert fields(old, new) == [
        "maintainer: ann@example.org → ann@example.net",
        "maintainer: homepage: https://example.org/demo → https://example.net/demo",
    ]


def test_the_same_contacts_in_other_fields_are_no_change(fields):
    old = (
        "Author: Doe, Jane\nAuthor-email: Jane@example.org\nMaintainer: UNKNOWN\n"
        "Home-page: https://Example.org/demo/\nDownload-URL: https://example.org/v1.0.zip\n"
    )
    new = (
        'Maintainer-email: "Doe, Jane" <jane@example.org>\n'
        "Project-URL: Source, https://example.org/demo\n"
        "Project-URL: Download, https://example.org/v1.1.zip\n"
    )
    assert fields(old, new) == []


def test_tags():
    old = wheel_at("1.0", tag="py2.py3-none-any")
    assert summary(whl.diff(old, wheel_at("1.1"))) == ["tags: py2.py3-none-any → py3-none-any"]
    same = {WHEEL: "Wheel-Version: 1.0\nTag: py2-none-any\nTag: py3-none-any\n"}
    old, new = wheel_at("1.0", same, "py2.py3-none-any"), wheel_at("1.1", same, "py3.py2-none-any")
    assert summary(whl.diff(old, new)) == []


def test_wheel_fields(upgrade):
    old = {WHEEL: "Wheel-Version: 1.0\nGenerator: flit 3\nTag: py3-none-any\n"}
    new = {WHEEL: "Wheel-Version: 1.0\nGenerator: hatch 1\nTag: cp311-none-any\n"}
    assert summary(whl.diff(*upgrade(old, new))) == [
        "tags: Tag in WHEEL: py3-none-any → cp311-none-any",
        "generator: flit 3 → hatch 1",
    ]


@pytest.mark.parametrize(
    "old, new, expected",
    [
        ("1.10", "1.9", ["downgrade: 1.10 → 1.9"]),
        ("1.0", "1.0rc1", ["downgrade: 1.0 → 1.0rc1"]),
        ("1.9", "1.10", []),
        ("2.0", "1!1.0", []),
        ("1.0", "1.0+local.1", []),
    ],
)
def test_downgrade(old, new, expected):
    assert summary(whl.diff(wheel_at(old), wheel_at(new))) == expected


def test_same_version():
    old = shutil.move(wheel_at("1.0", {"demo/a.txt": "1"}), "old.whl")
    assert summary(whl.diff(old, wheel_at("1.0", {"demo/a.txt": "1"}, level=0))) == []
    assert summary(whl.diff(old, wheel_at("1.0", {"demo/a.txt": "2"}))) == [
        "same-version: 1.0 on both sides, but 2 members differ"
    ]


@pytest.mark.parametrize(
    "built, renamed, expected",
    [
        ("demo-1.0", "other-1.0", "the file name says other 1.0, METADATA says demo 1.0"),
        ("demo-1.0", "demo-1.1", "the file name says demo 1.1, METADATA says demo 1.0"),
        ("demo-1.0+cpu", "demo-1.0", "the file name says demo 1.0, METADATA says demo 1.0+cpu"),
        ("My.Demo-1.0", "my_demo-1.0.0-7", None),
        ("demo-1.0", "my-copy", None),
    ],
)
def test_a_renamed_wheel(built, renamed, expected):
    path = mkwheel.build(f"{built}-py3-none-any.whl", {})
    wheel = whl.diff(None, shutil.move(path, f"{renamed}-py3-none-any.whl"))
    assert summary(wheel) == ([f"name-mismatch: {expected}"] if expected else [])


def test_a_version_that_an_old_builder_escaped_agrees_but_pip_refuses_it():
    path = mkwheel.build("demo-1!2.0+cpu-py3-none-any.whl", {})
    assert summary(whl.diff(None, shutil.move(path, "demo-1_2.0_cpu-py3-none-any.whl"))) == [
        "dist-info-invalid: the file name has a version that pip refuses"
    ]


def test_metadata_that_disagrees_with_its_folder():
    path = wheel_at("1.0", {METADATA: "Metadata-Version: 2.1\nName: demo-x\nVersion: 1.0\n"})
    assert summary(whl.diff(None, shutil.move(path, "old.whl"))) == [
        "name-mismatch: METADATA says demo-x 1.0, .dist-info says demo 1.0"
    ]


NAMED = "Name: demo\nVersion: 1.1\n"


@pytest.mark.parametrize(
    "members, expected",
    [
        ({METADATA: None}, "METADATA is missing"),
        ({WHEEL: None}, "WHEEL is missing"),
        ({"{dist-info}/RECORD": None}, "RECORD is missing"),
        ({METADATA: None, WHEEL: None, "{dist-info}/RECORD": None, "a": ""}, "there is no"),
        ({"other-1.0.dist-info/METADATA": ""}, "2 .dist-info folders"),
        ({METADATA: "Name: demo\n"}, "METADATA has no Version"),
        ({METADATA: NAMED + "Name: other\n"}, "METADATA has two different Name fields"),
        ({METADATA: NAMED.encode() + b"\n\xe9"}, "METADATA is not UTF-8"),
        ({METADATA: "\ufeff" + NAMED}, "METADATA starts with a byte order mark"),
        ({METADATA: NAMED + "stray\nRequires-Dist: a\n"}, "METADATA line 3 is no field"),
        ({WHEEL: "Wheel-Version: 2.0\n"}, "WHEEL has a Wheel-Version that pip refuses"),
        ({"{dist-info}/entry_points.txt": "[a]\n; b\n"}, "entry_points.txt line 2 has no '='"),
    ],
)
def test_invalid_dist_info(upgrade, members, expected):
    (warning,) = whl.warnings(whl.diff(*upgrade({}, members)))
    assert warning["id"] == "dist-info-invalid"
    assert warning["message"].startswith(expected)


def test_a_fault_of_the_old_side_alone_is_no_warning(upgrade):
    assert not whl.warnings(whl.diff(*upgrade({METADATA: None}, {}, old_tamper={"x": ""})))


def test_an_added_wheel_says_what_it_brings():
    members = {"demo/__init__.py": "", "{dist-info}/LICENSE": TERMS}
    members["{dist-info}/entry_points.txt"] = "[console_scripts]\ndemo = demo:main\n"
    metadata = "Author: Ann\nLicense: MIT-0\nRequires-Python: >=3.9\n" + MIT + requires("six")
    wheel = whl.diff(None, wheel_at("1.0", members, metadata=metadata))
    assert [line for line in summary(wheel) if not line.startswith("api-")] == [
        "license: MIT-0",
        "dependency-added: six",
        "python-requires: >=3.9",
        "entry-point: command demo: demo:main",
        "top-level: demo",
    ]
