"""The fast distributions, against throwing every face."""

from collections import Counter
from itertools import product

import pytest

from teban_engine.dice.distributions import outcomes
from teban_engine.dice.percentile import Percentile
from teban_engine.dice.pool import Pool
from teban_engine.dice.total import total_of


def every_throw(dice, deepest=14):
    """The chance of each value and grade. Re-rolls are followed until `deepest` dice have been thrown."""
    chances, unfinished = Counter(), [((), 1.0)]
    while unfinished:
        faces, chance = unfinished.pop()
        left, wanted = list(faces), []

        def die(sides, left=left, wanted=wanted):
            wanted.extend([] if left else [sides])
            return left.pop(0) if left else 1

        outcome = dice.throw(die)
        if not wanted:
            chances[outcome.value, outcome.grade] += chance
        elif len(faces) < deepest:
            unfinished += [((*faces, face), chance / wanted[0]) for face in range(1, wanted[0] + 1)]
    return chances


def listed(dice):
    return {(outcome.value, outcome.grade): chance for outcome, chance in outcomes(dice)}


@pytest.mark.parametrize(
    "dice",
    [
        *(Pool(3, difficulty, automatic) for difficulty, automatic in product((2, 6, 10), (0, 2))),
        Pool(3, 7, ones_cancel=False, botches=False),
        Pool(3, 7, ones_cancel=False),
        Pool(3, 6, tens="twice"),
        Pool(2, 6, tens="again"),
        Pool(2, 10, tens="again", rerolled_ones_cancel=True),
        Pool(1, 8, 1, tens="again", rerolled_ones_cancel=True),
        total_of("2d6+1d4+2"),
        total_of("1d3-1d6"),
    ],
    ids=repr,
)
def test_outcomes_match_every_throw(dice):
    ours, thrown = listed(dice), every_throw(dice)
    assert all(abs(ours.get(key, 0) - thrown[key]) < 1e-11 for key in ours.keys() | thrown.keys())


def test_a_d100_is_split_only_where_a_rule_can_tell():
    bands = {outcome.value: round(p * 100) for outcome, p in outcomes(Percentile(60, malfunction=98, marks=(30,)))}
    assert bands == {1: 5, 6: 7, 13: 18, 31: 30, 61: 35, 96: 2, 98: 3}


def test_the_largest_pool_keeps_its_mass_and_its_mean():
    chances = outcomes(Pool(1000, 6, tens="again"))
    assert sum(chance for _, chance in chances) == pytest.approx(1, abs=1e-10)
    assert sum(outcome.value * p for outcome, p in chances) == pytest.approx(1000 * (0.4 + 0.1 * 5 / 9), abs=1e-6)
