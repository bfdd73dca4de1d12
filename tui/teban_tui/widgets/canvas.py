"""A screen drawn with the Line API. It repaints only what changed, which keeps keys quick over SSH."""

from collections.abc import Iterator
from itertools import accumulate

from rich.segment import Segment
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip

from teban_tui import theme
from teban_tui.widgets.lines import Line, fit


class Canvas(Screen[None], inherit_bindings=False):
    AUTO_FOCUS = ""
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self._drawn: list[Line] = []
        self.frame = 0  # It counts changes.
        self._strips: list[Strip] = []
        self._painted_as = ("dark", False, 0)

    def paint(self, lines: list[Line], width: int, theme_name: str, ascii: bool) -> None:
        look = (theme_name, ascii, width)
        self.frame += (look, lines) != (self._painted_as, self._drawn)
        if look != self._painted_as or len(lines) != len(self._drawn):
            self._painted_as, self._drawn = look, lines
            self._strips = [self._strip(line) for line in lines]
            self.refresh()
            return
        regions: list[Region] = []
        for y, (old, new) in enumerate(zip(self._drawn, lines, strict=True)):
            if old != new:
                strip = self._strip(new)
                regions += (Region(start, y, end - start, 1) for start, end in _changes(self._strips[y], strip))
                self._strips[y] = strip
        self._drawn = lines
        if regions:
            self.refresh(*regions)

    def render_lines(self, crop: Region) -> list[Strip]:
        blank = Strip.blank(crop.width)
        rows = (self._strips[y] if y < len(self._strips) else blank for y in crop.line_range)
        return [strip.crop_extend(crop.x, crop.right, None) for strip in rows]

    def _strip(self, line: Line) -> Strip:
        theme_name, ascii, width = self._painted_as
        segments = (
            Segment(text.translate(theme.ASCII) if ascii else text, theme.style(theme_name, style))
            for text, style in fit(line, width)
        )
        return Strip(Segment.simplify(segments), width)


def _changes(old: Strip, new: Strip) -> Iterator[tuple[int, int]]:
    """The runs of cells that differ, from and to."""
    unchanged = set(_placed(old))
    for start, segment in _placed(new):
        if (start, segment) not in unchanged:
            yield start, start + segment.cell_length


def _placed(strip: Strip) -> Iterator[tuple[int, Segment]]:
    return zip(accumulate((segment.cell_length for segment in strip), initial=0), strip, strict=False)
