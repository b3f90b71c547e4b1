"""Every binary of the real wheels, against readelf, macholib, pefile and nm."""

import zipfile
from pathlib import Path

import native_oracles
import pytest
import real_wheels
import whl

ORACLES = {
    b"\x7fELF": native_oracles.readelf,
    b"\xcf\xfa\xed\xfe": native_oracles.macholib,
    b"MZ\x90\x00": native_oracles.pe_file,
    b"!<ar": native_oracles.nm_index,
}
WITH_BINARIES = ("pip", "setuptools", "pillow", "numpy")


@pytest.mark.parametrize("wheel", real_wheels.WHEELS, ids=lambda path: path.stem)
def test_descriptions_agree_with_the_oracles(wheel):
    binaries = {}
    with zipfile.ZipFile(wheel) as archive:
        for member in archive.infolist():
            with archive.open(member) as file:
                if oracle := ORACLES.get(file.read(4)):
                    binaries[Path(archive.extract(member))] = oracle
    assert bool(binaries) == wheel.name.startswith(WITH_BINARIES)
    for path, facts in zip(binaries, native_oracles.ours(*binaries), strict=True):
        native_oracles.assert_agree(facts, binaries[path](path))
        path.unlink()


@pytest.mark.parametrize("platform", ["linux", "macos", "windows"])
def test_renamed_libraries_are_no_news_and_their_versions_are(platform):
    wheel = whl.diff(*real_wheels.PAIRS[f"pillow-{platform}"], "--stat")
    assert not whl.findings(wheel, "native-added", "native-disguised")
    for finding in whl.findings(wheel, "native-links"):
        assert not (finding["old"] or finding["new"]).startswith(("libjpeg", "libpng", "liblzma"))
    versions = {f["subject"]: (f["old"], f["new"]) for f in whl.findings(wheel, "vendored-version")}
    assert versions["libjpeg-turbo"] == ("3.0.3", "3.0.4")


def test_a_library_that_is_replaced_under_another_name():
    wheel = whl.diff(*real_wheels.PAIRS["numpy"], "--stat")
    assert not whl.findings(wheel, "native-disguised")
    added = [finding["member"] for finding in whl.findings(wheel, "native-added")]
    assert added == [
        "numpy.libs/libscipy_openblas64_-ff651d7f.so",
        "numpy/fft/_pocketfft_umath.cpython-311-x86_64-linux-gnu.so",
    ]
    (version,) = whl.findings(wheel, "vendored-version")
    assert version["message"] == "OpenBLAS 0.3.23.dev → 0.3.27"
