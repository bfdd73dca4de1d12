"""A row of a game's own board."""

from teban_engine.fight.display import Row
from teban_engine.views.fight import View
from teban_tui.widgets.lines import Line, cell, joined


def board_row(view: View, row: Row, *, picked: bool = False, named: bool = True) -> Line:
    character = view.character(row.who)
    name = cell(f" {character.name}" * named, 13, character.side + " picked" * picked)
    return [
        (" ▶" if picked else "  ", "key"),
        name,
        (" ", ""),
        *joined(([(view.words.say(t), "")] for t in row.text), (" · ", "faint")),
    ]
