"""The Table that imagines one way for things to go, with dice of its own."""

from teban_engine.analysis.imagined import Imagined, Premise
from teban_engine.dice.throw import Die, Outcome
from teban_engine.fight.game import Game
from teban_engine.fight.questions import Roll
from teban_engine.fight.state import State


class Sampling(Imagined):
    def __init__(self, game: Game, state: State, premise: Premise, die: Die) -> None:
        super().__init__(game, state.fork(), premise)
        self.die = die
        self.thrown = 0

    def imagine_roll(self, roll: Roll) -> Outcome:
        self.thrown += roll.dice.count
        return roll.dice.throw(self.die)

    def free_die(self, *, unseen: bool = False) -> Die:
        def die(sides: int) -> int:
            recorded = self.recorded()
            return recorded.value if isinstance(recorded, Outcome) else self.die(sides)

        return die
