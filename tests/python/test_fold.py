"""What --fold takes out, and above all what it must leave."""

import ast
import contextlib
import random
import re

import folded
import pytest
import whl

COPIES = 6


def many(old, new, suffix=".py"):
    """Private modules, so that no API finding keeps their lines. {n} differs in each."""
    return {
        f"demo/_m{n}{suffix}": (old.replace("{n}", str(n)), new.replace("{n}", str(n)))
        for n in range(COPIES)
    }


def is_whole(result, path):
    return result.left(path) and result.member(path)["folded"] == 0


def test_a_rename_folds_across_different_lines_and_is_listed_once(fold):
    old = "a{n} = builtins.str(builtins.int)  # see builtins\nb{n} = [str]\n"
    new = "a{n} = _builtins.str(_builtins.int)  # see _builtins\nb{n} = [typing.Text]\n"
    result = fold(many(old, new))
    assert result.folds() == {
        ("builtins", "_builtins"): (3 * COPIES, COPIES),
        ("str", "typing.Text"): (COPIES, COPIES),
    }
    assert not any(result.left(member["new_path"]) for member in result.modified())
    example = result.wheel["folds"][1]["example"]
    assert example["member"] == "demo/_m0.py"
    assert example["hunk"]["lines"] == ["-b0 = [str]", "+b0 = [typing.Text]"]
    assert example["hunk"]["header"] == "@@ -2 +2 @@"


@pytest.mark.parametrize(
    "old, new",
    [
        ("x{n} = 30", "x{n} = 31"),
        ("x{n} = 1.e5", "x{n} = 1.e6"),
        ("x{n} = a < b", "x{n} = a > b"),
        ("x{n} = a and b", "x{n} = a or b"),
        ("x{n} = a", "x{n} = not a"),
        ("x{n} = f(verify=True)", "x{n} = f(verify=False)"),
        ("x{n} = None", "x{n} = default"),
        ("x{n} = 'https'", "x{n} = 'http'"),
        ("x{n} = f'{name}'", "x{n} = f'{secret}'"),
        ("x{n} = b'a'", "x{n} = r'a'"),
        ("f'{a} {n}'", "f'{b} {n}'"),
        ("x = '''\nhost{n} one\n'''", "x = '''\nhost{n} two\n'''"),
        ("# {n}: 30 seconds", "# {n}: 31 seconds"),
        ("x = open", "x = \N{CYRILLIC SMALL LETTER O}pen"),
        ("if a:\n    b\n    c", "if a:\n    b\nc"),
        ("if a:\n    b\n    c(one)", "if a:\n    b\nc(two)"),
        ("if a:\n    b = 1", "b = 1\nc"),
        ("a\nb\nc\nd", "b\nc\nd\na"),
        ("a = 1\nb = 2", "b = 2\na = 1"),
        ("#!/usr/bin/python\nx", "#!/usr/bin/other\nx"),
        ("\n#!/usr/bin/python\nx", "#!/usr/bin/python\nx"),
        ("# coding: ascii\nx", "# coding: latin\nx"),
        ("\n\n# coding: latin-1\nx", "\n# coding: latin-1\nx"),
        ("x = (", "x = 1"),
    ],
)
def test_repeating_these_does_not_fold_them(fold, old, new):
    result = fold(many(old + "\n", new + "\n"))
    assert all(is_whole(result, member["new_path"]) for member in result.modified())
    assert result.wheel["folds"] == []


@pytest.mark.parametrize(
    "noise, odd",
    [
        (("# release 30", "# release 31"), ("timeout = 30", "timeout = 31")),
        (("# {n} uses json", "# {n} uses pickle"), ("json.loads(x)", "pickle.loads(x)")),
        (("'{n} uses json'", "'{n} uses pickle'"), ("json.loads(x)", "pickle.loads(x)")),
        (("a{n} = json", "a{n} = pickle"), ("load('json')", "load('pickle')")),
        (("a{n}.load()", "a{n}.eval()"), ("load(x)", "eval(x)")),
        (("a{n} = one", "a{n} = two"), ("b = two", "b = one")),
        (("a{n} = one", "a{n} = two"), ("one(safe)", "two(unsafe)")),
        (("a{n} = one", "a{n} = two"), ("one(1)", "two(2)")),
        (("'''\nx = 1\n'''", "'''\nx = 2\n'''"), ("x = 1", "x = 2")),
        (("a", "a\nskip()"), ("if a:\n    b", "if a:\n    b\n    skip()")),
        (("a", "a\nskip()"), ("a\nb", "a\nskip()\nb\nskip()")),
        (("a", "a\nskip()"), ("a", "a\nskip()\nother()")),
        (("if a:\n    b", "if a:\n    b\n    c"), ("if d:\n    e", "if d:\n    e\n    c")),
        (("f(\n1)\na\nb", "a\nb"), ("f(\n1)\na\nb", "a\nb\nf(1)")),
        (("guard()\na", "a"), ("guard()\na\nb", "a\nb\nguard()")),
    ],
)
def test_noise_does_not_cover_an_edit_that_is_only_like_it(fold, noise, odd):
    members = many(noise[0] + "\n", noise[1] + "\n")
    result = fold(members | {"demo/_odd.py": (odd[0] + "\n", odd[1] + "\n")})
    assert not any(result.left(path) for path in members)
    assert is_whole(result, "demo/_odd.py")


@pytest.mark.parametrize("rename", ["", "_"])
def test_statements_that_change_places_stay(fold, rename):
    text = "def job{{n}}(x):\n    {0}({2}a)\n    log(1)\n    log(2)\n    {1}({2}a)\n"
    result = fold(many(text.format("check", "run", ""), text.format("run", "check", rename)))
    assert all(is_whole(result, member["new_path"]) for member in result.modified())


@pytest.mark.parametrize("crowd", ["demo/tests/t{}.py", "demo/test_{}.py", "demo/{}/a.po"])
def test_tests_and_translations_vouch_only_for_each_other(fold, crowd):
    texts = "get(url, verify=True)\n", "get(url, verify=False)\n"
    own = "demo/_a.txt" if crowd.endswith(".po") else "demo/_a.py"
    result = fold({crowd.format(n): texts for n in range(COPIES)} | {own: texts})
    assert is_whole(result, own) and not result.left(crowd.format(0))


@pytest.mark.parametrize(
    "line, below, suffix",
    [
        ("if debug:", "    check()", ".py"),
        ("if debug:", "# why\n\n    check()", ".py"),
        ("if debug: pass", "else: check()", ".py"),
        ("def spare(): pass\nif debug:", "    check()", ".py"),
        ("debug:", "    check: 1", ".yaml"),
    ],
)
@pytest.mark.parametrize("order", [1, -1], ids=["added", "removed"])
def test_a_line_that_takes_over_the_lines_below_stays(fold, line, below, suffix, order):
    harmless = f"{line}\n    spare()\n" if line.endswith(":") else f"{line}\n"
    members = many(*("a\nb\n", f"a\n{harmless}b\n")[::order], suffix=suffix)
    texts = f"if a:\n    b\n{below}\n", f"if a:\n    b\n{line}\n{below}\n"
    result = fold(members | {"demo/_odd" + suffix: texts[::order]})
    assert is_whole(result, "demo/_odd" + suffix)
    assert not any(result.left(path) for path in members)


def test_the_coding_line_is_the_one_that_python_takes(fold):
    rng, cases = random.Random(0), {}
    parts = ["coding", "coding:", "coding=", " ", "\t", "\f", "\v", "utf-8", "utf-7", "-", "#"]
    while len(cases) < 300:
        line = "#" + "".join(rng.choices(parts, k=rng.randrange(6))) + "coding: utf-7"
        text = rng.choice(["", "\n", " \f\n", "#\n", "x\n"]) + line + "\n# +AAo-hidden()\n"
        with contextlib.suppress(SyntaxError):
            acts = "hidden" in compile(text.encode(), "", "exec").co_names
            cases[f"demo/_c{len(cases)}.py"] = ("\n\n" + text, text), acts
    result = fold({path: texts for path, (texts, _) in cases.items()})
    assert {acts for _, acts in cases.values()} == {True, False}
    for path, (texts, acts) in cases.items():
        assert acts == bool(result.left(path)), texts


@pytest.mark.parametrize("options", [(), ("--fold",), ("--detail=stat",), ("-U0",)])
def test_a_row_says_when_w_hid_lines(upgrade, options):
    text = "if a:\n    b\n{}c\n{gap}d = {}\n{gap}e{}\n"
    changes = {"above": ("    ", 2, ""), "below": ("", 2, " "), "none": ("", 2, "")}
    old, new = (
        {
            f"demo/_{k}.py": text.format(*(v if new else ("", 1, "")), gap="\n" * 2 * len(k))
            for k, v in changes.items()
        }
        for new in (False, True)
    )
    rows = whl.text("diff", "-w", *options, *upgrade(old, new)).splitlines()
    assert [row.split()[1] for row in rows if "hidden by -w" in row] == [
        "demo/_above.py",
        "demo/_below.py",
    ]


def test_whole_lines_fold_in_any_kind_of_file(fold):
    result = fold(
        many("v: 30\nname{n}: a\nold\nend\n", "v: 31\nname{n}: b\nend\nnew\n", suffix=".yaml")
    )
    each = (COPIES, COPIES)
    assert result.folds() == {("v: 30", "v: 31"): each, ("old", None): each, (None, "new"): each}
    assert result.left("demo/_m0.yaml") == ["-name0: a", "+name0: b"]


def test_an_edit_in_three_lines_is_not_yet_noise(fold):
    assert not fold({"demo/_a.py": ("f(a, a, a)\n" * 3, "f(b, b, b)\n" * 3)}).wheel["folds"]


def test_a_line_of_prose_that_changes_alike_twice_is_shown_once(fold):
    text = '"""\nUp to {0} letters.\n"""\nsize = {0}\n' * 2
    result = fold({"demo/_a.py": (text.format(64), text.format(63))})
    assert result.folds() == {("Up to 64 letters.", "Up to 63 letters."): (2, 1)}
    assert result.left("demo/_a.py") == ["-size = 64", "+size = 63"] * 2


def test_but_not_where_it_is_a_piece_of_a_rewritten_passage(fold):
    old, new = "# It is on.\nx\n", "# It is on, unless\n# told otherwise.\nx\n"
    assert is_whole(fold({"demo/_a.py": (old * 2, new * 2)}), "demo/_a.py")


SAME = [
    ("x = 'a'", 'x = "a"'),
    ("x = 'it\\'s'", 'x = "it\'s"'),
    ("x = R'\\d' + F'{a}'", 'x = r"\\d" + f"{a}"'),
    ("x = 0xab + 1E5", "x = 0xAB + 1e5"),
    ("f(a, b)", "f(\n    a,\n    b,\n)"),
    ("f(a)", "f(\n    a,\n)"),
    ("x = [a]", "x = [\n    a,\n]"),
    ("x = a + b", "x = (\n    a + b\n)"),
    ("x = a, b", "x = (a, b)"),
    ("from a import b, c", "from a import (\n    b,\n    c,\n)"),
    ("x = 'a b'", "x = 'a ' 'b'"),
    ("def f():\n    ...", "def f(): ..."),
    ("x = a + \\\n    b", "x = a+b"),
    ("if a:\n  if b:\n    c\n  d", "if a:\n    if b:\n        c\n    d"),
    ("if a:\n\tb", "if a:\n    b"),
    ("a\nb # c", "\na\n\n\nb  # c\n"),
]
DIFFERENT = [
    ("x = (a,)", "x = (a)"),
    ("x = (a, b), c", "x = a, b, c"),
    ("x = [(a for a in b)]", "x = [a for a in b]"),
    ("x = (a or b) + c", "x = a or b + c"),
    ("x = f(())", "x = f()"),
    ("x = y[a,]", "x = y[a]"),
    ("x = 'y'[a,]", "x = 'y'[a]"),
    ("x = y[lambda a, b: c,]", "x = y[lambda a, b: c]"),
    ("assert (a,)", "assert (a)"),
    ("match x:\n case (a,): pass", "match x:\n case (a): pass"),
    ("x = ['a', 'b']", "x = ['a' 'b']"),
    ("x = 'a b'", "x = 'a  b'"),
    ("x = 'a'", "x = b'a'"),
    ("x = 'a'", "x = u'a'"),
    ("x = '{a}'", "x = f'{a}'"),
    ("x = f'{a=}'", "x = f'{a = }'"),
    ("x = '\\n'", "x = r'\\n'"),
    ("x = r'\\''", 'x = r"\'"'),
    ("x = '\\\\'", 'x = "\\""'),
    ("x = '''a\nb'''", "x = '''a\n\nb'''"),
    ("x = a if b else c", "x = aifbelsec"),
    ("x = a  # b\ny = c", "x = a  # b y = c"),
    ("x = (a\n-b)", "x = (a)\n-b"),
    ("# a\rb()", "# a b()"),
]


def test_reformatting_folds_only_where_the_syntax_tree_stays(fold):
    cases = {f"demo/_c{i}.py": (a + "\n", b + "\n") for i, (a, b) in enumerate(SAME + DIFFERENT)}
    result = fold(cases)
    for number, (path, (old, new)) in enumerate(cases.items()):
        same = ast.dump(ast.parse(old)) == ast.dump(ast.parse(new))
        assert same == (number < len(SAME)) == (not result.left(path)), (old, new)
    assert [(f["kind"], f["members"]) for f in result.wheel["folds"]] == [
        ("reformatted", len(SAME))
    ]


def test_an_unchanged_end_that_turns_into_a_string_is_no_reformatting(fold):
    end = "b = 1\n# '''\nc = 2\n"
    assert is_whole(fold({"demo/_a.py": ("a = ''\n" + end, "a = '''\n" + end)}), "demo/_a.py")


def test_a_comment_is_part_of_what_must_stay(fold):
    assert is_whole(fold({"demo/_a.py": ("x = 'a'  # one\n", 'x = "a"  # two\n')}), "demo/_a.py")


def test_a_reformatted_member_shows_its_one_real_edit(fold):
    old = "".join(f"x{n} = f('a',\n  {n})\n" for n in range(300))
    new = "".join(f'x{n} = f("a", {n + (n == 150)})\n' for n in range(300))
    left = fold({"demo/_a.py": (old, new)}).left("demo/_a.py")
    assert left == ["-x150 = f('a',", "-  150)", '+x150 = f("a", 151)']


def random_program(rng):
    """Statements as [depth, name], from so few names that many lines are alike."""
    program, depth = [], 0
    for _ in range(rng.randrange(3, 9)):
        if rng.random() < 0.4:
            program.append([depth, "if"])
            depth += 1
        program.append([depth, rng.choice("abc")])
        depth = rng.randint(0, depth)
    return program


def lay_out(program, rng):
    step, text = rng.choice([2, 4]), ""
    for depth, name in program:
        forms = ["{}('x')", '{}("x")', "{}(\n'x'\n)", "{}('x')\n"]
        text += " " * step * depth + ("if t:" if name == "if" else rng.choice(forms).format(name))
        text += "\n"
    return text


def test_a_moved_or_reindented_statement_never_vanishes_in_reformatting(fold):
    rng, cases = random.Random(1), {}
    while len(cases) < 1000:
        before = random_program(rng)
        after = [list(statement) for statement in before]
        if rng.random() < 0.5:
            after.insert(rng.randrange(len(after)), after.pop(rng.randrange(len(after))))
        else:
            rng.choice(after)[0] += rng.choice([-1, 1])
        texts = lay_out(before, rng), lay_out(after, rng)
        try:
            trees = [ast.dump(ast.parse(text)) for text in texts]
        except SyntaxError:
            continue
        if texts[0] != texts[1]:
            cases[f"demo/_c{len(cases)}.py"] = texts, trees[0] == trees[1]
    result = fold({path: texts for path, (texts, _) in cases.items()})
    for path, (texts, same) in cases.items():
        assert same == (not result.left(path)), texts


def test_line_endings_fold_around_a_real_edit(fold):
    lines = [f"value{n} = {n}" for n in range(400)]
    edited = [*lines[:100], "extra = 0", *lines[100:300], "value300 = 0", *lines[301:]]
    texts = "\r\n".join([*lines, ""]), "\n".join([*edited, ""])
    result = fold({"demo/_a.py": texts, "demo/a.txt": texts})
    assert result.folds() == {("CRLF", "LF"): (2 * 399, 2)}
    for path in "demo/_a.py", "demo/a.txt":
        assert [line[:9] for line in result.left(path)] == ["+extra = ", "-value300", "+value300"]


def test_lines_behind_a_finding_stay(fold):
    members = many("import one\n", "import two\n") | {"hook.pth": ("import one\n", "import two\n")}
    members |= {f"demo/d{n}.txt": members["hook.pth"] for n in range(COPIES)}
    result = fold(members)
    assert [f["member"] for f in whl.findings(result.wheel, "startup-code")] == ["hook.pth"]
    assert is_whole(result, "hook.pth")
    assert not result.left("demo/d0.txt")


def test_added_members_stay_deleted_ones_are_rows_and_own_code_comes_first(fold):
    paths = ["a/x.po", "b/tests/x.py", "c/_vendor/x.py", "d/_x.py"]
    members = {path: (f"a = {n}\n", f"a = {n}.5\n") for n, path in enumerate(paths)}
    members |= {f"d/_new{n}.py": (None, "import os\n") for n in range(COPIES)}
    result = fold(members | {"d/_gone.py": ("one\ntwo\n", None)})
    assert [path for path in result.rows if path in paths] == paths[::-1]
    assert result.left("d/_new0.py") == ["+import os"]
    assert "d/_gone.py" not in result.rows and "d/_gone.py" in result.text
    assert result.member("d/_gone.py")["folded"] == 2


def test_hidden_members_neither_fold_nor_vouch(fold, upgrade):
    members = many("x = one\n", "x = two\n")
    old, new = upgrade(*({path: texts[i] for path, texts in members.items()} for i in (0, 1)))
    wheel = whl.diff(old, new, "--fold", "--exclude=demo/_m[1-9].py")
    assert wheel["folds"] == [] and not any(member["folded"] for member in wheel["members"])


def generated(rng, prefix):
    """A module as (old line, new line) pairs, most of which hold a repeated edit."""
    lines = [("# Generated by tool 1.30.", "# Generated by tool 1.31."), ("import copy", None)]
    lines += [("import sys", "import sys"), (None, "import typing")]
    for number in range(25):
        name, size = f"{prefix}_{number}", rng.randrange(100)
        for line in (
            f"def {name}(value: @.str, size={size}):",
            f'    """Set {name}, an @.str of up to {size} letters."""',
            f"    if check(value, size, '{name}'):",
            f"        value = @.int(value) + {size}",
            f"        log_{number}(@.repr(value))",
            f"    return store(value, {size})",
        ):
            lines.append((line.replace("@", "builtins"), line.replace("@", "_builtins")))
        lines.append((f"{name}.kind = 'plain'", f'{name}.kind = "plain"'))
    return lines


def plant(rng, lines, serial):
    """Make one odd edit, and return the line that must be shown for it."""
    at = rng.randrange(4, len(lines))
    old, new = lines[at]
    indentation = new[: len(new) - len(new.lstrip())]
    kind = rng.choice(["word", "number", "indentation", "added", "removed"])
    if kind == "added":
        lines.insert(at, (None, f"{indentation}planted_{serial}()"))
        return "+" + lines[at][1]
    if kind == "removed":
        lines[at] = old, None
        return "-" + old
    if kind == "indentation":
        planted = rng.choice([new[4:] if indentation else " " + new, "    " + new])
    else:
        spot = rng.choice(list(re.finditer(r"\d+" if kind == "number" else r"[a-z]+", new + " #0")))
        odd = f"{1000 + serial}" if kind == "number" else f"odd{serial}"
        planted = new[: spot.start()] + odd + new[spot.end() :]
    lines[at] = old, planted
    return "+" + planted


@pytest.mark.parametrize("seed, option", enumerate(["-U3", "-U0", "-U1", "-U50"]))
def test_a_planted_edit_is_always_shown(fold, seed, option):
    rng, members, planted = random.Random(seed), {}, {}
    for number in range(70):
        path, lines = f"demo/_m{number}.py", generated(rng, f"f{number}")
        if number >= 10:
            planted[path] = plant(rng, lines, number)
        members[path] = ["".join(f"{p[i]}\n" for p in lines if p[i] is not None) for i in (0, 1)]
    result = fold(members, option)
    assert result.folds()["builtins", "_builtins"][0] > 2000
    for path, (_, new) in members.items():
        left = result.left(path)
        assert planted[path] in left if path in planted else not left
        if is_valid(new):
            assert len(left) <= 4, left


def is_valid(source):
    try:
        return bool(ast.parse(source))
    except SyntaxError:
        return False


def test_threads_and_white_space_options_and_the_patch(fold, upgrade):
    rng = random.Random(0)
    modules = {f"demo/_m{n}.py": generated(rng, f"f{n}") for n in range(12)}
    old, new = upgrade(
        *(
            {k: "".join(f"{p[i]}\n" for p in v if p[i] is not None) for k, v in modules.items()}
            for i in (0, 1)
        )
    )
    assert len({whl.text("diff", "--fold", f"--jobs={n}", old, new) for n in (1, 2, 7)}) == 1
    assert folded.fold(old, new, "-w").folds() == folded.fold(old, new).folds()
    patch = whl.text("diff", "--format=patch", old, new)
    assert whl.text("diff", "--format=patch", "--fold", old, new) == patch


def test_foldable_counts_the_folded_lines(upgrade):
    def module(name):
        return {"demo/_a.py": "".join(f"x{n} = {name}.get({n})\n" for n in range(50))}

    wheels = upgrade(module("one"), module("two"))
    assert whl.diff(*wheels)["foldable"] == 0
    assert whl.diff("--fold", *wheels)["foldable"] == 100
