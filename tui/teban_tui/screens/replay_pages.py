"""The pages that open from the replay: the summary, what was undone, and the keys."""

from collections.abc import Callable, Iterable
from datetime import datetime
from time import monotonic

from teban_engine.replay.summary import COLUMNS, Summary
from teban_engine.replay.timeline import Timeline
from teban_engine.wording.message import Refusal
from teban_engine.wording.typed import printable
from teban_tui import keys
from teban_tui.keys import Key
from teban_tui.screens.help import HelpScreen
from teban_tui.screens.page import BACK, MOVING, Page
from teban_tui.screens.text import TextScreen
from teban_tui.widgets.cursor import Cursor
from teban_tui.widgets.lines import Line, cell, joined, wrap
from teban_tui.widgets.timeline import MARKS

_COUNTING_SECONDS = 0.02
_NAME, _FIGURE = 22, 14


def work_for(seconds: float, work: Iterable[None]) -> bool:
    """Carry on with work that pauses often, and say whether it is finished."""
    deadline = monotonic() + seconds
    return all(monotonic() < deadline for _ in work)


class SummaryScreen(TextScreen):
    def __init__(self, timeline: Timeline, step: int) -> None:
        super().__init__()
        self._session, self._step, self._summary = timeline.session, step, Summary(timeline)
        self._reading = self._summary.read(step)
        self._counted = work_for(_COUNTING_SECONDS, self._reading)

    def on_mount(self) -> None:
        self.set_interval(_COUNTING_SECONDS * 2, self._count_on)

    def _count_on(self) -> None:
        if not self._counted:
            self._counted = work_for(_COUNTING_SECONDS, self._reading)
            if self._counted:
                self.redraw()

    def heading(self) -> Line:
        counting = "" if self._counted else " " + self.words.text("replay.counting")
        return [(self.words.text("replay.summary-title", step=self._step), "heading"), (counting, "warn")]

    def lines(self, width: int) -> list[Line]:
        words = self._session.words
        headings = (cell(words.text(f"summary.{column}"), _FIGURE, "dim", right=True) for column in COLUMNS)
        lines: list[Line] = [[cell("", _NAME), *headings]]
        for account in self._summary.accounts:
            figures = (cell(figure, _FIGURE, "dim" * (figure == "0"), right=True) for figure in account.figures)
            lines.append([cell(f" {printable(account.name)}", _NAME, "strong"), *figures])
            for remark in account.remarks(words):
                lines += wrap([(f"   {remark}", "dim")], width - 1, indent=5)
        return lines


class UndoneScreen(Page):
    """Each run of play that was undone, by its last input. Choosing one replays the fight as it went then."""

    KEYS = (Key("open", "enter", hinted=True), BACK, *MOVING)

    def __init__(self, timeline: Timeline, replay: Callable[[int], Page]) -> None:
        super().__init__()
        self._history, self._ends, self._replay = timeline.history, timeline.loose_ends()[::-1], replay
        self._cursor, self._teller = Cursor(), timeline.teller
        if not self._ends:
            raise Refusal("replay.nothing-undone")

    def heading(self) -> Line:
        return [(self.words.text("replay.undone-title"), "heading")]

    def body(self, width: int, height: int) -> list[Line]:
        return [self._row(place) for place in self._cursor.window(len(self._ends), height)]

    def _row(self, place: int) -> Line:
        input, picked = self._history.input(self._ends[place]), place == self._cursor.index
        return [
            (" ▶ " if picked else "   ", "key"),
            (f"{datetime.fromtimestamp(input.time):%m-%d %H:%M}  ", "dim"),
            cell(self.words.text("cli.step", step=input.step), 16, "dim"),
            (self._teller.gist(input), "picked" * picked),
        ]

    def move(self, by: int) -> None:
        self._cursor.move(by, len(self._ends))

    def do_open(self) -> None:
        self.teban.open(self._replay(self._ends[self._cursor.index]))


class ReplayHelp(HelpScreen):
    """Back and on share a row, so that all the keys fit one screen."""

    def __init__(self, below: Page) -> None:
        super().__init__(below)
        self._below = below

    def lines(self, width: int) -> list[Line]:
        words, rows = self.words, dict[str, list[str]]()
        for key in self._below.all_keys():
            stem = key.action.removesuffix("-back").removesuffix("-on")
            wordings = (f"replay.{stem}-help", f"keys.{stem}-help", f"keys.{stem}")
            bound = [keys.shown(name, self.teban.settings) for name in key.bound(self.teban.settings) if name.isascii()]
            rows.setdefault(words.text(next(filter(words.has, wordings))), []).append(" ".join(bound))
        legend = ([mark, (" " + words.text(f"summary.{kind}"), "dim")] for kind, mark in MARKS.items())
        lines: list[Line] = [
            [cell(" / ".join(bound), 20, "key", right=True), (f"  {text}", "")] for text, bound in rows.items()
        ]
        return [*lines, [cell("", 22), *joined(legend, ("   ", ""))]]
