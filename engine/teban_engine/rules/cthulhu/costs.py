"""Who may take an action, and spending the slot on it."""

from collections.abc import Collection

from teban_engine.fight import rounds
from teban_engine.fight.table import Table
from teban_engine.rules.cthulhu import sheet

OWN_TURN = ("main", "delayed")
HINDRANCES = ("stunned", "held", "locked", "prone")


def take_action(
    table: Table, who: int, *, despite: Collection[str] = (), phases: Collection[str] = OWN_TURN, per_slot: int = 1
) -> None:
    """`per_slot` is for a weapon that strikes several times; any other action fills the slot."""
    character, state = table[who], table.state
    reason = sheet.helpless(character) or character.effect(*(label for label in HINDRANCES if label not in despite))
    if reason:
        table.require(False, "unable", who=character.name, condition=reason.label)
    rounds.require_turn(table, who)
    if state.actor != who:
        return
    table.require(state.phase in phases, "early-only" if state.phase in OWN_TURN else f"not-in-{state.phase}")
    used = state.slots[0].used
    table.require(not used or used == state.tally(who, "strikes") < per_slot, "no-action", who=character.name)
    rounds.use_slot(table, who)
    if per_slot > 1:
        table.tally(who, "strikes")


def may_do_damage(table: Table, who: int) -> bool:
    """Not in one's own turn after a failed iai."""
    state = table.state
    return not (state.tally(who, "iai-failed") and state.actor == who and state.phase in OWN_TURN)


def require_human(table: Table, who: int) -> None:
    table.require(sheet.is_human(table[who]), "humans-only", who=table[who].name)
