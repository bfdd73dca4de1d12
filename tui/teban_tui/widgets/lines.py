"""Lines of styled text, measured in terminal cells. Text is never markup, so a name can hold anything."""

import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from rich.cells import cell_len, set_cell_size

Span = tuple[str, str]  # This is text, and its style names from `theme.py`.
Line = list[Span]

# A word with its trailing space, or one Japanese character with any mark that may not begin a line.
_UNBREAKABLE = re.compile(r"\s+|[（「]?[^\x00-\u2e7f][、。）」：・ー]*\s*|[!-\u2e7f]+[、。）」]*\s*")


def width_of(line: Line) -> int:
    return sum(cell_len(text) for text, _ in line)


def fit(line: Line, width: int, fill: str = "") -> Line:
    """Exactly `width` cells: padded in the style `fill`, or cut with an ellipsis."""
    spare = width - width_of(line)
    if spare >= 0:
        return [*line, (" " * spare, fill)] if spare else line
    cut: Line = []
    room = width - 1
    for text, style in line:
        if cell_len(text) >= room:
            return [*cut, (set_cell_size(text, room) + "…", style)] if width > 0 else []
        cut.append((text, style))
        room -= cell_len(text)
    return cut


def cell(text: str, width: int, style: str = "", *, right: bool = False) -> Span:
    spare = width - cell_len(text)
    if spare < 0:
        return set_cell_size(text, max(width - 1, 0)) + "…", style
    return (" " * spare + text if right else text + " " * spare), style


def capital(label: str) -> str:
    """Some names are in lower case, for the middle of a sentence."""
    return label[:1].upper() + label[1:]


def styled(line: Line, names: str) -> Line:
    return [(text, f"{style} {names}") for text, style in line]


def spread(left: Line, right: Line, width: int) -> Line:
    return [*fit(left, max(width - width_of(right), 0)), *right]


def joined(parts: Iterable[Line], separator: Span) -> Line:
    line: Line = []
    for part in parts:
        line += [separator, *part] if line else part
    return line


def wrap(line: Line, width: int, indent: int = 0) -> list[Line]:
    if width_of(line) <= width:
        return [line]
    lines: list[Line] = [[]]
    room, longest = width, max((width - indent) // 2, 1)
    for text, style in line:
        for word in _UNBREAKABLE.findall(text):
            for piece in (word[start : start + longest] for start in range(0, len(word), longest)):
                if cell_len(piece.rstrip()) > room:
                    lines.append([(" " * indent, "")])
                    room = width - indent
                piece = piece if cell_len(piece) <= room else piece.rstrip()
                lines[-1].append((piece, style))
                room -= cell_len(piece)
    return lines


def paragraph(text: str, width: int, style: str = "") -> list[Line]:
    """Wrapped, within a margin of one cell."""
    return wrap([(" " + text, style)], width - 1, indent=1)


def flow(items: Iterable[Line], width: int, gap: int = 2) -> list[Line]:
    """Side by side, as many to a line as fit, and none broken."""
    lines: list[Line] = []
    for item in items:
        if lines and width_of(lines[-1]) + gap + width_of(item) <= width:
            lines[-1] += [(" " * gap, ""), *item]
        else:
            lines.append([(" ", ""), *item])
    return lines


def rule(width: int, title: str = "", style: str = "dim") -> Line:
    label = [("── ", "faint"), (title + " ", style)] if title else []
    return fit([(" ", ""), *label, ("─" * max(width - 2 - width_of(label), 0), "faint")], width)


def exactly(lines: Sequence[Line], height: int) -> list[Line]:
    return [*lines[: max(height, 0)], *([] for _ in range(height - len(lines)))]


def beside(left: Sequence[Line], left_width: int, right: Sequence[Line]) -> list[Line]:
    return [[*fit(a or [], left_width), ("│", "faint"), *(b or [])] for a, b in zip_longest(left, right)]
