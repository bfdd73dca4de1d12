"""A character on its way out: as TOML, as a CCFOLIA piece, or as a template."""

import os
from collections.abc import Collection
from pathlib import Path

import msgspec
import rtoml
from msgspec.structs import replace

from teban_engine.commands.pairs import SheetValues, WeaponValues
from teban_engine.commands.scope import Scope
from teban_engine.fight.character import Character, Effect, Value, Weapon
from teban_engine.sheets import campaign, ccfolia
from teban_engine.sheets.draft import WORN_TO
from teban_engine.sheets.exchange import bare_scope, exchange_of
from teban_engine.sheets.native import Document
from teban_engine.sheets.reading import is_fight
from teban_engine.wording.message import Refusal, Restriction


def as_toml(character: Character, scope: Scope) -> str:
    return rtoml.dumps(_document(character, scope.game.sheets.values(character), scope))


def as_template(character: Character, scope: Scope) -> str:
    """Unhurt and fully armed, on no side."""
    make, rested = scope.game.armoury.make, exchange_of(scope.game).rested(character)
    weapons = {id: make(id, weapon.profile) for id, weapon in character.weapons.items()}
    weapons |= {id: replace(weapons[id], state="stowed") for id in weapons if character.weapons[id].state == "stowed"}
    fresh = Character(0, character.name, "", "npc", weapons=weapons)
    return rtoml.dumps(_document(fresh, rested, scope, placed=False))


def as_piece(character: Character, scope: Scope) -> str:
    """In Japanese, which is what CCFOLIA's tools read. What a piece cannot carry goes beside it, for teban alone."""
    exchange, japanese = exchange_of(scope.game), bare_scope(scope.game.id, "ja")
    piece = exchange.write_piece(character, japanese.words)
    carried = exchange.read_piece(piece, japanese).values
    left = {key: value for key, value in scope.game.sheets.values(character).items() if key not in carried}
    english = bare_scope(scope.game.id)
    english.seat = scope.seat
    piece.extra = _document(character, left, english)
    return ccfolia.write(piece, secret=character.side == "npc")


def write_file(path: Path, text: str, *, overwrite: bool) -> None:
    """Whole or not at all. A fight is never overwritten, even by force."""
    draft = path.with_name(f".{path.name}.{os.getpid()}") if path.name else path
    try:
        if path.exists() and (not path.is_file() or is_fight(path)):
            raise Refusal("sheets.not-writable", path=str(path))
        if path.exists() and not overwrite:
            raise Restriction("sheets.exists", path=str(path))
        with draft.open("x", encoding="utf-8") as file:
            try:
                file.write(text.rstrip("\n") + "\n")
                file.close()
                draft.replace(path)
            finally:
                draft.unlink(missing_ok=True)
    except OSError as error:
        raise Refusal("cannot-save", path=str(path), reason=error.strerror or "") from None


def _document(character: Character, values: dict[str, Value], scope: Scope, *, placed: bool = True) -> Document:
    exchange, fields = exchange_of(scope.game), SheetValues().fields(scope)
    values = ({"side": character.side} if placed else {}) | values
    if character.rolls_by_hand:
        values["dice"] = "hand"
    records = {
        name: [
            msgspec.to_builtins(each) for each in character.records.get(name, ()) if scope.seat.is_gm or not each.secret
        ]
        for name in exchange.records
    }
    effects = [
        effect for effect in campaign.lasting(character) if effect.custom or effect.label in scope.game.conditions
    ]
    head = {"rules": scope.game.id, "name": character.name, "hidden": character.hidden}
    tail = {
        "own-skills": {key: values[key] for key in sorted(values) if key not in fields},
        "weapons": {id: _weapon(weapon, scope) for id, weapon in character.weapons.items()},
        "effects": [*map(_effect, effects)],
        "counters": {key: character.meter(key) for key in exchange.counters if character.meter(key)},
        "records": {name: listed for name, listed in records.items() if listed},
    }
    stats = {_spelt(key, fields, scope): values[key] for key in dict.fromkeys(("side", *fields)) if key in values}
    return _shaped(head, scope) | stats | _shaped(tail, scope)


def _shaped(parts: Document, scope: Scope) -> Document:
    return {scope.words.text(f"sheets.key-{key}"): value for key, value in parts.items() if value}


def _spelt(key: str, among: Collection[str], scope: Scope) -> str:
    """In Japanese for a Japanese table, unless that word could be read as another key."""
    name = scope.words.name(key)
    return name if scope.words.language == "ja" and scope.words.find(name, among) == key else key


def _weapon(weapon: Weapon, scope: Scope) -> Document:
    new, values = scope.game.armoury.make(weapon.id, weapon.profile), dict(weapon.profile)
    if weapon.state != new.state:
        values["state"] = weapon.state
    if weapon.ammo is not None and weapon.ammo != new.ammo:
        values["ammo"] = weapon.ammo
    if weapon.durability is not None and weapon.durability != new.durability:
        values[WORN_TO] = weapon.durability
    return {_spelt(key, WeaponValues().fields(scope), scope): value for key, value in values.items()}


def _effect(effect: Effect) -> Document:
    fields: Document = msgspec.to_builtins(effect)
    return fields | {"custom": effect.custom}
