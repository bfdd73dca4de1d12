"""What a reader makes of a file, before anybody joins the fight."""

from msgspec import Struct

from teban_engine.dice.total import Total
from teban_engine.fight.character import Character, Effect, Record, Side, Value

WORN_TO = "worn-to"  # among a weapon's keys, the durability that it has left


class Draft(Struct, omit_defaults=True):
    """One character, whose values have all been checked as `add` and `give` check them."""

    name: str = ""
    side: Side | None = None
    hidden: bool = False
    copies: int = 0
    values: dict[str, Value | Total] = {}
    weapons: dict[str, dict[str, Value]] = {}
    effects: list[Effect] = []
    counters: dict[str, int] = {}  # meters that are not keys of `add`
    records: dict[str, list[Record]] = {}
    missing: list[str] = []  # stats that the format should have had
    unread: list[str] = []  # in the file's own words
    slips: dict[str, str] = {}  # words left out because they look misspelt, and what each may have meant


class LoggedRoll(Struct, array_like=True):
    """A d100 from a scenario played elsewhere, as it counts for one stat."""

    who: int
    stat: str
    face: int
    grade: str


class Parcel(Struct, omit_defaults=True):
    """All that one file or paste holds: sheets, the cast of an earlier fight, or rolls."""

    format: str
    stem: str = ""  # the file's name, for a sheet that has none
    drafts: list[Draft] = []
    veterans: list[Character] = []
    rolls: list[LoggedRoll] = []
    unread: list[str] = []
