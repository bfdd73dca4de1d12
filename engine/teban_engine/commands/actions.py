"""Playing a call on a fork of the state: a new action, more of the open one, or its withdrawal."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from teban_engine.commands.parser import Call, parse
from teban_engine.commands.permissions import check_answer
from teban_engine.commands.requests import as_rule
from teban_engine.commands.scope import Scope
from teban_engine.fight.events import CharacterEvent, Withdrawn
from teban_engine.fight.play import Ahead, Answer, Play, Progress, Sitting
from teban_engine.fight.questions import Question
from teban_engine.fight.seat import GM, SPECTATOR, Seat
from teban_engine.fight.state import State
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
        self._left_by = dict.fromkeys(past[0].ahead, seat_of(past[0]))
        for earlier, input in pairwise(past):
            for name, texts in input.ahead.items():
                if earlier.ahead.get(name, [])[-len(texts) :] != texts:
                    self._left_by[name] = seat_of(input)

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
    progress = replace(table.run(played.run), question=now.question, ahead=now.input.ahead, aside=True)
    return Done(line, call, progress, table.state, now.action, now.input.secret)


def read_again(line: str, scope: Scope) -> Call:
    """The line that opened an action. It was accepted once, so if it is refused now, teban itself has changed."""
    try:
        return as_rule(parse(line, scope), scope)
    except Refusal:
        raise Refusal("action-changed") from None


def seat_of(input: Input) -> Seat:
    return Seat("player", input.seat.id) if input.seat else GM


def _resume(history: History, now: Moment, line: str, call: Call, scope: Scope, sitting: Sitting) -> Done:
    """Run the open action again from its start, on its recorded answers and then on the new ones."""
    question = _open_question(now, scope.seat)
    past = history.action_inputs(now)
    opening = past[0]
    if not scope.seat.controls(question.who):
        raise Refusal("not-your-question")
    before = history.moment(opening.parent).state
    opening_scope = Scope(scope.game, before, seat_of(opening), scope.words, opening.pasted)
    played = read_again(opening.line, opening_scope)
    if call.args.get("rest"):
        sitting = sitting._replace(waits=lambda asked: not scope.seat.controls(asked.who))
    table = _Resumed(opening_scope, sitting, call.answers or {question.name: ["auto"]}, past)
    return Done(line, call, table.run(played.run), table.state, now.action, opening.secret, table.warning)


def _withdraw(history: History, now: Moment, line: str, call: Call, scope: Scope, sitting: Sitting) -> Done:
    """Go back to before the open action, keeping the corrections made in the middle of it."""
    _open_question(now, scope.seat)
    past = history.action_inputs(now)
    played = [input for input in past if not input.aside]
    if not all(scope.seat.controls(seat_of(input).who) for input in played):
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
