"""Commands about other lines. The session carries them out, so they are only declared here."""

from teban_engine.commands.declare import Access, Command, Commands, Param, flag, optional, rest
from teban_engine.commands.kinds import Kind, Number


class Line(Kind):
    """Another command line."""


def _control(verb: str, *params: Param, access: Access = "gm") -> Command:
    return Command(verb, params, lambda: None, "line", access, "control")


command = Commands(
    [
        _control("answer", flag("rest"), access="player"),
        _control("cancel", access="player"),
        _control("undo", access="player"),
        _control("redo"),
        _control("force", rest("line", Line())),
        _control("request", rest("line", Line()), access="player"),
        _control("accept", optional("number", Number(1))),
        _control("decline", optional("number", Number(1))),
    ]
)
