"""Frenzy, Rötschreck, Humanity and Willpower (V30 to V34)."""

from msgspec.structs import replace

from teban_engine.commands.declare import Commands, arg, flag, key
from teban_engine.commands.kinds import WHO, Number, OneOf
from teban_engine.dice.pool import Pool
from teban_engine.fight import rounds
from teban_engine.fight.character import Effect
from teban_engine.fight.events import StatSet
from teban_engine.fight.questions import Part, Roll
from teban_engine.fight.table import Table
from teban_engine.rules.vampire import costs, pools, sheet
from teban_engine.rules.vampire.pools import DIFFICULTY, EASIEST, HARDEST, Effort
from teban_engine.rules.vampire.tables import tables

command = Commands()

WILLPOWER_USES = {"wounds": "wounds-ignored", "beast": "beast-held", "derangement": "derangement-quiet"}


@command(
    "frenzy", "roll", arg("who", WHO), key("diff", Number(EASIEST, HARDEST, lambda: tables().frenzy)), flag("willpower")
)
def frenzy(table: Table, who: int, diff: int | None = None, willpower: bool = False) -> None:
    _require_beast(table, who)
    table.tell("resists-frenzy", who)
    roll, blood = _roll(table, who, "self-control", diff, willpower), table[who].meter("blood")
    if blood < roll.dice.count:
        roll = replace(roll, dice=replace(roll.dice, size=blood), parts=(*roll.parts, Part("blood", blood, "<")))
    if _resist(table, roll) != "success":
        _fall_into_frenzy(table, who)


@command(
    "fear", "roll", arg("who", WHO), key("diff", Number(EASIEST, HARDEST, lambda: tables().fear)), flag("willpower")
)
def fear(table: Table, who: int, diff: int | None = None, willpower: bool = False) -> None:
    _require_beast(table, who)
    if pools.is_frenzied(table[who]):
        table.tell("fearless", who)
        return
    table.tell("resists-fear", who)
    grade = _resist(table, _roll(table, who, "courage", diff, willpower))
    if grade == "botch":
        _fall_into_frenzy(table, who)
    elif grade == "failure":
        table.afflict(who, Effect("fleeing", until="scene"))
        table.tell("flees", who)


@command("degenerate", "roll", arg("who", WHO), key("diff", DIFFICULTY))
def degenerate(table: Table, who: int, diff: int | None = None) -> None:
    table.tell("faces-conscience", who)
    if not table.roll(_roll(table, who, "conscience", diff or tables().figures.degeneration_difficulty)).passed:
        humanity = max(table[who].stats["humanity"] - 1, 0)
        table.emit(StatSet(who, "humanity", humanity))
        table.tell("degenerates", who, humanity=humanity)


@command("wake", "roll", arg("who", WHO), key("diff", DIFFICULTY), flag("willpower"))
def wake(table: Table, who: int, diff: int | None = None, willpower: bool = False) -> None:
    table.tell("stirs", who)
    turns = table.roll(_roll(table, who, "humanity", diff or tables().figures.waking_difficulty, willpower)).value
    table.tell("awake" if turns else "sleeps-on", who, turns=turns)


@command("willpower", "reflex", arg("who", WHO), arg("use", OneOf(*WILLPOWER_USES)), access="own")
def steel_oneself(table: Table, who: int, use: str) -> None:
    table.require(not table[who].has("dead"), "unable", who=table[who].name, condition="dead")
    costs.spend_willpower(table, who)
    table.afflict(who, Effect(WILLPOWER_USES[use], rounds=1))
    table.tell("spends-willpower", who, label=WILLPOWER_USES[use])


def calm_everyone(table: Table) -> None:
    """Frenzy and flight end with the scene, also when the GM gave them with `effect`."""
    rounds.expire(table, lambda effect: effect.label in ("frenzy", "fleeing"))


def _require_beast(table: Table, who: int) -> None:
    table.require(sheet.kind(table[who]) != "mortal", "only-vampires", who=table[who].name)


def _roll(table: Table, who: int, trait: str, difficulty: int | None, willpower: bool = False) -> Roll:
    if willpower:
        costs.spend_willpower(table, who)
    effort = Effort((trait,), (pools.base_difficulty(difficulty),), willpower=willpower)
    return pools.action_roll(table, "roll", who, effort)


def _resist(table: Table, roll: Roll) -> str:
    """Roll until the successes add up to enough, or one roll fails."""
    needed = int(table.house_rule("beast-successes"))
    while needed > 0:
        outcome = table.roll(roll)
        if not outcome.passed:
            return outcome.grade
        needed -= outcome.value
        assert isinstance(roll.dice, Pool)
        # Willpower buys one success, not one a roll.
        roll = replace(roll, dice=replace(roll.dice, automatic=0), sources=())
    table.tell("holds-firm", roll.who)
    return "success"


def _fall_into_frenzy(table: Table, who: int) -> None:
    table.lift(who, "fleeing")
    table.afflict(who, Effect("frenzy", until="scene"))
    table.tell("frenzies", who)
