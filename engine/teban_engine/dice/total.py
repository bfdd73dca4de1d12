"""Dice that are added up, such as 1d6+1d4+2."""

import re
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from teban_engine import limits
from teban_engine.dice.throw import Die, Fall, Outcome, read_face, split_faces
from teban_engine.wording.message import Refusal
from teban_engine.wording.typed import signed, whole_number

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
    halved: "Total | None" = None  # These dice are rolled last, and half their total is added, rounded down.

    def __add__(self, other: "Total") -> "Total":
        return Total(self.terms + other.terms, self.flat + other.flat, self.halved or other.halved)

    def __str__(self) -> str:
        text = "".join(f"{count:+}d{sides}" for count, sides in self.terms)
        if self.halved:
            text += f"+({self.halved})/2"
        return (f"{text}{self.flat:+}" if self.flat or not text else text).removeprefix("+")

    def negated(self) -> "Total":
        return Total(tuple((-count, sides) for count, sides in self.terms), -self.flat)

    def half(self) -> "Total":
        return Total(halved=self) if self.terms else Total(flat=self.flat // 2)

    @property
    def count(self) -> int:
        own = sum([abs(count) for count, _ in self.terms])
        return own + self.halved.count if self.halved else own

    @property
    def least(self) -> int:
        own = self.flat + sum(min(count, count * sides) for count, sides in self.terms)
        return own + self.halved.least // 2 if self.halved else own

    @property
    def most(self) -> int:
        own = self.flat + sum(max(count, count * sides) for count, sides in self.terms)
        return own + self.halved.most // 2 if self.halved else own

    def throw(self, die: Die) -> Outcome:
        return self._add_up(tuple(map(die, self._sides())))

    def outcome_of(self, fall: Fall) -> Outcome:
        return self._add_up(fall.faces) if fall.faces else Outcome(fall.called + self.flat)

    def read(self, text: str) -> Fall:
        """The faces in order, the sum of the dice alone (`8` or `8d`), or the total with its flat numbers (`10t`)."""
        typed, sides = split_faces(text), self._sides()
        if len(typed) == 1 and typed[0].endswith("t"):
            total = whole_number(typed[0].removesuffix("t"))
            if total is None or not self.least <= total <= self.most:
                raise Refusal("impossible-sum", total=typed[0], dice=str(self))
            return Fall(called=total - self.flat)
        if len(typed) == 1:
            typed = [typed[0].removesuffix("d")]
            called = whole_number(typed[0])
            fits_dice = called is not None and self.least <= called + self.flat <= self.most
            if called and not fits_dice and self.least <= called <= self.most:
                raise Refusal("total-needs-t", total=called, dice=str(replace(self, flat=0)))
            if len(sides) > 1:
                if called is None or not fits_dice:
                    raise Refusal("impossible-sum", total=typed[0], dice=str(replace(self, flat=0)))
                return Fall(called=called)
        if len(typed) != len(sides):
            raise Refusal("sum-face-count", given=len(typed), dice=str(self))
        return Fall(tuple(map(read_face, typed, sides)))

    def _sides(self) -> list[int]:
        own = [sides for count, sides in self.terms for _ in range(abs(count))]
        return own + self.halved._sides() if self.halved else own

    def _add_up(self, faces: tuple[int, ...]) -> Outcome:
        total, place = self.flat, 0
        for count, _ in self.terms:
            rolled = sum(faces[place : place + abs(count)])
            total += rolled if count > 0 else -rolled
            place += abs(count)
        if self.halved:
            total += self.halved._add_up(faces[place:]).value // 2
        return Outcome(total, faces=faces)


@lru_cache(maxsize=1024)
def total_of(text: str) -> Total:
    folded = re.sub(r"\s*([+-])\s*", r"\1", signed(text))
    if not re.fullmatch(rf"[+-]?{_TERM}(?:[+-]{_TERM})*", folded):
        raise Refusal("not-dice", text=text)
    terms, flat, dice = [], 0, 0
    for sign, count, sides, number in re.findall(rf"([+-]?){_TERM}", folded):
        if number:
            flat += int(sign + number)
        elif number_of_dice := int(sign + (count or "1")):
            dice += abs(number_of_dice)
            check_dice(dice, int(sides))
            terms.append((number_of_dice, int(sides)))
    return Total(tuple(terms), flat)
