"""Reading, rolling and writing out a dice command, against the d20 library."""

import d20

from benchmarks import Row, timed_in_turn
from teban_engine.dice.chat import roll_line
from teban_engine.dice.throw import random_die

SHAPES = ("1d6+1d4+{}", "(2d6+{})*2", "1d100<={}", "10d10+{}")
ROLLS = 2000


def run(folder):
    die = random_die(0)
    # Both remember the last 256 commands that they have read, so new ones and repeated ones are timed apart.
    for what, different in (("new", ROLLS), ("repeated", len(SHAPES))):
        lines = [SHAPES[place % len(SHAPES)].format(place % different) for place in range(ROLLS)]
        ours, peer = timed_in_turn(
            lambda lines=lines: [roll_line(line, die).result.text for line in lines],
            lambda lines=lines: [str(d20.roll(line)) for line in lines],
        )
        yield Row(f"{ROLLS} dice commands, {what}", ours, peer, against="d20")
