"""Ammunition and automatic fire (V20), and handling weapons."""

from typing import NamedTuple

from teban_engine.commands.declare import Commands, arg, optional
from teban_engine.commands.kinds import WHO, WeaponOf, carried
from teban_engine.fight import arms
from teban_engine.fight.character import Weapon
from teban_engine.fight.table import Table
from teban_engine.rules.vampire import costs, weapons
from teban_engine.wording.message import Refusal

command = Commands()


class Mode(NamedTuple):
    difficulty: int = 0
    dice: int = 0
    rounds: int | None = 1  # None empties the magazine


MODES = {"burst": Mode(1, 2, 3), "auto": Mode(2, 10, None), "spray": Mode(2, 10, None)}


def fire(table: Table, who: int, weapon: Weapon, mode_name: str) -> Mode:
    """Spend what a shot takes, if the weapon is one that runs out."""
    profile, mode = weapons.profile(weapon), MODES[mode_name] if mode_name else Mode()
    if mode_name and not profile.is_gun:
        raise Refusal("not-automatic", weapon=weapon.id)
    table.require(not mode_name or profile.automatic == "yes", "not-automatic", weapon=weapon.id)
    if weapon.ammo is None or profile.capacity is None:
        return mode
    needed = mode.rounds or (profile.capacity + 1) // 2
    table.require(weapon.ammo, "empty-gun", weapon=weapon.id)
    table.require(weapon.ammo >= needed, "too-few-rounds", weapon=weapon.id, ammo=weapon.ammo, needed=needed)
    table.change_weapon(who, weapon.id, ammo=max(weapon.ammo - mode.rounds, 0) if mode.rounds else 0)
    return mode


@command("reload", "act", arg("who", WHO), optional("weapon", WeaponOf(of=carried)), access="own")
def reload(table: Table, who: int, weapon: str | None = None) -> None:
    arms.reload(table, who, weapon, pay=lambda: costs.take_action(table, who, "full"))


@command("pickup", "act", arg("who", WHO), arg("weapon", WeaponOf(of=carried)), access="own")
def pick_up(table: Table, who: int, weapon: str) -> None:
    arms.move(table, who, weapon, "pickup", pay=lambda: costs.take_action(table, who))


@command("draw", "act", arg("who", WHO), arg("weapon", WeaponOf(of=carried)), access="own")
def draw(table: Table, who: int, weapon: str) -> None:
    arms.move(table, who, weapon, "draw", pay=lambda: costs.take_action(table, who))


@command("stow", "act", arg("who", WHO), arg("weapon", WeaponOf(of=carried)), access="own")
def stow(table: Table, who: int, weapon: str) -> None:
    arms.move(table, who, weapon, "stow", pay=lambda: costs.take_action(table, who))
