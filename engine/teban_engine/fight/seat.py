"""Who is at a terminal, and what they may know."""

from typing import Literal, NamedTuple

from teban_engine.fight.character import Character
from teban_engine.fight.questions import Roll


class Seat(NamedTuple):
    role: Literal["gm", "player", "spectator"]
    who: int | None = None  # a player's character

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"

    def controls(self, who: int | None) -> bool:
        return self.is_gm or (who is not None and who == self.who)

    def sees(self, character: Character) -> bool:
        return not character.hidden or self.controls(character.id)

    def knows(self, character: Character, key: str = "all") -> bool:
        """Whether one of a character's numbers, or all of them, may be shown."""
        open_sheet = character.side == "pc" or "all" in character.revealed
        return open_sheet or key in character.revealed or self.controls(character.id)

    def is_kept_from(self, roll: Roll) -> bool:
        """Whether a roll's target must not be shown, since it would give away an NPC's number."""
        return roll.veiled and not self.is_gm


GM = Seat("gm")
SPECTATOR = Seat("spectator")
