from typing import NamedTuple

import pytest

from support import Fight


class Party(NamedTuple):
    gm: Fight
    aya: Fight
    ren: Fight


_CAST = {
    "cthulhu": ["add Aya pc dex=16 fist=60", "add Ren pc dex=14", "add Ghoul dex=8 con=40 siz=40 fist=60 dodge=30"],
    "vampire": [
        "add Aya pc dexterity=9 wits=9 brawl=3 dodge=2",
        "add Ren pc dexterity=3 wits=3",
        "add Ghoul dexterity=2 wits=1 brawl=3 dodge=2",
    ],
}
_START = {"cthulhu": ["start"], "vampire": ["start init=5 init=5 init=5", "next"]}


@pytest.fixture
def party(fight, rules):
    """Aya, Ren and a Ghoul, outside rounds. Once they start, that is also their order."""
    fight.play(*_CAST[rules])
    return Party(fight, Fight(fight.path, seat="Aya"), Fight(fight.path, seat="Ren"))


@pytest.fixture
def started(party, rules):
    party.gm.play(*_START[rules])
    assert [seat.state["actor"] for seat in party] == ["Aya"] * 3
    return party


@pytest.fixture
def hit(rules):
    """A typed roll that hits."""
    return {"cthulhu": "30", "vampire": "2s"}[rules]


@pytest.fixture
def skill(rules):
    return {"cthulhu": "spot-hidden", "vampire": "perception+alertness"}[rules]
