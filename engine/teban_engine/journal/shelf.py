"""The lines of a fight by number. They stay on disk until wanted, so a long fight takes no more memory than a short."""

from array import array
from bisect import bisect_right
from codecs import BOM_UTF8
from pathlib import Path

from teban_engine.wording.message import Refusal

_BLOCKS_KEPT = 64


def tidy(content: bytes) -> list[bytes]:
    """The lines, without what an editor may have added: CRs, blank lines, a BOM."""
    return list(filter(None, map(bytes.strip, content.removeprefix(BOM_UTF8).splitlines())))


class Shelf:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._count = 0
        self._firsts = array("q")  # the number of each block's first line
        self._bounds = array("q", [0])  # the byte at which each block begins, and then where the last one ends
        self._kept: dict[int, list[bytes]] = {}

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, number: int) -> bytes:
        number = range(self._count)[number]
        block = bisect_right(self._firsts, number) - 1
        return (self._kept.get(block) or self._fetch(block))[number - self._firsts[block]]

    @property
    def end(self) -> int:
        """The byte after the last line."""
        return self._bounds[-1]

    def add(self, count: int, size: int) -> None:
        """The next `size` bytes of the file bring its lines to `count`."""
        self._firsts.append(self._count)
        self._bounds.append(self.end + size)
        self._count = count

    def forget_from(self, number: int) -> None:
        """For a reader that goes no further, such as a repair."""
        self._count = number

    def _fetch(self, block: int) -> list[bytes]:
        start, end = self._bounds[block : block + 2]
        try:
            with self._path.open("rb", buffering=0) as file:
                file.seek(start)
                content = file.read(end - start)
        except OSError as error:
            raise Refusal("cannot-read", path=str(self._path), reason=error.strerror or "") from None
        lines = self._kept[block] = tidy(content)
        if len(self._kept) > _BLOCKS_KEPT:
            del self._kept[next(iter(self._kept))]
        return lines
