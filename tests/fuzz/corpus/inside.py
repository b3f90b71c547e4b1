import tarfile

import inside


def seeds():
    members = {"a.py": "x = 1\n", "long/" * 30 + "b": "2\n"}
    for pack in inside.ARCHIVES.values():
        yield pack(members)
        yield inside.zip_of({"inner": pack(members)})
    link = {"type": tarfile.SYMTYPE, "linkname": "far/" * 30}
    for form in tarfile.GNU_FORMAT, tarfile.PAX_FORMAT:
        yield inside.tar_of({**members, "link": link}, form)[:4608]
    for pack in inside.STREAMS.values():
        yield pack(b"one\n") + b"\0" * 4 + pack(b"two\n") + b"rest"
    for order in "<>":
        yield inside.catalogue({"": "A: b\n", "menu\4file\0files": "Datei\0Dateien"}, order)
    yield (
        inside.pem(inside.certificate("One"), "1") + inside.pem(inside.certificate("2"))
    ).encode()
