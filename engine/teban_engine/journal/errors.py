"""What can be wrong with a fight's file."""

from pathlib import Path

from teban_engine.wording.message import Refusal


class FileTrouble(Refusal):
    """The file cannot be followed or written, so nothing is being saved."""


class Damaged(FileTrouble):
    """The lines before `line` (counted from 0) are intact."""

    def __init__(self, path: Path, line: int) -> None:
        super().__init__("damaged", path=str(path), line=line + 1)
        self.line = line


class Changed(FileTrouble):
    """Bytes that this seat has already read are no longer what they were."""

    def __init__(self, path: Path) -> None:
        super().__init__("changed", path=str(path))


class Overtaken(Refusal):
    """Another seat took this one for stalled, and wrote first."""

    def __init__(self, path: Path) -> None:
        super().__init__("busy", path=str(path))


def cannot_read(path: Path, error: OSError) -> FileTrouble:
    if isinstance(error, FileNotFoundError):
        return FileTrouble("no-such-fight", path=str(path))
    return FileTrouble("cannot-read", path=str(path), reason=error.strerror or "")


def cannot_write(path: Path, error: OSError) -> FileTrouble:
    return FileTrouble("cannot-save", path=str(path), reason=error.strerror or "")
