"""The headless commands: their start against importing msgspec, and a line of `run` in fights of either size."""

import shutil
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

from benchmarks import Row, timed_in_turn
from benchmarks.fights import long_fight
from support import GAMES

TEBAN = Path(sys.executable).with_name("teban")
LINES = "next\nundo\n" * 200


def call(*command, script=""):
    subprocess.run(command, input=script.encode(), stdout=subprocess.DEVNULL, check=True)


def per_line(path):
    """With each answer read before the next line is sent, as a bot would."""
    with subprocess.Popen(
        [TEBAN, "run", path, "--json"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=-1
    ) as bot:
        times = []
        for line in LINES.splitlines(keepends=True):
            start = time.perf_counter()
            bot.stdin.write(line.encode())
            bot.stdin.flush()
            assert bot.stdout.readline().startswith(b'{"ok":true')
            times.append((time.perf_counter() - start) * 1000)
        bot.stdin.close()
    return sorted(times)[len(times) // 2]


def run(folder):
    baseline = partial(call, sys.executable, "-c", "import msgspec")
    yield Row("`teban roll`", *timed_in_turn(partial(call, TEBAN, "roll", "2d6"), baseline), against="`import msgspec`")
    for rules in GAMES:
        usual, long, largest = (
            shutil.copy(long_fight(folder, rules, *shape), folder / f"headless-{place}.jsonl")
            for place, shape in enumerate([(300, 7), (100_000, 7), (100_000, 70)])
        )
        commands = {
            "`show --json`": partial(call, TEBAN, "show", usual, "--json"),
            "`run` with one line": partial(call, TEBAN, "run", usual, script="note a\n"),
            "`show --json`, largest": partial(call, TEBAN, "show", largest, "--json"),
        }
        peer, *ours = timed_in_turn(baseline, *commands.values())
        for what, taken in zip(commands, ours, strict=True):
            yield Row(f"{what}, {rules}", taken, peer, against="`import msgspec`")
        short = per_line(usual)
        yield Row(f"A line of `run --json`, {rules}, 100,000 inputs", per_line(long), short, against="usual fight")
        yield Row(f"A line of `run --json`, {rules}, largest", per_line(largest), short, against="usual fight")
