"""The figures in `data`."""

from functools import cache
from pathlib import Path

from msgspec import Struct

from teban_engine.datafiles import load
from teban_engine.fight.character import Value

FOLDER = Path(__file__).parent


class Tables(Struct, rename="kebab", forbid_unknown_fields=True):
    damage_bonus: list[tuple[int, str]]
    bonus_step: int
    unconscious_at: int
    shock_multiplier: int
    madness_loss: int
    madness_rounds: str


class Skills(Struct, forbid_unknown_fields=True):
    derived: dict[str, tuple[str, int]]
    base: dict[str, int]


@cache
def tables() -> Tables:
    return load(FOLDER, "tables", Tables)


@cache
def skills() -> Skills:
    return load(FOLDER, "skills", Skills)


@cache
def catalogue() -> dict[str, dict[str, Value]]:
    return load(FOLDER, "weapons", dict[str, dict[str, Value]])
