"""The lines of a fight by number. They stay on disk until wanted, so a long fight takes no more memory than a short."""

from array import array
from bisect import bisect_right
from codecs import BOM_UTF8
from io import BytesIO
from pathlib import Path
from zlib import crc32

from teban_engine.journal.errors import Changed, cannot_read

_BLOCKS_KEPT = 64
_BYTES_A_READ = 1 << 20


def tidy(content: bytes) -> list[bytes]:
    """The lines, without what an editor may have added: CRs, blank lines, a BOM."""
    lines = BytesIO(content.removeprefix(BOM_UTF8).replace(b"\r", b"\n"))  # This is much quicker than `splitlines`.
    return list(filter(None, map(bytes.strip, lines)))


class LineIndex:
    """The file is known in blocks of whole lines, each with a checksum by which a later change is noticed."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._count = 0
        self._first_lines = array("q")
        # Each of these has an entry for the start of every block, and one for the end of the last.
        self._offsets = array("q", [0])
        self._checksums = array("q", [0])
        self._kept: dict[int, list[bytes]] = {}

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, number: int) -> bytes:
        number = range(self._count)[number]
        block = bisect_right(self._first_lines, number) - 1
        return (self._kept.get(block) or self._fetch(block))[number - self._first_lines[block]]

    @property
    def end(self) -> int:
        """The byte after the last line."""
        return self._offsets[-1]

    @property
    def checksum(self) -> int:
        """Of the bytes up to `end`, just as they are on disk."""
        return self._checksums[-1]

    def add(self, count: int, size: int, checksum: int) -> None:
        """The next `size` bytes of the file bring its lines to `count`."""
        self._first_lines.append(self._count)
        self._offsets.append(self.end + size)
        self._checksums.append(checksum)
        self._count = count

    def forget_from(self, number: int) -> None:
        """For a reader that goes no further, such as a repair."""
        self._count = number

    def verify(self, last_bytes: int | None = None) -> None:
        """Read the file again, or only about its `last_bytes`, and refuse if it is not what it was."""
        block = 0 if last_bytes is None else max(bisect_right(self._offsets, self.end - last_bytes) - 1, 0)
        checksum = self._checksums[block]
        for start in range(self._offsets[block], self.end, _BYTES_A_READ):
            checksum = crc32(self._read(start, min(start + _BYTES_A_READ, self.end)), checksum)
        if checksum != self.checksum:
            raise Changed(self._path)

    def _fetch(self, block: int) -> list[bytes]:
        content = self._read(self._offsets[block], self._offsets[block + 1])
        if crc32(content, self._checksums[block]) != self._checksums[block + 1]:
            raise Changed(self._path)
        lines = self._kept[block] = tidy(content)
        if len(self._kept) > _BLOCKS_KEPT:
            del self._kept[next(iter(self._kept))]
        return lines

    def _read(self, start: int, end: int) -> bytes:
        try:
            with self._path.open("rb", buffering=0) as file:
                file.seek(start)
                return file.read(end - start)
        except OSError as error:
            raise cannot_read(self._path, error) from None
