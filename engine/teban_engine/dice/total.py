"""Dice that are added up, such as 1d6+1d4+2."""

import re
from functools import lru_cache

from msgspec import Struct

from teban_engine import limits
from teban_engine.dice.throw import Die, Outcome, read_face, split_faces
from teban_engine.wording.message import Refusal
from teban_engine.wording.typed import fold, whole_number

_TERM = r"(?:([0-9]{0,9})d([0-9]{1,9})|([0-9]{1,9}))"


def check_dice(count: int, sides: int) -> None:
    if count > limits.DICE:
        raise Refusal("too-many-dice", limit=limits.DICE)
    if not 1 <= sides <= limits.SIDES:
        raise Refusal("impossible-die", sides=sides, limit=limits.SIDES)


class Total(Struct, frozen=True, omit_defaults=True, tag="sum"):
    """`terms` are (count, sides). A negative count is subtracted."""

    terms: tuple[tuple[int, int], ...] = ()
    flat: int = 0

    def __add__(self, other: "Total") -> "Total":
        return Total(self.terms + other.terms, self.flat + other.flat)

    def __str__(self) -> str:
        text = "".join(f"{count:+}d{sides}" for count, sides in self.terms)
        return (f"{text}{self.flat:+}" if self.flat or not text else text).removeprefix("+")

    @property
    def count(self) -> int:
        return sum(abs(count) for count, _ in self.terms)

    @property
    def least(self) -> int:
        return self.flat + sum(min(count, count * sides) for count, sides in self.terms)

    @property
    def most(self) -> int:
        return self.flat + sum(max(count, count * sides) for count, sides in self.terms)

    def throw(self, die: Die) -> Outcome:
        return self._add_up([die(sides) for _, sides in self._dice()])

    def read(self, text: str) -> Outcome:
        """The faces in order, or the sum of the dice alone."""
        typed, dice = split_faces(text), self._dice()
        if len(typed) == len(dice):
            return self._add_up([read_face(face, sides) for face, (_, sides) in zip(typed, dice, strict=True)])
        if len(typed) != 1:
            raise Refusal("sum-face-count", given=len(typed), dice=str(self))
        total = whole_number(typed[0])
        if total is None or not self.least <= total + self.flat <= self.most:
            raise Refusal("impossible-sum", total=typed[0], dice=str(Total(self.terms)))
        return Outcome(total + self.flat)

    def _dice(self) -> list[tuple[int, int]]:
        return [(1 if count > 0 else -1, sides) for count, sides in self.terms for _ in range(abs(count))]

    def _add_up(self, faces: list[int]) -> Outcome:
        signed = (sign * face for (sign, _), face in zip(self._dice(), faces, strict=True))
        return Outcome(self.flat + sum(signed), faces=tuple(faces))


@lru_cache(maxsize=1024)
def total_of(text: str) -> Total:
    folded = re.sub(r"\s*([+-])\s*", r"\1", fold(text).strip())
    if not re.fullmatch(rf"[+-]?{_TERM}(?:[+-]{_TERM})*", folded):
        raise Refusal("not-dice", text=text)
    terms, flat, dice = [], 0, 0
    for sign, count, sides, number in re.findall(rf"([+-]?){_TERM}", folded):
        if number:
            flat += int(sign + number)
        elif signed := int(sign + (count or "1")):
            dice += abs(signed)
            check_dice(dice, int(sides))
            terms.append((signed, int(sides)))
    return Total(tuple(terms), flat)
