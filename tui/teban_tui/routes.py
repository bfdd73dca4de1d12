"""How to get to each screen. Screens ask for one another here, so that none imports one that opens it.

Each is imported only when it is first opened, which keeps start-up short.
"""

from collections.abc import Callable
from pathlib import Path

from teban_engine.fight.intent import Intent
from teban_engine.language.declare import AnyCommand
from teban_engine.language.form import Filled
from teban_engine.session.session import Session
from teban_tui.screens.fight_page import FightPage
from teban_tui.screens.page import Page
from teban_tui.seat_state import Leave, SeatState


class ScreenRoutes:
    def __init__(self, open: Callable[[Page], None]) -> None:
        self._open = open

    def start(self, new: Path | None) -> None:
        from teban_tui.screens.start import StartScreen

        self._open(StartScreen(new))

    def form(self, seated: SeatState, command: AnyCommand, filled: Filled, start: str, leave: Leave | None) -> None:
        from teban_tui.screens.form import FormScreen

        self._open(FormScreen(seated, command, filled, start, leave))

    def menu(self, below: Page, *, with_keys: bool) -> None:
        from teban_tui.screens.menu import MenuScreen

        assert isinstance(below, FightPage)
        self._open(MenuScreen(below.seated, below, with_keys=with_keys))

    def board(self, seated: SeatState) -> None:
        from teban_tui.screens.board import BoardScreen

        self._open(BoardScreen(seated))

    def sheet(self, seated: SeatState) -> None:
        from teban_tui.screens.sheet import SheetScreen

        self._open(SheetScreen(seated))

    def house_rules(self, seated: SeatState) -> None:
        from teban_tui.screens.house_rules import HouseRulesScreen

        self._open(HouseRulesScreen(seated))

    def paste(self, seated: SeatState, text: str) -> None:
        from teban_tui.screens.paste import PasteScreen

        self._open(PasteScreen(seated, text))

    def odds(self, seated: SeatState, intent: Intent) -> None:
        from teban_tui.screens.odds import OddsScreen

        self._open(OddsScreen(seated, intent))

    def simulation(self, seated: SeatState) -> None:
        from teban_tui.screens.simulation import SimulationScreen

        self._open(SimulationScreen(seated.session.situation()))

    def replay(self, session: Session) -> None:
        from teban_tui.screens.replay import ReplayScreen

        self._open(ReplayScreen(session))

    def help(self, below: Page) -> None:
        from teban_tui.screens.help import HelpScreen

        self._open(HelpScreen(below))

    def text(self, title: str, text: str) -> None:
        from teban_tui.screens.text import TextScreen

        self._open(TextScreen(title, text))

    def copy(self, text: str) -> None:
        from teban_tui.screens.text import CopyScreen

        self._open(CopyScreen(text))
