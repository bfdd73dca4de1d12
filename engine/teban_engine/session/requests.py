"""Asking the GM's leave for a line, and giving or refusing it. Only the GM and the asker read a request."""

from itertools import islice
from typing import Annotated

from msgspec.structs import replace

from teban_engine import limits
from teban_engine.commands.registry import rule_commands
from teban_engine.fight.events import RequestsSpliced
from teban_engine.fight.intent import Intent
from teban_engine.fight.seat import Seat
from teban_engine.fight.state import Request
from teban_engine.fight.table import Table
from teban_engine.journal.lines import Input
from teban_engine.language.kinds import Line, Number, Somebody
from teban_engine.language.parser import parse
from teban_engine.session import control
from teban_engine.session.outcomes import Outcome, Undone
from teban_engine.session.submission import SessionCommands, Submission
from teban_engine.views.seen import seen_state
from teban_engine.wording.message import Refusal

command = SessionCommands()

_FURTHEST_BACK = 500  # An input further back than this is not looked for.

Place = Annotated[int, Number(1)]


@command("request", "line", access="player")
def request(submission: Submission, line: Annotated[str, Line()]) -> Outcome:
    who, state = submission.seat.who, submission.now.state
    if who is None:
        raise Refusal("gm-needs-no-leave")
    wanted = _read_as_player(submission, who, line)
    if wanted.answers and submission.game.house_rule(state, "player-dice") != "typed":
        raise Refusal("program-rolls")
    if sum(other.who == who for other in state.requests) >= limits.REQUESTS:
        raise Refusal("too-many-requests", limit=limits.REQUESTS)
    about, input = _latest_own_input(submission) if wanted.verb == control.undo.verb else (0, None)

    def ask(table: Table) -> None:
        end = len(table.state.requests)
        table.emit(RequestsSpliced(end, end, (Request(who, line, wanted, about),)))
        _tell_privately(table, "requested-undo" if input else "requested", who, input.line if input else line)

    return submission.aside(ask)


@command("accept", "line", goes_stale_with="requests")
def accept(submission: Submission, number: Place = 1) -> Outcome:
    asked = _request(submission, number)
    try:
        wanted = _read_as_player(submission, asked.who, asked.line)
    except Refusal:
        raise Refusal("request-outdated") from None
    if wanted.verb == control.undo.verb:
        return _grant_undo(submission, asked)
    if asked.intent and _cast_of(submission, asked.intent) != _cast_of(submission, wanted):
        raise Refusal("request-outdated")
    return submission.play(replace(wanted, granted_to=asked.who), lambda table: _settle(table, "accepted", number))


@command("decline", "line", goes_stale_with="requests")
def decline(submission: Submission, number: Place = 1) -> Outcome:
    _request(submission, number)
    return submission.aside(lambda table: _settle(table, "declined", number))


def _request(submission: Submission, number: int) -> Request:
    if number > len(submission.now.state.requests):
        raise Refusal("no-request")
    return submission.now.state.requests[number - 1]


def _read_as_player(submission: Submission, who: int, line: str) -> Intent:
    """From their seat, so that it can name nobody hidden and no file."""
    game, seat = submission.game, Seat.of(who)
    scope = game.scope(seen_state(game, submission.now.state, seat), seat, submission.scope.words)
    wanted = parse(line, submission.commands, scope)
    if wanted.verb not in rule_commands(game) and wanted.verb != control.undo.verb:
        raise Refusal("cannot-request", verb=wanted.verb)
    if attach := submission.commands[wanted.verb].attach:
        attach(wanted, scope, "")
    return wanted


def _cast_of(submission: Submission, intent: Intent) -> list[object]:
    command = submission.commands[intent.verb]
    values = command.values_in(intent)
    return [values.get(param.keyword) for param in command.params if isinstance(param.kind, Somebody)]


def _latest_own_input(submission: Submission) -> tuple[int, Input]:
    for number, input in islice(submission.history.back_from(submission.now.number), _FURTHEST_BACK):
        if input.given_by == submission.seat and input.verb != request.verb:
            return number, input
    raise Refusal("nothing-to-undo")


def _grant_undo(submission: Submission, asked: Request) -> Outcome:
    """The request goes, and the input that it is about. Nothing else may stand between or after them."""
    now, seat = submission.now, Seat.of(asked.who)
    meant = submission.history.input(now.input.parent)
    is_latest = now.input.verb == request.verb and now.state.requests[-1] is asked
    if not is_latest or meant.given_by != seat or asked.about not in (0, now.input.parent):
        raise Refusal("undo-not-latest")
    return Undone(2, control.dice_taken_back(now.state.characters[asked.who].mention, [meant]))


def _settle(table: Table, verdict: str, number: int) -> None:
    asked = table.state.requests[number - 1]
    table.emit(RequestsSpliced(number - 1, number))
    _tell_privately(table, verdict, asked.who, asked.line)


def _tell_privately(table: Table, key: str, who: int, line: str) -> None:
    table.confidant = who
    table.tell_secretly(key, who, line=line)
    table.confidant = None
