"""A slot's other uses: weapons, footing, holds, support, spells and flight (C7, C8, C20 to C23, C27, C38)."""

from msgspec.structs import replace

from teban_engine.commands.declare import Commands, arg, key, optional
from teban_engine.commands.kinds import MODIFIER, WHO, Ally, Dice, Name, Number, OneOf, WeaponOf, carried
from teban_engine.commands.scope import Scope
from teban_engine.dice.total import Total
from teban_engine.fight import arms, cast, holds
from teban_engine.fight.character import Effect
from teban_engine.fight.table import Table
from teban_engine.rules.cthulhu import costs, defence, grapple, rolls, sanity, sheet, strike, weapons, wounds
from teban_engine.rules.cthulhu.rolls import Test
from teban_engine.wording.message import Refusal

command = Commands()

_PERSUASION = ("fast-talk", "persuade", "credit")
_NEGOTIATION = (*_PERSUASION, "bargain")
_ACTOR = arg("who", WHO)
_WEAPON = arg("weapon", WeaponOf(of=carried))
_MOD = key("mod", MODIFIER, gm_only=True)


class UsualSkill(OneOf):
    """Menus offer the usual skills. Any other is read too, for the Keeper to force."""

    def read(self, text: str, scope: Scope, name: str) -> str:
        known = sheet.stats(scope.subject) if scope.subject else ()
        return scope.words.require(text, list(filter(sheet.is_skill, known)), "skill")


_REPAIR = UsualSkill("mechanical-repair", *weapons.GUN_SKILLS)


@command("reload", "act", _ACTOR, optional("weapon", _WEAPON.kind), access="own")
def reload(table: Table, who: int, weapon: str | None = None) -> None:
    arms.reload(table, who, weapon, pay=lambda: costs.take_action(table, who))


@command("draw", "act", _ACTOR, _WEAPON, access="own")
def draw(table: Table, who: int, weapon: str) -> None:
    arms.move(table, who, weapon, "draw", pay=lambda: costs.take_action(table, who))


@command("stow", "act", _ACTOR, _WEAPON, access="own")
def stow(table: Table, who: int, weapon: str) -> None:
    table.require(not (table.state.round and weapons.profile(table[who].weapons[weapon]).is_katana), "must-sheathe")
    arms.move(table, who, weapon, "stow", pay=lambda: costs.take_action(table, who))


@command("pickup", "act", _ACTOR, _WEAPON, access="own")
def pick_up(table: Table, who: int, weapon: str) -> None:
    arms.move(table, who, weapon, "pickup", pay=lambda: costs.take_action(table, who))


@command("sheathe", "act", _ACTOR, _MOD, access="own")
def sheathe(table: Table, who: int, mod: int = 0) -> None:
    sword = weapons.katana(table[who], "ready")
    if sword is None:
        raise Refusal("no-drawn-katana", who=table[who].name)
    costs.take_action(table, who)
    table.tell("sheathes", who)
    if rolls.attempt(table, "roll", who, Test(("katana",), changes=rolls.modified(mod))).passed:
        table.change_weapon(who, sword.id, state="stowed")
        table.tell("sheathed", who)


@command("unjam", "act", _ACTOR, key("with", _REPAIR, into="skill"), _MOD, access="own")
def unjam(table: Table, who: int, skill: str | None = None, mod: int = 0) -> None:
    gun = next((weapon for weapon in table[who].weapons.values() if weapon.state == "jammed"), None)
    if gun is None:
        raise Refusal("nothing-jammed", who=table[who].name)
    shooting = defence.skill_test(weapons.profile(gun))
    fitting = (*shooting.stats, "mechanical-repair")
    table.require(skill in (None, *fitting), "wrong-skill", skills=",".join(fitting))
    costs.take_action(table, who)
    table.tell("unjams", who, weapon=gun.id)
    tests = [Test((skill,))] if skill else [shooting, Test(("mechanical-repair",))]
    test = max(tests, key=lambda test: test.chance or sheet.rating(table[who], test.stats[0]))
    if rolls.attempt(table, "roll", who, replace(test, changes=rolls.modified(mod))).passed:
        table.change_weapon(who, gun.id, state="ready")
        table.tell("unjammed", who, weapon=gun.id)


@command("stand", "act", _ACTOR, access="own")
def stand(table: Table, who: int) -> None:
    if not table[who].has("prone"):
        raise Refusal("not-prone", who=table[who].name)
    costs.take_action(table, who, despite=("prone",))
    table.lift(who, "prone")
    table.tell("stands", who)


@command("focus", "act", _ACTOR, access="own")
def focus(table: Table, who: int) -> None:
    costs.take_action(table, who)
    table.afflict(who, rolls.FOCUSED)
    table.tell("focuses", who)


@command("spot", "act", _ACTOR, key("advise", Ally()), key("reveal", WHO), _MOD, access="own")
def spot(table: Table, who: int, advise: int | None = None, reveal: int | None = None, mod: int = 0) -> None:
    if (advise is None) == (reveal is None):
        raise Refusal("spot-needs-one")
    if who in (advise, reveal):
        raise Refusal("self-target")
    costs.take_action(table, who)
    table.tell("watches", who)
    if not rolls.attempt(table, "roll", who, Test(("spot-hidden",), changes=rolls.modified(mod))).passed:
        return
    if advise is not None:
        table.afflict(advise, rolls.ADVISED)
        table.tell("advises", who, advise, bonus=rolls.ADVISED.mod)
    if reveal is not None:
        cast.reveal_number(table, reveal, "hp")
        table.tell("sized-up", reveal, hp=table[reveal].meter("hp"))


@command(
    "taunt", "act",
    _ACTOR, arg("target", WHO), key("with", UsualSkill(*_NEGOTIATION), into="skill"), _MOD, access="own",
)  # fmt: skip
def taunt(table: Table, who: int, target: int, skill: str | None = None, mod: int = 0) -> None:
    if who == target:
        raise Refusal("self-target")
    costs.take_action(table, who)
    costs.require_human(table, target)
    table.require(skill in (None, *_NEGOTIATION), "wrong-skill", skills=",".join(_NEGOTIATION))
    table.tell("taunts", who, target)
    test = Test((skill or rolls.best(table[who], *_PERSUASION),), changes=rolls.modified(mod))
    if rolls.attempt(table, "roll", who, test).passed:
        table.afflict(target, rolls.TAUNTED)
        table.tell("rattled", target, penalty=rolls.TAUNTED.mod)


@command("hold", "act", _ACTOR, arg("option", OneOf(*grapple.WAYS)), access="own")
def hold(table: Table, who: int, option: str) -> None:
    target, _ = _grip(table, who, "not-holding", "holding")
    if option == "disarm" and weapons.held(table[target]) is None:
        raise Refusal("unarmed", who=table[target].name)
    costs.take_action(table, who, despite=("prone",))
    table.require(option != "disarm" or not table.state.tally(who, "took-hold"), "disarm-next-round")
    table.require(option != "injure" or costs.may_do_damage(table, who), "iai-failed", who=table[who].name)
    strike.work_hold(table, who, target, option)


@command("release", "act", _ACTOR, access="own")
def release(table: Table, who: int) -> None:
    _grip(table, who, "not-holding", "holding")
    costs.take_action(table, who, despite=("prone",))
    holds.untie(table, who, "holding")
    table.tell("lets-go", who)


@command("escape", "act", _ACTOR, _MOD, access="own")
def escape(table: Table, who: int, mod: int = 0) -> None:
    other, grip = _grip(table, who, "not-held", "held", "locked")
    costs.take_action(table, who, despite=("prone", "held", "locked"))
    table.tell("struggles", who, other)
    if rolls.oppose(table, who, "str", other, mod=mod):
        holds.untie(table, who, grip.label)
        table.tell("breaks-free", who)
        if grip.label == "locked":
            grapple.break_lock(table, who, other, grip)


@command(
    "cast", "act",
    _ACTOR, arg("name", Name(), into="spell"), key("mp", Number()), key("san", Dice()), key("vs", WHO), access="own",
)  # fmt: skip
def cast_spell(
    table: Table, who: int, spell: str, mp: int = 0, san: Total | None = None, vs: int | None = None
) -> None:
    if who == vs:
        raise Refusal("self-target")
    costs.take_action(table, who)
    table.require(mp <= table[who].meter("mp"), "no-mp", who=table[who].name, mp=table[who].meter("mp"))
    table.add_to_meter(who, "mp", -mp)
    table.tell("casts-for" if mp else "casts", who, spell=spell, mp=mp)
    if san:
        sanity.lose(table, who, rolls.amount(table, "loss", who, san))
    if vs is not None:
        table.tell("overcomes" if rolls.oppose(table, who, "mp", vs) else "is-resisted", who, vs)
    if mp and not table[who].meter("mp"):
        wounds.knock_out(table, who, "mp")


@command("flee", "act", _ACTOR, key("vs", WHO), access="own")
def flee(table: Table, who: int, vs: int | None = None) -> None:
    if who == vs:
        raise Refusal("self-target")
    costs.take_action(table, who)
    table.tell("runs", who)
    if vs is None or sheet.helpless(table[vs]) or rolls.oppose(table, who, "dex", vs):
        holds.untie(table, who)
        table.afflict(who, Effect("fled", until="end"))
        table.tell("gets-away", who)


def _grip(table: Table, who: int, refusal: str, *labels: str) -> tuple[int, Effect]:
    """Who is at the other end of a hold, and this end of it."""
    grip = table[who].effect(*labels)
    if grip is None or grip.other is None:
        raise Refusal(refusal, who=table[who].name)
    return grip.other, grip
