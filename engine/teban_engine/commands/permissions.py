"""What a seat may do. Screens only reflect this; they do not decide it."""

from teban_engine.commands.parser import Call
from teban_engine.commands.scope import Scope
from teban_engine.fight.play import AUTOMATIC
from teban_engine.fight.questions import Question, Roll
from teban_engine.views.secrecy import seen_slots
from teban_engine.wording.message import Refusal
from teban_engine.wording.typed import fold


def check_call(call: Call, scope: Scope) -> None:
    seat, command, state = scope.seat, call.command, scope.state
    if seat.is_gm:
        return
    if seat.role == "spectator" or seat.who not in state.characters:
        raise Refusal("only-watching")
    if command.access == "gm" or call.forced or call.secret:
        raise Refusal("needs-gm", verb="force" if call.forced else "secret" if call.secret else command.verb)
    for param in command.params:
        if param.gm_only and param.keyword in call.args:
            raise Refusal("needs-gm", verb=param.name)
    if command.access == "own" and call.subject != seat.who:
        raise Refusal("not-your-character")
    seen = seen_slots(state, seat)
    if command.section in ("act", "time") and seen and seen[0].owner == seat.who != state.actor:
        raise Refusal("wait-for-gm")  # somebody hidden is acting
    if command.access == "turn" and state.actor != seat.who:
        raise Refusal("not-your-turn", who=state.characters[seat.who].name)


def check_answer(scope: Scope, question: Question, text: str) -> None:
    if scope.seat.is_gm:
        return
    if not scope.seat.controls(question.who):
        raise Refusal("not-your-question")
    typed = isinstance(question, Roll) and fold(text) not in AUTOMATIC
    if typed and scope.game.house_rule(scope.state, "player-dice") != "typed":
        raise Refusal("program-rolls")
