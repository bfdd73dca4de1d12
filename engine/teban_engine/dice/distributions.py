"""Every way that dice can fall, and its chance. What a face is worth is asked of the dice themselves."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from operator import mul

from msgspec import Struct
from msgspec.structs import replace

from teban_engine.dice.percentile import Percentile
from teban_engine.dice.pool import Pool
from teban_engine.dice.throw import Outcome
from teban_engine.dice.total import Total

NEGLIGIBLE = 1e-12  # Re-rolled tens never end, so the far tail is counted as the last value kept.
_FACES = range(1, 11)
_REROLLS = 10


class Spread(Struct, frozen=True, gc=False):
    """The chances of `least`, `least + 1` and so on. They are shared, and never changed."""

    least: int
    chances: list[float]

    def items(self) -> Iterator[tuple[int, float]]:
        return enumerate(self.chances, self.least)

    def plus(self, other: "Spread") -> "Spread":
        short, long = self.chances, other.chances
        if len(short) > len(long):
            short, long = long, short
        if len(short) == 1:
            return Spread(self.least + other.least, [short[0] * chance for chance in long])
        if len(short) == 3:  # A d10 is usually worth -1, 0 or 1, and this way is twice as fast.
            a, b, c = short
            rows = zip([*long, 0.0, 0.0], [0.0, *long, 0.0], [0.0, 0.0, *long], strict=True)
            return Spread(self.least + other.least, [a * x + b * y + c * z for x, y, z in rows])
        width, backwards = len(short), short[::-1]
        padded = [0.0] * (width - 1) + long
        sums = [sum(map(mul, backwards, padded[at : at + width])) for at in range(len(padded))]
        return Spread(self.least + other.least, sums)

    def without_nought(self) -> "Spread":
        return Spread(1, self.chances[1:]) if self.least == 0 else self

    def negated(self) -> "Spread":
        return Spread(1 - self.least - len(self.chances), self.chances[::-1])

    def at_least(self, floor: int) -> "Spread":
        below = floor - self.least + 1
        return Spread(floor, [sum(self.chances[:below]), *self.chances[below:]]) if below > 1 else self

    def trimmed(self, negligible: float = NEGLIGIBLE) -> "Spread":
        if self.chances[-1] >= negligible:
            return self
        chances = self.chances[:]
        while len(chances) > 1 and chances[-1] < negligible:
            tail = chances.pop()
            chances[-1] += tail
        return Spread(self.least, chances)


def merged(parts: Sequence[Spread]) -> Spread:
    """Spreads that each hold a part of the whole chance, as one."""
    if len(parts) == 1:
        return parts[0]
    least = min(part.least for part in parts)
    chances = [0.0] * (max(part.least + len(part.chances) for part in parts) - least)
    for part in parts:
        for value, chance in part.items():
            chances[value - least] += chance
    return Spread(least, chances)


def successes(pool: Pool, sizes: Mapping[int, float]) -> Spread:
    """The successes of a pool whose size is itself left to chance, as a damage pool's is."""
    die, fewest, most = replace(pool, size=1, automatic=0, botches=True), min(sizes), max(sizes)
    extra, one = Spread(0, [sizes[most]]), _net_successes(die, 1)
    for size in reversed(range(fewest, most)):  # By Horner's rule, each further die is added only once.
        extra = extra.plus(one)
        extra.chances[-extra.least] += sizes.get(size, 0.0)
    floored = _net_successes(die, fewest).plus(extra).at_least(0)
    return Spread(pool.score(floored.least).value, floored.chances)


def sums(dice: Total) -> Spread:
    total = Spread(dice.flat, [1.0])
    for count, sides in dice.terms:
        term = _sum_of(abs(count), sides)
        total = total.plus(term if count > 0 else term.negated())
    if dice.halved:
        total = total.plus(merged([Spread(value // 2, [chance]) for value, chance in sums(dice.halved).items()]))
    return total


@lru_cache(maxsize=512)
def outcomes(dice: Pool | Percentile | Total) -> list[tuple[Outcome, float]]:
    """One outcome for each result that a rule can tell from the others."""
    if isinstance(dice, Percentile):
        return _bands(dice)
    if isinstance(dice, Total):
        return [(Outcome(value), chance) for value, chance in sums(dice).items()]
    (_, nothing), *rest = successes(replace(dice, automatic=0), {dice.size: 1.0}).items()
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
    part = size // 2
    return _net_successes(die, size - part).plus(_net_successes(die, part)).trimmed()


def _one_die(die: Pool) -> Spread:
    ten = die.judge([10]).value
    lowest_hit = min(max(die.difficulty, 2), 10)
    alike = {2: lowest_hit - 2, 9: 10 - lowest_hit, 1: 1}  # Each face stands for this many.

    def worths(pool: Pool) -> list[tuple[int, int]]:
        """Each face is judged after a ten, so that there is a success for it to cancel."""
        return [(pool.judge([10, face]).value - ten, count) for face, count in alike.items()]

    throws = [worths(replace(die, size=2)), *([worths(die)] * _REROLLS if die.tens == "again" else [])]
    chances = [0.0] * (len(throws) * ten + 2)
    for tens, throw in enumerate(throws):
        for worth, count in throw:
            chances[1 + tens * ten + worth] += count / 10 ** (tens + 1)
    chances[-1] += 1 / 10 ** len(throws)
    return Spread(-1, chances)


def _botch_chance(dice: Pool) -> float:
    """No die hits, and they are not all blank."""
    grades = [Pool(1, dice.difficulty).judge([face]).grade for face in _FACES]
    blank, bad = grades.count("failure"), grades.count("botch")
    return ((blank + bad) / 10) ** dice.size - (blank / 10) ** dice.size
