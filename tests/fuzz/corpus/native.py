"""Seeds for fuzz_native.c: each format in each of its layouts."""

import mknative

CONSTANTS = b"\0OpenSSL 3.3.2 3 Sep 2024\0 inflate 1.3.1 Copyright\0" + b"5.6.3\0"


def seeds():
    common = {"imports": ["open", "read"], "exports": ["init", "run"], "constants": CONSTANTS}
    common |= {"links": ["libc.so.6"], "name": "liblzma.so.5", "run_path": "$ORIGIN:/opt"}
    for bits in 32, 64:
        for order in "<>":
            elf = mknative.elf(
                **common, glibc=["2.17", "2.2.5"], loader="/lib/ld.so", bits=bits, order=order
            )
            yield elf
            yield mknative.macho(**common, bits=bits, order=order)
        imports = {"KERNEL32.dll": ["Sleep", 7]}
        yield mknative.pe(
            imports=imports, delayed=imports, exports=["run", None], constants=CONSTANTS, bits=bits
        )
    yield mknative.elf(**common, gnu_hash=True)
    slices = [mknative.macho(**common, tables=tables) for tables in ("opcodes", "chained")]
    yield from slices
    yield mknative.universal(*slices, mknative.archive(["run"], bsd=True))
    yield mknative.wasm(links=["libz.so"], imports=["open"], exports=["init", "run"])
    yield mknative.archive(["init", "run"])
    yield b"demo.libs/libfoo-1a2b3c4d.so.5.1"
    yield b"demo/_core.cp311-win_amd64.pyd"
