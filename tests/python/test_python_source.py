"""The Python tokenizer and outline reader, against CPython's own."""

import ast
import sys
from pathlib import Path

import pytest
import python_oracle as oracle
import whl

SEEDS = whl.ROOT / "tests/fuzz/corpus/python"
MODULE = (SEEDS / "module.txt").read_bytes()
MODERN = (SEEDS / "modern.txt").read_bytes()
LIBRARY = [
    (Path(ast.__file__).parent / name).read_bytes()
    for name in ("ast.py", "os.py", "tokenize.py", "json/decoder.py", "dataclasses.py")
]
ODD = [
    b"",
    b"# only a comment",
    b"class A:\n    def f(self): pass",
    b"class A:\n    def f(self):\n        pass\n    # last",
    b"class A:\n    def f(self):\n        pass\n    ",
    b"\x0cdef f():\n\x0c    pass\n\x0c\ndef g(): pass\n",
    b"class A:\n\tdef f(self):\n\t\tpass\n\tx = 1\n",
    b"class A:\n    \\\n  x = 1\n    y = 2\n",
    b"def \\\n f(a): \\\n pass\ndef g(): pass\n",
    b"def f():\n    x = 'a\\\ndef no(): pass'\ndef g(): pass\n",
    b"def f():\n    x = '''\\\\'''\ndef g(): '''\\''''\n",
    b"def f():\n    return 1if'#'else'('\ndef g(): pass\n",
    b"def f():\n    elf = not'{'\ndef g(): pass\n",
    b"# coding: latin-1\nx = '\xe9'\ndef g(): pass\n",
    b"x = a == b\ny += 1\nprint(z, k=1)\nassert q\nm.n = o\nlambda r=1: r\n",
    b"__all__ = ['a'] + other.__all__\n__all__ += ['b']\n",
    b"__all__ = [name for name in dir()]\n",
    b"__all__ = 'a b'.split()\n",
    b"__all__ = ['a']\n__all__ = 'b', 'c'\n__all__.sort()\n",
    b"from .core import __all__\n",
]
INVALID = {
    b"x = 'abc\n": "unterminated string on line 1",
    b"def f():\n    x = '''abc\n": "unterminated string on line 2",
    b"def f():\n    x = f'{a'\n": "unterminated string on line 2",
    b"def f():\n    x = (1]\n": "unmatched bracket on line 2",
    b"x = (1,\n": "unclosed bracket on line 2",
    b"def f():\n    x = 1 \\ 2\n": "stray backslash on line 2",
    b"def f():\n    x = $\n": "invalid character on line 2",
    b"def f():\n        x\n    y\n": "inconsistent indentation on line 3",
    b"def f():\n        x\n\ty\n": "inconsistent indentation on line 3",
    b"x = 1\n    y = 2\n": "unexpected indentation on line 2",
    b"def f():\npass\n": "expected an indented block on line 2",
    b"def f(a b): pass\n": "invalid syntax on line 1",
    b"def f(a=): pass\n": "expected a default on line 1",
    b"def (a): pass\n": "expected a name on line 1",
    b"class A\n    pass\n": "invalid syntax on line 1",
    b"x = " + b"(" * 201 + b")" * 201: "brackets nested too deeply on line 1",
    b"".join(b" " * i + b"class A:\n" for i in range(101)): (
        "inconsistent or too deep indentation on line 101"
    ),
}


def outlines(*sources):
    return [oracle.with_parsed_defaults(outline) for outline in oracle.probe(sources)]


def names(outline):
    return [binding[1] for binding in outline[2]]


def test_outlines_are_those_of_ast():
    sources = [MODULE, *ODD, *LIBRARY]
    for source, ours in zip(sources, outlines(*sources), strict=True):
        assert ours == oracle.outline(source), source[:200]


def test_tokens_are_those_of_tokenize():
    sources = [MODULE, MODULE.replace(b"\n", b"\r\n"), *LIBRARY]
    sources += [b"a **= b // c >>= d -> e := f != g ... .5 1. 1e+5j 0b1_0 0O7 1or 2 @= x<=y\n"]
    sources += [MODERN] if sys.version_info >= (3, 13) else []
    for source, ours in zip(sources, oracle.probe(sources, "--tokens"), strict=True):
        assert oracle.without_layout(ours) == oracle.tokens(source)


def test_statements_know_their_block_and_definition():
    source = b"""\
import a; import b
class A:
    # comment
    async def f(self,
                x):
        if x: pass
        else:
            for y in x:
                y
        return x
    z = 1
if a:
    a
"""
    assert oracle.probe([source], "--statements") == [
        [
            [1, 0, 0, 0], [2, 0, 0, 0], [4, 1, 2, 2], [6, 2, 4, 4], [7, 2, 4, 4], [8, 3, 7, 4],
            [9, 4, 8, 4], [10, 2, 4, 4], [11, 1, 2, 2], [12, 0, 0, 0], [13, 1, 12, 0],
        ]
    ]  # fmt: skip


def test_tokens_are_bounded():
    assert oracle.probe([b"x = [" + b"1," * (4 << 20) + b"]"]) == ["too many tokens on line 1"]


def test_bom_and_line_ends_make_no_difference():
    clean, *odd, lone_cr = outlines(
        MODULE,
        b"\xef\xbb\xbf" + MODULE,
        MODULE.replace(b"\n", b"\r\n"),
        MODULE.rstrip(),
        MODULE.replace(b"\n", b"\r"),
    )
    assert odd == [clean] * 3
    assert names(lone_cr) == names(clean)


def test_syntax_newer_than_the_oracle():
    (outline,) = oracle.probe([MODERN])
    assert names(outline) == ["Pair", "first", "Box"]
    assert outline[2][1][4] == [[1, "a", 'f"{"nested"}"'], [1, "b", """f'{x:{"}"}}'"""]]
    assert outline[2][2][3:5] == [9, ["Base"]]


@pytest.mark.parametrize("string", ['t"{"a"} {b!r:>{c}}"', "Rt'\\{d['e']}'", 'f"{x:=5}{{"'])
def test_a_string_with_fields_is_one_token(string):
    (tokens,) = oracle.probe([string.encode() + b" + 1"], "--tokens")
    assert [token[2] for token in tokens[:3]] == [string, "+", "1"]


def test_what_cpython_rejects_is_named_with_its_line():
    for source in INVALID:
        with pytest.raises(SyntaxError):
            ast.parse(source)
    assert oracle.probe(list(INVALID)) == list(INVALID.values())


def test_nested_fields_are_bounded():
    assert oracle.probe([b'f"{' * 100_000]) == ["unterminated string on line 1"]


def test_an_encoding_that_can_hide_code_is_refused():
    source = b"# coding: utf-7\n# +AAo-def hidden(): pass\n"
    assert ast.parse(source).body[0].name == "hidden"
    assert oracle.probe([source]) == ["unsupported encoding on line 1"]
