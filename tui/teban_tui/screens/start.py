"""The start screen: begin a fight, try a demo, or resume, replay or follow on from a saved one."""

import re
from collections.abc import Callable
from datetime import date
from functools import cache
from pathlib import Path

from teban_engine import limits
from teban_engine.commands.importing import bring_in
from teban_engine.files.folders import SUFFIX, new_file, saves_folder
from teban_engine.games.registry import game_ids, title_of
from teban_engine.session.demo import open_demo
from teban_engine.session.listing import Glance, fights_in, glance
from teban_engine.session.session import Session
from teban_engine.wording.typed import printable
from teban_tui.keys import Key
from teban_tui.screens.fight_page import FightPage
from teban_tui.screens.page import MOVING, Page
from teban_tui.widgets.cursor import Cursor
from teban_tui.widgets.lines import Line, cell, paragraph, rule
from teban_tui.widgets.text_field import TextField

_BEGINNINGS = [(how, game) for how in ("new", "demo") for game in game_ids()]
_NOT_IN_A_FILE_NAME = re.compile(r'[\\/:*?"<>|]|^\.')


class StartScreen(Page):
    KEYS = (
        Key("open", "enter", hinted=True),
        Key("replay", "r R", hinted=True),
        Key("sequel", "p", hinted=True),
        Key("back", "escape", hinted=True),
        Key("leave", "q", hinted=True),
        *MOVING,
    )

    def __init__(self, new: Path | None = None) -> None:
        super().__init__()
        self._new = new
        self._cursor, self._list = Cursor(), Cursor()
        self._naming: tuple[TextField, Callable[[Path], None]] | None = None
        self._usual_name = ""
        self._sheet = ""  # This was pasted before there was a fight to put it in.
        self._look()
        if self._fights and new is None:
            self._cursor.index = len(_BEGINNINGS)

    def _look(self) -> None:
        self._fights = fights_in(saves_folder())
        self._glance = cache(glance)

    def on_screen_resume(self) -> None:
        self._look()
        self.redraw()

    def heading(self) -> Line:
        return [("teban 手番", "heading"), ("  " + self.words.text("ui.tagline"), "dim")]

    def corner(self) -> Line:
        return [(self.key_for("language"), "key"), (" " + self.words.text("ui.other-language"), "dim")]

    def body(self, width: int, height: int) -> list[Line]:
        words = self.words
        lines = paragraph(words.text("ui.which-game", name=self._new.stem), width, "warn") if self._new else [[]]
        for place, (how, game) in enumerate(_BEGINNINGS):
            lines.append(self._row(place, [cell(" " + words.text(f"ui.{how}-fight", game=title_of(game, words)), 44)]))
        if self._naming:
            prompt = [(" " + words.text("ui.name-the-fight") + " ", "warn"), *self._naming[0].draw(width // 2)]
            lines += [[], [*prompt, ("" if self._naming[0].text else self._usual_name, "dim")]]
        lines += [[], rule(width, words.text("ui.saved-fights", count=len(self._fights)))]
        self._list.index = max(self._cursor.index - len(_BEGINNINGS), 0)
        for place in self._list.window(len(self._fights), height - len(lines)):
            lines.append(self._row(place + len(_BEGINNINGS), self._describe(self._glance(self._fights[place]), width)))
        return lines if self._fights else [*lines, *paragraph(words.text("ui.no-fights"), width, "dim")]

    def _row(self, place: int, line: Line) -> Line:
        picked = place == self._cursor.index
        return [(" ▶" if picked else "  ", "key"), (line[0][0], "picked" * picked), *line[1:]]

    def _describe(self, fight: Glance, width: int) -> Line:
        words = self.words
        line = [cell(" " + printable(fight.path.stem), width // 3), (f" {fight.date:%Y-%m-%d} ", "dim")]
        if fight.problem:
            return [*line, ("× " + words.text("ui.damaged"), "grave")]
        stage = f"R{fight.round}" if fight.round else "-"
        cast = printable(words.text("common.comma").join(fight.cast))
        return [*line, cell(title_of(fight.game, words), 13, "accent"), cell(stage, 4), (cast, "dim")]

    # Keys

    @property
    def _saved(self) -> Path | None:
        place = self._cursor.index - len(_BEGINNINGS)
        return self._fights[place] if 0 <= place < len(self._fights) else None

    @property
    def takes_letters(self) -> bool:
        return self._naming is not None

    def field(self) -> TextField | None:
        return self._naming[0] if self._naming else None

    def offered(self, key: Key) -> bool:
        if self._naming:
            return key.action in ("open", "back", "help", "quit")
        return self._saved is not None if key.action in ("replay", "sequel") else key.action != "back"

    def move(self, by: int) -> None:
        self._cursor.move(by, len(_BEGINNINGS) + len(self._fights))

    def take_sheet(self, text: str) -> None:
        self._sheet = text
        self.teban.status = (self.words.text("ui.sheet-needs-fight"), "warn")

    def do_open(self) -> None:
        if self._naming:
            field, begin = self._naming
            name = _NOT_IN_A_FILE_NAME.sub("_", field.text.strip())[: limits.NAME_LENGTH] or self._usual_name
            self._naming = None
            with new_file(saves_folder() / f"{name}{SUFFIX}") as path:
                begin(path)
        elif self._saved:
            self._play(Session.open(self._saved, self.words))
        else:
            how, game = _BEGINNINGS[min(self._cursor.index, len(_BEGINNINGS) - 1)]
            if how == "demo":
                self._play(open_demo(game, self.words))
            else:
                self._ask_name(game, lambda path: self._play(Session.open(path, self.words, rules=game)))

    def do_sequel(self) -> None:
        """The next fight, with this one's party."""
        earlier = self._saved
        assert earlier is not None
        game = Session.open(earlier, self.words).game.id

        def begin(path: Path) -> None:
            self._play(Session.open(path, self.words, rules=game))
            assert isinstance(self.teban.home, FightPage)
            self.teban.home.run(bring_in.intent(str(earlier.resolve())))

        self._ask_name(game, begin)

    def do_replay(self) -> None:
        assert self._saved is not None
        self.teban.routes.replay(Session.open(self._saved, self.words))

    def do_back(self) -> None:
        self._naming = None

    def do_leave(self) -> None:
        self.app.exit()

    def _ask_name(self, game: str, begin: Callable[[Path], None]) -> None:
        path, self._new = self._new, None
        if path:
            begin(path)
        else:
            self._naming, self._usual_name = (TextField(), begin), f"{game}-{date.today()}"

    def _play(self, session: Session) -> None:
        self.teban.sit_down(session)
        sheet, self._sheet = self._sheet, ""
        if sheet:
            self.teban.page.take_sheet(sheet)
