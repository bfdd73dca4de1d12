"""Holds: the clinch, breaking free and letting go (V36)."""

from typing import Annotated

from teban_engine.fight import holds
from teban_engine.fight.table import Table
from teban_engine.fight.terms import CHECK, HOLDING
from teban_engine.language.declare import Named, RuleCommands
from teban_engine.language.kinds import Who
from teban_engine.rules.vampire import checks, costs, pools
from teban_engine.rules.vampire.pools import Effort
from teban_engine.rules.vampire.terms import HALF_ACTION, HELD
from teban_engine.wording.message import Refusal

command = RuleCommands()

WRESTLING = ("strength", "brawl")


@command("escape", "act", access="own", asks=(CHECK,))
def escape(
    table: Table,
    who: Who,
    holder: Annotated[Who | None, Named("target")] = None,
    *,
    half: bool = False,
    willpower: bool = False,
) -> None:
    """The holder needs naming only for a hold that the GM gave with `effect`."""
    name, hold = table[who].name, table[who].effect(HELD)
    if hold is None:
        raise Refusal("not-held", who=name)
    holder = holder or hold.other
    if holder is None:
        raise Refusal("holder-unknown", who=name)
    if holder == who or hold.other not in (None, holder):
        raise Refusal("not-the-holder", who=name, target=table[holder].name)
    half = costs.take_action(table, who, HALF_ACTION if half else None, instinctive=True)
    if willpower:
        costs.spend_willpower(table, who)
    table.tell("struggles", who, holder)
    effort = Effort(WRESTLING, half=half, willpower=willpower, is_feat=True)
    own = table.roll(pools.action_roll(table, CHECK, who, effort))
    if checks.contest(table, who, own, holder, Effort(WRESTLING, is_feat=True)).passed:
        holds.untie(table, who, HELD)
        table.tell("breaks-free", who)


@command("release", "reflex", access="own")
def release(table: Table, who: Who) -> None:
    if not table[who].has(HOLDING):
        raise Refusal("not-holding", who=table[who].name)
    holds.untie(table, who, HOLDING)
    table.tell("lets-go", who)
