"""New powers in the real wheels: the calls against `ast`, and how little the upgrades say."""

import gc
import re
import zipfile

import calls_oracle
import pytest
import whl
from real_wheels import PAIRS

# A source with none of these words is not parsed, which takes CPython far longer than us.
WORDS = re.compile(
    rb"exec|eval|subprocess|system|popen|spawn|startfile|\bpty|socket|urllib|http\.client|httpx"
    rb"|asyncio|ftplib|smtplib|xmlrpc|requests|pickle|marshal|runpy|ctypes"
)
IDS = "calls-process calls-network calls-eval reads-secrets new-host encoded-blob acts-on-import"

# The other pairs have none.
NEWS = {
    "requests": {("new-host", "github.com")},
    "pip": {("calls-eval", "eval")},
    "setuptools": {
        ("calls-process", "subprocess.check_call"),
        ("calls-process", "subprocess.check_output"),
        ("reads-secrets", "os.environ"),
        ("new-host", "validate-pyproject.readthedocs.io"),
    },
    "django": {("calls-eval", "pickle.loads"), ("new-host", "chromedevtools.github.io")},
}


@pytest.fixture
def _no_collection():
    gc.disable()  # searching syntax trees for cycles is slow, and they have none
    yield
    gc.enable()


@pytest.mark.usefixtures("_no_collection")
def test_the_calls_are_those_of_ast():
    sources = {}
    for wheel in (wheel for pair in PAIRS.values() for wheel in pair):
        with zipfile.ZipFile(wheel) as archive:
            sources |= {archive.read(n): n for n in archive.namelist() if n.endswith(".py")}
    total = 0
    for (source, name), ours in zip(sources.items(), calls_oracle.probe(sources), strict=True):
        theirs = calls_oracle.expected(source) if WORDS.search(source) else []
        assert calls_oracle.agree(ours, theirs), (name, ours, theirs)
        total += len(theirs)
    assert total > 500


@pytest.mark.parametrize("name", PAIRS)
def test_an_honest_upgrade_says_little(name):
    wheel = whl.diff(*PAIRS[name])
    found = whl.findings(wheel, *IDS.split(), "runs-decoded")
    assert {(finding["id"], finding["subject"]) for finding in found} == NEWS.get(name, set())
    assert [note for note in wheel["notes"] if note.startswith("Calls")] == []
