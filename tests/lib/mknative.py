"""Write small ELF, Mach-O, PE and WebAssembly files that hold loader tables and no code."""

import struct


class Blob(bytearray):
    """Bytes that are loaded at `base`."""

    def __init__(self, size=0, base=0):
        super().__init__(size)
        self.base = base

    def put(self, data, align=8):
        """Append, and return the address."""
        self += bytes(-len(self) % align)
        self += data
        return self.base + len(self) - len(data)

    def name(self, text):
        return self.put(text.encode() + b"\0", 1)


def elf(
    *,
    links=(),
    imports=(),
    exports=(),
    name=None,
    run_path=None,
    loader=None,
    glibc=(),
    constants=b"",
    machine=62,
    bits=64,
    order="<",
    gnu_hash=False,
    stack=None,
):
    """A library, or with `loader` a program. It has no section headers.

    `stack` is the flags of its GNU_STACK segment.
    """
    word = "Q" if bits == 64 else "I"

    def pack(layout, *values):
        return struct.pack(order + layout.replace("W", word), *values)

    def symbol(text, section):
        if bits == 64:
            return pack("IBBHQQ", strings.name(text), 0x12, 0, section, 0, 0)
        return pack("IIIBBH", strings.name(text), 0, 0, 0x12, 0, section)

    def segment(kind, address, size, flags=4):
        place = (address - image.base, address, address, size, size)
        return (
            pack("II6Q", kind, flags, *place, 8)
            if bits == 64
            else pack("8I", kind, *place, flags, 4)
        )

    image, strings = Blob(256, base=0x10000), Blob(1)
    dynamic = [(1, strings.name(link)) for link in links]
    dynamic += [(tag, strings.name(text)) for tag, text in ((14, name), (29, run_path)) if text]
    symbols = [bytes(24 if bits == 64 else 16)]
    symbols += [symbol(text, 0) for text in imports] + [symbol(text, 1) for text in exports]
    dynamic += [(6, image.put(b"".join(symbols))), (11, len(symbols[0]))]
    if gnu_hash:
        # With nothing to export, GNU ld writes a table that counts no import either.
        first = 1 + len(imports) if exports else 1
        chain = bytes(4 * len(exports) - 4) + pack("I", 1) if exports else b""
        hashes = pack("4IWI", 1, first, 1, 0, 0, first if exports else 0) + chain
        shift = 32 if bits == 64 else 8
        slots = b"".join(pack("3W", 0, i + 1 << shift | 6, 0) for i in range(len(imports)))
        dynamic += [(0x6FFFFEF5, image.put(hashes)), (7, image.put(slots)), (8, len(slots))]
    else:
        hashes = [1, len(symbols), len(symbols) - 1, 0, *range(len(symbols) - 1)]
        dynamic.append((4, image.put(pack(f"{len(hashes)}I", *hashes))))
    if glibc:
        needs = pack("HHIII", 1, len(glibc), strings.name("libc.so.6"), 16, 0)
        for index, version in enumerate(glibc, 1):
            following = 16 if index < len(glibc) else 0
            needs += pack("IHHII", 0, 0, index + 1, strings.name(f"GLIBC_{version}"), following)
        dynamic += [(0x6FFFFFFE, image.put(needs)), (0x6FFFFFFF, 1)]
    dynamic += [(5, image.put(strings)), (10, len(strings)), (0, 0)]
    image.put(constants + b"\0")

    table = b"".join(pack("WW", *entry) for entry in dynamic)
    segments = [segment(2, image.put(table), len(table))]
    if loader:
        segments.append(segment(3, image.name(loader), len(loader) + 1))
    if stack:
        segments.append(segment(0x6474E551, image.base, 0, stack))
    segments.insert(0, segment(1, image.base, len(image)))
    header = b"\x7fELF" + bytes([bits // 32, 1 if order == "<" else 2, 1]) + bytes(9)
    sizes = (64 if bits == 64 else 52, len(segments[0]), len(segments), 0, 0, 0)
    header += pack("HHIWWWI6H", 3, machine, 1, 0, 64, 0, 0, *sizes)
    header = header.ljust(64, b"\0") + b"".join(segments)
    image[: len(header)] = header
    return bytes(image)


def export_trie(names):
    """A root with an edge for each name. Offsets are padded to two bytes."""
    at = 2 + sum(len(name) + 3 for name in names)
    trie = bytes([0, len(names)])
    for index, name in enumerate(names):
        child = at + 4 * index
        trie += name.encode() + bytes([0, child & 0x7F | 0x80, child >> 7])
    return trie + b"\2\0\0\0" * len(names)


def macho(
    *,
    links=(),
    imports=(),
    exports=(),
    name=None,
    run_path=None,
    minimum=(11, 0),
    constants=b"",
    machine=0x0100000C,
    bits=64,
    order="<",
    tables="symtab",
    trie=None,
):
    """A library. Its symbols are in `tables`: "symtab", "opcodes" or "chained"."""
    word = "Q" if bits == 64 else "I"

    def pack(layout, *values):
        return struct.pack(order + layout.replace("W", word), *values)

    def command(kind, body):
        body += bytes(-len(body) % (bits // 8))
        return pack("II", kind, 8 + len(body)) + body

    def dylib(kind, path):
        return command(kind, pack("4I", 24, 0, 0, 0) + path.encode() + b"\0")

    def table(data):
        return pack("II", image.put(data), len(data))

    image, strings = Blob(1024), Blob(1)
    start = image.put(constants)
    section = pack("16s16sWW5I", b"__cstring", b"__TEXT", start, len(constants), start, 0, 0, 0, 2)
    text = pack("16s4W4I", b"__TEXT", 0, len(image), 0, len(image), 5, 5, 1, 0)
    commands = [command(0x19 if bits == 64 else 1, text + section + bytes(4 + bits // 8))]
    commands += [dylib(0xD, name)] if name else []
    commands += [dylib(0xC, link) for link in links]
    commands += [command(0x8000001C, pack("I", 12) + run_path.encode() + b"\0")] if run_path else []
    commands.append(command(0x32, pack("4I", 1, minimum[0] << 16 | minimum[1] << 8, 0, 0)))

    trie = trie or export_trie(exports)
    if tables == "symtab":
        symbols = [(text, 1) for text in imports] + [(text, 0xF) for text in exports]
        entries = b"".join(pack("IBBHW", strings.name(s), kind, 0, 0, 0) for s, kind in symbols)
        commands.append(command(2, pack("II", image.put(entries), len(symbols)) + table(strings)))
    elif tables == "opcodes":
        bindings = b"".join(b"\x11\x40%s\0\x51\x70\x80\x01\x90" % text.encode() for text in imports)
        commands.append(command(0x80000022, bytes(8) + table(bindings) + bytes(16) + table(trie)))
    else:
        entries = b"".join(pack("I", strings.name(text) << 9 | 1) for text in imports)
        fixups = pack("8I", 0, 28, 32, 32 + len(entries), len(imports), 1, 0, 0) + entries + strings
        commands += [command(0x80000034, table(fixups)), command(0x80000033, table(trie))]

    body = b"".join(commands)
    magic = 0xFEEDFACF if bits == 64 else 0xFEEDFACE
    header = pack("6IW", magic, machine, 0, 6 if name else 8, len(commands), len(body), 0) + body
    assert len(header) <= 1024
    image[: len(header)] = header
    return bytes(image)


def universal(*slices):
    """Join little-endian Mach-O files."""
    image = Blob(8 + 20 * len(slices))
    header = struct.pack(">II", 0xCAFEBABE, len(slices))
    for data in slices:
        (machine,) = struct.unpack_from("<I", data, 4)
        header += struct.pack(">5I", machine, 0, image.put(data, 16), len(data), 4)
    image[: len(header)] = header
    return bytes(image)


def pe(*, imports=None, delayed=None, exports=(), constants=b"", bits=64, dll=True):
    """`imports` and `delayed` map DLLs to names or ordinals. An export of None has no name."""
    word = "Q" if bits == 64 else "I"
    data = Blob(base=0x1000)

    def pack(layout, *values):
        return struct.pack("<" + layout.replace("W", word), *values)

    def lookups(symbols):
        entries = [
            1 << bits - 1 | s if isinstance(s, int) else data.put(b"\0\0%s\0" % s.encode())
            for s in symbols
        ]
        return data.put(b"".join(pack("W", entry) for entry in [*entries, 0]))

    def directory(index, table):
        directories[2 * index : 2 * index + 2] = data.put(table), len(table)

    directories = [0] * 32
    data.put(constants + b"\0")
    if imports:
        rows = [pack("5I", lookups(s), 0, 0, data.name(n), lookups(s)) for n, s in imports.items()]
        directory(1, b"".join(rows) + bytes(20))
    if delayed:
        rows = [
            pack("8I", 1, data.name(n), 0, lookups(s), lookups(s), 0, 0, 0)
            for n, s in delayed.items()
        ]
        directory(13, b"".join(rows) + bytes(32))
    if exports:
        named = sorted((name, index) for index, name in enumerate(exports) if name)
        functions = data.put(pack("I", data.base) * len(exports))
        names = data.put(b"".join(pack("I", data.name(name)) for name, _ in named))
        indexes = data.put(b"".join(pack("H", index) for _, index in named))
        counts = (1, len(exports), len(named))
        directory(0, pack("12x7I", data.name("demo.dll"), *counts, functions, names, indexes))
    data.put(b"", 512)

    optional = pack("H", 0x20B if bits == 64 else 0x10B).ljust(32 - bits // 8, b"\0")
    optional += pack("WII6H", 0x10000000, 0x1000, 512, 6, 0, 0, 0, 6, 0)
    optional += pack("4I2H4W", 0, 0x1000 + (len(data) + 0xFFF & ~0xFFF), 512, 0, 2, 0, 0, 0, 0, 0)
    optional += pack("34I", 0, 16, *directories)
    header = b"MZ".ljust(60, b"\0") + pack("I", 64) + b"PE\0\0"
    machine = 0x8664 if bits == 64 else 0x14C
    header += pack("HH12xHH", machine, 1, len(optional), 0x2002 if dll else 2) + optional
    header += pack("8s4I12xI", b".rdata", len(data), data.base, len(data), 512, 0x40000040)
    return header.ljust(512, b"\0") + data


def wasm(*, links=(), imports=(), exports=(), library=True):
    """A module of less than 128 bytes a section, which imports a memory before its functions."""

    def sized(data):
        return bytes([len(data)]) + data

    def vector(items):
        return bytes([len(items)]) + b"".join(items)

    needed = b"\2" + sized(vector([sized(link.encode()) for link in links]))
    taken = [sized(b"env") + sized(b"memory") + b"\2\1\1\2"]
    taken += [sized(b"env") + sized(name.encode()) + b"\0\0" for name in imports]
    sections = [(0, sized(b"dylink.0") + needed)] * library + [(1, vector([b"\x60\0\0"]))]
    sections += [(2, vector(taken)), (7, vector([sized(n.encode()) + b"\0\0" for n in exports]))]
    return b"\0asm\1\0\0\0" + b"".join(bytes([number]) + sized(data) for number, data in sections)


def archive(exports, *, bsd=False):
    """A static library that holds its symbol index alone."""
    names = Blob()
    offsets = [names.name(name) for name in exports]
    if bsd:
        table = b"".join(struct.pack("<II", offset, 8) for offset in offsets)
        index = b"__.SYMDEF\0\0\0" + struct.pack("<I", len(table)) + table
        index += struct.pack("<I", len(names)) + names
    else:
        index = struct.pack(">I", len(offsets)) + bytes(4 * len(offsets)) + names
    return b"!<arch>\n%-48s%-10d`\n" % (b"#1/12" if bsd else b"/", len(index)) + index
