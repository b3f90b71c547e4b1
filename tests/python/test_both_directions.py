"""What is lost is news too, order counts where it decides, and a finding says just what is so."""

import pytest
import whl
from reviewing import messages, summary

ENTRIES = "{dist-info}/entry_points.txt"


def review_lines(wheels, *options):
    text = whl.text("diff", *options, *wheels)
    block = text[text.index(" Review\n") : text.index(" \n Files changed")]
    return [" ".join(line.split()[1:]) for line in block.splitlines()[1:] if "--all-" not in line]


@pytest.mark.parametrize(
    "old, new, expected",
    [
        ("console a=m:x a=m:y", "console a=m:y a=m:x", ["command a: m:y → m:x"]),
        ("console a=m:x a=m:y", "console a=m:z a=m:y", []),
        ("gui a=m:x console a=m:y", "gui a=m:x console a=m:z", []),
        ("[g] a=m:x a=m:y", "[g] a=m:y a=m:x", ["[g] a: m:x → m:y", "[g] a: m:y → m:x"]),
        ("[g] a=m:x b=m:y", "[g] b=m:y a=m:x", []),
    ],
)
def test_entry_points_of_one_name(upgrade, old, new, expected):
    def file(text):
        lines = (f"[{word}_scripts]" if word.isalpha() else word for word in text.split())
        return {ENTRIES: "\n".join(lines)}

    assert sorted(messages(whl.diff(*upgrade(file(old), file(new))), "entry-point")) == expected


@pytest.mark.parametrize(
    "text, fault",
    [
        ("[console_scripts]\na = demo", "line 2 is a command without MODULE:FUNCTION"),
        ("[g]\na = demo\nb = my-demo:b", "line 3 names no module or object"),
        ("\ufeff[g]\na = demo", "starts with a byte order mark, so Python skips its first section"),
        ("[g]\na = é".encode("latin-1"), "is not UTF-8"),
    ],
)
def test_entry_points_that_do_not_work(upgrade, text, fault):
    wheel = whl.diff(*upgrade({ENTRIES: text}, {ENTRIES: text}))
    assert messages(wheel, "dist-info-invalid") == [f"entry_points.txt {fault}"]


def test_a_requirement_that_pip_refuses_is_a_fault_on_every_upgrade(upgrade):
    fields = "Requires-Dist: a>=1.*\nRequires-Dist: b>=1\n"
    assert summary(whl.diff(*upgrade({}, {}, old_metadata=fields, new_metadata=fields))) == [
        "dist-info-invalid: pip refuses the requirement 'a>=1.*'"
    ]


def test_two_fields_of_which_pip_takes_the_first(upgrade):
    text = "Wheel-Version: 1.0\nRoot-Is-Purelib: {}\nRoot-Is-Purelib: {}\n"
    sides = text.format("true", "false"), text.format("false", "true")
    assert summary(whl.diff(*upgrade(*({"{dist-info}/WHEEL": side} for side in sides)))) == [
        "tags: Root-Is-Purelib in WHEEL: true, false → false, true"
    ]


def test_a_program_that_is_no_longer_executable(upgrade):
    members = {"demo/run": "#!/bin/sh\n", "{data}/scripts/a": "x", "demo/a.txt": "x"}
    wheel = whl.diff(*upgrade(members, members, old_executable=members))
    assert sorted(messages(wheel, "executable")) == [
        "demo-1.1.data/scripts/a (no longer executable)",
        "demo/run (no longer executable)",
    ]


def test_an_extra_whose_declaration_alone_changes(upgrade):
    needs = "Requires-Dist: a; extra == 'x-y'\n"
    declared = needs + "Provides-Extra: X_y\nProvides-Extra: empty\n"
    old, new = upgrade({}, {}, old_metadata=declared, new_metadata=needs)
    assert summary(whl.diff(old, new)) == [
        "dependency-removed: the extra [x-y] (no longer declared)"
    ]
    assert messages(whl.diff(new, old), "dependency-added") == ["the extra [x-y] (now declared)"]


def test_extras_and_project_urls_take_a_line_each(upgrade):
    def fields(*needs, host):
        urls = (f"Project-URL: {name}, https://{host}/{name}\n" for name in ("Docs", "Source"))
        return "".join([*urls, *(f"Requires-Dist: {need}; extra == 'x'\n" for need in needs)])

    old, new = fields("a", "b<2", host="a.example"), fields("b<3", "c", host="b.example")
    wheels = upgrade({}, {}, old_metadata=old, new_metadata=new)
    assert review_lines(wheels) == [
        "maintainer project URLs: docs (changed), source (changed)",
        "dependency changed for extras: +c, -a, b",
    ]
    assert len(review_lines(wheels, "--all-findings")) == 5
    found = whl.findings(whl.diff(*wheels), "dependency-added", "dependency-removed")
    assert [finding["subject"] for finding in found] == ["c", "a"]


def test_one_change_across_callables_is_one_line_and_what_breaks_leads(upgrade):
    code = "def a(x{1}): pass\ndef get(url{0}): pass\ndef put(url{0}): pass\n"
    code += "class Client:\n    def __init__(self{0}): pass\n    def send(self{0}): pass\n"
    sides = code.format(", proxies=None", ""), code.format("", ", y=1")
    wheels = upgrade(*({"demo/__init__.py": side} for side in sides))
    assert review_lines(wheels) == [
        "API changed `proxies` removed from 4: get, put, Client, Client.send",
        "API changed demo.a(): added y",
    ]
    assert messages(whl.diff(*wheels), "api-changed")[0] == "demo.get(): removed proxies"


def test_a_name_that_only_joined_all(upgrade):
    old = "__all__ = []\ndef a(): pass\n"
    new = "__all__ = ['a', 'b']\ndef a(): pass\ndef b(): pass\n"
    wheel = whl.diff(*upgrade({"demo/__init__.py": old}, {"demo/__init__.py": new}))
    assert summary(wheel) == ["api-added: demo.b()", "api-added: demo.a(): now in __all__"]


@pytest.mark.parametrize(
    "new, expected",
    [
        ("lazy from ._core import get", []),
        ("import os; lazy from ._core import (get as get)", []),
        ("lazy = 1\nfrom ._core import get\nx = t'{lazy!r:>{3}} {'a'}'", []),
        ("lazy from ._core import get as _get", ["demo.get()"]),
    ],
)
def test_new_syntax_binds_names(upgrade, new, expected):
    sides = "from ._core import get", new
    wheels = upgrade(*({"demo/__init__.py": s, "demo/_core.py": "def get(): pass"} for s in sides))
    wheel = whl.diff(*wheels)
    assert (messages(wheel, "api-removed"), wheel["notes"]) == (expected, [])


def test_a_licence_is_named_by_its_path_and_once(upgrade):
    def side(own, other):
        paths = "{dist-info}/licenses/src/demo/_vendor/", "demo/_vendor/"
        members = {f"{path}{name}/LICENSE": other for path in paths for name in "ab"}
        return members | {"{dist-info}/licenses/LICENSE": own, "demo/LICENSE": own}

    old, new = "Some terms\n and more", "Other terms\n and more"
    fields = {"old_metadata": f"License: {old}\n", "new_metadata": f"License: {new}\n"}
    wheel = whl.diff(*upgrade(side(old, "MIT"), side(new, "GPL"), **fields))
    assert messages(wheel, "license") == [
        "LICENSE (changed)",
        "demo/_vendor/a/LICENSE (changed)",
        "demo/_vendor/b/LICENSE (changed)",
    ]
