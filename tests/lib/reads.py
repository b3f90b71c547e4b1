"""Counting how often git-whl unpacks and tokenises each member."""

import json
from collections import Counter

import whl


def diff(old, new, *options):
    """The wheel's report, and for each path how many of its sides were read, and tokenised.

    No side may be tokenised twice, or read twice unless it is in .dist-info.
    """
    done = whl.run(whl.BUILD / "tools/count_reads", "diff", "--format=json", *options, old, new)
    reads, starts, holders = Counter(), Counter(), {}
    for line in done.stderr.decode().splitlines():
        match line.split(" ", 3):
            case "read", member, address, path:
                holders[address] = member, path
                reads[member, path] += 1
            case "tokenise", address:
                starts[holders[address]] += 1
            case _:
                raise AssertionError(line)
    assert [path for (_, path), n in reads.items() if n > 1 and ".dist-info/" not in path] == []
    assert [path for (_, path), n in starts.items() if n > 1] == []
    (wheel,) = json.loads(done.stdout)["wheels"]
    return wheel, Counter(path for _, path in reads), Counter(path for _, path in starts)
