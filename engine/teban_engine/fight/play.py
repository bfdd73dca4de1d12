"""The Table of real play: it answers from the record, then from the line, then by the dice, or stops to wait."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec import Struct

from teban_engine import limits
from teban_engine.dice.throw import Die, Outcome
from teban_engine.fight.events import Event, evolve
from teban_engine.fight.game import Game
from teban_engine.fight.questions import Choice, Question, Roll
from teban_engine.fight.state import State
from teban_engine.fight.table import Table
from teban_engine.wording.lexicon import Lexicon
from teban_engine.wording.message import Message, Refusal
from teban_engine.wording.typed import fold

AUTOMATIC = ("auto", "おまかせ")

Answer = Outcome | str
Ahead = dict[str, list[str]]


class Progress(Struct, kw_only=True, omit_defaults=True):
    """What one input did. An aside is a note or a correction, which leaves the open action where it was."""

    answers: list[Answer] = []
    events: list[Event] = []
    question: Question | None = None  # where it stopped
    ahead: Ahead = {}  # answers given in advance and not needed yet
    aside: bool = False


class Sitting(NamedTuple):
    """The people and dice at the table."""

    words: Lexicon
    die: Die
    unseen_die: Die  # for what is hidden, so that seeded dice tell players nothing of it
    waits: Callable[[Question], bool]  # whether an unanswered question is put to someone
    permit: Callable[[Question, str], None]  # refuses an answer that is not this seat's to give


class _Waiting(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


class Play(Table):
    """Runs an action from its start. `past` is what earlier inputs did to it, and must come out the same again."""

    shows_options = True

    def __init__(self, game: Game, state: State, sitting: Sitting, given: Ahead, past: Sequence[Progress] = ()) -> None:
        super().__init__(game, state)
        self.warning: Message | None = None
        self._sitting = sitting
        self._past = deque(past)
        self._recorded = deque(past[0].answers if past else ())
        carried = past[-1].ahead if past else {}
        self._ahead = {name: deque(texts) for name, texts in (carried | given).items()}
        self._given_now = set(given)
        self._answers: list[Answer] = []
        self._events: list[Event] = []
        self._program_rolled = False
        self._dice_thrown = 0

    def run(self, rule: Callable[[Table], None]) -> Progress:
        try:
            rule(self)
        except _Waiting as waiting:
            ahead = {name: list(texts) for name, texts in self._ahead.items() if texts}
            return Progress(answers=self._answers, events=self._events, question=waiting.question, ahead=ahead)
        except Refusal:
            if not self._past:
                raise
        if self._past:
            raise Refusal("action-changed")
        return Progress(answers=self._answers, events=self._events)

    def emit(self, event: Event) -> None:
        event.apply(self.state)
        self._events.append(event)

    def free_die(self, *, unseen: bool = False) -> Die:
        def die(sides: int) -> int:
            if self._past:
                recorded = self._recorded.popleft() if self._recorded else None
                if not isinstance(recorded, Outcome):
                    raise Refusal("action-changed")
                return recorded.value
            self._count_dice(1)
            face = (self._sitting.unseen_die if unseen else self._sitting.die)(sides)
            self._answers.append(Outcome(face))
            return face

        return die

    def answer_roll(self, roll: Roll) -> Outcome:
        answer = self._recorded_answer(roll) or self._new_answer(roll)
        if not isinstance(answer, Outcome):
            raise Refusal("action-changed")
        return answer

    def answer_choice(self, choice: Choice) -> str:
        answer = self._recorded_answer(choice) or self._new_answer(choice)
        if not isinstance(answer, str) or answer not in choice.legal:
            raise Refusal("action-changed")
        return answer

    def _recorded_answer(self, question: Question) -> Answer | None:
        while self._past and not self._recorded:
            stopped = self._past.popleft()
            if stopped.aside:
                evolve(self.state, stopped.events)
            elif (stopped.events, stopped.question) != (self._events, question):
                raise Refusal("action-changed")
            self._events = []
            self._recorded = deque(self._past[0].answers if self._past and not self._past[0].aside else ())
        return self._recorded.popleft() if self._recorded else None

    def _new_answer(self, question: Question) -> Answer:
        answer: Answer
        texts = self._ahead.get(question.name)
        if texts:
            answer = self._given_answer(question, texts.popleft())
        elif (isinstance(question, Roll) or len(question.legal) > 1) and self._sitting.waits(question):
            raise _Waiting(question)
        else:
            answer = self._automatic_answer(question)
        self._answers.append(answer)
        return answer

    def _given_answer(self, question: Question, text: str) -> Answer:
        given_now = question.name in self._given_now
        try:
            if given_now:
                self._sitting.permit(question, text)
            if fold(text) in AUTOMATIC:
                return self._automatic_answer(question)
            return question.dice.read(text) if isinstance(question, Roll) else self._pick(question, text)
        except Refusal as misfit:
            if given_now and not self._program_rolled:
                raise
            # Refusing now would throw away dice that the program has rolled, and let them be rolled again.
            self.warning = misfit.message
            raise _Waiting(question) from None

    def _automatic_answer(self, question: Question) -> Answer:
        if isinstance(question, Choice):
            return question.legal[0]
        self._program_rolled = True
        self._count_dice(question.dice.count)
        unseen = self.secret or self[question.who].hidden
        return question.dice.throw(self._sitting.unseen_die if unseen else self._sitting.die)

    def _count_dice(self, count: int) -> None:
        self._dice_thrown += count
        if self._dice_thrown > limits.DICE_IN_AN_INPUT:
            raise Refusal("too-many-dice-in-all", limit=limits.DICE_IN_AN_INPUT)

    def _pick(self, choice: Choice, text: str) -> str:
        options = {option.id: option for option in choice.options}
        typed = fold(text)
        cast = [option for option in choice.options if option.handle]
        meant = [o.id for o in cast if o.handle == typed.removeprefix("#")]
        meant = meant or [o.id for o in cast if typed and fold(o.id).startswith(typed)]
        id = self._sitting.words.find(text, options) or (meant[0] if len(meant) == 1 else None)
        if id is None:
            raise self._sitting.words.unknown(text, choice.legal, choice.name)
        if barred := options[id].barred:
            raise Refusal(barred.key, **barred.facts)
        if options[id].needs_leave:
            self._sitting.permit(choice, id)
        return id
