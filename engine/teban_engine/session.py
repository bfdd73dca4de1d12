"""One seat's hold on a fight: it takes lines, and keeps up with other seats."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from teban_engine import limits
from teban_engine.commands import actions, permissions, requests
from teban_engine.commands.actions import Done
from teban_engine.commands.declare import Report
from teban_engine.commands.parser import Call
from teban_engine.commands.scope import Scope
from teban_engine.dice.throw import random_die
from teban_engine.fight.play import Sitting
from teban_engine.fight.questions import Question, Roll
from teban_engine.fight.seat import GM, SPECTATOR, Seat
from teban_engine.journal.errors import Overtaken
from teban_engine.journal.history import History, Moment
from teban_engine.journal.lines import Input
from teban_engine.rules import game_called
from teban_engine.seating import has_changed_hands, seat_called
from teban_engine.views.fight import View
from teban_engine.views.secrecy import confided_to, is_noticed, seen_turn
from teban_engine.wording.lexicon import Lexicon
from teban_engine.wording.message import Mention, Message, Refusal
from teban_engine.wording.typed import printable

Waits = Callable[[Question], bool]


def never(question: Question) -> bool:
    return False


def for_rolls(question: Question) -> bool:
    return isinstance(question, Roll)


def always(question: Question) -> bool:
    return True


class Reply(NamedTuple):
    report: Report | None = None
    warning: Message | None = None  # why the action stopped short of an answer that it was given


class Session:
    def __init__(self, history: History, words: Lexicon, seat: Seat = GM, seed: int | None = None) -> None:
        self.history = history
        self.game = game_called(history.header.rules)
        self.words = words.including(self.game.folder)
        self.seat = seat
        self.now = history.moment(history.head)
        self._lines_seen = len(history.file.lines)
        self._dice = random_die(seed), random_die(None if seed is None else f"unseen {seed}")

    @classmethod
    def open(
        cls, path: Path, words: Lexicon, *, rules: str | None = None, seat: str | None = None, seed: int | None = None
    ) -> "Session":
        """With `rules`, the GM's seat creates the fight if it is new."""
        history = History.open_or_create(path, rules) if rules and seat is None else History.open(path)
        if rules and rules != history.header.rules:
            raise Refusal("other-game", path=str(path), rules=history.header.rules)
        session = cls(history, words, seed=seed)
        if seat is not None:
            session.seat = seat_called(seat, session.scope())
        return session

    def view(self, moment: Moment | None = None) -> View:
        return View(self.game, moment or self.now, self.seat, self.words)

    def scope(self, pasted: str = "") -> Scope:
        return Scope(self.game, self.now.state, self.seat, self.words, pasted)

    def follow(self) -> bool:
        """Catch up with other seats, and say whether they did anything."""
        self.history.file.read_on()
        if has_changed_hands(self.history, self.seat, self._lines_seen):
            self.seat = SPECTATOR
        self._lines_seen = len(self.history.file.lines)
        if self.history.head == self.now.number:
            return False
        self.now = self.history.moment(self.history.head)
        return True

    def submit(self, line: str, waits: Waits = never, *, pasted: str = "") -> Reply:
        """Carry out a line and save it, or refuse it and write nothing."""
        attempt = partial(self._attempt, _clean(line), waits, pasted, self.now)
        try:
            return attempt()
        except Overtaken:  # nobody has seen what the line came to, so it can be played afresh
            return attempt()

    def _attempt(self, line: str, waits: Waits, pasted: str, seen: Moment) -> Reply:
        with self.history.file.locked():
            self.follow()
            scope = self.scope(pasted)
            call = permissions.permitted_call(line, scope)
            if call.command.mode != "query":
                self._check_not_stale(call, seen)
                return self._carry_out(line, call, scope, waits)
        return Reply(call.command.run(replace(scope, subject=None), **call.args))

    def preview(self, line: str, *, pasted: str = "") -> Done:
        """What a line would do up to its first question. Nothing is saved."""
        line, scope = _clean(line), self.scope(pasted)
        call = permissions.permitted_call(line, scope)
        if call.command.mode == "query":
            return Done(line, call, self.now.input, self.now.state)
        loaded = Sitting(self.words, lambda sides: 1, lambda sides: 1, always, partial(permissions.check_answer, scope))
        return actions.perform(self.history, self.now, line, call, scope, loaded)

    def _carry_out(self, line: str, call: Call, scope: Scope, waits: Waits) -> Reply:
        verb, warning = call.command.verb, None
        if verb == "undo":
            self._undo()
        elif verb == "redo":
            self.history.redo()
        elif verb == "accept" and requests.asks_for_undo(self.now, call, scope):
            self._undo()  # the request
            self._undo()
        else:
            sitting = Sitting(self.words, *self._dice, waits, partial(permissions.check_answer, scope))
            done = actions.perform(self.history, self.now, line, call, scope, sitting)
            self.history.append(self._input(done, scope.pasted), done.state)
            warning = done.warning
        self.now = self.history.moment(self.history.head)
        return Reply(warning=warning)

    def _undo(self) -> None:
        latest = self.history.input(self.history.head)
        if not self.seat.is_gm and (latest.seat is None or latest.seat.id != self.seat.who):
            raise Refusal("not-your-input")
        self.history.undo(self._player)

    @property
    def _player(self) -> Mention | None:
        return self.now.state.characters[self.seat.who].mention if self.seat.who else None

    def _input(self, done: Done, pasted: str) -> Input:
        before, progress = self.now, done.progress
        verb = done.call.command.verb
        answered = before.question if done.action and not progress.aside else None
        noticed = is_noticed(verb, answered, progress.events, before.state, done.state, secret=done.secret)
        noticed = noticed or not self.seat.is_gm
        events = progress.events
        if verb == "roll" and self.seat.who:
            events = [confided_to(self.seat.who, event) for event in events]
        return Input(
            step=before.input.step + 1,
            public_step=before.input.public_step + noticed,
            parent=before.number,
            time=int(time.time()),
            line=done.line,
            verb=verb,
            round=done.state.round,
            seat=self._player,
            action=done.action,
            secret=done.secret,
            pasted=pasted if progress.question else "",
            answers=progress.answers,
            events=events,
            question=progress.question,
            ahead=progress.ahead,
            aside=progress.aside,
        )

    def _check_not_stale(self, call: Call, seen: Moment) -> None:
        """Refuse a line that was meant for a turn, a question or an input that another seat has since moved past."""
        now, verb = self.now, call.command.verb
        if seen.number == now.number:
            return
        if verb in ("next", "delay"):
            stale = seen_turn(seen.state, self.seat) != seen_turn(now.state, self.seat)
        elif verb in ("answer", "cancel"):
            may_mean_old = not call.answers or (seen.question is not None and seen.question.name in call.answers)
            stale = may_mean_old and _question_at(self.history, seen) != _question_at(self.history, now)
        elif verb in ("accept", "decline"):
            stale = now.state.requests[: len(seen.state.requests)] != seen.state.requests
        else:
            stale = verb in ("undo", "redo")
        if stale:
            raise Refusal("stale")


def _clean(line: str) -> str:
    if len(line) > limits.LINE_LENGTH:
        raise Refusal("line-too-long", limit=limits.LINE_LENGTH)
    return printable(line.strip())


def _question_at(history: History, moment: Moment) -> int:
    """The line that asked the open question."""
    return next((number for number, input in history.back_from(moment.number) if _moves_on(input)), 0)


def _moves_on(input: Input) -> bool:
    """A note does not, and nor does an answer left for a later question."""
    return not input.aside and bool(input.answers or not input.action or input.question is None)
