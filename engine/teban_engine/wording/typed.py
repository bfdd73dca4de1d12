"""Text as people type it: any letter case, full-width forms, and now and then an escape code."""

import re
from collections.abc import Callable, Iterable
from typing import TypeVar
from unicodedata import normalize

T = TypeVar("T")

# What an IME leaves behind that NFKC does not fold.
_IME_SIGNS = str.maketrans(
    {"−": "-", "‐": "-", "、": ",", "×": "*", "÷": "/", "≦": "<=", "≧": ">=", "≤": "<=", "≥": ">="}
)
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def narrow(text: str) -> str:
    return normalize("NFKC", text)


def fold(text: str) -> str:
    """The form in which two spellings are compared."""
    return text.lower() if text.isascii() else narrow(text).translate(_IME_SIGNS).casefold()


def printable(text: str) -> str:
    """Text that cannot steer a terminal."""
    return text if text.isprintable() else _UNPRINTABLE.sub("\ufffd", text.replace("\t", " "))


def tidy_name(text: str) -> str:
    """A name with its letters and digits in their usual width, and its punctuation as typed."""
    return re.sub(r"\w+", lambda word: narrow(word[0]), " ".join(printable(text).split()))


def whole_number(text: str) -> int | None:
    folded = fold(text).strip()
    if folded.startswith("ー"):  # the minus key, with the IME on
        folded = "-" + folded[1:]
    return int(folded) if re.fullmatch(r"[+-]?[0-9]{1,18}", folded) else None


def narrowed(things: Iterable[T], typed: str, spellings: Callable[[T], Iterable[str]]) -> list[T]:
    """Those with a spelling that is `typed`, then those with one that begins with it, then any that hold it."""
    wanted = fold(typed)

    def distance(thing: T) -> int:
        """0 for the very word, 1 for its beginning, 2 for any other part, and -1 for no match."""
        matching = (spelling for spelling in map(fold, spellings(thing)) if wanted in spelling)
        return min(((spelling != wanted) + (not spelling.startswith(wanted)) for spelling in matching), default=-1)

    ranked = sorted(((distance(thing), thing) for thing in things), key=lambda pair: pair[0])
    return [thing for rank, thing in ranked if rank >= 0]


def nearest(word: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    from difflib import get_close_matches

    spellings = {fold(spelling): spelling for spelling in known}
    folded = fold(word)
    transposed = [spelling for spelling in spellings if sorted(spelling) == sorted(folded)]
    matches = transposed or get_close_matches(folded, spellings, n=1, cutoff=likeness)
    return spellings[matches[0]] if matches else None
