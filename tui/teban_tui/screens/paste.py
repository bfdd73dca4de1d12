"""A pasted sheet: what would be read from it, before anything is added."""

from teban_engine.commands.importing import PASTED, bring_in
from teban_engine.fight.intent import Intent
from teban_tui.keys import Key
from teban_tui.screens.fight_page import FightPage
from teban_tui.screens.page import BACK
from teban_tui.seat_state import SeatState
from teban_tui.widgets.lines import Line, paragraph


class PasteScreen(FightPage):
    KEYS = (Key("as-pc", "enter", hinted=True), Key("as-npc", "n", hinted=True), BACK)

    def __init__(self, seated: SeatState, text: str) -> None:
        super().__init__(seated)
        self._text = text
        self._sentences = seated.session.preview(bring_in.intent(PASTED), pasted=text).sentences

    def heading(self) -> Line:
        return [(self.words.text("ui.pasted"), "heading")]

    def body(self, width: int, height: int) -> list[Line]:
        return [[], *(line for sentence in self._sentences for line in paragraph(sentence.text, width))]

    def do_as_pc(self) -> None:
        self._add(bring_in.intent(PASTED))

    def do_as_npc(self) -> None:
        self._add(bring_in.intent(PASTED, side="npc"))

    def _add(self, intent: Intent) -> None:
        if self.run(intent, self.seated.waits_for_people(), pasted=self._text):
            self.teban.close(self)
