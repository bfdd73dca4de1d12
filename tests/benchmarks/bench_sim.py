"""Test runs of the demos: their speed, their use of a second core, and their memory."""

import tracemalloc
from collections import deque
from functools import partial

from benchmarks import Row, timed_in_turn
from support import GAMES, Fight
from teban_engine.analysis.simulation import simulate

FIGHTS = 1_000


def play(situation, fights, jobs):
    deque(simulate(situation, fights, 1, jobs), maxlen=0)


def peak_kilobytes(situation, fights):
    tracemalloc.start()
    play(situation, fights, 1)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1000


def run(folder):
    for rules in GAMES:
        situation = Fight.demo(folder / f"sim-{rules}.jsonl", rules).session.situation()
        times = timed_in_turn(*(partial(play, situation, FIGHTS, jobs) for jobs in (2, 1)), repeats=3)
        two, one = (FIGHTS * 1000 / time for time in times)
        yield Row(f"Simulating the {rules} demo on two cores", two, one, "fights/s", "one core")
    many, few = (peak_kilobytes(situation, fights) for fights in (2_000, 200))
    yield Row("Peak memory of 2,000 simulated fights", many, few, "kB", "200 fights")
