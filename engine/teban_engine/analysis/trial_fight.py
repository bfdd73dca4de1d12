"""Playing the rest of one fight, with the game's own `tactics` for both sides."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from teban_engine.analysis.hypothetical import Assumptions
from teban_engine.analysis.sampling import SamplingTable
from teban_engine.analysis.situation import Situation
from teban_engine.dice.throw import Die
from teban_engine.fight import rounds
from teban_engine.fight.character import Character
from teban_engine.fight.questions import Choice
from teban_engine.fight.state import State
from teban_engine.games.registry import tactics_of
from teban_engine.wording.message import Refusal

STALEMATE_ROUNDS = 30  # In these, the health of those present has reached no new low.
LONGEST_FIGHT = 200
_AFTERMATH_ROUNDS = 2


class Ending(NamedTuple):
    winner: str  # It is `pc`, `npc` or `draw`.
    rounds: int
    state: State


class TrialFight(SamplingTable):
    shows_options = True  # Tactics compare the rolls that options lead to.

    def __init__(self, situation: Situation, die: Die) -> None:
        super().__init__(situation.game, situation.state, Assumptions(situation.words), die)
        self._situation = situation
        self._tactics = tactics_of(self.game)

    def imagine_choice(self, choice: Choice) -> str:
        return self._tactics.choose(self, choice)

    def play_out(self) -> Ending:
        self.finish_open_action()
        if not self.state.round:
            rounds.settle(self)
        first = self.state.round
        winner = self._fight(first + LONGEST_FIGHT)
        last = self.state.round
        characters = self.state.characters
        while self.state.round <= last + _AFTERMATH_ROUNDS and any(map(self._tactics.in_danger, characters.values())):
            self._take_turn([])
        return Ending(winner, last - first + 1, self.state)

    def finish_open_action(self) -> None:
        if (action := self._situation.action) is None:
            return
        plain, self.state = self.assumed, action.before.fork()
        self.assume(Assumptions(plain.words, action.transcript.ahead, action.transcript))
        action.call(self._situation.game).run(self)
        self.assume(plain)
        self.seat, self.forced, self.secret = plain.seat, False, False

    def _fight(self, last_round: int) -> str:
        state, lowest = self.state, self._health()
        round = lowest_in = state.round
        while True:
            standing = [c for c in state.characters.values() if not (c.effects and self._tactics.is_out(c))]
            sides = {character.side for character in standing}
            if len(sides) < 2:
                return sides.pop() if sides else "draw"
            if state.round != round:
                round = state.round
                if (health := self._health()) < lowest:
                    lowest, lowest_in = health, round
                if round >= min(last_round, lowest_in + STALEMATE_ROUNDS):
                    return "draw"
            side = None if state.actor is None else self[state.actor].side
            self._take_turn([character for character in standing if character.side != side])

    def _take_turn(self, foes: Sequence[Character]) -> None:
        actor = self.state.actor
        if actor is None or not self._tactics.is_out(self[actor]):
            with suppress(Refusal):  # What the rules forbid, such as a second action, is left undone.
                self._tactics.take_turn(self, foes, partial(self._pick_target, foes))
        rounds.advance(self)

    def _pick_target(self, foes: Sequence[Character]) -> int:
        """PCs gang up on the foe nearest to falling. NPCs pick at random."""
        standing = [self[foe.id] for foe in foes if not self._tactics.is_out(self[foe.id])]
        if standing[0].side == "npc":
            health = [self.game.display.gauge(foe).left for foe in standing]
            least = min(health)
            standing = [foe for foe, left in zip(standing, health, strict=True) if left == least]
        return standing[self.die(len(standing)) - 1].id

    def _health(self) -> int:
        return sum(self.game.display.gauge(character).left for character in self.state.characters.values())
