"""Appending so that the bytes are on the drive, and noticing when anything else has touched the file."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from teban_engine.files.folders import PRIVATE
from teban_engine.journal.errors import Changed, Overtaken

if sys.platform == "darwin":
    import fcntl


class Stamp(NamedTuple):
    """What the system says of a file. Any write to it, or another file put in its place, changes this."""

    inode: int
    size: int
    modified: int
    touched: int

    @classmethod
    def of(cls, path: Path) -> "Stamp":
        status = path.stat()
        return cls(status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)


def mode_beside(fight: Path) -> int:
    """For a file that goes with a fight: open to whoever may write the fight."""
    writers = fight.stat().st_mode & 0o222 if fight.exists() else 0
    readers = writers << 1
    return PRIVATE | writers | readers


def sync(descriptor: int) -> None:
    if sys.platform == "darwin":
        # There, fsync stops at the drive's cache. Some network drives take nothing stronger.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def append_synced(path: Path, content: bytes, *, at: int, create: bool, syncs: bool = True) -> Stamp:
    """Append, but only if the file ends `at` the place where the caller last saw it end."""
    flags = os.O_WRONLY | os.O_APPEND | getattr(os, "O_BINARY", 0) | (os.O_CREAT if create else 0)
    descriptor, written = os.open(path, flags, PRIVATE), 0
    try:
        opened = os.fstat(descriptor)
        if opened.st_size != at:
            raise Overtaken(path)
        written = os.write(descriptor, content)
        landed = os.lseek(descriptor, 0, os.SEEK_CUR) - written
        if written and landed != at:  # This seat stalled between the look and the write.
            _blank_out(path, landed, written)
            raise Overtaken(path)
        while written < len(content):
            written += os.write(descriptor, content[written:])
        if syncs:
            sync(descriptor)
    except OSError:
        with suppress(OSError):  # If even this fails, the next reader finds a torn line and sets it aside.
            if os.fstat(descriptor).st_size == at + written:
                os.ftruncate(descriptor, at)
        raise
    finally:
        os.close(descriptor)
    if create and os.name == "posix":  # A new file is safe only once its folder is synced too.
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            sync(folder)
        finally:
            os.close(folder)
    stamp = Stamp.of(path)
    if stamp.inode != opened.st_ino:  # The line went into a file that has just lost its name.
        raise Changed(path)
    return stamp


def _blank_out(path: Path, start: int, length: int) -> None:
    """Readers skip blank lines. Cutting the file short instead could take another seat's line with it."""
    with path.open("r+b") as file:
        file.seek(start)
        file.write(b"\n".rjust(length))
        file.flush()
        sync(file.fileno())
