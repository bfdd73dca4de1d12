"""Soak, the health track and fire (V17, V19, V21 to V23)."""

from msgspec import Struct

from teban_engine.commands.declare import Commands, arg, bare, flag, key
from teban_engine.commands.kinds import GROUP, WHO, Number
from teban_engine.fight import holds
from teban_engine.fight.character import Character, Effect
from teban_engine.fight.questions import Part, Roll
from teban_engine.fight.table import Against, Table
from teban_engine.rules.vampire import pools, sheet
from teban_engine.rules.vampire.pools import EASIEST, HARDEST, USUAL_DIFFICULTY
from teban_engine.rules.vampire.sheet import BOXES
from teban_engine.rules.vampire.tables import tables

command = Commands()

STAKING_LEVELS = 3
_LEVELS = Number(0, 999)
_FIRE_DIFFICULTY = Number(EASIEST, HARDEST, presets=lambda: tables().fire)


class Injury(Struct, frozen=True):
    target: int
    type: str
    by: int | None = None
    cause: str = ""  # `flame` or `sunlight`
    difficulty: int = USUAL_DIFFICULTY
    stakes: bool = False


@command(
    "damage", "harm",
    arg("target", GROUP, into="targets"), arg("amount", _LEVELS, into="levels"),
    bare("type", "lethal", "bashing", "aggravated"), flag("nosoak"), bare("cause", "flame", "sunlight"),
    key("diff", _FIRE_DIFFICULTY),
)  # fmt: skip
def damage(
    table: Table,
    targets: tuple[int, ...],
    levels: int,
    type: str | None = None,
    nosoak: bool = False,
    cause: str = "",
    diff: int = USUAL_DIFFICULTY,
) -> None:
    for target in table.in_turn(targets):
        injury = Injury(target, type or ("aggravated" if cause else "lethal"), cause=cause, difficulty=diff)
        table.tell("damaged-by" if cause else "damaged", target, levels=levels, type=injury.type, cause=cause)
        hurt(table, injury, levels, soaked=not nosoak)


@command(
    "burn", "harm", arg("target", WHO), arg("amount", Number(1, 999), into="levels"), key("diff", _FIRE_DIFFICULTY)
)
def burn(table: Table, target: int, levels: int, diff: int = USUAL_DIFFICULTY) -> None:
    table.afflict(target, Effect("burning", count=levels, detail=str(diff)))
    table.tell("set-alight", target, levels=levels)


def resolve(table: Table, who: int) -> None:
    """What the resolution stage does to one character."""
    fire = table[who].effect("burning")
    if fire and fire.count and not table[who].has("dead"):
        table.tell("burns", who, levels=fire.count)
        hurt(table, Injury(who, "aggravated", cause="flame", difficulty=int(fire.detail)), fire.count)
    if unfelt := table.state.tally(who, "unfelt"):
        table.tally(who, "unfelt", -unfelt)


def hurt(table: Table, injury: Injury, levels: int, *, soaked: bool = True) -> None:
    if not levels or not table.chain(injury, levels, *([Against(soak)] if soaked else []), mark):
        table.tell("unharmed", injury.target)


def soak(table: Table, injury: Injury) -> Roll | None:
    target = table[injury.target]
    traits = ["fortitude"]
    if injury.type == "bashing" or (injury.type == "lethal" and sheet.kind(target) != "mortal"):
        traits.insert(0, "stamina")
    elif injury.type == "lethal":
        traits = []
    if not injury.cause:
        traits.append("armor")
    parts = [Part(trait, dots) for trait in traits if (dots := sheet.rating(target, trait))]
    roll = pools.harm_roll(table, "soak", injury.target, parts, injury.difficulty)
    if roll.dice.count:
        return roll
    table.tell("no-soak", injury.target)
    return None


def mark(table: Table, injury: Injury, levels: int) -> int:
    who, before = injury.target, table[injury.target]
    is_vampire = sheet.kind(before) == "vampire"
    if is_vampire and injury.type == "bashing":
        table.tell("halved", who, levels=levels, half=levels // 2)
        levels //= 2
    if not levels:
        return 0
    fitting = min(levels, BOXES - sheet.marked(before))
    table.add_to_meter(who, injury.type, fitting)
    table.tell("wounded", who, levels=levels, type=injury.type)
    table.count_harm(who, fitting, injury.by, injury.cause)
    if fitting and table.house_rule("wounds") == "resolve" and table.state.phase != "resolve":
        table.tally(who, "unfelt", fitting)
    table.set_effects(who, sheet.with_incapacity(table[who]))
    overflow = _vampire_overflow if is_vampire else _living_overflow
    fate = overflow(table, injury, levels - fitting)
    if fate != "dead" and is_vampire and injury.stakes and levels >= STAKING_LEVELS:
        _succumb(table, before, "staked")
    if fate:
        _succumb(table, before, fate)
    elif table[who].has("incapacitated") and not before.has("incapacitated"):
        table.tell("incapacitated", who)
    if sheet.helpless(table[who]):
        holds.untie(table, who, "holding")
    return levels


def die(table: Table, who: int) -> None:
    _succumb(table, table[who], "dead")


def torpor_length(character: Character) -> tuple[int, str]:
    lengths = tables().torpor
    return lengths[min(character.stats["humanity"], len(lengths) - 1)]


def _vampire_overflow(table: Table, injury: Injury, excess: int) -> str | None:
    if table[injury.target].meter("aggravated") >= BOXES or (excess and injury.type == "aggravated"):
        return "dead"
    return "torpor" if excess else None


def _living_overflow(table: Table, injury: Injury, excess: int) -> str | None:
    turned = min(excess, table[injury.target].meter("bashing"))
    table.add_to_meter(injury.target, "bashing", -turned)
    table.add_to_meter(injury.target, "lethal", turned)
    if turned:
        table.tell("wounds-deepen", injury.target, levels=turned)
    return "dead" if excess > turned else None


def _succumb(table: Table, before: Character, fate: str) -> None:
    if before.has(fate, "dead"):
        return
    table.afflict(before.id, Effect(fate))
    if fate == "torpor":
        length, unit = torpor_length(before)
        table.tell("torpor", before.id, length=length, unit=unit)
    else:
        table.tell("died" if fate == "dead" else fate, before.id)
    if fate == "dead":
        holds.untie(table, before.id)
