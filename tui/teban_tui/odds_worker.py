"""Odds beside menus. They are worked out on another thread, after the screen is drawn, so no key waits for them."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from teban_engine.analysis.situation import Situation
from teban_engine.fight.intent import Intent
from teban_engine.fight.questions import Option
from teban_engine.wording.message import Message, Refusal, message
from teban_tui.seat_state import SeatState
from teban_tui.widgets.lines import Line

_PAUSE_SECONDS = 0.06
_THE_INTENT = ""  # Odds are kept by option, and an intent's have none.


class OddsWorker:
    """Where an intent is None, the odds are those of the open choice's options."""

    def __init__(self, redraw: Callable[[], None]) -> None:
        self._redraw = redraw
        self._seated: SeatState | None = None
        self._moment: object = None
        self._known: dict[str, dict[str, Message]] = {}
        self._wanted: list[Intent | None] = []
        self._task: asyncio.Task[None] | None = None
        self._thread = ThreadPoolExecutor(1)

    def of_intent(self, seated: SeatState, intent: Intent) -> Line:
        return _shown(seated, self._look_up(seated, intent).get(_THE_INTENT))

    def of_option(self, seated: SeatState, option: Option) -> Line:
        """Nothing, where the options differ in something that odds do not measure."""
        odds = self._look_up(seated, None)
        differ = any(each != odds.get(option.id) for each in odds.values())
        return _shown(seated, odds.get(option.id)) if differ else []

    def forget_requests(self) -> None:
        """A screen asks again for all that it still shows, each time that it is drawn."""
        self._wanted = []

    def stop(self) -> None:
        self._seated = None
        self._thread.shutdown(wait=False, cancel_futures=True)

    def _look_up(self, seated: SeatState, intent: Intent | None) -> dict[str, Message]:
        if seated.moment is not self._moment:
            self._seated, self._moment, self._known = seated, seated.moment, {}
        if repr(intent) not in self._known:
            self._wanted.append(intent)
            if self._task is None or self._task.done():
                self._task = asyncio.create_task(self._work())
        return self._known.get(repr(intent), {})

    async def _work(self) -> None:
        await asyncio.sleep(_PAUSE_SECONDS)
        while self._wanted and self._seated:
            intent, known = self._wanted.pop(0), self._known
            try:
                situation = self._seated.session.situation()
                found = await asyncio.get_running_loop().run_in_executor(self._thread, _work_out, situation, intent)
            except Refusal:
                found = {}
            known[repr(intent)] = found
            if self._seated:
                self._redraw()


def _shown(seated: SeatState, odds: Message | None) -> Line:
    return [(" " + seated.view.words.say(odds), "accent")] if odds else []


def _work_out(situation: Situation, intent: Intent | None) -> dict[str, Message]:
    from teban_engine.analysis.odds import GLANCE, odds_of, odds_of_options  # It is imported on this thread too.

    found = odds_of_options(situation) if intent is None else {_THE_INTENT: odds_of(situation, intent, GLANCE)}
    return {
        id: message(
            "ui.odds" if odds.exact else "ui.odds-estimated",
            hurt=f"{odds.hurt:4.0%}",
            mean=f"{odds.mean:4.1f}",
            down=f"{odds.down:4.0%}",
        )
        for id, odds in found.items()
    }
