"""What things cost, and the limits of a turn: actions (V10), blood and Willpower (V3)."""

from teban_engine.fight import rounds
from teban_engine.fight.state import State
from teban_engine.fight.table import Table
from teban_engine.rules.vampire import sheet
from teban_engine.rules.vampire.pools import is_frenzied

ACTIONS = ("full", "half")


def actions_left(state: State, who: int) -> list[str]:
    return [action for action in ACTIONS if not state.tally(who, action)]


def require_able(table: Table, who: int) -> None:
    if reason := sheet.helpless(table[who]):
        table.require(False, "unable", who=table[who].name, condition=reason.label)


def warn_in_frenzy(table: Table, who: int) -> None:
    if is_frenzied(table[who]):
        table.tell("against-instinct", who)


def take_action(table: Table, who: int, only: str | None = None, *, instinctive: bool = False) -> bool:
    """Spend the full action, or else the half, and say whether it was the half."""
    require_able(table, who)
    rounds.require_turn(table, who)
    state, name = table.state, table[who].name
    if not instinctive:
        warn_in_frenzy(table, who)
    if state.phase == "celerity" and state.actor == who:
        table.require(only != "half" and not state.slots[0].used, "one-full-action", who=name)
        rounds.use_slot(table, who)
        return only == "half"
    left = [action for action in actions_left(state, who) if only in (None, action)]
    table.require(left, "action-spent" if only else "no-action", who=name, action=only or "")
    if left:
        table.tally(who, left[0])
    return (left[0] if left else only) == "half"


def spend_blood(table: Table, who: int, amount: int) -> None:
    if not amount:
        return
    character = table[who]
    name, blood, limit = character.name, character.meter("blood"), sheet.vitae(character).per_turn
    if reason := character.effect("dead", "torpor", "staked"):
        table.require(False, "unable", who=name, condition=reason.label)
    if sheet.kind(character) == "mortal":  # when overruled, it is not paid for out of their veins
        table.require(False, "mortal-blood", who=name)
        return
    table.require(amount <= blood, "no-blood", who=name, blood=blood, amount=amount)
    spent = table.state.tally(who, "blood")
    table.require(not table.state.round or spent + amount <= limit, "blood-limit", who=name, limit=limit, spent=spent)
    table.add_to_meter(who, "blood", -amount)
    table.tally(who, "blood", amount)


def spend_willpower(table: Table, who: int) -> None:
    name = table[who].name
    table.require(table[who].meter("willpower"), "no-willpower", who=name)
    table.require(not table.state.tally(who, "willpower"), "willpower-limit", who=name)
    table.add_to_meter(who, "willpower", -1)
    table.tally(who, "willpower")
