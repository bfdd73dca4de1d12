"""Playing the rest of a fight many times, on every core.

Each fight has dice of its own, made from the seed and its number, and only whole counts are added up. So the result
does not depend on which process plays which fight, and it takes the same memory however many there are.
"""

import multiprocessing
import os
import random
import signal
import sys
from collections import Counter
from collections.abc import Generator
from contextlib import redirect_stderr
from dataclasses import dataclass, field
from functools import partial

from teban_engine.analysis.situation import Situation
from teban_engine.analysis.trial_fight import TrialFight
from teban_engine.dice.throw import random_die
from teban_engine.games.registry import tactics_of
from teban_engine.wording.message import Refusal

USUAL_FIGHTS = 1_000
MOST_FIGHTS = 10_000_000
MOST_JOBS = 61  # Windows can wait for no more.
_BATCH = 150  # This is characters times fights, and is short enough for progress and cancelling to feel prompt.


@dataclass
class Tally:
    fights: int = 0
    wins: Counter[str] = field(default_factory=Counter)
    rounds: Counter[int] = field(default_factory=Counter)
    fates: Counter[tuple[int, str]] = field(default_factory=Counter)  # It is by PC, and condition or `down`.

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.fights + other.fights, self.wins + other.wins, self.rounds + other.rounds, self.fates + other.fates
        )


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, MOST_JOBS)


def new_seed() -> int:
    return random.randrange(1_000_000)


def simulate(
    situation: Situation, fights: int, seed: int, jobs: int | None = None, start_method: str | None = None
) -> Generator[Tally, None, None]:
    """The running total, after each batch. Closing the generator cancels the rest.

    A caller with threads must ask for the `spawn` start method, which always leaves the playing to other processes.
    """
    if not situation.seat.is_gm:
        raise Refusal("odds.gm-only")
    characters = situation.state.characters.values()
    if len({character.side for character in characters}) < 2:
        raise Refusal("odds.needs-sides")
    TrialFight(situation, random_die(seed)).finish_open_action()  # A refusal belongs here, and not in a worker.
    size = max(_BATCH // len(characters), 1)
    batches = (range(first, min(first + size, fights)) for first in range(0, fights, size))
    jobs = min(jobs or cores(), -(-fights // size))
    play, total = partial(play_batch, situation, seed), Tally()
    if jobs == 1 and start_method is None:
        for tally in map(play, batches):
            yield (total := total + tally)
        return
    with redirect_stderr(sys.__stderr__):  # Children inherit it, and a full-screen program's stand-in is no file.
        pool = multiprocessing.get_context(start_method).Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN))
    with pool:
        for tally in pool.imap_unordered(play, batches):
            yield (total := total + tally)


def play_batch(situation: Situation, seed: int, numbers: range) -> Tally:
    tally, tactics = Tally(len(numbers)), tactics_of(situation.game)
    for number in numbers:
        winner, rounds, state = TrialFight(situation, random_die(f"{seed} {number}")).play_out()
        tally.wins[winner] += 1
        tally.rounds[rounds] += 1
        for pc in state.characters.values():
            if pc.side == "pc":
                tally.fates.update((pc.id, fate) for fate in tactics.fates if pc.has(fate))
                tally.fates[pc.id, "down"] += tactics.is_out(pc)
    return tally
