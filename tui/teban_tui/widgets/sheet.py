"""A character at a glance, beside the roster."""

from teban_engine.views.character import CharacterView, WeaponView
from teban_engine.views.fight import View
from teban_engine.wording.lexicon import Lexicon
from teban_tui.widgets.health import health
from teban_tui.widgets.lines import Line, cell, flow, paragraph, rule
from teban_tui.widgets.roster import conditions

_STAT_WIDTH = 19


def sheet(view: View, character: CharacterView, width: int) -> list[Line]:
    words = view.words
    lines = identity(view, character, width)
    if stats := notable_stats(view, character):
        items = (
            [cell(words.name(key), _STAT_WIDTH - 4, "dim"), cell(str(n), 3, right=True)] for key, n in stats.items()
        )
        lines += [rule(width), *flow(items, width - 1)]
    return lines + belongings(view, character, width)


def identity(view: View, character: CharacterView, width: int) -> list[Line]:
    words = view.words
    title: Line = [(f" {character.name}", f"{character.side} strong"), (f"  {words.name(character.side)}  ", "dim")]
    return [[*title, *health(character, words)], *flow(conditions(view, character), width - 1)]


def belongings(view: View, character: CharacterView, width: int) -> list[Line]:
    texts = [
        *(weapon_text(weapon, view.words) for weapon in character.weapons or ()),
        *view.sheet(character.id).remarks,
    ]
    return [rule(width), *(line for text in texts for line in paragraph(text, width))] if texts else []


def notable_stats(view: View, character: CharacterView) -> dict[str, int]:
    """Leaves out what is untrained."""
    sheet = view.sheet(character.id)
    if sheet.written is None:
        return dict(sheet.stats)
    notable = {*sheet.written, *view.game.fields.main}
    return {key: value for key, value in sheet.stats.items() if value and key in notable}


def weapon_text(weapon: WeaponView, words: Lexicon) -> str:
    facts = [words.say(weapon.damage)]
    if weapon.ammo is not None:
        facts.append(f"{words.name('ammo')} {weapon.ammo}/{weapon.capacity}")
    if weapon.durability is not None:
        facts.append(f"{words.name('durability')} {weapon.durability}")
    if weapon.state != "ready":
        facts.append(words.name(weapon.state))
    return f"{words.name(weapon.id)}: {words.text('common.comma').join(facts)}"
