"""Asking the GM's leave for a line, and giving or refusing it."""

from msgspec.structs import replace

from teban_engine import limits
from teban_engine.commands.parser import Call, parse
from teban_engine.commands.permissions import inner_call
from teban_engine.commands.scope import Scope
from teban_engine.fight.events import RequestsSet
from teban_engine.fight.seat import Seat
from teban_engine.fight.state import Request
from teban_engine.fight.table import Table
from teban_engine.journal.history import Moment
from teban_engine.wording.message import Refusal


def as_rule(call: Call, scope: Scope) -> Call:
    """The call itself, or for the commands about requests, a call that does what they mean."""
    verb = call.command.verb
    if verb == "request":
        return _asking(call, scope)
    if verb not in ("accept", "decline"):
        return call
    request = _request(call, scope)
    wanted = _requested_call(request, scope) if verb == "accept" else None

    def settle(table: Table) -> None:
        table.emit(RequestsSet(tuple(other for other in table.state.requests if other is not request)))
        table.tell("accepted" if wanted else "declined", request.who, line=request.line)
        if wanted:
            table.forced, table.secret = True, wanted.secret  # the GM's leave covers acting out of turn
            wanted.command.run(table, **wanted.args)

    mode = wanted.command.mode if wanted else "aside"
    return Call(call.command._replace(run=settle, mode=mode), answers=wanted.answers if wanted else {})


def asks_for_undo(now: Moment, call: Call, scope: Scope) -> bool:
    request = _request(call, scope)
    if _requested_call(request, scope).command.verb != "undo":
        return False
    if now.input.verb != "request" or now.state.requests[-1] is not request or now.input.step < 2:
        raise Refusal("stale")
    return True


def _asking(call: Call, scope: Scope) -> Call:
    who = scope.seat.who
    if who is None:
        raise Refusal("gm-needs-no-leave")
    request = Request(who, call.args["line"])
    wanted = inner_call(request.line, scope) and _requested_call(request, scope)
    if wanted and wanted.answers and scope.game.house_rule(scope.state, "player-dice") != "typed":
        raise Refusal("program-rolls")
    if sum(other.who == who for other in scope.state.requests) >= limits.REQUESTS:
        raise Refusal("too-many-requests", limit=limits.REQUESTS)

    def ask(table: Table) -> None:
        table.emit(RequestsSet((*table.state.requests, request)))
        table.tell("requested", who, line=request.line)

    return Call(call.command._replace(run=ask, mode="aside"))


def _request(call: Call, scope: Scope) -> Request:
    index: int = call.args.get("number", 1) - 1
    if index >= len(scope.state.requests):
        raise Refusal("no-request")
    return scope.state.requests[index]


def _requested_call(request: Request, scope: Scope) -> Call:
    """Read from the player's seat, so that it can name nobody hidden and no file."""
    call = parse(request.line, replace(scope, seat=Seat("player", request.who), subject=None, forced=False))
    if call.command.mode in ("control", "query") and call.command.verb != "undo":
        raise Refusal("cannot-request", verb=call.command.verb)
    return call
