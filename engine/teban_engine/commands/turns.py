"""Commands that move time on."""

from msgspec.structs import replace

from teban_engine.commands.declare import Commands, arg, key, words
from teban_engine.commands.kinds import WHO, OneOf
from teban_engine.fight import rounds
from teban_engine.fight.events import SlotsSet, Titled
from teban_engine.fight.table import Table
from teban_engine.wording.message import Refusal

command = Commands()


@command("start", "time")
def start(table: Table) -> None:
    if table.state.round:
        raise Refusal("already-started")
    if not table.state.characters:
        raise Refusal("nobody-here")
    rounds.settle(table)


@command("next", "time", access="turn")
def next_slot(table: Table) -> None:
    rounds.require_rounds(table)
    rounds.advance(table)


@command("end", "time")
def end(table: Table) -> None:
    rounds.require_rounds(table)
    rounds.stop(table)
    table.tell("ended")


@command("scene", "time", words("title"), key("level", OneOf("scene", "act", "downtime", "story", sense="level")))
def scene(table: Table, title: str = "", level: str = "scene") -> None:
    rounds.end_scene(table)
    if title:
        table.emit(Titled(title))
    table.tell("scene" if title else "scene-untitled", title=title, level=level)


@command("swap", "time", arg("who", WHO), arg("target", WHO))
def swap(table: Table, who: int, target: int) -> None:
    """Trade the places that both still have, phase by phase."""
    slots = list(table.state.slots)
    for phase in table.game.turns.phases:
        own, others = (
            [index for index, slot in enumerate(slots) if (slot.phase, slot.owner) == (phase, owner)]
            for owner in (who, target)
        )
        for i, j in zip(own, others, strict=False):
            first, second = slots[i], slots[j]
            slots[i] = replace(second, rank=first.rank, delayed=first.delayed)
            slots[j] = replace(first, rank=second.rank, delayed=second.delayed)
    swap_ties = table.game.turns.swap_ties
    lasts = who != target and swap_ties and swap_ties(table, who, target)
    if not lasts and tuple(slots) == table.state.slots:
        raise Refusal("nothing-to-swap", who=table[who].name, target=table[target].name)
    table.tell("swapped", who, target)
    actor = table.state.actor
    table.emit(SlotsSet(tuple(slots)))
    if table.state.actor != actor:
        rounds.settle(table)
