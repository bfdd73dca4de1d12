"""Weapons: the catalogue's, the table's own, and those that everyone is born with."""

import msgspec
from msgspec import Struct

from teban_engine import limits
from teban_engine.commands.kinds import YES_NO, Kind, Number, OneOf
from teban_engine.fight.character import Character, Value, Weapon
from teban_engine.rules.vampire import sheet
from teban_engine.rules.vampire.tables import catalogue
from teban_engine.wording.message import Refusal

_UNARMED = ("fist", "kick", "clinch")
FIELDS: dict[str, Kind] = {
    "skill": OneOf("melee", "brawl", "firearms", "athletics"),
    "damage": Number(-99, 99),
    "type": OneOf(*sheet.DAMAGE_TYPES),
    "diff": Number(-8, 8),
    "capacity": Number(1, limits.DICE),
    "automatic": YES_NO,
    "wooden": YES_NO,
}


class Profile(Struct, frozen=True, forbid_unknown_fields=True):
    damage: int
    skill: str = "melee"
    type: str = "lethal"
    diff: int = 0
    capacity: int | None = None
    automatic: str = "no"
    wooden: str = "no"

    @property
    def is_gun(self) -> bool:
        return self.skill == "firearms"

    @property
    def is_ranged(self) -> bool:
        return self.skill in ("firearms", "athletics")


def profile(weapon: Weapon) -> Profile:
    return msgspec.convert(weapon.profile, Profile)


def make(id: str, values: dict[str, Value]) -> Weapon:
    if "damage" not in values:
        raise Refusal("new-weapon-needs", weapon=id, keys="damage")
    if "capacity" in values:
        values = {"skill": "firearms", **values}
    try:
        return Weapon(id, values, ammo=msgspec.convert(values, Profile).capacity)
    except msgspec.ValidationError as error:
        raise Refusal("bad-data-file", path="weapons.toml", reason=str(error)) from None


def innate(character: Character) -> tuple[str, ...]:
    return (*_UNARMED, "bite") if sheet.kind(character) == "vampire" else _UNARMED


def wooden(character: Character) -> str | None:
    return next((weapon.id for weapon in character.ready_weapons() if profile(weapon).wooden == "yes"), None)


def in_hand(character: Character, id: str | None) -> Weapon:
    """The weapon named, or else the first that is ready, or else a fist."""
    id = id or next((weapon.id for weapon in character.ready_weapons()), "fist")
    return character.weapons.get(id) or Weapon(id, catalogue()[id])
