"""A screen drawn with the Line API. It repaints only the cells that changed, which keeps keys quick over SSH."""

from rich.cells import cell_len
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
        self._strips: list[Strip] = []
        self._painted_as = ("dark", False, 0)

    def paint(self, lines: list[Line], width: int, theme_name: str, ascii: bool) -> None:
        look = (theme_name, ascii, width)
        if look != self._painted_as or len(lines) != len(self._drawn):
            self._painted_as, self._drawn = look, lines
            self._strips = [self._strip(line) for line in lines]
            self.refresh()
            return
        regions = []
        for y, (old, new) in enumerate(zip(self._drawn, lines, strict=True)):
            if old != new:
                strip = self._strip(new)
                start, end = _same_cells(self._strips[y], strip)
                regions.append(Region(start, y, max(width - start - end, 1), 1))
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


def _same_cells(old: Strip, new: Strip) -> tuple[int, int]:
    """How many cells are unchanged at the start of a line, and at its end."""

    def run(first: list[Segment], second: list[Segment]) -> int:
        cells = 0
        for a, b in zip(first, second, strict=False):
            if a != b:
                break
            cells += cell_len(a.text)
        return cells

    before, after = list(old), list(new)
    return run(before, after), run(before[::-1], after[::-1])
