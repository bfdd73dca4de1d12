"""The whole distribution of a line, as a bar chart."""

import asyncio

from teban_engine.analysis import odds_report
from teban_engine.analysis.odds import Odds, odds_of_line
from teban_engine.analysis.situation import Situation
from teban_engine.session import Session
from teban_engine.wording.message import Message, Refusal
from teban_engine.wording.typed import printable
from teban_tui.bars import chart_lines
from teban_tui.screens.text import TextScreen
from teban_tui.widgets.lines import Line, paragraph


class OddsScreen(TextScreen):
    """The odds are worked out on another thread, and again whenever the fight moves on."""

    def __init__(self, session: Session, line: str) -> None:
        super().__init__()
        self._session, self._line = session, line
        self._situation = Situation.of(session)
        self._answer: Odds | Message = Message("sim.working")

    def on_mount(self) -> None:
        self.run_worker(self._work_out(), exclusive=True)

    def fight_changed(self) -> None:
        if self._session.now.state is not self._situation.state:
            self._situation, self._answer = Situation.of(self._session), Message("sim.working")
            self.on_mount()

    def heading(self) -> Line:
        return [(self.words.name("odds"), "heading"), (" · " + printable(self._line), "")]

    def lines(self, width: int) -> list[Line]:
        odds, words = self._answer, self.words
        if isinstance(odds, Message):
            return paragraph(words.say(odds), width, "dim")
        name = "" if odds.who is None else self._situation.state.characters[odds.who].name
        headline = paragraph(odds_report.headline(odds, name, words), width, "" if odds.exact else "warn")
        return [*headline, [], *chart_lines(odds_report.charts(odds, words), width)]

    async def _work_out(self) -> None:
        try:
            self._answer = await asyncio.to_thread(odds_of_line, self._situation, self._line)
        except Refusal as refusal:
            self._answer = refusal.message
        self.teban.redraw()
