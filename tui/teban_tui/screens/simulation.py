"""A test run of the fight: the chart fills in as other processes play it."""

from contextlib import closing
from functools import partial
from threading import Event

from teban_engine.analysis.simulation import MOST_FIGHTS, USUAL_FIGHTS, Tally, new_seed, simulate
from teban_engine.analysis.simulation_report import SimulationReport
from teban_engine.analysis.situation import Situation
from teban_engine.wording.message import Message, Refusal
from teban_tui.bars import bar, chart_lines
from teban_tui.keys import Key
from teban_tui.screens.page import BACK, MOVING
from teban_tui.screens.text import TextScreen
from teban_tui.widgets.lines import Line, paragraph

_REDRAW_SECONDS = 0.1
_PROGRESS_CELLS = 30


class SimulationScreen(TextScreen):
    KEYS = (BACK, Key("simulate", "S enter", hinted=True), *MOVING)

    def __init__(self, situation: Situation, fights: int = USUAL_FIGHTS) -> None:
        super().__init__()
        self._situation = situation
        self._fights, self._seed = fights, new_seed()
        self._tally = Tally()
        self._refusal: Message | None = None
        self._over = Event()  # It has finished, or been cancelled.
        self._progress_shown = (0, False)

    def on_mount(self) -> None:
        self.set_interval(_REDRAW_SECONDS, self._keep_up)
        self._start()

    def on_unmount(self) -> None:
        self._over.set()

    def heading(self) -> Line:
        return [(self.words.text("sim.title"), "heading")]

    def lines(self, width: int) -> list[Line]:
        words, tally = self.words, self._tally
        if self._refusal:
            return paragraph(words.say(self._refusal), width, "harm")
        counts = {"done": tally.fights, "fights": self._fights}
        if not self._over.is_set():
            done = bar(tally.fights / self._fights, _PROGRESS_CELLS).ljust(_PROGRESS_CELLS, "░")
            status = [[(f" {done} ", "good"), (words.text("sim.progress", **counts), "")]]
        elif tally.fights < self._fights:
            status = paragraph(words.text("sim.stopped", **counts), width, "warn")
        else:
            status = paragraph(words.text("sim.seed", seed=self._seed), width, "dim")
        return status + (
            chart_lines(SimulationReport.of(tally, self._situation).charts(words), width) if tally.fights else []
        )

    def offered(self, key: Key) -> bool:
        return key.action != "simulate" or (self._over.is_set() and not self._refusal)

    def key_label(self, key: Key) -> str:
        if key.action == "back" and not self._over.is_set():
            return self.words.text("sim.stop")
        if key.action == "simulate" and self._tally.fights == self._fights:
            return self.words.text("sim.more")
        return super().key_label(key)

    def do_back(self) -> None:
        """The first press stops a run, and keeps what it has found."""
        if self._over.is_set():
            super().do_back()
        self._over.set()

    def do_simulate(self) -> None:
        if self._tally.fights == self._fights:
            self._fights = min(self._fights * 10, MOST_FIGHTS)
        self._tally, self._over = Tally(), Event()
        self._start()

    def _start(self) -> None:
        self.run_worker(partial(self._play, self._over), thread=True)

    def _keep_up(self) -> None:
        if (progress := (self._tally.fights, self._over.is_set())) != self._progress_shown:
            self._progress_shown = progress
            self.teban.redraw()

    def _play(self, over: Event) -> None:
        try:
            with closing(simulate(self._situation, self._fights, self._seed, start_method="spawn")) as totals:
                for tally in totals:
                    if over.is_set():
                        break
                    self._tally = tally
        except Refusal as refusal:
            self._refusal = refusal.message
        over.set()
