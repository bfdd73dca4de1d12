"""The Table: all that a rule can see and do.

A rule is a plain function of a Table. It has no clock, randomness or I/O, so the same function serves play, simulation
and odds, which differ only in how they answer its questions. Characters are frozen: look one up again after anything
that may have changed it, a question included, since the GM can correct a sheet while a question is open.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar, TypeVarTuple

import msgspec
from msgspec.structs import replace

from teban_engine.dice.throw import Die, Outcome
from teban_engine.fight import events
from teban_engine.fight.character import Character, Effect, Record, Value
from teban_engine.fight.events import Event
from teban_engine.fight.questions import Choice, Option, Roll
from teban_engine.fight.state import State, Verdict
from teban_engine.wording.message import Fact, Message, Restriction

if TYPE_CHECKING:
    from teban_engine.fight.game import Game

T = TypeVar("T")
Args = TypeVarTuple("Args")


class Against(NamedTuple, Generic[T]):
    """A stage whose roll, if it makes one, comes off the number passing down a chain."""

    rule: Callable[[Table, T], Roll | None]


Stage = Callable[["Table", T, int], int | Roll] | Against[T]


class Table(ABC):
    shows_options = False  # whether anybody will read what an option leads to
    keeps_records = True  # whether bookkeeping that changes no outcome, such as growth, is worth doing

    def __init__(self, game: Game, state: State, *, forced: bool = False, secret: bool = False) -> None:
        self.game = game
        self.state = state
        self.forced = forced
        self.secret = secret

    def __getitem__(self, who: int) -> Character:
        return self.state.characters[who]

    def house_rule(self, key: str) -> str:
        return self.game.house_rule(self.state, key)

    # How questions are answered: all that one kind of table must do differently from another.

    @abstractmethod
    def answer_roll(self, roll: Roll) -> Outcome: ...

    @abstractmethod
    def answer_choice(self, choice: Choice) -> str: ...

    @abstractmethod
    def free_die(self, *, unseen: bool = False) -> Die:
        """Dice that are always the program's, for free rolls and for stats."""

    def emit(self, event: Event) -> None:
        event.apply(self.state)

    def narrate(self, event: Callable[[], Event]) -> None:
        """Emit what only the log and `last` need. Tables that keep no log never build it."""
        self.emit(event())

    # Asking

    def roll(self, roll: Roll) -> Outcome:
        outcome = self.answer_roll(roll) if roll.dice.count else roll.dice.throw(self.free_die())
        self.narrate(lambda: events.Rolled(self[roll.who].mention, roll, outcome, self.secret))
        return outcome

    def choose(self, name: str, who: int, options: Iterable[Option | str]) -> str:
        listed = tuple(Option(option) if isinstance(option, str) else option for option in options)
        return self.answer_choice(Choice(name, who, listed))

    # Seams, which mean nothing in play, and let exact odds solve a rule a piece at a time

    def step(self, rule: Callable[[Table, *Args], T], *args: *Args) -> T:
        """Run a sub-rule. Odds solve each distinct call once, so its arguments and its result must be hashable."""
        return rule(self, *args)

    def end_with(self, rule: Callable[[Table, *Args], None], *args: *Args) -> None:
        """A `step` that odds never come back from. Use it only as the last act of a command, or of another step."""
        rule(self, *args)

    def chain(self, subject: T, number: int, *stages: Stage[T]) -> bool:
        """Pass a number through stages, and say whether any of it is left at the end.

        A stage returns the next number, or the roll that makes it. Odds carry the whole distribution from stage to
        stage, where `step` would try each pair of results. More must never do less: where the last stage leaves two
        numbers with the same state, odds assume that it does so for all between them.
        """
        for stage in stages:
            if isinstance(stage, Against):
                roll = stage.rule(self, subject)
                number -= self.roll(roll).value if roll else 0
            else:
                result = stage(self, subject, number)
                number = self.roll(result).value if isinstance(result, Roll) else result
            if number <= 0:
                return False
        return True

    def gather(
        self, combine: Callable[[T, T], T], rule: Callable[[Table, int, *Args], T], items: Sequence[int], *args: *Args
    ) -> T:
        """Take a `step` for each item, and combine the results. Odds keep only the running total."""
        return reduce(combine, (rule(self, item, *args) for item in items))

    def in_turn(self, group: Sequence[int]) -> Sequence[int]:
        """Characters who each meet a fate of their own. Odds stop after the one that they are asked about."""
        return group

    # Restricting

    def require(self, allowed: object, key: str, /, **facts: Fact) -> None:
        """Refuse unless `allowed`, or unless the GM has overruled restrictions. Do this before any roll."""
        if not allowed and not self.forced:
            raise Restriction(key, **facts)

    # Telling

    def tell(self, key: str, who: int | None = None, target: int | None = None, /, **facts: Value) -> None:
        """Add the sentence `key` of `log.toml` to the story."""

        def told() -> Event:
            cast = {role: self[id].mention for role, id in (("who", who), ("target", target)) if id is not None}
            return events.Told(Message(key if "." in key else f"log.{key}", {**cast, **facts}), self.secret)

        self.narrate(told)

    def judge(self, who: int, verdict: Verdict) -> None:
        self.narrate(lambda: events.Judged(self[who].mention, verdict, self.secret))

    def count_harm(self, who: int, amount: int, by: int | None, cause: str = "") -> None:
        self.narrate(
            lambda: events.Harmed(
                self[who].mention, amount, None if by is None else self[by].mention, cause, self.secret
            )
        )

    # Changing

    def set_meter(self, who: int, key: str, value: int) -> None:
        if self[who].meters.get(key) != value:
            self.emit(events.MeterSet(who, key, value))

    def add_to_meter(self, who: int, key: str, amount: int) -> None:
        self.set_meter(who, key, max(self[who].meter(key) + amount, 0))

    def change_weapon(self, who: int, id: str, **changes: Value) -> None:
        self.emit(events.WeaponSet(who, replace(self[who].weapons[id], **changes)))

    def afflict(self, who: int, effect: Effect, *, stacks: bool = False) -> None:
        """Add an effect, in place of any with the same label unless it `stacks`."""
        kept = (old for old in self[who].effects if stacks or old.label != effect.label)
        self.set_effects(who, (*kept, effect))

    def lift(self, who: int, *labels: str) -> None:
        self.set_effects(who, tuple(effect for effect in self[who].effects if effect.label not in labels))

    def set_effects(self, who: int, effects: tuple[Effect, ...]) -> None:
        if effects != self[who].effects:
            self.emit(events.EffectsSet(who, effects))

    def add_records(self, who: int, list: str, *records: Record) -> None:
        end = len(self[who].records.get(list, ()))
        self.emit(events.RecordsSpliced(who, list, end, end, records))

    def tally(self, who: int, name: str, amount: int = 1) -> None:
        """Count something against this round's limits. Outside rounds there are none."""
        if self.state.round:
            self.emit(events.Tallied(who, name, self.state.tally(who, name) + amount))

    def remember(self, key: str, value: object) -> None:
        self.emit(events.Remembered(key, msgspec.json.encode(value).decode()))

    def recall(self, key: str, shape: type[T]) -> T | None:
        memo = self.state.memos.get(key, "null")
        return None if memo == "null" else msgspec.json.decode(memo, type=shape)
