"""The roster: a row for each character, in the order of the round."""

from itertools import groupby, islice

from rich.cells import cell_len

from teban_engine.fight.terms import DEAD, MAIN_PHASE
from teban_engine.views.character import CharacterView
from teban_engine.views.fight import View
from teban_tui.widgets import health
from teban_tui.widgets.lines import Line, cell, joined

_NAMED = 12
_NAME_WIDTHS = (6, 16)


def roster(view: View, rows: range, width: int, selected: int | None = None) -> list[Line]:
    """A heading and the given rows of `view.roster`."""
    words, columns = view.words, view.game.display.columns
    cast = [view.character(view.roster[row]) for row in rows]
    cells = [character.cells for character in cast]
    titles = {
        key: words.text(f"show.column-{key}") if words.has(f"show.column-{key}") else words.name(key) for key in columns
    }
    used = [key for key in columns if any(row.get(key) for row in cells)]
    widths = {key: max(cell_len(titles[key]), *(cell_len(row.get(key, "")) for row in cells)) + 1 for key in used}
    longest = max((cell_len(character.name) for character in cast), default=0)
    name_width = min(max(longest, _NAME_WIDTHS[0]), _NAME_WIDTHS[1] if width < 100 else 24) + 1
    handle_width = max((len(character.handle) for character in cast), default=0) + 2
    more = len(view.roster) - len(rows)
    heading: Line = [
        cell("#", handle_width + 2, "dim", right=True),
        cell(" " + words.name("name"), name_width + 2, "dim"),
        cell(words.name(view.game.display.health_keys[0]), health.WIDTH + 1, "dim"),
        *(cell(titles[key], widths[key], "dim", right=True) for key in used),
        ("  " + words.text("ui.conditions"), "dim"),
        (f"  {rows.start + 1}-{rows.stop}/{len(view.roster)}" if more else "", "warn"),
    ]
    lines = [heading]
    for character, row in zip(cast, cells, strict=True):
        faded = "dim" if character.is_down else ""
        name_style = f"{faded or character.side}{' picked' if character.id == selected else ''}"
        lines.append(
            [
                (" ▶" if character.id == view.actor else "  ", "key"),
                cell(character.handle, handle_width, "dim", right=True),
                cell(" " + character.name, name_width + 1, name_style),
                (" ", ""),
                *health.health(character, words),
                (" ", ""),
                *(cell(row.get(key, ""), widths[key], faded, right=True) for key in used),
                ("  ", ""),
                *joined(_notes(view, character), (",", "faint")),
            ]
        )
    return lines


def other_slots(view: View) -> str:
    """The rest of the round by phase, if it holds more than the main slots that the rows already show."""
    owned = [slot for slot in view.slots if slot.owner is not None]
    if all(slot.phase == MAIN_PHASE for slot in owned):
        return ""
    words, phases = view.words, []
    for phase, slots in groupby(owned, lambda slot: slot.phase):
        names = () if phase == MAIN_PHASE else (view.name(slot.owner) for slot in islice(slots, _NAMED) if slot.owner)
        phases.append(f"{words.name(phase)} {words.text('common.comma').join(names)}".strip())
    return " › ".join(phases)


def conditions(view: View, character: CharacterView) -> list[Line]:
    """The gravest first, since a narrow screen cuts the rest."""
    effects = [effect for effect in character.effects if effect.label == DEAD] or character.effects
    ranked = sorted(effects, key=lambda effect: (effect.gravity is None, effect.gravity or 0))
    notes = [[(e.text, "harm" if e.gravity is not None else "good" if e.helps else "warn")] for e in ranked]
    return [[(view.words.name("hidden").lower(), "warn")], *notes] if character.hidden else notes


def _notes(view: View, character: CharacterView) -> list[Line]:
    notes = conditions(view, character)
    for weapon in () if character.is_down else character.weapons or ():
        if weapon.state != "ready":
            notes.append([(f"{view.words.name(weapon.id)}({view.words.name(weapon.state)})", "dim")])
        elif weapon.ammo is not None:
            notes.append([(view.words.text("ui.ammo", ammo=weapon.ammo), "dim" if weapon.ammo else "warn")])
    return notes + [[(view.words.text("ui.by-hand"), "dim")]] * character.rolls_by_hand
