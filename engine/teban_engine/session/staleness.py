"""Refusing an intent that was meant for a turn, a question or an input that another seat has since moved past."""

from teban_engine.fight.intent import Intent
from teban_engine.fight.seat import Seat
from teban_engine.journal.history import History, Moment
from teban_engine.language.declare import AnyCommand
from teban_engine.views.seen import seen_turn


def is_stale(intent: Intent, command: AnyCommand, seat: Seat, history: History, seen: Moment, now: Moment) -> bool:
    if seen.number == now.number:
        return False
    if command.goes_stale_with == "turn":
        return seen_turn(seen.state, seat) != seen_turn(now.state, seat)
    if command.goes_stale_with == "question":
        may_mean_old = not intent.answers or any(question.name in intent.answers for question in seen.questions)
        return may_mean_old and _asked_at(history, seen, seat) != _asked_at(history, now, seat)
    if command.goes_stale_with == "requests":
        return now.state.requests[: len(seen.state.requests)] != seen.state.requests
    return command.goes_stale_with == "any-input"


def _asked_at(history: History, moment: Moment, seat: Seat) -> tuple[int, int | None, int]:
    """The open action, whose question the seat would answer, and how many answers they have given in it.

    Notes do not change it, and nor do the answers of others in a group.
    """
    who = next((question.who for question in moment.questions if seat.controls(question.who)), None)
    if not moment.questions:
        return moment.number, None, 0
    return moment.action, who, sum(answer.who == who for answer in history.transcript(moment).answers)
