"""The names by which rules know a character's conditions and numbers.

Each kind is a type of its own, so a misspelt constant, or a bare string where one is wanted, fails `make lint`.
"""

from typing import NewType

from msgspec import Struct

Condition = NewType("Condition", str)
Meter = NewType("Meter", str)  # It rises and falls in play, as hit points do.
Tally = NewType("Tally", str)  # It is counted against a limit, and forgotten when the round ends.
RecordList = NewType("RecordList", str)
Modifiable = NewType("Modifiable", str)  # An effect's modifier applies to it: a stat, or something like soak.

DEAD = Condition("dead")
HOLDING = Condition("holding")
HELD = Condition("held")
ON_ROLLS = Modifiable("")  # These are skill rolls or dice pools, which is what most modifiers change.
MAIN_PHASE = "main"  # Every game has it, and the roster is in its order.
CHECK = "roll"  # Every game asks a plain check by this name, and odds report its result.


class Terms:
    """Collects a game's conditions as they are declared."""

    def __init__(self) -> None:
        self.conditions: list[Condition] = [HOLDING]
        self.given_by_gm: list[Condition] = []  # The gravest are first.
        self.obvious: set[Condition] = {HOLDING}

    def condition(self, id: str, *, gm_may_give: bool = False, obvious: bool = False) -> Condition:
        """One that is `obvious` is plain to everybody in the scene, and so is never secret."""
        condition = Condition(id)
        self.conditions.append(condition)
        if gm_may_give:
            self.given_by_gm.append(condition)
        if obvious:
            self.obvious.add(condition)
        return condition


class GameData:
    """Something that only its game understands, such as a weapon's properties. The core stores it and hands it back."""

    __slots__ = ()

    @property
    def about(self) -> object:
        """What tells it from a character's other notes of the same type."""
        return None

    @property
    def is_secret(self) -> bool:
        return False


class GameStruct(GameData, Struct, frozen=True, omit_defaults=True, tag_field="is"):
    """A game's own data derives from this, with a `tag`, and is listed in its `data_types`."""
