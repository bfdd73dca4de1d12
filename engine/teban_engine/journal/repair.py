"""Checking every line of a fight, and copying what is intact."""

from pathlib import Path
from typing import NamedTuple

from teban_engine.journal.branch import copy_lines
from teban_engine.journal.errors import Damaged
from teban_engine.journal.file import JournalFile
from teban_engine.journal.history import History
from teban_engine.journal.lines import Input


class Findings(NamedTuple):
    history: History  # It goes as far as the file is intact.
    damage: Damaged | None


def inspect(path: Path) -> Findings:
    file, damage = JournalFile(path), None
    try:
        file.read_on()
    except Damaged as found:
        if not file.lines:
            raise
        damage = found
    history = History(file)
    for number in range(1, len(file.lines)):
        try:
            if isinstance(history.line(number), Input):
                history.moment(number)
        except Damaged:
            file.lines.forget_from(number)
            return Findings(history, Damaged(path, number))
    return Findings(history, damage)


def save_intact(history: History) -> Path:
    """Write the intact lines to a new file beside the old one."""
    return copy_lines(history, len(history.file.lines), repaired_path(history.file.path))


def repaired_path(path: Path) -> Path:
    return path.with_stem(f"{path.stem}-repaired")
