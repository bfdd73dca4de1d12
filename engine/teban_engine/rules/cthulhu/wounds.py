"""Losing and regaining hit points (C17 to C19, C37)."""

from msgspec.structs import replace

from teban_engine.commands.declare import Commands, arg, flag, key
from teban_engine.commands.kinds import GROUP, MODIFIER, WHO, Ally, Dice, Number, OneOf
from teban_engine.dice.total import Total
from teban_engine.fight import holds
from teban_engine.fight.character import Character, Effect, Record
from teban_engine.fight.events import RecordsSpliced
from teban_engine.fight.table import Table
from teban_engine.rules.cthulhu import costs, rolls, sheet
from teban_engine.rules.cthulhu.rolls import Test
from teban_engine.rules.cthulhu.tables import tables
from teban_engine.wording.message import Refusal

command = Commands()

_TREATMENTS = {"first-aid": ("first-aid",), "medicine": ("medicine",), "both": ("first-aid", "medicine")}
_HEALING = {"first-aid": Total(((1, 3),)), "medicine": Total(((1, 3),), 1), "both": Total(((1, 3),), 2)}


@command("damage", "harm", arg("target", GROUP, into="targets"), arg("amount", Dice(), into="dice"), flag("noarmor"))
def damage(table: Table, targets: tuple[int, ...], dice: Total, noarmor: bool = False) -> None:
    points = rolls.amount(table, "damage", targets[0], dice)
    for target in table.in_turn(targets):
        wound(table, target, points if noarmor else past_armour(table, target, points))


@command("heal", "harm", arg("target", GROUP, into="targets"), arg("amount", Dice(), into="dice"))
def heal(table: Table, targets: tuple[int, ...], dice: Total) -> None:
    for target in targets:
        _require_alive(table, target)
    points = rolls.amount(table, "heal", targets[0], dice)
    for target in targets:
        restore(table, target, points)


@command(
    "treat", "act",
    arg("who", WHO), arg("target", Ally()), arg("skill", OneOf(*_TREATMENTS), into="treatment"),
    key("wound", Number(1), into="number"), key("mod", MODIFIER, gm_only=True), access="own",
)  # fmt: skip
def treat(table: Table, who: int, target: int, treatment: str, number: int | None = None, mod: int = 0) -> None:
    _require_alive(table, target)
    patient = table[target]
    untreated = [place for place, record in enumerate(wounds(patient)) if record.kind == "open"]
    if number is not None and number - 1 not in untreated:
        raise Refusal("wound-not-open", who=patient.name, number=number)
    if not untreated and not (patient.has("unconscious") and _can_stand(patient)):
        raise Refusal("no-open-wound", who=patient.name)
    costs.take_action(table, who)
    table.tell("treats", who, target, traits=",".join(_TREATMENTS[treatment]))
    outcome = rolls.attempt(table, "roll", who, Test(_TREATMENTS[treatment], changes=rolls.modified(mod)))
    if outcome.grade == "partial":
        treatment = rolls.best(table[who], *_TREATMENTS["both"])
    elif not outcome.passed:
        return
    if untreated:
        place = untreated[-1] if number is None else number - 1
        closed = replace(wounds(patient)[place], kind="closed")
        table.emit(RecordsSpliced(target, "wounds", place, place + 1, (closed,)))
    restore(table, target, rolls.amount(table, "heal", who, _HEALING[treatment]))
    if _can_stand(table[target]):
        _come_round(table, target)


def wounds(character: Character) -> tuple[Record, ...]:
    return character.records.get("wounds", ())


def past_armour(table: Table, who: int, points: int) -> int:
    armour = max(sheet.rating(table[who], "armor") + table[who].modifier("soak"), 0)
    if armour and points:
        table.tell("armour", who, armour=armour, left=max(points - armour, 0))
    return max(points - armour, 0)


def wound(table: Table, who: int, points: int, by: int | None = None) -> None:
    """Every loss of hit points comes through here."""
    before = table[who].meter("hp")
    if points <= 0:
        table.tell("unharmed", who)
        return
    after = max(before - points, 0)
    table.set_meter(who, "hp", after)
    table.add_records(who, "wounds", Record("wound", "open", points))
    table.tell("wounded", who, points=points, before=before, after=after)
    table.count_harm(who, before - after, by)
    if table[who].has("dead"):
        return
    if after == 0:
        _take_lethal_damage(table, who)
    elif not _can_stand(table[who]):
        knock_out(table, who, "wounds")
    elif points * 2 >= before and not table[who].has("unconscious"):
        _resist_shock(table, who)


def restore(table: Table, who: int, points: int) -> None:
    before = table[who].meter("hp")
    after = max(min(before + points, sheet.max_hp(table[who])), before)
    table.set_meter(who, "hp", after)
    table.tell("healed", who, points=after - before, before=before, after=after)
    _recover(table, who)


def regenerate(table: Table, who: int) -> None:
    character = table[who]
    if (points := sheet.rating(character, "regen")) and character.meter("hp") < sheet.max_hp(character):
        restore(table, who, points)


def knock_out(table: Table, who: int, cause: str) -> None:
    """Only `shock` allows waking rolls, and `wounds` and `mp` end as those points return."""
    if not table[who].has("unconscious"):
        table.tell("fainted", who)
    table.afflict(who, Effect("unconscious", detail=cause))
    holds.untie(table, who)


def face_the_turn(table: Table, who: int) -> None:
    """As a `main` slot opens, the dying die and the shocked may wake."""
    _recover(table, who)
    faint = table[who].effect("unconscious")
    if table[who].has("dying"):
        die(table, who)
    elif faint and faint.detail == "shock" and not table.state.tally(who, "fainted"):
        table.tell("stirs", who)
        if rolls.attempt(table, "wake", who, rolls.times("con", faint.count + 1)).passed:
            _come_round(table, who)
        else:
            table.afflict(who, replace(faint, count=faint.count + 1))


def die(table: Table, who: int) -> None:
    table.lift(who, "dying", "unconscious")
    table.afflict(who, Effect("dead"))
    holds.untie(table, who)
    table.tell("died", who)


def _resist_shock(table: Table, who: int) -> None:
    if not rolls.attempt(table, "shock", who, rolls.times("con", tables().shock_multiplier)).passed:
        knock_out(table, who, "shock")
        table.tally(who, "fainted")


def _take_lethal_damage(table: Table, who: int) -> None:
    if table[who].side == "npc":
        die(table, who)
        return
    if table[who].has("dying"):
        return
    tries = table.choose("maim", who, ("yes", "no")) == "yes"
    if tries and rolls.attempt(table, "luck", who, Test(("luck",))).passed:
        table.set_meter(who, "hp", 1)
        table.afflict(who, Effect("maimed"))
        table.tell("maimed", who)
    else:
        table.afflict(who, Effect("dying"))
        table.tell("dying", who, hp=tables().unconscious_at + 1)
    knock_out(table, who, "wounds")


def _can_stand(character: Character) -> bool:
    return character.meter("hp") > tables().unconscious_at


def _recover(table: Table, who: int) -> None:
    faint = table[who].effect("unconscious")
    if _can_stand(table[who]):
        if table[who].has("dying"):
            table.lift(who, "dying")
            table.tell("revived", who)
        if faint and (faint.detail == "wounds" or (faint.detail == "mp" and table[who].meter("mp"))):
            _come_round(table, who)


def _come_round(table: Table, who: int) -> None:
    if table[who].has("unconscious"):
        table.lift(who, "unconscious")
        table.tell("comes-round", who)


def _require_alive(table: Table, who: int) -> None:
    if table[who].has("dead"):
        raise Refusal("is-dead", who=table[who].name)
