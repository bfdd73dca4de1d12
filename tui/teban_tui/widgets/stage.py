"""The body of the replay: the roster, the log, the pipeline and the timeline, as they stand at a playhead."""

from teban_engine.replay.playhead import Playhead
from teban_engine.views.fight import View
from teban_tui import plain
from teban_tui.widgets.cursor import Cursor
from teban_tui.widgets.lines import Line, beside, exactly, paragraph, rule
from teban_tui.widgets.log import log
from teban_tui.widgets.pipeline import Pipeline
from teban_tui.widgets.roster import roster
from teban_tui.widgets.sheet import sheet
from teban_tui.widgets.timeline import timeline

_WIDE = 120
_SHEET_WIDTH = 41
_LEAST_LOG = 2


class Stage:
    def __init__(self, playhead: Playhead) -> None:
        self.shows_detail = True
        self._playhead = playhead
        self._picked: int | None = None  # Until somebody is picked, the selection follows the turn.
        self._only_name = ""
        self._cursor = Cursor()

    @property
    def _view(self) -> View:
        return self._playhead.timeline.view(self._playhead.step)

    def select(self, by: int) -> None:
        view = self._view
        if (selected := self._selected(view)) is not None:
            self._picked = view.roster[(view.roster.index(selected) + by) % len(view.roster)]

    def filter_by_selected(self) -> None:
        """Or by nobody, if it is theirs already."""
        view, playhead = self._view, self._playhead
        selected = self._selected(view)
        playhead.only = self._picked = None if selected == playhead.only else selected
        self._only_name = "" if playhead.only is None else view.name(playhead.only)

    def draw(self, width: int, height: int) -> list[Line]:
        view = self._view
        below = timeline(self._playhead.overview, self._playhead.step, view.words, width)
        room, selected = height - len(below), self._selected(view)
        if selected is None or width < _WIDE:
            return [*self._fight(view, width, room), *below]
        left = width - _SHEET_WIDTH - 1
        right = sheet(view, view.character(selected), _SHEET_WIDTH)
        return [*beside(self._fight(view, left, room), left, exactly(right, room)), *below]

    def _selected(self, view: View) -> int | None:
        return next((who for who in (self._picked, view.actor, *view.roster) if who in view.ids), None)

    def _fight(self, view: View, width: int, height: int) -> list[Line]:
        selected, words = self._selected(view), view.words
        self._cursor.index = view.roster.index(selected) if selected else 0
        rows = self._cursor.window(len(view.roster), height // 2 - 1)
        only = "" if self._playhead.only is None else words.text("replay.only", who=self._only_name)
        top = [*roster(view, rows, width, selected), rule(width, only, "warn")]
        waiting = paragraph(plain.waiting_for(view), width, "warn")[:1] if view.asked is not None else []
        room = height - len(top) - len(waiting)
        detail = self._pipeline(width, room - _LEAST_LOG)
        story = log(self._playhead.passages_back(), words, width, room - len(detail))
        return [*top, *exactly([*story, *detail, *waiting], height - len(top))]

    def _pipeline(self, width: int, height: int) -> list[Line]:
        timeline = self._playhead.timeline
        if not (self.shows_detail and self._playhead.step and height > 1):
            return []
        pipeline = Pipeline(timeline.action(self._playhead.step))
        if not (stages := pipeline.stages()):
            return []
        lines = [*pipeline.steps(width), *pipeline.outcome()]
        return [[(" ──", "faint"), *stages], *lines[-(height - 1) :]]
