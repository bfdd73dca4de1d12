"""What players notice of the order and of events. They must not be able to tell that somebody hidden is there."""

from collections.abc import Sequence

from teban_engine.fight.events import CharacterEvent, Event, Harmed, Joined, Judged, Left, Rolled, Told
from teban_engine.fight.questions import Question
from teban_engine.fight.seat import SPECTATOR, Seat
from teban_engine.fight.state import Slot, State
from teban_engine.wording.message import Mention, Message

_CONFIDANT = "confidant"


def seen_slots(state: State, seat: Seat) -> Sequence[Slot]:
    """While somebody hidden acts, players see the next turn that they know of, or else the last."""
    if seat.is_gm or not state.slots:
        return state.slots
    return _seen(state.slots, state, seat) or _seen(state.passed, state, seat)[-1:] or [Slot("main")]


def seen_turn(state: State, seat: Seat) -> tuple[int, int, int | None]:
    """Differs from one turn to the next, as far as the seat can tell them apart."""
    slots = seen_slots(state, seat)
    return state.round, len(_seen(state.passed, state, seat)), slots[0].owner if slots else None


def _seen(slots: Sequence[Slot], state: State, seat: Seat) -> list[Slot]:
    cast = state.characters
    return [slot for slot in slots if slot.owner is None or (slot.owner in cast and seat.sees(cast[slot.owner]))]


def in_sight(who: Mention, seat: Seat) -> bool:
    return who.sight != "hidden" or seat.controls(who.id)


def is_told_to(event: Event, seat: Seat) -> bool:
    """Whether a line of the story reaches a seat at all. One that also involves somebody in sight does."""
    if not isinstance(event, Told | Rolled | Judged | Harmed):
        return False
    if seat.is_gm:
        return True
    if not isinstance(event, Told):
        return not event.secret and in_sight(event.who, seat)
    if event.secret:
        return seat.who is not None and event.message.facts.get(_CONFIDANT) == seat.who
    cast = [fact for fact in event.message.facts.values() if isinstance(fact, Mention)]
    if event.message.key == "log.swapped":
        return all(in_sight(who, seat) for who in cast)
    return not cast or any(in_sight(who, seat) for who in cast)


def confided_to(who: int, event: Event) -> Event:
    """A secret of a player's own making, which they may read as well as the GM."""
    if not (isinstance(event, Told) and event.secret):
        return event
    return Told(Message(event.message.key, event.message.facts | {_CONFIDANT: who}), secret=True)


def is_noticed(
    verb: str, answered: Question | None, events: Sequence[Event], before: State, after: State, *, secret: bool
) -> bool:
    """Whether an input is a step that players count.

    Ending the turn of somebody hidden, or answering for them, is not one whatever follows from it: that belongs to the
    step before, where it would have happened without them.
    """
    if answered is not None and (before.characters[answered.who].hidden or not secret):
        return not before.characters[answered.who].hidden
    actor = before.characters.get(before.actor or 0)
    if verb in ("next", "delay"):
        return actor is None or not actor.hidden
    if actor is not None and actor.hidden and actor.id not in after.characters:
        return False
    return _shows(events, before, after, secret=secret)


def _shows(events: Sequence[Event], before: State, after: State, *, secret: bool) -> bool:
    def order(state: State) -> list[tuple[str, int | None]]:
        return [(slot.phase, slot.owner) for slot in seen_slots(state, SPECTATOR)]

    def visible(who: int) -> bool:
        return any(who in state.characters and not state.characters[who].hidden for state in (before, after))

    for event in events:
        who = event.character.id if isinstance(event, Joined) else None
        who = event.who if isinstance(event, CharacterEvent | Left) else who
        if is_told_to(event, SPECTATOR) or (who is not None and not secret and visible(who)):
            return True
    return order(before) != order(after)
