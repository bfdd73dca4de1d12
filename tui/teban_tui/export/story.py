"""What the formats have in common: a title, and the fight in headings and paragraphs."""

from collections.abc import Iterator
from itertools import groupby

from teban_engine.fight.events import Event
from teban_engine.views.overview import Overview
from teban_engine.views.story import Sentence, spelt_out
from teban_engine.views.timeline import Timeline, standing
from teban_engine.wording.lexicon import Lexicon


def title(timeline: Timeline) -> str:
    view = timeline.view(timeline.last)
    return view.title or view.words.name(view.game.id)


def byline(overview: Overview) -> str:
    timeline = overview.timeline
    view = timeline.view(timeline.last)
    seat = view.words.text(f"export.as-{view.seat.role}", name=view.name(view.seat.who) if view.seat.who else "")
    rounds = sum(round > 0 for _, round in overview.rounds)
    return view.words.text("export.byline", game=view.game.id, rounds=rounds, seat=seat)


def actions(timeline: Timeline) -> Iterator[list[Event]]:
    for action in timeline.actions(timeline.last):
        yield [event for input in standing(action) for event in input.events]


def paragraphs(timeline: Timeline) -> Iterator[Sentence | list[Sentence]]:
    """A heading by itself, or the sentences of one action."""
    for events in actions(timeline):
        for are_headings, run in groupby(timeline.teller.sentences(events), lambda told: told.tone == "heading"):
            sentences = list(run)
            yield from sentences if are_headings else [sentences]


def in_full(sentence: Sentence, words: Lexicon) -> str:
    text = spelt_out(sentence, words)
    return f"{text} {words.text('export.secret')}" if sentence.secret else text
