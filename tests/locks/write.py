"""write.py BIN: have the pip, uv, poetry and pdm in BIN write the lock files of this folder.

They lock the wheels of houses.locked_wheels, which an index on this machine serves meanwhile.
"""

import functools
import hashlib
import http.server
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent / "lib"))
import houses  # noqa: E402

PORT = 8317
INDEX = f"http://localhost:{PORT}/"
PROJECT = f"""\
[project]
name = "locked"
version = "1"
requires-python = ">=3.9"
dependencies = ["demo-app[fast]"]

[[tool.poetry.source]]
name = "local"
url = "{INDEX}"

[[tool.pdm.source]]
name = "pypi"
url = "{INDEX}"
"""
COMMANDS = {
    "pylock.toml": f"pip lock --isolated -i {INDEX} demo-app[fast]",
    "uv.lock": f"uv lock --default-index {INDEX}",
    "pylock.uv.toml": f"uv export --default-index {INDEX} -o pylock.uv.toml",
    "requirements.txt": f"uv export --default-index {INDEX} -o requirements.txt",
    "poetry.lock": "poetry lock",
    "pdm.lock": "pdm lock",
}


def main(tools):
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for wheel in houses.locked_wheels("index"):
            page = Path("index", houses.normalised(wheel.name.split("-")[0]), "index.html")
            page.parent.mkdir(exist_ok=True)
            digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
            with page.open("a") as links:
                links.write(f'<a href="../{wheel.name}#sha256={digest}">{wheel.name}</a>\n')
        handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory="index")
        server = http.server.ThreadingHTTPServer(("localhost", PORT), handler)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        Path("pyproject.toml").write_text(PROJECT)
        environment = {"PATH": f"{tools}{os.pathsep}{os.defpath}", "HOME": scratch}
        environment["PDM_CHECK_UPDATE"] = "false"
        for name, command in COMMANDS.items():
            subprocess.run(command.split(), env=environment, check=True)
            shutil.copy(name, HERE)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]).resolve())
