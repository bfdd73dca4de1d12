"""This game's part of reading a fight that was saved in format 1."""

import msgspec
from msgspec.structs import replace

from teban_engine.fight.character import Value, Weapon
from teban_engine.fight.events import NoteSet, TraitsSet
from teban_engine.fight.terms import Condition, GameData
from teban_engine.games.format1 import Format1
from teban_engine.rules.vampire import sheet, weapons
from teban_engine.rules.vampire.checks import Attempt
from teban_engine.rules.vampire.terms import BURNING, CELERITY, Bond, ExtraActions, Fire, NightsPassed, Task, Traits

_PER_PASS, _PER_INITIATIVE, _PER_QUICKNESS = 10**15, 10**10, 10**5


def _weapon(id: str, values: dict[str, Value]) -> Weapon:
    return weapons.make(
        id, {"hold": id == "clinch", "skill": "firearms" if "capacity" in values else "melee", **values}
    )


def _detail(condition: Condition, count: int, text: str) -> GameData | None:
    if condition == BURNING and count:
        return Fire(count, int(text))
    return ExtraActions(count) if condition == CELERITY else None


def _trait(who: int, key: str, text: str) -> TraitsSet:
    if key == "specialty":
        return TraitsSet(who, Traits(specialties=sheet.read_specialties(text)), ("specialties",))
    return TraitsSet(who, msgspec.convert({"kind": text}, Traits), ("kind",))


def _meter(who: int, key: str, value: int) -> NoteSet:
    match key.split(":", 1):
        case ["goal", task]:
            return NoteSet(who, Task(task, goal=value), ("goal",))
        case ["task", task]:
            return NoteSet(who, Task(task, progress=value), ("progress",))
        case ["secret", task]:
            return NoteSet(who, Task(task.removeprefix("task:"), secret=True), ("secret",))
        case ["bond", regnant]:
            return NoteSet(who, Bond(int(regnant), steps=value), ("steps",))
        case ["drank", regnant]:
            return NoteSet(who, Bond(int(regnant), last_night=value), ("last_night",))
    raise ValueError("Format 1 had no such meter.")


def _memo(key: str, saved: str | int) -> GameData:
    if isinstance(saved, int):
        return NightsPassed(saved)
    if not (line := msgspec.json.decode(saved)):
        return Attempt()
    attempt = msgspec.convert({**line, "how": line}, Attempt)
    return replace(attempt, team=attempt.team if attempt.how.together else attempt.team[-1:])


def _rank(packed: int) -> tuple[int, ...]:
    """It was the sum of four numbers, of which the first and the last were negative."""
    rank = []
    for unit in (_PER_PASS, _PER_INITIATIVE, _PER_QUICKNESS, 1):
        rank.append((packed + unit // 2) // unit)
        packed -= rank[-1] * unit
    return tuple(rank)


FORMAT_1 = Format1(
    blank_traits=Traits(), weapon=_weapon, detail=_detail, trait=_trait, meter=_meter, memo=_memo, rank=_rank
)
