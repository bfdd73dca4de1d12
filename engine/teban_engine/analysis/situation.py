"""All that odds and simulation need of a fight, taken at one moment so that another thread or process can have it."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from teban_engine.commands.actions import read_again, seat_of
from teban_engine.commands.parser import Call
from teban_engine.commands.scope import Scope
from teban_engine.fight.events import Event
from teban_engine.fight.game import Game
from teban_engine.fight.play import Ahead, Answer
from teban_engine.fight.questions import Question
from teban_engine.fight.seat import Seat
from teban_engine.fight.state import State
from teban_engine.rules import game_called
from teban_engine.wording.lexicon import Lexicon

if TYPE_CHECKING:
    from teban_engine.session import Session

# What has been answered so far, with the events of any correction at the point where it was made.
Transcript = tuple[Answer | list[Event], ...]


class OpenAction(NamedTuple):
    before: State
    line: str
    seat: Seat
    pasted: str
    record: Transcript
    ahead: Ahead
    question: Question
    secret: bool


class Situation(NamedTuple):
    rules: str
    state: State
    seat: Seat
    words: Lexicon
    action: OpenAction | None = None

    @classmethod
    def of(cls, session: Session) -> Situation:
        """This reads the journal, so it belongs on the session's own thread."""
        now, history, action = session.now, session.history, None
        if now.question is not None:
            past = history.action_inputs(now)
            opening = past[0]
            record: list[Answer | list[Event]] = []
            for input in past:
                record += [input.events] if input.aside else input.answers
            action = OpenAction(
                before=history.moment(opening.parent).state,
                line=opening.line,
                seat=seat_of(opening),
                pasted=opening.pasted,
                record=tuple(record),
                ahead=now.input.ahead,
                question=now.question,
                secret=opening.secret,
            )
        return cls(session.game.id, now.state, session.seat, session.words, action)

    @property
    def game(self) -> Game:
        return game_called(self.rules)

    def __reduce__(self) -> tuple[object, ...]:
        """A lexicon holds caches, so another process makes its own."""
        return _revived, (self.rules, self.state, self.seat, self.words.language, self.action)

    def call_of(self, action: OpenAction) -> Call:
        return read_again(action.line, Scope(self.game, action.before, action.seat, self.words, action.pasted))


def _revived(rules: str, state: State, seat: Seat, language: str, action: OpenAction | None) -> Situation:
    return Situation(rules, state, seat, Lexicon(language).including(game_called(rules).folder), action)
