"""The saved fights in a folder. Listing them opens none, so a screen pays only for the rows that it shows."""

import os
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from teban_engine.files.folders import SUFFIX
from teban_engine.journal.history import History
from teban_engine.wording.message import Message, Refusal


class Glance(NamedTuple):
    """A fight as the GM sees it. Of one that cannot be opened, only the `path`, `date` and `problem` are known."""

    path: Path
    date: datetime  # It is the latest input's, in local time.
    game: str = ""
    round: int = 0  # It is 0 outside rounds.
    title: str = ""
    cast: tuple[str, ...] = ()  # The player characters come first.
    problem: Message | None = None


def fights_in(folder: Path) -> list[Path]:
    """Newest first. A folder that cannot be read holds none."""
    try:
        names = [entry.name for entry in os.scandir(folder) if entry.name.endswith(SUFFIX) and not entry.is_dir()]
    except OSError:
        return []
    return sorted((folder / name for name in sorted(names)), key=_modified, reverse=True)


def glance(path: Path) -> Glance:
    """Never raises."""
    try:
        history = History.open(path)
        now = history.moment(history.head)
    except Refusal as refusal:
        return Glance(path, _date(_modified(path)), problem=refusal.message)
    cast = sorted(now.state.characters.values(), key=lambda character: character.side != "pc")
    date = _date(now.input.time or history.header.created)
    return Glance(path, date, history.header.rules, now.state.round, now.state.title, tuple(c.name for c in cast))


def _modified(path: Path) -> float:
    with suppress(OSError):
        return path.stat().st_mtime
    return 0


def _date(seconds: float) -> datetime:
    with suppress(OverflowError, OSError, ValueError):
        return datetime.fromtimestamp(seconds)
    return datetime.min
