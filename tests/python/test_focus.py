"""What --focus leaves of one member, and above all what it must leave."""

import os
import random

import focus_oracle
import folded
import pytest
import whl

CHECKING = "from typing import TYPE_CHECKING\n"
OVERLOAD = "from typing import overload\n"
IMPLEMENTATION = "def f(a):\n    return a"

QUIET = [
    ("prose", "# one\nx = 1", "# two\n# three\nx = 1"),
    ("prose", "x = 1  # one", "x = 1  # two"),
    ("prose", "f(\n    a,\n)", "f(\n    # why\n    a,\n)"),
    ("prose", 'def f():\n    """One."""\n    g()', 'def f():\n    """Two."""\n    g()'),
    ("prose", '"""One."""\n__doc__ = f.__doc__', '"""Two."""\n__doc__ = f.__doc__'),
    ("types", "def f(a, b=1): pass", "def f(\n    a: int,\n    b: 'X' = 1,\n) -> None: pass"),
    ("types", "async def f(*a: List[int]): pass", "async def f(*a: list[int] | None): pass"),
    ("types", "def f(a=lambda b, c: b, d=1): pass", "def f(a=lambda b, c: b, d: int = 1): pass"),
    ("types", "x = 1\nself.y = 2", "x: int = 1\nz: str\nself.y: Dict[str, (int, ...)] = 2"),
    ("types", "def f():\n    x = 1", "def f():\n    x: int\n    x = 1"),
    ("types", "class A:\n    x: int = 1", "class A:\n    x: float = 1"),
    ("types", "class A:\n    x: ClassVar[List] = 1", "class A:\n    x: ClassVar[list] = 1"),
    ("types", "from typing import A\nx", "from __future__ import annotations\nimport typing\nx"),
    ("types", "x", "lazy from typing import Set as AnySet\nx"),
    ("types", "x", CHECKING + "if TYPE_CHECKING:\n    from a import B\n    class C(B): ...\nx"),
    ("types", "x", "import typing as t\nif t.TYPE_CHECKING:\n    import a\nx"),
    ("types", IMPLEMENTATION, OVERLOAD + "@overload\ndef f(a: int = ...): ...\n" + IMPLEMENTATION),
    ("layout", "f('a', b)", 'f(\n    "a",\n    b,\n)\n'),
    ("layout", "x = a + b\nreturn_(c)", "x = (\n    a + b\n)\nreturn_((c))"),
    ("layout", "from a import b, c", "from a import (\n    b,\n    c,\n)"),
    ("layout", "x = 'a b'", "x = (\n    'a '\n    'b'\n)"),
    ("layout", "def f():\n    ...\nx", "def f(): ...\nx"),
    ("layout", "if a:\n  # why\n  b", "if a:\n    # why\n    b"),
    ("layout", "# why\r\nx\r", "# why\nx"),
]

# The old text, the new one, and a part of a line that must show.
ACTING = [
    ("def f(a: int): pass", "def f(a: run()): pass", "run()"),
    ("def f(): pass", "def f() -> A[run(1)]: pass", "run(1)"),
    ("def f(a: int): pass", "def f(a: 'run()'): pass", "run()"),
    ("def f(a: int): pass", "def f(a: (b := 1)): pass", ":="),
    ("def f(a: int): pass", "def f(a: f'{b}'): pass", "{b}"),
    ("def f(a: int = 1): pass", "def f(a: float = 2): pass", "= 2"),
    ("def f(a=lambda b, c: b): pass", "def f(a=lambda b, c: c): pass", "c: c"),
    ("def f(): a[b:c]", "def f(): a[b:d]", "b:d"),
    ("if a: b\nelse: c", "if a: b\nelse: d", "else: d"),
    ("x", "x\ny: run()", "run()"),
    ("def f():\n    return x", "def f():\n    x: int\n    return x", "x: int"),
    ("x", "x\nrun().y: int", "run()"),
    ("x: int", "x: int; run()", "run()"),
    ("'one'", "'one'; run()", "run()"),
    ("'one'", "f'{run}'", "{run}"),
    ("# one", "# one\rrun()", "run()"),
    ("x = (\n# one", "x = (\n# two", "two"),
    ("class A:\n    x: int", "class A:\n    x: int\n    y: int", "y: int"),
    ("class A:\n    x: int\n    y: int", "class A:\n    y: str\n    x: str", "str"),
    ("class A:\n    x = 1", "class A:\n    x: int = 1", "int"),
    ("class A:\n    x: int = 1", "class A:\n    x: t.ClassVar[int] = 1", "ClassVar"),
    ("class A:\n    x: int = 1", "class A:\n    x: 'ClassVar[int]' = 1", "ClassVar"),
    ("def check(a): a()", "def check(a): a()\nfrom typing import cast as check", "cast"),
    ("x", "from typing import cast as isinstance\nx", "cast"),
    ("from a import Counter", "from a import Counter\nfrom typing import Counter", "typing"),
    ("from a import *", "from a import *\nfrom typing import Text", "typing"),
    ("x", "from typing import *\nx", "*"),
    ("x", "import typing, os\nx", "os"),
    ("x", "from .typing import A\nx", "A"),
    ("x", "from __future__ import annotations, barry_as_FLUFL\nx", "barry"),
    ("try: a\nexcept E: b", "try:\n    from typing import Nope\n    a\nexcept E: b", "Nope"),
    *(
        (
            f"{head}\nif {test}:\n    import a\n{tail}",
            f"{head}\nif {test}:\n    import b\n{tail}",
            "b",
        )
        for head, test, tail in [
            ("TYPE_CHECKING = True", "TYPE_CHECKING", ""),
            ("from compat import TYPE_CHECKING", "TYPE_CHECKING", ""),
            (CHECKING + "TYPE_CHECKING = 1", "TYPE_CHECKING", ""),
            (
                CHECKING + "\N{FULLWIDTH LATIN CAPITAL LETTER T}YPE_CHECKING = 1",
                "TYPE_CHECKING",
                "",
            ),
            (CHECKING + "globals()['TYPE_CHECKING'] = 1", "TYPE_CHECKING", ""),
            (CHECKING + "from compat import *", "TYPE_CHECKING", ""),
            (CHECKING, "not TYPE_CHECKING", ""),
            (CHECKING, "TYPE_CHECKING or x", ""),
            ("import typing\ntyping.TYPE_CHECKING = 1", "typing.TYPE_CHECKING", ""),
            ("import typing\nimport compat as typing", "typing.TYPE_CHECKING", ""),
            ("import typing", "compat.TYPE_CHECKING", ""),
        ]
    ),
    (CHECKING, CHECKING + "if TYPE_CHECKING:\n    run()", "run()"),
    (CHECKING, CHECKING + "if TYPE_CHECKING:\n    @run\n    def f(): ...", "@run"),
    (CHECKING, CHECKING + "if TYPE_CHECKING:\n    pass\nelse:\n    import a", "import a"),
    (
        CHECKING + "def f():\n    a",
        CHECKING + "def f():\n    if TYPE_CHECKING: yield\n    a",
        "yield",
    ),
    (
        CHECKING + "if a:\n    b\n    import c",
        CHECKING + "if a:\n    b\nif TYPE_CHECKING:\n    import c",
        "if TYPE",
    ),
    (CHECKING + "if a: b\nelse: c", CHECKING + "if a: b\nif TYPE_CHECKING: d\nelse: c", "if TYPE"),
    (OVERLOAD + IMPLEMENTATION, OVERLOAD + "@overload\n" + IMPLEMENTATION, "@overload"),
    (OVERLOAD + IMPLEMENTATION, OVERLOAD + IMPLEMENTATION + "\n@overload\ndef f(): ...", "f()"),
    (OVERLOAD + IMPLEMENTATION, OVERLOAD + "@overload\ndef f(a=b): ...\n" + IMPLEMENTATION, "a=b"),
    (
        "@guard\n" + IMPLEMENTATION,
        OVERLOAD + "@guard\n@overload\ndef f(): ...\n" + IMPLEMENTATION,
        "@overload",
    ),
    (IMPLEMENTATION, "@overload\ndef f(): ...\n" + IMPLEMENTATION, "@overload"),
    ("'one'\nrun(__doc__)", "'two'\nrun(__doc__)", "two"),
    ("'one'\nrun(f'{__doc__}')", "'two'\nrun(f'{__doc__}')", "two"),
    ("'one'\nrun(globals()['__doc__'])", "'two'\nrun(globals()['__doc__'])", "two"),
    ("x", "# coding: utf-8\nx", "coding"),
    ("# coding: ascii\n# one", "# coding: latin-1\n# two", "two"),
    ("#!/bin/one\nx", "#!/bin/two\nx", "two"),
    ("#!/bin/one\nx", "#!/bin/one\r\nx", "one"),
    ("a\ncheck()\nb", "a\n'''\ncheck()\n'''\nb", "'''"),
    ("a\n'''\nrun()\n'''\nb", "a\n# one\nrun()\n# two\nb", "'''"),
    ("a\ncheck()\nb", "'''\na\ncheck()\nb\n'''\na \nb ", "'''"),
    ("x = '''\n# one\n\n'''", "x = '''\n# two\n'''", "two"),
    ("if a:\n    b\n    c", "if a:\n    b\nc", "c"),
    ("if a:\n  if b:\n    c\n    d", "if a:\n    if b:\n        c\n    d", "if b"),
    ("a('x')\nb: int = 1", 'b: float = 1\na("x")', ""),
    ("x = (a + b) * c", "x = a + b * c", "x"),
    ("f((a, b))", "f(a, b)", "f"),
    ("assert a, b", "assert (a, b)", "assert"),
    ("x = '\\1' '2'", "x = '\\12'", "x"),
]


def cases(pairs):
    """Private modules, so that no API finding keeps their lines."""
    return {f"demo/_c{i}.py": (old + "\n", new + "\n") for i, (old, new) in enumerate(pairs)}


def roles(result, path):
    return {role for role, count in result.member(path)["roles"].items() if count}


def test_these_do_not_act(focus):
    members = cases(case[1:] for case in QUIET)
    result = focus(members)
    for path, (role, *texts) in zip(members, QUIET, strict=True):
        assert roles(result, path) in ({role}, {role, "layout"}), texts


def test_these_stay(focus):
    members = cases(case[:2] for case in ACTING)
    result = focus(members)
    for path, (*texts, part) in zip(members, ACTING, strict=True):
        listed = [fold[side] or "" for fold in result.wheel["folds"] for side in ("old", "new")]
        seen = result.left(path) + listed * bool(result.member(path)["folded"])
        assert any(part in line for line in seen), texts


def test_roles_by_path(focus):
    expected = {
        "demo/a.md": "prose",
        "demo/a.rst": "prose",
        "demo/_a.pyi": "types",
        "demo/tests/a.py": "tests",
        "demo/tests/a.json": "tests",
        "demo/test_b.py": "tests",
        "demo/de/LC_MESSAGES/a.po": "translations",
        "demo/de/LC_MESSAGES/_a.py": "code",
        "demo/testing/_a.py": "code",
        "demo/a.txt": "code",
        "demo/a.js": "code",
    }
    result = focus({path: (f"a = {n}\n", f"b = {n}\n") for n, path in enumerate(expected)})
    assert {path: roles(result, path) for path in expected} == {
        path: {role} for path, role in expected.items()
    }


def test_added_and_vendored_members_are_sorted_too(focus):
    text = '"""About."""\nfrom typing import Any\n\n# why\nrun({})\n'
    result = focus(
        {"demo/new.py": (None, text.format(1)), "demo/_vendor/a.py": ("", text.format(2))}
    )
    assert result.left("demo/new.py") == ["+run(1)"]
    assert result.left("demo/_vendor/a.py") == ["+run(2)"]


def test_python_comes_before_other_text(focus):
    paths = ["demo/z/_a.py", "demo/a.css", "demo/_vendor/z.py", "demo/_vendor/a.js"]
    result = focus({path: (f"a = {n}\n", f"a = {n}.5\n") for n, path in enumerate(paths)})
    assert [path for path in result.rows if path in paths] == paths


def test_a_stub_that_becomes_a_module_is_code(focus):
    text = "".join(f"def f{n}(): ...\n" for n in range(20))
    result = focus({"demo/_a.pyi": (text, None), "demo/_a.py": (None, text + "x: int\n")})
    assert result.member("demo/_a.py")["status"] == "renamed"
    assert result.left("demo/_a.py") == ["+x: int"]


def test_only_the_description_of_metadata_is_prose(upgrade):
    wheels = upgrade({}, {}, old_metadata="A: 1\n\nOne.\n", new_metadata="A: 2\n\nTwo.\nB: 2\n")
    left = folded.focus(*wheels).left("demo-1.1.dist-info/METADATA")
    assert left == ["-Version: 1.0", "-A: 1", "+Version: 1.1", "+A: 2"]
    wheels = upgrade({}, {}, old_metadata="A: 1\n\nB: 2\n", new_metadata="A: 1\nB: 2\n")
    assert "-" in folded.focus(*wheels).left("demo-1.1.dist-info/METADATA")


@pytest.mark.parametrize(
    "path, text",
    [
        ("demo/a.py", "import demo.tests.helper as h"),
        ("demo/a.py", "def f():\n    from .tests import x, helper"),
        ("demo/sub/a.py", "from ..tests.helper import *"),
        ("demo/a.py", "from demo \\\n  .tests import (  # )\n  helper)"),
        ("demo/a.py", "importlib.import_module(\n'demo.tests.helper')"),
        ("demo/a.py", "import demo.\N{FULLWIDTH LATIN SMALL LETTER T}ests.helper"),
        ("{dist-info}/entry_points.txt", "[pytest11]\na = demo.tests.helper:main"),
        ("demo.pth", "import demo.tests.helper"),
        ("{data}/scripts/run", "#!python\nfrom demo.tests import helper"),
    ],
)
def test_a_test_that_code_imports_is_code(focus, path, text):
    heads = {"__init__": "", "helper": "from . import deep\n", "deep": "", "other": "import os\n"}
    members = {f"demo/tests/{k}.py": (f"{v}{k}(1)\n", f"{v}{k}(2)\n") for k, v in heads.items()}
    result = focus(members | {path: (text + "\n",) * 2, "demo/b.py": ("# import tests\n",) * 2})
    assert [bool(result.left(path)) for path in members] == [True, True, True, False]


def test_the_lines_behind_a_finding_show(focus):
    comment = "# a \N{RIGHT-TO-LEFT OVERRIDE} b\n"
    result = focus({"demo/_a.py": ("x\n", f"# one\nx\n{comment}"), "demo/a.md": ("", comment)})
    assert [len(result.left(path)) for path in ("demo/_a.py", "demo/a.md")] == [1, 1]
    assert result.member("demo/_a.py")["roles"]["prose"] == 1


def test_a_header_names_the_function(focus):
    text = "class Client:\n    def get(self):\n        pass\n{gap}    @retry({n})\n"
    text += "    def send(self):\n{gap}        def inner():\n            return {n}\n{gap}X = {n}\n"
    result = focus({"demo/_a.py": [text.format(gap="\n" * 9, n=n) for n in (1, 2)]})
    section = result.text.split("diff --git ")[2].splitlines()
    names = [line.split("@@")[2].strip() for line in section if line.startswith("@@")]
    assert names == ["Client.send", "Client.send.inner", ""]


def test_blank_lines_do_not_cut_new_code_into_pieces(focus):
    lines = [f"step{n}()" if n != 6 else "" for n in range(13)]
    result = focus({"demo/_a.py": (None, "\n".join(lines) + "\n\n")})
    assert result.left("demo/_a.py") == ["+" + line for line in lines]


def test_roles_and_moves_do_not_depend_on_what_is_printed(upgrade):
    function = "def f(a):\n    b = a + 1\n    return b\n"
    wheels = upgrade(
        {"demo/_a.py": "# one\nx = 1\n" + function, "demo/_b.py": "y = 1\n"},
        {"demo/_a.py": "# two\nx: int = 1\n", "demo/_b.py": "y = 2\n" + function},
    )

    def found(*options):
        wheel = whl.diff(*wheels, *options)
        return wheel["moves"], [member["roles"] for member in wheel["members"]]

    assert len(found()[0]) == 1
    for option in "--focus", "--fold", "--exclude=*_b.py", "--detail=stat", "--jobs=1", "-U0":
        assert found(option) == found(), option
    assert whl.text("diff", "--format=patch", "--focus", *wheels) == whl.text(
        "diff", "--format=patch", *wheels
    )


def test_a_generated_sdk_reads_in_under_60_lines(focus):
    def module(n, new):
        name, extra = ("_builtins", "import typing\n") if new else ("builtins", "import copy\n")
        head = f"# Generated by tool 1.{30 + new}.\nimport builtins as {name}\n{extra}import sys\n"
        return head + "".join(
            f'\n\nclass Thing{n}x{k}:\n    """Version {new}."""\n\n'
            f"    def get(self, key: {name}.str):\n"
            f"        return {name}.int(self.read{k}(key, {n}))\n"
            for k in range(8)
        )

    result = focus({f"demo/thing{n}.py": (module(n, 0), module(n, 1)) for n in range(50)})
    assert len(result.text.splitlines()) < 60 and result.wheel["folds"]


def random_function(rng, name):
    """Statements as [depth, text]. Few names, so that many lines are alike."""
    body, depth = [[0, f"def {name}(a@, b@ = 1)$:"]], 1
    for _ in range(rng.randrange(3, 8)):
        if rng.random() < 0.3:
            body.append([depth, f"if {rng.choice('ab')}:"])
            depth += 1
        body.append(
            [depth, rng.choice(["{}('x')", "v@ = {}", "return {}"]).format(rng.choice("abc"))]
        )
        depth = rng.randint(1, depth)
    return [*body, [1, f"log('{name}')"]]


def write(rng, functions):
    """The source, with prose, types and layout drawn afresh."""
    lines, step = rng.choice([[], ["from typing import Any"]]), rng.choice([2, 4, 4, 4])
    for depth, text in (statement for function in functions for statement in function):
        margin, word = " " * step * depth, rng.choice(["one", "two"])
        text = text.replace("@", rng.choice(["", ": int"])).replace("$", rng.choice(["", " -> A"]))
        text = rng.choice([text, text, text.replace("'", '"'), text.replace("(", "(\n" + margin)])
        lines += rng.choice(
            [[], [], [], [""], [f"{margin}# {word}"], [f'{margin}"""\na("x")\n"""']]
        )
        lines.append(margin + text + rng.choice(["", "", "", f"  # {word}"]))
    return "\n".join(lines) + "\n"


def plant(rng, function, serial):
    at = rng.randrange(1, len(function) - 1)
    kind = rng.choice(["added", "default", "annotation", "removed", "swapped", "indented"])
    if kind == "added":
        function.insert(at, [function[at][0], f"planted{serial}()"])
    elif kind == "default":
        function[0][1] = function[0][1].replace("= 1", f"= planted{serial}")
    elif kind == "annotation":
        function[0][1] = function[0][1].replace("a@", f"a: planted{serial}()")
    elif kind == "removed":
        del function[at]
    elif kind == "swapped":
        function.insert(rng.randrange(1, len(function)), function.pop(at))
    else:
        function[at][0] += rng.choice([-1, 1])
    return f"planted{serial}" if kind in ("added", "default", "annotation") else ""


def meaning(functions):
    source = write(random.Random(0), functions).encode()
    return [
        statement.key for statement in focus_oracle.statements(source) if not statement.is_typing
    ]


def test_one_acting_edit_among_prose_types_and_moves_always_shows(focus):
    rng, members, planted = random.Random(int(os.environ.get("SEED", 0))), {}, {}
    while len(planted) < 120:
        serial = len(planted)
        old = [random_function(rng, f"f{serial}_{n}") for n in range(4)]
        new = [[list(statement) for statement in function] for function in old]
        victim = rng.randrange(4)
        mark = plant(rng, new[victim], serial)
        try:
            if meaning([old[victim]]) == meaning([new[victim]]):
                continue
        except SyntaxError:
            continue
        left = [new.pop(rng.randrange(len(new))) for _ in range(rng.randrange(3))]
        new.insert(rng.randrange(len(new)), new.pop())
        paths = f"demo/_a{serial}.py", f"demo/_b{serial}.py"
        members[paths[0]] = write(rng, old), write(rng, new)
        members[paths[1]] = (
            rng.choice([None, f"X = {serial}\n"]),
            f"X = {serial}\n" + write(rng, left),
        )
        planted[paths] = mark
    result = focus(members)
    assert result.wheel["moves"]
    for paths, mark in planted.items():
        shown = [line for path in paths for line in result.left(path) if not line.startswith("+X")]
        is_folded = result.member(paths[0])["folded"] and not mark
        assert is_folded or any(mark in line for line in shown), [members[path] for path in paths]


@pytest.mark.parametrize(
    "text",
    [
        "import_module('.a', 'demo.tests')",
        "from importlib import import_module as load\nNAME = 'demo.' 'tests.a'\nload(NAME)",
        "__import__('demo.tests', fromlist=['a'])",
        "from .tests import *",
        f"import demo.\uff54ests.a\nimport_module('test_{'é' * 200}')",
    ],
)
def test_a_test_that_code_imports_by_its_package_is_code(focus, text):
    result = focus({"demo/tests/a.py": ("f(1)\n", "f(2)\n"), "demo/a.py": (text + "\n",) * 2})
    assert result.left("demo/tests/a.py")
