"""The file itself: checksummed lines, appended under a lock and synced."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from zlib import crc32

import msgspec

from teban_engine import limits
from teban_engine.folders import PRIVATE
from teban_engine.journal.lines import FORMAT, Header
from teban_engine.journal.lock import WritersLock, mode_beside
from teban_engine.journal.seals import seal, verify
from teban_engine.journal.shelf import Shelf, tidy
from teban_engine.wording.message import Refusal

_BLOCK_BYTES = 1 << 16
OPENING = b'{"teban":'


class Damaged(Refusal):
    """The lines before `line` (counted from 0) are intact."""

    def __init__(self, path: Path, line: int) -> None:
        super().__init__("damaged", path=str(path), line=line + 1)
        self.line = line


class Overtaken(Refusal):
    """Another seat took this one for stalled, and wrote first."""

    def __init__(self, path: Path) -> None:
        super().__init__("busy", path=str(path))


class _Version(msgspec.Struct):
    teban: int


def read_header(path: Path, line: bytes) -> Header:
    try:
        version = msgspec.json.decode(line, type=_Version).teban
        if version > FORMAT:
            raise Refusal("newer-format", path=str(path), version=version)
        return msgspec.json.decode(line, type=Header)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise (Damaged(path, 0) if line.startswith(OPENING) else Refusal("not-a-fight", path=str(path))) from None


class JournalFile:
    """Any number of processes may read one at any time. A line without its newline and checksum is not there yet."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.lines = Shelf(path)
        self.torn = b""
        self._checksum = 0
        self._ends_open = False
        self._seen: tuple[int, int, int] | None = None

    def read_on(self) -> bool:
        """Take in what has been appended since the last look, and say whether there was anything."""
        known = len(self.lines)
        try:
            status = self.path.stat()
            signature = (status.st_ino, status.st_size, status.st_mtime_ns)
            if signature == self._seen:
                return False
            if status.st_size > limits.FIGHT_BYTES:
                raise Refusal("file-too-large", path=str(self.path), limit=limits.FIGHT_BYTES)
            if status.st_size < self.lines.end:
                raise Refusal("replaced", path=str(self.path))
            if not self.path.is_file():
                raise Refusal("not-a-fight", path=str(self.path))
            with self.path.open("rb") as file:
                file.seek(self.lines.end)
                self.torn = b""
                while block := file.read(_BLOCK_BYTES) + file.readline():
                    self._take_in(block)
                    if self.torn:  # the rest of it may be on its way
                        break
        except FileNotFoundError:
            raise Refusal("no-such-fight", path=str(self.path)) from None
        except OSError as error:
            raise Refusal("cannot-read", path=str(self.path), reason=error.strerror or "") from None
        self._seen = signature
        return len(self.lines) > known

    def _take_in(self, block: bytes) -> None:
        end = block.rfind(b"\n") + 1
        end = max(end, block.rfind(b"\r", end) + 1)
        whole, tail = block[:end], block[end:]
        if not self.lines:
            if first := tidy(whole)[:1]:
                read_header(self.path, first[0])
            elif not OPENING.startswith(b"".join(tidy(tail))[: len(OPENING)]):
                raise Refusal("not-a-fight", path=str(self.path))
        if whole and not self._accept(whole, len(whole)):  # resaved by an editor, or else damaged
            for written in whole.splitlines(keepends=True):
                if not self._accept_tidied(written, len(written)):
                    raise Damaged(self.path, len(self.lines))
        if tail.strip() and self._accept_tidied(tail, len(tail)):  # whole, but an editor or a crash took its newline
            self._ends_open = True
        else:
            self.torn = tail

    def _accept(self, lines: bytes, size: int) -> bool:
        """Shelve the next `size` bytes of the file, which come to `lines`, if they are sealed."""
        if (sealed := verify(lines, self._checksum)) is None:
            return False
        last, self._checksum = sealed
        self.lines.add(last + 1, size)
        self._ends_open = False
        return True

    def _accept_tidied(self, written: bytes, size: int) -> bool:
        if line := b"".join(tidy(written)):
            return self._accept(line + b"\n", size)
        self.lines.add(len(self.lines), size)
        self._ends_open = False
        return True

    @cached_property
    def _lock(self) -> WritersLock:
        return WritersLock(self.path)

    @contextmanager
    def locked(self) -> Iterator[None]:
        with ExitStack() as holding:
            try:
                holding.enter_context(self._lock.held())
            except TimeoutError:
                raise Refusal("busy", path=str(self.path)) from None
            except OSError as error:
                raise self._cannot_write(error) from None
            yield

    def append(self, *bodies: bytes, create: bool = False) -> None:
        """One write, synced. Hold the lock, and `read_on` first. On failure the file is as it was."""
        lines, checksum = [], self._checksum
        for number, body in enumerate(bodies, len(self.lines)):
            lines.append(seal(body, number, checksum))
            checksum = crc32(lines[-1], checksum)
        content = (b"\n" if self._ends_open else b"") + b"".join(lines)
        if self.lines.end + len(content) > limits.FIGHT_BYTES:
            raise Refusal("fight-full", limit=limits.FIGHT_BYTES)
        try:
            if self.torn:
                self._set_torn_aside()
            _append_synced(self.path, content, at=self.lines.end, create=create)
        except OSError as error:
            raise self._cannot_write(error) from None
        self._accept(b"".join(lines), len(content))

    def _set_torn_aside(self) -> None:
        aside = self.path.with_name(self.path.name + ".torn")
        is_new = not aside.exists()
        _append_synced(aside, self.torn + b"\n", at=0 if is_new else aside.stat().st_size, create=True)
        if is_new:
            aside.chmod(mode_beside(self.path))
        with self.path.open("r+b") as file:
            file.seek(self.lines.end)
            if file.read() != self.torn:
                raise Overtaken(self.path)
            file.truncate(self.lines.end)
        self.torn = b""

    def _cannot_write(self, error: OSError) -> Refusal:
        return Refusal("cannot-save", path=str(self.path), reason=error.strerror or "")


def _append_synced(path: Path, content: bytes, *, at: int, create: bool) -> None:
    """Append, but only if the file ends `at` the place where the caller last saw it end."""
    flags = os.O_WRONLY | os.O_APPEND | getattr(os, "O_BINARY", 0) | (os.O_CREAT if create else 0)
    descriptor, written = os.open(path, flags, PRIVATE), 0
    try:
        if os.fstat(descriptor).st_size != at:
            raise Overtaken(path)
        written = os.write(descriptor, content)
        if (landed := os.lseek(descriptor, 0, os.SEEK_CUR) - written) != at:  # stalled between the look and the write
            _blank_out(path, landed, written)
            raise Overtaken(path)
        while written < len(content):
            written += os.write(descriptor, content[written:])
        os.fsync(descriptor)
    except OSError:
        with suppress(OSError):  # if even this fails, the next reader finds a torn line and sets it aside
            if os.fstat(descriptor).st_size == at + written:
                os.ftruncate(descriptor, at)
        raise
    finally:
        os.close(descriptor)
    if create and os.name == "posix":  # a new file is safe only once its folder is synced too
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _blank_out(path: Path, start: int, length: int) -> None:
    """Readers skip blank lines. Cutting the file short instead could take another seat's line with it."""
    with path.open("r+b") as file:
        file.seek(start)
        file.write(b"\n".rjust(length))
        file.flush()
        os.fsync(file.fileno())
