"""What a seat may do. Screens only reflect this; they do not decide it."""

from msgspec.structs import replace

from teban_engine.commands.declare import Command
from teban_engine.commands.parser import Call, parse, read_verb
from teban_engine.commands.scope import Scope
from teban_engine.fight.play import AUTOMATIC
from teban_engine.fight.questions import Choice, Question, Roll
from teban_engine.views.secrecy import seen_slots
from teban_engine.wording.message import Refusal
from teban_engine.wording.typed import fold


def permitted_call(line: str, scope: Scope) -> Call:
    """The refusal of a slip can list what is on a sheet, so a seat's right to a line comes before its reading."""
    if scope.seat.is_gm:
        return parse(line, scope)
    _check_command(read_verb(line, scope)[0], scope)
    try:
        call = parse(line, scope)
    except Refusal:
        if scope.subject is not None and not scope.seat.controls(scope.subject.id):
            raise Refusal("not-your-character") from None
        raise
    _check_call(call, scope)
    if call.command.verb == "odds" and inner_call(call.args["line"], scope) is None:
        raise Refusal("not-your-character")
    return call


def inner_call(line: str, scope: Scope) -> Call | None:
    """A line within a player's own. Nothing, right or wrong, if it is about somebody whose sheet they may not see."""
    scope = replace(scope, subject=None, forced=False)

    def is_open() -> bool:
        return scope.subject is None or scope.seat.knows(scope.subject)

    try:
        call = parse(line, scope)
    except Refusal:
        if is_open():
            raise
        return None
    return call if is_open() else None


def _check_call(call: Call, scope: Scope) -> None:
    seat, command, state = scope.seat, call.command, scope.state
    _check_command(command, scope)
    if call.forced or call.secret:
        raise Refusal("needs-gm", verb="force" if call.forced else "secret")
    if command.access == "own" and call.subject != seat.who:
        raise Refusal("not-your-character")
    for param in command.params:
        if param.gm_only and param.keyword in call.args:
            raise Refusal("needs-gm", verb=param.name)
    seen = seen_slots(state, seat)
    if command.section in ("act", "time") and seen and seen[0].owner == seat.who != state.actor:
        raise Refusal("wait-for-gm")  # somebody hidden is acting
    if command.access == "turn" and state.actor != seat.who:
        raise Refusal("not-your-turn", who=state.characters[seat.who or 0].name)


def check_answer(scope: Scope, question: Question, text: str) -> None:
    if scope.seat.is_gm:
        return
    if not scope.seat.controls(question.who):
        raise Refusal("not-your-question")
    if isinstance(question, Choice) and any(option.needs_leave and option.id == text for option in question.options):
        raise Refusal("needs-gm", verb=text)
    typed = isinstance(question, Roll) and fold(text) not in AUTOMATIC
    if typed and scope.game.house_rule(scope.state, "player-dice") != "typed":
        raise Refusal("program-rolls")


def _check_command(command: Command, scope: Scope) -> None:
    if scope.seat.who not in scope.state.characters:
        raise Refusal("only-watching")
    if command.access == "gm":
        raise Refusal("needs-gm", verb=command.verb)
