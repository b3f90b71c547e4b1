"""What we, readelf, macholib and pefile know of a binary, each as {label: set of facts}."""

import re
from collections import defaultdict

import pefile
import whl
from macholib import MachO, SymbolTable, mach_o


def ours(*paths):
    """A description for each path."""
    facts = {str(path): defaultdict(set) for path in paths}
    for line in whl.tool("native_facts", *paths).splitlines():
        path, label, fact = line.split("\t")
        facts[path][label].add(fact)
    return [facts[str(path)] for path in paths]


def assert_agree(facts, expected):
    assert "problem" not in facts
    assert {label: facts[label] for label in expected} == expected


def readelf(path, *options):
    text = whl.run("readelf", "-W", "-h", "-l", "-d", "-V", *(options or ["--dyn-syms"]), path)
    text = text.stdout.decode()
    machines = {"X86-64": "x86_64", "80386": "i386", "AArch64": "aarch64", "S/390": "s390x"}
    facts = {
        "architecture": {machines[re.search(r"Machine:.* (\S+)\n", text)[1]]},
        "name": set(re.findall(r"\(SONAME\).*\[(.*)\]", text)),
        "loader": set(re.findall(r"program interpreter: (.*)\]", text)),
        "links": set(re.findall(r"\(NEEDED\).*\[(.*)\]", text)),
        "run path": {
            folder
            for value in re.findall(r"\(R(?:UN)?PATH\).*\[(.+)\]", text)
            for folder in value.split(":")
        },
        "needs": set(),
        "imports": set(),
        "exports": set(),
    }
    for family, name in ("GLIBC", "glibc"), ("GLIBCXX", "GLIBCXX"), ("CXXABI", "CXXABI"):
        if versions := re.findall(rf"Name: {family}_([\d.]+) +Flags", text):
            newest = max(versions, key=lambda version: list(map(int, version.split("."))))
            facts["needs"].add(f"{name} {newest}")
    for section, name in re.findall(r" (?:GLOBAL|WEAK|UNIQUE) +\w+ +(\w+) ([^@\s]+)", text):
        facts["imports" if section == "UND" else "exports"].add(name)
    return facts


def macholib(path):
    """Of a file with one slice. Its symbols come from the symbol table, not from dyld's tables."""
    binary = MachO.MachO(str(path))
    (header,) = binary.headers
    facts = {
        "architecture": {mach_o.CPU_TYPE_NAMES[header.header.cputype].lower()},
        "links": {name for _, _, name in header.walkRelocatables()},
        "name": set(),
        "run path": set(),
        "needs": set(),
    }
    for load, command, data in header.commands:
        if load.cmd in (mach_o.LC_ID_DYLIB, mach_o.LC_RPATH):
            label = "name" if load.cmd == mach_o.LC_ID_DYLIB else "run path"
            facts[label].add(data.rstrip(b"\0").decode())
        elif load.cmd == mach_o.LC_BUILD_VERSION:
            facts["needs"].add(f"macOS {command.minos >> 16}.{command.minos >> 8 & 255}")
    facts["imports"], facts["exports"] = set(), set()
    for entry, name in SymbolTable.SymbolTable(binary).nlists:
        if entry.n_type & 0xF1 == mach_o.N_EXT:
            facts["exports" if entry.n_type & mach_o.N_TYPE else "imports"].add(name.decode())
    return facts


def pe_file(path):
    binary = pefile.PE(path, fast_load=True)
    tables = [f"IMAGE_DIRECTORY_ENTRY_{name}" for name in ("IMPORT", "DELAY_IMPORT", "EXPORT")]
    binary.parse_data_directories([pefile.DIRECTORY_ENTRY[table] for table in tables])
    libraries = getattr(binary, "DIRECTORY_ENTRY_IMPORT", [])
    libraries += getattr(binary, "DIRECTORY_ENTRY_DELAY_IMPORT", [])
    exports = getattr(binary, "DIRECTORY_ENTRY_EXPORT", None)
    machine = pefile.MACHINE_TYPE[binary.FILE_HEADER.Machine].rpartition("_")[2].lower()
    header = binary.OPTIONAL_HEADER
    return {
        "type": {"PE library" if binary.FILE_HEADER.IMAGE_FILE_DLL else "PE program"},
        "architecture": {machine.replace("amd64", "x86_64")},
        "needs": {f"Windows {header.MajorSubsystemVersion}.{header.MinorSubsystemVersion}"},
        "links": {library.dll.decode().lower() for library in libraries},
        "imports": {
            f"{library.dll.decode().lower()}#{symbol.ordinal}"
            if symbol.import_by_ordinal
            else symbol.name.decode()
            for library in libraries
            for symbol in library.imports
        },
        "exports": {
            symbol.name.decode() if symbol.name else f"#{symbol.ordinal}"
            for symbol in (exports.symbols if exports else [])
        },
    }


def nm_index(path):
    """The symbol index of a static library."""
    text = whl.run("nm", "--print-armap", path).stdout.decode()
    return {"type": {"static library"}, "exports": set(re.findall(r"(?m)^(\S+) in \S+$", text))}
