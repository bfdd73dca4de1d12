"""Sums with dice in them, such as (2D6+1)*2, read and shown as BCDice does."""

import re
from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from teban_engine import limits
from teban_engine.dice.throw import Die
from teban_engine.dice.total import check_dice
from teban_engine.wording.message import Refusal

_TOKEN = re.compile(r"[0-9]+|MAX|MIN|[KD][HL]|.", re.DOTALL)
_DIGITS = 15
_LARGEST = 10**_DIGITS
_END = ""
_ONE_KEPT = {"MAX": "KH", "MIN": "KL"}
_ROUNDING = {"U": "U", "C": "U", "R": "R", "F": "F"}

# A sum in postfix order: a number, an operator, or "D" for the total of the next dice.
Step = int | str


class Handful(Struct, frozen=True):
    """Dice of one size. With a `sieve`, only some count: `4D6KH3` keeps the highest three."""

    count: int
    sides: int
    sieve: str = ""
    sifted: int = 0

    def __str__(self) -> str:
        return f"{self.count}D{self.sides}{self.sieve}{self.sifted}" if self.sieve else f"{self.count}D{self.sides}"

    def counted(self, ascending: list[int]) -> list[int]:
        faces = ascending[::-1] if self.sieve.endswith("H") else ascending
        return faces[: self.sifted] if self.sieve.startswith("K") else faces[self.sifted :]


class Sum(Struct, frozen=True):
    """An expression that has been read, so that all but a division by zero is refused before a die is rolled."""

    written: str
    template: str  # This is `written`, with {} in place of each of `dice`.
    dice: list[Handful]
    steps: list[Step]

    def roll(self, die: Die) -> tuple[int, str]:
        """Its value, and itself with the faces filled in."""
        totals, shown = [], []
        for handful in self.dice:
            faces = [*map(die, [handful.sides] * handful.count)]
            if handful.sieve:
                faces.sort()
            totals.append(total := sum(handful.counted(faces) if handful.sieve else faces))
            shown.append(f"{total}{faces}")
        return _work_out(self.steps, totals), self.template.format(*shown).replace(" ", "")


@lru_cache(maxsize=256)
def sum_of(text: str) -> Sum:
    """`text` is upper case, without spaces."""
    reader = _Reader(text)
    template = reader.read()
    written = template.format(*reader.dice)
    return Sum(written, template, reader.dice, reader.steps)


def calculate(text: str) -> int:
    if text.isascii() and text.isdigit() and len(text) <= _DIGITS:
        return int(text)
    expression = sum_of(text)
    if expression.dice:
        raise Refusal("dice.numbers-only", text=text)
    return _work_out(expression.steps)


class _Reader:
    """Each method reads one level of the grammar into `steps` and `dice`, and returns that part of the template."""

    def __init__(self, text: str) -> None:
        self.dice: list[Handful] = []
        self.steps: list[Step] = []
        self._count = 0
        self._text = text
        self._tokens: list[str] = [_END, *_TOKEN.findall(text)[::-1]]

    def read(self) -> str:
        template = self._terms(0)
        if self._tokens[-1] != _END:
            raise self._stuck()
        return template

    def _terms(self, depth: int) -> str:
        template = self._factors(depth)
        while self._tokens[-1] in ("+", "-"):
            sign = self._tokens.pop()
            term = self._factors(depth)
            self.steps.append(sign)
            if term[0] == "-":  # BCDice shows 1+-2 as 1-2.
                sign, term = "-" if sign == "+" else "+", term[1:]
            template += sign + term
        return template

    def _factors(self, depth: int) -> str:
        template = self._factor(depth)
        while self._tokens[-1] in ("*", "/"):
            sign = self._tokens.pop()
            factor = self._factor(depth)
            rounding = _ROUNDING[self._tokens.pop()] if sign == "/" and self._tokens[-1] in _ROUNDING else ""
            self.steps.append(sign + rounding)
            template += sign + factor + rounding
        return template

    def _factor(self, depth: int) -> str:
        """A number, a bracket or dice, with any signs before it."""
        tokens, start, negative = self._tokens, len(self.steps), False
        while tokens[-1] in ("+", "-"):
            negative ^= tokens.pop() == "-"
        if tokens[-1] == "D":
            template = self._dice(None, depth)
        else:
            template = self._operand(depth)
            if tokens[-1] == "D":
                template = self._dice(self._take_value(start), depth)
        if negative:
            self.steps += (-1, "*")
            return f"-{template}"
        return template

    def _dice(self, count: int | None, depth: int) -> str:
        self._tokens.pop()
        if count is None or self._tokens[-1].isdigit() or self._tokens[-1] == "(":
            start = len(self.steps)
            self._operand(depth)
            sides = self._take_value(start)
        else:
            sides = 6
        if count is None:
            if sides == 66:  # BCDice reads two d6 as digits, so a 66-sided die would be a wrong guess.
                raise Refusal("dice.unsupported", text="D66")
            count = 1
        if count < 1:
            raise Refusal("dice.no-dice", text=self._text)
        self._count += count
        check_dice(self._count, sides)
        self.dice.append(Handful(count, sides, *self._sieve(depth)))
        self.steps.append("D")
        return "{}"

    def _sieve(self, depth: int) -> tuple[str, int]:
        if self._tokens[-1] in _ONE_KEPT:
            return _ONE_KEPT[self._tokens.pop()], 1
        if self._tokens[-1] not in ("KH", "KL", "DH", "DL"):
            return "", 0
        sieve, start = self._tokens.pop(), len(self.steps)
        self._operand(depth)
        return sieve, max(self._take_value(start), 0)

    def _operand(self, depth: int) -> str:
        token = self._tokens[-1]
        if "0" <= token < ":":  # It begins with an ASCII digit. `isdigit` would admit others.
            if len(token) > _DIGITS:
                raise Refusal("dice.too-large")
            self.steps.append(int(self._tokens.pop()))
            return token.lstrip("0") or "0"
        self._expect("(")
        if depth >= limits.NESTING:
            raise Refusal("dice.too-deep", limit=limits.NESTING)
        inner = self._terms(depth + 1)
        self._expect(")")
        return f"({inner})"

    def _take_value(self, start: int) -> int:
        """The steps since `start`, worked out now: how many dice, or how many sides."""
        last = self.steps.pop()
        if isinstance(last, int):
            return last
        steps, self.steps = [*self.steps[start:], last], self.steps[:start]
        if "D" in steps:
            raise Refusal("dice.unreadable", text=self._text)
        return _work_out(steps)

    def _expect(self, token: str) -> None:
        if self._tokens[-1] != token:
            raise self._stuck()
        self._tokens.pop()

    def _stuck(self) -> Refusal:
        return Refusal("dice.unfinished" if self._tokens[-1] == _END else "dice.unreadable", text=self._text)


def _work_out(steps: list[Step], totals: Iterable[int] = ()) -> int:
    stack: list[int] = []
    rolled = iter(totals)
    for step in steps:
        if isinstance(step, int):
            stack.append(step)
        elif step == "D":
            stack.append(next(rolled))
        else:
            right = stack.pop()
            stack[-1] = stack[-1] + right if step == "+" else _apply(step, stack[-1], right)
    return stack[0]


def _apply(operator: str, left: int, right: int) -> int:
    if operator == "-":
        return left - right
    if operator == "*":
        if abs(left * right) >= _LARGEST:
            raise Refusal("dice.too-large")
        return left * right
    if right == 0:
        raise Refusal("dice.division-by-zero")
    if operator == "/U":
        return -(-left // right)
    if operator == "/R":  # Halves round away from zero.
        size = (2 * abs(left) + abs(right)) // (2 * abs(right))
        return size if (left < 0) == (right < 0) else -size
    return left // right
