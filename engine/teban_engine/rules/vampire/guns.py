"""Ammunition and automatic fire (V20)."""

from typing import Literal

from msgspec import Struct

from teban_engine.fight.character import Weapon
from teban_engine.fight.table import Table
from teban_engine.rules.vampire import weapons
from teban_engine.wording.message import Refusal


class Mode(Struct, frozen=True):
    difficulty: int = 0
    dice: int = 0
    rounds: int | None = 1  # None empties the magazine.


Fire = Literal["burst", "auto", "spray"]
MODES: dict[Fire, Mode] = {"burst": Mode(1, 2, 3), "auto": Mode(2, 10, None), "spray": Mode(2, 10, None)}


def fire(table: Table, who: int, weapon: Weapon, mode_name: Fire | None) -> Mode:
    """Spend what a shot takes, if the weapon is one that runs out."""
    profile, mode = weapons.profile(weapon), MODES[mode_name] if mode_name else Mode()
    if mode_name and not profile.is_gun:
        raise Refusal("not-automatic", weapon=weapon.id)
    table.require(not mode_name or profile.automatic, "not-automatic", weapon=weapon.id)
    if weapon.ammo is None or profile.capacity is None:
        return mode
    needed = mode.rounds or (profile.capacity + 1) // 2
    table.require(weapon.ammo, "empty-gun", weapon=weapon.id)
    table.require(weapon.ammo >= needed, "too-few-rounds", weapon=weapon.id, ammo=weapon.ammo, needed=needed)
    table.change_weapon(who, weapon.id, ammo=max(weapon.ammo - mode.rounds, 0) if mode.rounds else 0)
    return mode
