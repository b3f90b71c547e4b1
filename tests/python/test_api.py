"""api-removed, api-changed and api-added."""

import mkwheel
import pytest
import whl

SIGNS = {"api-removed": "-", "api-changed": "~", "api-added": "+"}
F = "def f(a): pass\n"
G = "def g(a): pass\n"
CLASS = "class A:\n    def m(self, a): pass\n"
BARE = "class A: pass\n"


def package(members):
    """The members of `demo`. A string is the source of demo.core."""
    members = {"core.py": members} if isinstance(members, str) else members
    return {f"demo/{path}": source for path, source in {"__init__.py": "", **members}.items()}


def lines(wheel):
    return [SIGNS[found["id"]] + found["message"] for found in whl.findings(wheel, *SIGNS)]


@pytest.fixture
def api(upgrade):
    return lambda old, new: lines(whl.diff(*upgrade(package(old), package(new))))


def cases(**named):
    return [pytest.param(*case, id=name) for name, case in named.items()]


@pytest.mark.parametrize(
    ("smaller", "larger", "name"),
    cases(
        function=(G, F + G, "demo.core.f()"),
        class_is_one=("", CLASS, "demo.core.A"),
        method=(BARE, CLASS, "demo.core.A.m()"),
        property=(BARE, "class A:\n    @property\n    def p(self): pass\n", "demo.core.A.p"),
        special_method=(BARE, "class A:\n    def __len__(self): pass\n", "demo.core.A.__len__()"),
        nested=(
            "class O:\n class A: pass\n",
            "class O:\n class A:\n  def m(self): pass\n",
            "demo.core.O.A.m()",
        ),
        conditional=("", "try:\n    import x\nexcept E:\n    def f(): pass\n", "demo.core.f()"),
        alias=(F, F + "old = f\n", "demo.core.old()"),
        deleted=(F + "del f\n", F, "demo.core.f()"),
        listed_value=("__all__ = []\n", "__all__ = ['N']\nN = 1\n", "demo.core.N"),
        module_is_one=({}, F + CLASS, "demo.core"),
        package_is_one=({}, {"sub/__init__.py": F, "sub/a.py": F, "sub/b/c.py": F}, "demo.sub"),
        extension=({}, {"fast.cpython-311-x86_64-linux-gnu.so": "x"}, "demo.fast"),
        stub=({"x.pyi": "", "x.pyd": "x"}, {"x.pyi": F, "x.pyd": "x"}, "demo.x.f()"),
        export_dropped=(F, {"core.py": F, "__init__.py": "from .core import f\n"}, "demo.f()"),
        two_names_are_one=(
            "",
            {"core.py": F, "__init__.py": "from demo.core import f\n"},
            "demo.f()",
        ),
        private_star=(
            {"_impl.py": G, "core.py": "from ._impl import *\n"},
            {"_impl.py": F + G, "core.py": "from ._impl import *\n"},
            "demo.core.f()",
        ),
        private_base=(
            {"_base.py": BARE, "core.py": "from . import _base\nclass B(_base.A): pass\n"},
            {"_base.py": CLASS, "core.py": "from . import _base\nclass B(_base.A): pass\n"},
            "demo.core.B.m()",
        ),
        dataclass=("@dataclass\n" + BARE, CLASS, "demo.core.A.m()"),
        public_base_is_one=(
            BARE + "class B(A): pass\n",
            CLASS + "class B(A): pass\n",
            "demo.core.A.m()",
        ),
        standard_base=(
            "class A(ValueError): pass\n",
            CLASS.replace("A:", "A(ValueError):"),
            "demo.core.A.m()",
        ),
    ),
)
def test_added_and_removed(api, smaller, larger, name):
    assert api(larger, smaller) == ["-" + name]
    assert api(smaller, larger) == ["+" + name]


def moved(core):
    return F, {"core.py": core, "_impl.py": F}


@pytest.mark.parametrize(
    ("one", "other"),
    cases(
        body=(F, "def f(a):\n    def inner(): pass\n"),
        private=("def _f(): pass\nclass A:\n    def _m(self): pass\n", BARE),
        private_module=({"_impl.py": F, "_old/a.py": F}, {"_impl.py": G}),
        unlisted=("__all__ = ['g']\n" + F + G, "__all__ = ['g']\n" + G),
        constant=("N = 1\n", ""),
        mere_import=({"a.py": F, "core.py": "from .a import f\n" + G}, {"a.py": F, "core.py": G}),
        outside_import=({"__init__.py": "from os import path\n"}, {}),
        script_part=("if __name__ == '__main__':\n    " + F, ""),
        tests=({"tests/a.py": F, "tests/b.py": F, "test_c.py": F}, {"tests/a.py": G}),
        vendored=({"vendor/a.py": F, "vendor/b.py": F}, {"vendor/a.py": G}),
        not_importable=({"my-script.py": F, "0001_first.py": F, "libfoo.so": "x"}, {}),
        imported=moved("from ._impl import f\n"),
        starred=moved("from demo._impl import *\n"),
        assigned=moved("import demo._impl\nf = demo._impl.f\n"),
        wrapped=moved("from . import _impl\nf = deprecated(_impl.f)\n"),
        from_outside=moved("from elsewhere import f\n"),
        star_from_outside=moved("from elsewhere import *\n"),
        module_getattr=moved("def __getattr__(name): pass\n"),
        now_a_package=(F, {"core/__init__.py": "from ._a import f\n", "core/_a.py": F}),
        module_renamed=(F, {"__init__.py": "from . import _core as core\n", "_core.py": F}),
        now_compiled=(F, {"core.abi3.so": "x"}),
        stub_dropped=({"x.pyi": F, "x.so": "x"}, {"x.so": "x"}),
        stub_lags=({"core.py": F, "core.pyi": F}, {"core.py": F, "core.pyi": ""}),
        only_in_stub=({"core.py": "", "core.pyi": CLASS}, {"core.py": "", "core.pyi": ""}),
        inherited=(
            {"a.py": CLASS, "core.py": CLASS},
            {"a.py": CLASS, "core.py": "from . import a\nclass A(a.A): pass\n"},
        ),
        outside_base=(CLASS.replace("A:", "A(x.Base):"), "class A(x.Base): pass\n"),
        standard_base=("class A(dict):\n    def get(self): pass\n", "class A(dict): pass\n"),
        generated=(CLASS, "@add_methods('m')\n" + BARE),
        constructor=("class A:\n    def __init__(self): pass\n", BARE),
        instance_attribute=(
            "class A:\n    @property\n    def p(self): pass\n",
            "class A:\n    def __init__(self):\n        self.p = 1\n",
        ),
        annotations=("def f(a: int = 1) -> int: pass\n", "def f(a: 'x[1, 2]'=1): pass\n"),
        respelt=(
            "def f(a='x', b=16, c=(1, 2), d=1.0, e='it\\'s', g=60, h=np.inf): pass\n",
            'def f(\n a=u"x",\n b=0x10,\n c=(1,\n2,),\n d=1.,\n e="it" "\'s",\n g=M, h=inf,\n):0',
        ),
        equal_values=("def f(a=0, b=1): pass\n", "def f(a=False, b=True): pass\n"),
        docstring_listed=("__all__ = ['__doc__']\n", ""),
        unseen_names=("def f(a, /, *args, **kw): pass\n", "def f(b, /, *rest, **more): pass\n"),
        self_renamed=(CLASS, CLASS.replace("self", "this")),
        now_static=(CLASS, "class A:\n    @staticmethod\n    def m(a): pass\n"),
        keywords_reordered=("def f(*, a, b): pass\n", "def f(*, b, a): pass\n"),
        overloads_added=(F, "@overload\ndef f(): ...\n@overload\ndef f(a, b): ...\n" + F),
        overloads_split=(
            {"x.pyi": "def f(a, b: bool = ...): ...\n"},
            {"x.pyi": "@overload\ndef f(a, b: T): ...\n@overload\ndef f(a, b: U = False): ...\n"},
        ),
        passing_override=(
            CLASS + "class B(A): pass\n",
            CLASS + "class B(A):\n    def m(self, *args, **kwargs): pass\n",
        ),
        bom_and_crlf=(CLASS, "\ufeff" + CLASS.replace("\n", "\r\n")),
    ),
)
def test_no_change(api, one, other):
    assert api(one, other) == []
    assert api(other, one) == []


@pytest.mark.parametrize(
    ("old", "new"),
    cases(
        made_in_a_loop=(F, "for name in 'f':\n    globals()[name] = 1\n"),
        patched_in=(CLASS, BARE + "A.m = lambda self, a: 1\n"),
        class_getattr=(CLASS, "class A:\n    def __getattr__(self, name): pass\n"),
        planted_module=(F, {"__init__.py": "sys.modules['demo.core'] = other\n"}),
    ),
)
def test_what_may_still_be_there_is_not_removed(api, old, new):
    assert api(old, new) == []


def test_a_module_is_planted_only_by_its_whole_name(api):
    assert api(F, {"__init__.py": "sys.modules['demo.score'] = core2\n"}) == ["-demo.core"]


@pytest.mark.parametrize(
    ("old", "new", "summary"),
    [
        ("a", "a, b=1, **kw", "added b, **kw"),
        ("a, b", "a, c", "removed b; added required c"),
        ("a=1, b=2", "a, *, b=2", "a now required; b now keyword-only"),
        (
            "a, *, b",
            "a, /, b=1",
            "a now positional-only; b now optional; b now positional or keyword",
        ),
        ("a, b", "b, a", "moved b, a"),
        ("a, c=1", "a, b=1, c=1", "moved c; added b"),
        ("a=False, b='x'", "a=True, b=b'x'", "default a=False → True, b='x' → b'x'"),
        ("a, b, c, d, e, f, g", "", "removed a, b, c, d, e and 2 more"),
    ],
)
def test_changed_parameters(upgrade, old, new, summary):
    wheel = whl.diff(*upgrade(*(package(f"def f({text}): pass\n") for text in (old, new))))
    (finding,) = whl.findings(wheel, *SIGNS)
    assert finding["id"] == "api-changed"
    assert (finding["member"], finding["subject"]) == ("demo/core.py", "demo.core.f()")
    assert (finding["old"], finding["new"]) == (f"({old})", f"({new})")
    assert finding["message"] == f"demo.core.f(): {summary}"


@pytest.mark.parametrize(
    ("old", "new", "line"),
    cases(
        now_async=(F, "async " + F, "demo.core.f(): now async"),
        now_property=(
            CLASS,
            "class A:\n    @property\n    def m(self): pass\n",
            "demo.core.A.m: now a property",
        ),
        constructor=(
            "class A:\n    def __init__(self, a): pass\n",
            "class A:\n    def __init__(self): pass\n",
            "demo.core.A.__init__(): removed a",
        ),
        unlisted=(
            "__all__ = ['f']\n" + F,
            "__all__ = []\n" + F,
            "demo.core.f(): no longer in __all__",
        ),
        left_the_stub=(
            {"core.py": F, "core.pyi": F},
            {"core.py": "def __getattr__(name): pass\n", "core.pyi": ""},
            "demo.core.f: no longer in the stub",
        ),
        own_name_first=(F + "a = f\n", "def f(): pass\na = f\n", "demo.core.f(): removed a"),
        behind_unchanged_export=(
            {"__init__.py": "from ._impl import f\n", "_impl.py": F + G},
            {"__init__.py": "from ._impl import f\n", "_impl.py": "def f(): pass\n"},
            "demo.f(): removed a",
        ),
        overloads=(
            {"x.pyi": "@overload\ndef f(a): ...\n@overload\ndef f(a, b): ...\n"},
            {"x.pyi": "@overload\ndef f(a: int): ...\n@overload\ndef f(a: str): ...\n"},
            "demo.x.f(): removed b",
        ),
        below_a_changed_heading=(
            '"""Version 1."""\n' + F,
            '"""Version 2."""\ndef f(): pass\n',
            "demo.core.f(): removed a",
        ),
    ),
)
def test_other_changes(api, old, new, line):
    assert api(old, new) == ["~" + line]


def test_the_most_telling_come_first(api):
    old = {"core.py": CLASS + F + G + "def z(): pass\n", "gone.py": ""}
    new = BARE + "def f(a, b=1): pass\ndef g(): pass\ndef b(): pass\n"
    assert api(old, new) == [
        "-demo.gone",
        "-demo.core.z()",
        "-demo.core.A.m()",
        "~demo.core.g(): removed a",
        "~demo.core.f(): added b",
        "+demo.core.b()",
    ]


def test_a_module_that_gives_way_to_a_function_says_so(api):
    assert api(F, {"__init__.py": "def core(): pass\n"}) == ["-demo.core: the module, not the name"]


def test_an_added_wheel_names_its_top_level_modules():
    paths = ["demo/__init__.py", "demo/a.py", "_hidden.py", "tests/a.py", "{data}/purelib/one.py"]
    paths += ["shared/mine/__init__.py", "shared/mine/a.py", "{data}/scripts/run.py"]
    wheel = mkwheel.build("demo-1.0-py3-none-any.whl", dict.fromkeys(paths, F))
    assert lines(whl.diff(None, wheel)) == ["+demo", "+one", "+shared.mine"]


def test_files_that_cannot_be_parsed_are_counted_and_remove_nothing(upgrade):
    old = {"a.py": F, "b.py": F, "c.py": F}
    new = {"a.py": "\ndef g(:\n", "b.py": "from ._bad import *\n", "_bad.py": "'", "c.py": ""}
    wheels = upgrade(package(old), package(new))
    assert lines(whl.diff(*wheels)) == ["-demo.c.f()"]
    assert "API not compared in 2 Python files" in whl.text("diff", *wheels)


def test_cycles_end(api):
    tangle = {
        "a.py": "from .b import *\nfrom .b import x, B\nclass A(B): pass\n",
        "b.py": "from .a import *\nfrom .a import x, A\nclass B(A): pass\n",
    }
    core = "from .a import x, A\ny = x\nclass C(A):\n    pass\n"
    old = {**tangle, "core.py": core + "    def m(self): pass\n" + F}
    assert api(old, {**tangle, "core.py": core}) == ["-demo.core.f()"]


def test_a_chain_too_long_to_follow_is_admitted(upgrade):
    chain = "".join(f"_n{i + 1} = _n{i}\n" for i in range(200)) + "f = _n200\n"
    wheels = upgrade(package(F), package("def _n0(): pass\n" + chain))
    assert lines(whl.diff(*wheels)) == []
    assert "API compared only in part" in whl.text("diff", *wheels)
