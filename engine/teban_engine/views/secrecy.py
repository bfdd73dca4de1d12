"""What players notice of the order and of events. They must not be able to tell that somebody hidden is there."""

from collections.abc import Sequence

from teban_engine.fight.events import CharacterEvent, Event, Harmed, Joined, Judged, Left, Rolled, Told
from teban_engine.fight.seat import SPECTATOR, Seat
from teban_engine.fight.state import Slot, State
from teban_engine.wording.message import Mention


def seen_slots(state: State, seat: Seat) -> Sequence[Slot]:
    """While somebody hidden acts, players see the next turn that they know of, or else the last."""
    if seat.is_gm or not state.slots:
        return state.slots

    def seen(slot: Slot) -> bool:
        return slot.owner is None or (slot.owner in state.characters and seat.sees(state.characters[slot.owner]))

    coming = [slot for slot in state.slots if seen(slot)]
    return coming or [slot for slot in state.passed if seen(slot)][-1:] or [Slot("main")]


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
    cast = [fact for fact in event.message.facts.values() if isinstance(fact, Mention)]
    if event.secret:
        return event.message.key == "log.free-roll-by" and cast[0].id == seat.who
    if event.message.key == "log.swapped":
        return all(in_sight(who, seat) for who in cast)
    return not cast or any(in_sight(who, seat) for who in cast)


def is_noticed(events: Sequence[Event], before: State, after: State, *, secret: bool) -> bool:
    """Whether players can tell that an input was made."""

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
