"""Odds beside menus. They are worked out on another thread, after the screen is drawn, so no key waits for them."""

from __future__ import annotations

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

from teban_engine.fight.questions import Option
from teban_engine.wording.message import Refusal
from teban_tui.widgets.lines import Line

if TYPE_CHECKING:
    from teban_engine.analysis.odds import Odds
    from teban_engine.analysis.situation import Situation
    from teban_tui.app import Teban

_OPTIONS = ""  # stands for the open choice, where a line would stand
_PAUSE_SECONDS = 0.06


class Forecast:
    def __init__(self, app: Teban) -> None:
        self._app = app
        self._moment: object = None
        self._known: dict[str, dict[str, Odds]] = {}
        self._wanted: list[str] = []
        self._task: asyncio.Task[None] | None = None
        self._thread = ThreadPoolExecutor(1)

    def of_line(self, line: str) -> Line:
        return self._shown(self._look_up(line).get(line))

    def of_option(self, option: Option) -> Line:
        """Nothing, where the options differ in something that odds do not measure."""
        shown = {id: self._shown(odds) for id, odds in self._look_up(_OPTIONS).items()}
        return shown.get(option.id, []) if len({tuple(line) for line in shown.values()}) > 1 else []

    def forget_requests(self) -> None:
        """A screen asks again for all that it still shows, each time that it is drawn."""
        self._wanted = []

    def stop(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)

    def _look_up(self, line: str) -> dict[str, Odds]:
        desk = self._app.desk
        if desk and desk.session.now is not self._moment:
            self._moment, self._known = desk.session.now, {}
        if line not in self._known:
            self._wanted.append(line)
            if self._task is None or self._task.done():
                self._task = asyncio.create_task(self._work())
        return self._known.get(line, {})

    async def _work(self) -> None:
        await asyncio.sleep(_PAUSE_SECONDS)
        loop = asyncio.get_running_loop()
        situation_type = await loop.run_in_executor(self._thread, _situation_type)
        while self._wanted and (desk := self._app.desk) and self._app.is_running:
            line, known = self._wanted.pop(0), self._known
            known[line] = await loop.run_in_executor(self._thread, _work_out, situation_type.of(desk.session), line)
            self._app.redraw()

    def _shown(self, odds: Odds | None) -> Line:
        if odds is None:
            return []
        facts = {"hurt": f"{odds.hurt:4.0%}", "mean": f"{odds.mean:4.1f}", "down": f"{odds.down:4.0%}"}
        return [(" " + self._app.words.text("ui.odds" if odds.exact else "ui.odds-estimated", **facts), "accent")]


def _situation_type() -> type[Situation]:
    """Imported on the other thread too."""
    from teban_engine.analysis.situation import Situation

    return Situation


def _work_out(situation: Situation, line: str) -> dict[str, Odds]:
    from teban_engine.analysis.odds import GLANCE, odds_of_line, odds_of_options

    try:
        return odds_of_options(situation) if line == _OPTIONS else {line: odds_of_line(situation, line, GLANCE)}
    except Refusal:
        return {}
