"""The contract between the core and a rule set: a game is a bundle of plain functions and names."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from teban_engine.fight.character import Character, Value, Weapon
from teban_engine.fight.display import Alert, Board, Cell, Gauge, Offer
from teban_engine.fight.events import Event
from teban_engine.fight.state import Slot, State
from teban_engine.fight.table import Table

if TYPE_CHECKING:
    from teban_engine.commands.declare import Command
    from teban_engine.commands.kinds import Kind

COMMON_HOUSE_RULES = {"player-dice": ("program", "typed")}


class Sheets(Struct, frozen=True):
    fields: Callable[[], Mapping[str, Kind]]  # the keys of `add` and `set`
    main_fields: tuple[str, ...]  # those that a new character's form starts with
    own_skill: Kind  # how any other key is read
    edit: Callable[[Character, Mapping[str, Value], bool], Character]  # the flag is true on joining
    values: Callable[[Character], dict[str, Value]]  # the sheet as `edit` would take it, without effects
    stats: Callable[[Character], dict[str, int]]  # current values, with effects
    is_down: Callable[[Character], bool]


class Armoury(Struct, frozen=True):
    fields: Mapping[str, Kind]  # the keys of `give`
    catalogue: Callable[[], Mapping[str, Mapping[str, Value]]]
    innate: Callable[[Character], Collection[str]]
    make: Callable[[str, dict[str, Value]], Weapon]


class Turns(Struct, frozen=True):
    phases: tuple[str, ...]
    open_round: Callable[[Table], Sequence[Slot]]
    open_slot: Callable[[Table, Slot], bool]  # runs the start-of-turn rules; false passes the slot over
    can_use: Callable[[State, Slot], bool]
    join_round: Callable[[Table, int], None]
    end_scene: Callable[[Table], None] | None = None
    swap_ties: Callable[[Table, int, int], bool] | None = None  # true if it made a swap outlast the round


class Display(Struct, frozen=True):
    pipeline: tuple[str, ...]  # the stages of an ordinary attack; from `damage` on they are the damage screen's
    stage_of: Mapping[str, str]  # for questions that are not themselves a stage
    health_keys: tuple[str, ...]  # the numbers that make up health; revealing the first shows them all
    columns: tuple[str, ...]  # the keys of `cells`
    gauge: Callable[[Character], Gauge]
    numbers: Callable[[State, Character], dict[str, object]]  # the game's own keys in the JSON state
    cells: Callable[[State, Character], Sequence[Cell]]
    remarks: Callable[[State, Character], Sequence[Cell]]  # lines for the character sheet
    board: Callable[[State, Sequence[Character]], Board]
    follow_ups: Callable[[State, Sequence[Event]], Sequence[Offer]]  # what the GM may want after these events
    board_phases: tuple[str, ...] = ()  # in which the board is the whole table's business
    attack_flags: Callable[[State, Character], Sequence[str]] | None = None  # that an attack's form starts with
    alerts: Callable[[State], Sequence[Alert]] | None = None


class Game(Struct, frozen=True, eq=False):
    id: str
    folder: Path  # holds `data` and `text`
    commands: Sequence[Command]
    house_rules: Mapping[str, tuple[str, ...]]  # the default first
    questions: tuple[str, ...]  # every name that its rules ask by
    joining_questions: tuple[str, ...]
    conditions: tuple[str, ...]  # those that the GM may also give with `effect`
    modifiable: tuple[str, ...]  # what `effect on=` can aim at, besides stats
    sheets: Sheets
    armoury: Armoury
    turns: Turns
    display: Display

    def __hash__(self) -> int:
        return hash(self.id)

    @property
    def all_house_rules(self) -> dict[str, tuple[str, ...]]:
        return {**self.house_rules, **COMMON_HOUSE_RULES}

    def house_rule(self, state: State, key: str) -> str:
        return state.house_rules.get(key) or (self.house_rules.get(key) or COMMON_HOUSE_RULES[key])[0]
