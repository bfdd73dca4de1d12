"""The TOML tables that ship with a game, and a table's own overrides of them."""

from pathlib import Path
from typing import Any, TypeVar

import msgspec
import rtoml

from teban_engine import limits
from teban_engine.folders import data_folder
from teban_engine.wording.message import Refusal
from teban_engine.wording.typed import narrow

T = TypeVar("T")


def read_shipped(path: Path) -> dict[str, Any]:
    return rtoml.loads(path.read_text(encoding="utf-8"))


def read_text(path: Path, limit: int = limits.SHEET_BYTES) -> str:
    """A text file as somebody saved it: UTF-8, UTF-16 or CP932."""
    from charset_normalizer import from_bytes  # slow to import

    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise Refusal("cannot-read", path=str(path), reason=error.strerror or "") from None
    if len(content) > limit:
        raise Refusal("file-too-large", path=str(path), limit=limit)
    text = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp932"], threshold=1.0).best()
    if text is None:
        raise Refusal("not-text", path=str(path))
    return str(text)


def load(game_folder: Path, name: str, shape: type[T]) -> T:
    """The game's `data/NAME.toml`, with the table's file of the same name laid over it."""
    tables = read_shipped(game_folder / "data" / f"{name}.toml")
    own = data_folder() / game_folder.name / f"{name}.toml"
    try:
        if own.is_file():
            tables = _overlay(tables, rtoml.loads(narrow(read_text(own))))
        return msgspec.convert(tables, shape, str_keys=True)
    except (rtoml.TomlParsingError, msgspec.ValidationError) as error:
        raise Refusal("bad-data-file", path=str(own), reason=str(error)) from None


def _overlay(shipped: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    merged = dict(shipped)
    for spelt, value in own.items():
        key = spelt.lower()
        under = merged.get(key, {})
        merged[key] = _overlay(under, value) if isinstance(value, dict) and isinstance(under, dict) else value
    return merged
