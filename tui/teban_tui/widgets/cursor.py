"""A place in a list that may be longer than the screen."""


class Cursor:
    def __init__(self, index: int = 0) -> None:
        self.index = index
        self._top = 0

    def move(self, by: int, length: int) -> None:
        """A single step wraps round; a longer one stops at the end."""
        if length:
            self.index = (self.index + by) % length if abs(by) == 1 else min(max(self.index + by, 0), length - 1)

    def window(self, length: int, height: int) -> range:
        """The rows to draw, scrolled no further than it takes to keep the cursor among them."""
        height = max(height, 1)
        self.index = max(min(self.index, length - 1), 0)
        self._top = max(min(self._top, self.index, length - height), self.index - height + 1, 0)
        return range(self._top, min(self._top + height, length))
