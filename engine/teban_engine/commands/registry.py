"""Every command of a game: the common ones and its own."""

from functools import cache

from teban_engine.commands import conditions, control, odds, remarks, roster, sheets, turns
from teban_engine.commands.declare import Command
from teban_engine.fight.game import Game

_COMMON = (turns, roster, sheets, conditions, remarks, odds, control)


@cache
def commands_of(game: Game) -> dict[str, Command]:
    common = (command for module in _COMMON for command in module.command)
    return {command.verb: command for command in (*game.commands, *common)}
