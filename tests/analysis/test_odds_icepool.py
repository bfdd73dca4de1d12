"""Odds against icepool, with the rules written out again from their text."""

from fractions import Fraction
from functools import cache

import pytest
from icepool import Die, d, d10, d100

from analysis.oracles import assert_same, odds, staged


def chances(die):
    return {outcome: Fraction(quantity, die.denominator()) for outcome, quantity in die.items()}


@cache
def d10_worth(difficulty, specialty, rerolled_ones, ones):
    def die(after_a_ten, ones):
        return Die([1 + after_a_ten, -ones, *(int(face >= difficulty) for face in range(2, 10))])

    rerolled = 0
    for _ in range(12 * specialty):
        rerolled = die(rerolled, rerolled_ones)
    return die(rerolled, ones)


def successes(size, difficulty=6, specialty=False, rerolled_ones=False, ones=True):
    return (size @ d10_worth(difficulty, specialty, rerolled_ones, ones)).clip(0)


VAMPIRES = (
    "add Aya pc strength=3 dexterity=4 melee=3 firearms=2 potence=1 lethal=2 specialty=dexterity:speed",
    "give Aya sword",
    "give Aya smg",
    "add Viktor dexterity=3 dodge=3 stamina=3 fortitude=1 lethal=2",
    "add Others x5",
)


@pytest.mark.parametrize("rule", ["halve=first", "halve=last", "reroll-ones=cancel", "damage-ones=ignore"])
def test_a_sword_with_a_specialty(tmp_path, rule):
    fight = staged(tmp_path, "vampire", *VAMPIRES, f"rule {rule}")
    ones = rule != "damage-ones=ignore"
    dodge = (6 - 1) // 2 if rule == "halve=last" else 6 // 2 - 1
    own = (7 + 2 - 1) // 2 if rule == "halve=last" else 7 // 2 + 2 - 1
    hits = successes(own, specialty=True, rerolled_ones=rule == "reroll-ones=cancel") - successes(dodge)
    levels = hits.clip(0, 25).map(lambda left: successes(left + 4, ones=ones) + 1 if left else 0)
    harm = (levels - successes(4, ones=ones)).clip(0)
    found = odds(fight, "attack Aya Viktor specialty half mod=2")
    assert found["exact"]
    assert_same(found["harm"], chances(harm.clip(0, 5)))
    assert_same(found["conditions"], {"incapacitated": (harm >= 5).mean(), "torpor": (harm > 5).mean()})


@pytest.mark.parametrize("spray", ["dice", "successes"])
def test_a_spray_at_six(tmp_path, spray):
    fight = staged(tmp_path, "vampire", *VAMPIRES, f"rule spray={spray}")
    hits = successes(15 // 6, 8) if spray == "dice" else successes(15, 8) // 6
    levels = hits.map(lambda left: successes(left + 3) if left else 0)
    others = ",".join(f"Others{number}" for number in range(1, 6))
    found = odds(fight, f"attack Aya Viktor,{others} with=smg fire=spray defend=none")
    assert found["exact"]
    assert_same(found["harm"], chances((levels - successes(4)).clip(0) // 2))


def test_a_check_and_a_contest(tmp_path):
    fight = staged(tmp_path, "vampire", *VAMPIRES)
    found = odds(fight, "check Aya dexterity+melee specialty diff=8")
    won, botch = (successes(6, 8, True) > 0).mean(), 0.7**6 - 0.6**6
    assert_same(found["successes"], chances(successes(6, 8, True)))
    assert_same(found["results"], {"success": won, "botch": botch, "failure": 1 - won - botch})
    margin = (successes(3) - successes(2)).clip(0)
    assert_same(odds(fight, "check Aya dexterity vs=Viktor:dodge")["successes"], chances(margin))


def test_teamwork_of_six(tmp_path):
    fight = staged(tmp_path, "vampire", "add Guard x6 strength=4 brawl=3")
    found = odds(fight, f"check {','.join(f'Guard{number}' for number in range(1, 7))} strength+brawl together")
    assert found["exact"]
    assert_same(found["successes"], chances(6 @ successes(7)))


INVESTIGATORS = (
    "add Rei pc str=13 siz=13 knife=90 handgun=60",
    "give Rei knife",
    "give Rei revolver-38",
    "add Ghoul dex=15 con=12 hp=30 armor=2",
)


@pytest.mark.parametrize("doubling", ["stack", "once"])
def test_a_knife_to_the_vitals(tmp_path, doubling):
    fight = staged(tmp_path, "cthulhu", *INVESTIGATORS, f"rule doubling={doubling}")

    def damage(face):
        if face <= 5:
            return (d(4) + 2 + d(4)) * (4 if doubling == "stack" else 2)
        return (d(4) + 2 + 4) * 2 if face <= 12 else (d(4) + 2 + d(4)) * 2 if face <= 60 else 0

    harm = (d100.map(damage) * (d100 > 30) - 2).clip(0, 30)
    shock_fails = 1 - Fraction(12 * 5, 100)
    fainted = sum(p * (1 if 28 <= n < 30 else shock_fails * (15 <= n < 28)) for n, p in chances(harm).items())
    found = odds(fight, "attack Rei Ghoul aim=vital counter=none")
    assert_same(found["harm"], chances(harm))
    assert found["conditions"].get("dead", 0) == pytest.approx((harm == 30).mean(), abs=1e-9)
    assert found["conditions"]["unconscious"] == pytest.approx(fainted, abs=1e-9)


def test_a_volley_from_a_revolver(tmp_path):
    fight = staged(tmp_path, "cthulhu", *INVESTIGATORS)
    harm = ((d(6) @ (d10 - 2).clip(0)) * (d100 <= 50)).clip(0, 30)
    found = odds(fight, "attack Rei Ghoul with=revolver-38 volley defend=none")
    assert found["exact"]
    assert_same(found["harm"], chances(harm))


def test_a_volley_too_large_is_estimated_and_says_so(tmp_path):
    fight = staged(tmp_path, "cthulhu", *INVESTIGATORS, "give Rei auto-9mm", "set Ghoul hp=200 max-hp=200")
    harm = (d(17) @ (d10 - 2).clip(0)) * (d100 <= 50)
    found = odds(fight, "attack Rei Ghoul with=auto-9mm volley defend=none")
    assert not found["exact"]
    assert_same(found["harm"], chances(harm), within=0.02)
    assert found["mean"] == pytest.approx(harm.mean(), abs=4 * harm.sd() / found["trials"] ** 0.5)


def test_a_party_checks_its_sanity(tmp_path):
    fight = staged(tmp_path, "cthulhu", "add Guest x8 pc pow=12 int=14")
    found = odds(fight, f"san {','.join(f'Guest{number}' for number in range(1, 9))} 1/1d10")
    assert found["exact"]
    assert_same(found["results"], {"success": 0.6, "failure": 0.4})
    assert_same(found["conditions"], {"temporary-insanity": 0.4 * (d10 >= 5).mean() * 0.7})
