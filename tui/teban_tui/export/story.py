"""What the formats have in common: a title, and the fight in headings and paragraphs."""

from collections.abc import Iterator
from itertools import chain, groupby

from teban_engine.fight.events import Event
from teban_engine.replay.overview import Overview
from teban_engine.replay.timeline import Timeline, standing
from teban_engine.views.story import Sentence, spelt_out
from teban_engine.wording.lexicon import Lexicon
from teban_engine.wording.typed import printable

TALK = "say"


def title(timeline: Timeline) -> str:
    return printable(timeline.history.file.path.stem)


def byline(overview: Overview) -> str:
    timeline = overview.timeline
    view = timeline.view(timeline.last)
    seat = view.words.text(f"export.as-{view.seat.role}", name=view.name(view.seat.who) if view.seat.who else "")
    rounds = sum(round > 0 for _, round in overview.rounds)
    return view.words.text("export.byline", game=view.game.id, rounds=rounds, seat=seat)


def actions(timeline: Timeline) -> Iterator[tuple[str, list[Event]]]:
    """The verb and the events of each. What was said in the middle of an action comes after it."""
    history = timeline.history
    unsaid = list(history.talk_back_from(history.latest_talk))

    def talk_up_to(line: int) -> Iterator[tuple[str, list[Event]]]:
        while unsaid and unsaid[-1][0] <= line:
            yield TALK, timeline.teller.heard(unsaid.pop()[1])

    for action in timeline.actions(timeline.last):
        yield from talk_up_to(action[0].talk)
        yield action[0].verb, [event for input in standing(action) for event in input.events]
    yield from talk_up_to(history.latest_talk)


def paragraphs(timeline: Timeline) -> Iterator[Sentence | list[Sentence]]:
    """A heading by itself, or the sentences of one action. Setting up the cast is run together into one line."""
    words = timeline.session.words
    setting_up = {verb for verb, command in timeline.session.commands.items() if command.sets_up}
    told = ((verb, said) for verb, events in actions(timeline) if (said := timeline.teller.sentences(events)))
    for sets_up, run in groupby(told, lambda action: action[0] in setting_up):
        each = (said for _, said in run)
        if sets_up:
            yield [Sentence(words.text("common.semicolon").join(in_full(s, words) for said in each for s in said))]
        else:
            yield from chain.from_iterable(map(_split_at_headings, each))


def in_full(sentence: Sentence, words: Lexicon) -> str:
    text = spelt_out(sentence, words)
    return f"{text} {words.text('export.secret')}" if sentence.secret else text


def _split_at_headings(said: list[Sentence]) -> Iterator[Sentence | list[Sentence]]:
    for are_headings, run in groupby(said, lambda sentence: sentence.tone == "heading"):
        sentences = list(run)
        yield from sentences if are_headings else [sentences]
