"""The figures in `data`."""

from functools import cache
from pathlib import Path

from msgspec import Struct

from teban_engine.datafiles import load
from teban_engine.fight.character import Value

FOLDER = Path(__file__).parent


class Vitae(Struct, frozen=True, rename="kebab"):
    pool: int
    per_turn: int
    trait_maximum: int


class Figures(Struct, rename="kebab", forbid_unknown_fields=True):
    degeneration_difficulty: int
    waking_difficulty: int
    retry_difficulty: int
    feeding_per_turn: int
    bond_steps: int


class Tables(Struct, rename="kebab", forbid_unknown_fields=True):
    wound_penalties: tuple[int, int, int, int, int, int, int, int]
    torpor: list[tuple[int, str]]
    generations: dict[int, Vitae]
    living: dict[str, Vitae]
    figures: Figures
    ranges: dict[str, int]
    cover: dict[str, int]
    frenzy: dict[str, int]
    fear: dict[str, int]
    fire: dict[str, int]


class Traits(Struct, forbid_unknown_fields=True):
    defaults: dict[str, int]
    others: dict[str, list[str]]


@cache
def tables() -> Tables:
    return load(FOLDER, "tables", Tables)


@cache
def traits() -> Traits:
    return load(FOLDER, "traits", Traits)


@cache
def catalogue() -> dict[str, dict[str, Value]]:
    return load(FOLDER, "weapons", dict[str, dict[str, Value]])
