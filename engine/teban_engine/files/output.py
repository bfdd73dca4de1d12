"""Writing a file that the user has named."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from teban_engine.files.folders import SUFFIX
from teban_engine.files.text import read_bytes
from teban_engine.wording.message import Refusal, Restriction

_GLANCE_BYTES = 1 << 20
_FIGHT_LINE = rb'\{\s*"(?:teban"\s*:\s*\d|is"\s*:\s*"(?:input|step|undo|redo|talk)")'


def write_file(path: Path, text: Iterable[str], *, overwrite: bool) -> None:
    """Whole or not at all. A fight is never overwritten, even by force."""
    draft = path.with_name(f".{path.name}.{os.getpid()}") if path.name else path
    try:
        if path.exists() and (not path.is_file() or _may_be_a_fight(path)):
            raise Refusal("sheets.not-writable", path=str(path))
        if path.exists() and not overwrite:
            raise Restriction("sheets.exists", path=str(path))
        with draft.open("x", encoding="utf-8") as file:
            try:
                file.writelines(text)
                file.close()
                draft.replace(path)
            finally:
                draft.unlink(missing_ok=True)
    except OSError as error:
        raise Refusal("cannot-save", path=str(path), reason=error.strerror or "") from None


def _may_be_a_fight(path: Path) -> bool:
    """However it has been resaved, merged or damaged. Dropping the zeros reads UTF-16 and UTF-32 too."""
    opening = read_bytes(path, _GLANCE_BYTES).replace(b"\0", b"")
    return path.suffix.lower() == SUFFIX or re.search(_FIGHT_LINE, opening) is not None
