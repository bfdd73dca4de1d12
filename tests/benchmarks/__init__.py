"""Benchmarks. Each `bench_*` module has `run(folder)`, which yields rows: teban against a peer, in the same run."""

import statistics
import time
from typing import NamedTuple


class Row(NamedTuple):
    what: str
    ours: float
    peer: float | None = None
    unit: str = "ms"
    against: str = ""


def timed(function, repeats=9):
    """The median, in milliseconds."""
    return timed_in_turn(function, repeats=repeats)[0]


def timed_in_turn(*functions, repeats=9):
    """Medians in milliseconds. The functions take turns, so that a busy spell slows them all alike."""
    times = [[] for _ in functions]
    for _ in range(repeats):
        for function, taken in zip(functions, times, strict=True):
            start = time.perf_counter()
            function()
            taken.append((time.perf_counter() - start) * 1000)
    return [statistics.median(taken) for taken in times]
