"""A line of text being typed. Its caret does not blink, so that an idle screen sends nothing."""

from rich.cells import cell_len

from teban_engine import limits
from teban_engine.wording.typed import printable
from teban_tui.widgets.lines import Line


class TextField:
    def __init__(self, text: str = "") -> None:
        self.text, self.caret = text, len(text)

    def set(self, text: str) -> None:
        self.text, self.caret = text, len(text)

    def insert(self, text: str) -> None:
        # One more than a line may hold, so that a long paste is refused rather than cut short and run.
        added = printable(" ".join(text.splitlines()))[: max(limits.LINE_LENGTH + 1 - len(self.text), 0)]
        self.text = self.text[: self.caret] + added + self.text[self.caret :]
        self.caret += len(added)

    def edit(self, key: str, character: str | None, *, moves: bool = True) -> bool:
        """Whether the key was one for typing."""
        before, after = self.text[: self.caret], self.text[self.caret :]
        places = {"left": self.caret - 1, "right": self.caret + 1, "home": 0, "end": len(self.text)}
        places |= {"ctrl+a": 0, "ctrl+e": len(self.text)}
        kept = {"backspace": before[:-1], "ctrl+u": "", "ctrl+w": before[: before.rstrip().rfind(" ") + 1]}
        if character is not None and (character.isprintable() or character == "\u3000"):
            self.insert(character)
        elif key in kept:
            self.text, self.caret = kept[key] + after, len(kept[key])
        elif key == "delete":
            self.text = before + after[1:]
        elif moves and key in places:
            self.caret = min(max(places[key], 0), len(self.text))
        else:
            return False
        return True

    def draw(self, width: int, style: str = "") -> Line:
        before = self.text[max(self.caret - width, 0) : self.caret]
        while before and cell_len(before) > width - 2:
            before = before[1:]
        after = self.text[self.caret :] or " "
        return [(before, style), (after[0], "caret"), (after[1:], style)]
