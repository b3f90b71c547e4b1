"""Timing commands: wall time, CPU time and peak resident memory."""

import os
import signal
import statistics
import subprocess
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Cost:
    wall: float
    cpu: float
    megabytes: float

    def then(self, other: "Cost") -> "Cost":
        return Cost(
            self.wall + other.wall, self.cpu + other.cpu, max(self.megabytes, other.megabytes)
        )

    def __str__(self) -> str:
        return f"{1000 * self.wall:8.1f} ms {1000 * self.cpu:8.1f} ms {self.megabytes:5.0f} MB"


class TooSlow(Exception):
    pass


def side_by_side(
    *commands: Command,
    piped: bool = False,
    cwd: Path | None = None,
    statuses: Sequence[int] = (0,),
    limit: float = 600,
) -> Cost:
    """Run the commands at once, each feeding the next if `piped`, and discard what they print."""
    children: list[subprocess.Popen[bytes]] = []

    def stop() -> None:
        for child in children:
            os.killpg(child.pid, signal.SIGKILL)

    deadline = threading.Timer(limit, stop)
    deadline.start()
    started = time.perf_counter()
    for number, command in enumerate(commands, 1):
        source = children[-1].stdout if children else None
        sink = subprocess.PIPE if piped and number < len(commands) else subprocess.DEVNULL
        children.append(
            subprocess.Popen(
                command,
                stdin=source or subprocess.DEVNULL,
                stdout=sink,
                cwd=cwd,
                start_new_session=True,
            )
        )
        if source:
            source.close()
    ends = [os.wait4(child.pid, 0) for child in children]
    wall = time.perf_counter() - started
    deadline.cancel()

    for child, (_, status, _) in zip(children, ends, strict=True):
        child.returncode = os.waitstatus_to_exitcode(status)
    if wall >= limit:
        raise TooSlow
    for child in children:
        if child.returncode not in statuses:
            raise subprocess.CalledProcessError(child.returncode, child.args)
    cpu = sum(usage.ru_utime + usage.ru_stime for _, _, usage in ends)
    return Cost(wall, cpu, max(usage.ru_maxrss for _, _, usage in ends) * 1024 / 1e6)


def medians(*contenders: Callable[[], Cost], seconds: float = 3) -> list[Cost]:
    """Each one's median, after one run to warm up. They take turns, so noise hits all alike."""
    one_round = sum(contender().wall for contender in contenders)
    rounds = [
        [contender() for contender in contenders]
        for _ in range(max(3, min(41, int(seconds / one_round))))
    ]
    return [
        Cost(
            statistics.median(cost.wall for cost in costs),
            statistics.median(cost.cpu for cost in costs),
            max(cost.megabytes for cost in costs),
        )
        for costs in zip(*rounds, strict=True)
    ]
