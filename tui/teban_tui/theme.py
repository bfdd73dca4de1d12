"""What each style name looks like. A span may have several, separated by spaces."""

import os
from functools import cache

from rich.style import Style

_PALETTES = {
    "dark": {
        "paper": "#15171c", "ink": "#d5d8de", "dim": "#868d9b", "faint": "#454b57", "band": "#242833",
        "pick": "#34405c", "accent": "#7fb4f5", "good": "#7fcf8f",
        "warn": "#e8c170", "harm": "#f28779", "npc": "#e0a3c8",
    },
    "light": {
        "paper": "#fbfaf7", "ink": "#24272e", "dim": "#646b78", "faint": "#bcc0c8", "band": "#e9e7e0",
        "pick": "#cfdcf5", "accent": "#1c5cb0", "good": "#1d7435",
        "warn": "#8a6100", "harm": "#b92b1e", "npc": "#97306f",
    },
}  # fmt: skip
_COLOURED = {
    "": "{ink} on {paper}",
    "plain": "",
    "lead": "",
    "dim": "{dim}",
    "faint": "{faint}",
    "strong": "bold",
    "band": "on {band}",
    "picked": "bold on {pick}",
    "caret": "reverse",
    "accent": "{accent}",
    "key": "bold {accent}",
    "heading": "bold {accent}",
    "pc": "{accent}",
    "npc": "{npc}",
    "good": "{good}",
    "warn": "{warn}",
    "bad": "bold {warn}",
    "harm": "{harm}",
    "grave": "bold {harm}",
    "alarm": "bold {paper} on {harm}",
}
_COLOURLESS = {
    **dict.fromkeys(("strong", "key", "heading", "bad", "grave"), "bold"),
    **dict.fromkeys(("picked", "caret", "alarm"), "reverse"),
}
# Each takes one cell, as the character that it replaces should.
ASCII = str.maketrans("─│▶·×÷→←↑↓█░▁▂▃▄▅▆▇▏✓›…“”●○◆•—–’", '-|>.x/><^v#-__--=##|v>~""*o**--\'')


def chosen_theme(setting: str) -> str:
    return "colourless" if os.environ.get("NO_COLOR") else setting


@cache
def style(theme: str, names: str) -> Style:
    palette = _PALETTES.get(theme)
    looks = (
        _COLOURED[name].format_map(palette) if palette else _COLOURLESS.get(name, "") for name in ("", *names.split())
    )
    return Style.combine(Style.parse(look) for look in looks)
