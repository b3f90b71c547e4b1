"""The man page and the shell completions against the program's own tables."""

import os
import pty
import re
import select
import shutil

import pytest
import whl
from mkwheel import build

PAGE = whl.ROOT / "docs/git-whl.1"
COMPLETION = whl.ROOT / "scripts/completion"


def source(path):
    return (whl.ROOT / "src" / path).read_text()


@pytest.fixture(scope="module")
def manual():
    text = whl.run("mandoc", "-Tascii", "-Owidth=1000", PAGE).stdout.decode()
    return re.sub(".\b", "", text)


def test_the_page_is_clean():
    complaints = whl.run("mandoc", "-Tlint", PAGE, status=None).stdout.decode().splitlines()
    # Whether git's own pages are installed is no property of ours.
    assert [line for line in complaints if "referenced manual not found" not in line] == []


def test_the_page_has_every_command_and_exactly_the_options(manual):
    commands = re.findall(r"(?m)^  ([a-z]+) ", whl.text("-h"))
    assert len(commands) >= 9
    assert commands == re.findall(r"(?m)^\.It Cm ([a-z]+)", PAGE.read_text().split("\n.Sh ")[4])
    offered = set()
    for command in commands:
        for letter, name in re.findall(
            r"(?m)^  (?:(-.), )?--(?:\[no-\])?([a-z-]+)", whl.text(command, "-h")
        ):
            offered.add(name)
            assert not letter or re.search(rf"(?m)^ +{letter}( \w+)?, --{name}\b", manual)
    assert offered == set(re.findall(r'\[OPTION_\w+\] = \{"([a-z-]+)"', source("run/options.c")))
    items = "\n".join(re.findall(r"(?m)^\.It Fl .*", PAGE.read_text()))
    assert set(re.findall(r"Fl -([a-z-]+)", items)) - {"no-color"} == offered


def test_the_page_has_every_key_attribute_and_finding(manual):
    table = source("run/options.c")
    names = re.findall(r'\.(?:config_key|attribute) = "([^"]+)"', table)
    names += re.findall(r'X\(\w+, "([a-z-]+)"', source("report/finding.h"))
    assert len(names) > 50
    assert [name for name in names if not re.search(rf"{re.escape(name)}\b", manual)] == []


def test_the_page_has_the_default_of_every_limit(manual):
    header = source("base/limits.h")
    keys = dict(re.findall(r"uint64_t (\w+); +/\* (whl\.\w+)", header))
    defaults = re.findall(r"\.(\w+) = (\d+)(?:ULL)?(?: << (\d+))?,", header)
    assert len(defaults) == len(keys) > 0
    for field, number, shift in defaults:
        unit = {"": "", "10": "k", "20": "m", "30": "g"}[shift]
        assert f"{keys[field]} ({number}{unit})" in manual


# What is typed before the tab, and what the line holds after it.
CASES = [
    ("rev", "review "),
    ("review --cac", "review --cached "),
    ("review --for", "review --format="),
    ("log -p --format=ma", "log -p --format=markdown "),
    ("diff --color=al", "diff --color=always "),
    ("diff --no-fol", "diff --no-fold "),
    ("diff --cac", "diff --cac"),
    ("install --no-p", "install --no-pager "),
    ("review main...top", "review main...topic "),
    ("log --project=de", "log --project=demo "),
    ("diff dem", "diff demo-1-py3-none-any.whl "),
    ("ls oth", "ls other_lib "),
    ("diff other-lib==1", "diff other-lib==1.5 "),
    ("cat other_lib p", "cat other_lib pkg/"),
    ("blame --format=json other_lib==1.5 pkg/o", "blame --format=json other_lib==1.5 pkg/old.py "),
    ("cat other_lib pkg/tw", r"cat other_lib pkg/two\ words.py "),
    ("ls other_lib -- pkg/n", "ls other_lib -- pkg/new.py "),
    ("log main -- pkg/n", "log main -- pkg/new.py "),
    ("review --member=pkg/n", "review --member=pkg/new.py "),
    ("grep text top", "grep text topic "),
]

# Each makes Ctrl-G print the line and clear it.
SHELLS = {
    "bash": (
        ["bash", "--norc", "-i"],
        ". /usr/share/bash-completion/bash_completion; "
        """bind -x '"\\C-g": echo "<<$READLINE_LINE>>"; READLINE_LINE='""",
    ),
    "zsh": (
        ["zsh", "-fi"],
        "fpath=($HOME/zsh $fpath); autoload -U compinit; compinit -uD; "
        'show() { print -r "<<$BUFFER>>"; BUFFER= }; zle -N show; bindkey -e; bindkey ^G show',
    ),
}


def read_until(terminal, pattern):
    seen = b""
    while not (found := re.search(pattern, seen)):
        assert select.select([terminal], [], [], 30)[0], seen
        seen += os.read(terminal, 4096)
    return found


@pytest.mark.parametrize("shell", SHELLS)
def test_completion_in_a_real_shell(shell):
    home = os.environ["HOME"]
    for name, target in (
        ("bash", f"{home}/.local/share/bash-completion/completions/git-whl"),
        ("zsh", f"{home}/zsh/_git-whl"),
    ):
        os.makedirs(os.path.dirname(target))
        shutil.copy(COMPLETION / f"git-whl.{name}", target)
    whl.git("init", "-qb", "main")
    shutil.copy(os.devnull, "demo-1-py3-none-any.whl")
    for version, members in ("1.5", ["old.py"]), ("2.0", ["new.py", "two words.py"]):
        shutil.rmtree("v", ignore_errors=True)
        build(f"v/other_lib-{version}-py3-none-any.whl", {f"pkg/{name}": "" for name in members})
        whl.git("add", ".")
        whl.git("commit", "-qm", version)
    whl.git("branch", "topic")

    command, preparation = SHELLS[shell]
    pid, terminal = pty.fork()
    if not pid:
        os.environ.pop("XDG_DATA_HOME", None)
        os.execvp(command[0], command)
    try:
        os.write(terminal, f"{preparation}; PS1=ready$((1+1))\n".encode())
        read_until(terminal, b"ready2")
        for program in "git whl", "git-whl":
            for typed, expected in CASES:
                os.write(terminal, f"{program} {typed}\t\a".encode())
                line = read_until(terminal, rb"<<(.*?)>>")[1].decode()
                assert line == f"{program} {expected}"
    finally:
        os.close(terminal)
        os.waitpid(pid, 0)
