"""Markdown, for a wiki or a chat."""

import re
from collections.abc import Iterable, Iterator

from teban_engine.replay.overview import Overview
from teban_engine.replay.summary import COLUMNS, Summary
from teban_engine.replay.timeline import Timeline
from teban_engine.views.story import Sentence
from teban_engine.wording.lexicon import Lexicon
from teban_tui.export import story

# Dice such as `1d100 <= 50 [42]` mean nothing to Markdown, and are spared so that the source reads well too.
_SPARED = r"<= |(?<= )> |(?<= )\[[0-9][0-9 ,]*\](?= )"
_MARKUP = re.compile(rf"({_SPARED})|[\\`*_~|#$\[\]<>&]|^[-+=]|:(?=//)|@")
_NUMBERED = re.compile(r"^([0-9]+)([.)])")
_ENTITIES = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}


def lines(timeline: Timeline) -> Iterator[str]:
    words, title = timeline.session.words, story.title(timeline)
    yield from (f"# {escape(title)}", "", escape(story.byline(Overview.whole(timeline))))
    in_list = False
    for paragraph in story.paragraphs(timeline):
        if isinstance(paragraph, Sentence):
            yield from ("", f"## {escape(paragraph.text)}")
        else:
            yield from [""] * (not in_list)
            yield from _list(paragraph, words)
        in_list = not isinstance(paragraph, Sentence)
    yield from ("", f"## {words.text('summary.title')}", "")
    yield _row(words.text(f"summary.{column}") for column in ("name", *COLUMNS, "spent", "luck"))
    yield f"|---|{'--:|' * len(COLUMNS)}---|---|"
    for account in Summary.whole(timeline).accounts:
        yield _row((account.name, *account.figures, account.spending(words), account.fortune(words)))


def escape(text: str) -> str:
    escaped = _MARKUP.sub(lambda mark: mark[1] or _ENTITIES.get(mark[0], f"\\{mark[0]}"), text)
    return _NUMBERED.sub(r"\1\\\2", escaped)


def _list(sentences: list[Sentence], words: Lexicon) -> Iterator[str]:
    """What follows from the first sentence goes under it. Bare rolls, such as initiative, follow from nothing."""
    for place, sentence in enumerate(sentences):
        text = escape(story.in_full(sentence, words))
        indent = "  " if place and not sentences[0].roll else ""
        yield f"{indent}- **{text}**" if sentence.tone == "grave" else f"{indent}- {text}"


def _row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(map(escape, cells))} |"
