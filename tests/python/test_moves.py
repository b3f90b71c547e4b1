"""Code that changed places: when it is one line, and when it must stay in sight."""

import textwrap

import pytest

SEND = """\
@retry
def send(request):
    \"\"\"Send it.\"\"\"
    check(request)
    reply = post(
        request,
        timeout=5,
        verify=True,
    )
    log(reply)
    return reply
"""
RUN = "token = load()\nif token:\n    check(token)\nstore(token)\n"


def filler(name):
    return "".join(f"def {name}{n}(x):\n    return {name}_{n}(x)\n" for n in range(9))


def indented(text):
    return textwrap.indent(text, "    ")


def moves(result):
    return [
        (move.get("name"), move["old_path"], move["new_path"], move["edited"])
        for move in result.wheel["moves"]
    ]


def between(focus, leaves, arrives, *, was="", now=""):
    a, b = filler("a"), filler("b")
    return focus({"demo/_a.py": (a + leaves, a + now), "demo/_b.py": (b + was, b + arrives)})


def test_a_function_is_one_line_with_both_places(focus):
    result = between(focus, SEND, SEND.replace("Send it", "Other words").replace("t):", "t: R):"))
    (move,) = result.wheel["moves"]
    assert (move["name"], move["old_lines"], move["new_lines"]) == ("send", [19, 29], [19, 29])
    assert not result.left("demo/_a.py") and not result.left("demo/_b.py")
    assert "send  demo/_a.py:19-29 → demo/_b.py:19-29\n" in result.text


@pytest.mark.parametrize(
    "old, new, left",
    [
        ("    check(request)\n", "", (["-    check(request)"], [])),
        ("@retry\n", "", (["-@retry"], [])),
        ("log(", "leak(", (["-    log(reply)"], ["+    leak(reply)"])),
        ("def send", "def push", (["-def send(request):"], ["+def push(request):"])),
        (
            "verify=True",
            "verify=False",
            (
                ["-    reply = post(", "-        verify=True,"],
                ["+    reply = post(", "+        verify=False,"],
            ),
        ),
    ],
)
def test_only_the_edit_on_the_way_shows(focus, old, new, left):
    result = between(focus, SEND, SEND.replace(old, new))
    assert [move[3] for move in moves(result)] == [True]
    assert (result.left("demo/_a.py"), result.left("demo/_b.py")) == left


def test_a_change_of_order_on_the_way_shows(focus):
    old = "def f():\n" + indented(RUN + RUN.replace("token", "key") + "done()\n")
    new = "def f():\n" + indented(RUN.replace("token", "key") + RUN + "done()\n")
    assert len(between(focus, old, new).left("demo/_b.py")) == 4


def test_a_move_between_public_modules_stands_for_the_name_that_came_and_went(focus):
    a, b = filler("a"), filler("b")
    result = focus({"demo/a.py": (a + SEND, a), "demo/b.py": (b, b + SEND)})
    assert [finding["id"] for finding in result.wheel["findings"]] == ["api-removed", "api-added"]
    assert not result.left("demo/a.py") and not result.left("demo/b.py")


def test_a_finding_in_moved_code_shows(focus):
    marked = SEND.replace("Send it", "\N{RIGHT-TO-LEFT OVERRIDE}")
    assert len(between(focus, SEND, marked).left("demo/_b.py")) == 1


def test_a_method_moves_to_another_class(focus):
    old, new = "class A:\n    x = 1\n", "class B:\n    y = 2\n"
    result = between(focus, old + indented(SEND), new + indented(SEND), was=new, now=old)
    assert moves(result) == [("B.send", "demo/_a.py", "demo/_b.py", False)]
    assert "A.send" in result.text


def test_a_module_that_is_split_up(focus):
    parts = {name: filler(name) for name in "abc"}
    members = {f"demo/_{name}.py": (None, text) for name, text in parts.items()}
    members["demo/_c.py"] = None, parts["c"].replace("c_3(x)", "c_3(x)\n    leak(x)")
    result = focus(members | {"demo/_all.py": ("".join(parts.values()) + "guard()\n", None)})
    assert len(moves(result)) == 27
    assert [line for path in result.rows if path.endswith("py") for line in result.left(path)] == [
        "-guard()",
        "+    leak(x)",
    ]


def test_of_a_deleted_member_only_what_a_move_left_behind_shows(focus):
    arrived = filler("b") + SEND.replace("    check(request)\n", "")
    result = focus({"demo/_a.py": (filler("a") + SEND, None), "demo/_b.py": (filler("b"), arrived)})
    assert result.left("demo/_a.py") == ["-    check(request)"]


def test_a_module_that_moves_and_leaves_a_shim(focus):
    text = "import os\nLIMIT = read(os.environ)\n" + filler("a")
    result = focus({"demo/_a.py": (text, "from ._b import *\n"), "demo/_b.py": (None, text)})
    assert moves(result) == [(None, "demo/_a.py", "demo/_b.py", False)]
    assert result.left("demo/_a.py") == ["+from ._b import *"] and not result.left("demo/_b.py")


def test_a_function_that_leaves_a_shim_shows_the_decorator_that_it_lost(focus):
    result = between(focus, SEND, SEND, now="def send(request):\n    return _b.send(request)\n")
    assert result.left("demo/_a.py") == ["-@retry", "+    return _b.send(request)"]
    assert not result.left("demo/_b.py")


def test_a_run_of_statements_moves_to_another_function(focus):
    head = "def f():\n    start()\n"
    old = head + indented(RUN) + filler("a")
    new = head + "    helper()\n" + filler("a") + "def helper():\n" + indented(RUN)
    result = focus({"demo/_a.py": (old, new)})
    assert moves(result) == [(None, "demo/_a.py", "demo/_a.py", False)]
    assert result.left("demo/_a.py") == ["+    helper()", "+def helper():"]


OTHER = "".join(f"step{n}()\n" for n in range(6))
FIELDS = "a: int\nb: int\nc: int\n"


def inside(head, *texts):
    return head + "\n" + indented("".join(texts))


@pytest.mark.parametrize(
    "members",
    [
        {"_a": (inside("def f():", RUN, OTHER), inside("def f():", OTHER, RUN))},
        {"_a": (inside("def f():", RUN, OTHER), inside("def g():", OTHER, RUN))},
        {"_a": (inside("def f():", RUN), inside("def f():", inside("if debug:", RUN)))},
        {"_a": (inside("def f():", RUN), inside("def f():", inside("def g():", RUN)))},
        {"_a": (RUN + OTHER, OTHER + RUN)},
        {"_a": (inside("def f():", OTHER, RUN), inside("def f():", OTHER) + RUN)},
        {"_a": (inside("def f():", OTHER, RUN), inside("def f():", OTHER)), "_b": (None, RUN)},
        {"_a": (OTHER + inside("if main:", RUN), OTHER), "_b": (None, RUN)},
        {"_a": (OTHER + RUN, OTHER), "_b": ("x\n", "x\n" + RUN)},
        {"_a": (OTHER + RUN, OTHER), "_b/__init__": (None, RUN)},
        {"tests/a": (OTHER + SEND, OTHER), "_b": ("x\n", "x\n" + SEND)},
        {"_a": (OTHER + SEND, OTHER), "tests/b": ("x\n", "x\n" + SEND)},
        {"_a": (SEND, SEND), "_b": ("x\n", "x\n" + SEND)},
        {"_a": (SEND + inside("def send():", OTHER * 3), inside("def send():", OTHER * 3) + SEND)},
        {
            "_a": (inside("class A:", OTHER, FIELDS), inside("class A:", OTHER)),
            "_b": (inside("class B:", "x\n"), inside("class B:", "x\n", FIELDS)),
        },
    ],
)
def test_these_are_no_moves(focus, members):
    result = focus({f"demo/{name}.py": texts for name, texts in members.items()})
    assert moves(result) == []
    assert any(result.left(path) for path in result.rows if path.endswith(".py"))


def test_a_definition_that_gains_or_loses_a_condition_shows(focus):
    guarded = inside("if debug:", SEND)
    assert "+    def send(request):" in between(focus, SEND, guarded).left("demo/_b.py")
    assert "+def send(request):" in between(focus, guarded, SEND).left("demo/_b.py")


def test_a_move_does_not_hand_its_last_line_to_the_function_above(focus):
    head = "def f():\n    first()\n"
    moved = inside("def g():", RUN, "wipe()\n")
    result = between(focus, head + moved, moved, now=head + "    wipe()\n")
    assert "-def g():" in result.left("demo/_a.py")


@pytest.mark.parametrize("call, moved", [("", True), ("start()\n", False)])
def test_a_move_into_a_function_that_runs_on_import_stays(focus, call, moved):
    idle, start = "def idle():\n    a()\n", "def start():\n    b()\n"
    run = indented(RUN)
    result = between(focus, idle + run, start + run + call, was=start + call, now=idle)
    assert bool(moves(result)) == moved
