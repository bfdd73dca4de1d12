"""The house rules of this fight, each with a line that explains it."""

from teban_engine.commands import conditions
from teban_tui.keys import Key
from teban_tui.screens.fight_page import IN_A_FIGHT, UNDO, FightPage
from teban_tui.screens.page import BACK, MOVING
from teban_tui.seat_state import SeatState
from teban_tui.widgets.cursor import Cursor
from teban_tui.widgets.lines import Line, capital, cell, wrap


class HouseRulesScreen(FightPage):
    KEYS = (Key("change", "enter space right left", hinted=True, gm_only=True), BACK, UNDO, *MOVING, *IN_A_FIGHT)

    def __init__(self, seated: SeatState) -> None:
        super().__init__(seated)
        self._rules = list(seated.view.game.all_house_rules.items())
        self._cursor = Cursor()

    def heading(self) -> Line:
        return [(self.words.text("ui.house-rules"), "heading")]

    def body(self, width: int, height: int) -> list[Line]:
        words, lines = self.words, []
        for place in self._cursor.window(len(self._rules), height // 3):
            (key, options), picked = self._rules[place], place == self._cursor.index
            line: Line = [
                (" ▶" if picked else "  ", "key"),
                cell(f" {capital(words.name(key))}", 26, "strong" + " picked" * picked),
            ]
            for option in options:
                chosen = option == self.view.house_rule(key)
                line.append(
                    (f"  {'●' if chosen else '○'} {capital(words.name(option, 'value'))}", "good" if chosen else "dim")
                )
            lines += [line, *[*wrap([("   " + words.text(f"help.{key}"), "dim")], width - 1, 3), []][:2]]
        return lines

    def move(self, by: int) -> None:
        self._cursor.move(by, len(self._rules))

    def do_change(self) -> None:
        key, options = self._rules[self._cursor.index]
        following = options[(options.index(self.view.house_rule(key)) + 1) % len(options)]
        self.run(conditions.rule.intent(values={key: following}))
