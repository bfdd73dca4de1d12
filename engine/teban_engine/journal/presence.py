"""Who has a fight open. Each seat keeps a lock on an empty file beside it, which the system frees however it ends."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from teban_engine.fight.seat import GM, SPECTATOR, Seat

if sys.platform != "win32":
    import fcntl

_SHARED = sys.platform != "win32"  # On Windows nobody joins from elsewhere.
_READABLE = 0o644


@contextmanager
def announce(fight: Path, seat: Seat) -> Iterator[None]:
    """Be among those `present` for as long as this is held. Where that cannot be done, play goes on without it."""
    with ExitStack() as leaving:
        if _SHARED:
            with suppress(OSError):
                _mark(fight.resolve(), seat, leaving)
        yield


def present(fight: Path) -> set[Seat]:
    """Also sweeps away the marks of seats that were killed."""
    seats, fight = set(), fight.resolve()
    prefix = _prefix(fight)
    with suppress(OSError):
        for name in os.listdir(fight.parent):  # noqa: PTH208  (This is polled, and most names need no Path.)
            if name.startswith(prefix) and _SHARED and _is_held(fight.with_name(name)):
                seats.add(_seat_in(name.removeprefix(prefix)))
    return seats


def _prefix(fight: Path) -> str:
    return f".{fight.name}.seat."


def _seat_in(label: str) -> Seat:
    who = label.partition(".")[0]
    if who.isdecimal():
        return Seat("player", int(who))
    return GM if who == GM.role else SPECTATOR


def _mark(fight: Path, seat: Seat, leaving: ExitStack) -> None:
    present(fight)  # This sweeps away old marks.
    mark = fight.with_name(f"{_prefix(fight)}{seat.who or seat.role}.{os.urandom(4).hex()}")
    draft = mark.with_name(f".{mark.name}")  # Unless it is locked first, it could be swept away.
    file = leaving.enter_context(draft.open("xb"))
    leaving.callback(_remove, draft)
    leaving.callback(_remove, mark)
    fcntl.flock(file, fcntl.LOCK_EX)
    draft.chmod(_READABLE)
    draft.rename(mark)


def _is_held(mark: Path) -> bool:
    try:
        with mark.open("rb") as file:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except OSError as error:
        return isinstance(error, BlockingIOError)
    _remove(mark)
    return False


def _remove(mark: Path) -> None:
    with suppress(OSError):
        mark.unlink()
