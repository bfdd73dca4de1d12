"""Two characters tied together by a pair of effects: `holding` and `held`, or the same condition at both ends."""

from teban_engine.fight.character import Character, Effect
from teban_engine.fight.table import Table
from teban_engine.fight.terms import HELD, HOLDING, Condition


def victims(character: Character) -> list[int]:
    return [effect.other for effect in character.effects if effect.condition == HOLDING and effect.other is not None]


def tie(table: Table, holder: int, target: int, most: int = 1) -> None:
    """A character is held by one other at most. One who already holds the `most` that they can lets the first go."""
    untie(table, target, HELD)
    for victim in victims(table[holder])[: max(len(victims(table[holder])) + 1 - most, 0)]:
        untie(table, victim, HELD)
        table.tell("lets-go-of", holder, victim)
    table.afflict(holder, Effect(HOLDING, other=target, until="scene"), stacks=True)
    table.afflict(target, Effect(HELD, other=holder, until="scene"))
    table.tell("takes-hold", holder, target)


def untie(table: Table, who: int, *conditions: Condition) -> None:
    """End the holds in which `who` has one of `conditions`, or all their holds, at both ends."""
    for effect in table[who].effects:
        if effect.other is not None and (effect.condition in conditions or not conditions):
            _part(table, who, effect.other, effect.condition)
    if HELD in conditions or not conditions:
        table.lift(who, HELD)  # The GM can give this without a holder.


def let_go(table: Table, who: int) -> None:
    """End every hold that takes some effort from `who`. Being held takes none."""
    gripping = [effect.condition for effect in table[who].effects if effect.other is not None]
    if conditions := [condition for condition in gripping if condition and condition != HELD]:
        untie(table, who, *conditions)


def _part(table: Table, who: int, other: int, condition: Condition | None) -> None:
    if condition in (HOLDING, HELD):
        holder, victim = (who, other) if condition == HOLDING else (other, who)
        _drop(table, holder, victim, {HOLDING})
        # Whatever else the holder was doing to the victim, such as choking them, ends too.
        _drop(table, victim, holder, {effect.condition for effect in table[victim].effects} - {HOLDING})
    elif any((effect.condition, effect.other) == (condition, who) for effect in table[other].effects):
        _drop(table, who, other, {condition})
        _drop(table, other, who, {condition})


def _drop(table: Table, who: int, other: int, conditions: set[Condition | None]) -> None:
    kept = (effect for effect in table[who].effects if effect.other != other or effect.condition not in conditions)
    table.set_effects(who, tuple(kept))
