"""Two members that pip can install to one file are warned of, in any layout that it knows."""

import sysconfig
from posixpath import relpath

import pytest
import whl
from mkwheel import build


def folders_in_prefix():
    """Each scheme's folder below that of .data/data, as Python's own table has it."""
    keys = {"purelib": "purelib", "platlib": "platlib", "scripts": "scripts", "headers": "include"}
    bases = dict.fromkeys(["base", "platbase", "installed_base", "userbase"], "/p")
    found = {("headers", "include/site/python3.12/Demo")}  # pip's own, in a virtual environment
    for layout in sysconfig.get_scheme_names():
        for library in "lib", "lib64":
            names = {**bases, "platlibdir": library, "py_version_nodot_plat": "312"}
            paths = sysconfig.get_paths(layout, names)
            for scheme, key in keys.items():
                folder = relpath(paths[key], paths["data"])
                if not folder.startswith(".."):
                    found.add((scheme, folder + "/demo" * (scheme == "headers")))
    return sorted(found)


def warnings(members):
    wheel = build("demo-1.0-py3-none-any.whl", members)
    return whl.findings(whl.diff("/dev/null", wheel), "zip-ambiguous")


@pytest.mark.parametrize("scheme, folder", folders_in_prefix())
def test_another_order_of_two_members_with_one_destination_is_no_repack(scheme, folder):
    members = [(f"{{data}}/{scheme}/d/x.txt", "1\n"), (f"{{data}}/data/{folder}/d/x.txt", "2\n")]
    old = build("demo-1.0-py3-none-any.whl", dict(members))
    new = build("demo-1.0-1-py3-none-any.whl", dict(members[::-1]))
    assert whl.findings(whl.diff(old, new), "zip-ambiguous")


@pytest.mark.parametrize(
    "one, other",
    [
        ("d/x", "{data}/data/d/x"),
        ("bin/x", "{data}/scripts/x"),
        ("d/x.py", "d./x.py "),
        ("{data}/data/lib/x.a", "{data}/data/lib64/x.a"),
        ("{data}/data/lib/x.txt", "{data}/data/Lib/x.txt"),
        ("{data}/purelib/site-packages/x", "{data}/data/lib/python/site-packages/x"),
    ],
)
def test_folders_that_are_one_in_some_installs(one, other):
    assert warnings({one: "1\n", other: "2\n"})


def test_members_that_never_meet_or_do_no_harm():
    apart = ["x.py", "{data}/scripts/x.py", "{data}/headers/x.py", "{data}/data/include/x.py"]
    apart += ["{data}/data/include/other/x.py", "{data}/data/lib/python3.12/x.py"]
    assert not warnings({name: name for name in apart})
    assert not warnings({"d/table.csv": "1\n", "{data}/data/d/table.csv": "1\n"})
