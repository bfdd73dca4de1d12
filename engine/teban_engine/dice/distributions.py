"""Every way that dice can fall, and its chance. What a face is worth is asked of the dice themselves."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from operator import add, mul
from typing import NamedTuple

from msgspec.structs import replace

from teban_engine.dice.percentile import Percentile
from teban_engine.dice.pool import Pool
from teban_engine.dice.throw import Outcome
from teban_engine.dice.total import Total

NEGLIGIBLE = 1e-14  # re-rolled tens never end, so the far tail is counted as the last value kept
_FACES = range(1, 11)
_REROLLS = 14
_BUILT_DIE_BY_DIE = 64  # the damage pools of one attack are a run of sizes, each a cheap step from the last


class Spread(NamedTuple):
    """The chances of `least`, `least + 1` and so on. They are shared, and never changed."""

    least: int
    chances: list[float]

    @classmethod
    def of(cls, chances: dict[int, float]) -> "Spread":
        least = min(chances)
        return cls(least, [chances.get(value, 0.0) for value in range(least, max(chances) + 1)])

    def items(self) -> Iterator[tuple[int, float]]:
        return enumerate(self.chances, self.least)

    def plus(self, other: "Spread") -> "Spread":
        short, long = sorted((self.chances, other.chances), key=len)
        if len(short) == 3:  # a d10 is worth -1, 0 or 1: the usual case, and twice as fast
            a, b, c = short
            rows = zip([*long, 0.0, 0.0], [0.0, *long, 0.0], [0.0, 0.0, *long], strict=True)
            return Spread(self.least + other.least, [a * x + b * y + c * z for x, y, z in rows])
        width, backwards = len(short), short[::-1]
        padded = [0.0] * (width - 1) + long
        sums = [sum(map(mul, backwards, padded[at : at + width])) for at in range(len(padded))]
        return Spread(self.least + other.least, sums)

    def negated(self) -> "Spread":
        return Spread(1 - self.least - len(self.chances), self.chances[::-1])

    def at_least(self, floor: int) -> "Spread":
        below = floor - self.least + 1
        return Spread(floor, [sum(self.chances[:below]), *self.chances[below:]]) if below > 1 else self

    def trimmed(self, negligible: float = NEGLIGIBLE) -> "Spread":
        chances = self.chances[:]
        while len(chances) > 1 and chances[-1] < negligible:
            tail = chances.pop()
            chances[-1] += tail
        return Spread(self.least, chances)


def mixture(parts: Iterable[tuple[Spread, float]]) -> Spread:
    """Each spread comes about with the chance beside it."""
    listed = list(parts)
    least = min(spread.least for spread, _ in listed)
    mixed = [0.0] * (max(spread.least + len(spread.chances) for spread, _ in listed) - least)
    for (start, chances), weight in listed:
        span = slice(start - least, start - least + len(chances))
        mixed[span] = map(add, mixed[span], [weight * chance for chance in chances])
    return Spread(least, mixed)


def values(dice: Pool | Total) -> Spread:
    """The chance of each `Outcome.value`."""
    if isinstance(dice, Pool):
        kind = Pool(1, dice.difficulty, 0, dice.tens, dice.ones_cancel, dice.rerolled_ones_cancel)
        least, chances = _net_successes(kind, dice.size).at_least(0)
        return Spread(dice.score(least).value if dice.automatic else least, chances)
    total = Spread(dice.flat, [1.0])
    for count, sides in dice.terms:
        term = _sum_of(abs(count), sides)
        total = total.plus(term if count > 0 else term.negated())
    return total


@lru_cache(maxsize=512)
def outcomes(dice: Pool | Percentile | Total) -> list[tuple[Outcome, float]]:
    """One outcome for each result that a rule can tell from the others."""
    if isinstance(dice, Percentile):
        return _bands(dice)
    if isinstance(dice, Total):
        return [(Outcome(value), chance) for value, chance in values(dice).items()]
    (_, nothing), *rest = values(replace(dice, automatic=0)).items()
    botch = _botch_chance(dice) if dice.score(0, botched=True) != dice.score(0) else 0.0
    scored = [(dice.score(0, botched=True), botch), (dice.score(0), nothing - botch)]
    return [(outcome, p) for outcome, p in (*scored, *((dice.score(net), p) for net, p in rest)) if p > 0]


def forget() -> None:
    """Empty the caches, so that a benchmark can time a first call."""
    for cached in (outcomes, _net_successes, _sum_of):
        cached.cache_clear()


def _bands(dice: Percentile) -> list[tuple[Outcome, float]]:
    bands: dict[object, list[Outcome]] = {}
    for face in range(1, 101):
        outcome = dice.judge(face)
        bands.setdefault((outcome.grade, dice.jams(face), *(face <= mark for mark in dice.marks)), []).append(outcome)
    return [(band[0], len(band) / 100) for band in bands.values()]


@lru_cache(maxsize=256)
def _sum_of(count: int, sides: int) -> Spread:
    if count == 1:
        return Spread(1, [1 / sides] * sides)
    return _sum_of(count // 2, sides).plus(_sum_of(count - count // 2, sides))


@lru_cache(maxsize=1024)
def _net_successes(die: Pool, size: int) -> Spread:
    """Hits less cancelling ones, which may be negative."""
    if size <= 1:
        return _one_die(die) if size else Spread(0, [1.0])
    part = 1 if size <= _BUILT_DIE_BY_DIE and die.tens != "again" else size // 2
    return _net_successes(die, size - part).plus(_net_successes(die, part)).trimmed()


def _one_die(die: Pool) -> Spread:
    ten = die.judge([10]).value

    def worth(pool: Pool) -> list[int]:
        """Each face is judged after a ten, so that there is a success for it to cancel."""
        return [pool.judge([10, face]).value - ten for face in _FACES]

    chances: dict[int, float] = {}
    worths, rerolled = worth(replace(die, size=2)), worth(die) if die.tens == "again" else []
    last = _REROLLS if rerolled else 0
    for tens in range(last + 1):
        chance = 0.1 ** (tens + 1)
        for value in worths if tens == last else worths[:-1]:
            chances[tens * ten + value] = chances.get(tens * ten + value, 0.0) + chance
        worths = rerolled
    return Spread.of(chances)


def _botch_chance(dice: Pool) -> float:
    """No die hits, and they are not all blank."""
    grades = [Pool(1, dice.difficulty).judge([face]).grade for face in _FACES]
    blank, bad = grades.count("failure"), grades.count("botch")
    return ((blank + bad) / 10) ** dice.size - (blank / 10) ** dice.size
