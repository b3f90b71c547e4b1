"""check against the newest pip, on seeded random sets and on real ones."""

import hashlib
import os
import random
import shutil
from pathlib import Path

import houses
import pytest
import real_pythons
import real_wheels
from houses import LINUX, MAC, PURE, WINDOWS, check, wheel

# pip evaluates markers for the Python that runs it, whatever --platform says; so it is told.
PIP = """
import os
from pip._internal.cli.main import main
from pip._vendor.packaging import markers
own, answer = markers.default_environment(), []
quietly = ["--isolated", "--no-index", "--no-cache-dir", "-qqq"]
main([*question[0][1], *quietly, "--no-deps"])  # imports all of pip, once
for environment, arguments in question:
    if not os.fork():
        markers.default_environment = lambda: {**own, **environment}
        os._exit(main([*arguments, *quietly]))
    answer.append(os.wait()[1] == 0)
"""
SYSTEMS = {
    "manylinux_x86_64": (
        "posix",
        "linux",
        "Linux",
        "x86_64",
        "manylinux_2_28_x86_64 manylinux2014_x86_64",
    ),
    "macosx_arm64": ("posix", "darwin", "Darwin", "arm64", "macosx_14_0_arm64"),
    "win_amd64": ("nt", "win32", "Windows", "AMD64", "win_amd64"),
}
VARIABLES = "os_name", "sys_platform", "platform_system", "platform_machine"


def download(target, folder, *requirements):
    """A question for PIP."""
    python, platform = target.split("-")
    *values, platforms = SYSTEMS[platform]
    version = f"3.{python[3:].rstrip('t')}"
    environment = dict(zip(VARIABLES, values, strict=True))
    environment |= {"python_version": version, "python_full_version": f"{version}.0"}
    arguments = ["download", "-f", folder, "-d", f"{folder}-{target}", "--only-binary=:all:"]
    arguments += [f"--python-version={version}", f"--abi={python}", "--implementation=cp"]
    arguments += [f"--platform={name}" for name in platforms.split()]
    return environment, [*arguments, *requirements]


def failing_targets(result):
    return {target for finding in result["findings"] for target in finding["targets"]}


TARGETS = {
    "cp312-manylinux_x86_64": [
        LINUX,
        "cp39-abi3-manylinux_2_28_x86_64",
        "py3-none-manylinux1_x86_64",
    ],
    "cp312-macosx_arm64": [MAC, "cp38-abi3-macosx_10_9_universal2"],
    "cp312-win_amd64": [WINDOWS, "cp312-none-win_amd64"],
    "cp39-win_amd64": ["cp39-cp39-win_amd64", "cp37-abi3-win_amd64"],
    "cp313t-manylinux_x86_64": ["cp313-cp313t-manylinux_2_28_x86_64"],
}
MARKERS = [
    "sys_platform == 'win32'",
    "os_name != 'nt' and platform_machine in 'x86_64 AMD64'",
    "python_version < '3.10'",
    "'3.12' <= python_version or platform_system == 'Darwin'",
    "python_full_version >= '3.13'",
    "extra == 'x'",
    "extra == 'x' and 'linux' in sys_platform",
    "implementation_name == 'pypy'",
]


def random_set(rng, folder):
    """`app` has a wheel for each target and leads to all that may be needed."""
    targets = rng.sample(sorted(TARGETS), 3)
    names, options = ["app"], {"folder": folder}
    for number, name in enumerate(names):
        requires = []
        for _ in range(rng.randint(name == "app", 2) if len(names) < 6 else 0):
            names.append(f"p{len(names)}")
            version = rng.choice(["", "", ">=1", "~=1.2", "==1.*", "<2,!=1.1"] * 3 + [">1.5"])
            marker = rng.choice([""] * 6 + [f"; {text}" for text in MARKERS])
            if "extra" in marker and name == "app":
                marker = ""
            requires.append(f"{names[-1].upper()}[x]{version}{marker}")
        tags = {rng.choice(TARGETS[t]) for t in targets if rng.random() < 0.85}
        if name == "app":
            tags = {TARGETS[target][0] for target in targets}
        elif rng.random() < 0.5:
            tags = {PURE}
        python = ">=3.10" if number and rng.random() < 0.15 else None
        for tag in sorted(tags):
            wheel(f"{name}-1.5", *requires, tag=tag, python=python, **options)
    return targets


def test_random_sets_against_pip_download():
    cases = []
    for seed in range(int(os.environ.get("WHL_SEEDS", 25))):
        folder = f"set{seed}"
        targets = random_set(random.Random(seed), folder)
        while True:
            result = check(folder)
            (house,) = result["sets"]
            # What nothing asks for would be there for its own sake, and pip is only asked for app.
            unasked = {p["name"] for p in house["projects"] if not p["needed_by"]} - {"app"}
            if not unasked:
                break
            for path in Path(folder).glob(f"{min(unasked)}-*"):
                path.unlink()
        assert set(targets) <= set(house["targets"]), seed
        failing = failing_targets(result)
        cases += [(seed, t, t not in failing, download(t, folder, "app")) for t in targets]
    answers = real_pythons.ask("3.11", PIP, [case[3] for case in cases])
    assert [case[:3] for case, ok in zip(cases, answers, strict=True) if case[2] != ok] == []
    assert len(cases) / 6 < sum(answers) < len(cases) * 5 / 6


VERSIONS = ["1", "1.0.0", "1.0.1", "1.1a1", "1.1.dev2", "1.1", "1.1+x.1", "1.1.post1"]
VERSIONS += ["1.1.post1.dev1", "1.10", "2rc1", "2", "1!1.1"]
BOUNDS = ["1", "1.0", "1.1", "1.1a1", "1.1.post0", "2.0", "1!1"]


def test_specifiers_against_pips_library():
    specifiers = [f"{op}{bound}" for op in ("==", "!=", "<", "<=", ">", ">=") for bound in BOUNDS]
    specifiers += ["~=1.0", "~=1.0.0", "~=1.1a1", "~=1!1.0"]
    specifiers += ["==1.*", "==1.0.*", "!=1.1.*", "==1.1+x.1", "===1.1"]
    for number, version in enumerate(VERSIONS):
        wheel(f"lib{number}-{version}")
    requirements = {
        f"lib{number}{specifier}": (specifier, version)
        for number, version in enumerate(VERSIONS)
        for specifier in specifiers
    }
    wheel("app-1", *requirements)
    program = "from pip._vendor.packaging.specifiers import Specifier\n"
    program += (
        "answer = [t for t, (s, v) in question.items() if not Specifier(s).contains(v, True)]"
    )
    unmet = {finding["new"] for finding in check("vendor")["findings"]}
    assert unmet == set(real_pythons.ask("3.11", program, requirements))


def test_random_locks_against_require_hashes():
    cases = []
    for seed in range(16):
        rng, folder = random.Random(seed), f"set{seed}"
        lines = []
        for name in "a_b", "c":
            path = wheel(f"{name}-1.0", folder=folder)
            algorithm = rng.choice(["sha256", "sha256", "sha384", "sha512"])
            data = path.read_bytes() + rng.choice([b""] * 4 + [b"x"])
            hashes = [
                f"{algorithm}:{hashlib.new(algorithm, data).hexdigest()}",
                "sha256:" + "0" * 64,
            ]
            words = [f"{name.upper().replace('_', '.')}=={rng.choice(['1.0', '1'] * 3 + ['1.1'])}"]
            words += [f"--hash{rng.choice('= ')}{text}" for text in rng.sample(hashes, 2)]
            lines += [
                rng.choice([" ", " \\\n    "]).join(words) + rng.choice(["", " # x"]),
                "# via",
            ]
        lock = Path(folder, "pins")
        lock.write_text("\n".join(lines), newline=rng.choice(["\n", "\r\n"]))
        command = ["install", "--dry-run", "--require-hashes", "-f", folder, "-r", lock]
        cases.append((not check(folder, f"--lock={lock}")["findings"], ({}, command)))
    answers = real_pythons.ask("3.11", PIP, [question for _, question in cases])
    assert [is_sound for is_sound, _ in cases] == answers
    assert 3 < sum(answers) < len(answers) - 3


@pytest.fixture
def real_set():
    """What pip downloads of an application's requirements for Linux and Windows."""
    Path("vendor").mkdir()
    for row in real_wheels.LIST.with_name("wheelhouse.txt").read_text().splitlines()[1:]:
        digest, name = row.split("\t")
        if not (real_wheels.CACHE / name).exists():
            real_wheels.download(name)
        assert houses.sha256(shutil.copy(real_wheels.CACHE / name, "vendor")) == digest
    return "cp311-manylinux_x86_64", "cp311-win_amd64"


def test_a_real_set_whole_and_with_a_wheel_missing(real_set):
    cases = []
    for number, gone in enumerate(["", "colorama-*", "pydantic_core-*win*", "uvloop-*", "h11-*"]):
        folder = shutil.copytree("vendor", f"set{number}", ignore=shutil.ignore_patterns(gone))
        result = check(folder)
        assert result["sets"][0]["targets"] == list(real_set)
        # Only the user asks for uvicorn's extra, so its projects count while they are there.
        roots = ["pydantic", "uvicorn", "httptools"]
        roots += ["uvloop; sys_platform != 'win32'"] * (gone != "uvloop-*")
        cases += [(t not in failing_targets(result), download(t, folder, *roots)) for t in real_set]
    answers = real_pythons.ask("3.11", PIP, [question for _, question in cases])
    assert [is_sound for is_sound, _ in cases] == answers
    assert answers.count(False) == 4


def test_a_real_set_against_its_lock(real_set):
    releases = {}
    for path in sorted(Path("vendor").iterdir()):
        releases.setdefault(path.name.split("-")[0], []).append(path)
    Path("requirements.txt").write_text("".join(houses.pin(*w) for w in releases.values()))
    command = ["install", "--dry-run", "--require-hashes", "-f", "vendor", "-r", "requirements.txt"]
    for is_sound in True, False:
        assert real_pythons.ask("3.11", PIP, [({}, command)]) == [is_sound]
        assert houses.found(check("vendor")) == (set() if is_sound else {("lock-mismatch", "h11")})
        with releases["h11"][0].open("ab") as file:
            file.write(b"\0")
