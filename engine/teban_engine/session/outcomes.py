"""What carrying out an intent comes to. Nothing has been saved yet: the session does that."""

from msgspec import Struct

from teban_engine.fight.intent import Intent
from teban_engine.fight.play import Progress
from teban_engine.fight.state import State
from teban_engine.journal.history import Remark
from teban_engine.wording.message import Mention, Message


class Played(Struct, frozen=True):
    """A new step of the fight."""

    intent: Intent
    progress: Progress
    state: State
    action: int = 0  # This line opened the action that it continues.
    is_aside: bool = False
    secret: bool = False
    warning: Message | None = None  # This says why it stopped short of an answer that it was given.
    deadlines: tuple[Mention, ...] = ()  # These characters die only because time has moved on.
    remark: Remark | None = None


class Undone(Struct, frozen=True):
    inputs: int = 1
    remark: Remark | None = None


class Redone(Struct, frozen=True):
    pass


class Report(Struct, frozen=True):
    """The answer to a query, for programs and for people."""

    data: dict[str, object]
    text: str
    is_for_copying: bool = False


Outcome = Played | Undone | Redone | Remark | Report
