"""Text to read, which may be longer than the screen."""

from typing import ClassVar

from teban_engine.wording.typed import printable
from teban_tui.keys import Key
from teban_tui.screens.page import BACK, MOVING, Page
from teban_tui.widgets.lines import Line, paragraph


class TextScreen(Page):
    KEYS: ClassVar[tuple[Key, ...]] = (BACK._replace(usual="escape q enter"), *MOVING)

    def __init__(self, title: str = "", text: str = "") -> None:
        super().__init__()
        self._title, self._text, self._top = title, text, 0
        self._more = False

    def heading(self) -> Line:
        return [(self._title, "heading")]

    def corner(self) -> Line:
        return [("↓ " + self.words.text("ui.more"), "warn")] if self._more else []

    def lines(self, width: int) -> list[Line]:
        return [line for text in self._text.splitlines() for line in paragraph(printable(text), width)]

    def body(self, width: int, height: int) -> list[Line]:
        lines = self.lines(width)
        self._top = max(min(self._top, len(lines) - height), 0)
        self._more = self._top + height < len(lines)
        return lines[self._top :]

    def move(self, by: int) -> None:
        self._top = max(self._top + by, 0)


class CopyScreen(TextScreen):
    """Text for pasting elsewhere. A terminal does not say whether it lets a program set the clipboard."""

    KEYS = (Key("show-plainly", "p", hinted=True), *TextScreen.KEYS)

    def __init__(self, text: str) -> None:
        super().__init__(text=text)

    def on_mount(self) -> None:
        self.app.copy_to_clipboard(self._text)

    def heading(self) -> Line:
        return [(self.words.text("ui.copy-title"), "heading")]

    def lines(self, width: int) -> list[Line]:
        advice = paragraph(self.words.text("ui.copy-advice", key=self.key_for("show-plainly")), width, "warn")
        return [*advice, [], *super().lines(width)]

    def do_show_plainly(self) -> None:
        self.teban.show_plainly(self._text)
