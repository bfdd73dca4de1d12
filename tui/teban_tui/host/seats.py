"""The program that a guest gets: its arguments, its environment and its language."""

import os
import re
import sys
from collections.abc import Mapping
from pathlib import Path

from teban_engine.journal.history import History
from teban_engine.wording.lexicon import LANGUAGES
from teban_engine.wording.message import Refusal
from teban_tui.host.invitations import Invitation

_LOCALE = ("LC_ALL", "LC_MESSAGES", "LANG")
_COLOUR = ("COLORTERM", "NO_COLOR")
FROM_THE_CLIENT = (*_LOCALE, *_COLOUR)
_HOSTS_OWN = ("TERM", "TEXTUAL", "COLUMNS", "LINES", "FORCE_COLOR", *_COLOUR)  # These are prefixes.


def command_for(fight: Path, invitation: Invitation, language: str) -> list[str]:
    command = [sys.executable, "-P", "-m", "teban_tui", "play", str(fight), "--lang", language]
    history, seat = History.open(fight), invitation.seat
    cast = history.moment(history.head).state.characters
    if not invitation.stands(history) or (seat.who is not None and seat.who not in cast):
        raise Refusal("host.seat-gone")
    if seat.is_gm:
        return command
    return [*command, "--as", seat.role if seat.who is None else cast[seat.who].identity]


def environment_for(terminal: str, client: Mapping[str, str]) -> dict[str, str]:
    """The host's, but with the guest's terminal in place of its own."""
    own = {name: value for name, value in os.environ.items() if not name.startswith(_HOSTS_OWN)}
    offered = {"TERM": terminal} | {name: client[name] for name in _COLOUR if name in client}
    plain = {name: value for name, value in offered.items() if re.fullmatch(r"[\w.+-]{1,64}", value, re.ASCII)}
    return own | {"TERM": "xterm", "PYTHONUTF8": "1", "TEBAN_HOSTED": "1"} | plain


def language_for(user: str, client: Mapping[str, str], otherwise: str) -> str:
    """Some clients send no locale, so logging in as `ja` or `en` also chooses."""
    if user in LANGUAGES:
        return user
    locale = next(filter(None, map(client.get, _LOCALE)), otherwise)
    return "ja" if locale.lower().startswith("ja") else "en"
