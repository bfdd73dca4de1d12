"""What is typed at a roll's prompt, where a bare number can mean two things."""

import re
from typing import NamedTuple

from teban_engine.dice.pool import Pool
from teban_engine.dice.total import Total
from teban_engine.fight.questions import Dice
from teban_engine.wording.typed import whole_number


class Reading(NamedTuple):
    answer: str  # This is what the rules are told.
    meaning: str = ""  # Where it could be mistaken, this is its wording in `ui.toml`.
    key: str = ""  # This letter picks it.


def readings(text: str, dice: Dice) -> list[Reading]:
    """Every way that `text` could be meant. The prompt asks if there is more than one."""
    if isinstance(dice, Pool):
        return _of_a_pool(text, dice)
    if not isinstance(dice, Total) or not dice.flat:
        return [Reading(text)]
    figure, suffix = (text[:-1], text[-1]) if text.endswith(("d", "t")) else (text, "")
    if (number := whole_number(figure)) is None:
        return [Reading(text)]
    as_dice, as_total = Reading(f"{figure}d", "ui.as-dice", "d"), Reading(f"{figure}t", "ui.as-total", "t")
    totals = {as_dice: number + dice.flat, as_total: number}
    fitting = [reading for reading, total in totals.items() if dice.least <= total <= dice.most]
    return [reading for reading in totals if reading.key == suffix] or fitting or [as_dice]


def _of_a_pool(text: str, pool: Pool) -> list[Reading]:
    """A lone number is its successes, `b` is a botch, and faces need no spaces."""
    if text == "b":
        return [Reading("botch")]
    if pool.size == 1 and text in ("0", "1"):
        return [Reading(f"{text}s", "ui.as-successes", "s"), Reading(text, "ui.as-face", "d")]
    if pool.size > 1 and re.fullmatch(r"\d+", text):
        return [Reading(",".join(text) if len(text) >= pool.size else f"{text}s")]
    return [Reading(text.removesuffix("d"))]
