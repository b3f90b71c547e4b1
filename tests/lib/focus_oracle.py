"""What `--focus` should show, by Python's own parser. Given two wheels, it prints figures."""

import ast
import difflib
import re
import sys
import warnings
import zipfile
from dataclasses import dataclass, field

import folded

BLOCKS = "body", "handlers", "orelse", "finalbody", "cases"
CHECKING = re.compile(r"(\w+\.)?TYPE_CHECKING")
TEST = re.compile(r"(^|/)(_?tests/|(conftest|tests|test_[^/]*|[^/]*_test)\.py$)")


@dataclass
class Statement:
    key: tuple
    lines: range
    is_typing: bool  # an import from typing or an overload, which may be shown or not


def without_annotations(node):
    if isinstance(node, ast.AnnAssign):
        return node.value and ast.Assign([node.target], node.value)
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
        node.returns = None
        for argument in ast.walk(node.args):
            if isinstance(argument, ast.arg):
                argument.annotation = None
    return node


def is_typing(node):
    if isinstance(node, ast.ImportFrom):
        return node.module in ("typing", "__future__")
    if isinstance(node, ast.Import):
        return node.names[0].name == "typing"
    return any(ast.unparse(d).endswith("overload") for d in getattr(node, "decorator_list", []))


def first_line(node):
    node = getattr(node, "pattern", node)
    return min(n.lineno for n in [node, *getattr(node, "decorator_list", [])])


def flatten(nodes, text, depth=0, typing=False):
    """Each simple statement, decorator and header of a block, in order."""
    for node in nodes:
        if isinstance(node, ast.Expr) and isinstance(getattr(node.value, "value", 0), str):
            continue
        blocks = {name: vars(node).pop(name) for name in BLOCKS if name in vars(node)}
        if isinstance(node, ast.If) and CHECKING.fullmatch(ast.unparse(node.test)):
            if not blocks["orelse"]:
                continue
            blocks["body"] = [ast.copy_location(ast.Expr(ast.Constant("")), blocks["body"][0])]
        inner = typing or is_typing(node)
        for d in vars(node).pop("decorator_list", []):
            yield Statement((depth, "@", ast.dump(d)), range(d.lineno, d.end_lineno + 1), inner)
        first = first_line(node)
        last = code_above(text, first_line(next(iter(blocks.values()))[0])) if blocks else 0
        last = max(first, last if blocks else node.end_lineno)
        if bare := without_annotations(node):
            yield Statement((depth, ast.dump(bare)), range(first, last + 1), inner)
        for name, block in blocks.items():
            is_elif = (
                name == "orelse" and block and text[block[0].lineno - 1].strip()[:4] == b"elif"
            )
            if name in ("orelse", "finalbody") and block and not is_elif:
                line = code_above(text, first_line(block[0]))
                yield Statement((depth, name), range(line, line + 1), inner)
            yield from flatten(block, text, depth + (not is_elif and name != "handlers"), inner)


def code_above(text, number):
    return next((n for n in range(number - 1, 0, -1) if text[n - 1].strip()[:1] not in b"#"), 0)


def parse(source):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return ast.parse(source).body


def statements(source):
    return list(flatten(parse(source), source.split(b"\n")))


def touched_statements(sources):
    """Those of both sides, less the bodies of top-level definitions that both have."""
    trees, texts = [parse(s) for s in sources], [s.split(b"\n") for s in sources]

    def text_of(side, node):
        return tuple(texts[side][first_line(node) - 1 : node.end_lineno])

    same = set.intersection(*({text_of(i, node) for node in trees[i]} for i in (0, 1)))
    for side, tree in enumerate(trees):
        for node in tree:
            if isinstance(node, ast.FunctionDef | ast.ClassDef) and text_of(side, node) in same:
                node.body = [ast.copy_location(ast.Expr(ast.Constant("")), node.body[0])]
    return [list(flatten(tree, text)) for tree, text in zip(trees, texts, strict=True)]


def differing(old, new):
    """The statements of each side that have no match on the other."""
    keys = [[statement.key for statement in side] for side in (old, new)]
    found = [], []
    for tag, *ends in difflib.SequenceMatcher(None, *keys, autojunk=False).get_opcodes():
        if tag != "equal":
            found[0].extend(old[ends[0] : ends[1]])
            found[1].extend(new[ends[2] : ends[3]])
    return found


def numbers(rows):
    """The changed lines of each side."""
    changed = folded.changed(rows)
    return [{number for origin, number in changed if origin == sign} for sign in "-+"]


@dataclass
class Verdict:
    changed: int = 0
    expected: int = 0  # changed lines in statements that differ, and in other text
    shown: int = 0
    missed: list = field(default_factory=list)
    excess: dict = field(default_factory=dict)  # by member: shown less expected


def missed(result, member, sources, sides, changed):
    """The statements that differ, and are neither shown, folded nor named as moved."""
    paths = member["old_path"], member["new_path"]
    sides = [[statement for statement in side if not statement.is_typing] for side in sides]
    seen = numbers(result.rows.get(paths[1] or paths[0], []))
    texts = [source.split(b"\n") for source in sources]
    for side, name in enumerate(("old", "new")):
        for move in result.wheel["moves"]:
            if move[f"{name}_path"] == paths[side]:
                seen[side].update(range(move[f"{name}_lines"][0], move[f"{name}_lines"][1] + 1))

    # A statement that only gained or lost lines is seen on the other side.
    kept = [sorted(set(range(1, len(t) + 1)) - c) for t, c in zip(texts, changed, strict=True)]
    twins = dict(zip(*kept, strict=False)), dict(zip(*kept[::-1], strict=False))
    whole = [
        {n for s in sides[i] if not seen[i].isdisjoint(s.lines) for n in s.lines} for i in (0, 1)
    ]
    rest = [
        [
            s
            for s in side
            if not any(n in whole[i] or twins[i].get(n) in whole[1 - i] for n in s.lines)
        ]
        for i, side in enumerate(sides)
    ]
    listed = [
        [fold[name].encode() for fold in result.wheel["folds"] if fold[name] and member["folded"]]
        for name in ("old", "new")
    ]

    def is_folded(side, statement):
        across = [twins[side][n] for n in statement.lines if n in twins[side]]
        spans = {
            side: statement.lines,
            1 - side: range(across[0], across[-1] + 2) if across else [],
        }
        return any(
            text in texts[i][n - 1]
            for i in spans
            for n in changed[i] & {*spans[i]}
            for text in listed[i]
        )

    return [
        (paths[side], statement.lines[0])
        for side, (first, second) in enumerate(
            zip(differing(*sides), differing(*rest), strict=True)
        )
        for statement in second
        if statement in first and not is_folded(side, statement)
    ]


def judge_member(verdict, result, member, sources):
    path = member["new_path"] or member["old_path"]
    changed = numbers(row for h in member["hunks"] for row in folded.walk(h["header"], h["lines"]))
    acting = changed
    if TEST.search(path) or path.endswith((".pyi", ".md", ".rst", ".po", ".dist-info/RECORD")):
        acting = set(), set()
    elif path.endswith(".dist-info/METADATA"):
        heads = [re.split(rb"\n\r?\n", source)[0].count(b"\n") + 1 for source in sources]
        acting = [set(range(count + 1)) for count in heads]
    elif path.endswith(".py"):
        sides = touched_statements(sources)
        acting = [{n for s in side for n in s.lines} for side in differing(*sides)]
        if member["new_path"] or not member["folded"]:
            verdict.missed += missed(result, member, sources, sides, changed)
    expected = sum(len(a & c) for a, c in zip(acting, changed, strict=True))
    shown = len(result.left(path))
    verdict.changed += member["added"] + member["deleted"]
    verdict.expected += expected
    verdict.shown += shown
    verdict.excess[path] = shown - expected


def judge(old, new):
    result, verdict = folded.focus(old, new), Verdict()
    with zipfile.ZipFile(old) as before, zipfile.ZipFile(new) as after:
        for member in result.wheel["members"]:
            if member["added"] is not None:
                sides = (before, member["old_path"]), (after, member["new_path"])
                judge_member(verdict, result, member, [z.read(p) if p else b"" for z, p in sides])
    return verdict


if __name__ == "__main__":
    found = judge(*sys.argv[1:])
    print(f"{found.changed} changed, {found.expected} by the oracle, {found.shown} shown")
    print("missed:", found.missed)
