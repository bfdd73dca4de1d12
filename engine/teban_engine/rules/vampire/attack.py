"""An attack, from its declaration to the damage roll (V14 to V20, V36, V37)."""

from msgspec import Struct
from msgspec.structs import replace

from teban_engine.commands.declare import Commands, arg, flag, key
from teban_engine.commands.kinds import GROUP, WHO, OneOf, WeaponOf, at_hand
from teban_engine.fight import holds
from teban_engine.fight.questions import Part, Roll
from teban_engine.fight.table import Against, Table
from teban_engine.rules.vampire import costs, defence, guns, pools, sheet, weapons, wounds
from teban_engine.rules.vampire.pools import DICE_MODIFIER, DIFFICULTY, Effort
from teban_engine.rules.vampire.tables import tables
from teban_engine.rules.vampire.weapons import Profile
from teban_engine.rules.vampire.wounds import Injury
from teban_engine.wording.message import Refusal

command = Commands()

HEAD_DIFFICULTY = 2
STAKE_DIFFICULTY = 3


class Blow(Struct, frozen=True, cache_hash=True):
    """An attack on one target."""

    by: int
    weapon: str
    profile: Profile
    effort: Effort
    injury: Injury
    close: bool
    ambush: bool


@command(
    "attack", "act",
    arg("who", WHO), arg("target", GROUP, into="targets"), key("with", WeaponOf(of=at_hand), into="weapon"),
    flag("half"), key("aim", OneOf("head")), key("fire", OneOf(*guns.MODES)), flag("stake"), flag("thrown"),
    flag("specialty"), flag("willpower"),
    key("range", OneOf(of=lambda scope: tables().ranges), gm_only=True),
    key("cover", OneOf(of=lambda scope: tables().cover)), flag("ambush", gm_only=True),
    key("diff", DIFFICULTY, gm_only=True), key("mod", DICE_MODIFIER, gm_only=True),
    access="own",
)  # fmt: skip
def attack(
    table: Table,
    who: int,
    targets: tuple[int, ...],
    weapon: str | None = None,
    half: bool = False,
    aim: str | None = None,
    fire: str | None = None,
    stake: bool = False,
    thrown: bool = False,
    specialty: bool = False,
    willpower: bool = False,
    range: str | None = None,
    cover: str | None = None,
    ambush: bool = False,
    diff: int | None = None,
    mod: int = 0,
) -> None:
    wielded = weapons.in_hand(table[who], weapon)
    profile = weapons.profile(wielded)
    close = not (thrown or profile.skill in ("firearms", "athletics"))
    if who in targets:
        raise Refusal("self-target")
    if len(targets) > 1 and fire != "spray":
        raise Refusal("one-target")
    if thrown and (profile.skill != "melee" or wielded.id not in table[who].weapons):
        raise Refusal("cannot-throw", weapon=wielded.id)
    if range and close:
        raise Refusal("close-has-no-range")
    if stake and aim:
        raise Refusal("conflict", first="stake", second="head")
    half = costs.take_action(table, who, "half" if half else None, instinctive=close)
    _require_opening(table, who, targets[0], wielded.id)
    table.require(wielded.state == "ready", "weapon-not-ready", weapon=wielded.id, state=wielded.state)
    table.require(not stake or profile.wooden == "yes", "not-a-stake", weapon=wielded.id)
    mode = guns.fire(table, who, wielded, fire)
    traits = ("strength" if wielded.id == "clinch" else "dexterity", "athletics" if thrown else profile.skill)
    if specialty:
        pools.require_specialty(table, who, traits)
    if willpower:
        costs.spend_willpower(table, who)
    if thrown:
        table.change_weapon(who, wielded.id, state="dropped")

    harder = [
        (wielded.id, profile.diff),
        ("head", HEAD_DIFFICULTY if aim else 0),
        ("stake", STAKE_DIFFICULTY if stake else 0),
        (fire or "", mode.difficulty),
        ("cover", tables().cover[cover] if cover else 0),
    ]
    base = Part(range, tables().ranges[range]) if range and not diff else pools.base_difficulty(diff)
    more_dice = _changes([(fire or "", mode.dice), ("mod", mod)])
    effort = Effort(traits, (base, *_changes(harder)), more_dice, half, specialty, willpower)
    injuries = [Injury(t, _damage_type(table, t, profile, head=bool(aim)), who, stakes=stake) for t in targets]
    blows = [Blow(who, wielded.id, profile, effort, injury, close, ambush) for injury in injuries]
    manner = [
        word for word in (fire, aim, "stake" * stake, "thrown" * thrown, "half" * half, "willpower" * willpower) if word
    ]
    _strike_all(table, blows, ",".join(manner))


def _strike_all(table: Table, blows: list[Blow], manner: str) -> None:
    share = None
    for place, blow in enumerate(blows):
        target = blow.injury.target
        table.tell("attacks-so" if manner else "attacks", blow.by, target, weapon=blow.weapon, manner=manner)
        if len(blows) > 1 and table.house_rule("spray") == "successes":
            share = table.roll(_to_hit(table, blow, 0)).value // len(blows) if share is None else share
            harm = share and table.chain(blow, share, *_AFTER_THE_HIT)
        else:
            effort = replace(blow.effort, shared_by=len(blows), willpower=blow.effort.willpower and not place)
            harm = table.chain(replace(blow, effort=effort), 0, _to_hit, *_AFTER_THE_HIT)
        if not harm:
            table.tell("unharmed", target)


def _to_hit(table: Table, blow: Blow, _: int) -> Roll:
    return pools.action_roll(table, "hit", blow.by, blow.effort)


def _defend(table: Table, blow: Blow, hits: int) -> Against | int:
    roll = defence.defend(table, blow.injury.target, close=blow.close, ambush=blow.ambush)
    return Against(roll) if roll else hits


def _damage(table: Table, blow: Blow, hits: int) -> Roll:
    attacker, target = table[blow.by], blow.injury.target
    if blow.weapon == "clinch":
        holds.untie(table, blow.by, "holding")
        holds.untie(table, target, "held")
        holds.tie(table, blow.by, "holding", target, "held")
        table.tell("takes-hold", blow.by, target)
    parts = [Part("extra-hits", hits - 1)]
    if not blow.profile.is_gun:
        parts.append(Part("strength", sheet.rating(attacker, "strength")))
    if blow.profile.damage:
        parts.append(Part(blow.weapon, blow.profile.damage))
    potence = sheet.rating(attacker, "potence") if blow.close else 0
    return pools.harm_roll(table, "damage", blow.by, parts, automatic=potence)


def _soak(table: Table, blow: Blow, levels: int) -> Against | int:
    return wounds.soak(table, blow.injury, levels)


def _mark(table: Table, blow: Blow, levels: int) -> int:
    return wounds.mark(table, blow.injury, levels)


_AFTER_THE_HIT = (_defend, _damage, _soak, _mark)


def _require_opening(table: Table, who: int, target: int, weapon: str) -> None:
    attacker, victim = table[who], table[target]
    fleeing = attacker.has("fleeing") and not attacker.has("beast-held")
    table.require(not fleeing, "unable", who=attacker.name, condition="fleeing")
    table.require(weapon != "bite" or victim.has("held") or sheet.helpless(victim), "bite-needs-hold", who=victim.name)


def _damage_type(table: Table, target: int, profile: Profile, *, head: bool) -> str:
    if profile.is_gun and profile.type == "lethal":
        return "bashing" if sheet.kind(table[target]) == "vampire" and not head else "lethal"
    blunt = profile.skill != "brawl" and profile.type == "bashing"
    return "lethal" if blunt and head else profile.type


def _changes(amounts: list[tuple[str, int]]) -> tuple[Part, ...]:
    return tuple(Part(label, amount) for label, amount in amounts if amount)
