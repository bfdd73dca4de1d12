"""Each side's health over a fight, as an SVG figure."""

from collections.abc import Iterator

from teban_engine.fight.character import Side
from teban_engine.replay.overview import SIDES, Overview
from teban_engine.wording.lexicon import Lexicon

_LEFT, _TOP, _WIDTH, _HEIGHT = 36, 8, 320, 110
_LABEL_WIDTH = 28
_STROKES = {"pc": "━━", "npc": "╍╍"}


def figure(overview: Overview, words: Lexicon) -> Iterator[str]:
    caption, bottom = words.text("summary.health"), _TOP + _HEIGHT
    legend = "".join(f'<span class="{side}">{_STROKES[side]} {words.name(side)}</span>' for side in SIDES)
    yield f"<figure>\n<figcaption>{caption}{legend}</figcaption>"
    yield f'<svg viewBox="0 0 {_LEFT + _WIDTH + 4} {bottom + 18}" role="img" aria-label="{caption}">'
    for share in (0, 0.5, 1):
        y = _y(share)
        yield f'<line x1="{_LEFT}" x2="{_LEFT + _WIDTH}" y1="{y}" y2="{y}"/>'
        yield f'<text x="{_LEFT - 4}" y="{y + 4}" text-anchor="end">{share:.0%}</text>'
    yield from _round_marks(overview, words)
    yield from (f'<path class="{side}" d="{_path(overview, side)}"/>' for side in SIDES)
    yield "</svg>\n</figure>"


def _round_marks(overview: Overview, words: Lexicon) -> Iterator[str]:
    """As many as there is room to label."""
    free_from = 0
    for step, round in overview.rounds:
        x, label = _x(overview, step), words.text("export.round", round=round)
        if round and x >= free_from:
            yield f'<line x1="{x}" x2="{x}" y1="{_TOP}" y2="{_TOP + _HEIGHT}"/>'
            yield f'<text x="{x}" y="{_TOP + _HEIGHT + 14}" text-anchor="middle">{label}</text>'
            free_from = x + max(_LABEL_WIDTH, 9 * len(label))


def _path(overview: Overview, side: Side) -> str:
    """A staircase with at most one stair to a pixel, broken where the side has nobody in sight."""
    shares = {_x(overview, step): share for step, share in overview.health[side]}
    moves, drawing = [], False
    for x, share in shares.items():
        moves += [f"H{x}"] * drawing
        if share is not None:
            moves.append(f"V{_y(share)}" if drawing else f"M{x} {_y(share)}")
        drawing = share is not None
    return "".join(moves + [f"H{_LEFT + _WIDTH}"] * drawing)


def _x(overview: Overview, step: int) -> int:
    return _LEFT + _WIDTH * step // overview.steps_read


def _y(share: float) -> int:
    return _TOP + round(_HEIGHT * (1 - share))
