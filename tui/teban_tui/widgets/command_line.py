"""The `:` line, with completion and history."""

from teban_engine.language.completion import completions
from teban_engine.session.session import Session
from teban_tui.widgets.lines import Line, flow
from teban_tui.widgets.text_field import TextField


class CommandLine:
    def __init__(self, session: Session, history: list[str], text: str = "") -> None:
        self.field = TextField(text)
        self._session = session
        self._history = [*history, text]
        self._place = len(history)
        self._cycling: tuple[str, list[str], int] | None = None  # It is set while tab steps through them.

    def edit(self, key: str, character: str | None) -> bool:
        if key in ("tab", "shift+tab"):
            self._complete(1 if key == "tab" else -1)
            return True
        self._cycling = None
        if key in ("up", "down"):
            self._history[self._place] = self.field.text
            self._place = min(max(self._place + (1 if key == "down" else -1), 0), len(self._history) - 1)
            self.field.set(self._history[self._place])
            return True
        return self.field.edit(key, character)

    def draw(self, width: int) -> list[Line]:
        _, words, current = self._cycling or (*self._completions(), -1)
        first = max(current - 2, 0)
        items = (
            [(word, "picked" if n == current else "dim")] for n, word in enumerate(words[first : first + 30], first)
        )
        return [*(flow(items, width - 1)[:1] or [[]]), [(" :", "key"), *self.field.draw(width - 3)]]

    def _completions(self) -> tuple[str, list[str]]:
        return completions(self.field.text, self._session.commands, self._session.scope())

    def _complete(self, step: int) -> None:
        stem, words, current = self._cycling or (*self._completions(), min(-step, 0))
        if words:
            current = (current + step) % len(words)
            only = len(words) == 1
            self._cycling = None if only else (stem, words, current)
            self.field.set(stem + words[current] + " " * (only and not words[0].endswith("=")))
