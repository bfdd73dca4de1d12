"""A whole fight across the screen: its rounds, its turning points, each side's health, and where the replay stands."""

from math import ceil

from teban_engine.fight.character import Side
from teban_engine.replay.overview import SIDES, Overview
from teban_engine.wording.lexicon import Lexicon
from teban_tui.widgets.lines import Line, Span, cell

MARKS: dict[str, Span] = {"fall": ("×", "grave"), "critical": ("*", "good"), "fumble": ("!", "bad")}

_LEVELS = "_▁▂▃▄▅▆▇█"
_LABEL, _FIGURE = 5, 6


def timeline(overview: Overview, step: int, words: Lexicon, width: int) -> list[Line]:
    """Four lines. What lies ahead of `step` is fainter, and what the overview has not read yet is blank."""
    count, columns = overview.timeline.last + 1, max(width - _LABEL - _FIGURE, 1)
    # A column is a run of steps. In a short fight, a step also fills the empty runs that follow its own.
    starts = [-(-column * count // columns) for column in range(columns + 1)]
    runs = list(map(range, starts, starts[1:]))
    here = step * columns // count
    return [
        [cell("", _LABEL), *_rounds(overview, runs)],
        [cell("", _LABEL), *_track(overview, runs, here)],
        *(_health(overview, side, runs, step, words) for side in SIDES),
    ]


def _rounds(overview: Overview, runs: list[range]) -> Line:
    text = ""
    for column, run in enumerate(runs):
        if len(text) <= column and (round := overview.round_opened_in(run)):
            text = f"{text:<{column}}R{round} "
    return [(text, "dim")]


def _track(overview: Overview, runs: list[range], here: int) -> Line:
    line = [
        MARKS.get(overview.highlight_in(run) or "", ("─", "accent" if column < here else "faint"))
        for column, run in enumerate(runs)
    ]
    line[here] = ("●", "key")
    return line


def _health(overview: Overview, side: Side, runs: list[range], step: int, words: Lexicon) -> Line:
    line: Line = [cell(f" {words.name(side)}", _LABEL, side)]
    for run in runs:
        share = overview.health_at(side, run.stop - 1)
        level = " " if share is None else _LEVELS[ceil(share * (len(_LEVELS) - 1))]
        line.append((level, side if min(run.start, run.stop - 1) <= step else "faint"))
    now = overview.health_at(side, step)
    return [*line, cell("" if now is None else f"{now:.0%}", _FIGURE - 1, side, right=True)]
