"""Who is at a terminal, and what they may know."""

from typing import Literal, NamedTuple

from teban_engine.fight.character import Character
from teban_engine.fight.questions import Roll

WHOLE_SHEET = "all"
WEAPONS = "weapons"


class Seat(NamedTuple):
    role: Literal["gm", "player", "spectator"]
    who: int | None = None  # This is a player's character.

    @classmethod
    def of(cls, player: int | None) -> "Seat":
        """The seat of that character's player, or else the GM's."""
        return GM if player is None else cls("player", player)

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"

    def controls(self, who: int | None) -> bool:
        return self.role == "gm" or (who is not None and who == self.who)

    def sees(self, character: Character) -> bool:
        return not character.hidden or self.controls(character.id)

    def knows(self, character: Character, key: str = WHOLE_SHEET) -> bool:
        """Whether one of a character's numbers, or all of them, may be shown."""
        if character.side == "pc" or self.controls(character.id):
            return True
        if key in character.withheld or (key == WHOLE_SHEET and character.withheld):
            return False
        return key in character.revealed or WHOLE_SHEET in character.revealed

    def is_kept_from(self, roll: Roll) -> bool:
        """Whether a roll's numbers must not be shown."""
        return roll.veiled and not self.is_gm


GM = Seat("gm")
SPECTATOR = Seat("spectator")
