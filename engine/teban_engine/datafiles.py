"""The TOML tables that ship with a game, and a table's own overrides of them."""

from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
import rtoml

from teban_engine.folders import data_folder
from teban_engine.wording.message import Refusal

T = TypeVar("T")
Figure = Annotated[int, msgspec.Meta(ge=0, le=999)]
Positive = Annotated[int, msgspec.Meta(ge=1, le=999)]


def read_shipped(path: Path) -> dict[str, Any]:
    return rtoml.loads(path.read_text(encoding="utf-8"))


def load(game_folder: Path, name: str, shape: type[T]) -> T:
    """The game's `data/NAME.toml`, with the table's file of the same name laid over it."""
    tables = read_shipped(game_folder / "data" / f"{name}.toml")
    own = data_folder() / game_folder.name / f"{name}.toml"
    if own.is_file():
        from teban_engine.sheets.overrides import read_own  # most tables have none

        tables = _overlay(tables, read_own(own, game_folder.name, tables))
    try:
        return msgspec.convert(tables, shape, str_keys=True)
    except msgspec.ValidationError as error:
        raise Refusal("bad-data-file", path=str(own), reason=str(error)) from None


def _overlay(shipped: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    merged = dict(shipped)
    for spelt, value in own.items():
        key = spelt.lower()
        under = merged.get(key, {})
        merged[key] = _overlay(under, value) if isinstance(value, dict) and isinstance(under, dict) else value
    return merged
