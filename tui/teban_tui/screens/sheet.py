"""A character's sheet, on which the GM can correct any number."""

from typing import NamedTuple

from teban_engine.commands import roster
from teban_engine.language.declare import AnyCommand
from teban_engine.language.kinds import Number
from teban_engine.language.pairs import SheetValues
from teban_engine.session import control, queries
from teban_engine.views.character import CharacterView
from teban_engine.wording.message import Refusal
from teban_tui import keys
from teban_tui.keys import Key
from teban_tui.screens.fight_page import IN_A_FIGHT, UNDO, FightPage
from teban_tui.screens.page import BACK, MOVING
from teban_tui.seat_state import SeatState
from teban_tui.widgets.cursor import Cursor
from teban_tui.widgets.lines import Line, capital, cell, exactly, paragraph, rule
from teban_tui.widgets.sheet import belongings, identity
from teban_tui.widgets.text_field import TextField

_COLUMN = 26
_LONGEST_VALUE = 12
_FORMS: dict[str, AnyCommand] = {
    "give": roster.give,
    "new-value": roster.correct,
    "rename": roster.rename,
    "export": queries.export,
    "template": queries.save,
    "remove": roster.remove,
}


class Nudge(NamedTuple):
    sign: str
    made: object  # This is the moment that it led to, or None if it was refused.


class SheetScreen(FightPage):
    KEYS = (
        Key("edit", "enter", hinted=True, gm_only=True),
        Key("raise", "+", gm_only=True),
        Key("lower", "-", gm_only=True),
        Key("new-value", "n", hinted=True, gm_only=True),
        Key("give", "g", hinted=True, gm_only=True),
        Key("next-sheet", "tab", hinted=True),
        BACK,
        UNDO,
        Key("rename", "r", gm_only=True),
        Key("export", "e", hinted=True, gm_only=True),
        Key("template", "t", gm_only=True),
        Key("remove", "X", gm_only=True),
        Key("left", "left h"),
        Key("right", "right l"),
        *MOVING,
        *IN_A_FIGHT,
    )

    def __init__(self, seated: SeatState) -> None:
        super().__init__(seated)
        self._place, self._columns = 0, 1
        self._rows = Cursor()
        self._entry: TextField | None = None
        self._latest_nudge: Nudge | None = None

    @property
    def _character(self) -> CharacterView | None:
        return None if self.seated.selected is None else self.view.character(self.seated.selected)

    def _values(self) -> list[tuple[str, int | str]]:
        """What is written on the sheet, and then what is still at its base value."""
        character = self._character
        if character is None:
            return []
        sheet = self.view.sheet(character.id)
        stats, order = sheet.stats, list(self.view.game.fields.sheet())
        values: dict[str, int | str] = {**stats, **(sheet.written or {})}
        values |= {key: "yes" if value else "no" for key, value in values.items() if isinstance(value, bool)}
        by_game = sorted(values, key=lambda key: (key in stats, order.index(key) if key in order else len(order)))
        common = {"side": character.side, "dice": "hand" if character.rolls_by_hand else "program"}
        return [*((key, values[key]) for key in by_game), *common.items()]

    def body(self, width: int, height: int) -> list[Line]:
        character, values = self._character, self._values()
        if character is None:
            return paragraph(self.words.text("ui.nothing-here"), width, "dim")
        top, below = [*identity(self.view, character, width), rule(width)], belongings(self.view, character, width)[:8]
        columns = self._columns = max((width - 1) // _COLUMN, 1)
        self._place = max(min(self._place, len(values) - 1), 0)
        self._rows.index, rows = self._place // columns, -(-len(values) // columns)
        room = min(height - len(top) - len(below), rows)
        written = self.view.sheet(character.id).written or dict(values)
        grid = [
            [
                span
                for place, (key, value) in enumerate(values[row * columns :][:columns], row * columns)
                for span in self._cell(
                    key, value, place == self._place, notable=isinstance(value, str) or (key in written and value != 0)
                )
            ]
            for row in self._rows.window(rows, room)
        ]
        return [*top, *exactly(grid, room), *below]

    def _cell(self, key: str, value: int | str, picked: bool, *, notable: bool) -> Line:
        style = ("" if notable else "dim") + " picked" * picked
        if picked and self._entry:
            return [
                (" ", ""),
                cell(f" {capital(self.words.name(key))}", _COLUMN - 7, style),
                cell(self._entry.text, 5, "key", right=True),
                (" ", "caret"),
            ]
        shown = "…" if ":" in str(value) else self.words.name(str(value))[:_LONGEST_VALUE]
        room = 5 if isinstance(value, int) else 13
        return [
            (" ", ""),
            cell(f" {capital(self.words.name(key))}", _COLUMN - 2 - room, style),
            cell(f"{shown} ", room + 1, style, right=True),
        ]

    # Keys

    def typed(self, key: str, character: str | None) -> bool:
        pressed = keys.pressed(key, character)
        if self._entry is None:
            nudge, self._latest_nudge = self._latest_nudge, None
            if pressed.isdigit() and self.view.seat.is_gm and self._values():
                self._entry = TextField(self._sign_of(nudge) + pressed)
            return self._entry is not None
        if not self._entry.edit(key, character, moves=False):
            typed, self._entry = self._entry.text, None
            if key != "escape" and typed:
                self._set(typed)
            return key in ("enter", "escape")
        return True

    def perform(self, action: str) -> None:
        if action not in _FORMS:
            super().perform(action)
        elif character := self._character:
            self.fill_in(_FORMS[action], {"who": [f"#{character.handle}"]})

    def move(self, by: int) -> None:
        self._place = min(max(self._place + by * self._columns, 0), max(len(self._values()) - 1, 0))

    def do_left(self) -> None:
        self._place = max(self._place - 1, 0)

    def do_right(self) -> None:
        self._place = min(self._place + 1, max(len(self._values()) - 1, 0))

    def do_next_sheet(self) -> None:
        if self.seated.selected is not None:
            order = self.view.roster
            self.seated.selected = order[(order.index(self.seated.selected) + 1) % len(order)]

    def do_edit(self) -> None:
        for key, value in self._values()[self._place :][:1]:
            if isinstance(SheetValues().fields(self.seated.session.scope()).get(key, Number()), Number):
                self._entry = TextField()
            elif character := self._character:
                self.fill_in(
                    roster.correct,
                    {"who": [f"#{character.handle}"], "key": [key], "value": [str(value)]},
                    start="value",
                )

    def do_raise(self) -> None:
        self._nudge(1)

    def do_lower(self) -> None:
        self._nudge(-1)

    def _nudge(self, by: int) -> None:
        sign = "+" if by > 0 else "-"
        self._latest_nudge = Nudge(sign, None)
        for _, value in self._values()[self._place :][:1]:
            if isinstance(value, int) and value + by >= 0 and self._set(str(value + by)):
                self._latest_nudge = Nudge(sign, self.seated.moment)

    def _sign_of(self, nudge: Nudge | None) -> str:
        """A digit straight after `+` shows that it was the start of `+3`, so the step of one is taken back."""
        if nudge and nudge.made and not (nudge.made is self.seated.moment and self.run(control.undo.intent())):
            raise Refusal("stale")
        return nudge.sign if nudge else ""

    def _set(self, text: str) -> bool:
        if (character := self._character) is None:
            return False
        filled = {"who": [f"#{character.handle}"], "key": [self._values()[self._place][0]], "value": [text]}
        return self.run(self.seated.form(roster.correct).intent(filled))
