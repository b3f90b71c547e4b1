"""How many findings of new powers honest upgrades give: the real pairs, and those below."""

import json
import os
import statistics
import subprocess
import sys
from pathlib import Path

CACHE = Path(os.environ.get("WHL_CACHE") or Path.home() / ".cache/git-whl") / "survey"
PLATFORMS = "manylinux2010_x86_64", "manylinux2014_x86_64", "manylinux_2_28_x86_64"
NOTICES = "calls-process calls-network calls-eval reads-secrets new-host encoded-blob"
IDS = {*NOTICES.split(), "acts-on-import", "runs-decoded"}

UPGRADES = {
    "flask": ("2.3.3", "3.0.3"),
    "werkzeug": ("3.0.4", "3.1.3"),
    "fastapi": ("0.110.0", "0.115.4"),
    "starlette": ("0.37.2", "0.41.2"),
    "httpx": ("0.26.0", "0.27.2"),
    "urllib3": ("2.0.7", "2.2.3"),
    "aiohttp": ("3.9.5", "3.10.10"),
    "uvicorn": ("0.29.0", "0.32.0"),
    "jinja2": ("3.1.2", "3.1.4"),
    "click": ("8.0.4", "8.1.7"),
    "rich": ("13.7.1", "13.9.4"),
    "typer": ("0.12.3", "0.13.0"),
    "tqdm": ("4.65.0", "4.66.6"),
    "pytest": ("7.4.4", "8.3.3"),
    "pandas": ("2.1.4", "2.2.3"),
    "scikit-learn": ("1.4.2", "1.5.2"),
    "matplotlib": ("3.8.4", "3.9.2"),
    "networkx": ("3.2.1", "3.4.2"),
    "boto3": ("1.34.0", "1.35.50"),
    "google-auth": ("2.29.0", "2.35.0"),
    "azure-core": ("1.30.1", "1.32.0"),
    "docker": ("6.1.3", "7.1.0"),
    "virtualenv": ("20.25.0", "20.27.1"),
    "poetry-core": ("1.8.1", "1.9.1"),
    "wheel": ("0.42.0", "0.44.0"),
    "packaging": ("23.2", "24.1"),
    "cryptography": ("42.0.8", "43.0.3"),
    "psutil": ("5.9.8", "6.1.0"),
    "lxml": ("5.1.0", "5.3.0"),
    "pydantic": ("2.7.4", "2.9.2"),
    "sqlalchemy": ("2.0.30", "2.0.36"),
    "attrs": ("23.1.0", "24.2.0"),
}


def wheel(project: str, version: str) -> Path:
    folder = CACHE / f"{project}-{version}"
    if not any(folder.glob("*.whl")):
        command = [sys.executable, "-m", "pip", "download", "-q", "--no-deps", "-d", str(folder)]
        command += ["--only-binary=:all:", "--python-version=3.11", f"{project}=={version}"]
        subprocess.run([*command, *(f"--platform={tag}" for tag in PLATFORMS)], check=True)
    return next(folder.glob("*.whl"))


def count(name: str, wheels: list[Path]) -> int:
    """One id in one member counts once. Prints that, and each warning."""
    report = json.loads(subprocess.check_output(["git-whl", "diff", "--format=json", *wheels]))
    findings = [found for found in report["wheels"][0]["findings"] if found["id"] in IDS]
    places = {(found["id"], found["member"]) for found in findings}
    print(f"{name:15}{len(places):3}")
    for found in findings:
        if found["level"] == "warning":
            print(f"    {found['id']}: {found['message']}")
    return len(places)


def bench_powers(real_pairs: dict[str, list[Path]]) -> None:
    more = {name: [wheel(name, version) for version in pair] for name, pair in UPGRADES.items()}
    print("\nfindings of new powers")
    counts = [count(name, wheels) for name, wheels in (real_pairs | more).items()]
    print(f"{len(counts)} upgrades: {counts.count(0)} with none,", end=" ")
    print(f"median {statistics.median(counts)}, most {max(counts)}")
