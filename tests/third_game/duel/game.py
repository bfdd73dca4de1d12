"""The smallest rule set: whoever's turn it is deals 1d6 to somebody. Copy it to begin a real one."""

from pathlib import Path

from msgspec.structs import replace

from teban_engine.commands.declare import Commands, arg
from teban_engine.commands.kinds import WHO, Number
from teban_engine.dice.total import total_of
from teban_engine.fight import rounds
from teban_engine.fight.character import Weapon
from teban_engine.fight.display import Board, Gauge
from teban_engine.fight.game import Armoury, Display, Game, Sheets, Turns
from teban_engine.fight.questions import Roll
from teban_engine.fight.state import Slot
from teban_engine.wording.message import message

command = Commands()


@command("attack", "act", arg("who", WHO), arg("target", WHO), access="own")
def attack(table, who, target):
    rounds.require_turn(table, who)
    points = table.roll(Roll("damage", who, total_of("1d6"))).value
    table.add_to_meter(target, "health", -points)
    table.tell("wounded", target, points=points)


def edit(character, values, joining):
    return replace(character, meters={"health": 10, **character.meters, **values})


def is_down(character):
    return not character.meter("health")


GAME = Game(
    id="duel",
    folder=Path(__file__).parent,
    commands=command,
    house_rules={},
    questions=("damage",),
    joining_questions=(),
    conditions=(),
    modifiable=(),
    sheets=Sheets(
        fields=lambda: {"health": Number()},
        main_fields=("health",),
        own_skill=Number(),
        edit=edit,
        values=lambda character: character.meters,
        stats=lambda character: {},
        is_down=is_down,
    ),
    armoury=Armoury(fields={}, catalogue=dict, innate=lambda character: (), make=Weapon),
    turns=Turns(
        phases=("main",),
        open_round=lambda table: [Slot("main", who) for who in table.state.characters],
        open_slot=lambda table, slot: True,
        can_use=lambda state, slot: not is_down(state.characters[slot.owner]),
        join_round=lambda table, who: rounds.insert(table, Slot("main", who)),
    ),
    display=Display(
        pipeline=("damage",),
        stage_of={},
        health_keys=("health",),
        columns=(),
        gauge=lambda character: Gauge(character.meter("health"), 10),
        numbers=lambda state, character: character.meters,
        cells=lambda state, character: (),
        remarks=lambda state, character: (),
        board=lambda state, cast: Board(message("show.board"), ()),
        follow_ups=lambda state, events: (),
    ),
)
