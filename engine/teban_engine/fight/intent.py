"""What somebody wants done. A typed line, a form and a key all come to one of these, and the journal keeps it."""

from typing import Any

from msgspec import Struct


class Intent(Struct, frozen=True, omit_defaults=True):
    """`args` are the handler's, as plain JSON values. `Command.intent` makes one with its types checked."""

    verb: str
    args: dict[str, Any] = {}
    answers: dict[str, list[str]] = {}  # They are given in advance, under the name of their question.
    attachments: dict[str, Any] = {}  # They were read from outside the fight, so that no file is ever read twice.
    forced: bool = False
    secret: bool = False
    granted_to: int | None = None  # The GM has allowed this at the request of that character's player.
