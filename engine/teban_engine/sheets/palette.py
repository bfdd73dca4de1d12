"""A chat palette: one dice command a line, among headings, prose and unfinished templates."""

import re
from typing import NamedTuple

from teban_engine import limits
from teban_engine.games.piece import Piece
from teban_engine.sheets.labels import label_in
from teban_engine.wording.typed import fold, narrow

_CHECK = re.compile(
    r"s?(ccb?|1d100)(?:\(\d+\))?\s*(?:<=|≦|≤)\s*+((?:[\d()]|\s*+[-+*/×]\s*+|\{[^{}]*\})*+)(.*)", re.IGNORECASE
)
_VARIABLE = re.compile(r"//([^=]+)=(.*)")
_TEMPLATE = re.compile(r":.*|s?(?:resb?|cbrb?)\(.*|[-=_*#■□◆◇●○★☆▼▽─━―【].*|\W*")


class Check(NamedTuple):
    command: str  # It is cc, ccb or 1d100.
    target: str  # It is folded, and has no spaces.
    label: str
    line: str


def read(text: str) -> Piece:
    return with_palette(Piece(), text)


def with_palette(piece: Piece, text: str) -> Piece:
    for line in filter(None, map(str.strip, text.splitlines())):
        if variable := _VARIABLE.fullmatch(narrow(line)):
            piece.params.append((variable[1].strip(), variable[2].strip()))
        else:
            piece.palette.append(line[: limits.LINE_LENGTH])
    return piece


def check_in(line: str) -> Check | None:
    match = _CHECK.fullmatch(narrow(line))
    return match and Check(match[1].lower(), "".join(fold(match[2]).split()), label_in(match[3]), line)


def is_furniture(line: str) -> bool:
    """A heading, a rule or a template, which nobody expects to be read."""
    return _TEMPLATE.fullmatch(fold(line)) is not None
