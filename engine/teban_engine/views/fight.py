"""A fight as one seat sees it. Everything here is built up from what the seat may know; nothing is cut out later."""

from collections.abc import Sequence
from functools import cached_property

from teban_engine.dice.percentile import Percentile
from teban_engine.dice.pool import Pool
from teban_engine.fight.display import Alert, Board
from teban_engine.fight.game import Game
from teban_engine.fight.questions import Choice, Question
from teban_engine.fight.seat import Seat
from teban_engine.fight.state import Request, Slot, Verdict
from teban_engine.journal.history import Moment
from teban_engine.views.character import CharacterView
from teban_engine.views.secrecy import seen_slots
from teban_engine.wording.lexicon import Lexicon


class View:
    def __init__(self, game: Game, moment: Moment, seat: Seat, words: Lexicon) -> None:
        self.game, self.seat, self.words = game, seat, words
        self.moment = moment
        self._state = moment.state
        self.title = moment.state.title
        self.round = moment.state.round
        self.step = moment.input.step if seat.is_gm else moment.input.public_step

    @cached_property
    def ids(self) -> list[int]:
        """The characters in sight, in order of joining."""
        return [who for who, character in self._state.characters.items() if self.seat.sees(character)]

    @cached_property
    def by_handle(self) -> dict[str, int]:
        return {self._state.characters[who].handle: who for who in self.ids}

    @property
    def sides(self) -> set[str]:
        return {self._state.characters[who].side for who in self.ids}

    @property
    def sides_standing(self) -> int:
        cast = map(self._state.characters.__getitem__, self.ids)
        standing = (character.side for character in cast if not self.game.sheets.is_down(character))
        if (first := next(standing, None)) is None:
            return 0
        return 2 if any(side != first for side in standing) else 1  # without looking at the rest of a crowd

    def character(self, who: int) -> CharacterView:
        return CharacterView(self.game, self._state, self._state.characters[who], self.seat, self.words)

    @cached_property
    def slots(self) -> Sequence[Slot]:
        return seen_slots(self._state, self.seat)

    @property
    def phase(self) -> str | None:
        return self.slots[0].phase if self.slots else None

    @property
    def actor(self) -> int | None:
        return self.slots[0].owner if self.slots else None

    @property
    def order(self) -> list[int]:
        return [slot.owner for slot in self.slots if slot.owner is not None]

    @cached_property
    def roster(self) -> list[int]:
        """The characters in sight, in the order of this round's main phase, and then those without a slot."""
        slots = (*self._state.passed, *self._state.slots)
        placed = [slot.owner for slot in slots if slot.phase == "main" or slot.delayed]
        in_sight = set(self.ids)
        return [who for who in dict.fromkeys((*placed, *self.ids)) if who in in_sight]

    @property
    def asked(self) -> int | None:
        """Whom the table is waiting for."""
        question = self.moment.question
        if question is None or not self.seat.sees(self._state.characters[question.who]):
            return None
        return question.who if self.seat.is_gm or not self.moment.input.secret else None

    @property
    def question_name(self) -> str | None:
        return self.moment.question.name if self.moment.question and self.asked is not None else None

    @property
    def question(self) -> Question | None:
        """The open question in full, if this seat may know its numbers."""
        known = self.asked is not None and self.seat.knows(self._state.characters[self.asked])
        return self.moment.question if known else None

    @property
    def last(self) -> Verdict | None:
        return self._state.last if self.seat.is_gm else self._state.last_public

    @property
    def requests(self) -> Sequence[Request]:
        return [request for request in self._state.requests if self.seat.controls(request.who)]

    @property
    def alerts(self) -> list[Alert]:
        characters = self._state.characters
        alerts = self.game.display.alerts(self._state) if self.game.display.alerts else ()
        return [a for a in alerts if self.seat.sees(characters[a.who]) and self.seat.knows(characters[a.who])]

    @property
    def board(self) -> Board:
        views = map(self.character, self.roster)
        return self.game.display.board(self._state, [view.sheet for view in views if view.sheet is not None])

    def house_rule(self, key: str) -> str:
        return self.game.house_rule(self._state, key)

    def name(self, who: int) -> str:
        return self._state.characters[who].name

    def json(self) -> dict[str, object]:
        last = self.last
        return {
            "rules": self.game.id,
            "step": self.step,
            "round": self.round,
            "phase": self.phase,
            "actor": None if self.actor is None else self.name(self.actor),
            "order": [self.name(who) for who in self.order],
            "pending": self._pending(),
            "last": last,
            "characters": {self.name(who): self.character(who).json() for who in self.ids},
            "title": self.title,
            "house_rules": {key: self.house_rule(key) for key in self.game.all_house_rules},
            "alerts": [{"who": self.name(alert.who), "next_is_fatal": alert.stops_next} for alert in self.alerts],
            "requests": [{"who": self.name(request.who), "line": request.line} for request in self.requests],
        }

    def _pending(self) -> dict[str, object] | None:
        if self.asked is None:
            return None
        pending: dict[str, object] = {"name": self.question_name, "who": self.name(self.asked)}
        question = self.question
        if question is None:
            return pending
        if isinstance(question, Choice):
            return pending | {"options": question.legal}
        dice = question.dice
        if isinstance(dice, Pool):
            return pending | {"pool": dice.size, "difficulty": dice.difficulty}
        if isinstance(dice, Percentile):
            veiled = self.seat.is_kept_from(question)
            return pending | {"dice": "1d100"} | ({} if veiled else {"target": dice.target})
        return pending | {"dice": str(dice)}
