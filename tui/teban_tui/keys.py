"""Keys: each screen names its actions, and hints, help and rebinding all follow from that."""

from typing import NamedTuple

from teban_engine.wording.lexicon import Lexicon
from teban_engine.wording.typed import narrow
from teban_tui.settings import Settings

# What these keys commit when the IME is on.
_KANA = str.maketrans("あいうえおん。、・ー", "aiueon.,/-")
_ARROWS = {"up": "↑", "down": "↓", "left": "←", "right": "→"}
_SHORTENED = {"escape": "esc", "pageup": "pgup", "pagedown": "pgdn"}


class Key(NamedTuple):
    """A screen carries out `action` in its method `do_ACTION`. The wording is `ACTION` in `keys.toml`."""

    action: str
    usual: str  # Several are separated by spaces.
    hinted: bool = False
    gm_only: bool = False

    def bound(self, settings: Settings) -> list[str]:
        return settings.keys.get(self.action) or self.usual.split()

    def explained(self, words: Lexicon) -> str:
        longer = f"keys.{self.action}-help"
        return words.text(longer if words.has(longer) else f"keys.{self.action}")


def pressed(key: str, character: str | None) -> str:
    """A key as bindings name it, whether or not the IME is on."""
    if character is None or not (character.isprintable() or character == "\u3000"):
        return key
    return narrow(character).translate(_KANA).strip() or "space"


def shown(key: str, settings: Settings) -> str:
    return key if settings.ascii and key in _ARROWS else (_ARROWS | _SHORTENED).get(key, key)
