"""Pairs of texts on which a line diff can go wrong, as the members of two wheels."""

import itertools
import random


def one_bucket(seed):
    """Lines that all have one hash in xdiff, whose step is hash * 33 ^ byte."""

    def extend(state, piece):
        for byte in piece:
            state = state * 33 ^ byte
        return state

    state, choices = 5381, []
    while len(choices) < 16:
        seen = {}
        for piece in map(bytes, itertools.product(range(48, 123), repeat=2)):
            twin = seen.setdefault(extend(state, piece), piece)
            if twin != piece:
                choices.append((twin, piece))
                state = extend(state, piece)
                break
    lines = [b"".join(pieces) + b"\n" for pieces in itertools.product(*choices)]
    return b"".join(lines[seed::2])


def random_text(chance):
    pieces = ["def f():\n", "class Été:\n", "    pass\n", "\n", "\tx = 1 \r\n", "$v\n", "}\n"]
    pieces += [" " * 195 + "\n", " " * 201 + "\n", " " * 202 + "x\n", "\t\r\n", " \n", "\r\n"]
    pieces += ["  \t x\n", " " * 9 + "x\n", "x\n", "  \n"]
    pieces += ["_" + "long " * 15 + "é" * 9 + "\n", "a" * 79 + "  b\n", "caf\udce9 = 1\n"]
    lines = [chance.choice(pieces) for _ in range(chance.choice([0, 1, 5, 60]))]
    return [line if chance.random() < 0.7 else f"    n = {chance.random()}\n" for line in lines]


def edited(lines, chance):
    lines = list(lines)
    for _ in range(chance.randrange(4)):
        at = chance.randint(0, len(lines))
        lines[at : at + chance.randrange(3)] = random_text(chance)[: chance.randrange(4)]
    return [line.replace(" ", "  ") if chance.random() < 0.02 else line for line in lines]


def random_edits():
    """Most are short, and ten are long enough for xdiff to take short cuts."""
    chance = random.Random(2)

    def encoded(lines):
        data = "".join(lines).encode(errors="surrogateescape")
        return data.removesuffix(b"\n") if chance.random() < 0.2 else data

    old, new = {"d/blob": b"\0old", "d/was text": "a\n"}, {"d/blob": b"\0new", "d/was text": b"\0"}
    for number in range(160):
        parts = [random_text(chance) for _ in range(1 if number < 150 else 250)]
        old[f"d/{number}.py"] = encoded(itertools.chain(*parts))
        new[f"d/{number}.py"] = encoded(itertools.chain(*(edited(p, chance) for p in parts)))
    return old, new


def one_changed_line():
    """Between neighbours that it may be mistaken for."""
    old, new = {}, {}
    for number, (before, line, after) in enumerate(itertools.product("ab ", repeat=3)):
        for head, tail in itertools.product([0, 9], repeat=2):
            path = f"d/{number}-{head}-{tail}"
            around = "f\n" * head + f"{before}\n" * 5, f"\n{after}" * 5 + "\ng" * tail
            old[path], new[path] = "a".join(around), line.join(around)
        old[f"d/{number}"], new[f"d/{number}"] = f"{before}\na", f"{after}\n{line}"
    return old, new
