"""What the screens of a live fight share: running lines, undo, the command line, and players' requests."""

from collections.abc import Callable
from functools import partial

from teban_engine.fight.display import Offer
from teban_engine.fight.intent import Intent
from teban_engine.fight.play import Waits
from teban_engine.language.declare import AnyCommand
from teban_engine.language.form import Filled
from teban_engine.language.parser import FORCE
from teban_engine.session import control, queries, requests
from teban_engine.session.outcomes import Report
from teban_engine.session.session import WouldKill, always
from teban_engine.views.fight import View
from teban_engine.wording.message import Refusal, Restriction
from teban_tui import keys, plain
from teban_tui.keys import Key
from teban_tui.screens.page import Page
from teban_tui.seat_state import Leave, SeatState
from teban_tui.widgets.command_line import CommandLine
from teban_tui.widgets.lines import Line, paragraph
from teban_tui.widgets.text_field import TextField

UNDO = Key("undo", "u ctrl+z", hinted=True)
IN_A_FIGHT = (
    Key("redo", "U ctrl+y", gm_only=True),
    Key("command", ":", hinted=True),
    Key("palette", "ctrl+p"),
    Key("accept", "y", gm_only=True),
    Key("decline", "N", gm_only=True),
    Key("open-again", "ctrl+r"),
)
_DICE_SEEN = "refuse.dice-seen"
_NEEDS_LEAVE = ("refuse.needs-gm", "refuse.wait-for-gm", _DICE_SEEN)


class FightPage(Page):
    def __init__(self, seated: SeatState) -> None:
        super().__init__()
        self.seated = seated
        self._prompt: CommandLine | None = None
        self._insisting: Callable[[], object] | None = None  # Pressing `!` would do this.

    @property
    def view(self) -> View:
        return self.seated.view

    def heading(self) -> Line:
        return [(plain.headline(self.view), "strong"), (f"  {self.view.title}", "dim")]

    def corner(self) -> Line:
        words, seat = self.words, self.view.seat
        if self.seated.trouble:
            return [(f" {words.text('ui.not-saved')} ", "alarm")]
        if seat.is_gm and self.view.requests:
            return [(f" {words.text('ui.requests-badge', count=len(self.view.requests))} ", "alarm")]
        if seat.is_gm:
            return [(" " + words.text("ui.saved"), "dim")]
        return [(f" [{self.view.name(seat.who) if seat.who in self.view.ids else words.text('ui.spectator')}]", "pc")]

    def run(self, given: str | Intent, waits: Waits = always, *, pasted: str = "", may_kill: bool = False) -> bool:
        """Play a line or an intent, and say whether it was accepted. If it was not, the status line says why."""
        try:
            if self._opens_odds(given):
                return True
            reply = self.seated.submit(given, waits, pasted=pasted, may_kill=may_kill)
        except WouldKill as warning:
            self._insisting = partial(self._insist, given, waits, pasted, None)
            self.teban.status = (f"{self.words.say(warning.message)} {self.words.text('ui.can-confirm')}", "alarm")
            return False
        except Refusal as refusal:
            self.teban.catch_up()
            wanted = control.undo.intent() if refusal.message.key == _DICE_SEEN else given
            self.refused(refusal, partial(self._insist, wanted, waits, pasted))
            return False
        if reply.report:
            self._show_report(reply.report)
            return True
        if reply.warning:
            self.teban.status = (self.words.say(reply.warning), "warn")
        self.teban.catch_up()
        return True

    def fill_in(
        self, command: AnyCommand, filled: Filled | None = None, *, start: str = "", leave: Leave | None = None
    ) -> None:
        self.teban.routes.form(self.seated, command, filled or {}, start, leave)

    def take_offer(self, offer: Offer) -> None:
        """One that needs more opens its form, at the last of its places if that has a suggestion in it."""
        if not offer.needs_more:
            self.run(offer.intent)
            return
        command = self.seated.session.commands[offer.intent.verb]
        filled = self.seated.form(command).filled_from(offer.intent)
        places = [param.name for param in command.params if param.style == "place"]
        self.fill_in(command, filled, start=places[-1] if len(filled) > 1 else "")

    def notices(self, width: int) -> list[Line]:
        """What must not be missed, whichever screen is showing."""
        view, words = self.view, self.words
        lines = [line for alert in view.alerts[:3] for line in paragraph("! " + words.say(alert.text), width, "grave")]
        if self.seated.trouble and self.seated.trouble != self.teban.status[0]:
            lines += paragraph(self.seated.trouble, width, "grave")
        if self.seated.trouble:
            lines.append([(f" {self.key_for('open-again')} ", "key"), (words.text("keys.open-again"), "warn")])
        for request in view.requests[:1]:
            facts = {"who": view.name(request.who), "line": request.line, "yes": self.key_for("accept")}
            key = "ui.request" if view.seat.is_gm else "ui.requested"
            lines += paragraph(words.text(key, no=self.key_for("decline"), **facts), width, "warn")
        if not view.requests and (offer := self.seated.follow_up):
            lines.append([(f" {self.key_for('accept')} ", "key"), (words.say(offer.label), "warn")])
        return lines

    # Keys

    @property
    def is_prompting(self) -> bool:
        return self._prompt is not None

    def offered(self, key: Key) -> bool:
        return bool(self.seated.trouble) if key.action == "open-again" else super().offered(key)

    def field(self) -> TextField | None:
        return self._prompt.field if self._prompt else None

    def press(self, key: str, character: str | None) -> None:
        insisting, self._insisting = self._insisting, None
        if insisting and keys.pressed(key, character) == "!":
            insisting()
        elif self._prompt is None or key in ("ctrl+q", "ctrl+z", "ctrl+r"):
            super().press(key, character)
        elif not self._prompt.edit(key, character) and key in ("enter", "escape", "ctrl+c"):
            line = self._prompt.field.text.strip()
            prompt, self._prompt = self._prompt, None
            if key == "enter" and line:
                self.seated.typed_lines.append(line)
                if not self.run(line):
                    self._prompt = prompt  # It stays, to be corrected.

    def insisted(self) -> None:
        """A refused line has gone through after all, confirmed, by force or as a request."""
        self._prompt = None

    def footer(self, width: int) -> list[Line]:
        if self._prompt is None:
            return super().footer(width)
        suggestions, prompt = self._prompt.draw(width)
        return [*(super().footer(width)[:-1] if self.teban.status[0] else [suggestions]), prompt]

    def do_command(self) -> None:
        self._prompt = CommandLine(self.seated.session, self.seated.typed_lines)

    def do_palette(self) -> None:
        self.teban.routes.menu(self, with_keys=True)

    def do_undo(self) -> None:
        undone = self.seated.latest_gist()
        if self.run(control.undo.intent()):
            self.teban.status = (self.words.text("ui.undone", what=undone), "warn")

    def do_redo(self) -> None:
        if self.run(control.redo.intent()):
            self.teban.status = (self.words.text("ui.redone", what=self.seated.latest_gist()), "good")

    def do_accept(self) -> None:
        if self.view.requests:
            self.run(requests.accept.intent())
        elif offer := self.seated.follow_up:
            self.seated.take_follow_up()
            self.take_offer(offer)

    def do_decline(self) -> None:
        self.run(requests.decline.intent())

    def do_open_again(self) -> None:
        self.teban.sit_down(self.seated.session.reopened())

    def _opens_odds(self, given: str | Intent) -> bool:
        """Their own screen works them out, off this thread."""
        session = self.seated.session
        if not isinstance(given, str) or self.view.seat.role == "spectator":
            return False
        try:
            intent = session.read(given)
        except Refusal:
            return False  # Submitting it gives the better refusal.
        if intent.verb != queries.odds.verb:
            return False
        line = intent.args["line"]
        self.teban.routes.odds(self.seated, session.read(f"{FORCE} {line}" if intent.forced else line))
        return True

    def _show_report(self, report: Report) -> None:
        if report.is_for_copying:
            self.teban.routes.copy(report.text)
        else:
            self.teban.status = (report.text, "good")

    def _insist(self, given: str | Intent, waits: Waits, pasted: str, leave: Leave | None) -> None:
        if self.run(self.seated.with_leave(given, leave), waits, pasted=pasted, may_kill=leave is None):
            self.insisted()

    def refused(self, refusal: Refusal, insist: Callable[[Leave], object]) -> None:
        """Say why. Where it would help, `!` then calls `insist` with a way round it."""
        self.teban.complain(refusal)
        restricted, role = isinstance(refusal, Restriction), self.view.seat.role
        if role == "gm" and restricted:
            self._insisting, hint = partial(insist, "force"), "ui.can-force"
        elif role == "player" and (restricted or refusal.message.key in _NEEDS_LEAVE):
            self._insisting, hint = partial(insist, "request"), "ui.can-request"
        else:
            return
        self.teban.status = (f"{self.teban.status[0]} {self.words.text(hint)}", "harm")
