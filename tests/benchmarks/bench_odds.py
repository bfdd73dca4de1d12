"""A first, uncached Vampire attack (specialty, dodge, damage, soak), against icepool doing the same sum."""

from functools import partial
from timeit import timeit

import icepool

from benchmarks import Row, timed_in_turn
from support import Fight
from teban_engine.analysis.odds import odds_of
from teban_engine.dice import distributions

ACCURACY = 1e-9
BURST = 10  # calls, each uncached: one alone is shorter than a time slice
LINE = "attack Aya Viktor specialty guard=full"


def with_icepool(pool, dodge, strength, soak, rerolls, most_hits):
    """Only the harm, with the dice already reduced to what they are worth."""
    die = icepool.Die({-1: 1, 0: 4, 1: 5})
    rerolled = 0
    for _ in range(rerolls):
        rerolled = icepool.Die([0, 1, 1 + rerolled], times=[5, 4, 1])
    special = icepool.Die([-1, 0, 1, 1 + rerolled], times=[1, 4, 4, 1])
    hits = ((pool @ special).clip(0, most_hits) - (dodge @ die).clip(0)).clip(0)
    levels = (hits.map(lambda left: left and left - 1 + strength) @ die).clip(0)
    harm = (levels - (soak @ die).clip(0)).clip(0, 7)
    return {boxes: quantity / harm.denominator() for boxes, quantity in harm.items()}


def compare(folder, pool):
    """Attack, dodge and soak each have `pool` dice, as has the damage before extra successes."""
    fight = Fight(folder / f"odds-{pool}.jsonl", "vampire")
    fight.play(
        f"add Aya pc dexterity=4 melee={pool - 4} strength={pool - 2} specialty=dexterity:swords",
        "give Aya sword",
        f"add Viktor dexterity=3 dodge={pool - 3} stamina={pool}",
    )
    situation = fight.session.situation()

    def ours():
        distributions.forget()
        return odds_of(situation, fight.session.read(LINE)).harm

    theirs = partial(with_icepool, pool, pool, pool, pool)

    def agrees(rerolls, most_hits):
        harm = theirs(rerolls, most_hits)
        return all(abs(chance - harm.get(boxes, 0)) < ACCURACY for boxes, chance in ours().items())

    # icepool follows no more re-rolls, and counts no more hits, than the accuracy needs.
    rerolls = next(rerolls for rerolls in range(15) if agrees(rerolls, 60))
    most_hits = next(most_hits for most_hits in range(pool, 61) if agrees(rerolls, most_hits))
    bursts = (partial(timeit, each, number=BURST) for each in (ours, partial(theirs, rerolls, most_hits)))
    return [time / BURST for time in timed_in_turn(*bursts, repeats=15)]


def run(folder):
    for pool in (6, 12, 18):
        yield Row(
            f"Exact odds of a Vampire attack with pools of {pool}, uncached", *compare(folder, pool), against="icepool"
        )
