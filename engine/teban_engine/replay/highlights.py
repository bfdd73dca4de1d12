"""The turning points of a fight."""

from typing import Literal

from teban_engine.dice.pool import Pool
from teban_engine.fight.events import Event, Rolled, Told
from teban_engine.views.story import Storyteller

Highlight = Literal["fall", "critical", "fumble"]
HIGHLIGHTS: tuple[Highlight, ...] = ("fall", "critical", "fumble")  # The weightiest is first.

_PHENOMENAL = 5  # A pool has no critical, and this many successes are the nearest thing to one.


def extreme(rolled: Rolled) -> Highlight | None:
    dice, outcome = rolled.roll.dice, rolled.outcome
    if outcome.grade in ("fumble", "botch"):
        return "fumble"
    phenomenal = isinstance(dice, Pool) and dice.botches and outcome.value >= _PHENOMENAL
    return "critical" if phenomenal or outcome.grade == "critical" else None


def highlight(event: Event, teller: Storyteller) -> Highlight | None:
    """What is remarkable about an event, if the teller's seat hears of it."""
    if isinstance(event, Rolled):
        return kind if (kind := extreme(event)) and teller.sentence(event) else None
    sentence = teller.sentence(event) if isinstance(event, Told) else None
    return "fall" if sentence and sentence.tone == "grave" else None
