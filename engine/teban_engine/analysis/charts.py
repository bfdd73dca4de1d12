"""Chances arranged as bars, for whoever draws them."""

from typing import NamedTuple


class Bar(NamedTuple):
    label: str
    chance: float
    remark: str = ""


class Chart(NamedTuple):
    title: str
    bars: list[Bar]


def percent(chance: float) -> str:
    """Only what is impossible reads 0%, and only what is certain 100%."""
    if 0 < chance < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= chance < 1 - 1e-12 else f"{chance:.1%}"


def histogram(chances: dict[int, float], most: int = 16, faint: float = 0.0005) -> list[Bar]:
    """Nought has a bar of its own. A long run of values is grouped, and the last bar takes in a faint tail."""
    bars = [Bar("0", chances[0])] if 0 in chances else []
    if not (values := [value for value in chances if value]):
        return bars
    least, greatest = min(values), max(values)
    shown = max((value for value in values if chances[value] >= faint), default=least)
    width = (shown - least) // most + 1
    for low in range(least, shown + 1, width):
        high = greatest if low + width > shown else low + width - 1
        label = str(low) if low == high else f"{low}+" if high > shown else f"{low}-{high}"
        bars.append(Bar(label, sum(chances[value] for value in values if low <= value <= high)))
    return bars
