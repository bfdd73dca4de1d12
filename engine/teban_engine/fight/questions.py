"""What a rule can ask: a roll or a choice, each with a name and addressed to one character."""

from collections.abc import Iterable

from msgspec import Struct

from teban_engine.dice.percentile import Percentile
from teban_engine.dice.pool import Pool
from teban_engine.dice.total import Total
from teban_engine.wording.message import Message

Dice = Pool | Percentile | Total


class Part(Struct, frozen=True, array_like=True):
    """One term in the making of a number. `op` is `+`, `*`, `/` (rounding down) or `<` (at most)."""

    label: str
    value: int
    op: str = "+"


def work_out(parts: Iterable[Part]) -> int:
    """Left to right. A number is made from the very parts that are shown, so the two cannot differ."""
    number = 0
    for part in parts:
        if part.op == "+":
            number += part.value
        elif part.op == "*":
            number *= part.value
        elif part.op == "/":
            number //= part.value
        else:
            number = min(number, part.value)
    return number


class Roll(Struct, frozen=True, omit_defaults=True, tag="roll"):
    name: str
    who: int
    dice: Dice
    parts: tuple[Part, ...] = ()  # how the pool or the target was made
    behind: tuple[Part, ...] = ()  # the stats being tested, where `parts` does not begin with the only one
    difficulty: tuple[Part, ...] = ()
    sources: tuple[tuple[str, str], ...] = ()  # what gave which dice, or which automatic successes
    veiled: bool = False  # the target would give away an NPC's number


class Option(Struct, frozen=True, omit_defaults=True):
    id: str
    barred: Message | None = None  # why it is not legal now
    leads_to: Roll | None = None  # the roll that would follow, to show beside it
    needs_leave: bool = False  # only the GM may pick it
    handle: str = ""  # set when the option is a character, whose name is `id`


class Choice(Struct, frozen=True, tag="choice"):
    """The first legal option is the default."""

    name: str
    who: int
    options: tuple[Option, ...]

    @property
    def legal(self) -> list[str]:
        return [option.id for option in self.options if option.barred is None]


Question = Roll | Choice
