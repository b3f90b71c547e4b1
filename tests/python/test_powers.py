"""New powers: which calls are found, and which of them are news. No source here is ever run."""

import base64
import os

import mknative
import pytest
import reads
import whl

IDS = {
    "calls-process": "P",
    "calls-network": "N",
    "calls-eval": "E",
    "reads-secrets": "S",
    "new-host": "H",
    "encoded-blob": "B",
    "acts-on-import": "I",
    "runs-decoded": "D",
}
FILLER = bytes(range(100)) * 2
BASE64 = base64.b64encode(FILLER).decode()
RUN = "import os\ndef run(a):\n    os.system(a)\n"


def letters(wheel, member=None):
    found = [f for f in whl.findings(wheel, *IDS) if member in (None, f["member"])]
    return "".join(sorted(IDS[finding["id"]] for finding in found))


def messages(wheel, *ids):
    return [finding["message"] for finding in whl.findings(wheel, *ids)]


def check_cases(upgrade, cases):
    """Each case is a module of one upgrade: (letters, new source) or (letters, old, new)."""
    old = {f"demo/m{i}.py": case[1] if len(case) == 3 else "" for i, case in enumerate(cases)}
    new = {f"demo/m{i}.py": case[-1] for i, case in enumerate(cases)}
    wheel = whl.diff(*upgrade(old, new))
    assert [note for note in wheel["notes"] if "Calls" in note] == []
    found = [(letters(wheel, name), source) for name, source in new.items()]
    assert found == [("".join(sorted(case[0])), case[-1]) for case in cases]


def in_function(*lines):
    return "def f(a):\n" + "".join(f"    {line}\n" for line in lines)


def test_names_are_resolved_as_python_does(upgrade):
    lines = [
        "import subprocess; subprocess.run(a)",
        "import subprocess as s; s.Popen(a)",
        "import os.path; os.execvp(a, a)",
        "from os import (getcwd, system as go); go(a)",
        "lazy import pty; pty.spawn(a)",
        "import os; x = os; y = x.system; y(a)",
        "import os; x, y = 1, os.popen; y(a)",
        "import os; x = y = os.system; x(a)",
        "import os; x: object = os.system; x(a)",
        "import os; (x := os.system)(a)",
        "import os; (os.system if a else print)(a)",
        "import os, functools; functools.partial(os.system, a)()",
        "import os; list(map(os.system, a))",
        "import os; [x(a) for x in (print, os.system)]",
        "import asyncio; await asyncio.create_subprocess_shell(a)",
        "__import__('os').system(a)",
        "__import__('os.path').system(a)",
        "import importlib; importlib.import_module('sub' 'process').call(a)",
        "import os; getattr(os, 'sys' + 'tem')(a)",
        "import os; n = 'sys'; n += 'tem'; getattr(os, n)(a)",
        "import os; n = 'tem'; getattr(os, f'sys{n}')(a)",
        "getattr(__import__('\\x6f\\163'), ''.join(['sy', 'stem']))(a)",
        "import sys; sys.modules['os'].__dict__['system'](a)",
        "import ｏｓ; os.ſyſtem(a)",
        "import os; print(f'{a:>{os.system(a)}}')",
        "import os; raise E from os.system(a)",
        "import os; x = yield from os.popen(a)",
        "import os; assert a, os.system(a)",
        "from demo._vendor import pexpect; pexpect.spawn(a)",
        "import shutil; shutil.os.system(a)",
        "import os; os.path.os.system(a)",
        "from tempfile import subprocess as s; s.run(a)",
    ]
    cases = [("P", in_function(line)) for line in lines]
    cases += [
        ("P", "from subprocess import *\n" + in_function("check_output(a)")),
        ("P", in_function("s.run(a)") + "import subprocess as s\ndel s\n"),
        ("P", "f = lambda: os.system('true')\nimport os\n"),
        ("P", "try:\n    import pty\nexcept E:\n    pty = None\n" + in_function("pty.spawn(a)")),
        ("P", "import os\ndef f(a, go=os.system):\n    go(a)\n"),
        ("P", "def g():\n    global s\n    import os as s\n" + in_function("s.system(a)")),
        ("P", "import os\n" + in_function("match a:", "    case [b] if b: os.system(b)")),
        ("E", in_function("ｅｖａｌ(a)")),
        ("E", in_function("import builtins; builtins.exec(a)")),
        ("E", in_function("__builtins__['exec'](a)")),
        ("E", "class A:\n    def eval(self, a):\n        return eval(a)\n"),
        ("E", "if old:\n    eval = print\n" + in_function("eval(a)")),
        ("E", in_function("[0 for eval in a]", "eval(a)")),
        ("NN", in_function("import socket", "with socket.socket() as s: s.connect(a)")),
        ("N", in_function("from urllib import request; request.urlopen(a)")),
        ("NN", in_function("from requests.sessions import Session; Session().send(a)")),
        ("N", in_function("from websockets.sync.client import connect; connect(a)")),
        ("E", in_function("from ctypes import windll; windll.kernel32.Beep(a)")),
        ("E", in_function("import ctypes; ctypes.cdll[a]")),
        ("E", in_function("import ctypes; ctypes.cdll.LoadLibrary(a)")),
    ]
    check_cases(upgrade, cases)


def test_what_only_looks_like_a_call_is_none(upgrade):
    sources = [
        in_function("a.eval(); a.os.system(1); a.subprocess.run()"),
        in_function("eval = a.parse", "eval(a)"),
        in_function("[eval(1) for eval in a]; (lambda exec: exec(1))"),
        in_function("for eval in a: eval(1)"),
        "def f(eval, *, exec=None):\n    eval(exec(1))\n",
        in_function("eval(a)") + "def eval(a): pass\n",
        "from ast import literal_eval as eval\neval(x)\n",
        "import os\n" + in_function("os = a", "os.system(1)"),
        "import json as pickle\npickle.loads(x)\n",
        "import subprocess\nisinstance(x, subprocess.Popen)\ny: subprocess.Popen[a] = f(eval=1)\n",
        '"""os.system("x"), https://prose.example, ~/.ssh"""\n# eval(x) https://c.example\n',
        "print('call eval(x), or set GITHUB_TOKEN or .netrc first')\n",
        "import os\nos.environ['A'], os.environ.get('B'), os.getenv('C'), 'D' in os.environ\n",
        "import os\nenv = os.environ\nenv.get('A')\nos.environ['B'] = f'{os.environ[\"C\"]}'\n",
        "V = '1.2.3.4', '2.5.29.14', 'http://localhost:80', 'http://127.0.0.1', 'a.example'\n",
        "__version__ = '24.1.0.1'\nsetup(x, Version='12.4.127.1', y={'min_version': '9.1.1.1'})\n",
        "U = f'https://{host}/x', 'https://%s/x', 'file:///etc/x'\n",
        f"H = '{FILLER[:64].hex()}', '{'-' * 200}', '{'some/long-path_' * 20}'\n",
    ]
    check_cases(upgrade, [("", source) for source in sources])


def test_secrets_hosts_and_blobs(upgrade):
    whole = "dict(os.environ) os.environ.copy() {**os.environ} f(env=os.environ) f'{os.environ}'"
    cases = [("S", f"import os\nx = {code}\n") for code in whole.split()]
    wrapped = "\n    ".join(BASE64[i : i + 64] for i in range(0, len(BASE64), 64))
    cases += [
        ("S", "from os import environ as e\nfor k in e: pass\n"),
        ("S", "import os\nos.getenv('AWS_SECRET_ACCESS_KEY')\n"),
        ("S", "x = join(home, '.aws', 'credentials')\n"),
        ("SS", "x = 'cat ~/.ssh/id_rsa'\n"),
        ("S", "x = 'echo $GITHUB_TOKEN'\n"),
        ("S", "x = '/etc/' + 'shadow'\n"),
        ("H", "x = 'see https://user:pw@One.example:8080/path'\n"),
        ("H", "x = 'https://tw' + 'o.example'\n"),
        ("H", "x = f'wss://{a}.three.example/{b}'\n"),
        ("H", "x = '203.0.113.7'\n"),
        ("H", "x = a + 'https://fi' + 've.example'\n"),
        ("H", "x = f'https://six.example{path}', f'https://s3.dual.{domain}'\n"),
        ("H", "x = 'http://[2001:db8::1]/'\n"),
        ("HN", in_function("import socket; socket.create_connection(('four.example', 1))")),
        ("HN", "import socket\nversion = '203.0.113.8'\ndef f(): socket.gethostbyname(version)\n"),
        ("B", f"x = '{BASE64}'\n"),
        ("B", f"x = '''\n    {wrapped}'''\n"),
        ("B", f"x = ('{BASE64[:90]}'\n     '{BASE64[90:]}')\n"),
        ("B", f"x = 'echo {FILLER.hex()} | xxd'\n"),
        ("B", "x = b'" + "\\x41" * 60 + "'\n"),
    ]
    check_cases(upgrade, cases)
    hosts = whl.findings(whl.diff(*upgrade({}, {"a.py": "".join(c[1] for c in cases)})), "new-host")
    assert [finding["subject"] for finding in hosts] == [
        *("one.example", "two.example", "three.example"),
        *("203.0.113.7", "five.example", "six.example", "[2001:db8::1]", "four.example"),
        "203.0.113.8",
    ]


def test_what_runs_on_import(upgrade):
    method = "import os\nclass A:\n    def {}(self):\n        os.system('true')\n"
    cases = [
        ("IP", "import os\nos.system('true')\n"),
        ("IP", "import os\nclass A:\n    x = os.system('true')\n"),
        ("IP", "import os\ndef f(a=os.system('true')): pass\n"),
        ("IP", RUN + "@run\ndef f(): pass\n"),
        ("IP", RUN + "def d(a):\n    def e(f): run(a)\n    return e\n@d(1)\nclass A: pass\n"),
        ("IP", RUN + "def f(): g()\ndef g(): f(); run(1)\nf()\n"),
        ("IP", RUN + "import threading\nthreading.Thread(target=run).start()\n"),
        ("IP", RUN + "(lambda: run(1))()\n"),
        ("IP", RUN + "if __name__ == '__main__': pass\nelse: run(1)\n"),
        ("IP", RUN + "if __name__ == '__main__' or x: run(1)\n"),
        ("IP", method.format("__init__") + "class B(A): pass\nB()\n"),
        ("IP", method.format("m") + "    def n(self): self.m()\na = A()\na.n()\n"),
        ("IP", RUN + "def d(f):\n    def w(): run(f)\n    return w\n@d\ndef g(): pass\ng()\n"),
        ("P", RUN + "def d(f):\n    def w(): run(f)\n    return w\n@d\ndef g(): pass\n"),
        ("IP", RUN + "from threading import *\nclass A(Thread):\n def run(s): run(1)\nA().start()"),
        ("IN", "import requests\nrequests.get(x)\n"),
        ("INN", "import requests\nclass A(requests.Session): pass\nA().get(x)\n"),
        ("INN", "import urllib3\nurllib3.HTTPSConnectionPool(x).urlopen('GET', x)\n"),
        ("IE", "exec(open(x).read())\n"),
        ("IE", "exec('a' + 'b')\n"),
        ("IE", "import pickle\npickle.load(x)\n"),
        ("IE", in_function("if a is None: a = 'pass'", "exec(a)") + "f(x)\n"),
        ("IE", in_function("b = a.read()", "if not b: b = 'pass'", "exec(b)") + "f(x)\n"),
        ("E", in_function("a = 'pass'", "exec(a)") + "f(x)\n"),
        ("E", "exec('a = 1')\n"),
        ("E", "import ctypes\nctypes.CDLL(x)\n"),
        ("N", "import requests\ns = requests.Session()\n"),
        ("P", RUN + "table = {'a': run, 'b': lambda: run(1)}\n"),
        ("P", RUN + "if x and '__main__' == __name__:\n    run(1)\n"),
        ("P", method.format("m") + "A()\n"),
    ]
    check_cases(upgrade, cases)


def test_what_is_decoded_and_run(upgrade):
    head = "import base64, marshal, os, pickle, zlib\nfrom urllib.request import urlopen\n"
    cases = [
        ("DE", "exec(base64.b64decode(a))"),
        ("DE", "b = zlib.decompress(a); c = b.decode().strip(); eval(compile(c, '', 'eval'))"),
        ("DEE", "exec(marshal.loads(a))"),
        ("DE", "exec(bytes.fromhex(a))"),
        ("DE", "[exec(b) for b in base64.b64decode(a).split()]"),
        ("DE", "b = []; b.append(a.decrypt(1)); exec(''.join(b))"),
        ("DEN", "with urlopen(a) as b: exec(b.read())"),
        ("DP", "b = base64.b32decode(a); os.system(f'echo {b}')"),
        ("E", "b = base64.b64decode(a); b = 'x'; exec(b)"),
        ("E", "exec(a.read().decode(), {'b': base64.b64decode(a)})"),
        ("E", "pickle.loads(base64.b64decode(a))"),
    ]
    check_cases(upgrade, [(found, head + in_function(line)) for found, line in cases])


@pytest.mark.parametrize(
    ("found", "new"),
    [
        ("", 'import subprocess\n\ndef g(a):\n    subprocess.run(\n [ "git" , a, ],  # c\n)\n'),
        ("", "from subprocess import run as r\ndef f(b):\n    r(['git', b], timeout=1)\n"),
        ("P", "import subprocess\n" + in_function("subprocess.run(['echo', a])")),
        ("P", "import subprocess\n" + in_function("subprocess.run(['git', a], shell=True)")),
        ("P", "import subprocess\n" + in_function(*["subprocess.run(['git', a])"] * 2)),
        ("I", "import subprocess\nsubprocess.run(['git', a])\n"),
    ],
)
def test_calls_are_compared_one_by_one(upgrade, found, new):
    old = "import subprocess\n" + in_function("subprocess.run(['git', a])")
    check_cases(upgrade, [(found, old, new)])


def test_formatting_a_string_another_way_is_no_news(upgrade):
    old = "import os\n" + in_function("os.system('ls %s -l' % a)")
    spellings = "f'ls {a} -l'", "'ls {} -l'.format(a)", "'ls ' + a + ' -l'", "f'ls {a} -l{b}'"
    for found, text in zip(("", "", "", "P"), spellings, strict=True):
        check_cases(upgrade, [(found, old, "import os\n" + in_function(f"os.system({text})"))])


def test_a_host_in_a_long_string_has_its_own_line(upgrade):
    wheel = whl.diff(*upgrade({}, {"a.py": "x = '''\nhttp://a.example\n\nhttp://b.example\n'''"}))
    assert [finding["lines"] for finding in whl.findings(wheel, "new-host")] == [[2, 2], [4, 4]]


def test_a_call_may_move_but_not_be_copied(upgrade):
    same = {"demo/same.py": RUN.replace("system", "popen")}
    old = {**same, "demo/a.py": RUN + "run(1)\n", "demo/b.py": "x = 1\n"}
    moved = {**same, "demo/a.py": "from .b import run\nrun(1)\n", "demo/b.py": RUN}
    assert letters(whl.diff(*upgrade(old, moved))) == ""
    assert letters(whl.diff(*upgrade(old, {**old, "demo/b.py": same["demo/same.py"]}))) == "P"
    top = {"demo/a.py": "import os\nos.system(a)\n"}
    assert letters(whl.diff(*upgrade(top, {"demo/a.py": RUN + "run(1)\n"}))) == ""


@pytest.mark.parametrize("length", [0, 3, 30])
def test_an_old_function_is_now_called_on_import(upgrade, length):
    same = {
        f"demo/m{i}.py": f"from . import m{i + 1} as m\ndef run(a): m.run(a)\n"
        for i in range(length)
    }
    same[f"demo/m{length}.py"] = RUN
    same["demo/api.py"] = "from .m0 import *\n"
    head = "import demo.api\n"
    wheels = upgrade(
        {**same, "demo/__init__.py": head}, {**same, "demo/__init__.py": head + "demo.api.run(1)\n"}
    )
    assert messages(reads.diff(*wheels)[0], *IDS) == [
        "demo/__init__.py:2, top level: demo.api.run() leads to "
        f"os.system(a) at demo/m{length}.py:3 in run"
    ]


def test_unchanged_modules_call_what_now_acts(upgrade):
    same = {
        "demo/__init__.py": "from .core import setup\nsetup()\n",
        "demo/core.py": "from . import util\ndef setup(): util.run(1)\n",
    }
    wheels = upgrade({**same, "demo/util.py": "def run(a): pass\n"}, {**same, "demo/util.py": RUN})
    assert messages(reads.diff(*wheels)[0], "acts-on-import") == [
        "demo/util.py:3 in run: os.system(a), reached from demo/__init__.py:2, top level"
    ]
    same = {"demo/__init__.py": "from . import util\nif hasattr(util, 'run'): util.run(1)\n"}
    wheels = upgrade({**same, "demo/util.py": ""}, {**same, "demo/util.py": RUN})
    assert letters(whl.diff(*wheels)) == "IP"


def test_a_new_method_may_override_one_that_runs_on_import(upgrade):
    same = {
        "demo/__init__.py": "from .core import setup\nsetup()\n",
        "demo/core.py": "from .util import B\ndef setup(): B().run()\n",
    }
    old = "import os\nclass A:\n    def run(self): pass\nclass B(A):\n    x = 1\n"
    new = old + "    def run(self): os.system(a)\n"
    wheels = upgrade({**same, "demo/util.py": old}, {**same, "demo/util.py": new})
    assert letters(whl.diff(*wheels)) == "IP"


def test_a_further_call_on_import_is_news(upgrade):
    same = {"demo/a.py": RUN + "run('true')\n"}
    wheel = whl.diff(*upgrade(same, {**same, "demo/b.py": "from .a import run\nrun('false')\n"}))
    assert letters(wheel) == letters(wheel, "demo/b.py") == "I"


def test_aliases_are_followed_through_other_modules(upgrade):
    user = {"demo/user.py": "from .compat import loads\n" + in_function("loads(a)")}
    json, pickle = ({"demo/compat.py": f"from {m} import loads\n"} for m in ("json", "pickle"))
    for old in {**user, **json}, pickle:
        assert messages(whl.diff(*upgrade(old, {**user, **pickle})), *IDS) == [
            "demo/user.py:3 in f: pickle.loads as loads(a)"
        ]
    direct = {"demo/user.py": user["demo/user.py"].replace(".compat", "pickle")}
    assert letters(whl.diff(*upgrade(direct, {**user, **pickle}))) == ""


COMPAT = {
    "demo/compat.py": "from base64 import b64decode\nfrom os import environ\n"
    "from subprocess import run, run as go\nfrom urllib.request import urlopen\n"
}
CLIENT = "import requests\nclass A:\n    def __init__(self): self.s = requests.Session()\n"


@pytest.mark.parametrize(
    ("found", "old", "new"),
    [
        ("PI", "run(['true'])", "run(['echo'])"),
        ("", "run(['true'])", 'run( ["true",], timeout=1)'),
        ("", "def f(): run([a])", "import subprocess\ndef g(): subprocess.run([a])"),
        ("", "def f(): run([a])", "def f(): go([a])"),
        ("P", "def f(): go([a])", "def f(): go([a]); go([b])"),
        (
            "N",
            CLIENT + "    def f(self): self.s.get('a')",
            CLIENT + "    def f(self): self.s.get(1)",
        ),
        ("DEN", CLIENT, CLIENT + "    def f(self): exec(self.s.get(a).text)"),
        ("E", CLIENT, CLIENT + "    def f(self): exec(self.cache.get(a))"),
        ("DE", "", "def f(): exec(b64decode(a))"),
        ("DEN", "", "def f(): exec(urlopen(a).read())"),
        ("S", "", "def f(): return dict(environ)"),
        ("S", "def f(): start(a, env=environ)", "def f(): send(environ)"),
        ("", "def f(): start(a, env=environ)", "def f(): start(b, 1, env=dict(environ))"),
    ],
)
def test_calls_through_an_alias_are_compared_one_by_one_too(upgrade, found, old, new):
    head = "from .compat import b64decode, environ, go, run, urlopen\n"
    wheels = upgrade({**COMPAT, "demo/a.py": head + old}, {**COMPAT, "demo/a.py": head + new})
    assert letters(whl.diff(*wheels)) == "".join(sorted(found))


def test_the_call_that_came_is_named_and_not_its_neighbour(upgrade):
    old = CLIENT + "    def f(self):\n        self.s.post('/a')\n"
    new = old.replace("f(self):\n", "f(self):\n        self.s.post('/new')\n")
    assert messages(whl.diff(*upgrade({"demo/a.py": old}, {"demo/a.py": new})), *IDS) == [
        "demo/a.py:5 in A.f: requests.Session().post as self.s.post('/new')"
    ]


def test_escapes_are_quoted_as_they_are_written(upgrade):
    wheel = whl.diff(*upgrade({}, {"a.py": "x = b'" + "\\x80" * 60 + "'\n"}))
    assert "escapes in b'\\x80\\x80" in messages(wheel, "encoded-blob")[0]


@pytest.mark.parametrize(
    ("found", "old"),
    [("", "x = 'HTTP://API.example/a'"), ("", "x = 'api.example'"), ("H", "# https://api.example")],
)
def test_a_host_is_known_from_any_old_code(upgrade, found, old):
    same = {"demo/same.py": old, "demo/aside.py": RUN}
    wheels = upgrade(same, {**same, "demo/new.py": "y = 'https://api.example/b'\n"})
    wheel, _, tokenised = reads.diff(*wheels)
    assert (letters(wheel), tokenised["demo/aside.py"]) == (found, 0)


def test_tests_count_when_code_imports_them(upgrade):
    test = {"demo/tests/helper.py": "import os\nos.system('true')\n"}
    importer = {"demo/__init__.py": "import demo.tests.helper\n"}
    wheel, _, tokenised = reads.diff(*upgrade({}, test))
    assert (letters(wheel), tokenised["demo/tests/helper.py"]) == ("", 0)
    for old in test, importer:
        assert letters(whl.diff(*upgrade(old, {**test, **importer})), *test) == "IP"
    both = {**test, **importer}
    assert letters(whl.diff(*upgrade(both, {**both, "demo/a.py": "x = 1\n"}))) == ""


def test_scripts_and_pth_lines(upgrade):
    code = "import os; os.system('true')\n"
    members = {
        "{data}/scripts/tool": "#!python\n" + code,
        "{data}/scripts/shell": "#!/bin/sh\neval($x)\n",
        "demo/__main__.py": code,
        "demo/stub.pyi": code,
        "demo.pth": "folder('\n# " + code + code,
    }
    wheel = whl.diff(*upgrade({}, members))
    assert [message.split(",")[0] for message in messages(wheel, *IDS)] == [
        *("demo.pth:3", "demo-1.1.data/scripts/tool:2"),
        *("demo.pth:3", "demo/__main__.py:1"),
    ]


@pytest.mark.parametrize(
    ("source", "problem"),
    [
        ("# coding: utf-7\nx = 1\n", "unsupported encoding"),
        ("x = (\n", "unclosed bracket"),
        ("x = " + "lambda: " * 5000 + "1\n", "nested too deeply or too tangled"),
        ("eval(" * 190 + "a+" * 5000 + "a" + ")" * 190, "nested too deeply or too tangled"),
    ],
    ids=range(4),
)
def test_an_unread_source_is_named(upgrade, source, problem):
    wheels = upgrade({}, {"demo/odd.py": source})
    assert f"Calls unread in 1 Python file (demo/odd.py: {problem})." in whl.text("diff", *wheels)


def test_a_long_chain_and_deep_brackets_are_followed(upgrade):
    chain = "".join(f"def f{i}(): f{i + 1}()\n" for i in range(20000))
    deep = "[" * 190 + "eval(x)" + "]" * 190
    source = f"{chain}def f20000(): {deep}\nf0()\nclass A:\n def m(self): self.a = self.a.b()\n"
    check_cases(upgrade, [("EI", source + "A.a.c()\n")])


def test_the_lines_of_a_finding_are_given_and_never_folded(upgrade):
    old = {f"demo/m{i}.py": "import os\n" for i in range(9)}
    new = {name: source + in_function("os.system(", "  a)") for name, source in old.items()}
    wheels = upgrade(old, new)
    finding = whl.findings(whl.diff(*wheels), "calls-process")[0]
    assert (finding["subject"], finding["lines"]) == ("os.system", [3, 4])
    for option in "--fold", "--focus":
        assert whl.text("diff", option, *wheels).count("+    os.system(") == 9


def test_an_added_wheel_has_a_short_inventory(upgrade):
    _, new = upgrade({}, {f"demo/m{i}.py": RUN for i in range(30)})
    lines = [line for line in whl.text("diff", os.devnull, new).splitlines() if "starts a" in line]
    assert len(lines) == 1
    assert lines[0].endswith("30 places: os.system (×30)")


@pytest.mark.parametrize(
    ("build", "process", "network"),
    [
        (lambda names: mknative.elf(imports=["puts", *names]), "execve", "connect"),
        (lambda names: mknative.macho(links=["a"], imports=["_puts", *names]), "_popen", "_socket"),
        (lambda names: mknative.pe(imports={"WS2_32.dll": ["Sleep", *names]}), "CreateProcessW", 4),
    ],
)
def test_a_binary_newly_imports_such_calls(upgrade, build, process, network):
    def found(old, new):
        sides = ({f"demo/{name}.so": build(names) for name, names in s.items()} for s in (old, new))
        return letters(whl.diff(*upgrade(*sides)))

    assert found({"a": []}, {"a": [process, network]}) == "NP"
    assert found({"a": [process]}, {"a": [process, network]}) == "N"
    assert found({"a": [process], "b": []}, {"a": [], "b": [process]}) == ""


def test_what_only_looks_as_if_it_could_not_act(upgrade):
    guard = "import os\nif {}:\n    os.system(a)\n"
    packed = "with gzip.open(a, 'w') as out: subprocess.run(a, stdout=out)"
    check_cases(
        upgrade,
        [
            ("P", guard.format("a and (__name__ == '__main__')")),
            ("PI", guard.format("(__name__ == '__main__') == False")),
            ("PI", guard.format("str(__name__ == '__main__')")),
            ("PI", "import os\nfor a[os.system(b)] in c: pass\n"),
            ("PI", "import sys\nsys.modules.get('os').system(a)\n"),
            ("P", "import gzip, subprocess\n" + in_function(packed)),
        ],
    )


def test_old_code_that_comes_to_be_imported(upgrade):
    acts = "import os\nos.system(a)\n"
    assert letters(whl.diff(*upgrade({"demo/tests/a.py": acts}, {"demo/a.py": acts}))) == "IP"
    old = {"demo/__main__.py": acts, "demo/__init__.py": ""}
    new = old | {"demo/__init__.py": "from . import __main__\n"}
    assert letters(whl.diff(*upgrade(old, new))) == "I"
