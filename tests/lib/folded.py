"""Reading what `--fold` and `--focus` leave, and holding it against the unfolded hunks."""

import re
import zipfile
from dataclasses import dataclass

import whl

HUNK = re.compile(r"@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@")


def walk(header, lines):
    """(origin, old number, new number, text) for each line. The header's counts must be true."""
    old, old_count, new, new_count = (int(n or 1) for n in HUNK.match(header).groups())
    old, new = old + (not old_count), new + (not new_count)
    ends = old + old_count, new + new_count
    for line in lines:
        if line[0] != "\\":
            yield line[0], old, new, line[1:]
            old += line[0] != "+"
            new += line[0] != "-"
    assert (old, new) == ends, header


def changed(rows):
    return [
        (origin, old if origin == "-" else new) for origin, old, new, _ in rows if origin != " "
    ]


def sections(text):
    """The rows of each member that has a section in the text output, in its order."""
    found = {}
    for section in re.split(r"(?m)^diff --git ", text)[2:]:
        head, *hunks = re.split(r"(?m)^(?=@@ )", section)
        path = re.match(r"a/.* b/[^/]+\.whl/(.*)", head)
        if path:
            parts = [hunk.removesuffix("\n").split("\n") for hunk in hunks]
            found[path[1]] = [row for header, *lines in parts for row in walk(header, lines)]
    return found


@dataclass
class Folded:
    wheel: dict  # the JSON
    text: str
    rows: dict

    def member(self, path):
        (found,) = (m for m in self.wheel["members"] if (m["new_path"] or m["old_path"]) == path)
        return found

    def left(self, path):
        """The changed lines of a member that a reader is shown."""
        return [origin + text for origin, _, _, text in self.rows.get(path, []) if origin != " "]

    def folds(self):
        return {(f["old"], f["new"]): (f["count"], f["members"]) for f in self.wheel["folds"]}

    def modified(self):
        return [
            member
            for member in self.wheel["members"]
            if member["old_path"] and member["new_path"] and member["added"] is not None
            if ".dist-info/" not in member["new_path"]
        ]


def check_text(rows, old_lines, new_lines):
    for origin, old, new, text in rows:
        true = (old_lines[old - 1] if origin == "-" else new_lines[new - 1]).removesuffix(b"\r")
        if re.fullmatch(rb"[ -~]{0,500}", true):  # others are escaped or shortened
            assert text.startswith(true.decode()), (origin, old, new)


def read(old, new, option, arguments):
    """Check that no line is lost and that every line shown is where it is said to be."""
    text = whl.text("diff", option, *arguments, old, new)
    result = Folded(whl.diff(old, new, option, *arguments), text, sections(text))
    with zipfile.ZipFile(old) as before, zipfile.ZipFile(new) as after:
        for member in result.wheel["members"]:
            path = member["new_path"] or member["old_path"]
            if member["added"] is None or path.endswith(".dist-info/RECORD"):
                continue
            rows = result.rows.get(path, [])
            shown, count = changed(rows), member["added"] + member["deleted"]
            whole = changed(row for h in member["hunks"] for row in walk(h["header"], h["lines"]))
            assert len(set(shown)) == len(shown) and set(shown) <= set(whole), path
            assert sum(member["roles"].values()) == count, path
            count = member["roles"].get("code", 0) if option == "--focus" else count
            assert len(shown) + member["folded"] == count, path
            sides = (before, member["old_path"]), (after, member["new_path"])
            check_text(rows, *(z.read(name).split(b"\n") if name else [] for z, name in sides))
    return result


def fold(old, new, *arguments):
    return read(old, new, "--fold", arguments)


def focus(old, new, *arguments):
    return read(old, new, "--focus", arguments)
