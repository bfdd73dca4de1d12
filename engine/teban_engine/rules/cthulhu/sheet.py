"""An investigator's or a monster's numbers, those derived from them, and how they are edited."""

from collections.abc import Mapping
from functools import cache
from math import ceil

from msgspec.structs import replace

from teban_engine.commands.kinds import YES_NO, Dice, Kind, Number, OneOf
from teban_engine.commands.scope import Scope
from teban_engine.dice.total import Total, total_of
from teban_engine.fight.character import Character, Effect, Value
from teban_engine.rules.cthulhu.tables import skills, tables
from teban_engine.wording.message import Refusal
from teban_engine.wording.typed import fold

CHARACTERISTICS = ("str", "con", "pow", "dex", "app", "siz", "int", "edu")
NOT_SKILLS = frozenset({*CHARACTERISTICS, "idea", "luck", "know", "san", "mp", "armor", "regen"})
DEFENCES = ("guns", "blades", "mundane")
HELPLESS = ("dead", "fled", "unconscious")
HIGHEST_SKILL = 99
VALUE = Number(0, 999)
_USUAL_CHARACTERISTIC = 10
_METERS = ("hp", "mp", "san")


class SanityLoss(Kind):
    """`1/1d6`: what is lost on a success, and on a failure."""

    typed_first = True

    def read(self, text: str, scope: Scope, name: str) -> str:
        halves = fold(text).split("/")
        if len(halves) != 2:
            raise Refusal("sanity-form", text=text)
        return "/".join(str(Dice().read(half, scope, name)) for half in halves)

    def choices(self, scope: Scope) -> list[str]:
        return ["0/1", "0/1d3", "1/1d4", "0/1d6", "1/1d6", "1/1d8", "1/1d10", "1d3/1d10", "1d6/1d20", "1d10/1d100"]


class Bonus(Kind):
    def read(self, text: str, scope: Scope, name: str) -> str:
        return str(total_of(text))


@cache
def fields() -> dict[str, Kind]:
    return {
        **dict.fromkeys(CHARACTERISTICS, VALUE),
        **dict.fromkeys((*_METERS, "max-hp", "max-mp"), Number()),
        **dict.fromkeys(("armor", "regen", *skills().derived, *skills().base), VALUE),
        "db": Bonus(),
        "human": YES_NO,
        "sanloss": SanityLoss(),
        **dict.fromkeys(DEFENCES, OneOf("full", "half", "minimum", "none")),
    }


def base_value(character: Character, skill: str) -> int | None:
    parent = skill.partition("(")[0]
    if derived := skills().derived.get(parent):
        return character.stats[derived[0]] * derived[1]
    return skills().base.get(parent)


def own_value(character: Character, stat: str) -> int:
    """As it is on the sheet, without effects."""
    if stat in _METERS:
        return character.meter(stat)
    value = character.stats.get(stat)
    return (base_value(character, stat) or 0) if value is None else value


def rating(character: Character, stat: str) -> int:
    return max(own_value(character, stat) + character.modifier(stat), 0)


def stats(character: Character) -> dict[str, int]:
    aimed_at = (effect.on for effect in character.effects if effect.on in character.stats)
    return character.stats | {stat: rating(character, stat) for stat in (*skills().derived, *aimed_at)}


def is_skill(stat: str) -> bool:
    return stat not in NOT_SKILLS


def is_at_base(character: Character, skill: str) -> bool:
    return own_value(character, skill) == base_value(character, skill)


def is_human(character: Character) -> bool:
    return character.traits.get("human") != "no"


def helpless(character: Character) -> Effect | None:
    """The gravest reason that a character can neither act nor defend."""
    if not character.effects:
        return None
    return next(filter(None, map(character.effect, HELPLESS)), None)


def max_hp(character: Character) -> int:
    return character.meters.get("max-hp", (character.stats["con"] + character.stats["siz"] + 1) // 2)


def max_mp(character: Character) -> int:
    return character.meters.get("max-mp", character.stats["pow"])


def max_san(character: Character) -> int:
    return max(HIGHEST_SKILL - character.stats["cthulhu-mythos"], 0)


def damage_bonus(character: Character) -> Total:
    if given := character.traits.get("db"):
        return total_of(given)
    build, rows = rating(character, "str") + rating(character, "siz"), tables().damage_bonus
    for highest, bonus in rows:
        if build <= highest:
            return total_of(bonus)
    highest, bonus = rows[-1]
    last, further = total_of(bonus), ceil((build - highest) / tables().bonus_step)  # a die more for each step past it
    return Total(tuple((count + further, sides) for count, sides in last.terms), last.flat)


def signed_bonus(character: Character) -> str:
    """As it follows a weapon's dice: `+1d4`, `-1d6` or `+0`."""
    bonus = str(damage_bonus(character))
    return bonus if bonus.startswith("-") else f"+{bonus}"


def edit(character: Character, values: Mapping[str, Value], joining: bool) -> Character:
    blank = {**dict.fromkeys(CHARACTERISTICS, _USUAL_CHARACTERISTIC), "armor": 0, **skills().base}
    stats, meters, words = blank if joining else dict(character.stats), dict(character.meters), dict(character.traits)
    for key, value in values.items():
        if isinstance(value, str):
            words[key] = value
        elif key.removeprefix("max-") in _METERS:
            meters[key] = value
        else:
            stats[key] = value
    edited = replace(character, stats=stats, meters=meters, traits=words)
    if joining:
        for key, derived in (("hp", max_hp), ("mp", max_mp)):
            if key in meters and f"max-{key}" not in meters and meters[key] != derived(edited):
                meters[f"max-{key}"] = meters[key]
            meters.setdefault(key, derived(edited))
        meters["hour-san"] = meters.setdefault("san", min(stats["pow"] * 5, max_san(edited)))
    return edited


def values(character: Character) -> dict[str, Value]:
    meters = {key: character.meter(key) for key in _METERS}
    for key, most in (("hp", max_hp(character)), ("mp", max_mp(character))):
        if meters[key] != most:
            meters[f"max-{key}"] = most
    raised = {stat: value for stat, value in character.stats.items() if value != skills().base.get(stat)}
    return {**raised, **meters, **{key: text for key, text in character.traits.items() if key in fields()}}
