"""Sanity, madness and their cures (C29 to C31)."""

from teban_engine.commands.declare import Commands, arg, key, optional, words
from teban_engine.commands.kinds import GROUP, MODIFIER, WHO, Ally, Number, WeaponOf, at_hand
from teban_engine.dice.total import Total, total_of
from teban_engine.fight.character import Effect
from teban_engine.fight.questions import Roll
from teban_engine.fight.table import Table
from teban_engine.rules.cthulhu import checks, costs, rolls, sheet, weapons, wounds
from teban_engine.rules.cthulhu.rolls import Test
from teban_engine.rules.cthulhu.tables import tables
from teban_engine.wording.message import Refusal

command = Commands()

_SLAP_CHANCE_PER_POINT = 10
_RELAPSE_FROM = 96


@command(
    "san",
    "roll",
    arg("who", GROUP, into="party"),
    optional("loss", sheet.SanityLoss()),
    key("from", WHO, into="horror"),
    key("mod", MODIFIER),
)
def check_sanity(
    table: Table, party: tuple[int, ...], loss: str | None = None, horror: int | None = None, mod: int = 0
) -> None:
    loss = loss or (None if horror is None else table[horror].traits.get("sanloss"))
    if loss is None:
        raise Refusal("sanity-needs-loss")
    on_success, on_failure = map(total_of, loss.split("/"))
    test = Test(("san",), changes=rolls.modified(mod), grading="pass-fail")
    with checks.voidable(table, party):
        for who in table.in_turn(party):
            table.tell("faces-horror", who, loss=loss)
            passed = rolls.attempt(table, "roll", who, test).passed
            lose(table, who, rolls.amount(table, "loss", who, on_success if passed else on_failure))


@command("hour", "time")
def hour(table: Table) -> None:
    for who, character in list(table.state.characters.items()):
        table.set_meter(who, "hour-san", character.meter("san"))
        table.set_meter(who, "hour-loss", 0)
    table.tell("hour")


@command("madness", "growth", arg("who", WHO), words("text"))
def madness(table: Table, who: int, text: str = "") -> None:
    months = rolls.amount(table, "duration", who, Total(((1, 4),)))
    table.afflict(who, Effect("indefinite-insanity", count=months, detail=text))
    table.tell("madness-of" if text else "madness", who, months=months, text=text)


@command(
    "slap", "act",
    arg("who", WHO), arg("target", Ally()), key("with", WeaponOf(of=at_hand), into="weapon"),
    key("mod", MODIFIER, gm_only=True), access="own",
)  # fmt: skip
def slap(table: Table, who: int, target: int, weapon: str = "fist", mod: int = 0) -> None:
    wielded = weapons.in_hand(table[who], weapon)
    if who == target:
        raise Refusal("self-target")
    table.require(not weapons.profile(wielded).is_gun, "wrong-weapon", manner="slap", weapon=weapon)
    costs.take_action(table, who)
    table.require(wielded.state == "ready", "weapon-not-ready", weapon=weapon, state=wielded.state)
    table.tell("slaps", who, target)
    points = rolls.amount(table, "damage", who, weapons.profile(wielded).dice())
    wounds.wound(table, target, wounds.past_armour(table, target, points), who)
    if table[target].has("dead"):
        return
    therapy = Test(("psychoanalysis",), changes=rolls.modified(mod), chance=points * _SLAP_CHANCE_PER_POINT)
    cured = rolls.attempt(table, "roll", who, therapy).passed
    cured = cured or rolls.attempt(table, "pow", target, rolls.times("pow", 5)).passed
    if cured and table[target].has("temporary-insanity"):
        table.lift(target, "temporary-insanity")
        table.tell("comes-to-senses", target)


@command("hospital", "growth", arg("who", WHO), arg("months", Number(1, 120)))
def hospital(table: Table, who: int, months: int) -> None:
    table.tell("hospital", who, months=months)
    for _ in range(months):
        if table.roll(Roll("roll", who, Total(((1, 100),)))).value >= _RELAPSE_FROM:
            _take_away(table, who, rolls.amount(table, "loss", who, Total(((1, 6),))))
        else:
            regain(table, who, rolls.amount(table, "gain", who, Total(((1, 3),))))


def lose(table: Table, who: int, points: int) -> None:
    if not points:
        return
    _take_away(table, who, points)
    table.add_to_meter(who, "hour-loss", points)
    character = table[who]
    if character.meter("hour-loss") * 5 >= character.meter("hour-san") and not character.has("indefinite-insanity"):
        table.afflict(who, Effect("indefinite-insanity"))
        table.tell("unhinged", who)
    shaken = points >= tables().madness_loss and not character.has("lost")
    if shaken and rolls.attempt(table, "idea", who, Test(("idea",))).passed:  # it is understanding that maddens
        rounds = rolls.amount(table, "duration", who, total_of(tables().madness_rounds))
        table.afflict(who, Effect("temporary-insanity", rounds=max(rounds, 1)))
        table.tell("goes-mad", who, rounds=rounds)


def regain(table: Table, who: int, points: int) -> None:
    before = table[who].meter("san")
    after = max(min(before + points, sheet.max_san(table[who])), before)
    table.set_meter(who, "san", after)
    table.tell("sanity-regained", who, before=before, after=after)


def _take_away(table: Table, who: int, points: int) -> None:
    before = table[who].meter("san")
    table.add_to_meter(who, "san", -points)
    table.tell("sanity-lost", who, points=points, before=before, after=table[who].meter("san"))
    if points >= before and not table[who].has("lost"):
        table.afflict(who, Effect("lost"))
        table.tell("lost", who)
