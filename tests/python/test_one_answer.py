"""Status, findings and exit code are the same by every route and in every format."""

import gzip
import html
import os
import re
from pathlib import Path

import git_views
import mkwheel
import pytest
import whl

FORMATS = ["text", "patch", "numstat", "json", "markdown", "html"]
LINUX, MAC, WINDOWS = (
    f"cp311-cp311-{name}" for name in ("manylinux2014_x86_64", "macosx_11_0_arm64", "win_amd64")
)
KINDS = {
    title: name
    for name, title in re.findall(
        r'X\(\w+, "(.*)", \w+, "(.*)"\)', (whl.ROOT / "src/report/finding.h").read_text()
    )
}
HOOK = {"hook.pth": "import demo\n"}
TWINS = {"{data}/purelib/demo/a.py": "x = 1\n", "{data}/data/lib/python/demo/a.py": "x = 2\n"}
SCRIPT = {"{dist-info}/entry_points.txt": "[console_scripts]\nsub/tool = demo:main\n"}


def wheel(version, members, tag="py3-none-any", **options):
    return {f"v/demo-{version}-{tag}.whl": {"members": members, **options}}


def matrix(version, **on_windows):
    members = {"demo/a.py": f"x = {version}\n"}
    odd = {name: text.replace("\n", "\r\n") for name, text in members.items()}
    odd |= {f"demo/{name}.py": text for name, text in on_windows.items()}
    return (
        wheel(version, members, LINUX) | wheel(version, members, MAC) | wheel(version, odd, WINDOWS)
    )


# The wheels before, the wheels after, and the status and the findings above "info" of the last.
CASES = {
    "a new start-up hook": (wheel(1, {}), wheel(2, HOOK), "changed", {"startup-code"}),
    "a first import": ({}, wheel(1, HOOK), "added", {"startup-code"}),
    "a repack": (wheel(1, {}), wheel(1, {}, year=2021), "repacked", set()),
    "a repack with an unsafe script": (
        wheel(1, SCRIPT),
        wheel(1, SCRIPT, year=2021),
        "changed",
        {"path-unsafe"},
    ),
    "another order of two members that land on one path": (
        wheel(1, TWINS),
        wheel(1, dict(reversed(TWINS.items()))),
        "changed",
        {"zip-ambiguous", "same-version"},
    ),
    "added beside an older version": (
        wheel(1, HOOK),
        wheel(1, HOOK) | wheel(2, HOOK),
        "changed",
        set(),
    ),
    "platforms that agree": (matrix(1), matrix(2), "changed", set()),
    "an outlier": (matrix(1), matrix(2, a="run()\n", b=""), "changed", {"platform-outlier"}),
}


def commit(wheels):
    for path in Path().glob("v/*.whl"):
        path.unlink()
    for path, options in wheels.items():
        mkwheel.build(path, **options)
    git_views.commit()


def history(before, after):
    git_views.new_repository()
    commit(before)
    commit(after)


def answer(report):
    findings = [(f["id"], f["member"], f["message"]) for f in report["findings"]]
    return report["status"], findings


def review_lines(text):
    """The lines that a reader is shown of the last wheel's notices and warnings."""
    overviews = [
        part for part in text.split("\ndiff --git") if re.search(r"\+\+\+ \S+\.whl\n", part)
    ]
    last = [part for part in overviews if "shown above" not in part][-1]
    return re.findall(r"(?m)^ +((?:warning|notice) .*)", last)


@pytest.mark.parametrize("case", CASES)
def test_every_route_and_format(case):
    before, after, status, ids = CASES[case]
    history(before, after)
    path = list(after)[-1]
    expected = whl.report("review")["wheels"][-1]
    serious = [finding for finding in expected["findings"] if finding["level"] != "info"]
    assert (expected["status"], {finding["id"] for finding in serious}) == (status, ids)

    commands = [["review"], ["review", "--", path], ["log", "-1"], ["log", "-1", "-p"]]
    if len(after) == 1:
        commands.append(
            ["diff", f"HEAD~:{next(iter(before))}" if before else os.devnull, f"HEAD:{path}"]
        )
    for verb, *rest in commands:
        assert answer(whl.report(verb, *rest)["wheels"][-1]) == answer(expected), rest
        for name in FORMATS:
            options = verb, f"--format={name}"
            text = whl.text(*options, "--fail-on=notice", *rest, status=int(bool(ids)))
            whl.text(*options, "--exit-code", *rest, status=int(status != "repacked"))
            if name in ("text", "markdown", "html"):
                text = html.unescape(text).replace("\\", "")
                assert all(title in text for title, known in KINDS.items() if known in ids)

    whl.git("config", "whl.allFindings", "true")
    reviewed = whl.text("review")
    lines = review_lines(reviewed)
    assert bool(lines) == bool(ids)
    pairs = {
        tuple(wheel[side] and wheel[side]["path"] for side in ("old", "new"))
        for wheel in whl.report("review")["wheels"]
    }
    both = ["--", f"*-{path.split('-', 2)[2]}"]
    for view, *command in [
        (git_views.piped, "diff", "HEAD~", "HEAD"),
        (git_views.piped, "diff", "HEAD~", *both),
        (git_views.piped, "diff", "--cached", "HEAD~"),
        (git_views.piped, "log", "-1", "-p", "--ext-diff"),
        (git_views.piped, "show", "--ext-diff", *both),
        (git_views.paged, "show"),
        (git_views.converted, "show"),
        (git_views.converted, "diff", "--no-ext-diff", "--no-renames", "HEAD~", "HEAD", "--", path),
        (git_views.paged, "log", "-1", "-p", *both),
    ]:
        text = view(*command)
        assert set(git_views.diffs(text)) <= pairs, command
        assert review_lines(text) == lines, command
        assert ("repacked" in text.lower()) == (status == "repacked"), command


@pytest.mark.parametrize(
    "case", ["a new start-up hook", "a repack with an unsafe script", "an outlier"]
)
def test_no_attribute_changes_the_answer(case):
    history(*CASES[case][:2])

    def answers():
        gates = [
            whl.run(whl.PROGRAM, "review", f"--format={name}", gate, status=None).returncode
            for name in FORMATS
            for gate in ("--exit-code", "--fail-on=notice", "--fail-on=warning")
        ]
        texts = whl.text("review"), git_views.piped("diff", "HEAD~"), git_views.paged("show")
        return (
            gates,
            list(map(answer, whl.report("review")["wheels"])),
            list(map(review_lines, texts)),
        )

    whl.git("config", "whl.allFindings", "true")
    expected = answers()
    for attributes in "whl-detail=summary", "whl-detail=stat whl-fold", "whl-exclude=* -diff":
        Path(".gitattributes").write_text(f"*.whl {attributes}\n")
        whl.git("add", ".")
        whl.git("commit", "-q", "--amend", "--no-edit")
        assert answers() == expected, attributes


def test_json_has_what_text_shows():
    old = {"demo/x.gz": gzip.compress(b"a\n"), "demo/run.sh": "#!/bin/sh\na\n"}
    new = {"demo/x.gz": gzip.compress(b"a\nFIRST\n"), "demo/run.sh": "#!/bin/sh\na\n#\0\nSECOND\n"}
    history(wheel(1, old), wheel(2, new))
    for name in "text", "json", "markdown", "html":
        text = whl.text("review", f"--format={name}")
        assert "FIRST" in text and "SECOND" in text, name


@pytest.mark.parametrize(("folder", "shown"), [("v/", False), ("../v/", False), ("w/", True)])
def test_attributes_of_a_revision_go_by_its_path(folder, shown):
    history({}, wheel(1, {"a.py": "OLD\n"}) | wheel(2, {"a.py": "NEW\n"}))
    whl.run("cp", "-r", "v", "w")
    Path(".gitattributes").write_text("/v/** whl-detail=summary\n")
    git_views.commit()
    sides = (f"HEAD:{folder}demo-{version}-py3-none-any.whl" for version in (1, 2))
    assert ("+NEW" in whl.text("diff", *sides, cwd="v")) == shown


def test_a_shared_change_has_one_row_in_the_pager_as_in_a_review():
    history(matrix(1), matrix(2))
    whl.git("config", "whl.detail", "stat")
    assert whl.text("review").count("demo/a.py") == git_views.paged("show").count("demo/a.py") == 1


def test_the_driver_reads_each_sibling_once(tmp_path):
    tags = [f"cp3{minor}-none-any" for minor in range(8)]
    history({}, {k: v for tag in tags for k, v in wheel(1, {"a.py": tag}, tag).items()})
    trace = tmp_path / "trace"
    text = git_views.piped("diff", "HEAD~", "HEAD", env=os.environ | {"GIT_TRACE": str(trace)})
    assert text.count("platform outlier") == len(tags)
    # The first driver reads them all for the outliers; each later one, only its nearest.
    assert trace.read_text().count("git cat-file") == len(tags)
    assert not os.listdir(os.environ["TMPDIR"])
