"""Build a well-formed wheel from a readable description.

    mkwheel.py vendor/demo-1.0-py3-none-any.whl <<'EOF'
    Requires-Dist: requests
    --- demo/core.py
    VALUE = 1
    --- demo/run [executable]
    --- demo/blob.bin [escaped]
    \\x00\\x01
    --- demo/last.py [no-newline]
    pass
    EOF

Lines before the first member go into METADATA. METADATA, WHEEL and RECORD are written from the
file name, unless the description has them. In a path, {dist-info} and {data} stand for the
versioned folders. Python tests call `build` directly.
"""

import base64
import csv
import hashlib
import io
import re
import sys
import zipfile
from pathlib import Path


def record_row(name, data):
    digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
    return [name, "sha256=" + digest, len(data)]


def build(path, members, *, metadata="", executable=(), tamper=None, level=6, year=2020):
    """Write the wheel and return its path.

    `members` maps paths to str or bytes; None leaves out one of the generated files. `tamper` has
    the same form and is applied after RECORD is written. `level` 0 stores the members.
    """
    path = Path(path)
    name, version, *rest = path.stem.split("-")

    def expand(member):
        member = member.replace("{dist-info}", f"{name}-{version}.dist-info")
        return member.replace("{data}", f"{name}-{version}.data")

    def resolved(files):
        return {expand(k): v.encode() if isinstance(v, str) else v for k, v in files.items()}

    generated = {
        "{dist-info}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
        + metadata,
        "{dist-info}/WHEEL": "Wheel-Version: 1.0\nGenerator: mkwheel\nRoot-Is-Purelib: true\n"
        f"Tag: {'-'.join(rest[-3:])}\n",
    }
    files = resolved(members)
    files.update({k: v for k, v in resolved(generated).items() if k not in files})
    record = expand("{dist-info}/RECORD")
    if record not in files:
        rows = [record_row(k, v) for k, v in files.items() if v is not None] + [[record, "", ""]]
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows(rows)
        files[record] = text.getvalue().encode()
    files.update(resolved(tamper or {}))

    path.parent.mkdir(parents=True, exist_ok=True)
    runnable = set(map(expand, executable))
    with zipfile.ZipFile(path, "w") as archive:
        for member, data in files.items():
            if data is not None:
                info = zipfile.ZipInfo(member, (year, 1, 1, 0, 0, 0))
                info.external_attr = (0o100755 if member in runnable else 0o100644) << 16
                method = zipfile.ZIP_DEFLATED if level else zipfile.ZIP_STORED
                archive.writestr(info, data, method, level)
    return path


def parse(description):
    """The arguments of `build` for a description, which is bytes."""
    metadata, *parts = re.split(rb"(?m)^--- (.*?)(?: \[([a-z -]+)\])?\n", description)
    members, executable = {}, []
    for name, flags, data in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        flags = (flags or b"").split()
        if b"no-newline" in flags or b"escaped" in flags:
            data = data.removesuffix(b"\n")
        if b"escaped" in flags:
            data = data.decode("unicode_escape").encode("latin-1")
        if b"executable" in flags:
            executable.append(name.decode())
        members[name.decode()] = data
    return {"members": members, "metadata": metadata.decode(), "executable": executable}


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    build(sys.argv[1], **parse(sys.stdin.buffer.read()))
