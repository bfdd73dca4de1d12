"""Holds and locked blades (C20, C21, C28)."""

from collections.abc import Callable
from itertools import chain, count
from typing import Literal, get_args

from msgspec.structs import replace

from teban_engine.dice.total import Total
from teban_engine.fight import holds
from teban_engine.fight.character import Effect
from teban_engine.fight.events import WeaponLost, WeaponSet
from teban_engine.fight.table import Table
from teban_engine.rules.cthulhu import rolls, sheet, weapons, wounds
from teban_engine.rules.cthulhu.rolls import Test
from teban_engine.rules.cthulhu.terms import (
    BREATHED,
    CHOKING,
    HELD,
    LOCKED,
    PRONE,
    TOOK_HOLD,
    Breath,
    Wielder,
)

Move = Literal["pin", "takedown", "injure", "choke", "disarm"]

WAYS: tuple[Move, ...] = get_args(Move)
_FIRST_BREATH = 10  # It is a multiplier of CON.
_SUFFOCATION = Total(((1, 6),))


def take_hold(table: Table, by: int, target: int) -> None:
    holds.untie(table, target)
    profiles = map(weapons.profile, table[by].ready_weapons())
    holds.tie(table, by, target, most=max(sum(profile.attacks for profile in profiles if profile.hold), 1))
    table.tally(by, TOOK_HOLD)


def lock_blades(table: Table, by: int, target: int) -> None:
    holds.untie(table, by)
    holds.untie(table, target)
    table.afflict(by, Effect(LOCKED, other=target, until="scene", detail=Wielder()))
    table.afflict(target, Effect(LOCKED, other=by, until="scene"))
    table.tell("locks-blades", by, target)


def break_lock(table: Table, winner: int, loser: int, lock: Effect) -> None:
    by_wielder = table.house_rule("bind-damage") == "wielder" and lock.detail_as(Wielder) is None
    bonus = sheet.damage_bonus(table[loser if by_wielder else winner])
    if bonus.most > 0:
        points = rolls.amount(table, "damage", winner, bonus)
        wounds.wound(table, loser, wounds.past_armour(table, loser, points), winner)


def keep_choking(table: Table, who: int) -> None:
    choking = table[who].effect(CHOKING)
    if choking and not table.state.tally(who, BREATHED):
        last = choking.detail_as(Breath)
        _hold_breath(table, who, choking, max(last.multiplier - 1, 1) if last else _FIRST_BREATH)


def _pin(table: Table, by: int, target: int) -> None:
    table.tell("pins", by, target)


def _take_down(table: Table, by: int, target: int) -> None:
    for who in (by, target):
        table.afflict(who, Effect(PRONE, until="scene"))
    table.tell("takes-down", by, target)


def _choke(table: Table, by: int, target: int) -> None:
    table.tell("chokes", by, target)
    if not table[target].has(CHOKING):
        _hold_breath(table, target, Effect(CHOKING, other=by, until="scene"), _FIRST_BREATH)


def _hold_breath(table: Table, who: int, choking: Effect, multiplier: int) -> None:
    table.afflict(who, replace(choking, detail=Breath(multiplier)))
    table.tally(who, BREATHED)
    table.tell("gasps", who)
    if not rolls.attempt(table, "breath", who, rolls.times("con", multiplier)).passed:
        wounds.wound(table, who, rolls.amount(table, "damage", choking.other or who, _SUFFOCATION), choking.other)


def _disarm(table: Table, by: int, target: int) -> None:
    table.tell("wrests", by, target)
    weapon = weapons.held(table[target])
    if weapon and rolls.attempt(table, "hit", by, Test(("grapple",))).passed:
        ids = chain([weapon.id], (f"{weapon.id}({number})" for number in count(2)))
        id = next(id for id in ids if id not in table[by].weapons)
        table.emit(WeaponLost(target, weapon.id))
        table.emit(WeaponSet(by, replace(weapon, id=id)))
        holds.untie(table, target, HELD)
        table.tell("disarms", by, target, weapon=weapon.id)


# `injure` is an attack, and so it is in `strike`.
MOVES: dict[Move, Callable[[Table, int, int], None]] = {
    "pin": _pin,
    "takedown": _take_down,
    "choke": _choke,
    "disarm": _disarm,
}
