"""The parsers of .dist-info agree with Python's own on seeded random input."""

import csv
import email
import importlib.metadata
import io
import itertools
import random

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import InvalidVersion, Version
from parsing import parse


def jumbles(pieces, count=2000, longest=14):
    chance = random.Random(1)
    return ["".join(chance.choices(pieces, k=chance.randint(0, longest))) for _ in range(count)]


def assert_agrees(parser, inputs, oracle):
    results = parse(parser, inputs)
    for text, result in zip(inputs, results, strict=True):
        assert result == [word for row in oracle(text) for word in row], text
    assert sum(map(bool, results)) > len(inputs) / 4


def test_headers_as_the_email_parser():
    pieces = ["Name: x\n", "A:", "B: ", ":", "From ", " ", "\t", "\n", "\r", "\r\n", "\f", "é", "v"]
    inputs = ["A: 1\n" * (n % 2) + text for n, text in enumerate(jumbles(pieces))]
    assert_agrees("headers", inputs, lambda text: email.message_from_string(text).raw_items())


def test_entry_points_as_importlib():
    def oracle(text):
        sectioned = importlib.metadata.Sectioned
        for line in sectioned.read(text, filter_=sectioned.valid):
            name, equals, value = line.value.partition("=")
            if line.name is not None:
                yield line.name, name.strip(), value.strip() if equals else "(none)"

    pieces = ["[g]\n", "[", "]", "a", " = ", "=", "#", ";", " ", "\n", "\r", "\f", "\x1c", "\x1f"]
    pieces += ["\x85", "\xa0", "\u2028", "\u3000", "\u200b", "é"]
    inputs = ["[first]\n" * (n % 2) + text for n, text in enumerate(jumbles(pieces))]
    assert_agrees("entry-points", inputs, oracle)


def test_record_as_pip_reads_it():
    def oracle(text):
        # pip loses the line breaks in a quoted field. The builder meant them.
        meant = csv.reader(io.StringIO(text, newline=""))
        for row, as_pip in zip(meant, csv.reader(text.splitlines()), strict=True):
            *path, digest, size = row + [""] * (3 - len(row))
            yield ",".join(path), digest.strip(), size.strip(), "".join(as_pip[:1])

    pieces = ["a", "b/c", ",", ",", '"', '""', " ", "\n", "\r\n", "\r", "é"]
    assert_agrees("record", jumbles(pieces), oracle)
    assert parse("record", ["a,,\fb"]) == [["a", "", "", "a", "b", "", "", "b"]]


def test_version_spelling_and_order_as_packaging():
    chance = random.Random(2)
    parts = [
        ["", "", "", "v", "V", "0!", "1!", " "],
        ["1", "1.0", "1.0.0", "01.0", "1.1", "1.10", "1.9", "1." + "9" * 25, "1.", ""],
        ["", "", "", "a", "a1", "-ALPHA.2", "b0", "beta", "c1", "rc1", "_pre1", "preview-2", "x"],
        ["", "", "", "-1", ".post", "post1", "-r2", "_rev.1", "-"],
        ["", "", "", ".dev", "dev1", "-DEV_2"],
        ["", "", "", "+1", "+01", "+a", "+A.1", "+a-b", "+1.a", "+", "+a..b"],
    ]
    pairs = []
    for _ in range(4000):
        first = [chance.choice(part) for part in parts]
        second = [
            chance.choice([word, word, chance.choice(parts[n])]) for n, word in enumerate(first)
        ]
        pairs.append("".join(first) + "|" + "".join(second))

    def version(text):
        try:
            return Version(text)
        except InvalidVersion:
            return None

    def oracle(text):
        first, second = map(version, text.split("|"))
        if first:
            yield str(first), str(1 if second is None else (first > second) - (first < second))

    assert_agrees("versions", pairs, oracle)


COMPARISONS = [
    "python_version < '3.9'",
    'os.name=="nt"',
    "'lin' in sys_platform",
    "'lin' not  in sys.platform",
    "extra == 'a_b'",
    "'A.B' == extra",
    "extra != 'c'",
    "extra == ''",
]
ENVIRONMENTS = [
    {"python_version": python, "os_name": system, "sys_platform": platform, "extra": extra}
    for python, (system, platform), extra in itertools.product(
        ["3.8", "3.12"], [("nt", "win32"), ("posix", "linux")], ["", "a-b", "c"]
    )
]


def random_marker(chance, depth):
    if depth == 0 or chance.random() < 0.3:
        return chance.choice(COMPARISONS)
    word = chance.choice([" and ", " or "])
    text = word.join(random_marker(chance, depth - 1) for _ in range(chance.randint(1, 3)))
    return chance.choice(["{}", "({})", "( {} )"]).format(text)


def random_requirement(chance):
    specifiers = ["== 1.0.0", ">=1.0", "<02", "~=1.0", "!=1.0.*", ">=v1.0-RC1", "==1+A_1"]
    source = ", ".join(chance.sample(specifiers, chance.randint(0, 3)))
    source = chance.choice([source, f" ({source})", " @ https://example.org/a;b.whl "])
    marker = chance.choice(["", ";" + random_marker(chance, 2)])
    return chance.choice(["a", "A_b.c"]) + chance.choice(["", "[]", " [y, X]"]) + source + marker


def meaning(text):
    requirement = Requirement(text)
    marker = requirement.marker
    return (
        canonicalize_name(requirement.name),
        requirement.url or "",
        set(map(canonicalize_name, requirement.extras)),
        [requirement.specifier.contains(v, True) for v in ("0.9", "1", "1.0", "1.0.5", "1.5", "2")],
        [not marker or marker.evaluate(environment) for environment in ENVIRONMENTS],
    )


def test_a_canonical_requirement_means_what_the_original_does():
    chance = random.Random(3)
    inputs = [random_requirement(chance) for _ in range(250)]
    results = parse("requirement", inputs)
    for text, (name, url, canonical, need) in zip(inputs, results, strict=True):
        expected = meaning(text)
        assert (name, url) == expected[:2]
        assert meaning(canonical) == expected, text
        plain = [
            on for on, where in zip(expected[-1], ENVIRONMENTS, strict=True) if not where["extra"]
        ]
        assert need == "always" or not any(plain), text
    assert {result[-1] for result in results} == {"always", "extra"}


def test_what_is_no_requirement_is_refused():
    deep = "a;" + "(" * 5000 + "extra=='x'" + ")" * 5000
    inputs = ["", "-a", "a b", "a[", "a>=", "a(>=1", "a@", "a;", "a;extra", "a;extra=='x", deep]
    assert parse("requirement", inputs) == [[]] * len(inputs)
