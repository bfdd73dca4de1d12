"""A combatant. What the numbers mean is each game's business."""

from typing import Literal

from msgspec import Struct

from teban_engine.wording.message import Mention

Side = Literal["pc", "npc"]
Value = int | str


class Weapon(Struct, frozen=True, omit_defaults=True):
    """`profile` is a copy of the catalogue entry, so that editing the catalogue changes no saved fight."""

    id: str
    profile: dict[str, Value]
    state: str = "ready"
    ammo: int | None = None
    durability: int | None = None


class Effect(Struct, frozen=True, omit_defaults=True):
    """A condition or a modifier."""

    label: str
    mod: int = 0
    on: str = ""  # what `mod` changes, if not skill rolls or pools
    rounds: int | None = None  # left to run, the current one included
    until: Literal["", "roll", "slot", "end", "scene"] = ""
    other: int | None = None  # the character at the other end of a hold
    count: int = 0
    detail: str = ""
    custom: bool = False  # made up by the GM


class Record(Struct, frozen=True, array_like=True):
    """One line in a list that a game keeps for a character, such as a wound."""

    subject: str
    kind: str
    value: int = 0
    secret: bool = False


class Character(Struct, frozen=True, omit_defaults=True):
    id: int
    name: str
    handle: str
    side: Side
    hidden: bool = False
    revealed: tuple[str, ...] = ()  # an NPC's numbers that players may see
    stats: dict[str, int] = {}  # ratings
    meters: dict[str, int] = {}  # what rises and falls in play
    traits: dict[str, str] = {}
    weapons: dict[str, Weapon] = {}
    effects: tuple[Effect, ...] = ()
    records: dict[str, tuple[Record, ...]] = {}

    @property
    def mention(self) -> Mention:
        return Mention(self.id, self.name, "hidden" if self.hidden else self.side)

    @property
    def rolls_by_hand(self) -> bool:
        return self.traits.get("dice") == "hand"

    def meter(self, key: str) -> int:
        return self.meters.get(key, 0)

    def effect(self, *labels: str) -> Effect | None:
        for effect in self.effects:
            if effect.label in labels:
                return effect
        return None

    def has(self, *labels: str) -> bool:
        return self.effect(*labels) is not None

    def modifiers(self, on: str = "") -> list[Effect]:
        return [effect for effect in self.effects if effect.mod and effect.on == on]

    def modifier(self, on: str) -> int:
        return sum(effect.mod for effect in self.effects if effect.on == on) if self.effects else 0

    def ready_weapons(self) -> list[Weapon]:
        return [weapon for weapon in self.weapons.values() if weapon.state == "ready"]
