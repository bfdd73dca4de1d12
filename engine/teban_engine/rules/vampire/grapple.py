"""Holds: the clinch, breaking free and letting go (V36)."""

from teban_engine.commands.declare import Commands, arg, flag, optional
from teban_engine.commands.kinds import WHO
from teban_engine.fight import holds
from teban_engine.fight.table import Table
from teban_engine.rules.vampire import checks, costs, pools
from teban_engine.rules.vampire.pools import Effort
from teban_engine.wording.message import Refusal

command = Commands()

WRESTLING = ("strength", "brawl")


@command(
    "escape", "act", arg("who", WHO), optional("target", WHO, into="holder"), flag("half"), flag("willpower"),
    access="own",
)  # fmt: skip
def escape(table: Table, who: int, holder: int | None = None, half: bool = False, willpower: bool = False) -> None:
    """The holder needs naming only for a hold that the GM gave with `effect`."""
    name, hold = table[who].name, table[who].effect("held")
    if hold is None:
        raise Refusal("not-held", who=name)
    holder = holder or hold.other
    if holder is None:
        raise Refusal("holder-unknown", who=name)
    if holder == who or hold.other not in (None, holder):
        raise Refusal("not-the-holder", who=name, target=table[holder].name)
    half = costs.take_action(table, who, "half" if half else None, instinctive=True)
    if willpower:
        costs.spend_willpower(table, who)
    table.tell("struggles", who, holder)
    own = table.roll(pools.action_roll(table, "roll", who, Effort(WRESTLING, half=half, willpower=willpower)))
    if checks.contest(table, who, own, holder, Effort(WRESTLING)).passed:
        holds.untie(table, who, "held")
        table.tell("breaks-free", who)


@command("release", "reflex", arg("who", WHO), access="own")
def release(table: Table, who: int) -> None:
    if not table[who].has("holding"):
        raise Refusal("not-holding", who=table[who].name)
    holds.untie(table, who, "holding")
    table.tell("lets-go", who)
