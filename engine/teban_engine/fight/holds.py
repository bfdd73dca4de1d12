"""Two characters tied together by a pair of effects, as in a grapple."""

from teban_engine.fight.character import Effect
from teban_engine.fight.table import Table


def tie(table: Table, holder: int, holding: str, target: int, held: str) -> None:
    table.afflict(holder, Effect(holding, other=target, until="scene"))
    table.afflict(target, Effect(held, other=holder, until="scene"))


def untie(table: Table, who: int, *labels: str) -> None:
    """End the holds in which `who` has one of `labels` (any, if none are named), and all that came with them."""
    holds: dict[int, str] = {}
    for effect in table[who].effects:
        if effect.other is not None:
            holds.setdefault(effect.other, effect.label)
    for partner, label in holds.items():
        if not labels or label in labels:
            for end, other in ((who, partner), (partner, who)):
                table.set_effects(end, tuple(kept for kept in table[end].effects if kept.other != other))
