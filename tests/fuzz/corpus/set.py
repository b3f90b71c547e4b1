"""Seeds for fuzz_set.c."""


def seeds():
    yield (
        b"a-1.0-py3-none-any.whl\n>=3.8,!=3.9.*\nb[x]~=1.0; python_full_version < '3.12.1'\n"
        b"b-1.1rc1-cp38-abi3-macosx_10_9_universal2.whl\n"
        b"c>1.post1; extra == 'x' and os_name in 'nt'\n"
        b"b-1.0-cp313-cp313t-manylinux2014_x86_64.musllinux_1_2_x86_64.whl\na\n"
        b"c-1!2+x-pp310-pypy310_pp73-win32.whl\nd-1-py2.py3-none-linux_x86_64.whl"
    )
