"""The Table of exact odds: it runs a rule once for each way that its rolls can fall.

A rule cannot be paused and copied, so each branch runs it again from its start. That stays cheap because sub-rules
are solved on their own, and all the branches that end in the same state are merged before the caller goes on.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, TypeVar, TypeVarTuple

import msgspec

from teban_engine.analysis.imagined import Imagined, Premise
from teban_engine.dice import distributions
from teban_engine.dice.throw import Die, Outcome
from teban_engine.dice.total import Total
from teban_engine.fight.events import Event
from teban_engine.fight.game import Game
from teban_engine.fight.questions import Roll
from teban_engine.fight.state import State
from teban_engine.fight.table import Against, Stage, Table

T = TypeVar("T")
Args = TypeVarTuple("Args")

World = int  # a state that some branch has reached, by its place in `Branching.worlds`
Ends = dict[tuple[World, T], float]

_WIDEST_SUM = 2_000
_encode = msgspec.msgpack.Encoder().encode


class TooLarge(Exception):
    """The work allowed has run out."""


class Branching(Imagined):
    def __init__(self, game: Game, state: State, premise: Premise, work: int) -> None:
        super().__init__(game, state.fork(), premise)
        self.worlds: list[State] = []
        self._work = work
        self._cast = state.characters
        self._known: dict[bytes, World] = {}
        self._solved: dict[Hashable, Ends[Any]] = {}
        self._world: World | None = None  # None once an event has changed the state
        self._forks: list[list[tuple[Any, float]]] = []  # for each fork on this branch, the ways not yet finished
        self._depth = 0

    def solve(self, rule: Callable[[Table], None]) -> list[tuple[State, float]]:
        return [(self.worlds[world], chance) for (world, _), chance in self._explore(self._here(), rule).items()]

    def emit(self, event: Event) -> None:
        event.apply(self.state)
        self._world = None

    def imagine_roll(self, roll: Roll) -> Outcome:
        dice = roll.dice
        if isinstance(dice, Total) and dice.most - dice.least > _WIDEST_SUM:
            raise TooLarge
        return self._fork(lambda: distributions.outcomes(dice))

    def free_die(self, *, unseen: bool = False) -> Die:
        return lambda sides: self._fork(lambda: [(face, 1 / sides) for face in range(1, sides + 1)])

    def step(self, rule: Callable[[Table, *Args], T], *args: *Args) -> T:
        return self._go_on(lambda: self._once(self._here(), rule, *args))

    def chain(self, subject: T, number: int, *stages: Stage[T]) -> int:
        return self._go_on(lambda: self._carry(subject, number, stages))

    def _carry(self, subject: T, start: int, stages: Sequence[Stage[T]]) -> Ends[int]:
        flowing: Ends[int] = {(self._here(), start): 1.0}
        spent: Ends[int] = defaultdict(float)
        for stage in stages:
            passed: Ends[int] = defaultdict(float)
            for (world, number), chance in flowing.items():
                for (after, result), share in self._explore(world, stage, subject, number).items():
                    if isinstance(result, int):
                        passed[after, result] += chance * share
                        continue
                    roll, against = (result.roll, True) if isinstance(result, Against) else (result, False)
                    for (end, value), p in self._once(after, _value_of, roll).items():
                        passed[end, number - value if against else value] += chance * share * p
            flowing = {}
            for (world, number), chance in passed.items():
                if number > 0:
                    flowing[world, number] = chance
                else:
                    spent[world, 0] += chance
        return spent | flowing

    # Branches

    def _explore(self, world: World, rule: Callable[[Table, *Args], T], *args: *Args) -> Ends[T]:
        """Every state and result that a rule can end with."""
        outer = self._forks, self._depth
        forks: list[list[tuple[Any, float]]] = []
        ends: Ends[T] = {}
        while True:
            self._spend(1)
            self._enter(world)
            self._forks, self._depth = forks, 0
            result = rule(self, *args)
            end, chance = (self._here(), result), 1.0
            for ways in forks:
                chance *= ways[-1][1]
            ends[end] = ends.get(end, 0.0) + chance
            while forks and len(forks[-1]) == 1:
                forks.pop()
            if not forks:
                self._forks, self._depth = outer
                return ends
            forks[-1].pop()

    def _once(self, world: World, rule: Callable[[Table, *Args], T], *args: *Args) -> Ends[T]:
        call = world, rule, args
        if (ends := self._solved.get(call)) is None:
            ends = self._solved[call] = self._explore(world, rule, *args)
        return ends

    def _fork(self, ways: Callable[[], Iterable[tuple[T, float]]]) -> T:
        """The way that this branch takes. `ways` is called only by the first branch to get here."""
        if self._depth == len(self._forks):
            listed = list(ways())
            self._forks.append(listed)
        taken: T = self._forks[self._depth][-1][0]
        self._depth += 1
        return taken

    def _go_on(self, ends: Callable[[], Ends[T]]) -> T:
        world, result = self._fork(lambda: ends().items())
        self._enter(world)
        return result

    def _spend(self, work: int) -> None:
        self._work -= work
        if self._work < 0:
            raise TooLarge

    # Worlds

    def _here(self) -> World:
        if self._world is None:
            state, cast = self.state, self._cast
            changed = [character for who, character in state.characters.items() if character is not cast.get(who)]
            key = _encode((changed, state.tallies, state.slots[:1], state.counters, state.last))
            self._world = self._known.setdefault(key, len(self.worlds))
            if self._world == len(self.worlds):
                self.worlds.append(state.fork())
        return self._world

    def _enter(self, world: World) -> None:
        """In place, since a rule may be holding the state."""
        if world != self._world:
            restored = self.worlds[world].fork()
            for field in State.__struct_fields__:
                setattr(self.state, field, getattr(restored, field))
            self._world = world


def _value_of(table: Table, roll: Roll) -> int:
    return table.roll(roll).value
