"""Asking the chances of a line."""

from teban_engine.commands.control import Line
from teban_engine.commands.declare import Commands, Report, rest
from teban_engine.commands.scope import Scope

command = Commands()


@command("odds", "line", rest("line", Line()), access="player", mode="query")
def odds(scope: Scope, line: str) -> Report:
    from teban_engine.analysis import odds, odds_report, situation  # most runs never ask

    line = f"force {line}" if scope.forced else line
    found = odds.odds_of_line(situation.Situation(scope.game.id, scope.state, scope.seat, scope.words), line)
    name = "" if found.who is None else scope.state.characters[found.who].name
    return Report(odds_report.data(found, name), odds_report.text(found, name, scope.words))
