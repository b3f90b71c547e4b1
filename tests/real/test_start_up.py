"""Whatever a real Python newly runs as it starts was warned of."""

import io
import os
import random
import zipfile
from pathlib import Path

import mkwheel
import pytest
import real_pythons
import whl

pytestmark = pytest.mark.usefixtures("fetched")


@pytest.fixture(scope="module")
def fetched():
    real_pythons.fetch()


def warned(old, new):
    return bool(whl.findings(whl.diff(old, new), "startup-code"))


SITE_RUNS = """
import ran, site, zipfile
answer = []
for number, wheel in enumerate(question):
    folder = f"site-{sys.version_info[1]}-{number}"
    zipfile.ZipFile(wheel).extractall(folder)
    ran.seen = []
    try:
        site.addsitedir(folder)
    except UnicodeDecodeError:
        pass
    answer.append(ran.seen)
"""


def random_hooks(chance):
    starts = [b"", b"", b" ", b"\t", b"\f", b"#", b"#\f", b"#\x1c", b"x\r", b"\xef\xbb\xbf"]
    starts += [text.encode() for text in ("\xa0", "#\x85", "#\u2028", "\u3000")]

    def lines(*forms):
        line = (chance.choice(starts) + chance.choice(forms) % chance.randrange(2) for _ in "12")
        return b"\n".join(list(line)[: chance.randint(0, 2)])

    hooks = {name: lines(b"import ran; ran.f%d()", b"import\tran;ran.f%d()") for name in "ab"}
    hooks = {f"{name}.pth": text for name, text in hooks.items()}
    hooks[chance.choice(["a.start", "a.start", "A.start", "b.start"])] = lines(
        b"ran:f%d", b"\xff%d"
    )
    return hooks


def test_pth_and_start_files():
    Path("ran.py").write_text("def __getattr__(name): return lambda: seen.append(name)\n")
    chance = random.Random(14)
    wheels = []
    for number in range(150):
        old = {name: text for name, text in random_hooks(chance).items() if chance.random() < 0.6}
        new = old | dict([chance.choice(list(random_hooks(chance).items()))])
        new.pop(chance.choice(["a.start", "b.start", ""]), None)
        for version, members in ("1.0", old), ("1.1", new):
            wheels.append(mkwheel.build(f"{number}/demo-{version}-py3-none-any.whl", members))
    runs = [real_pythons.ask(version, SITE_RUNS, wheels) for version in real_pythons.PYTHONS]
    news = quiet = 0
    for at in range(0, len(wheels), 2):
        newly_ran = any(set(seen[at + 1]) - set(seen[at]) for seen in runs)
        warning = warned(*wheels[at : at + 2])
        assert warning or not newly_ran, wheels[at]
        news += newly_ran
        quiet += not warning
    assert news > 20 and quiet > 40


PAYLOAD = "import posix; posix.write(1, b'RAN')\n"


def zipped(name):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr(name, PAYLOAD)
    return data.getvalue()


def reaches(version):
    """Wheels whose payload may run, though no program names it."""
    data, lib = "{data}/data", f"{{data}}/data/lib/python{version}"
    archive = lib.removesuffix(version) + version.replace(".", "") + ".zip"
    commands = "[console_scripts]\nre.py = demo:main\n"
    elsewhere = {f"{data}/x/lib/python{version}/encodings/__init__.py": PAYLOAD}
    places = ["sitecustomize.py", "usercustomize/__init__.py", "nt.py", "_wmi.py", "readline.py"]
    places += [f"{lib}/{name}.py" for name in ("sitecustomize", "encodings/aliases", "pkgutil")]
    places += [f"{lib}/site-packages/a.pth", f"{lib}/lib-dynload/sitecustomize.py"]
    places += [f"{archive}/encodings/__init__.py", "{data}/scripts/re.py", f"{data}/bin/enum.py"]
    return [{place: PAYLOAD} for place in places] + [
        {archive: zipped("encodings/__init__.py")},
        {"a.start": "demo:main", "demo.py": PAYLOAD},
        {"a.pth": "demo/hooks", "demo/hooks/sitecustomize.py": PAYLOAD},
        {"a.pth": "demo/a.egg", "demo/a.egg": zipped("sitecustomize.py")},
        {"{dist-info}/entry_points.txt": commands, "demo.py": PAYLOAD},
        {f"{data}/bin/python{version}._pth": f"../x/lib/python{version}", **elsewhere},
        {
            f"{data}/pyvenv.cfg": "home = x/bin",
            f"{data}/x/lib/python{version}/os.py": "",
            **elsewhere,
        },
    ]


INSTALL = """
from pip._internal.locations import get_scheme
from pip._internal.operations.install.wheel import install_wheel
answer = None
for wheel, prefix in question:
    install_wheel("demo", wheel, get_scheme("demo", prefix=prefix), "demo", False, False)
"""


def light_copy(python, prefix):
    """An installation of links. pip replaces a link, and does not write through it."""
    library = Path("lib", python.name)
    folders = ["bin", library, library / "encodings", library / "lib-dynload"]
    for folder in [*folders, library / "site-packages"]:
        (prefix / folder).mkdir(parents=True)
    for folder in folders[1:]:
        for path in (python.parents[1] / folder).iterdir():
            if not (prefix / folder / path.name).exists():
                (prefix / folder / path.name).symlink_to(path)
    (prefix / "bin/tool").write_text("import re\n")


@pytest.mark.parametrize("version", real_pythons.PYTHONS)
def test_all_that_a_wheel_can_reach(version):
    python = real_pythons.python(version)
    cases = [
        (mkwheel.build(f"{n}/demo-1.0-py3-none-any.whl", members), Path(f"{n}/prefix").absolute())
        for n, members in enumerate(reaches(version))
    ]
    Path("python").write_bytes(python.read_bytes())
    Path("python").chmod(0o755)
    for _, prefix in cases:
        light_copy(python, prefix)
        os.link("python", prefix / "bin" / python.name)
    real_pythons.ask(version, INSTALL, cases)
    ran = 0
    for wheel, prefix in cases:
        command = prefix / "bin" / python.name, "-B", "-i", "bin/tool"
        if b"RAN" in whl.run(*command, cwd=prefix, status=None).stdout:
            ran += 1
            assert warned(None, wheel), zipfile.ZipFile(wheel).namelist()
    assert ran >= 14
