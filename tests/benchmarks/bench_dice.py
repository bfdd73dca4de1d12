"""Reading, rolling and writing out a dice command, against the d20 library."""

from itertools import count

import d20

from benchmarks import Row, timed_in_turn
from teban_engine.dice.chat import roll_line
from teban_engine.dice.throw import random_die

SHAPES = ("1d6+1d4+{}", "(2d6+{})*2", "1d100<={}", "10d10+{}")
ROLLS = 1000


def run(folder):
    die, numbers = random_die(0), count()

    def rolling(roll, number):
        return lambda: [roll(SHAPES[place % len(SHAPES)].format(number())) for place in range(ROLLS)]

    # Both remember commands that they have read, so new ones and repeated ones are timed apart.
    for what, number in (("new", numbers.__next__), ("repeated", lambda: 2)):
        ours, peer = timed_in_turn(
            rolling(lambda line: roll_line(line, die).result.text, number),
            rolling(lambda line: str(d20.roll(line)), number),
        )
        yield Row(f"{ROLLS} dice commands, {what}", ours, peer, against="d20")
