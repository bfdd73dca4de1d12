"""Places in a timeline to stop at. Each is a test of one step, so that a search can be done a little at a time."""

from collections.abc import Callable, Collection, Iterable, Iterator

from teban_engine.fight.events import Event, Harmed, Judged, Rolled, Told
from teban_engine.replay.highlights import Highlight, highlight
from teban_engine.replay.timeline import Timeline
from teban_engine.views.secrecy import is_told_to
from teban_engine.views.seen import seen_turn
from teban_engine.views.story import spelt_out
from teban_engine.wording.message import Mention
from teban_engine.wording.typed import fold

Stop = Callable[[Timeline, int], bool]


def any_input(timeline: Timeline, step: int) -> bool:
    return True


def telling(timeline: Timeline, step: int) -> bool:
    return bool(timeline.sentences(step))


def action_done(timeline: Timeline, step: int) -> bool:
    return telling(timeline, step) and timeline.view(step).asked is None


def slot_opened(timeline: Timeline, step: int) -> bool:
    def turn(at: int) -> object:
        return seen_turn(timeline.moment(at).state, timeline.seat)

    return step > 0 and turn(step) != turn(step - 1)


def round_opened(timeline: Timeline, step: int) -> bool:
    """The end of the rounds counts too."""
    return step > 0 and timeline.round(step) != timeline.round(step - 1)


def highlighted(kinds: Collection[Highlight]) -> Stop:
    return lambda timeline, step: any(highlight(event, timeline.teller) in kinds for event in timeline.events(step))


def saying(text: str) -> Stop:
    wanted = fold(text)

    def stop(timeline: Timeline, step: int) -> bool:
        said = (spelt_out(sentence, timeline.session.words) for sentence in timeline.sentences(step))
        return any(wanted in fold(line) for line in said)

    return stop


def involving(who: int, stop: Stop) -> Stop:
    return lambda timeline, step: involves(timeline, timeline.events(step), who) and stop(timeline, step)


def involves(timeline: Timeline, events: Iterable[Event], who: int) -> bool:
    """Whoever acts unseen is only "someone" to a player, and a filter must not say who."""
    knows_anyway = timeline.seat.controls(who)
    told = (event for event in events if is_told_to(event, timeline.seat))
    named = (mention for event in told for mention in _mentions(event) if mention.id == who)
    return any(knows_anyway or mention.sight != "hidden" for mention in named)


def _mentions(event: Event) -> Iterator[Mention]:
    if isinstance(event, Told):
        yield from (fact for fact in event.message.facts.values() if isinstance(fact, Mention))
    elif isinstance(event, Rolled | Judged | Harmed):
        yield event.who
