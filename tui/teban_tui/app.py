"""The application: which screen is showing, and keeping it in step with the fight."""

import sys
from contextlib import ExitStack, suppress
from pathlib import Path

from textual import events
from textual.app import SuspendNotSupported

from teban_engine.journal.presence import announce
from teban_engine.session import control
from teban_engine.session.session import Session
from teban_engine.sheets.recognise import looks_like_sheet
from teban_engine.wording.lexicon import Lexicon
from teban_engine.wording.message import Refusal
from teban_engine.wording.typed import printable
from teban_tui.odds_worker import OddsWorker
from teban_tui.routes import ScreenRoutes
from teban_tui.screens.fight_page import FightPage
from teban_tui.screens.initiative import InitiativeScreen
from teban_tui.screens.page import Page, Shell
from teban_tui.screens.question import ActionScreen, DamageScreen
from teban_tui.seat_state import SeatState
from teban_tui.settings import Settings
from teban_tui.terminal.quiet_app import QuietApp
from teban_tui.widgets.pipeline import Pipeline

_FOLLOW_SECONDS = 0.025


class Teban(QuietApp):
    TITLE = "teban"

    def __init__(
        self,
        words: Lexicon,
        settings: Settings,
        session: Session | None = None,
        *,
        new: Path | None = None,
        replay: bool = False,
    ) -> None:
        super().__init__()
        self.words, self.settings = session.words if session else words, settings
        self.status = ("", "")  # Its text and style show until the next key.
        self.seated: SeatState | None = None
        self.home: InitiativeScreen | None = None
        self.odds = OddsWorker(self.redraw)
        self.routes = ScreenRoutes(self.open)
        self.pages: list[Page] = []
        self._first = (session, new, replay)
        self._presence = ExitStack()
        self._result_of: int | None = None  # This action's result stays on screen.
        self._set_aside: int | None = None  # At this input, the question was left for the roster.

    def on_mount(self) -> None:
        session, new, replay = self._first
        if session is None:
            self.routes.start(new)
        elif replay:
            self.routes.replay(session)
        else:
            self.sit_down(session)
            self._show_question(own_input=True)
        shell: Shell = self  # Pages see the application as this, and mypy checks here that it is one.
        shell.redraw()
        self.set_interval(_FOLLOW_SECONDS, self._follow)

    def on_unmount(self) -> None:
        self._presence.close()
        self.odds.stop()

    # Screens

    @property
    def page(self) -> Page:
        return self.pages[-1]

    def open(self, page: Page) -> None:
        self.pages.append(page)
        self.push_screen(page)

    def close(self, page: Page) -> None:
        """Close a page, with any above it."""
        if page is self.pages[0]:
            self.exit()
        else:
            self._pop_through(page)

    def _pop_through(self, page: Page) -> None:
        while page in self.pages:
            if self.pages.pop() is self.home:
                self.seated = self.home = None
                self._presence.close()
            self.pop_screen()

    def sit_down(self, session: Session) -> None:
        """Play this fight, in place of any other."""
        if self.home:
            self._pop_through(self.home)
        self.words = session.words = session.words.speaking(self.words.language)
        self._presence.enter_context(announce(session.history.file.path, session.seat))
        self._result_of = self._set_aside = None
        self.seated = SeatState(session)
        self.home = InitiativeScreen(self.seated)
        self.open(self.home)

    def speak(self, language: str) -> None:
        self.words = self.words.speaking(language)
        if self.seated:
            self.seated.session.words = self.seated.session.words.speaking(language)
        self.catch_up()

    def show_plainly(self, text: str) -> None:
        """On the terminal's own screen, where long lines stay whole when they are selected."""
        with suppress(SuspendNotSupported), self.suspend():
            print(
                "", *map(printable, text.splitlines()), "", self.words.text("ui.enter-to-return"), sep="\n", flush=True
            )
            sys.stdin.buffer.readline()

    def complain(self, refusal: Refusal) -> None:
        self.status = (self.words.say(refusal.message), "harm")

    def show_result(self) -> None:
        """Keep the latest action on screen once it is over."""
        opening = self.seated.opening if self.seated else None
        if self.seated and opening and opening.section not in ("time", "roster"):
            self._result_of = self.seated.moment.action

    def close_questions(self) -> None:
        self._result_of, self._set_aside = None, self.seated.moment.number if self.seated else None
        if isinstance(self.page, ActionScreen):
            self.close(self.page)

    def reopen_question(self) -> None:
        self._set_aside = None
        if self.seated:
            self.open(ActionScreen(self.seated))

    def _show_question(self, *, own_input: bool) -> None:
        """Which of the play screens is on top follows from the open question."""
        seated, top = self.seated, self.page
        if seated is None:
            return
        now, showing = seated.moment, isinstance(top, ActionScreen)
        if self._result_of != now.action or now.input.verb == control.cancel.verb:
            self._result_of = None
        asked = seated.is_asked and self._set_aside != now.number
        if not (asked or self._result_of):
            if showing:
                self.close(top)
            return
        if isinstance(top, FightPage) and top.is_prompting:
            return
        is_free = top is self.home and not seated.is_another_seats_question
        if showing or is_free or (own_input and seated.moved):
            wanted = DamageScreen if Pipeline(seated.action).is_at_damage else ActionScreen
            if type(top) is not wanted:
                if showing:
                    self.close(top)
                self.open(wanted(seated))

    # Keeping up

    def catch_up(self) -> None:
        if self.seated:
            self.seated.look_again()
        for page in self.pages:
            page.fight_changed()

    def redraw(self) -> None:
        if self.pages:
            self.page.redraw()

    def _follow(self) -> None:
        seated = self.seated
        if seated is None:
            return
        if changed := seated.follow():
            was_called, self.status = seated.call, ("", "")
            self.catch_up()
            if seated.call and seated.call != was_called:
                self.bell()
            self._show_question(own_input=False)
            if seated.is_asked and not isinstance(self.page, ActionScreen | InitiativeScreen):
                self.status = (self.words.text("ui.question-waits"), "alarm")
        if seated.notice_changes() or changed:
            self.redraw()

    async def on_event(self, event: events.Event) -> None:
        if not (isinstance(event, events.Key | events.Paste) and self.pages):
            await super().on_event(event)
            if isinstance(event, events.Resize):
                self.redraw()
            return
        self.status = ("", "")
        if self.seated:
            self.seated.moved = False
        try:
            if isinstance(event, events.Key):
                self.page.press(event.key, event.character)
            else:
                self._paste(event.text)
            self._show_question(own_input=True)
        except Refusal as refusal:
            self.complain(refusal)
        self.redraw()

    def _paste(self, text: str) -> None:
        if looks_like_sheet(text):
            self.page.take_sheet(text)
        elif field := self.page.field():
            field.insert(text)
        else:
            raise Refusal("ui.not-a-sheet")

    def crash_notice(self, error: BaseException | None) -> str:
        return self.words.text("ui.crashed", error=type(error).__name__)
