"""One terminal's place at a fight: its session, what it has selected, and who it waits for."""

import re
import time
from functools import cache
from itertools import islice
from typing import NamedTuple

from teban_engine.commands.declare import Command
from teban_engine.commands.form import Filled, Form
from teban_engine.commands.tokens import quote
from teban_engine.fight.display import Offer
from teban_engine.fight.events import Told
from teban_engine.fight.questions import Question, Roll
from teban_engine.fight.seat import GM, Seat
from teban_engine.journal.lines import Input
from teban_engine.journal.presence import present
from teban_engine.session import Session, Waits
from teban_engine.views import rolls
from teban_engine.views.character import CharacterView
from teban_engine.views.fight import View
from teban_engine.views.story import Storyteller
from teban_engine.wording.message import Refusal, Restriction

_ROLL_CALL_SECONDS = 0.5
_GUESSES = 16
# Refusals that no other way of filling in the form would avoid.
HOPELESS = [f"refuse.{key}" for key in ("not-your-turn", "no-action", "unable", "question-open", "wait-for-gm")]


class Prospect(NamedTuple):
    """What a line would lead to: its first roll, or why it cannot be."""

    refusal: Refusal | None = None
    roll: Roll | None = None
    story: str = ""  # what the log would say up to there


class Desk:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.selected: int | None = None
        self.typed_lines: list[str] = []
        self.attacks: dict[int | str, Filled] = {}  # the latest by each attacker, and by each side
        self.trouble = ""  # why the file cannot be followed or written
        self.moved = False  # whether the latest key changed the fight
        self.seats: set[Seat] = set()  # who has the fight open
        self._put_off: tuple[int, list[Offer]] = (0, [])
        self._shown: object = None
        self._next_roll_call = 0.0
        self.view: View = session.view()
        self._actor: int | None = None
        self.look_again()

    def look_again(self) -> None:
        """Call after anything that may have changed the fight or the language."""
        self.moved |= self.view.moment is not self.session.now
        view = self.view = self.session.view()
        if view.seat.is_gm and view.actor not in (None, self._actor):
            self.selected = view.actor
        self._actor = view.actor
        if self.selected not in view.ids:
            self.selected = view.seat.who if view.seat.who in view.ids else next(iter(view.roster), None)

    def notice_changes(self) -> bool:
        """Whether somebody has come or gone, or the file has begun to give trouble."""
        if self.view.seat.is_gm and time.monotonic() >= self._next_roll_call:
            self.seats = present(self.session.history.file.path) - {GM}
            self._next_roll_call = time.monotonic() + _ROLL_CALL_SECONDS
        before, self._shown = self._shown, (self.seats, self.trouble)
        return before != self._shown

    @property
    def opening(self) -> Input:
        """The input that began the latest action."""
        return self.session.history.input(self.session.now.action)

    @property
    def call(self) -> object:
        """What this seat is wanted for, if anything. A bell rings when it changes."""
        view = self.view
        if view.seat.is_gm:
            return view.requests[-1] if view.requests else self.is_asked and not self.is_another_seats_question
        own_turn = view.seat.who is not None and view.actor == view.seat.who
        return view.question if self.is_asked else own_turn and (view.round, view.phase)

    @property
    def is_another_seats_question(self) -> bool:
        return any(seat.who is not None and seat.who == self.view.asked for seat in self.seats)

    @property
    def is_asked(self) -> bool:
        """Whether the open question is this seat's to answer."""
        return self.view.question is not None and self.view.seat.controls(self.view.asked)

    @property
    def subject(self) -> int | None:
        """Whom a key acts for: a player's own character, or the one that the GM has selected."""
        return self.view.seat.who if self.view.seat.who in self.view.ids else self.selected

    def handle(self, who: int) -> str:
        return f"#{self.view.character(who).handle}"

    def character_at(self, handle: str) -> CharacterView | None:
        who = self.view.by_handle.get(handle.removeprefix("#"))
        return None if who is None else self.view.character(who)

    def readable(self, line: str) -> str:
        """A form's line for people to read: with names for handles, and its verb in this seat's language."""

        def named(handle: re.Match[str]) -> str:
            character = self.character_at(handle[0])
            return quote(character.name) if character else handle[0]

        verb, _, rest = re.sub(r"(?<=[ ,=])#h?\d+(?=[ ,]|$)", named, line).partition(" ")
        words = self.session.words
        return f"{words.name(verb, 'verb') if words.language == 'ja' else verb} {rest}".strip()

    def waits_for_people(self, typing_for: int | None = None) -> Waits:
        """Stop only for somebody who rolls real dice, or who has a seat of their own."""
        session, path = self.session, self.session.history.file.path
        seated = cache(lambda: {seat.who for seat in present(path)})

        def waits(question: Question) -> bool:
            if not session.seat.controls(question.who):
                return True
            character = session.now.state.characters.get(question.who)
            by_hand = character is not None and character.rolls_by_hand
            return by_hand or question.who == typing_for or (session.seat.is_gm and question.who in seated())

        return waits

    def prospect(self, line: str) -> Prospect:
        try:
            done = self.session.preview(line)
        except Refusal as refusal:
            return Prospect(refusal)
        seat, question = self.session.seat, done.progress.question
        roll = question if isinstance(question, Roll) and seat.knows(done.state.characters[question.who]) else None
        if not seat.is_gm:
            return Prospect(roll=roll)
        told = Storyteller(seat, self.view.words).sentences(e for e in done.progress.events if isinstance(e, Told))
        return Prospect(roll=roll, story=" · ".join(sentence.text for sentence in told))

    def first_legal(self, command: Command, filled: Filled) -> tuple[Filled, Prospect]:
        """The likeliest way to complete a form that the rules allow. If there is none, the likeliest and why not."""
        form, refused = Form(command, self.session.scope()), []
        for guess in islice(form.guesses(filled), _GUESSES):
            if (prospect := self.prospect(form.line(guess))).refusal is None:
                return guess, prospect
            refused.append((guess, prospect))
            if prospect.refusal.message.key in HOPELESS:
                return guess, prospect
        return next((each for each in refused if isinstance(each[1].refusal, Restriction)), refused[0])

    def wanted(self, roll: Roll) -> str:
        return rolls.wanted(roll, self.session.words, veiled=self.view.seat.is_kept_from(roll))

    def origin(self, roll: Roll) -> str:
        return "" if self.view.seat.is_kept_from(roll) else rolls.origin(roll, self.session.words)

    @property
    def follow_up(self) -> Offer | None:
        session = self.session
        if not session.seat.is_gm or session.now.question or not session.now.number:
            return None
        return next(iter(self._follow_ups()), None)

    def take_follow_up(self) -> None:
        """Keep the other offers for after this one, as when two vampires are burned at once."""
        self._put_off = (self.session.now.number, self._follow_ups()[1:])

    def _follow_ups(self) -> list[Offer]:
        session, (since, waiting) = self.session, self._put_off
        events = [event for input in session.history.action_inputs(session.now) for event in input.events]
        return [*waiting * (self.opening.parent == since), *session.game.display.follow_ups(session.now.state, events)]
