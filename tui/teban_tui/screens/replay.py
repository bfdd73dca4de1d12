"""The replay: a fight as it stood at any step. Nothing here writes to its file."""

from itertools import takewhile
from time import monotonic

from teban_engine.replay import stops
from teban_engine.replay.playhead import Playhead
from teban_engine.replay.timeline import Timeline
from teban_engine.session.session import Session
from teban_engine.wording.lexicon import Lexicon
from teban_engine.wording.message import Refusal
from teban_engine.wording.typed import whole_number
from teban_tui import plain
from teban_tui.keys import Key
from teban_tui.screens.page import BACK, MOVING, Page
from teban_tui.screens.replay_pages import ReplayHelp, SummaryScreen, UndoneScreen, work_for
from teban_tui.widgets.lines import Line, joined
from teban_tui.widgets.stage import Stage
from teban_tui.widgets.text_field import TextField

_TICK = 0.025
_WORK_A_TICK = 0.01
_WORK_AT_ONCE = 0.1  # This much is done after a key, so that keys typed ahead each find the last one finished.
_REDRAWS_WHILE_READING = 0.25
_SECONDS_A_STEP = 1.5
_SPEEDS = (0.5, 1, 2, 4, 8)
_MOVES = {
    "input": stops.any_input,
    "action": stops.action_done,
    "slot": stops.slot_opened,
    "round": stops.round_opened,
}
_FINDS = {"critical": stops.highlighted({"critical", "fumble"}), "fall": stops.highlighted({"fall"})}


class ReplayScreen(Page):
    KEYS = (
        Key("input-back", "left h"), Key("input-on", "right l", hinted=True),
        Key("action-back", "[ 「"), Key("action-on", "] 」", hinted=True),
        Key("slot-back", ","), Key("slot-on", "."),
        Key("round-back", "pageup <"), Key("round-on", "pagedown >"),
        Key("first", "home"), Key("last", "end"),
        Key("autoplay", "space", hinted=True), Key("faster", "+ ="), Key("slower", "-"),
        BACK,
        Key("summary", "s", hinted=True),
        Key("branch", "b", hinted=True, gm_only=True),
        Key("search", "/", hinted=True), Key("hit-back", "N"), Key("hit-on", "n"),
        Key("go-to", "g", hinted=True),
        Key("critical-back", "C"), Key("critical-on", "c", hinted=True),
        Key("fall-back", "D"), Key("fall-on", "d", hinted=True),
        *MOVING[:2], Key("filter", "f", hinted=True),
        Key("detail", "v"),
        Key("undone", "u", gm_only=True),
    )  # fmt: skip

    def __init__(self, session: Session, loose_end: int | None = None) -> None:
        super().__init__()
        self._session = session
        self.playhead = Playhead(Timeline(session, loose_end))
        self._stage = Stage(self.playhead)
        self._prompt: tuple[str, TextField] | None = None  # It has the action that asked, and what is typed.
        self._sought = ""
        self._speed = _SPEEDS.index(1)
        self._next_step_at: float | None = None  # It is set while the replay plays by itself.
        self._drawn_at = 0.0
        work_for(_WORK_AT_ONCE, self.playhead.work())

    def on_mount(self) -> None:
        self.set_interval(_TICK, self._tick)

    @property
    def words(self) -> Lexicon:
        return self._session.words

    def fight_changed(self) -> None:
        self._session.words = self.words.speaking(self.teban.words.language)

    def _tick(self) -> None:
        if self.teban.page is not self:
            return
        playhead, now = self.playhead, monotonic()
        before = playhead.step, playhead.is_seeking, playhead.has_work, self._next_step_at, self.teban.status
        try:
            moved = playhead.follow()
            if self._next_step_at is not None and now >= self._next_step_at and not playhead.is_seeking:
                playhead.move(stops.telling, 1)
                self._next_step_at = None if playhead.step == playhead.timeline.last else self._step_due()
            work_for(_WORK_A_TICK, playhead.work())
        except Refusal as refusal:
            moved = False
            self.teban.complain(refusal)
        after = playhead.step, playhead.is_seeking, playhead.has_work, self._next_step_at, self.teban.status
        if moved or after != before or (playhead.has_work and now - self._drawn_at > _REDRAWS_WHILE_READING):
            self._drawn_at = now
            self.redraw()

    def _step_due(self) -> float:
        return monotonic() + _SECONDS_A_STEP / _SPEEDS[self._speed]

    # Drawing

    def heading(self) -> Line:
        timeline = self.playhead.timeline
        view = timeline.view(self.playhead.step)
        name = ("replay.undone-title", "warn") if timeline.loose_end else ("replay.title", "heading")
        parts = [(self.words.text(name[0]), name[1]), (plain.headline(view), "strong"), (view.title, "dim")]
        return joined(([part] for part in parts if part[0]), (" · ", "faint"))

    def corner(self) -> Line:
        playhead, words, seat = self.playhead, self.words, self._session.seat
        line: Line = []
        if playhead.is_seeking:
            line.append((" " + words.text("replay.seeking"), "warn"))
        if self._next_step_at is not None:
            line.append((f" ▶ ×{_SPEEDS[self._speed]}", "good"))
        if not seat.is_gm:
            view = self._session.view()
            line.append((f" [{view.name(seat.who) if seat.who in view.ids else words.text('ui.spectator')}]", "pc"))
        return [*line, (f" {playhead.step}/{playhead.timeline.last}", "strong")]

    def body(self, width: int, height: int) -> list[Line]:
        return self._stage.draw(width, height)

    def footer(self, width: int) -> list[Line]:
        if self._prompt is None:
            return super().footer(width)
        action, field = self._prompt
        return [[(f" {self.words.text(f'replay.{action}-prompt')} › ", "key"), *field.draw(width // 2)]]

    # Keys

    def offered(self, key: Key) -> bool:
        return not key.gm_only or self._session.seat.is_gm

    def key_label(self, key: Key) -> str:
        own = f"replay.{key.action}"
        return self.words.text(own) if self.words.has(own) else super().key_label(key)

    def key_for(self, action: str) -> str:
        back = super().key_for(action.replace("-on", "-back")) if action in ("input-on", "action-on") else ""
        return back + "/" * (len(back) > 1) + super().key_for(action)

    def field(self) -> TextField | None:
        return self._prompt[1] if self._prompt else None

    def typed(self, key: str, character: str | None) -> bool:
        if self._prompt is None or key == "ctrl+q":
            return False
        action, field = self._prompt
        if not field.edit(key, character) and key in ("enter", "escape", "ctrl+c"):
            self._prompt, text = None, field.text.strip()
            if key == "enter" and text:
                (self._search if action == "search" else self._go_to)(text)
                self._finish_seeking()
        return True

    def perform(self, action: str) -> None:
        if action not in ("autoplay", "faster", "slower", "detail", "language", "theme"):
            self._next_step_at = None
        what, _, way = action.rpartition("-")
        direction = 1 if way == "on" else -1
        if what in _MOVES:
            self.playhead.move(_MOVES[what], direction)
        elif what in _FINDS:
            self.playhead.find(_FINDS[what], direction)
        elif what == "hit" and self._sought:
            self.playhead.find(stops.saying(self._sought), direction)
        elif what == "hit" or action in ("search", "go-to"):
            self._prompt = ("go-to" if action == "go-to" else "search", TextField())
        else:
            super().perform(action)
        self._finish_seeking()

    def _finish_seeking(self) -> None:
        work_for(_WORK_AT_ONCE, takewhile(lambda _: self.playhead.is_seeking, self.playhead.work()))

    def _search(self, text: str) -> None:
        self._sought = text
        self.playhead.find(stops.saying(text), 1)

    def _go_to(self, text: str) -> None:
        number, last = whole_number(text.lstrip("#＃")), self.playhead.timeline.last
        if number is None:
            raise Refusal("replay.not-a-place", text=text)
        if text[0] not in "#＃":
            self.playhead.go_to_round(number)
        elif 0 <= number <= last:
            self.playhead.go(number)
        else:
            raise Refusal("cli.no-such-step", step=number, last=last)

    def move(self, by: int) -> None:
        self._stage.select(by)

    def do_first(self) -> None:
        self.playhead.go(0)

    def do_last(self) -> None:
        self.playhead.go(self.playhead.timeline.last)

    def do_autoplay(self) -> None:
        self._next_step_at = monotonic() if self._next_step_at is None else None
        if self._next_step_at is not None and self.playhead.step == self.playhead.timeline.last:
            self.playhead.go(0)

    def do_faster(self) -> None:
        self._set_speed(min(self._speed + 1, len(_SPEEDS) - 1))

    def do_slower(self) -> None:
        self._set_speed(max(self._speed - 1, 0))

    def _set_speed(self, speed: int) -> None:
        self._speed = speed
        self.teban.status = (self.words.text("replay.speed", speed=str(_SPEEDS[speed])), "dim")

    def do_filter(self) -> None:
        self._stage.filter_by_selected()

    def do_detail(self) -> None:
        self._stage.shows_detail = not self._stage.shows_detail

    def do_summary(self) -> None:
        self.teban.open(SummaryScreen(self.playhead.timeline, self.playhead.step))

    def do_undone(self) -> None:
        self.teban.open(UndoneScreen(self.playhead.timeline, lambda end: ReplayScreen(self._session, end)))

    def do_branch(self) -> None:
        path = self.playhead.timeline.branch(self.playhead.step)
        self.teban.sit_down(Session.open(path, self.words))
        self.teban.status = (self.words.text("replay.branched", path=str(path)), "good")

    def do_back(self) -> None:
        if self.playhead.is_seeking:
            self.playhead.go(self.playhead.step)
        else:
            super().do_back()

    def do_help(self) -> None:
        self.teban.open(ReplayHelp(self))
