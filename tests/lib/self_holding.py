"""A valid zip whose one member is that same zip, byte for byte.

The order of the deflate blocks is that of Russ Cox's "Zip Files All The Way Down".
"""

import struct
import zlib

import odd_wheels

NAME = b"a.zip"
HEAD, TAIL = 35, 73  # bytes of the zip before and after its member's stream


def fixed_blocks(bits):
    bits = bits.replace(" ", "")
    return int(bits[::-1], 2).to_bytes((len(bits) + 7) // 8, "little")


def stored(size):
    return struct.pack("<BHH", 0, size, size ^ 0xFFFF)


# Each repeats the last N bytes. A match is: length code, extra bits, distance code, extra bits.
# All but the last are padded to the five bytes of a stored block's header.
END = "0000000"
REPEAT_20 = fixed_blocks("010" + "0001000 01000 110" * 2 + END)
REPEAT_40 = fixed_blocks("010" + "0010001 101 01010 1110" + END + "010" + END)
LAST_REPEAT_77 = fixed_blocks("110" + "0010101 0101 01100 00110" + END)


def deflate_around_itself(head, tail):
    """A stream that inflates to `head`, itself and `tail`."""
    none, one, four = stored(0), stored(5), stored(20)
    first, last = stored(40), stored(77)
    blocks = [
        (first, head, first, REPEAT_40),
        (one, REPEAT_40, one, one),
        (four, REPEAT_40, one, one, four, REPEAT_20),
        (four, REPEAT_20, four, REPEAT_20, four, REPEAT_20),
        (four, REPEAT_20, none, none, last, REPEAT_20),
        (none, none, last, LAST_REPEAT_77, tail, LAST_REPEAT_77),
    ]
    return b"".join(part for row in blocks for part in row)


def zip_claiming(crc):
    outline = deflate_around_itself(bytes(HEAD), bytes(TAIL))
    member = odd_wheels.Member(NAME, raw=outline, crc=crc, size=HEAD + len(outline) + TAIL)
    data = odd_wheels.archive([member])
    head, tail = data[:HEAD], data[-TAIL:]
    return head + deflate_around_itself(head, tail) + tail


def build():
    """The checksum covers itself. It is linear in its own bits, so elimination finds it."""

    def error(crc):
        return zlib.crc32(zip_claiming(crc)) ^ crc

    basis = []

    def reduce(effect, bits):
        for known_effect, known_bits in basis:
            if effect ^ known_effect < effect:
                effect, bits = effect ^ known_effect, bits ^ known_bits
        return effect, bits

    for bit in range(32):
        basis.append(reduce(error(1 << bit) ^ error(0), 1 << bit))
    return zip_claiming(reduce(error(0), 0)[1])
