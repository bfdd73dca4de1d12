"""What a game must say for its format-1 saves to be read. That format kept much of a game's state in strings."""

from collections.abc import Callable

from msgspec import Struct

from teban_engine.fight.character import Value, Weapon
from teban_engine.fight.events import NoteSet, TraitsSet
from teban_engine.fight.terms import Condition, GameData


class Format1(Struct, frozen=True, kw_only=True):
    blank_traits: GameData
    weapon: Callable[[str, dict[str, Value]], Weapon]  # It is given the id and the profile.
    detail: Callable[[Condition, int, str], GameData | None]  # It is given an effect's `count` and `detail`.
    trait: Callable[[int, str, str], TraitsSet]  # It is given whose it is, its key and its text.
    meter: Callable[[int, str, int], NoteSet]  # It is given those with a key such as `bond:3`.
    memo: Callable[[str, str | int], GameData]  # It is given a memo's JSON, or a counter of the game's own.
    rank: Callable[[int], tuple[int, ...]]
