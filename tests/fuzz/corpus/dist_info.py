"""Seeds for fuzz_dist_info.c."""

import base64
import hashlib


def seeds():
    yield b"\xef\xbb\xbfName: demo\r\nLicense: a\n  b\rFrom here\n: x\nRequires-Dist: c\n\nbody\n"
    yield b"# note\n[console_scripts]\n  a = b:c [d]\x0c\xc2\xa0e\xe2\x80\xa8[[f]]\ng=h\xc2\x85"
    yield b"# note\nfolder\nimport os\r\x0cimport\tsys\n"
    for name in "sha256", "sha384", "sha512", "md5":
        digest = hashlib.new(name, b"x").digest()
        for value in base64.b64encode(digest), digest.hex().encode():
            yield b'"a,""b\r\nc",%s=%s,1\r\nd,e/,,\nRECORD,,' % (name.encode(), value)
