"""Seeds for fuzz_deflate.c: short texts for which zlib writes codes of their own."""

import zlib


def seeds():
    for text in (
        b"abbabaabbaababbaabababbbaaababbabaaabbbababbaaab",
        b"aabacbcaabcbbacacbbcabac" * 2,
    ):
        for strategy in zlib.Z_DEFAULT_STRATEGY, zlib.Z_HUFFMAN_ONLY, zlib.Z_RLE:
            packer = zlib.compressobj(9, zlib.DEFLATED, -15, 9, strategy)
            yield packer.compress(text) + packer.flush()
