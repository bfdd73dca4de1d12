"""What the screens of a live fight share: running lines, undo, the command line, and players' requests."""

from collections.abc import Callable
from functools import partial

from teban_engine.commands.declare import Report
from teban_engine.commands.form import Filled
from teban_engine.commands.parser import read_verb
from teban_engine.commands.registry import commands_of
from teban_engine.session import Waits, always
from teban_engine.views.fight import View
from teban_engine.views.story import Storyteller
from teban_engine.wording.message import Refusal, Restriction
from teban_tui import keys, plain
from teban_tui.desk import Desk
from teban_tui.keys import Key
from teban_tui.screens.page import Page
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
)
_NEEDS_LEAVE = ("refuse.needs-gm", "refuse.not-your-input", "refuse.wait-for-gm")
_FILE_TROUBLE = ("refuse.cannot-save", "refuse.fight-full")


class FightPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self._prompt: CommandLine | None = None
        self._insisting: Callable[[], object] | None = None  # what `!` would do

    @property
    def view(self) -> View:
        return self.desk.view

    def heading(self) -> Line:
        return [(plain.headline(self.view), "strong"), (f"  {self.view.title}", "dim")]

    def corner(self) -> Line:
        words, seat = self.words, self.view.seat
        if self.desk.trouble:
            return [(f" {words.text('ui.not-saved')} ", "alarm")]
        if seat.is_gm and self.view.requests:
            return [(f" {words.text('ui.requests-badge', count=len(self.view.requests))} ", "alarm")]
        if seat.is_gm:
            return [(" " + words.text("ui.saved"), "dim")]
        return [(f" [{self.view.name(seat.who) if seat.who in self.view.ids else words.text('ui.spectator')}]", "pc")]

    def run(self, line: str, waits: Waits = always, *, pasted: str = "") -> bool:
        """Play a line, and say whether it was accepted. If it was not, the status line says why."""
        desk = self.desk
        try:
            command, rest = read_verb(line, desk.session.scope())
            if command.verb == "odds":  # its screen works them out, off this thread
                from teban_tui.screens.odds import OddsScreen

                desk.session.preview(line)
                self.teban.open(OddsScreen(desk.session, rest))
                return True
            reply = desk.session.submit(line, waits, pasted=pasted)
        except Refusal as refusal:
            desk.trouble = self.words.say(refusal.message) if refusal.message.key in _FILE_TROUBLE else desk.trouble
            self.teban.catch_up()
            self.refused(refusal, partial(self._insist, line, waits, pasted))
            return False
        if reply.report:
            self._show_report(command.verb, reply.report)
            return True
        desk.trouble = ""
        if reply.warning:
            self.teban.status = (self.words.say(reply.warning), "warn")
        self.teban.catch_up()
        return True

    def fill_in(self, verb: str, filled: Filled | None = None, *, start: str = "", prefix: str = "") -> None:
        """Open a command's form."""
        from teban_tui.screens.form import FormScreen

        self.teban.open(FormScreen(self.desk, commands_of(self.view.game)[verb], filled or {}, start, prefix))

    def take_offer(self, line: str, *, needs_more: bool) -> None:
        from teban_tui.screens.form import form_for_line

        if needs_more:
            self.teban.open(form_for_line(self.desk, line))
        else:
            self.run(line)

    def notices(self, width: int) -> list[Line]:
        """What must not be missed, whichever screen is showing."""
        view, words = self.view, self.words
        lines = [line for alert in view.alerts[:3] for line in paragraph("! " + words.say(alert.text), width, "grave")]
        if self.desk.trouble and self.desk.trouble != self.teban.status[0]:
            lines += paragraph(self.desk.trouble, width, "grave")
        for request in view.requests[:1]:
            facts = {"who": view.name(request.who), "line": request.line, "yes": self.key_for("accept")}
            key = "ui.request" if view.seat.is_gm else "ui.requested"
            lines += paragraph(words.text(key, no=self.key_for("decline"), **facts), width, "warn")
        if not view.requests and (offer := self.desk.follow_up):
            lines.append([(f" {self.key_for('accept')} ", "key"), (words.say(offer.label), "warn")])
        return lines

    # Keys

    @property
    def is_prompting(self) -> bool:
        return self._prompt is not None

    def field(self) -> TextField | None:
        return self._prompt.field if self._prompt else None

    def press(self, key: str, character: str | None) -> None:
        insisting, self._insisting = self._insisting, None
        if insisting and keys.pressed(key, character) == "!":
            insisting()
        elif self._prompt is None or key in ("ctrl+q", "ctrl+z"):
            super().press(key, character)
        elif not self._prompt.edit(key, character) and key in ("enter", "escape", "ctrl+c"):
            line = self._prompt.field.text.strip()
            prompt, self._prompt = self._prompt, None
            if key == "enter" and line:
                self.desk.typed_lines.append(line)
                if not self.run(line):
                    self._prompt = prompt  # to be corrected

    def insisted(self) -> None:
        """A refused line has gone through after all, by force or as a request."""
        self._prompt = None

    def footer(self, width: int) -> list[Line]:
        if self._prompt is None:
            return super().footer(width)
        suggestions, prompt = self._prompt.draw(width)
        return [*(super().footer(width)[:-1] if self.teban.status[0] else [suggestions]), prompt]

    def do_command(self) -> None:
        self._prompt = CommandLine(self.desk.session, self.desk.typed_lines)

    def do_palette(self) -> None:
        from teban_tui.screens.menu import MenuScreen

        self.teban.open(MenuScreen(self.desk, self, with_keys=True))

    def do_undo(self) -> None:
        undone = self._latest_input()
        if self.run("undo"):
            self.teban.status = (self.words.text("ui.undone", what=undone), "warn")

    def do_redo(self) -> None:
        if self.run("redo"):
            self.teban.status = (self.words.text("ui.redone", what=self._latest_input()), "good")

    def do_accept(self) -> None:
        if self.view.requests:
            self.run("accept")
        elif offer := self.desk.follow_up:
            self.desk.take_follow_up()
            self.take_offer(offer.line, needs_more=offer.needs_more)

    def do_decline(self) -> None:
        self.run("decline")

    def _show_report(self, verb: str, report: Report) -> None:
        from teban_tui.screens.text import TextScreen

        if verb == "export" and not (isinstance(report.data, dict) and "file" in report.data):
            self.teban.open(TextScreen.copied(self.teban, report.text))
        else:
            self.teban.status = (report.text, "good")

    def _insist(self, line: str, waits: Waits, pasted: str, prefix: str) -> None:
        line = self.desk.readable(line) if prefix == "request " else line
        if self.run(prefix + line, waits, pasted=pasted):
            self.insisted()

    def _latest_input(self) -> str:
        return Storyteller(self.view.seat, self.words, brief=True).gist(self.desk.session.now.input)

    def refused(self, refusal: Refusal, insist: Callable[[str], object]) -> None:
        """Say why. Where it would help, `!` then calls `insist` with what to put before the line."""
        self.teban.complain(refusal)
        restricted, role = isinstance(refusal, Restriction), self.view.seat.role
        if role == "gm" and restricted:
            self._insisting, hint = partial(insist, "force "), "ui.can-force"
        elif role == "player" and (restricted or refusal.message.key in _NEEDS_LEAVE):
            self._insisting, hint = partial(insist, "request "), "ui.can-request"
        else:
            return
        self.teban.status = (f"{self.teban.status[0]} {self.words.text(hint)}", "harm")
