"""Playing on from the past, in a file of its own."""

from pathlib import Path

from teban_engine.files.folders import SUFFIX, new_file
from teban_engine.journal.checksums import unsealed
from teban_engine.journal.file import JournalFile
from teban_engine.journal.history import History

_LINES_A_WRITE = 5_000
_STEM_LENGTH = 60  # Branches of branches must still have a name that a disk accepts.


def branch(history: History, number: int) -> Path:
    """Copy a fight to a new file beside it. The copy ends with the input on line `number`, which is thus its head."""
    path = history.file.path
    wanted = path.with_name(f"branch-{path.stem[:_STEM_LENGTH]}-{history.input(number).step}{SUFFIX}")
    return copy_lines(history, number + 1, wanted)


def copy_lines(history: History, count: int, wanted: Path) -> Path:
    """To `wanted`, or the first name like it that is free."""
    with new_file(wanted) as path:
        copy = JournalFile(path)
        for start in range(0, count, _LINES_A_WRITE):
            numbers = range(count)[start : start + _LINES_A_WRITE]
            copy.append(*(unsealed(history.file.lines[number]) for number in numbers), create=True)
    return copy.path
