"""Seeds for fuzz_requirement.c."""


def seeds():
    yield b"Demo_x[a, B] (>=1.0,!=1.5.*,~=2.0,===x) ; os.name == 'nt' and extra == \"a_b\""
    yield b"demo @ https://example.org/a.whl ; ('a' == extra or python_version not in '3.8')"
    yield b">=3.8, <4.0.0"
    yield b"v1!2.0.0-alpha.1.post2.dev3+ab_01|1!2a1-2dev3+AB.1"
    yield b"1.0preview2rev3|1.0.0c2.r3"
    yield b"vendor/Demo.x-1.0-2b-py2.py3-none-linux_i686.win32.whl"
