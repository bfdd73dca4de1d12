"""Playing a call on a fork of the state: a new action, more of the open one, its withdrawal, or a request."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec import structs
from msgspec.structs import replace

from teban_engine import limits
from teban_engine.commands.parser import Call, parse
from teban_engine.commands.permissions import check_answer, inner_call
from teban_engine.commands.scope import Scope
from teban_engine.fight.events import CharacterEvent, RequestsSet, Withdrawn
from teban_engine.fight.play import Ahead, Answer, Play, Progress, Sitting
from teban_engine.fight.questions import Question
from teban_engine.fight.seat import GM, SPECTATOR, Seat
from teban_engine.fight.state import Request, State
from teban_engine.fight.table import Table
from teban_engine.journal.history import History, Moment
from teban_engine.journal.lines import Input
from teban_engine.views.secrecy import is_told_to
from teban_engine.wording.message import Message, Refusal


class Done(NamedTuple):
    line: str
    call: Call
    progress: Progress
    state: State
    action: int = 0  # the line that opened the action which this continues
    secret: bool = False  # whether that action, or this new one, is kept from players
    warning: Message | None = None


class _Resumed(Play):
    """An answer left in advance counts only if the seat that left it may give it, whoever goes on with the action."""

    def __init__(self, scope: Scope, sitting: Sitting, given: Ahead, past: Sequence[Input]) -> None:
        super().__init__(scope.game, scope.state.fork(), sitting, given, past)
        self._scope = scope
        self._left_by = dict.fromkeys(past[0].ahead, _seat_of(past[0]))
        for earlier, input in pairwise(past):
            for name, texts in input.ahead.items():
                if earlier.ahead.get(name, [])[-len(texts) :] != texts:
                    self._left_by[name] = _seat_of(input)

    def _new_answer(self, question: Question) -> Answer:
        if question.name not in self._given_now and (texts := self._ahead.get(question.name)):
            try:
                check_answer(replace(self._scope, seat=self._left_by[question.name]), question, texts[0])
            except Refusal:
                texts.clear()
        return super()._new_answer(question)


def perform(history: History, now: Moment, line: str, call: Call, scope: Scope, sitting: Sitting) -> Done:
    verb = call.command.verb
    if verb == "answer":
        return _resume(history, now, line, call, scope, sitting)
    if verb == "cancel":
        return _withdraw(history, now, line, call, scope, sitting)
    played = as_rule(call, scope)
    table = Play(scope.game, now.state.fork(), sitting, played.answers)
    if now.question is None:
        progress = table.run(played.run)
        return Done(line, call, progress, table.state, secret=table.secret, warning=table.warning)
    if played.command.mode != "aside":
        is_theirs = scope.seat.is_gm or (scope.seat.controls(now.question.who) and not now.input.secret)
        raise Refusal("question-open" if is_theirs else "wait-for-gm")
    progress = structs.replace(table.run(played.run), question=now.question, ahead=now.input.ahead, aside=True)
    return Done(line, call, progress, table.state, now.action, now.input.secret)


def asks_for_undo(now: Moment, call: Call, scope: Scope) -> bool:
    request = _request(call, scope)
    if _requested_call(request, scope).command.verb != "undo":
        return False
    if now.input.verb != "request" or now.state.requests[-1] is not request or now.input.step < 2:
        raise Refusal("stale")
    return True


def _resume(history: History, now: Moment, line: str, call: Call, scope: Scope, sitting: Sitting) -> Done:
    """Run the open action again from its start, on its recorded answers and then on the new ones."""
    question = _open_question(now, scope.seat)
    past = history.action_inputs(now)
    opening = past[0]
    if not scope.seat.controls(question.who):
        raise Refusal("not-your-question")
    before = history.moment(opening.parent).state
    opening_scope = Scope(scope.game, before, _seat_of(opening), scope.words, opening.pasted)
    try:
        played = as_rule(parse(opening.line, opening_scope), opening_scope)
    except Refusal:
        raise Refusal("action-changed") from None
    if call.args.get("rest"):
        sitting = sitting._replace(waits=lambda asked: not scope.seat.controls(asked.who))
    table = _Resumed(opening_scope, sitting, call.answers or {question.name: ["auto"]}, past)
    return Done(line, call, table.run(played.run), table.state, now.action, opening.secret, table.warning)


def _withdraw(history: History, now: Moment, line: str, call: Call, scope: Scope, sitting: Sitting) -> Done:
    """Go back to before the open action, keeping the corrections made in the middle of it."""
    _open_question(now, scope.seat)
    past = history.action_inputs(now)
    played = [input for input in past if not input.aside]
    if not all(scope.seat.controls(_seat_of(input).who) for input in played):
        raise Refusal("not-your-input")
    earlier = history.moment(past[0].parent).state.fork()
    for event in (event for input in past if input.aside for event in input.events):
        if not isinstance(event, CharacterEvent) or event.who in earlier.characters:
            event.apply(earlier)
    counted = past[0].public_step != history.input(past[0].parent).public_step
    cast = tuple(earlier.characters)
    earlier.characters = {who: old for who, old in earlier.characters.items() if now.state.characters.get(who) != old}

    def withdraw(table: Table) -> None:
        table.emit(Withdrawn(earlier, cast))
        table.secret = not (counted or any(is_told_to(event, SPECTATOR) for input in played for event in input.events))
        table.tell("cancelled")

    table = Play(scope.game, now.state.fork(), sitting, {})
    return Done(line, call, table.run(withdraw), table.state, now.action, table.secret)


def _open_question(now: Moment, seat: Seat) -> Question:
    """To a player, a question that they cannot see is not there."""
    question = now.question
    if question is None or not seat.sees(now.state.characters[question.who]) or (now.input.secret and not seat.is_gm):
        raise Refusal("no-question")
    return question


def _seat_of(input: Input) -> Seat:
    return Seat("player", input.seat.id) if input.seat else GM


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
