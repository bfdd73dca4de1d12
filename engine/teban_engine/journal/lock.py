"""Taking turns to write. A seat that stalls in its turn loses it, and `JournalFile.append` then turns its line away."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock

from teban_engine.journal.disk import Stamp, mode_beside

STALL_SECONDS = 1.0
_TRIES = 30
_STAMP_BYTES = 128


class WritersLock:
    def __init__(self, fight: Path) -> None:
        self._fight = Path(os.path.realpath(fight))  # Path.resolve would raise on a loop of links.
        self._stamp_path = self._fight.with_name(f".{self._fight.name}.stamp")
        self._use(generation=0)

    @contextmanager
    def held(self) -> Iterator[None]:
        self._acquire()
        try:
            yield
        finally:
            self._lock.release()

    def leave_stamp(self, stamp: Stamp) -> None:
        """Tell the next writer that the file was whole when it had this stamp, which saves it reading it all again."""
        with suppress(OSError):
            is_new = not self._stamp_path.exists()
            with self._stamp_path.open("wb" if is_new else "r+b", buffering=0) as file:
                file.write(_written(stamp))
            if is_new:
                self._stamp_path.chmod(mode_beside(self._fight))

    def has_stamp(self, stamp: Stamp) -> bool:
        try:
            return self._stamp_path.read_bytes() == _written(stamp)
        except OSError:
            return False

    def _use(self, generation: int) -> None:
        self._generation = generation
        self._path, self._successor = (
            self._fight.with_name(f".{self._fight.name}.lock{number or ''}") for number in (generation, generation + 1)
        )
        self._lock: BaseFileLock = FileLock(self._path, timeout=STALL_SECONDS, mode=mode_beside(self._fight))

    def _acquire(self) -> None:
        for tries_left in reversed(range(_TRIES)):
            while self._successor.exists():
                self._use(self._generation + 1)
            before = self._progress()
            try:
                self._lock.acquire(poll_interval=0.002)
                return
            except (TimeoutError, PermissionError):  # The latter means that the lock is older than the sharing.
                if not tries_left:
                    raise
            if self._progress() == before:
                self._take_over()

    def _take_over(self) -> None:
        try:
            self._path.unlink(missing_ok=True)
        except PermissionError:  # Windows keeps a file that is open, so every seat moves on to the next name.
            self._successor.touch()
        self._use(self._generation)

    def _progress(self) -> tuple[int, int] | None:
        """Changes when somebody writes a line or replaces the lock."""
        with suppress(FileNotFoundError):
            return self._path.stat().st_ino, self._fight.stat().st_size if self._fight.exists() else 0
        return None


def _written(stamp: Stamp) -> bytes:
    return " ".join(map(str, stamp)).ljust(_STAMP_BYTES).encode()
