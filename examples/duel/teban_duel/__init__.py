"""The smallest game: whoever's turn it is deals 1d6 to somebody. Copy it to start your own."""

from collections.abc import Mapping
from pathlib import Path
from typing import NoReturn

from msgspec.structs import replace

from teban_engine.dice.total import Total
from teban_engine.fight import rounds
from teban_engine.fight.character import Character, Effect, Value
from teban_engine.fight.display import Gauge
from teban_engine.fight.questions import Roll
from teban_engine.fight.rules import Armoury, Display, Sheets, Turns
from teban_engine.fight.state import Slot
from teban_engine.fight.table import Table
from teban_engine.fight.terms import MAIN_PHASE, Meter, Terms
from teban_engine.games.contract import Game
from teban_engine.language.declare import RuleCommands
from teban_engine.language.kinds import Number, Who
from teban_engine.language.scope import Fields
from teban_engine.wording.message import Refusal

TERMS = Terms()
WINDED = TERMS.condition("winded", gm_may_give=True, obvious=True)
HEALTH = Meter("health")
FULL_HEALTH = 10

command = RuleCommands()


@command("attack", "act", access="own", role="attack", asks=("damage",))
def attack(table: Table, who: Who, target: Who) -> None:
    rounds.require_turn(table, who)
    table.require(not is_down(table[who]), "unable", who=table[who].name, condition="down")
    dice = Total(((1, 6),), -1 if table[who].has(WINDED) else 0)
    blow = table.roll(Roll("damage", who, dice))
    table.add_to_meter(target, HEALTH, -blow.value)
    table.tell("wounded", target, points=blow.value)
    if blow.value == 6:
        table.afflict(target, Effect(WINDED, until="scene"))
        table.tell("winded", target)


def edit(character: Character, values: Mapping[str, Value]) -> Character:
    numbers = {key: int(value) for key, value in values.items()}
    health = numbers.pop(HEALTH, character.meters.get(HEALTH, FULL_HEALTH))
    return replace(character, meters={HEALTH: health}, stats=character.stats | numbers)


def values(character: Character) -> dict[str, Value]:
    return {HEALTH: character.meter(HEALTH), **character.stats}


def value_of(character: Character, key: str) -> int:
    return int(values(character).get(key, 0))


def change(character: Character, key: str, amount: int) -> Character:
    return edit(character, {key: max(value_of(character, key) + amount, 0)})


def is_down(character: Character) -> bool:
    return not character.meter(HEALTH)


def no_weapons(*_: object) -> NoReturn:
    raise Refusal("no-weapons")


GAME = Game(
    id="duel",
    folder=Path(__file__).parent,
    terms=TERMS,
    commands=command,
    questions=("damage",),
    fields=Fields(sheet=lambda: {HEALTH: Number()}, own_skill=Number(), main=(HEALTH,)),
    sheets=Sheets(
        new=edit,
        edit=edit,
        change=change,
        values=values,
        value_of=value_of,
        stats=lambda character: character.stats,
        is_listed=lambda stat: False,
        is_down=is_down,
    ),
    armoury=Armoury(
        catalogue=dict, innate=lambda character: (), make=no_weapons, values=no_weapons, describe=no_weapons
    ),
    turns=Turns(
        phases=(MAIN_PHASE,),
        open_round=lambda table: [Slot(MAIN_PHASE, who) for who in table.state.characters],
        open_slot=lambda table, slot: True,
        can_use=lambda state, slot: slot.owner is None or not is_down(state.characters[slot.owner]),
        join_round=lambda table, who: rounds.insert(table, Slot(MAIN_PHASE, who)),
    ),
    display=Display(
        health_keys=(HEALTH,),
        gauge=lambda character: Gauge(character.meter(HEALTH), FULL_HEALTH),
        numbers=lambda state, character: {HEALTH: character.meter(HEALTH)},
        damage_stages=("damage",),
        tones={"wounded": "harm"},
    ),
)
