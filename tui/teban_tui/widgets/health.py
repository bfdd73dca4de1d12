"""Health, drawn: the track of boxes, or an HP bar."""

from teban_engine.fight.display import Gauge
from teban_engine.views.character import CharacterView
from teban_engine.wording.lexicon import Lexicon
from teban_tui.widgets.lines import Line, cell

WIDTH = 14
_MARKS = {"light": ("／", "warn"), "normal": ("／", "grave"), "grave": ("× ", "grave")}
_ROUGH = {"unhurt": "good", "hurt": "warn", "badly-hurt": "harm", "down": "dim"}


def health(character: CharacterView, words: Lexicon) -> Line:
    gauge = character.gauge
    if gauge is None:
        return [cell(words.name(character.health), WIDTH, _ROUGH[character.health])]
    if gauge.marks is None:
        return _bar(gauge, _ROUGH[character.health])
    return [*(_MARKS[mark] for mark in gauge.marks), ("· " * (gauge.full - len(gauge.marks)), "dim")]


def _bar(gauge: Gauge, style: str) -> Line:
    figures = f"{gauge.left}/{gauge.full}".rjust(6)
    length = WIDTH - len(figures)
    filled = min(-(-gauge.left * length // max(gauge.full, 1)), length)
    return [("▆" * filled, style), ("▁" * (length - filled), "faint"), (figures, "")]
