"""Texts for fuzz_render.c, which 0xFE separates."""

import random

TEXTS = [
    b"",
    b"demo/core.py",
    b"value = compute(1, 2)\r",
    b"value = compute(1, 3)",
    b"\x1b[2J\x1b]0;title\x07\x00\x7f",
    b"line\n@@ -1 +1 @@\n+forged",
    "\u202eright\u2066\u2028\x9b é 中 😀".encode(),
    b"\xff\xc0\xaf\xed\xa0\x80\xe2\x80",
    b'</code><script>"&` ``` | \\|',
]


def seeds():
    yield from TEXTS
    rng = random.Random(1)
    for _ in range(12):
        yield b"\xfe".join(rng.choices(TEXTS, k=61))
    long = b"".join(b'"key%d":%d,' % (i, i) for i in range(300))
    yield b"\xfe".join([long, b"\0", long.replace(b"7", b"8 "), b"\1", b"\3"])
