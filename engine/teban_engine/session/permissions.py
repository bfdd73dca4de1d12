"""What a seat may do. Screens only reflect this; they do not decide it."""

from teban_engine.fight.intent import Intent
from teban_engine.language.declare import AnyCommand
from teban_engine.language.parser import FORCE, CommandsByVerb, begin_reading
from teban_engine.language.reading import SECRET
from teban_engine.language.scope import Scope
from teban_engine.wording.message import Refusal


def read_line(line: str, commands: CommandsByVerb, scope: Scope) -> Intent:
    """A seat with no right to a line is told that, rather than what is wrong with its wording."""
    reading, rest = begin_reading(line, commands, scope)
    check_command(reading.command, scope)
    try:
        reading.take_text(rest)
        return reading.finish()
    except Refusal:
        subject = reading.scope.subject
        if reading.command.access == "own" and subject and not scope.seat.controls(subject.id):
            raise Refusal("not-your-character") from None
        raise


def check_command(command: AnyCommand, scope: Scope) -> None:
    if scope.seat.is_gm or command.access == "anybody":
        return
    if scope.seat.who not in scope.state.characters:
        raise Refusal("only-watching")
    if command.access == "gm":
        raise Refusal("needs-gm", verb=command.verb)


def check_intent(intent: Intent, command: AnyCommand, scope: Scope) -> None:
    seat, state = scope.seat, scope.state
    if seat.is_gm:
        return
    check_command(command, scope)
    if intent.forced or intent.granted_to is not None:
        raise Refusal("needs-gm", verb=FORCE)
    if intent.secret and not command.is_aside:
        raise Refusal("needs-gm", verb=SECRET)
    if command.access == "own" and command.subject_of(intent) != seat.who:
        raise Refusal("not-your-character")
    for param in command.params:
        if param.gm_only and param.keyword in intent.args:
            raise Refusal("needs-gm", verb=param.name)
    if state.paused and command.is_play:
        raise Refusal("wait-for-gm")
    if command.access == "turn" and state.actor != seat.who:
        raise Refusal("not-your-turn", who=state.characters[seat.who or 0].name)
    if command.check_player:
        command.check_player(state)
