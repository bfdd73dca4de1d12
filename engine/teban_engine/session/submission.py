"""One intent on its way in, with all that a command may need in order to carry it out."""

import os
from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from teban_engine.analysis.situation import OpenAction
from teban_engine.commands.registry import rule_commands
from teban_engine.dice.throw import Die
from teban_engine.fight.answers import Advance, advances
from teban_engine.fight.events import evolve
from teban_engine.fight.intent import Intent
from teban_engine.fight.play import Play, PlaySetup, Progress, Waits
from teban_engine.fight.questions import Question
from teban_engine.fight.seat import Seat
from teban_engine.fight.state import State
from teban_engine.fight.table import Table
from teban_engine.games.contract import Game
from teban_engine.journal.history import History, Moment
from teban_engine.language.call import Call
from teban_engine.language.declare import Commands
from teban_engine.language.parser import CommandsByVerb
from teban_engine.language.scope import Scope
from teban_engine.session.open_action import open_action
from teban_engine.session.outcomes import Outcome, Played
from teban_engine.wording.message import Refusal


class Submission(Struct, frozen=True):
    history: History
    now: Moment
    commands: CommandsByVerb
    scope: Scope  # It holds only what the seat may see.
    intent: Intent
    die: Die
    unseen_die: Die
    waits: Waits

    @property
    def game(self) -> Game:
        return self.history.game

    @property
    def seat(self) -> Seat:
        return self.scope.seat

    @property
    def visible_questions(self) -> list[Question]:
        """To a player, a question that they cannot see is not there."""
        if self.now.input.secret and not self.seat.is_gm:
            return []
        return [question for question in self.now.questions if question.who in self.scope.state.characters]

    def carry_out(self) -> Outcome:
        command = self.commands[self.intent.verb]
        if command.verb in rule_commands(self.game):
            return self.play(self.intent)
        outcome: Outcome = command.handler(self, **command.arguments_for(self.intent, self.game))
        return outcome

    def play(self, intent: Intent, first: Callable[[Table], None] = lambda table: None) -> Played:
        """Open a new action, or make an aside to the open one."""
        call = Call.of(rule_commands(self.game)[intent.verb], intent, self.seat, self.game)

        def rule(table: Table) -> None:
            first(table)
            call.run(table)

        if call.command.is_aside:
            return replace(self.aside(rule), intent=intent)
        if self.now.questions:
            is_theirs = any(self.seat.controls(question.who) for question in self.visible_questions)
            raise Refusal("question-open" if is_theirs else "wait-for-gm")
        return replace(self.run(rule, advances(intent.answers, self.seat.who)), intent=intent)

    def aside(self, rule: Callable[[Table], None]) -> Played:
        played, now = self.run(rule), self.now
        if not now.questions:
            return played
        progress = replace(played.progress, questions=now.questions, ahead=now.input.ahead)
        return replace(played, progress=progress, action=now.action, is_aside=True, secret=now.input.secret)

    def run(self, rule: Callable[[Table], None], given: Sequence[Advance] = ()) -> Played:
        table = Play(self.game, self.now.state.fork(), self._setup(self.waits), given)
        progress = table.run(rule)
        return self._played(table, progress, self._after(progress) if progress.questions else table.state)

    def resume(self, given: Sequence[Advance], extras: Sequence[str], waits: Waits) -> Played:
        """Run the open action again from its start, on its recorded answers and then on the new ones."""
        action: OpenAction = open_action(self.history, self.now, self.commands, self.scope.words)
        table = Play(self.game, action.before.fork(), self._setup(waits), given, action.transcript, extras)
        progress = table.run(action.call(self.game).run)
        played = self._played(table, progress, self._after(progress))
        return replace(played, action=self.now.action, secret=action.secret)

    def _setup(self, waits: Waits) -> PlaySetup:
        return PlaySetup(self.seat, self.scope.words, self.die, self.unseen_die, waits, os.urandom(6).hex())

    def _after(self, progress: Progress) -> State:
        """The table's own state may have run ahead of the events that are saved, or lack an aside's."""
        state = self.now.state.fork()
        evolve(state, progress.events)
        return state

    def _played(self, table: Play, progress: Progress, state: State) -> Played:
        deadlines = tuple(table.deadlines)
        return Played(self.intent, progress, state, secret=table.secret, warning=table.warning, deadlines=deadlines)


SessionCommands = Commands[Submission, Outcome]
