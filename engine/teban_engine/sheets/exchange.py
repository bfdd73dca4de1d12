"""What sheets need of a game. Each has an `exchange.py` that defines `EXCHANGE`."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from msgspec import Struct

from teban_engine.commands.scope import Scope
from teban_engine.fight.character import Character, Record, Value
from teban_engine.fight.game import Game
from teban_engine.fight.seat import GM
from teban_engine.fight.state import State
from teban_engine.rules import GAMES, game_called, part_of
from teban_engine.sheets.draft import Draft, LoggedRoll
from teban_engine.sheets.piece import Piece
from teban_engine.wording.lexicon import Lexicon


class Exchange(Struct, frozen=True):
    claims: Callable[[Piece, Lexicon], bool]  # whether a piece is plainly this game's
    read_piece: Callable[[Piece, Scope], Draft]
    write_piece: Callable[[Character, Lexicon], Piece]
    rested: Callable[[Character], dict[str, Value]]  # the sheet without its wounds, for a template
    lasting_meters: Callable[[Character, Mapping[int, int]], dict[str, int]]  # given the party's new ids
    counters: tuple[str, ...] = ()  # the meters that a sheet file holds besides the keys of `add`
    records: tuple[str, ...] = ()  # the lists that outlast a fight
    growth_from: Callable[[Character, Sequence[LoggedRoll]], list[Record]] | None = None


def exchange_of(game: Game) -> Exchange:
    exchange: Exchange = part_of(game, "exchange").EXCHANGE
    return exchange


def bare_scope(rules: str, language: str = "en") -> Scope:
    """For reading a game's words with no fight at hand."""
    game = game_called(rules)
    return Scope(game, State(), GM, Lexicon(language).including(game.folder))


def other_games(scope: Scope) -> Iterator[Scope]:
    return (bare_scope(rules) for rules in GAMES if rules != scope.game.id)
