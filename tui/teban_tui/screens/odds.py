"""The whole distribution of an intent, as a bar chart."""

from functools import partial
from threading import Event

from teban_engine.analysis import odds_report
from teban_engine.analysis.odds import THOROUGH, Odds, odds_of
from teban_engine.analysis.situation import Situation
from teban_engine.fight.intent import Intent
from teban_engine.wording.message import Message, Refusal
from teban_engine.wording.typed import printable
from teban_tui.bars import chart_lines
from teban_tui.screens.text import TextScreen
from teban_tui.seat_state import SeatState
from teban_tui.widgets.lines import Line, paragraph


class _Abandoned(Exception):
    pass


class OddsScreen(TextScreen):
    """The odds are worked out on another thread, and again whenever the fight moves on."""

    def __init__(self, seated: SeatState, intent: Intent) -> None:
        super().__init__()
        self._seated, self._intent, self._line = seated, intent, seated.spelt(intent)
        self._moment = seated.moment
        self._answer: Odds | Message = Message("sim.working")
        self._abandoned = Event()

    def on_mount(self) -> None:
        self._answer, self._abandoned = Message("sim.working"), Event()
        try:
            self._seated.session.recheck(self._intent)
            self.run_worker(partial(self._work_out, self._seated.session.situation(), self._abandoned), thread=True)
        except Refusal as refusal:
            self._answer = refusal.message

    def on_unmount(self) -> None:
        self._abandoned.set()

    def fight_changed(self) -> None:
        if self._seated.moment is not self._moment:
            self._moment = self._seated.moment
            self._abandoned.set()
            self.on_mount()

    def heading(self) -> Line:
        return [(self.words.name("odds"), "heading"), (" · " + printable(self._line), "")]

    def lines(self, width: int) -> list[Line]:
        odds, words = self._answer, self.words
        if isinstance(odds, Message):
            return paragraph(words.say(odds), width, "dim")
        name = "" if odds.who is None else self._seated.view.name(odds.who)
        headline = paragraph(odds_report.headline(odds, name, words), width, "" if odds.exact else "warn")
        return [*headline, [], *chart_lines(odds_report.charts(odds, words), width)]

    def _work_out(self, situation: Situation, abandoned: Event) -> None:
        def heartbeat() -> None:
            if abandoned.is_set():
                raise _Abandoned

        try:
            answer: Odds | Message = odds_of(situation, self._intent, THOROUGH._replace(heartbeat=heartbeat))
        except Refusal as refusal:
            answer = refusal.message
        except _Abandoned:
            return
        self.call_later(self._show, answer, abandoned)

    def _show(self, answer: Odds | Message, abandoned: Event) -> None:
        if not abandoned.is_set():
            self._answer = answer
            self.teban.redraw()
