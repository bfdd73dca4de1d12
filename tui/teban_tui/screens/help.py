"""The keys of the screen below, as they are bound."""

from teban_tui import keys
from teban_tui.screens.page import Page
from teban_tui.screens.text import TextScreen
from teban_tui.widgets.lines import Line, cell, wrap


class HelpScreen(TextScreen):
    def __init__(self, below: Page) -> None:
        super().__init__()
        self._keys = below.all_keys()

    def heading(self) -> Line:
        return [(self.words.text("ui.help"), "heading")]

    def lines(self, width: int) -> list[Line]:
        lines = []
        for key in self._keys:
            bound = " ".join(keys.shown(name, self.teban.settings) for name in key.bound(self.teban.settings))
            lines += wrap([cell(bound, 18, "key", right=True), ("  " + key.explained(self.words), "")], width - 1, 20)
        return lines

    def do_help(self) -> None:
        self.do_back()
