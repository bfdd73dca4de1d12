"""Table talk. It is in the log but is no step, so no undo takes it back."""

from typing import Annotated

from teban_engine.journal.history import Remark
from teban_engine.language.kinds import Rest, Who
from teban_engine.session.outcomes import Outcome
from teban_engine.session.submission import SessionCommands, Submission
from teban_engine.wording.message import message

command = SessionCommands()


@command("say", "log", access="player")
def say(submission: Submission, text: Annotated[str, Rest()]) -> Outcome:
    if (who := submission.seat.who) is None:
        return Remark((message("log.gm-says", text=text),))
    return Remark((message("log.says", who=submission.now.state.characters[who].mention, text=text),))


@command("whisper", "log", access="player")
def whisper(submission: Submission, target: Who, text: Annotated[str, Rest()]) -> Outcome:
    cast = submission.now.state.characters
    if (who := submission.seat.who) is None:
        return Remark((message("log.gm-whispers", target=cast[target].mention, text=text),), (target,))
    said = message("log.whispers", who=cast[who].mention, target=cast[target].mention, text=text)
    return Remark((said,), (who, target))
