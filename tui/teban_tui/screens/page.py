"""What every screen shares: a title bar, a status line, hints that fit, and keys that name actions."""

from typing import ClassVar, Protocol, cast

from textual.geometry import Offset

from teban_engine.fight.intent import Intent
from teban_engine.language.declare import AnyCommand
from teban_engine.language.form import Filled
from teban_engine.session.session import Session
from teban_engine.wording.lexicon import Lexicon
from teban_engine.wording.message import Refusal
from teban_tui import keys
from teban_tui.keys import Key
from teban_tui.odds_worker import OddsWorker
from teban_tui.seat_state import Leave, SeatState
from teban_tui.settings import Settings
from teban_tui.theme import chosen_theme
from teban_tui.widgets.canvas import Canvas
from teban_tui.widgets.lines import Line, exactly, fit, paragraph, spread, styled, width_of
from teban_tui.widgets.text_field import TextField

BACK = Key("back", "escape q", hinted=True)
MOVING = (Key("up", "up k"), Key("down", "down j"), Key("page-up", "pageup"), Key("page-down", "pagedown"))
_HELP = Key("help", "? f1")
EVERYWHERE = (_HELP, Key("language", "L f2"), Key("theme", "T f3"), Key("quit", "ctrl+q ctrl+c"))
_PAGE = 10


class Routes(Protocol):
    """Opens another screen. `routes.py` knows where they are."""

    def form(self, seated: SeatState, command: AnyCommand, filled: Filled, start: str, leave: Leave | None) -> None: ...
    def menu(self, below: "Page", *, with_keys: bool) -> None: ...
    def board(self, seated: SeatState) -> None: ...
    def sheet(self, seated: SeatState) -> None: ...
    def house_rules(self, seated: SeatState) -> None: ...
    def paste(self, seated: SeatState, text: str) -> None: ...
    def odds(self, seated: SeatState, intent: Intent) -> None: ...
    def simulation(self, seated: SeatState) -> None: ...
    def replay(self, session: Session) -> None: ...
    def help(self, below: "Page") -> None: ...
    def text(self, title: str, text: str) -> None: ...
    def copy(self, text: str) -> None: ...


class Shell(Protocol):
    """What a page may ask of the application."""

    words: Lexicon
    settings: Settings
    status: tuple[str, str]
    seated: SeatState | None
    odds: OddsWorker

    @property
    def routes(self) -> Routes: ...
    @property
    def page(self) -> "Page": ...
    @property
    def home(self) -> "Page | None": ...
    def open(self, page: "Page") -> None: ...
    def close(self, page: "Page") -> None: ...
    def sit_down(self, session: Session) -> None: ...
    def speak(self, language: str) -> None: ...
    def complain(self, refusal: Refusal) -> None: ...
    def show_plainly(self, text: str) -> None: ...
    def show_result(self) -> None: ...
    def close_questions(self) -> None: ...
    def reopen_question(self) -> None: ...
    def catch_up(self) -> None: ...
    def redraw(self) -> None: ...


class Page(Canvas):
    """A subclass gives `KEYS` with a `do_` method for each, `heading` and `body`.

    The app calls `press` as each key arrives, and then `redraw`, so keys typed ahead are never lost between screens.
    """

    KEYS: ClassVar[tuple[Key, ...]] = (BACK,)

    @property
    def teban(self) -> Shell:
        return cast(Shell, self.app)

    @property
    def words(self) -> Lexicon:
        return self.teban.words

    # For subclasses

    def heading(self) -> Line:
        return []

    def corner(self) -> Line:
        """The right end of the title bar."""
        return []

    def body(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def field(self) -> TextField | None:
        """Where typing goes, if anywhere."""
        return None

    def typed(self, key: str, character: str | None) -> bool:
        """A first look at a key. True keeps it from the bindings."""
        field = self.field()
        return field is not None and field.edit(key, character)

    def offered(self, key: Key) -> bool:
        """Whether a key does anything just now."""
        return not key.gm_only or self.teban.seated is None or self.teban.seated.view.seat.is_gm

    def key_label(self, key: Key) -> str:
        return self.words.text(f"keys.{key.action}")

    def move(self, by: int) -> None:
        """What the keys in `MOVING` do."""

    def fight_changed(self) -> None:
        """This seat or another has moved the fight on."""

    # Keys

    def all_keys(self) -> list[Key]:
        return [key for key in (*self.KEYS, *EVERYWHERE) if self.offered(key)]

    def press(self, key: str, character: str | None) -> None:
        """A Refusal raised from here goes to the status line."""
        name, settings, field = keys.pressed(key, character), self.teban.settings, self.field()
        asks_for_help = name in _HELP.bound(settings) and not (field and field.text)
        if asks_for_help or not self.typed(key, character):
            for binding in self.all_keys():
                if name in binding.bound(settings):
                    self.perform(binding.action)
                    break

    def perform(self, action: str) -> None:
        getattr(self, "do_" + action.replace("-", "_"))()

    def key_for(self, action: str) -> str:
        """The key to name in a sentence: one that works here, even while letters go to a field."""
        bound = next((key.bound(self.teban.settings) for key in (*self.KEYS, *EVERYWHERE) if key.action == action), [])
        usable = [key for key in bound if not (self.takes_letters and len(key) == 1 and key.isalpha())] or bound
        return keys.shown(usable[0], self.teban.settings) if usable else ""

    @property
    def takes_letters(self) -> bool:
        return False

    def take_sheet(self, text: str) -> None:
        """A character sheet has been pasted."""
        if self.teban.seated is None:
            raise Refusal("ui.sheet-needs-fight")
        self.teban.routes.paste(self.teban.seated, text)

    def do_back(self) -> None:
        self.teban.close(self)

    def do_up(self) -> None:
        self.move(-1)

    def do_down(self) -> None:
        self.move(1)

    def do_page_up(self) -> None:
        self.move(-_PAGE)

    def do_page_down(self) -> None:
        self.move(_PAGE)

    def do_help(self) -> None:
        self.teban.routes.help(self)

    def do_language(self) -> None:
        self.teban.speak("ja" if self.words.language == "en" else "en")

    def do_theme(self) -> None:
        self.teban.settings.theme = "light" if self.teban.settings.theme == "dark" else "dark"

    def do_quit(self) -> None:
        self.app.exit()

    # Drawing

    def redraw(self) -> None:
        width, height = self.app.size
        self.teban.odds.forget_requests()
        footer = self.footer(width)
        room = height - 1 - len(footer)
        try:
            body = exactly(self.body(width, max(room, 1)), room)
        except Refusal as refusal:  # A data file of the table's own may be broken.
            body = exactly([[], *paragraph(self.words.say(refusal.message), width, "grave")], room)
        title = styled(spread([(" ", ""), *self.heading()], [*self.corner(), (" ", "")], width), "band")
        lines = [title, *body, *footer][:height]
        self.paint(lines, width, chosen_theme(self.teban.settings.theme), self.teban.settings.ascii)
        for y, line in enumerate(lines):  # An IME composes where the terminal's cursor is.
            for place, (_, style) in enumerate(line):
                if style == "caret":
                    self.app.cursor_position = Offset(width_of(line[:place]), y)

    def footer(self, width: int) -> list[Line]:
        text, style = self.teban.status
        return [*paragraph(text, width, style)[:3], self._hints(width)]

    def _hints(self, width: int) -> Line:
        def hint(key: Key) -> Line:
            return [(f" {self.key_for(key.action)}", "key"), (f" {self.key_label(key)} ", "dim")]

        line: Line = []
        last = hint(_HELP)
        for key in self.all_keys():
            if key.hinted and width_of([*line, *(shown := hint(key)), *last]) <= width:
                line += shown
        return styled(fit([*line, *last], width), "band")
