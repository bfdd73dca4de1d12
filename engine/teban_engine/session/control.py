"""Commands about the open action and the latest input."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Annotated

from msgspec.structs import replace

from teban_engine.fight.answers import AUTOMATIC, Thrown, advances
from teban_engine.fight.events import CharacterEvent, Rolled, Told, Withdrawn, evolve
from teban_engine.fight.questions import Question, Roll
from teban_engine.fight.seat import SPECTATOR
from teban_engine.fight.table import Table
from teban_engine.journal.history import Remark
from teban_engine.journal.lines import Input
from teban_engine.language.kinds import SomeOf
from teban_engine.session.outcomes import Outcome, Redone, Undone
from teban_engine.session.submission import SessionCommands, Submission
from teban_engine.views.secrecy import is_told_to
from teban_engine.views.seen import seen_questions
from teban_engine.wording.message import Mention, Message, Refusal, message

command = SessionCommands()

_MOST_ROLLS_RECALLED = 8


@command("answer", "line", access="player", asks=lambda game: game.questions, goes_stale_with="question")
def answer(
    submission: Submission,
    *,
    rest: bool = False,
    extras: Annotated[tuple[str, ...], SomeOf(lambda scope: scope.game.roll_extras)] = (),
) -> Outcome:
    seat, answers = submission.seat, submission.intent.answers
    question = next((asked for asked in _open_questions(submission) if seat.controls(asked.who)), None)
    if question is None:
        raise Refusal("not-your-question")
    for extra in extras:
        if not isinstance(question, Roll) or extra not in question.extras or extras.count(extra) > 1:
            raise Refusal("extra-not-allowed", extra=extra)
    if not answers and not extras:
        answers = {question.name: [AUTOMATIC]}
    waits = (lambda asked: not seat.controls(asked.who)) if rest else submission.waits
    played = submission.resume(advances(answers, seat.who), extras, waits)
    if not played.progress.answers:
        _refuse_late_answers(submission)
    return played


@command("cancel", "line", access="player", goes_stale_with="question")
def cancel(submission: Submission) -> Outcome:
    """Go back to before the open action, keeping the corrections that were made in the middle of it."""
    _open_questions(submission)
    history, now = submission.history, submission.now
    past = history.action_inputs(now)
    played = [input for input in past if not input.aside]
    remark = _check_taking_back(submission, played)
    earlier = history.moment(past[0].parent).state.fork()
    for aside in (input for input in past if input.aside):
        corrected = {event.who for event in aside.events if isinstance(event, CharacterEvent)}
        if not corrected:
            evolve(earlier, aside.events)
        elif corrected <= earlier.characters.keys():
            earlier = submission.corrected_again(earlier, aside)
    cast = tuple(earlier.characters)
    earlier.characters = {who: old for who, old in earlier.characters.items() if now.state.characters.get(who) != old}
    was_counted = past[0].public_step != history.input(past[0].parent).public_step
    was_seen = was_counted or any(is_told_to(event, SPECTATOR) for input in played for event in input.events)

    def withdraw(table: Table) -> None:
        table.emit(Withdrawn(earlier, cast))
        table.secret = not was_seen
        table.tell("cancelled")

    return replace(submission.run(withdraw), action=now.action, remark=remark)


@command("undo", "line", access="player", goes_stale_with="any-input")
def undo(submission: Submission) -> Outcome:
    return Undone(remark=_check_taking_back(submission, [submission.now.input]))


@command("redo", "line", goes_stale_with="any-input")
def redo(submission: Submission) -> Outcome:
    return Redone()


def dice_taken_back(player: Mention, inputs: Sequence[Input]) -> Remark | None:
    """A mark in the log that no undo removes, so that the table knows what a new roll has replaced."""
    if not any(isinstance(answer, Thrown) for input in inputs for answer in input.answers):
        return None
    messages = (message("log.took-back", who=player), *islice(_rolls_of(player, inputs), _MOST_ROLLS_RECALLED))
    was_secret = any(event.secret for input in inputs for event in input.events if isinstance(event, Told | Rolled))
    return Remark(messages, (player.id,) if was_secret and all(input.verb == "roll" for input in inputs) else None)


def _rolls_of(player: Mention, inputs: Sequence[Input]) -> Iterator[Message]:
    for event in (event for input in inputs for event in input.events):
        if isinstance(event, Rolled) and event.who.id == player.id and not event.secret:
            yield message("log.took-back-dice", who=player, roll=event.roll.name, value=event.outcome.value)
        elif isinstance(event, Told) and "dice" in event.message.facts and event.message.facts.get("who") == player:
            yield event.message


def _check_taking_back(submission: Submission, inputs: Sequence[Input]) -> Remark | None:
    seat = submission.seat
    if seat.who is None:
        return None
    if any(input.given_by != seat for input in inputs):
        raise Refusal("not-your-input")
    remark = dice_taken_back(submission.now.state.characters[seat.who].mention, inputs)
    if remark and submission.game.house_rule(submission.now.state, "player-undo") != "free":
        raise Refusal("dice-seen")
    return remark


def _refuse_late_answers(submission: Submission) -> None:
    """Keeping one for a question that may never come again would let somebody think that they had changed it."""
    for earlier in submission.history.transcript(submission.now).answers:
        if earlier.name in submission.intent.answers and submission.seat.controls(earlier.who):
            raise Refusal("already-answered", question=earlier.name)


def _open_questions(submission: Submission) -> list[Question]:
    if not (questions := seen_questions(submission.now, submission.seat)):
        raise Refusal("no-question")
    return questions
