"""The inputs of a fight, and the state after any of them. Lines are decoded only when they are looked at."""

import time
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import msgspec

from teban_engine.fight.events import evolve
from teban_engine.fight.questions import Question
from teban_engine.fight.state import State
from teban_engine.journal.errors import Damaged
from teban_engine.journal.file import JournalFile, read_header
from teban_engine.journal.lines import FORMAT, Header, Input, Line, Redo, Undo, decode_line, encode
from teban_engine.wording.message import Mention, Refusal

_CHECKPOINT_STEPS = 32
_CHECKPOINT_BYTES_PER_STEP = 400
_STATES_KEPT = 128
_INPUT_OPENING = b'{"is":"input"'
_START = Input(step=0, public_step=0, parent=0, time=0, line="", verb="")

_decode_state = msgspec.json.Decoder(State).decode


class Moment(NamedTuple):
    """A fight just after the input on line `number`. The state is shared: fork it before changing it."""

    number: int
    input: Input
    state: State

    @property
    def question(self) -> Question | None:
        return self.input.question

    @property
    def action(self) -> int:
        """The line that opened the latest action."""
        return self.input.action or self.number


class History:
    def __init__(self, file: JournalFile) -> None:
        if not file.lines:
            raise Refusal("empty-fight", path=str(file.path))
        self.file = file
        self.header = read_header(file.path, file.lines[0])
        self.line = lru_cache(maxsize=1024)(self._decode)
        self._states: dict[int, State] = {}

    @classmethod
    def open(cls, path: Path) -> "History":
        file = JournalFile(path)
        file.read_on()
        return cls(file)

    @classmethod
    def open_or_create(cls, path: Path, rules: str) -> "History":
        file = JournalFile(path)
        if path.exists():
            file.read_on()
        if not file.lines:
            with file.locked():
                if path.exists():
                    file.read_on()
                if not file.lines:
                    file.append(encode(Header(FORMAT, rules, int(time.time()))), create=True)
        return cls(file)

    # Reading

    @property
    def head(self) -> int:
        """The line of the latest input in effect."""
        return self._head_after(len(self.file.lines) - 1)

    @property
    def redoable(self) -> Undo | None:
        number = self._undo_on_top()
        undo = self.line(number)
        return undo if isinstance(undo, Undo) else None

    def input(self, number: int) -> Input:
        line = self.line(number)
        if not isinstance(line, Input):
            raise Damaged(self.file.path, number)
        return line

    def back_from(self, number: int) -> Iterator[tuple[int, Input]]:
        """The inputs in effect at a line, latest first."""
        while number:
            input = self.input(number)
            yield number, input
            number = input.parent

    def lineage(self, number: int) -> list[int]:
        """The line of each step up to the input on line `number`, from step 0. No input is decoded to find them."""
        numbers, lines = [number], self.file.lines
        while number:
            number -= 1  # an input follows from the line before it, or from where that line moved the head
            if not lines[number].startswith(_INPUT_OPENING):
                number = self._head_after(number)
            numbers.append(number)
        return numbers[::-1]

    def loose_ends(self) -> list[int]:
        """The last input of each run of play that was undone and is not in effect, earliest first."""
        undone, continued, lines = set(), set(self.lineage(self.head)), self.file.lines
        for number in range(1, len(lines)):
            if not lines[number].startswith(_INPUT_OPENING):
                if lines[number - 1].startswith(_INPUT_OPENING):
                    undone.add(number - 1)
            elif not lines[number - 1].startswith(_INPUT_OPENING):
                continued.add(self._head_after(number - 1))
        return sorted(undone - continued)

    def action_inputs(self, moment: Moment) -> list[Input]:
        """Every input since the latest action opened, earliest first."""
        inputs = []
        for number, input in self.back_from(moment.number):
            inputs.append(input)
            if number <= moment.action:
                break
        return inputs[::-1]

    def moment(self, number: int) -> Moment:
        if number not in self._states:
            self._keep(number, self._fold(number))
        return Moment(number, self.input(number), self._states[number])

    # Writing, under the file's lock

    def append(self, input: Input, state: State) -> None:
        if input.step % _CHECKPOINT_STEPS == 0:
            # The larger the state, the rounder the step must be, so that the file grows in proportion to the fight.
            checkpoint = encode(state)
            roundness = input.step & -input.step  # the greatest power of two that divides it
            if len(checkpoint) <= roundness * _CHECKPOINT_BYTES_PER_STEP:
                input.checkpoint = msgspec.Raw(checkpoint)
        self.file.append(encode(input))
        self._keep(len(self.file.lines) - 1, state)

    def undo(self, seat: Mention | None) -> None:
        if not (undone := self.head):
            raise Refusal("nothing-to-undo")
        self.file.append(encode(Undo(self.input(undone).parent, undone, self._undo_on_top(), int(time.time()), seat)))

    def redo(self) -> None:
        if (undo := self.redoable) is None:
            raise Refusal("nothing-to-redo")
        self.file.append(encode(Redo(undo.undone, undo.earlier, int(time.time()))))

    def _head_after(self, number: int) -> int:
        line = self.line(number)
        return number if isinstance(line, Input) else line.head

    def _undo_on_top(self) -> int:
        number = len(self.file.lines) - 1
        last = self.line(number)
        if isinstance(last, Redo):
            return last.earlier
        return number if isinstance(last, Undo) else 0

    def _decode(self, number: int) -> Line:
        if number == 0:
            return _START
        try:
            line: Line = decode_line(self.file.lines[number])
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError, IndexError):
            raise Damaged(self.file.path, number) from None
        if not 0 <= (line.parent if isinstance(line, Input) else line.head) < number:
            raise Damaged(self.file.path, number)
        return line

    def _fold(self, target: int) -> State:
        state, unfolded, number = State(), [], target
        try:
            for number, input in self.back_from(target):
                if number in self._states:
                    state = self._states[number].fork()
                    break
                if input.checkpoint:
                    state = _decode_state(input.checkpoint)
                    break
                unfolded.append((number, input))
            for number, input in reversed(unfolded):  # noqa: B007  (the handler names the line)
                evolve(state, input.events)
        except (LookupError, msgspec.DecodeError):
            raise Damaged(self.file.path, number) from None
        return state

    def _keep(self, number: int, state: State) -> None:
        self._states[number] = state
        if len(self._states) > _STATES_KEPT:
            del self._states[next(iter(self._states))]
