"""Which character a seat belongs to."""

from teban_engine.commands.scope import Scope
from teban_engine.fight.events import Joined
from teban_engine.fight.seat import SPECTATOR, Seat
from teban_engine.journal.history import History
from teban_engine.journal.lines import Input
from teban_engine.wording.typed import fold


def seat_called(name: str, scope: Scope) -> Seat:
    """By name or handle. A hidden PC must be given in full, and a hidden NPC cannot be guessed at all."""
    folded = fold(name)
    if folded == SPECTATOR.role:
        return SPECTATOR
    for character in scope.state.characters.values():
        if character.side == "pc" and folded in (fold(character.name), f"#{character.handle}"):
            return Seat("player", character.id)
    return Seat("player", Scope(scope.game, scope.state, SPECTATOR, scope.words).character(name).id)


def has_changed_hands(history: History, seat: Seat, since: int) -> bool:
    """Undoing an `add` frees its id. This tells whether a newcomer has taken the seat's, from line `since` on."""
    if seat.who is None:
        return False
    lines = map(history.line, range(since, len(history.file.lines)))
    events = (event for line in lines if isinstance(line, Input) for event in line.events)
    return any(isinstance(event, Joined) and event.character.id == seat.who for event in events)
