"""Each side of a member is unpacked once and tokenised once, whatever is asked of it."""

import pytest
import reads
import whl

pytestmark = pytest.mark.parametrize("options", [(), ("--fold",), ("--jobs=1",)], ids=" ".join)

BODY = "".join(f"def f{i}(a):\n    return a + {i}\n" for i in range(20))


def messages(wheel):
    ids = "api-removed", "api-changed", "api-added", "vendored-version"
    return sorted(found["message"] for found in whl.findings(wheel, *ids))


def test_only_the_unchanged_modules_that_matter_are_tokenised(upgrade, options):
    same = {
        "demo/base.py": "from .root import Root\nclass Base(Root): pass\n",
        "demo/root.py": "class Root:\n    def kept(self): pass\n"
        "    def __init__(self):\n        self.held = 1\n",
        "demo/star.py": "def starred(): pass\n",
        "demo/aside.py": BODY,
    }
    head = "from .base import Base\nfrom .star import *\nclass A(Base):\n    x = 1\n"
    methods = "".join(f"    def {name}(self): pass\n" for name in ("kept", "held", "gone"))
    wheels = upgrade(
        {**same, "demo/__init__.py": head + methods}, {**same, "demo/__init__.py": head}
    )
    wheel, read, tokenised = reads.diff(*wheels, *options)
    assert messages(wheel) == ["demo.A.gone()"]
    assert {path: read[path] for path in same} == dict.fromkeys(same, 1)
    assert tokenised == {
        "demo/__init__.py": 2,
        "demo/base.py": 1,
        "demo/root.py": 1,
        "demo/star.py": 1,
    }


@pytest.mark.parametrize("length", [1, 4, 5, 6, 7, 20])
def test_a_chain_of_re_exports_is_followed_to_its_end(upgrade, options, length):
    same = {f"demo/_m{i}.py": f"from ._m{i + 1} import f\n" for i in range(length)}
    same[f"demo/_m{length}.py"] = "def f(a, b): pass\n"
    wheels = upgrade(
        {**same, "demo/__init__.py": "def f(a): pass\n"},
        {**same, "demo/__init__.py": "from ._m0 import f\n"},
    )
    assert messages(reads.diff(*wheels, *options)[0]) == ["demo.f(): added required b"]


def test_a_private_change_shows_through_unchanged_modules(upgrade, options):
    same = {"demo/__init__.py": "", "demo/api.py": "from ._impl import f\n"}
    wheels = upgrade(
        {**same, "demo/_impl.py": "def f(a=1): pass\n"},
        {**same, "demo/_impl.py": "def f(a=2): pass\n"},
    )
    assert messages(reads.diff(*wheels, *options)[0]) == ["demo.api.f(): default a=1 → 2"]


def test_a_module_that_changed_only_in_its_heading_still_answers(upgrade, options):
    def side(version, source):
        base = f'# {version}\n"""Version {version}."""\nclass Base:\n    def m(self): pass\n'
        return {"demo/base.py": base, "demo/__init__.py": "from .base import Base\n" + source}

    wheels = upgrade(
        side(1, "class A(Base):\n    def m(self, a): pass\n"), side(2, "class A(Base): pass\n")
    )
    assert messages(reads.diff(*wheels, *options)[0]) == ["demo.A.m(): removed a"]


@pytest.mark.parametrize("level", [6, 1])
def test_vendored_renamed_and_repacked_members(upgrade, options, level):
    def side(version, name):
        return {
            "demo/__init__.py": f"from .{name} import f0\nfrom .same import *\n",
            "demo/same.py": BODY.replace("def f", "def same"),
            f"demo/{name}.py": BODY + f"N = {version}\n",
            f"demo/_{name}_exact.py": "def g(): pass\n",
            "demo/_vendor/six.py": f"__version__ = '{version}.0'\n" + BODY,
        }

    wheels = upgrade(side(1, "before"), side(2, "after"), new_level=level)
    wheel, _, tokenised = reads.diff(*wheels, *options)
    assert messages(wheel) == ["demo.after", "demo.before", "six 1.0 → 2.0"]
    assert [member["status"] for member in wheel["members"]].count("renamed") >= 2
    assert tokenised["demo/_vendor/six.py"] == 2
    assert tokenised["demo/same.py"] == 1
