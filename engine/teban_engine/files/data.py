"""The data files that ship with a game, and a group's own changes to them."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
import rtoml

from teban_engine.files.folders import data_folder
from teban_engine.wording.message import Refusal, blaming

T = TypeVar("T")
Document = dict[str, Any]
Figure = Annotated[int, msgspec.Meta(ge=0, le=999)]
Positive = Annotated[int, msgspec.Meta(ge=1, le=999)]


def read_shipped(path: Path) -> Document:
    return rtoml.loads(path.read_text(encoding="utf-8"))


def read_typed_toml(path: Path) -> Document:
    from teban_engine.files.text import parse_toml, read_text  # Most groups have no files of their own.

    with blaming(str(path)):
        return parse_toml(read_text(path))


def own_file(game_folder: Path, name: str) -> Path:
    """Where a group keeps its changes to one of a game's data files."""
    return data_folder() / game_folder.name / f"{name}.toml"


def load(game_folder: Path, name: str, shape: type[T], read_own: Callable[[Path], Document] = read_typed_toml) -> T:
    """The game's `data/NAME.toml`, with the group's file of the same name laid over it."""
    document, own = read_shipped(game_folder / "data" / f"{name}.toml"), own_file(game_folder, name)
    if own.is_file():
        document = _overlay(document, read_own(own))
    try:
        return msgspec.convert(document, shape, str_keys=True)
    except msgspec.ValidationError as error:
        raise Refusal("bad-data-file", path=str(own), reason=str(error)) from None


def _overlay(shipped: Document, own: Document) -> Document:
    merged = dict(shipped)
    for spelt, value in own.items():
        key = spelt.lower()
        under = merged.get(key, {})
        merged[key] = _overlay(under, value) if isinstance(value, dict) and isinstance(under, dict) else value
    return merged
