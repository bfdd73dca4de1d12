"""The user's `config.toml`, in the data folder."""

from pathlib import Path
from typing import Literal

import msgspec
import rtoml

from teban_engine.folders import data_folder
from teban_engine.textfiles import read_text
from teban_engine.wording.message import Refusal
from teban_engine.wording.typed import narrow


class Settings(msgspec.Struct, forbid_unknown_fields=True):
    theme: Literal["dark", "light"] = "dark"
    ascii: bool = False  # for terminals that draw ambiguous-width characters wide
    keys: dict[str, str | list[str]] = {}  # by action, in place of its usual keys


def settings_path() -> Path:
    return data_folder() / "config.toml"


def load_settings() -> Settings:
    path = settings_path()
    if not path.is_file():
        return Settings()
    try:
        return msgspec.convert(_lowered(rtoml.loads(narrow(read_text(path)))), Settings)
    except (rtoml.TomlParsingError, msgspec.ValidationError) as error:
        raise Refusal("bad-data-file", path=str(path), reason=" ".join(str(error).split())) from None


def _lowered(table: dict[str, object]) -> dict[str, object]:
    """Letter case matters only in a key to press."""

    def lower(value: object) -> object:
        if isinstance(value, dict):
            return {action.lower(): keys for action, keys in value.items()}
        return value.lower() if isinstance(value, str) else value

    return {name.lower(): lower(value) for name, value in table.items()}
