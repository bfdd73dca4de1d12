"""A pasted sheet: what would be read from it, before anything is added."""

from teban_engine.views.story import Storyteller
from teban_tui.desk import Desk
from teban_tui.keys import Key
from teban_tui.screens.fight_page import FightPage
from teban_tui.screens.page import BACK
from teban_tui.widgets.lines import Line, paragraph


class PasteScreen(FightPage):
    KEYS = (Key("as-pc", "enter", hinted=True), Key("as-npc", "n", hinted=True), BACK)

    def __init__(self, desk: Desk, text: str) -> None:
        super().__init__(desk)
        self._text = text
        self._events = desk.session.preview("import -", pasted=text).progress.events

    def heading(self) -> Line:
        return [(self.words.text("ui.pasted"), "heading")]

    def body(self, width: int, height: int) -> list[Line]:
        sentences = Storyteller(self.view.seat, self.words).sentences(self._events)
        return [[], *(line for sentence in sentences for line in paragraph(sentence.text, width))]

    def do_as_pc(self) -> None:
        self._add("import -")

    def do_as_npc(self) -> None:
        self._add("import - npc")

    def _add(self, line: str) -> None:
        if self.run(line, self.desk.waits_for_people(), pasted=self._text):
            self.teban.close(self)
