"""Real wheels that hold wheels, and real bundles of certificates."""

import base64
import hashlib
import io
import re
import zipfile

import whl
from real_releases import release


def releases(project, *versions):
    return [release(f"{project}-{version}-py3-none-any.whl") for version in versions]


def test_virtualenv_reads_as_an_upgrade_of_the_pip_inside():
    wheels = releases("virtualenv", "20.26.3", "20.29.1")
    paths = [f"virtualenv/seed/wheels/embed/pip-{v}-py3-none-any.whl" for v in ("24.1", "24.3.1")]
    old, new = (
        zipfile.ZipFile(io.BytesIO(zipfile.ZipFile(wheel).read(path)))
        for wheel, path in zip(wheels, paths, strict=True)
    )
    differing = {
        f"{paths[1]}!/{name}"
        for name in set(old.namelist()) & set(new.namelist())
        if old.read(name) != new.read(name)
    }
    (archive,) = (m for m in whl.diff(*wheels)["members"] if m["new_path"] == paths[1])
    assert {m["new_path"] for m in archive["members"] if m["status"] == "changed"} == differing
    assert "pip 24.1 → 24.3.1" in whl.text("diff", "--detail=summary", *wheels)


def test_certifi_names_the_roots_that_came_and_went():
    def roots(wheel):
        text = zipfile.ZipFile(wheel).read("certifi/cacert.pem").decode()
        found = re.findall(r'(?s)# Label: "(.*?)".*?CERTIFICATE-----(.*?)-----END', text)
        return {(name, hashlib.sha256(base64.b64decode(body)).hexdigest()) for name, body in found}

    wheels = releases("certifi", "2024.2.2", "2024.8.30")
    old, new = map(roots, wheels)
    found = whl.findings(whl.diff(*wheels), "trust-roots")
    assert {(f["subject"], f["new"]) for f in found if f["new"]} == new - old != set()
    assert {(f["subject"], f["old"]) for f in found if f["old"]} == old - new != set()
