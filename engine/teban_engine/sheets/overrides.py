"""A group's own changes to a game's weapons."""

from pathlib import Path

from teban_engine.files.data import Document, read_shipped, read_typed_toml
from teban_engine.games.registry import bare_scope, game_called
from teban_engine.sheets.values import read_weapon
from teban_engine.wording.message import Refusal, blaming


def read_own_weapons(rules: str, path: Path) -> Document:
    """They are checked as `give` checks them, so that a slip shows now and not in the middle of a blow."""
    scope, shipped = bare_scope(rules), read_shipped(game_called(rules).folder / "data" / path.name)
    weapons: Document = {}
    with blaming(str(path)):
        for word, entry in read_typed_toml(path).items():
            id, values = read_weapon(word, entry, shipped, scope)
            if id in weapons:
                raise Refusal("named-twice", word=word)
            if unlisted := values.keys() - scope.fields.weapon.keys():
                raise scope.words.unknown(min(unlisted), scope.fields.weapon, "key")
            scope.game.armoury.make(id, shipped.get(id, {}) | values)
            weapons[id] = values
    return weapons
