"""A game's own screen, such as the declarations or growth. The game supplies its rows and what their keys do."""

from teban_engine.fight.display import Board, Offer
from teban_tui import keys
from teban_tui.keys import Key
from teban_tui.screens.fight_page import IN_A_FIGHT, UNDO, FightPage
from teban_tui.screens.page import BACK, MOVING
from teban_tui.seat_state import SeatState
from teban_tui.widgets.board import board_row
from teban_tui.widgets.cursor import Cursor
from teban_tui.widgets.lines import Line, exactly, flow, paragraph, rule, wrap


class BoardScreen(FightPage):
    KEYS = (BACK, Key("next", "n", hinted=True), Key("copy", "C", hinted=True), UNDO, *IN_A_FIGHT, *MOVING)

    def __init__(self, seated: SeatState) -> None:
        super().__init__(seated)
        self._board = _board_of(seated)
        self._cursor = Cursor(next((n for n, row in enumerate(self._board.rows) if row.who == seated.subject), 0))

    def fight_changed(self) -> None:
        who = next((row.who for row in self._board.rows[self._cursor.index :]), None)
        self._board = _board_of(self.seated)
        if own := [place for place, row in enumerate(self._board.rows) if row.who == who]:  # Rows come and go.
            self._cursor.index = min(max(self._cursor.index, own[0]), own[-1])

    def heading(self) -> Line:
        return [(self.words.say(self._board.title), "heading"), ("  ", ""), *super().heading()[:1]]

    def body(self, width: int, height: int) -> list[Line]:
        rows, words = self._board.rows, self.words
        if not rows:
            return [[], *paragraph(words.text("ui.nothing-here"), width, "dim")]
        self._cursor.window(len(rows), height)
        below = [rule(width), *(line for offer in self._offers() for line in self._offer_lines(offer, width))]
        if self._board.summary:
            summary = flow(([(words.say(text), "good")] for text in self._board.summary), width - 1)
            below += [rule(width, words.text("ui.summary")), *summary[-4:]]
        window = self._cursor.window(len(rows), height - len(below))
        listed = [
            board_row(
                self.view,
                rows[n],
                picked=n == self._cursor.index,
                named=n == window.start or rows[n].who != rows[n - 1].who,
            )
            for n in window
        ]
        return [*exactly(listed, min(len(rows), height - len(below))), *below]

    def _offers(self) -> tuple[Offer, ...]:
        rows = self._board.rows
        return rows[min(self._cursor.index, len(rows) - 1)].offers if rows else ()

    def _offer_lines(self, offer: Offer, width: int) -> list[Line]:
        refusal = None if offer.needs_more else self.seated.prospect(offer.intent).refusal
        label = self.words.say(offer.label)
        if refusal is None:
            return [[(f"  {offer.key} ", "key"), (label, "")]]
        return wrap([(f"  {offer.key} {label}  × {self.words.say(refusal.message)}", "dim")], width - 1, indent=6)

    def offered(self, key: Key) -> bool:
        unwanted = {"next": self.view.phase not in self.view.game.display.board_phases, "copy": not self._board.summary}
        return not unwanted.get(key.action) and super().offered(key)

    def typed(self, key: str, character: str | None) -> bool:
        offer = next((offer for offer in self._offers() if offer.key == keys.pressed(key, character)), None)
        if offer:
            self.take_offer(offer)
        return offer is not None

    def move(self, by: int) -> None:
        self._cursor.move(by, len(self._board.rows))

    def do_next(self) -> None:
        self.do_back()
        self.teban.page.perform("next")

    def do_copy(self) -> None:
        self.teban.routes.copy("\n".join(map(self.words.say, self._board.summary)))


def _board_of(seated: SeatState) -> Board:
    board = seated.view.board
    assert board is not None  # The key is offered only in a game that has one.
    return board
