"""Two characters tied together by a pair of effects, as in a grapple."""

from teban_engine.fight.character import Effect
from teban_engine.fight.table import Table

# What `who` has at one end of a hold: what else ends with it there, and what ends at the other end.
_ENDS = {
    "holding": ((), ("held", "choking")),
    "held": (("choking",), ("holding",)),
    "locked": ((), ("locked",)),
}


def tie(table: Table, holder: int, target: int) -> None:
    """A character holds one other at most, and is held by one at most."""
    untie(table, holder, "holding")
    untie(table, target, "held")
    table.afflict(holder, Effect("holding", other=target, until="scene"))
    table.afflict(target, Effect("held", other=holder, until="scene"))
    table.tell("takes-hold", holder, target)


def untie(table: Table, who: int, *roles: str) -> None:
    """End the holds in which `who` has one of `roles`, or all of them, at both ends."""
    for role in roles or _ENDS:
        if role in _ENDS and (hold := table[who].effect(role)):
            here, there = _ENDS[role]
            table.lift(who, role, *here)
            if hold.other is not None:
                theirs = table[hold.other].effects
                table.set_effects(hold.other, tuple(e for e in theirs if e.other != who or e.label not in there))
