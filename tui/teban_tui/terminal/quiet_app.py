"""What Textual does that a shared table cannot have. This reaches into it, so its major version is pinned."""

from typing import Any

from rich.console import RenderableType
from textual import events
from textual.app import App
from textual.driver import Driver
from textual.screen import Screen

from teban_tui.environment import wants_tracebacks
from teban_tui.terminal.drivers import TerminalDriver
from teban_tui.widgets.canvas import Canvas


class QuietApp(App[None], inherit_bindings=False):
    ENABLE_COMMAND_PALETTE = False  # Textual's can write files, and teban has its own.

    _on_terminal: object = None

    def crash_notice(self, error: BaseException | None) -> str:
        raise NotImplementedError

    def get_driver_class(self) -> type[Driver]:
        return TerminalDriver

    def panic(self, *renderables: RenderableType) -> None:
        """Textual passes a traceback here when one of its own threads fails."""
        super().panic(*renderables if wants_tracebacks() else [self.crash_notice(self._exception)])

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Resize):
            self._on_terminal = None
        await super().on_event(event)

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        """Textual paints a screen up to four times as it opens. Over SSH, once is enough."""
        showing = (screen, getattr(renderable, "region", None), screen.frame if isinstance(screen, Canvas) else None)
        if renderable is not None and not self._batch_count and showing != self._on_terminal:
            self._on_terminal = showing
            super()._display(screen, renderable)

    def _fatal_error(self) -> None:
        """Textual would print every local variable, secrets and all, to whoever is at this seat."""
        if wants_tracebacks():
            super()._fatal_error()
        else:
            self._exit_renderables.append(self.crash_notice(self._exception))
            self._close_messages_no_wait()
