"""Reloading, picking up, drawing and stowing a weapon, each of which takes an action (V20)."""

from teban_engine.commands.declare import Commands, arg, optional
from teban_engine.commands.kinds import WHO, WeaponOf, carried
from teban_engine.fight import arms
from teban_engine.fight.table import Table
from teban_engine.rules.vampire import costs

command = Commands()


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
