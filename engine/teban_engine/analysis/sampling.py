"""The Table that imagines one way for things to go, with dice of its own."""

from teban_engine.analysis.hypothetical import Assumptions, HypotheticalTable
from teban_engine.dice.throw import Die, Outcome
from teban_engine.fight.answers import NOBODY, Thrown
from teban_engine.fight.questions import Roll
from teban_engine.fight.rules import Rules
from teban_engine.fight.state import State
from teban_engine.fight.table import Table


class SamplingTable(HypotheticalTable):
    def __init__(self, game: Rules[Table], state: State, assumed: Assumptions, die: Die) -> None:
        super().__init__(game, state.fork(), assumed)
        self.die = die
        self.thrown = 0

    def imagine_roll(self, roll: Roll) -> Outcome:
        self.thrown += roll.dice.count
        return roll.dice.throw(self.die)

    def free_die(self, *, unseen: bool = False) -> Die:
        def die(sides: int) -> int:
            recorded = self.recorded(NOBODY, Thrown)
            return recorded.fall.faces[0] if isinstance(recorded, Thrown) else self.die(sides)

        return die
