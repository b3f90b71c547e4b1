"""The commands of docs/ci.md, run on a checkout that is shaped as each forge shapes it."""

import os
import re
from pathlib import Path

import git_views
import mkwheel
import pytest
import whl

HOOK = {"hook.pth": "import demo\n"}


def run_recipe(heading, status, **variables):
    """With no variables but the recipe's own and those given. The installers only want a URL."""
    page = (whl.ROOT / "docs/ci.md").read_text()
    recipe = re.search(rf"### {heading}\n.*?```yaml\n(.*?)```", page, re.S)[1]
    assert "${{" not in recipe
    recipe = re.sub(r"\n {10}", " ", recipe)
    commands = re.findall(r"(?m)^ +- (?:run: (?:> )?|(?!uses:))(.*)", recipe)
    variables |= re.findall(r"(?m)^ +([A-Z_]+): (\S+)", recipe)
    installers = 'pip() { [[ $2 == https://*.whl#sha256=* ]]; }; pipx() { pip "$@"; }'
    script = "\n".join([installers, *commands])
    whl.run("bash", "-euc", script, env=os.environ | variables, status=status)


def upgrade(project, members):
    os.remove(f"{project}-1-py3-none-any.whl")
    mkwheel.build(f"{project}-2-py3-none-any.whl", members)
    git_views.commit()


@pytest.fixture(params=[{}, HOOK], ids=["harmless", "hook"])
def status(request):
    """A request of two commits, whose target has since gained a hook of its own."""
    whl.git("init", "-q", "-b", "main")
    for project in "requested", "merged":
        mkwheel.build(f"{project}-1-py3-none-any.whl", {})
    git_views.commit()
    whl.git("checkout", "-q", "--detach")
    upgrade("requested", request.param)
    git_views.commit()
    whl.git("update-ref", "refs/request/head", "HEAD")
    whl.git("checkout", "-q", "main")
    upgrade("merged", HOOK)
    whl.git("checkout", "-q", "--detach")
    whl.git("merge", "-q", "--no-edit", "refs/request/head")
    whl.git("update-ref", "refs/request/merge", "HEAD")
    return int(bool(request.param))


def check_out(ref):
    """Both forges fetch into an empty repository, and leave HEAD detached."""
    origin = os.getcwd()
    whl.git("init", "-q", "../job")
    os.chdir("../job")
    whl.git("fetch", "-q", origin, "refs/heads/*:refs/remotes/origin/*", f"{ref}:refs/job")
    whl.git("checkout", "-q", "refs/job")


def assert_only_the_request(report):
    text = Path(report).read_text()
    assert "requested" in text and "merged-" not in text


def test_github(status):
    check_out("refs/request/merge")
    run_recipe("GitHub Actions", status, GITHUB_BASE_REF="main", GITHUB_STEP_SUMMARY="../summary")
    assert_only_the_request("../summary")


@pytest.mark.parametrize("ref", ["head", "merge"])
def test_gitlab(status, ref):
    base = whl.git("merge-base", "main", "refs/request/head").strip()
    target = whl.git("rev-parse", "main").strip() if ref == "merge" else ""
    check_out(f"refs/request/{ref}")
    run_recipe(
        "GitLab CI",
        status,
        CI_MERGE_REQUEST_DIFF_BASE_SHA=base,
        CI_MERGE_REQUEST_TARGET_BRANCH_SHA=target,
    )
    assert_only_the_request("wheels.html")
