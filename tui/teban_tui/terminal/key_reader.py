"""Telling keys from everything else that a terminal sends.

Textual replays an escape sequence that it does not know as ordinary keys, so that `ESC[27u` ends in `u`, which undoes.
It also takes a paste for keys when the terminal does not mark pastes. This reader stands in front of it.
"""

import re
import time
from collections.abc import Callable, Iterator

from textual import events
from textual._xterm_parser import XTermParser
from textual.message import Message

from teban_engine import limits
from teban_engine.sheets.recognise import looks_like_sheet

_ESC = "\x1b"
_PASTE_BEGINS, _PASTE_ENDS = "\x1b[200~", "\x1b[201~"
_SEQUENCE = re.compile(
    r"""\x1b(?:
        \[\[[A-E]                               # a function key on the Linux console
        | \[[0-?]*[ -/]*[@-Z\\-~]               # a control sequence
        | O[0-?]*[@-~]                          # a keypad or function key
        | [\]PX^_][^\x07\x1b]*(?:\x07|\x1b\\)   # a string, such as the answer to a query
        | [ -/]*(?![\[O\]PX^_])[0-~]            # Alt with a key, or a short sequence
    )""",
    re.VERBOSE,
)
_UNFINISHED = re.compile(r"\x1b(?:\[\[|\[[0-?]*[ -/]*|O[0-?]*|[\]PX^_][^\x07\x1b]*\x1b?|[ -/]*)")
_LONGEST_KNOWN = 32  # Textual replays a longer sequence, or one with a second Esc in it.
_BURST = 16  # Nobody types this many characters between two reads.
_QUIET_SECONDS = 0.05  # After this long, a lone Esc is the key, and a burst is over.
_ABANDONED_SECONDS = 1.0  # After this long, the rest of a sequence is not coming.


class KeyReader:
    """Stands in for Textual's parser: `feed` takes text as it arrives, and `tick` is called now and then."""

    def __init__(self, debug: bool = False, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._parser = XTermParser(debug)
        self._unfinished = ""
        self._gathered: list[str] = []
        self._gathered_length = 0
        self._is_pasting = False
        self._heard_at = 0.0

    def feed(self, text: str) -> Iterator[Message]:
        self._heard_at = self._clock()
        text, self._unfinished = self._unfinished + text, ""
        place = 0
        while place < len(text):
            if text[place] != _ESC:
                end = text.find(_ESC, place)
                end = len(text) if end < 0 else end
                yield from self._take_text(text[place:end])
                place = end
            elif sequence := _SEQUENCE.match(text, place):
                yield from self._take_sequence(sequence[0])
                place = sequence.end()
            elif _UNFINISHED.fullmatch(text, place):
                # The middle of a long one can go, since it will be dropped anyway.
                self._unfinished = text[place:-1][:_LONGEST_KNOWN] + text[-1]
                return
            else:
                begun = _UNFINISHED.match(text, place)
                assert begun is not None
                yield from self._break_off(begun[0])
                place = begun.end()

    def tick(self) -> Iterator[Message]:
        quiet = self._clock() - self._heard_at
        if self._is_pasting or quiet < _QUIET_SECONDS:
            return
        yield from self._end_burst()
        if self._unfinished == _ESC or quiet >= _ABANDONED_SECONDS:
            unfinished, self._unfinished = self._unfinished, ""
            yield from self._break_off(unfinished)

    def _take_text(self, text: str) -> Iterator[Message]:
        if not (self._is_pasting or self._gathered or len(text) >= _BURST):
            yield from self._parser.feed(text)
        elif self._gathered_length <= limits.CHAT_LOG_BYTES:  # What is longer is refused whatever follows.
            self._gathered.append(text)
            self._gathered_length += len(text)

    def _take_sequence(self, sequence: str) -> Iterator[Message]:
        if self._is_pasting:
            if sequence == _PASTE_ENDS:
                self._is_pasting = False
                yield events.Paste(self._take_gathered().replace("\0", ""))
            return
        yield from self._end_burst()
        if sequence == _PASTE_BEGINS:
            self._is_pasting = True
        elif len(sequence) <= _LONGEST_KNOWN and _ESC not in sequence[1:]:
            messages = list(self._parser.feed(sequence))
            if not messages:  # The parser is waiting for more, and would replay what it has.
                self._parser = XTermParser()
            yield from messages

    def _break_off(self, begun: str) -> Iterator[Message]:
        if begun == _ESC and not self._is_pasting:
            yield from self._end_burst()
            yield events.Key("escape", _ESC)

    def _end_burst(self) -> Iterator[Message]:
        """A burst that is a sheet was pasted. Any other is typing ahead."""
        if text := self._take_gathered():
            yield from [events.Paste(text)] if looks_like_sheet(text) else self._parser.feed(text)

    def _take_gathered(self) -> str:
        text, self._gathered, self._gathered_length = "".join(self._gathered), [], 0
        return text
