"""What is said of several wheels at once: the table, a release's grid, and a history's entries."""

import re
from pathlib import Path

import mkwheel
import pytest
import whl

HOOK = {"hook.pth": "import os\n"}
PLATFORMS = "linux_x86_64", "win_amd64"


def commit(wheels):
    """Replace all wheels by these, each a file name and its members."""
    whl.git("init", "-q")
    for path in Path().glob("*.whl"):
        path.unlink()
    for name, members in wheels.items():
        mkwheel.build(name, members)
    whl.git("add", "-A")
    whl.git("commit", "-qm", "wheels")


def tables(output):
    """The rows of each table above the first wheel, as lists of cells."""
    blocks = output.split("\n", 1)[1].split("\ndiff --git")[0].split("\n\n")
    return [[re.split(" {2,}", row.strip()) for row in block.splitlines()] for block in blocks]


def test_the_table_fits_adds_up_and_starts_with_the_worst():
    long, version = "a_very_long_name_" * 5 + "z", "1.0.0a20240101000000"
    commit(
        {f"{long}-{version}1-py3-none-any.whl": {"a.py": "x = 1\n"}, "z-1-py3-none-any.whl": {}},
    )
    commit(
        {
            f"{long}-{version}2-py3-none-any.whl": {"a.py": "# Why.\nx = 2\n"},
            "z-2-py3-none-any.whl": HOOK,
        }
    )
    output = whl.text("review")
    assert max(map(len, output.split("\ndiff --git")[0].splitlines())) <= 100
    headings, worst, other, total = tables(output)[0]
    assert headings == ["Project", "Old", "New", "Members", "Lines", "Code", "Findings"]
    assert worst[0] == "z" and worst[6].startswith("1 warning")
    assert other[0].endswith("…") and long.startswith(other[0][:-1])
    members = [m for wheel in whl.report("review")["wheels"] for m in wheel["members"]]
    added, deleted = (sum(m[key] for m in members) for key in ("added", "deleted"))
    code = sum(m["roles"]["code"] for m in members if not m["new_path"].endswith("RECORD"))
    assert total[:4] == ["Total", str(len(members)), f"+{added} -{deleted}", str(code)]
    assert 3 <= code < added + deleted

    accepted = tables(whl.text("review", "--accept=startup-code"))[0]
    assert "warning" not in str(accepted) and "1 accepted" in accepted[-1][-1]


@pytest.fixture
def matrix():
    """Python 3.9 goes, 3.11 comes, and one wheel gains a hook."""
    for version, pythons in (1, ["cp39", "cp310"]), (2, ["cp310", "cp311"]):
        wheels = {
            f"demo-{version}-{python}-{python}-{platform}.whl": {"demo/a.py": f"v = {version}\n"}
            for python in pythons
            for platform in PLATFORMS
        }
        if version == 2:
            wheels["demo-2-cp310-cp310-win_amd64.whl"] |= HOOK
        commit(wheels)


@pytest.mark.usefixtures("matrix")
def test_a_release_has_one_row_and_a_grid():
    (_, row), grid = tables(whl.text("review"))[:2]
    assert row[:3] == ["demo", "1", "2"] and row[6].startswith("1 warning (runs at start-up)")
    assert grid[0][-2:] == ["cp310", "cp311"]
    assert [(cells[0], cells[-2]) for cells in grid[1:]] == [
        ("linux_x86_64", "changed"),
        ("win_amd64", "warning"),
    ]
    assert "| `win_amd64` |" in whl.text("review", "--format=markdown")
    page = whl.text("review", "--format=html")
    number = re.search(r'<a href="#w(\d)">warning</a>', page)[1]
    assert re.search(rf'(?s)id="w{number}">.{{0,300}}2__cp310-cp310-win_amd64', page)


@pytest.mark.usefixtures("matrix")
def test_a_release_has_one_entry_in_a_history():
    entry = whl.text("log", "-n1")
    assert len(re.findall(r"(?m)^    demo ", entry)) == entry.count("Files changed") == 1
    assert re.search(r"win_amd64 .*warning", entry) and "hook.pth" in entry


def test_a_history_of_some_members_has_their_rows_and_findings():
    commit({"demo-1-py3-none-any.whl": {"a.py": "1\n"}})
    commit({"demo-2-py3-none-any.whl": {"a.py": "2\n"} | HOOK})
    of_code, of_hook = (whl.text("log", "-n1", "--", glob) for glob in ("a.py", "*.pth"))
    assert "CHANGED  a.py +1 -1" in of_code and "hook.pth" not in of_code
    assert "outside the member globs, 1 of them at the level warning" in of_code
    assert "runs at start-up" in of_hook and "a.py" not in of_hook


@pytest.mark.usefixtures("matrix")
@pytest.mark.parametrize("format_name", ["text", "markdown", "html"])
def test_findings_of_the_set_stand_above_the_wheels(format_name):
    whl.git("rm", "-q", "demo-2-cp311-cp311-win_amd64.whl")
    (finding,) = whl.report("review", "--cached")["findings"]
    assert finding["id"] == "platform-gap" and finding["targets"]
    output = whl.text("review", "--cached", f"--format={format_name}")
    places = [output.index(text) for text in ("Review of the set", finding["message"], "DELETED")]
    assert places == sorted(places)
