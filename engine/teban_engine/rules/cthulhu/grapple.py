"""Holds and locked blades (C20, C21, C28)."""

from collections.abc import Callable
from itertools import chain, count

from msgspec.structs import replace

from teban_engine.dice.total import Total
from teban_engine.fight import holds
from teban_engine.fight.character import Effect
from teban_engine.fight.events import WeaponLost, WeaponSet
from teban_engine.fight.table import Table
from teban_engine.rules.cthulhu import rolls, sheet, weapons, wounds
from teban_engine.rules.cthulhu.rolls import Test

WAYS = ("pin", "takedown", "injure", "choke", "disarm")
_FIRST_BREATH = 10  # times CON
_SUFFOCATION = Total(((1, 6),))


def take_hold(table: Table, by: int, target: int) -> None:
    holds.untie(table, target)
    holds.tie(table, by, target)
    table.tally(by, "took-hold")


def lock_blades(table: Table, by: int, target: int) -> None:
    holds.untie(table, by)
    holds.untie(table, target)
    table.afflict(by, Effect("locked", other=target, until="scene", detail="wielder"))
    table.afflict(target, Effect("locked", other=by, until="scene"))
    table.tell("locks-blades", by, target)


def break_lock(table: Table, winner: int, loser: int, lock: Effect) -> None:
    by_wielder = table.house_rule("bind-damage") == "wielder" and lock.detail != "wielder"
    bonus = sheet.damage_bonus(table[loser if by_wielder else winner])
    if bonus.most > 0:
        points = rolls.amount(table, "damage", winner, bonus)
        wounds.wound(table, loser, wounds.past_armour(table, loser, points), winner)


def keep_choking(table: Table, who: int) -> None:
    choking = table[who].effect("choking")
    if choking and not table.state.tally(who, "breathed"):
        multiplier = max(choking.count - 1, 1) if choking.count else _FIRST_BREATH  # the Keeper's own has no count
        _hold_breath(table, who, replace(choking, count=multiplier))


def _pin(table: Table, by: int, target: int) -> None:
    table.tell("pins", by, target)


def _take_down(table: Table, by: int, target: int) -> None:
    for who in (by, target):
        table.afflict(who, Effect("prone", until="scene"))
    table.tell("takes-down", by, target)


def _choke(table: Table, by: int, target: int) -> None:
    table.tell("chokes", by, target)
    if not table[target].has("choking"):
        _hold_breath(table, target, Effect("choking", other=by, count=_FIRST_BREATH, until="scene"))


def _hold_breath(table: Table, who: int, choking: Effect) -> None:
    table.afflict(who, choking)
    table.tally(who, "breathed")
    table.tell("gasps", who)
    if not rolls.attempt(table, "breath", who, rolls.times("con", choking.count)).passed:
        wounds.wound(table, who, rolls.amount(table, "damage", choking.other or who, _SUFFOCATION), choking.other)


def _disarm(table: Table, by: int, target: int) -> None:
    table.tell("wrests", by, target)
    weapon = weapons.held(table[target])
    if weapon and rolls.attempt(table, "hit", by, Test(("grapple",))).passed:
        ids = chain([weapon.id], (f"{weapon.id}({number})" for number in count(2)))
        id = next(id for id in ids if id not in table[by].weapons)
        table.emit(WeaponLost(target, weapon.id))
        table.emit(WeaponSet(by, replace(weapon, id=id)))
        holds.untie(table, by, "holding")
        table.tell("disarms", by, target, weapon=weapon.id)


# All of `WAYS` but `injure`, which is an attack, and so in `strike`.
MOVES: dict[str, Callable[[Table, int, int], None]] = {
    "pin": _pin,
    "takedown": _take_down,
    "choke": _choke,
    "disarm": _disarm,
}
