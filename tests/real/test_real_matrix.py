"""A real upgrade on three platforms, in one commit."""

import shutil
import zipfile

import real_wheels
import whl

PAIRS = [pair for name, pair in real_wheels.PAIRS.items() if name.startswith("pillow-")]


def python_source(path):
    with zipfile.ZipFile(path) as archive:
        names = [name for name in archive.namelist() if name.endswith((".py", ".pyi"))]
        return {name: archive.read(name).replace(b"\r\n", b"\n") for name in names}


def test_three_wheels_are_paired_and_their_python_changes_read_once():
    whl.git("init", "-q")
    for side in 0, 1:
        whl.git("rm", "-q", "--ignore-unmatch", "*.whl")
        for pair in PAIRS:
            shutil.copy(pair[side], ".")
        whl.git("-c", "core.compression=0", "add", "-A")
        whl.git("commit", "-qm", "pillow")

    wheels = whl.report("review", "--stat")["wheels"]
    assert len(wheels) == 3
    assert {(w["old"]["path"], w["new"]["path"]) for w in wheels} == {
        (old.name, new.name) for old, new in PAIRS
    }

    olds, news = zip(*([python_source(path) for path in pair] for pair in PAIRS), strict=True)
    text = whl.text("review")
    changed = [name for name in news[0] if name in olds[0] and olds[0][name] != news[0][name]]
    assert len(changed) > 50
    for name in changed:
        variants = {(old[name], new[name]) for old, new in zip(olds, news, strict=True)}
        assert text.count(f"\n+++ b/pillow.whl/{name}\n") == len(variants), name

    differing = {name for new in news for name in new if len({n.get(name) for n in news}) > 1}
    named = {f["subject"] for wheel in wheels for f in whl.findings(wheel, "platform-outlier")}
    assert named == differing
