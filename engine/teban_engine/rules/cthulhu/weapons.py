"""Weapons: the catalogue's, a monster's own, and those that everyone is born with."""

import re

import msgspec
from msgspec import Struct

from teban_engine import limits
from teban_engine.commands.kinds import YES_NO, Dice, Kind, Number, OneOf
from teban_engine.commands.pairs import own_skill
from teban_engine.commands.scope import Scope
from teban_engine.dice.total import Total, total_of
from teban_engine.fight.character import Character, Value, Weapon
from teban_engine.rules.cthulhu import sheet
from teban_engine.rules.cthulhu.tables import catalogue, skills
from teban_engine.wording.message import Refusal
from teban_engine.wording.typed import fold, whole_number

UNARMED = ("fist", "kick", "headbutt", "grapple")
RANGES = ("near", "mid", "far")
GUN_SKILLS = ("handgun", "rifle", "shotgun", "submachine-gun", "machine-gun")
_BONUS = re.compile(r"\+?\{?db\}?")


class SkillOrChance(Kind):
    def read(self, text: str, scope: Scope, name: str) -> Value:
        if whole_number(text) is not None:
            return sheet.VALUE.read(text, scope, name)
        known = {**skills().derived, **skills().base, **(scope.subject.stats if scope.subject else {})}
        return scope.words.find(text, known) or own_skill(text, known, scope)

    def choices(self, scope: Scope) -> list[str]:
        return list(dict.fromkeys(str(profile["skill"]) for profile in catalogue().values()))


class Damage(Kind):
    def read(self, text: str, scope: Scope, name: str) -> str:
        damage = "".join(fold(text).split())
        for at_range in damage.split("/"):
            Dice().read(_BONUS.sub("", at_range) or "0", scope, name)
        return damage


class Drain(Kind):
    """`str:1d6`."""

    def read(self, text: str, scope: Scope, name: str) -> str:
        stat, _, amount = fold(text).partition(":")
        return f"{scope.words.require(stat, sheet.CHARACTERISTICS, 'stat')}:{Dice().read(amount or '1', scope, name)}"


FIELDS: dict[str, Kind] = {
    "skill": SkillOrChance(),
    "damage": Damage(),
    "kind": OneOf("handgun", "katana"),
    "durability": Number(1),
    "attacks": Number(1, 20),
    "shots": Number(1, 3),
    "capacity": Number(1, limits.DICE),
    "malfunction": Number(1, 100),
    "poison": sheet.VALUE,
    "drain": Drain(),
    "hold": YES_NO,
    "blade": YES_NO,
    "magic": YES_NO,
}


class Profile(Struct, frozen=True, forbid_unknown_fields=True):
    skill: int | str
    damage: str
    kind: str = ""  # what it counts as, whatever its skill
    durability: int | None = None
    attacks: int = 1
    shots: int = 1
    capacity: int | None = None
    malfunction: int | None = None
    poison: int = 0
    drain: str = ""
    hold: str = "no"
    blade: str = "no"
    magic: str = "no"

    @property
    def is_gun(self) -> bool:
        return self.capacity is not None or self.skill in GUN_SKILLS or self.is_handgun

    @property
    def is_handgun(self) -> bool:
        return "handgun" in (self.skill, self.kind)

    @property
    def is_close(self) -> bool:
        return not self.is_gun and self.skill != "throw"

    @property
    def is_katana(self) -> bool:
        return "katana" in (self.skill, self.kind)

    @property
    def adds_bonus(self) -> bool:
        return "db" in self.damage

    def dice(self, range: str = "near") -> Total:
        """Without the damage bonus."""
        by_range = self.damage.split("/")
        return total_of(_BONUS.sub("", by_range[min(RANGES.index(range), len(by_range) - 1)]) or "0")


def profile(weapon: Weapon) -> Profile:
    return msgspec.convert(weapon.profile, Profile)


def make(id: str, values: dict[str, Value]) -> Weapon:
    if not {"skill", "damage"} <= values.keys():
        raise Refusal("new-weapon-needs", weapon=id, keys="skill,damage")
    try:
        made = msgspec.convert(values, Profile)
    except msgspec.ValidationError as error:
        raise Refusal("bad-data-file", path="weapons.toml", reason=str(error)) from None
    return Weapon(id, values, ammo=made.capacity, durability=made.durability)


def in_hand(character: Character, id: str | None = None) -> Weapon:
    """The weapon named, or else the first that is ready, or else a fist."""
    id = id or next((weapon.id for weapon in character.ready_weapons()), "fist")
    return character.weapons.get(id) or Weapon(id, catalogue()[id])


def can_fire(weapon: Weapon) -> bool:
    return weapon.state == "ready" and weapon.ammo != 0 and profile(weapon).is_gun


def katana(character: Character, *states: str) -> Weapon | None:
    return next((w for w in character.weapons.values() if w.state in states and profile(w).is_katana), None)


def for_parrying(character: Character) -> Weapon | None:
    return next((w for w in character.ready_weapons() if w.durability and profile(w).is_close), None)


def is_held(character: Character, weapon: Weapon) -> bool:
    """Whether it can be knocked or taken away, as a claw cannot."""
    is_tool = weapon.durability is not None or weapon.ammo is not None or sheet.is_human(character)
    return is_tool and weapon.state == "ready" and weapon.id in character.weapons and weapon.id not in UNARMED


def held(character: Character) -> Weapon | None:
    return next((weapon for weapon in character.weapons.values() if is_held(character, weapon)), None)
