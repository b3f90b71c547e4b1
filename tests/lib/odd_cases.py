"""The cases of odd_wheels.py as files in the current folder."""

import functools
from pathlib import Path

import odd_wheels as odd
import whl

# libzip reads the two of each pair alike, and pip does not.
LOOK_ALIKES = [
    ("a_stored", "b_concatenated"),
    ("base", "b_two_directories"),
    ("b_name_nul_twin", "b_name_nul"),
    ("base", "a_unicode_path"),
    ("base", "a_unicode_path_twice"),
    ("a_name_utf8", "a_name_utf8_noflag"),
    ("base", "b_size_zero"),
    ("b_duplicate", "b_duplicate_swapped"),
    ("b_alias", "b_alias_swapped"),
]


@functools.cache
def cases():
    return {case: data for case, _, data in odd.cases()}


def write(folder, data):
    path = Path(folder, odd.WHEEL_NAME).absolute()
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(data)
    return path


def case_path(case):
    return write(case, cases()[case])


def compare(old, new):
    return whl.diff(old, new, status=None)
