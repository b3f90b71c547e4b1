"""The calls of watched names in a source, by `ast`. It shares nothing with the reader in C.

A name means whatever any binding in the nearest scope that binds it may mean.
"""

import ast
import re

import whl

VERBS = "get|post|put|patch|delete|head|options|request"
LOOP = r"asyncio\.(get_event|get_running|new_event)_loop\(\)"
SESSION = r"requests(\.sessions)?\.[Ss]ession(\(\))?"
POOL = r"((poolmanager\.)?(Pool|Proxy)Manager|(connectionpool\.)?HTTPS?ConnectionPool)"
WATCHED = re.compile(
    rf"""subprocess\.(run|call|check_call|check_output|Popen|getoutput|getstatusoutput)
    |(os|posix|nt)\.(system|popen|startfile|posix_spawnp?|(exec|spawn)[lv]p?e?)
    |pty\.(spawn|fork)|asyncio(\.subprocess)?\.create_subprocess_(exec|shell)
    |{LOOP}\.(subprocess_(exec|shell)|create_(connection|server|datagram_endpoint))
    |_?socket\.(socket|create_connection|create_server|getaddrinfo|gethostbyname(_ex)?)
    |socket\.socket\(\)\.(connect|connect_ex|sendto)|ssl\.get_server_certificate
    |((six\.moves\.)?urllib\.request|urllib2?)\.(urlopen|urlretrieve)
    |urllib\.request\.build_opener(\(\)\.open)?
    |(http\.client|httplib|six\.moves\.http_client)\.HTTPS?Connection
    |ftplib\.FTP(_TLS)?|smtplib\.SMTP(_SSL)?|poplib\.POP3(_SSL)?|imaplib\.IMAP4(_SSL)?
    |xmlrpc\.client\.ServerProxy|asyncio\.(open_connection|start_server)
    |(requests(\.api)?|{SESSION})\.({VERBS})|{SESSION}\.send|requests(\.sessions)?\.[Ss]ession
    |httpx(\.(Async)?Client\(\))?\.({VERBS}|stream)|httpx\.(Async)?Client(\(\)\.send)?
    |aiohttp\.(request|ClientSession(\(\)\.({VERBS}))?)|websocket\.create_connection
    |urllib3\.(request|{POOL}(\(\)\.(request|urlopen))?)
    |exec|eval|(marshal|_?pickle|cPickle|dill|cloudpickle)\.loads?|_?pickle\.Unpickler
    |runpy\.run_(path|module)|ctypes\.((C|Py|Win|Ole)DLL|(c|py|win|ole)dll\.LoadLibrary)""",
    re.VERBOSE,
)
FUNCTIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda
COMPREHENSIONS = ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp


class Scope:
    def __init__(self, parent=None, is_class=False):
        self.parent, self.is_class, self.bindings = parent, is_class, {}

    def bind(self, name, meaning=None):
        """`meaning` is a dotted name, an expression of this scope, or None."""
        self.bindings.setdefault(name, []).append(meaning)

    def holder(self, name):
        scope = self
        while scope and (name not in scope.bindings or (scope.is_class and scope is not self)):
            scope = scope.parent
        return scope

    def meanings(self, node, seen=()):
        match node:
            case str():
                return {re.sub(r"^(.*vendor\w*\.|builtins\.)", "", node)}
            case ast.Name(name):
                scope = self.holder(name)
                if not scope:
                    return {name} & {"exec", "eval", "getattr", "__import__"}
                bound = [] if (scope, name) in seen else scope.bindings[name]
                return {m for b in bound for m in scope.meanings(b, (*seen, (scope, name)))}
            case ast.Attribute(value, name) | ast.Call(
                ast.Name("getattr"), [value, ast.Constant(str(name)), *_]
            ):
                return {f"{m}.{name}".removeprefix("builtins.") for m in self.meanings(value, seen)}
            case ast.Call(ast.Name("__import__"), [ast.Constant(str(name))]):
                return {name.split(".")[0]}
            case ast.Call(function, arguments):
                callees = self.meanings(function, seen)
                if "functools.partial" in callees:
                    return self.meanings(arguments[0], seen)
                if "importlib.import_module" in callees and isinstance(arguments[0], ast.Constant):
                    return {arguments[0].value}
                return {f"{m}()" for m in callees}
            case ast.IfExp(_, a, b):
                return self.meanings(a, seen) | self.meanings(b, seen)
            case ast.BoolOp(_, values):
                return {m for value in values for m in self.meanings(value, seen)}
        return set()


def loading(loader, node):
    """What `node` does if `loader` is `ctypes.cdll` or its like."""
    return ast.Call(ast.Attribute(loader, "LoadLibrary"), lineno=node.lineno)


def walk(node, scope, calls):
    """Binds the names in `node`, and adds each call with its scope."""
    inner, body = scope, []
    match node:
        case ast.Import(names):
            for alias in names:
                top = alias.name.split(".")[0]
                scope.bind(alias.asname or top, alias.name if alias.asname else top)
        case ast.ImportFrom(module, names, level):
            for alias in names:
                scope.bind(alias.asname or alias.name, f"{'.' * level}{module}.{alias.name}")
        case ast.Assign(targets, value):
            for target in targets:
                if isinstance(target, ast.Name):
                    scope.bind(target.id, value)
        case (
            ast.AnnAssign(ast.Name(name), _, value)
            | ast.NamedExpr(ast.Name(name), value)
            | ast.withitem(value, ast.Name(name))
        ):
            scope.bind(name, value)
        case ast.Name(name, ast.Store()):
            scope.bind(name)
        case ast.Call(ast.Name("map"), [function, *_]):
            calls.append((ast.Call(function, lineno=node.lineno), scope))
        case ast.Attribute(loader, name) if name != "LoadLibrary":
            calls.append((loading(loader, node), scope))
        case ast.Subscript(loader):
            calls.append((loading(loader, node), scope))
        case ast.Call():
            calls.append((node, scope))
    if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
        inner = Scope(scope, isinstance(node, ast.ClassDef))
        body = [node.body] if isinstance(node, ast.Lambda) else node.body
        scope.bind(getattr(node, "name", ""))
    if isinstance(node, FUNCTIONS):
        positional = node.args.posonlyargs + node.args.args
        for parameter, default in zip(positional[::-1], node.args.defaults[::-1], strict=False):
            for meaning in scope.meanings(default):
                inner.bind(parameter.arg, meaning)
        for parameter in ast.iter_child_nodes(node.args):
            if isinstance(parameter, ast.arg):
                inner.bind(parameter.arg)
    if isinstance(node, COMPREHENSIONS):
        scope = Scope(scope)
    inside = set(body)
    for child in ast.iter_child_nodes(node):
        walk(child, inner if child in inside else scope, calls)


def expected(source):
    """For each call its line, and the watched names that it may be."""
    calls = []
    walk(ast.parse(source), Scope(), calls)
    found = [
        (call.lineno, sorted(filter(WATCHED.fullmatch, scope.meanings(call.func))))
        for call, scope in calls
    ]
    return sorted((line, names) for line, names in found if names)


def probe(sources):
    """What the reader finds in each source: lines of tests/tools/python_calls, split."""
    output = whl.tool("python_calls", input=b"".join(source + b"\0" for source in sources))
    parts = re.split(r"(?m)^end\n", output)[:-1]
    return [[line.split("\t") for line in part.splitlines()] for part in parts]


def agree(ours, theirs):
    """Whether the calls are the same, line by line. Of a call's several names, any will do."""
    left = [(int(line), name) for line, _, name in ours]
    for line, names in theirs:
        matches = [(line, name) for name in names if (line, name) in left]
        if not matches:
            return False
        left.remove(matches[0])
    return not left
