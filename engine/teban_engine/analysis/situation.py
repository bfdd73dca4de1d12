"""All that odds and simulation need of a fight, taken at one moment so that another thread or process can have it."""

from msgspec import Struct

from teban_engine.commands.registry import rule_commands
from teban_engine.fight.answers import Transcript
from teban_engine.fight.intent import Intent
from teban_engine.fight.seat import Seat
from teban_engine.fight.state import State
from teban_engine.games.contract import Game
from teban_engine.games.registry import game_called
from teban_engine.language.call import Call
from teban_engine.wording.lexicon import Lexicon
from teban_engine.wording.message import Refusal


class OpenAction(Struct, frozen=True):
    before: State
    intent: Intent
    seat: Seat
    transcript: Transcript
    secret: bool

    def call(self, game: Game) -> Call:
        try:
            return Call.of(rule_commands(game)[self.intent.verb], self.intent, self.seat, game)
        except (LookupError, ValueError):  # It was accepted once, so teban itself has changed.
            raise Refusal("action-changed") from None


class Situation(Struct, frozen=True):
    rules: str
    state: State
    seat: Seat
    words: Lexicon
    action: OpenAction | None = None

    @property
    def game(self) -> Game:
        return game_called(self.rules)

    def __reduce__(self) -> tuple[object, ...]:
        """A lexicon holds caches, so another process makes its own."""
        return _revived, (self.rules, self.state, self.seat, self.words.language, self.action)


def _revived(rules: str, state: State, seat: Seat, language: str, action: OpenAction | None) -> Situation:
    return Situation(rules, state, seat, Lexicon(language).including(game_called(rules).folder), action)
