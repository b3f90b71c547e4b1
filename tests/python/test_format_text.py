"""The text format."""

import gzip
import hashlib
import io
import re
import shutil
import zipfile
from pathlib import Path

import mkwheel
import pytest
import real_wheels
import whl

NUMBERED = "".join(f"line {number}\n" for number in range(1, 21))


def show(wheels, *options):
    return whl.text("diff", *wheels, *options)


def overview(output):
    """The lines of the first hunk, checked against its header."""
    header = re.search(r"(?m)^@@ -1,(\d+) \+1,\1 @@\n", output)
    lines = output[header.end() :].split("\n")
    count = int(header[1])
    assert all(line.startswith(" ") for line in lines[:count])
    assert lines[count] == "" or lines[count].startswith("diff --git ")
    return [line[1:] for line in lines[:count]]


def section(output, path):
    """A member's lines, after its "diff --git"."""
    return re.search(rf"(?s) b/demo\.whl/{re.escape(path)}\n(.*?)(?:diff --git |\Z)", output)[1]


def test_overview_and_members(upgrade):
    old = {"demo/core.py": "a = 1\n", "demo/same.py": "", "demo/old/x.py": NUMBERED}
    new = {"demo/core.py": "a = 2\n", "demo/same.py": "", "demo/new/x.py": NUMBERED, "demo/e": ""}
    output = show(upgrade(old, new))
    assert output.startswith(
        "diff --git a/demo-1.0-py3-none-any.whl b/demo-1.1-py3-none-any.whl\n"
        "--- a/demo-1.0-py3-none-any.whl\n+++ b/demo-1.1-py3-none-any.whl\n@@"
    )
    lines = overview(output)
    assert lines[0] == "demo 1.0__py3-none-any.whl → 1.1__py3-none-any.whl"
    at = next(i for i, line in enumerate(lines) if line.startswith("Files changed"))
    assert re.fullmatch(r"Files changed \(6\): \+\d+ -\d+, 1 unchanged", lines[at])
    assert lines[at + 1 : at + 5] == [
        "  CHANGED  demo/core.py +1 -1",
        "  ADDED    demo/e +0 -0 (empty)",
        "  RENAMED  demo/{old → new}/x.py +0 -0",
        "  RENAMED  {demo-1.0.dist-info → demo-1.1.dist-info}/METADATA +1 -1",
    ]
    assert section(output, "demo/core.py") == (
        "--- a/demo.whl/demo/core.py\n+++ b/demo.whl/demo/core.py\n@@ -1 +1 @@\n-a = 1\n+a = 2\n"
    )
    assert section(output, "demo/e") == "new file mode 100644\n"
    assert section(output, "demo/new/x.py").startswith(
        "similarity index 100%\nrename from demo.whl/"
    )


def test_git_apply_refuses_the_overview(upgrade):
    output = show(upgrade({"a": "1\n"}, {"a": "2\n"}), "--stat")
    done = whl.run("git", "apply", input=output.encode(), status=128)
    assert b"corrupt patch" in done.stderr


def test_delta_keeps_the_overview_and_the_digests(upgrade):
    delta = shutil.which("delta") or shutil.which(
        "delta", path=real_wheels.CACHE.parent / "conda/bin"
    )
    if not delta:
        pytest.skip("delta is not installed")
    output = show(upgrade({"demo/a.bin": b"\0old"}, {"demo/a.bin": b"\0new"}))
    paged = whl.run(delta, "--no-gitconfig", "--paging=never", input=output.encode()).stdout
    plain = re.sub(r"\x1b\[[0-9;]*[mK]", "", paged.decode())
    assert all(line in plain for line in overview(output))
    assert hashlib.sha256(b"\0new").hexdigest() in plain


def test_binary_mode_and_missing_newline(upgrade):
    old = {"demo/a.bin": b"\0" * 1500, "demo/run": "x\n", "demo/t": "x\n"}
    new = {"demo/a.bin": b"\0\1", "demo/run": "x\n", "demo/t": "x"}
    output = show(upgrade(old, new, new_executable=["demo/run"]))
    assert "  CHANGED  demo/a.bin binary, 1,500 → 2 bytes" in overview(output)
    assert "  CHANGED  demo/run +0 -0 (mode 100644 → 100755)" in overview(output)
    digests = [hashlib.sha256(side["demo/a.bin"]).hexdigest() for side in (old, new)]
    assert section(output, "demo/a.bin").endswith(
        "@@ -1 +1 @@ (binary)\n-1,500 bytes, sha256 {}\n+2 bytes, sha256 {}\n".format(*digests)
    )
    assert section(output, "demo/run") == "old mode 100644\nnew mode 100755\n"
    assert section(output, "demo/t").endswith("-x\n+x\n\\ No newline at end of file\n")


@pytest.mark.parametrize(
    ("old", "new", "lines"),
    [
        (b"a\r\nb\r\n", b"a\r\nc\r\n", " a\n-b\n+c\n"),
        (b"a\r\nb\r\n", b"a\nb\n", "-a<0D>\n-b<0D>\n+a\n+b\n"),
        (b"a\r\nb\n", b"a\r\nb\r\n", " a\n-b\n+b<0D>\n"),
        (b"a\n", b"bad()\r# fine\n", "-a\n+bad()<0D># fine\n"),
        (b"a\n", "x\u3164\U000e0100\n".encode(), "+x<U+3164><U+E0100>\n"),
        (b"a", b"a\r", "+a<0D>\n\\ No newline at end of file\n"),
        (b"a\n", b"\x1b[2K\xff" + "\u202e\x9b é\n".encode(), "+<1B>[2K<FF><U+202E><U+009B> é\n"),
    ],
)
def test_line_endings_and_control_codes(upgrade, old, new, lines):
    assert section(show(upgrade({"t": old}, {"t": new})), "t").endswith(lines)


def test_a_name_cannot_forge_a_line(upgrade):
    output = show(upgrade({}, {"x\n   warning  forged\x1b[A": "1\n", "é 中.txt": "1\n"}))
    assert "  ADDED    x<0A>   warning  forged<1B>[A +1 -0" in overview(output)
    assert '+++ "b/demo.whl/x\\n   warning  forged\\033[A"' in output
    assert "+++ b/demo.whl/é 中.txt\t\n" in output
    assert "\x1b" not in output


def test_colour_marks_words_and_adds_nothing_else(upgrade):
    wheels = upgrade({"t": "timeout = 30\n"}, {"t": "# new \ntimeout = 31\n"})
    coloured = show(wheels, "--color")
    assert "\x1b[31m-timeout = \x1b[7m30\x1b[27m\x1b[m\n" in coloured
    assert "\x1b[32m+timeout = \x1b[7m31\x1b[27m\x1b[m\n" in coloured
    assert "\x1b[32m+# new\x1b[m\x1b[41m \x1b[m\n" in coloured
    assert re.sub(r"\x1b\[[0-9;]*m", "", coloured) == show(wheels)


def test_line_numbers(upgrade):
    wheels = upgrade({"t": NUMBERED}, {"t": "0\n" + NUMBERED.replace("line 9", "nine")})
    assert section(show(wheels, "--line-numbers", "-U1"), "t").endswith(
        "   8    9  line 8\n   9      -line 9\n       10 +nine\n  10   11  line 10\n"
    )


def test_long_lines_show_their_changes_and_count_the_rest(upgrade):
    old = "".join(f'"é{number}":{number},' for number in range(9000))
    new = old.replace(":100,", ":FIRST,").replace(":8000,", ":SECOND,")
    padded = "x = 1" + " " * 9000 + "; payload()"
    wheels = upgrade({"t": f"{old}!\n{old}\n"}, {"t": f"{old}!\n{new}\n", "u": padded + "\n"})
    output = show(wheels)
    context, _, added = section(output, "t").splitlines()[3:]
    assert len(context) < 300 and len(added) < 500
    assert ":FIRST," in added and ":SECOND," in added
    gap = r"\[… ([\d,]+) unchanged bytes left out …\]"
    left_out = sum(int(count.replace(",", "")) for count in re.findall(gap, added))
    assert len(re.sub(gap, "", added[1:]).encode()) + left_out == len(new.encode())
    assert re.search(r"x = 1 +\[… [\d,]+ bytes with changes left out …\] +; payload", output)
    assert "Shortened: 4 long lines; --format=patch prints every byte." in overview(output)
    assert new in show(wheels, "--format=patch")


def test_a_decompressed_member_is_marked_and_keeps_all_its_changes(upgrade):
    added = "y" * 9000
    old, new = (
        {"a.gz": gzip.compress(text.encode(), mtime=0)} for text in ("x\n", f"x\n{added}\n")
    )
    assert section(show(upgrade(old, new)), "a.gz").endswith(f"@@ (decompressed)\n x\n+{added}\n")


def test_what_is_left_out_is_counted_with_the_way_to_see_it(upgrade):
    wheels = upgrade({"a.js": "1\n", "b.py": "1\n"}, {"a.js": "2\n", "b.py": "2\n"})
    excluded = show(wheels, "--exclude=*.js")
    assert "  CHANGED  a.js +1 -1 (hidden by --exclude=*.js)" in overview(excluded)
    assert "demo.whl/a.js" not in excluded
    assert "Not listed: 4 members outside the member globs" in show(wheels, "--", "b.py")
    for option in "--stat", "--detail=summary":
        output = show(wheels, option)
        assert "--detail=full" in overview(output)[-1]
        assert "demo.whl/" not in output
        assert ("CHANGED" in output) == (option == "--stat")


def test_added_and_deleted_wheels(upgrade):
    small, large = upgrade({"t": "x\n"}, {"t": "x\n" * 2500})
    assert overview(show(["/dev/null", small]))[0] == "demo 1.0__py3-none-any.whl (added)"
    assert section(show(["/dev/null", small]), "t").endswith("@@ -0,0 +1 @@\n+x\n")
    output = show(["/dev/null", large])
    assert "whl.maxAddedLines (2,000)" in overview(output)[-1] and "demo.whl/" not in output
    assert "demo.whl/t" in show(["/dev/null", large], "--detail=full")
    output = show([small, "/dev/null"])
    assert "  DELETED  t +0 -1" in overview(output) and "demo.whl/" not in output


def test_repacked_identical_and_unreadable_wheels():
    one = mkwheel.build("a/demo-1.0-py3-none-any.whl", {"t": "x\n"})
    two = mkwheel.build("b/demo-1.0-py3-none-any.whl", {"t": "x\n"}, year=2021)
    assert overview(show([one, two]))[0].endswith("(repacked)")
    assert overview(show([one, one]))[0].endswith("(identical)")
    Path(two).write_bytes(Path(two).read_bytes()[:50])
    lines = overview(whl.text("diff", one, two, status=None))
    assert lines[0].endswith("(unreadable)")
    assert sum(line.startswith("  warning  unreadable") for line in lines) == 1
    assert "  DELETED  t +0 -1" in lines


def test_a_long_list_opens_with_folder_totals(upgrade):
    members = {f"demo/{folder}/{i}.txt": f"{folder}{i}\n" for folder in "ab" for i in range(20)}
    lines = overview(show(upgrade({}, members), "--stat"))
    assert "demo/a/ 20 members +20 -0" in [" ".join(line.split()) for line in lines]
    assert "members" not in show(upgrade({}, dict(list(members.items())[:37])), "--stat")


def test_only_a_long_diff_hints_at_folding(upgrade):
    def hinted(lines, *options):
        wheels = upgrade({"demo/a.py": "a\n" * lines}, {"demo/a.py": "b\n" * lines})
        return "This diff is long; --fold" in show(wheels, *options)

    assert hinted(600)
    assert not hinted(400) and not hinted(600, "--fold") and not hinted(600, "--stat")


def test_folds_come_before_the_list(upgrade):
    def members(name):
        return {f"demo/m{i}.py": f"value_{i} = {name}.call_{i}()\n" for i in range(30)}

    wheels = upgrade(members("builtins"), members("_builtins"))
    output = show(wheels, "--fold")
    lines = overview(output)
    at = lines.index("  builtins → _builtins")
    assert lines[at + 1].startswith("    30 times in 30 members, as in demo/m")
    assert lines[at + 2].startswith("    -value_") and lines[at + 3].startswith("    +value_")
    assert "  CHANGED  demo/m0.py +1 -1 (all folded)" in lines[at:]
    assert "demo.whl/demo/" not in output


def test_a_platform_matrix_reads_once():
    whl.git("init", "-q")
    for version in "1.0", "1.1":
        for path in Path().glob("*.whl"):
            path.unlink()
        for platform in "linux_x86_64", "win_amd64":
            members = {"demo/shared.py": f"v = {version}\n", "demo/own": f"{platform}{version}\n"}
            metadata = "Requires-Dist: requests\n" * (version == "1.1")
            mkwheel.build(f"demo-{version}-py3-none-{platform}.whl", members, metadata=metadata)
        whl.git("add", "-A")
        whl.git("commit", "-qm", version)
    output = whl.text("review")
    assert re.match(r"2 wheels changed.*\n +Project +Old +New .*\n +demo +1.0 +1.1 ", output)
    assert "Shared by linux_x86_64, win_amd64" in output
    assert output.count("+v = 1.1\n") == output.count("dependency added") == 1
    assert output.count("+++ b/demo.whl/demo/own\n") == 2
    assert "1 finding as for an earlier wheel" in output
    assert re.search(r"Not listed: \d members with the same change", output)
    assert whl.text("review", "--all-findings").count("dependency added") == 2


def test_like_findings_share_a_line_that_gives_their_lines(upgrade):
    code = "import os\ndef f(x):\n    os.popen(x)\n    os.system(x)\n    os.system(x + 1)\n"
    wheels = upgrade({"a.py": "import os\n"}, {"a.py": code})
    assert "a.py in f: os.popen at line 3, os.system from line 4 (×2)\n" in show(wheels)
    assert "a.py:5 in f: os.system(x + 1)\n" in show(wheels, "--all-findings")


def test_members_of_an_archive_are_counted_apart_and_nested_in_json(upgrade):
    def archive(members):
        with zipfile.ZipFile(data := io.BytesIO(), "w") as file:
            for name, content in members.items():
                file.writestr(name, content)
        return data.getvalue()

    old, new = (
        {"a.zip": archive({"b.zip": archive({"c": word}), f"{word}/d": NUMBERED}), "e": word}
        for word in ("old", "new")
    )
    wheels = upgrade(old, new)
    lines = overview(show(wheels))
    outer = len(show(wheels, "--format=numstat").splitlines())
    assert any(
        re.fullmatch(rf"Files changed \({outer}\): .*; inside archives \(3\): \+1 -1", line)
        for line in lines
    )
    assert "  CHANGED  a.zip!/b.zip!/c +1 -1" in lines
    assert "  RENAMED  a.zip!/{old → new}/d +0 -0" in lines

    def tree(members):
        return {member["new_path"]: tree(member["members"]) for member in members}

    assert tree(whl.diff(*wheels)["members"][:2]) == {
        "a.zip": {"a.zip!/b.zip": {"a.zip!/b.zip!/c": {}}, "a.zip!/new/d": {}},
        "e": {},
    }
