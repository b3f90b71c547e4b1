def seeds():
    yield (
        b":100644 000000 aa 00 D\0v/a-1.9-cp39-cp39-manylinux2014_x86_64.whl\0"
        b":000000 100644 00 bb A\0v/a-1.10-cp310-abi3-manylinux_2_28_x86_64.whl\0"
        b":100644 100755 aa bb R075\0a-1-py3-none-any.whl\0A-2-1-py3-none-any.whl\0"
        b":100644 100644 aa bb C100\0a-1-py3-none-macosx_9_universal2.whl\0a-3-py3-none-any.whl\0"
        b":100644 120000 aa bb T\0link.whl\0"
        b"::100644 100644 100644 aa bb cc MM\0merged.whl\0"
        b":000000 000000 00 00 U\0unmerged.whl\0abcd\0"
    )
