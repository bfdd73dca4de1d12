"""Tables for play that never happens: they keep no log, and wait for nobody."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple

from teban_engine.analysis.situation import Transcript
from teban_engine.dice.pool import Pool
from teban_engine.dice.throw import Outcome
from teban_engine.fight.character import Character
from teban_engine.fight.events import Counted, Event, Judged
from teban_engine.fight.game import Game
from teban_engine.fight.play import AUTOMATIC, Ahead, Answer, Play, Sitting
from teban_engine.fight.questions import Choice, Question, Roll
from teban_engine.fight.seat import GM, Seat
from teban_engine.fight.state import State, Verdict
from teban_engine.fight.table import Table
from teban_engine.wording.lexicon import Lexicon
from teban_engine.wording.message import Refusal
from teban_engine.wording.typed import fold

CHECK = "roll"  # the name that every game asks a check by


class Premise(NamedTuple):
    """What is taken as given."""

    words: Lexicon
    ahead: Ahead
    record: Transcript = ()
    seat: Seat = GM
    watched: int | None = None  # whose fate is asked about
    tested: int | None = None  # whose check is asked about; None for anybody's


class Imagined(Table):
    """Answers from the record, then from the line, and then in its own way.

    How many answers have been used is counted in the state, so that a state is all there is to know of a branch.
    """

    keeps_records = False

    def __init__(self, game: Game, state: State, premise: Premise) -> None:
        super().__init__(game, state)
        self.premise = premise
        self.state.last = None
        self._is_gm = premise.seat.is_gm
        self._fits: set[tuple[str, int, int]] = set()
        self._choices: set[str] = set()  # the names of those that were given an answer
        self._misfits: dict[tuple[str, int, int], Refusal] = {}

    def __getitem__(self, who: int) -> Character:
        """Stopping at the first look at a closed sheet means that nothing on it can show, even in a refusal."""
        character = self.state.characters[who]
        if self._is_gm or (self.premise.seat.sees(character) and self.premise.seat.knows(character)):
            return character
        raise Refusal("odds.secret")

    @abstractmethod
    def imagine_roll(self, roll: Roll) -> Outcome: ...

    def imagine_choice(self, choice: Choice) -> str:
        return choice.legal[0]

    def answer_roll(self, roll: Roll) -> Outcome:
        given = self.given(roll)
        return given if isinstance(given, Outcome) else self.imagine_roll(roll)

    def answer_choice(self, choice: Choice) -> str:
        given = self.given(choice)
        return given if isinstance(given, str) else self.imagine_choice(choice)

    def roll(self, roll: Roll) -> Outcome:
        dice = roll.dice
        outcome = self.answer_roll(roll) if dice.count else dice.throw(self.free_die())
        if roll.name == CHECK and outcome.grade:
            self.judge(roll.who, Verdict(CHECK, outcome.grade, outcome.value if isinstance(dice, Pool) else None))
        return outcome

    def judge(self, who: int, verdict: Verdict) -> None:
        if verdict.name == CHECK and self.premise.tested in (None, who):
            self.emit(Judged(self[who].mention, verdict))

    def in_turn(self, group: Sequence[int]) -> Sequence[int]:
        """Somebody later matters only if they have a hold on the one who is watched."""
        watched = self.premise.watched
        if len(group) == 1 or watched is None or watched not in group:
            return group
        concerned = {watched, *(effect.other for effect in self[watched].effects)}
        return group[: 1 + max(place for place, who in enumerate(group) if who in concerned)]

    def narrate(self, event: Callable[[], Event]) -> None:
        pass

    def tell(self, *cast: object, **facts: object) -> None:
        pass

    def count_harm(self, who: int, amount: int, by: int | None, cause: str = "") -> None:
        pass

    def remember(self, key: str, value: object) -> None:
        """No later command will ask."""

    def may_be_given(self, roll: Roll, state: State) -> bool:
        return roll.name in self.premise.ahead or state.counters.get("recorded", 0) < len(self.premise.record)

    def given(self, question: Question) -> Answer | None:
        if self.premise.record and (recorded := self.recorded()) is not None:
            fits = isinstance(recorded, Outcome) if isinstance(question, Roll) else recorded in question.legal
            if not fits:
                raise Refusal("action-changed")
            return recorded
        texts = self.premise.ahead.get(question.name)
        if not texts or (used := self.state.counters.get(f"given:{question.name}", 0)) == len(texts):
            return None
        self.emit(Counted(f"given:{question.name}", used + 1))
        text, place = texts[used], (question.name, used, question.who)
        if isinstance(question, Choice):
            self._choices.add(question.name)
        if fold(text) in AUTOMATIC:
            return None
        try:
            answer = question.dice.read(text) if isinstance(question, Roll) else self._pick(question, text)
        except Refusal as misfit:
            self._misfits.setdefault(place, misfit)
            return None
        self._fits.add(place)
        return answer

    def recorded(self) -> Answer | None:
        record = self.premise.record
        for place in range(self.state.counters.get("recorded", 0), len(record)):
            self.emit(Counted("recorded", place + 1))
            entry = record[place]
            if not isinstance(entry, list):
                return entry
            for correction in entry:
                self.emit(correction)
        return None

    def refuse_misfits(self) -> None:
        """Refuse an answer that fits on no branch. One that fits on some, as a dodge does, gives way on the rest."""
        for place, misfit in self._misfits.items():
            if place[0] in self._choices and place[2] == self.premise.watched and place not in self._fits:
                raise misfit
        for place, misfit in self._misfits.items():  # a counterattack may have taken an answer meant for another
            if not any(fit[:2] == place[:2] for fit in self._fits):
                raise misfit

    def _pick(self, choice: Choice, text: str) -> str:
        """Read an option just as play would."""
        sitting = Sitting(self.premise.words, self.free_die(), self.free_die(), lambda _: False, lambda *_: None)
        return Play(self.game, self.state, sitting, {choice.name: [text]}).answer_choice(choice)
