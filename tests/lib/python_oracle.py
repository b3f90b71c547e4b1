"""What CPython's `ast` and `tokenize` make of a source, in the form of tools/python_outline."""

import ast
import functools
import io
import json
import re
import tokenize
import warnings

import whl

CONDITIONAL, NOT_AT_IMPORT, ASYNC, OVERLOAD, PROPERTY, STATIC, DECORATED, RENAMED = (
    1 << bit for bit in range(8)
)
HARMLESS = "classmethod abstractmethod override final dataclass total_ordering runtime_checkable"


def probe(sources, *options):
    """Our reading of each source, which is bytes."""
    output = whl.tool("python_outline", *options, input=b"".join(s + b"\0" for s in sources))
    return [json.loads(line) for line in output.split("\n")[:-1]]


def dotted(node):
    if isinstance(node, ast.Attribute):
        return (head := dotted(node.value)) and f"{head}.{node.attr}"
    if isinstance(node, ast.Constant) and any(node.value is v for v in (None, True, False)):
        return str(node.value)
    return node.id if isinstance(node, ast.Name) else ""


def decorator_flag(node):
    while not dotted(node) and isinstance(node, ast.Call | ast.Attribute | ast.Subscript):
        node = node.func if isinstance(node, ast.Call) else node.value
    name = dotted(node).rpartition(".")[2]
    if re.search("[pP]roperty|^(setter|getter|deleter)$", name):
        return PROPERTY
    if name in HARMLESS.split():
        return 0
    return {"overload": OVERLOAD, "staticmethod": STATIC}.get(name, DECORATED)


def parameters(args):
    positional = [(0, a) for a in args.posonlyargs] + [(1, a) for a in args.args]
    defaults = [None] * (len(positional) - len(args.defaults)) + args.defaults
    rows = [(*row, default) for row, default in zip(positional, defaults, strict=True)]
    rows += [(2, args.vararg, None)]
    rows += [(3, *row) for row in zip(args.kwonlyargs, args.kw_defaults, strict=True)]
    rows += [(4, args.kwarg, None)]
    return [[kind, a.arg, ast.dump(default) if default else ""] for kind, a, default in rows if a]


def targets(node):
    if isinstance(node, ast.Tuple | ast.List):
        return [name for item in node.elts for name in targets(item)]
    if isinstance(node, ast.Starred):
        return targets(node.value)
    return [node] if isinstance(node, ast.Name) else []


def strings(node):
    """The strings of a literal list, or None."""
    if isinstance(node, ast.Constant):
        return [node.value] if isinstance(node.value, str) else None
    if isinstance(node, ast.List | ast.Tuple):
        parts = [strings(item) for item in node.elts]
    elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        parts = [strings(node.left), strings(node.right)]
    else:
        return None
    return None if None in parts else [name for part in parts for name in part]


class Outline:
    def __init__(self, source):
        self.state, self.all = "absent", []
        with warnings.catch_warnings(action="ignore"):
            self.bindings = list(self.block(ast.parse(source).body, 0, True))

    def block(self, body, flags, top):
        for node in body:
            if top and self.changes_all(node, flags):
                continue
            for binding in self.statement(node, flags, top):
                if top and binding[1] == "__all__":
                    self.state = "dynamic"
                yield binding

    def changes_all(self, node, flags):
        match node:
            case ast.Assign([ast.Name("__all__")], value) | ast.AnnAssign(
                ast.Name("__all__"), value=value
            ):
                action = "assign" if value else "sort"
            case ast.AugAssign(ast.Name("__all__"), ast.Add(), value):
                action = "extend"
            case ast.Expr(ast.Call(ast.Attribute(ast.Name("__all__"), action), arguments)):
                value = ast.List(arguments)
            case _:
                return False
        if action == "sort":
            return True
        if action == "assign" and not flags:
            self.state, self.all = "absent", []
        names = strings(value)
        if names is None or action not in ("assign", "extend", "append", "remove"):
            self.state = "dynamic"
            return True
        self.state = self.state.replace("absent", "literal")
        if action != "remove":
            self.all += names
        elif not flags:
            self.all = [name for name in self.all if name not in names]
        return True

    def alias(self, node):
        """The dotted name that is the whole value of an assignment, with no brackets around it."""
        value = node.value
        bare = value and (value.end_lineno, value.end_col_offset) == (
            node.end_lineno,
            node.end_col_offset,
        )
        return dotted(value) if bare else ""

    def statement(self, node, flags, top):
        def variables(nodes, flags, kind="variable", origin=""):
            names = [name for item in nodes for name in targets(item)]
            return [[kind, name.id, flags, name.lineno, [origin, ""]] for name in names]

        for decorator in getattr(node, "decorator_list", ()):
            flags |= decorator_flag(decorator)
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                flags |= ASYNC * isinstance(node, ast.AsyncFunctionDef)
                yield ["def", node.name, flags, node.lineno, parameters(node.args)]
            case ast.ClassDef():
                bases = [dotted(b.value if isinstance(b, ast.Subscript) else b) for b in node.bases]
                members = list(self.block(node.body, 0, False))
                yield ["class", node.name, flags, node.lineno, bases, members]
            case ast.Import() | ast.ImportFrom():
                yield from (self.imported(node, alias, flags) for alias in node.names)
            case ast.Assign():
                plain = all(map(dotted, node.targets))
                yield from variables(node.targets, flags, origin=self.alias(node) * plain)
            case ast.AnnAssign():
                yield from variables([node.target], flags, origin=self.alias(node) * node.simple)
            case ast.Delete():
                yield from variables(node.targets, flags, "del")
            case _ if type(node).__name__ == "TypeAlias":
                yield from variables([node.name], flags)
            case _:
                if isinstance(node, ast.For):
                    yield from variables([node.target], flags | CONDITIONAL)
                yield from self.branches(node, flags | CONDITIONAL, top)

    def imported(self, node, alias, flags):
        flags |= RENAMED * bool(alias.asname)
        if isinstance(node, ast.ImportFrom):
            module = "." * node.level + (node.module or "")
            return ["from", alias.asname or alias.name, flags, alias.lineno, [module, alias.name]]
        module = alias.name if alias.asname else alias.name.partition(".")[0]
        return ["import", alias.asname or module, flags, alias.lineno, [module, ""]]

    def branches(self, node, flags, top):
        unrun = isinstance(node, ast.If) and re.fullmatch(
            r"([\w.]+\.)?TYPE_CHECKING|__name__ == '__main__'", ast.unparse(node.test)
        )
        yield from self.block(getattr(node, "body", ()), flags | NOT_AT_IMPORT * bool(unrun), top)
        for part in [*getattr(node, "handlers", ()), *getattr(node, "cases", ())]:
            yield from self.block(part.body, flags, top)
        for field in "orelse", "finalbody":
            yield from self.block(getattr(node, field, ()), flags, top)


def outline(source):
    result = Outline(source)
    return [result.state, sorted(result.all), result.bindings]


def with_parsed_defaults(ours):
    """Our outline, with each default in the form that `outline` gives it."""
    scopes = [] if isinstance(ours, str) else [ours[2]]
    for scope in scopes:
        for binding in scope:
            if binding[0] == "class":
                scopes.append(binding[5])
            for parameter in binding[4] if binding[0] == "def" else ():
                parameter[2] = parameter[2] and parsed(parameter[2])
    return ours


@functools.cache
def parsed(expression):
    with warnings.catch_warnings(action="ignore"):
        return ast.dump(ast.parse(f"({expression})", mode="eval").body)


def tokens(source):
    """Kind, line and text of each token, with an f-string as one. Layout has only its kind."""
    lines = io.StringIO(source.decode("utf-8-sig"), newline="").readlines()
    result, opened = [], []
    for token in tokenize.generate_tokens(iter([*lines, ""]).__next__):
        kind = tokenize.tok_name[token.type]
        if kind.endswith("STRING_START"):
            opened.append(token.start)
        elif kind.endswith("STRING_END"):
            (first, start), (last, end) = opened.pop(), token.end
            text = "".join(lines[first - 1 : last - 1]) + lines[last - 1][:end]
            result += [] if opened else [["STRING", first, text[start:]]]
        elif kind != "NL" and not opened:
            result.append([kind, token.start[0], token.string])
    return without_layout(result)


def without_layout(rows):
    layout = "NEWLINE", "INDENT", "DEDENT", "ENDMARKER"
    return [row[:1] if row[0] in layout else row for row in rows]
