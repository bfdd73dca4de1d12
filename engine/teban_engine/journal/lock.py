"""Taking turns to write. A seat that stalls in its turn loses it, and `JournalFile.append` then turns its line away."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from teban_engine.folders import PRIVATE

if TYPE_CHECKING:
    from filelock import BaseFileLock

STALL_SECONDS = 1.0
_TRIES = 30


def mode_beside(fight: Path) -> int:
    """For a file that goes with a fight: open to whoever may write the fight."""
    writers = fight.stat().st_mode & 0o222 if fight.exists() else 0
    readers = writers << 1
    return PRIVATE | writers | readers


class WritersLock:
    def __init__(self, fight: Path) -> None:
        self._fight = Path(os.path.realpath(fight))  # where Path.resolve would raise on a loop of links
        self._path = self._fight.with_name(f".{self._fight.name}.lock")
        self._lock = self._new_lock()

    @contextmanager
    def held(self) -> Iterator[None]:
        self._acquire()
        try:
            yield
        finally:
            self._lock.release()

    def _new_lock(self) -> "BaseFileLock":
        from filelock import FileLock  # slow to import, and readers need none

        return FileLock(self._path, timeout=STALL_SECONDS, mode=mode_beside(self._fight))

    def _acquire(self) -> None:
        for tries_left in reversed(range(_TRIES)):
            before = self._progress()
            try:
                self._lock.acquire(poll_interval=0.002)
                return
            except (TimeoutError, PermissionError):  # the latter if the lock was made before the fight was shared
                if not tries_left:
                    raise
            if self._progress() == before:
                self._path.unlink(missing_ok=True)
            self._lock = self._new_lock()

    def _progress(self) -> tuple[int, int] | None:
        """Changes when somebody writes a line or replaces the lock."""
        with suppress(FileNotFoundError):
            return self._path.stat().st_ino, self._fight.stat().st_size if self._fight.exists() else 0
        return None
