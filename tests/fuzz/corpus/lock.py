"""Seeds for fuzz_lock.c."""

from pathlib import Path


def seeds():
    for path in sorted((Path(__file__).resolve().parents[2] / "locks").iterdir()):
        if path.suffix in (".lock", ".toml", ".txt"):
            yield path.read_bytes()
    yield b"-r a.txt\n./a-1-py3-none-any.whl#sha256=00\n"
    yield b"b[c]==1 ; os_name=='nt' \\\r\n --hash sha512:0"
    yield "a==1 --hash=sha256:00".encode("utf-16")
    yield b"[[package]]\nname='''a'''\n[metadata.files]\n\"a 1\"=[{hash=\"sha256:\\\"0\"}, 1.5]"
