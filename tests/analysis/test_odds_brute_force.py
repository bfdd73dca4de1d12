"""Odds against real play: on every face where that is few enough, and on seeded dice where it is not."""

import pytest

from analysis.oracles import Reckoning, assert_same, odds, staged

CASTS = {
    "vampire": (
        "add A pc strength=1 dexterity=1 potence=1",
        "give A stake damage=0",
        "add B dexterity=2 stamina=1 lethal=5",
        "add M kind=mortal dexterity=1 stamina=1 bashing=4 lethal=2",
    ),
    "cthulhu": (
        "add A pc fist=60 martial-arts=30 katana=70 handgun=99 grapple=70",
        "give A katana damage=1d3",
        "give A auto-9mm damage=1d2 capacity=3",
        "add B hp=40 armor=1 knife=50",
        "give B knife durability=2",
        "add P pc hp=4",
        "add Spider human=no",
        "give Spider fangs skill=60 damage=1d2 poison=12 drain=str:1d2 hold=yes",
    ),
}


@pytest.mark.parametrize(
    ("rules", "rule", "line", "target"),
    [
        ("vampire", "halve=first", "attack A B", "B"),
        ("vampire", "damage-ones=ignore", "attack A M with=clinch defend=parry guard=full", "M"),
        ("vampire", "wounds=resolve", "attack A B stake hit=1s willpower defend=none", "B"),
        ("vampire", "halve=last", "damage M,B 3 bashing", "M"),
        ("vampire", "beast-successes=5", "frenzy B roll=2s roll=2s", "B"),
        ("cthulhu", "doubling=stack", "attack A B with=fist defend=none counter=none critical=max", "B"),
        ("cthulhu", "parries=any", "attack A B hit=30 defend=parry", "B"),
        ("cthulhu", "parries=1", "attack A B with=auto-9mm volley defend=none", "B"),
        ("cthulhu", "bind=undefended", "attack A B bind hit=30 counter=none", "B"),
        ("cthulhu", "bind=landed", "attack A B bind hit=30 counter=none", "B"),
        ("cthulhu", "doubling=once", "attack Spider P hit=30 defend=none damage=1 poison=auto maim=no", "P"),
        ("cthulhu", "doubling=once", "damage P,B 1d6", "P"),
    ],
)
def test_odds_match_every_face(tmp_path, rules, rule, line, target):
    fight = staged(tmp_path, rules, *CASTS[rules], f"rule {rule}")
    found, thrown = odds(fight, line), Reckoning(fight, line, target).of_every_face()
    assert found["exact"]
    assert_same(found["harm"], thrown.harm)
    assert_same(found["conditions"], thrown.conditions)


@pytest.mark.parametrize(
    ("rules", "line", "target"),
    [
        ("vampire", "attack A M mod=6 willpower", "M"),
        ("cthulhu", "attack A B with=grapple hold=injure", "B"),
        ("cthulhu", "attack Spider P cover=A counter=none", "P"),
    ],
)
def test_odds_match_seeded_play_within_its_interval(tmp_path, rules, line, target):
    fight, trials = staged(tmp_path, rules, *CASTS[rules]), 1500
    found, thrown = odds(fight, line), Reckoning(fight, line, target).of_trials(trials)
    assert found["exact"]
    assert_same(found["harm"], thrown.harm, within=3 * (0.25 / trials) ** 0.5)
    assert_same(found["conditions"], thrown.conditions, within=3 * (0.25 / trials) ** 0.5)
