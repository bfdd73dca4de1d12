"""An attack once declared: the roll, the defence, cover, the counter and what lands (C9 to C16, C20, C23 to C28)."""

from msgspec.structs import replace

from teban_engine.dice.throw import Outcome
from teban_engine.dice.total import Total, total_of
from teban_engine.fight.character import Effect
from teban_engine.fight.events import StatSet
from teban_engine.fight.questions import Option, Part
from teban_engine.fight.table import Table
from teban_engine.rules.cthulhu import costs, defence, grapple, rolls, sheet, weapons, wounds
from teban_engine.rules.cthulhu.blow import MANNER_NAMES, Blow, roll_damage
from teban_engine.rules.cthulhu.rolls import Test
from teban_engine.wording.message import message

_CHANGES = {"vital": -30, "limb": -20, "weapon": -10, "volley": -10}
_SCALES = (Part("pointblank", 2, "*"), Part("knockout", 2, "/"))
_COMBINED_WITH = ("iai", "jump")
_ARTS = ("martial-arts", "budo")
_HAMPERED = Effect("hampered", -20, until="end")
_STUN = Total(((1, 3),))


def strike(table: Table, blow: Blow) -> None:
    manner = ",".join(MANNER_NAMES.get(word, word) for word in sorted(blow.manner - {"grapple"}))
    table.tell("attacks-so" if manner else "attacks", blow.by, blow.target, weapon=blow.weapon, manner=manner)
    blow = _fire(table, blow)
    hit = rolls.attempt(table, "hit", blow.by, _test(table, blow))
    if hit.passed:
        table.end_with(_connect, _graded(table, blow, hit))
    else:
        _miss(table, blow, hit)


def _fire(table: Table, blow: Blow) -> Blow:
    if "pointblank" in blow.manner:
        table.afflict(blow.by, Effect("exposed", until="slot"))
    loaded = weapons.in_hand(table[blow.by], blow.weapon).ammo
    if loaded is None:
        return blow
    table.change_weapon(blow.by, blow.weapon, ammo=0 if "volley" in blow.manner else max(loaded - 1, 0))
    return replace(blow, loaded=max(loaded, 1))


def _test(table: Table, blow: Blow) -> Test:
    manner, training = blow.manner, _training(table, blow)
    own = defence.skill_test(blow.profile)
    return replace(
        own,
        stats=(*(skill for skill in _COMBINED_WITH if skill in manner), *own.stats),
        scale=tuple(part for part in _SCALES if part.label in manner),
        changes=(
            *(Part(MANNER_NAMES.get(word, word), change) for word, change in _CHANGES.items() if word in manner),
            *rolls.modified(blow.mod),
        ),
        grading="no-critical" if "volley" in manner else "full",
        malfunction=blow.profile.malfunction,
        marks=(training,) if training else (),
    )


def _training(table: Table, blow: Blow) -> int:
    """The roll within which Martial Arts or Budo doubles the dice, or 0."""
    if blow.weapon not in weapons.UNARMED or blow.manner & {"jump", "counter"}:
        return 0
    attacker = table[blow.by]
    schools = (stat for stat in attacker.stats if stat.partition("(")[0] in _ARTS)
    arts = ((sheet.rating(attacker, art), sheet.base_value(attacker, art) or 0) for art in schools)
    return max((value for value, base in arts if value > base), default=0)


def _miss(table: Table, blow: Blow, hit: Outcome) -> None:
    if table[blow.by].hidden:  # players do not see the roll
        table.tell("unharmed", blow.target)
    if "iai" in blow.manner:
        table.tally(blow.by, "iai-failed")
    if blow.profile.malfunction is not None and hit.value >= blow.profile.malfunction:
        table.change_weapon(blow.by, blow.weapon, state="jammed")
        table.tell("jams", blow.by, weapon=blow.weapon)
    elif hit.grade == "fumble" and blow.profile.is_gun:
        defence.drop(table, blow.by, blow.weapon)
    elif hit.grade == "fumble" and blow.profile.is_close:
        _counter(table, blow)


def _graded(table: Table, blow: Blow, hit: Outcome) -> Blow:
    """The blow, with what a critical or a special adds to it."""
    boon = ""
    if hit.grade == "critical":
        boon = table.choose("critical", blow.by, ("double", "max", "no-dodge"))
        table.tell("boon", blow.by, boon=boon)
    elif hit.grade == "special" and blow.profile.is_gun:
        splits = any(sides % 2 == 0 for _, sides in blow.profile.dice(blow.range).terms)
        boon = "split" if splits and table.choose("split", blow.by, ("yes", "no")) == "yes" else ""
    elif hit.grade == "special" and blow.profile.adds_bonus and sheet.damage_bonus(table[blow.by]).most > 0:
        boon = "max-bonus"
    elif hit.grade == "special":
        rolls.gain_momentum(table, blow.by)
    return replace(blow, boon=boon, trained=hit.value <= _training(table, blow))


def _connect(table: Table, blow: Blow) -> None:
    if "injure" in blow.manner:
        table.end_with(_land, blow)
        return
    result = defence.defend(table, blow)
    if _lands(table, blow, result) and (ally := defence.cover(table, blow)) is not None:
        blow = replace(blow, target=ally)
        result = defence.defend(table, blow, covering=True)
    if result == "riposte":
        _counter(table, blow)
    elif _lands(table, blow, result):
        table.end_with(_land, blow)
    elif result == "failed":
        table.tell("no-lock", blow.by)


def _lands(table: Table, blow: Blow, result: defence.Result) -> bool:
    if "bind" in blow.manner and table.house_rule("bind") == "undefended":
        return result == "undefended"
    return result in ("undefended", "failed")


def _counter(table: Table, blow: Blow) -> None:
    """The target's free attack on the attacker."""
    if "counter" in blow.manner:
        return
    who = blow.target
    weapon = defence.choose_counter(table, who)
    if weapon is not None:
        manner = frozenset({"counter", "grapple"} if weapon.id == "grapple" else {"counter"})
        table.step(strike, Blow(who, blow.by, weapon.id, weapons.profile(weapon), manner))


def _land(table: Table, blow: Blow) -> None:
    target = blow.target
    if blow.does_damage:
        _wound(table, blow)
    elif table[target].has("dead"):
        table.tell("unharmed", target)
    else:
        _subdue(table, blow)
    if "weapon" in blow.manner and (weapon := weapons.held(table[target])):
        defence.drop(table, target, weapon.id)
    if "limb" in blow.manner and not table[target].has("dead"):
        table.afflict(target, _HAMPERED)
        table.tell("hampered", target, penalty=_HAMPERED.mod)


def _subdue(table: Table, blow: Blow) -> None:
    by, target, manner = blow.by, blow.target, blow.manner
    if manner & {"knockout", "flat"} and not (sheet.is_human(table[target]) or table.forced):
        table.tell("unharmed", target)  # a monster has covered a human
    elif "knockout" in manner:
        wounds.knock_out(table, target, "knockout")
    elif "flat" in manner:
        turns = rolls.amount(table, "stun", by, _STUN)
        if earlier := table[target].effect("stunned"):
            turns = max(turns, earlier.count)
        table.afflict(target, Effect("stunned", count=turns, until="scene"))
        table.tell("stunned", target, turns=turns)
    elif "bind" in manner:
        grapple.lock_blades(table, by, target)
    elif "grapple" in manner:
        grapple.take_hold(table, by, target)
        work_hold(table, by, target, _choose_hold(table, by), counter="counter" in manner)


def _choose_hold(table: Table, who: int) -> str:
    barred = {"disarm": message("refuse.disarm-next-round")}
    if not costs.may_do_damage(table, who):
        barred["injure"] = message("refuse.iai-failed", who=table[who].name)
    return table.choose("hold", who, (Option(way, barred.get(way)) for way in grapple.WAYS))


def _wound(table: Table, blow: Blow) -> None:
    target, profile = blow.target, blow.profile
    points = roll_damage(table, blow, armoured=True)
    table.step(wounds.wound, target, points, blow.by)
    if table[target].has("dead"):
        return
    if profile.poison and (points or not profile.dice().most):
        resisted = rolls.resist(table, "poison", target, "con", profile.poison, veiled=table[blow.by].side == "npc")
        table.tell("poison-resisted" if resisted else "poisoned", target)
        wounds.wound(table, target, profile.poison // 2 if resisted else profile.poison, blow.by)
    if profile.drain:
        stat, _, dice = profile.drain.partition(":")
        lost = min(rolls.amount(table, "drain", blow.by, total_of(dice)), table[target].stats[stat])
        table.emit(StatSet(target, stat, table[target].stats[stat] - lost))
        table.tell("drained", target, stat=stat, points=lost)
    if profile.hold == "yes" and not sheet.helpless(table[target]):
        grapple.take_hold(table, blow.by, target)


def work_hold(table: Table, by: int, target: int, option: str, *, counter: bool = False) -> None:
    if option != "choke":
        table.lift(target, "choking")
    if option == "injure":
        manner = frozenset({"injure", "counter"} if counter else {"injure"})
        profile = weapons.profile(weapons.in_hand(table[by], "grapple"))
        table.step(strike, Blow(by, target, "grapple", profile, manner))
    else:
        grapple.MOVES[option](table, by, target)
