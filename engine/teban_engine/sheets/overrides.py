"""A table's own data files."""

from pathlib import Path
from typing import Any

from teban_engine.sheets.exchange import bare_scope
from teban_engine.sheets.values import blaming, read_weapon
from teban_engine.textfiles import parse_toml, read_text
from teban_engine.wording.message import Refusal


def read_own(path: Path, rules: str, shipped: dict[str, Any]) -> dict[str, Any]:
    """Weapons are checked as `give` checks them, so that a slip shows now and not in the middle of a blow."""
    scope = bare_scope(rules)
    with blaming(str(path), scope.words):
        tables = parse_toml(read_text(path))
        if path.stem != "weapons":
            return tables
        weapons = {}
        for word, entry in tables.items():
            id, values = read_weapon(word, entry, shipped, scope)
            if id in weapons:
                raise Refusal("named-twice", word=word)
            if unlisted := values.keys() - scope.game.armoury.fields.keys():
                raise scope.words.unknown(min(unlisted), scope.game.armoury.fields, "key")
            scope.game.armoury.make(id, shipped.get(id, {}) | values)
            weapons[id] = values
        return weapons
