"""Growth entries: which rolls earn them, and how they are kept (C32, C34). `growth.py` spends them.

A skill has one plain success at most. A second is kept all the same, unseen, so that voiding the first does not lose
it. Secret ones are counted apart, so that what a player sees never depends on them.
"""

from collections.abc import Iterable, Sequence

from teban_engine.dice.throw import PASSING
from teban_engine.fight.character import Character, Record
from teban_engine.fight.events import RecordsSpliced
from teban_engine.fight.table import Table
from teban_engine.rules.cthulhu import sheet
from teban_engine.rules.cthulhu.terms import GROWTH

KINDS = ("success", "base", "special", "critical", "fumble", "extreme")

_SUCCESSES_KEPT = 2


def kept(character: Character) -> tuple[Record, ...]:
    return character.records.get(GROWTH, ())


def counted(records: Iterable[Record]) -> list[Record]:
    """Without the spare successes."""
    entries: list[Record] = []
    succeeded: set[str] = set()
    for entry in records:
        if entry.kind != "success" or entry.subject not in succeeded:
            entries.append(entry)
        if entry.kind == "success":
            succeeded.add(entry.subject)
    return entries


def of(character: Character) -> list[Record]:
    return counted(kept(character))


def usable(table: Table, who: int) -> dict[int, Record]:
    """By place, the entries that this seat may spend, with the spare successes."""
    return {place: entry for place, entry in enumerate(kept(table[who])) if table.seat.is_gm or not entry.secret}


def give_up(table: Table, who: int, places: Iterable[int]) -> None:
    for place in sorted(places, reverse=True):
        table.emit(RecordsSpliced(who, GROWTH, place, place + 1))


def kinds_earned(character: Character, stat: str, face: int, grade: str, *, at_base: bool = True) -> list[str]:
    """What one roll earns for one stat. `at_base` is false if the sheet's value was not what was rolled."""
    if stat == "san":
        return ["extreme"] if face in (1, 100) else []
    if stat in ("cthulhu-mythos", "attack"):
        return []
    kinds = [grade] if grade in ("critical", "special", "fumble") else []
    if kinds and face in (1, 100):
        kinds = ["extreme"]
    if grade not in PASSING or not sheet.is_skill(stat):
        return kinds
    if at_base and sheet.is_at_base(character, stat):
        return [*kinds, "base"]
    return kinds or ["success"]


def earn(table: Table, who: int, face: int, earned: Sequence[tuple[str, str]]) -> None:
    """Record what one roll has earned: a kind of entry for each stat."""
    had = kept(table[who])
    successes = [entry.subject for entry in had if entry.kind == "success" and entry.secret == table.secret]
    is_shared = sum(kind == "extreme" for _, kind in earned) > 1
    batch = next_batch(entry for entry in had if entry.secret == table.secret) if is_shared else 0
    new = [
        Record(stat, kind, face, table.secret, -batch if table.secret else batch)
        for stat, kind in earned
        if kind != "success" or successes.count(stat) < _SUCCESSES_KEPT
    ]
    if new:
        table.add_records(who, GROWTH, *new)


def next_batch(records: Iterable[Record]) -> int:
    """Secret rolls count downwards, so that they leave no gap among those that a player can see."""
    return max((abs(entry.batch) for entry in records), default=0) + 1
