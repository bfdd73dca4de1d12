"""One HTML page that needs nothing else: no script, no font, no network."""

from collections.abc import Iterator
from html import escape
from pathlib import Path

from teban_engine.replay.overview import Overview
from teban_engine.replay.summary import COLUMNS, Summary
from teban_engine.replay.timeline import Timeline
from teban_engine.views.story import Sentence
from teban_engine.wording.lexicon import Lexicon
from teban_tui.export import chart, story


def lines(timeline: Timeline) -> Iterator[str]:
    words, overview = timeline.session.words, Overview.whole(timeline)
    yield from head(timeline, Path(__file__).with_suffix(".css").read_text(encoding="utf-8"))
    yield f'<h1>{escape(story.title(timeline))}</h1>\n<p class="byline">{escape(story.byline(overview))}</p>'
    yield from chart.figure(overview, words)
    yield f'<nav><a href="#summary">{words.text("summary.title")}</a></nav>'
    for paragraph in story.paragraphs(timeline):
        if isinstance(paragraph, Sentence):
            yield f"<h2>{escape(paragraph.text)}</h2>"
        else:
            yield '<div class="action">'
            yield from (_sentence(sentence, words) for sentence in paragraph)
            yield "</div>"
    yield from _summary(Summary.whole(timeline), words)
    yield "</body>\n</html>"


def head(timeline: Timeline, style: str = "") -> Iterator[str]:
    yield f'<!DOCTYPE html>\n<html lang="{timeline.session.words.language}">\n<head>\n<meta charset="UTF-8">'
    yield '<meta name="viewport" content="width=device-width, initial-scale=1">'
    yield """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">"""
    yield f"<title>{escape(story.title(timeline))}</title>"
    if style:
        yield f"<style>\n{style}</style>"
    yield "</head>\n<body>"


def _sentence(sentence: Sentence, words: Lexicon) -> str:
    classes = f"roll {sentence.tone}" if sentence.roll else sentence.tone
    return f'<p class="{classes}">{escape(story.in_full(sentence, words))}</p>'


def _summary(summary: Summary, words: Lexicon) -> Iterator[str]:
    """Each character's words go under their figures, so that the table fits a phone."""
    headings = "".join(f"<th>{words.text(f'summary.{column}')}</th>" for column in ("name", *COLUMNS))
    yield f'<h2 id="summary">{words.text("summary.title")}</h2>\n<table>\n<thead><tr>{headings}</tr></thead>'
    for account in summary.accounts:
        figures = "".join(f"<td>{figure}</td>" for figure in account.figures)
        remarks = "".join(f"<small>{escape(remark)}</small>" for remark in account.remarks(words))
        yield f"<tbody><tr><th>{escape(account.name)}</th>{figures}</tr>"
        yield f'<tr><td colspan="{len(COLUMNS) + 1}">{remarks}</td></tr></tbody>'
    yield "</table>"
