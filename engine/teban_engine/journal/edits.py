"""Taking in a fight that somebody has edited by hand: every line that still reads and applies goes into a copy."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from teban_engine.fight.events import evolve
from teban_engine.fight.state import State
from teban_engine.files.folders import new_file
from teban_engine.journal.errors import cannot_read
from teban_engine.journal.file import OPENING, JournalFile, read_header
from teban_engine.journal.history import UNREADABLE, History, Remark
from teban_engine.journal.line_index import tidy
from teban_engine.journal.lines import ABSENT, FORMAT, Input, Redo, Undo, encode
from teban_engine.journal.repair import repaired_path
from teban_engine.wording.message import Refusal


class Accepted(NamedTuple):
    history: History
    left_out: list[int]  # These lines of the original are counted from 1, as an editor does.


class _Numbered(msgspec.Struct):
    n: int


def accept_edits(path: Path) -> Accepted:
    lines = _lines_of(path)
    opening = next((written for _, written in lines if written.startswith(OPENING)), None)
    if opening is None:
        raise Refusal("not-a-fight", path=str(path))
    header = replace(read_header(path, opening), teban=FORMAT)
    with new_file(repaired_path(path)) as copy_path:
        file = JournalFile(copy_path, syncs=False)
        file.append(encode(header), create=True)
        copier = _Copier(History(file))
        left_out = [place for place, written in lines if not copier.copy(written)]
        file.sync()
    return Accepted(copier.history, left_out)


def _lines_of(path: Path) -> Iterator[tuple[int, bytes]]:
    try:
        with path.open("rb") as file:
            for place, written in enumerate(file, 1):
                yield from ((place, line) for line in tidy(written))
    except OSError as error:
        raise cannot_read(path, error) from None


class _Copier:
    def __init__(self, history: History) -> None:
        self.history = history
        self._copied = {0: 0}  # From the number of a line in the original to its number in the copy.
        self._public_steps = {0: 0}

    def copy(self, written: bytes) -> bool:
        history = self.history
        try:
            number, line = msgspec.json.decode(written, type=_Numbered).n, history.decode(written)
        except UNREADABLE:
            return False
        if number in self._copied:  # A merge has left it in twice.
            return False
        new_number = len(history.file.lines)
        if isinstance(line, Input):
            if not self._copy_input(line):
                return False
            self._public_steps[number] = line.public_step
        elif isinstance(line, Undo):
            if self._copied.get(line.undone) != history.head or not history.head:
                return False
            history.undo(line.seat)
        elif isinstance(line, Redo):
            if history.redoable is None or self._copied.get(line.head) != history.redoable.undone:
                return False
            history.redo()
        else:
            history.say(Remark(line.messages, line.audience))
        self._copied[number] = new_number
        return True

    def _copy_input(self, input: Input) -> bool:
        before = self.history.moment(self.history.head)
        state = before.state.fork()
        try:
            evolve(state, input.events)
            self._check(input, state, before.state)
        except (*UNREADABLE, AssertionError, TypeError):
            return False
        was_noticed = input.public_step != self._public_steps.get(input.parent)
        is_continued = bool(input.action) and self._copied.get(input.action) == before.action
        copy = replace(
            input,
            step=before.input.step + 1,
            public_step=before.input.public_step + (1 if was_noticed else 0),
            parent=before.number,
            action=before.action if is_continued else 0,
            aside=input.aside and is_continued,
            questions=input.questions if is_continued or not input.action else (),
            checkpoint=ABSENT,
        )
        self.history.append(copy, state)
        return True

    def _check(self, input: Input, state: State, before: State) -> None:
        """Fail as a screen would on showing this state."""
        named = [slot.owner for slot in state.slots]
        named += (asked.who for asked in (*input.questions, *state.requests))
        for character in state.characters.values():
            if character is not before.characters.get(character.id):
                named += (effect.other for effect in character.effects)
                self.history.game.display.numbers(state, character)
                self.history.game.display.cells(state, character)
        if not {*named} <= {None, *state.characters}:
            raise LookupError
