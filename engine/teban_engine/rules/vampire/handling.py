"""Reloading, picking up, drawing and stowing a weapon, each of which takes an action (V20)."""

from teban_engine.fight import arms
from teban_engine.fight.table import Table
from teban_engine.language.declare import RuleCommands
from teban_engine.language.kinds import Carried, Who
from teban_engine.rules.vampire import costs
from teban_engine.rules.vampire.terms import FULL_ACTION

command = RuleCommands()


@command("reload", "act", access="own")
def reload(table: Table, who: Who, weapon: Carried | None = None) -> None:
    arms.reload(table, who, weapon, pay=lambda: costs.take_action(table, who, FULL_ACTION))


@command("pickup", "act", access="own")
def pick_up(table: Table, who: Who, weapon: Carried) -> None:
    arms.move(table, who, weapon, "pickup", pay=lambda: costs.take_action(table, who))


@command("draw", "act", access="own")
def draw(table: Table, who: Who, weapon: Carried) -> None:
    arms.move(table, who, weapon, "draw", pay=lambda: costs.take_action(table, who))


@command("stow", "act", access="own")
def stow(table: Table, who: Who, weapon: Carried) -> None:
    arms.move(table, who, weapon, "stow", pay=lambda: costs.take_action(table, who))
