"""The rule sets. A game is a folder here whose `game.py` defines `GAME`, and its id in `GAMES`."""

from importlib import import_module
from types import ModuleType

from teban_engine.fight.game import Game
from teban_engine.wording.message import Refusal

GAMES = ("vampire", "cthulhu")


def game_called(id: str) -> Game:
    if id not in GAMES:
        raise Refusal("unknown-among", kind="game", word=id, known=", ".join(GAMES))
    game: Game = import_module(f"{__name__}.{id}.game").GAME
    return game


def part_of(game: Game, name: str) -> ModuleType:
    """A module of a game that play itself does not need, such as its `tactics`."""
    if not (game.folder / f"{name}.py").is_file():
        raise Refusal("game-lacks", game=game.id, part=f"{name}.py")
    return import_module(f"{__name__}.{game.id}.{name}")
