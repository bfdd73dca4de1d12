"""Sums with dice in them, such as (2D6+1)*2, read and shown as BCDice does."""

import re
from typing import NamedTuple

from teban_engine import limits
from teban_engine.dice.throw import Die
from teban_engine.dice.total import check_dice
from teban_engine.wording.message import Refusal

_TOKEN = re.compile(r"([0-9]*)D([0-9]*)|([0-9]+)|(.)", re.DOTALL)
_LARGEST = 10**15


class Worked(NamedTuple):
    """An expression once rolled: its value, itself tidied up, and itself with the faces filled in."""

    value: int
    written: str
    shown: str


class Sum:
    """Reads and rolls in one pass. `text` is upper case, without spaces; without a `die` it may hold only numbers."""

    def __init__(self, text: str, die: Die | None = None) -> None:
        self.dice = 0
        self._text = text
        self._die = die
        self._tokens = _TOKEN.findall(text)[::-1]
        self.result = self._terms(0)
        if self._tokens:
            raise self._unreadable()

    def _take(self, signs: str) -> str:
        if self._tokens and (sign := self._tokens[-1][3]) and sign in signs:
            self._tokens.pop()
            return str(sign)
        return ""

    def _terms(self, depth: int) -> Worked:
        value, written, shown = self._factors(depth)
        while sign := self._take("+-"):
            term, term_written, term_shown = self._factors(depth)
            value += term if sign == "+" else -term
            if term_written[0] == "-":  # 1+-2 is shown as 1-2
                sign, term_written, term_shown = "-" if sign == "+" else "+", term_written[1:], term_shown[1:]
            written += sign + term_written
            shown += sign + term_shown
        return Worked(value, written, shown)

    def _factors(self, depth: int) -> Worked:
        value, written, shown = self._signed(depth)
        while sign := self._take("*/"):
            factor = self._signed(depth)
            rounding = self._take("UCRF").replace("C", "U") if sign == "/" else ""
            value = value * factor.value if sign == "*" else _divide(value, factor.value, rounding)
            if abs(value) > _LARGEST:
                raise Refusal("dice.too-large")
            written += sign + factor.written + rounding
            shown += sign + factor.shown + rounding
        return Worked(value, written, shown)

    def _signed(self, depth: int) -> Worked:
        negative = False
        while sign := self._take("+-"):
            negative ^= sign == "-"
        atom = self._atom(depth)
        return Worked(-atom.value, "-" + atom.written, "-" + atom.shown) if negative else atom

    def _atom(self, depth: int) -> Worked:
        if not self._tokens:
            raise Refusal("dice.unfinished", text=self._text)
        count, sides, number, sign = self._tokens.pop()
        if len(count) + len(sides) + len(number) > 15:
            raise Refusal("dice.too-large")
        if number:
            number = number.lstrip("0") or "0"
            return Worked(int(number), number, number)
        if sign == "(":
            if depth >= limits.NESTING:
                raise Refusal("dice.too-deep", limit=limits.NESTING)
            inner = self._terms(depth + 1)
            if not self._take(")"):
                raise Refusal("dice.unfinished", text=self._text)
            return Worked(inner.value, f"({inner.written})", f"({inner.shown})")
        if sign or not (count or sides):
            raise self._unreadable()
        if (count, sides) == ("", "66"):  # BCDice reads two d6 as digits; a 66-sided die would be a wrong guess
            raise Refusal("dice.unsupported", text="D66")
        return self._roll(int(count or 1), int(sides or 6))

    def _roll(self, count: int, sides: int) -> Worked:
        if self._die is None:
            raise Refusal("dice.numbers-only", text=self._text)
        self.dice += count
        check_dice(self.dice, sides)
        faces = [self._die(sides) for _ in range(count)]
        total = sum(faces)
        return Worked(total, f"{count}D{sides}", f"{total}[{','.join(map(str, faces))}]")

    def _unreadable(self) -> Refusal:
        return Refusal("dice.unreadable", text=self._text)


def _divide(dividend: int, divisor: int, rounding: str) -> int:
    if divisor == 0:
        raise Refusal("dice.division-by-zero")
    if rounding == "U":
        return -(-dividend // divisor)
    if rounding == "R":  # halves round away from zero
        size = (2 * abs(dividend) + abs(divisor)) // (2 * abs(divisor))
        return size if (dividend < 0) == (divisor < 0) else -size
    return dividend // divisor


def calculate(text: str) -> int:
    return Sum(text).result.value
