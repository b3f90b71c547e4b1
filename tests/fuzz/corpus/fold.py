OLD = b"""#!/usr/bin/python
# coding: utf-8
import copy
def f(a: builtins.str, b=0xab):
  '''Takes a builtins.str.'''
  if a:  # version 30
    return g('it\\'s', [b], (a,), f'{a}')

  return x[a, b]
"""
NEW = b'''#!/usr/bin/python
# coding: utf-8
def f(a: _builtins.str, b=0xAB):
    """Takes a _builtins.str."""
    if a:  # version 31
        return g(
            "it's", [b,], (a,), f"{a}",
        )
    return x[a, b]
import sys
'''
TYPED = b"""import typing as t
from typing import TYPE_CHECKING, Set as AnySet
if TYPE_CHECKING:
    import a
else:
    x: int = (1)
class A:
    y: t.ClassVar[%s]
    @t.overload
    def f(self, a=...) -> 'A':
        ...
    @wraps
    async def f(self, a=lambda b: b):
        try: log(f'{__doc__}', 'a' 'b')
        finally:
            return g(
                %s,
                c,
            )
"""


def seeds():
    for old, new in (
        (OLD, NEW),
        (OLD, OLD.replace(b"builtins", b"other").replace(b"\n", b"\r\n")),
        (TYPED % (b"int", b"a"), TYPED % (b"run()", b"b") + NEW),
        (b"$ a\n$ b\n$ c\n", b"$ a 1\n\n$ c\n$ d"),
        (b"def g():\n    pass\n", b"x = 1\nclass A:\n    y = 1\n    @wrap\ndef f(a):\n    pass\n"),
    ):
        yield old + b"\n=====\n" + new
