"""Splitting a line into words. There are no escapes, so a Windows path needs no special care."""

import re
from collections.abc import Iterator

from msgspec import Struct

from teban_engine.wording.message import Refusal

_QUOTES = {'"': '"', "'": "'", "“": "”", "”": "”", "＂": "＂"}
_QUOTED = "|".join(f"{opening}[^{closing}]*{closing}" for opening, closing in _QUOTES.items())
_PIECE = re.compile(rf"({_QUOTED})(?=[\s,，、=＝]|$)|[^\s,，、=＝]*")
_SPACE = re.compile(r"\s*")


class Token(Struct, frozen=True):
    key: str | None  # This stood before `=`.
    items: list[str]  # These stood between commas.
    start: int
    end: int

    @property
    def text(self) -> str:
        return ",".join(self.items)


def tokens(line: str) -> Iterator[Token]:
    """Lazily, because the rest of a note is not made of tokens."""
    position = _skip_space(line, 0)
    while position < len(line):
        start, key, items = position, None, [""]
        while True:
            piece = _PIECE.match(line, position)
            assert piece is not None
            if not piece[1] and piece[0][:1] in ('"', "“", "＂"):
                raise Refusal("open-quote")
            items[-1] += piece[0][1:-1] if piece[1] else piece[0]
            position = piece.end()
            if position == len(line) or line[position].isspace():
                break
            if line[position] not in "=＝":
                items.append("")
            elif key is None:
                key, items = ",".join(items), [""]
            else:
                items[-1] += "="
            position += 1
        yield Token(key, items, start, position)
        position = _skip_space(line, position)


def quote(text: str) -> str:
    """`text` as one word of a line."""
    if text and not re.search(r"[\s,，、=＝]", text) and text[0] not in _QUOTES:
        return text
    opening = next((opening for opening, closing in _QUOTES.items() if closing not in text), '"')
    return opening + text + _QUOTES[opening]


def _skip_space(line: str, position: int) -> int:
    space = _SPACE.match(line, position)
    return space.end() if space else position
