"""An attack as it passes from step to step, and the damage that it does (C12, C16, C24, C37)."""

from msgspec import Struct

from teban_engine.dice.total import Total
from teban_engine.fight.questions import Roll
from teban_engine.fight.table import Table
from teban_engine.rules.cthulhu import rolls, sheet, wounds
from teban_engine.rules.cthulhu.weapons import Profile

MANNER_NAMES = {"jump": "jump-kick", "weapon": "at-the-weapon"}  # where the id alone would read as something else
_HARMLESS = frozenset({"knockout", "flat", "bind", "weapon", "grapple"})


class Blow(Struct, frozen=True):
    by: int
    target: int
    weapon: str
    profile: Profile
    manner: frozenset[str] = frozenset()  # flags of the line, the aim, and `grapple`, `injure` or `counter`
    range: str = "near"
    mod: int = 0
    loaded: int = 0  # rounds in the gun, for a volley
    boon: str = ""  # from the roll: `double`, `max`, `no-dodge`, `max-bonus` or `split`
    trained: bool = False  # the roll was within Martial Arts

    @property
    def does_damage(self) -> bool:
        return self.manner.isdisjoint(_HARMLESS)


def roll_damage(table: Table, blow: Blow, *, armoured: bool) -> int:
    """Only a volley has more than one hit. Armour comes off each, and together they make one wound."""
    hits = rolls.amount(table, "hits", blow.by, Total(((1, blow.loaded),))) if "volley" in blow.manner else 1
    return table.gather(int.__add__, _past_armour if armoured else _one_hit, range(hits), blow)


def _past_armour(table: Table, number: int, blow: Blow) -> int:
    return wounds.past_armour(table, blow.target, _one_hit(table, number, blow))


def _one_hit(table: Table, _: int, blow: Blow) -> int:
    sources = _sources(table, blow)
    dice = sum((dice for _, dice in sources), Total())
    defence = _defence_against(table, blow)
    if defence == "none":
        points = 0
    elif defence == "minimum":
        points = dice.least
    elif blow.boon == "max" or not dice.terms:
        points = dice.most
    else:
        shown = tuple((label, str(part)) for label, part in sources)
        points = table.roll(Roll("damage", blow.by, dice, sources=shown)).value
    doublings = ("vital" in blow.manner) + (blow.boon == "double")
    factor: int = 2 ** (doublings if table.house_rule("doubling") == "stack" else min(doublings, 1))
    points = max(points, 0) * factor
    if factor > 1:
        table.tell("doubled", blow.by, factor=factor, points=points)
    if defence != "full":
        table.tell(f"takes-{defence}", blow.target)
    return points // 2 if defence == "half" else points


def _sources(table: Table, blow: Blow) -> list[tuple[str, Total]]:
    attacker, dice = table[blow.by], blow.profile.dice(blow.range)
    if blow.trained:
        dice = Total(tuple((count * 2, sides) for count, sides in dice.terms), dice.flat)
    if blow.boon == "split":
        dice = Total(tuple((n, sides) if sides % 2 else (n * 2, sides // 2) for n, sides in dice.terms), dice.flat)
    sources = [("martial-arts" if blow.trained else blow.weapon, dice)]
    bonus = sheet.damage_bonus(attacker) if blow.profile.adds_bonus else Total()
    sources.append(("db", Total(flat=bonus.most) if blow.boon == "max-bonus" else bonus))
    if "jump" in blow.manner:
        sources.append((MANNER_NAMES["jump"], Total(flat=1)))
    sources += ((effect.label, Total(flat=effect.mod)) for effect in attacker.modifiers("damage"))
    return [(label, dice) for label, dice in sources if dice != Total()]


def _defence_against(table: Table, blow: Blow) -> str:
    """How much of this weapon's damage a monster takes."""
    traits, profile = table[blow.target].traits, blow.profile
    if profile.magic == "yes":
        return "full"
    mundane = traits.get("mundane", "full")
    if profile.is_gun:
        return traits.get("guns", mundane)
    return traits.get("blades", mundane) if profile.blade == "yes" else mundane
