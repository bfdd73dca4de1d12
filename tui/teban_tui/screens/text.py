"""Text to read, which may be longer than the screen."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from teban_engine.wording.typed import printable
from teban_tui.keys import Key
from teban_tui.screens.page import BACK, MOVING, Page
from teban_tui.widgets.lines import Line, paragraph

if TYPE_CHECKING:
    from teban_tui.app import Teban


class TextScreen(Page):
    KEYS: ClassVar[tuple[Key, ...]] = (BACK._replace(usual="escape q enter"), *MOVING)

    def __init__(self, title: str = "", text: str = "") -> None:
        super().__init__()
        self._title, self._text, self._top = title, text, 0
        self._more = False

    @classmethod
    def copied(cls, teban: Teban, text: str) -> TextScreen:
        """Also shown, for terminals that do not let a program set the clipboard."""
        teban.copy_to_clipboard(text)
        return cls(teban.words.text("ui.copied"), text)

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
