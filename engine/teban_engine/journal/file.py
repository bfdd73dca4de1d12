"""The file itself: checksummed lines, appended under a lock and synced.

A seat never appends to bytes that it has not verified. That costs a reading of the whole file only after something
other than teban has touched it, which the file's `Stamp` gives away.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING
from zlib import crc32

import msgspec

from teban_engine import limits
from teban_engine.journal import checksums
from teban_engine.journal.disk import Stamp, append_synced, mode_beside
from teban_engine.journal.errors import Changed, Damaged, FileTrouble, Overtaken, cannot_read, cannot_write
from teban_engine.journal.line_index import LineIndex, tidy
from teban_engine.journal.lines import FORMAT, Header
from teban_engine.wording.message import Refusal

if TYPE_CHECKING:
    from teban_engine.journal.lock import WritersLock

OPENING = b'{"teban":'
_LINE_OPENING = b'{"is":'
_BLOCK_BYTES = 1 << 16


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

    def __init__(self, path: Path, *, syncs: bool = True) -> None:
        """A copy that is made a line at a time need not sync each, if it calls `sync` at the end."""
        self.path = path
        self._syncs = syncs
        self.lines = LineIndex(path)
        self.torn = b""
        self._checksum = 0  # This is of the lines as teban wrote them, without what an editor has added.
        self._ends_open = False
        self._seen: Stamp | None = None  # The stamp up to which new lines have been taken in.
        self._verified: Stamp | None = None  # The stamp at which every byte was known to be right.
        self._rejected: Stamp | None = None

    def read_on(self) -> bool:
        """Take in what has been appended since the last look, and say whether there was anything."""
        known = len(self.lines)
        try:
            stamp = Stamp.of(self.path)
            if stamp == self._seen:
                return False
            if stamp == self._rejected:
                raise Changed(self.path)
            self._read_to(stamp)
        except Changed:
            self._rejected = stamp
            raise
        except OSError as error:
            if isinstance(error, FileNotFoundError) and self.lines:
                raise FileTrouble("fight-gone", path=str(self.path)) from None
            raise cannot_read(self.path, error) from None
        self._seen = stamp
        return len(self.lines) > known

    @contextmanager
    def locked(self) -> Iterator[None]:
        with ExitStack() as holding:
            try:
                holding.enter_context(self._lock.held())
            except TimeoutError:
                raise Refusal("busy", path=str(self.path)) from None
            except OSError as error:
                raise cannot_write(self.path, error) from None
            yield

    def append(self, *bodies: bytes, create: bool = False) -> None:
        """One write, synced. Hold the lock, and `read_on` first. On failure the file is as it was."""
        lines, checksum = [], self._checksum
        for number, body in enumerate(bodies, len(self.lines)):
            lines.append(checksums.seal(body, number, checksum))
            checksum = crc32(lines[-1], checksum)
        content = (b"\n" if self._ends_open else b"") + b"".join(lines)
        if self.lines.end + len(content) > limits.FIGHT_BYTES:
            raise FileTrouble("fight-full", limit=limits.FIGHT_BYTES)
        try:
            if not create:
                self._verify_before_writing()
            if self.torn:
                self._set_torn_aside()
            stamp = append_synced(self.path, content, at=self.lines.end, create=create, syncs=self._syncs)
        except OSError as error:
            raise cannot_write(self.path, error) from None
        self._accept(b"".join(lines), content)
        if stamp.size == self.lines.end:
            self._seen = self._verified = stamp
            self._lock.leave_stamp(stamp)

    def sync(self) -> None:
        try:
            append_synced(self.path, b"", at=self.lines.end, create=True)
        except OSError as error:
            raise cannot_write(self.path, error) from None

    @cached_property
    def _lock(self) -> "WritersLock":
        from teban_engine.journal.lock import WritersLock  # It is slow to import, and readers need none.

        return WritersLock(self.path)

    # Reading

    def _read_to(self, stamp: Stamp) -> None:
        if stamp.size > limits.FIGHT_BYTES:
            raise Refusal("file-too-large", path=str(self.path), limit=limits.FIGHT_BYTES)
        if not self.path.is_file():
            raise Refusal("not-a-fight", path=str(self.path))
        if self._seen is None or stamp.inode != self._seen.inode or not self._has_gained_a_line():
            self.lines.verify()
            self._read_new_lines()
            self._verified = stamp
            return
        try:
            self._read_new_lines()
        except Damaged:
            self.lines.verify()  # An edit further up is the likelier cause, and has a message of its own.
            raise

    def _has_gained_a_line(self) -> bool:
        """Whether the change looks like another seat's, and not an editor's."""
        with self.path.open("rb", buffering=0) as file:
            file.seek(self.lines.end)
            return file.read(len(_LINE_OPENING)) == _LINE_OPENING

    def _read_new_lines(self) -> None:
        with self.path.open("rb") as file:
            file.seek(self.lines.end)
            self.torn = b""
            while block := file.read(_BLOCK_BYTES) + file.readline():
                self._take_in(block)
                if self.torn:  # The rest of it may be on its way.
                    break

    def _take_in(self, block: bytes) -> None:
        end = block.rfind(b"\n") + 1
        end = max(end, block.rfind(b"\r", end) + 1)
        whole, tail = block[:end], block[end:]
        if not self.lines:
            if first := tidy(whole)[:1]:
                read_header(self.path, first[0])
            elif not OPENING.startswith(b"".join(tidy(tail))[: len(OPENING)]):
                raise Refusal("not-a-fight", path=str(self.path))
        if whole and not self._accept(whole, whole):  # An editor has resaved it, or else it is damaged.
            for written in whole.splitlines(keepends=True):
                if not self._accept_tidied(written):
                    raise Damaged(self.path, len(self.lines))
        if tail.strip() and self._accept_tidied(tail):  # It is whole, but an editor or a crash took its newline.
            self._ends_open = True
        else:
            self.torn = tail

    def _accept(self, lines: bytes, written: bytes) -> bool:
        """Index the next bytes of the file, `written`, which come to `lines`, if their checksum holds."""
        sealed = checksums.verify(lines, self._checksum)
        if sealed is None:
            return False
        is_as_teban_wrote_it = self.lines.checksum == self._checksum and lines == written
        last, self._checksum = sealed
        on_disk = self._checksum if is_as_teban_wrote_it else crc32(written, self.lines.checksum)
        self.lines.add(last + 1, len(written), on_disk)
        self._ends_open = False
        return True

    def _accept_tidied(self, written: bytes) -> bool:
        if line := b"".join(tidy(written)):
            return self._accept(line + b"\n", written)
        self.lines.add(len(self.lines), len(written), crc32(written, self.lines.checksum))
        self._ends_open = False
        return True

    # Writing

    def _verify_before_writing(self) -> None:
        stamp = Stamp.of(self.path)
        is_vouched_for = stamp == self._verified or self._lock.has_stamp(stamp)
        # A file's clock is coarse, so an edit made just after a write may leave the stamp as it was.
        self.lines.verify(last_bytes=_BLOCK_BYTES if is_vouched_for else None)

    def _set_torn_aside(self) -> None:
        aside = self.path.with_name(self.path.name + ".torn")
        is_new = not aside.exists()
        append_synced(aside, self.torn + b"\n", at=0 if is_new else aside.stat().st_size, create=True)
        if is_new:
            aside.chmod(mode_beside(self.path))
        with self.path.open("r+b") as file:
            file.seek(self.lines.end)
            if file.read() != self.torn:
                raise Overtaken(self.path)
            file.truncate(self.lines.end)
        self.torn = b""
