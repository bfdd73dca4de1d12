"""An attack, from its declaration to the damage roll (V14 to V20, V37)."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from teban_engine.commands.declare import Commands, arg, flag, key
from teban_engine.commands.kinds import GROUP, WHO, OneOf, WeaponOf, at_hand
from teban_engine.fight import holds
from teban_engine.fight.character import Character, Weapon
from teban_engine.fight.questions import Part, Roll
from teban_engine.fight.table import Against, Stage, Table
from teban_engine.rules.vampire import costs, defence, grapple, guns, pools, sheet, weapons, wounds
from teban_engine.rules.vampire.pools import DICE_MODIFIER, DIFFICULTY, Effort
from teban_engine.rules.vampire.tables import tables
from teban_engine.rules.vampire.weapons import Profile
from teban_engine.rules.vampire.wounds import Injury
from teban_engine.wording.message import Refusal

command = Commands()

HEAD_DIFFICULTY = 2
STAKE_DIFFICULTY = 3


class Manner(Struct, frozen=True):
    """How an attack is made: the options of its line."""

    half: bool = False
    aim: str = ""
    fire: str = ""
    stake: bool = False
    thrown: bool = False
    specialty: bool = False
    willpower: bool = False
    range: str = ""
    cover: str = ""
    ambush: bool = False
    diff: int | None = None
    mod: int = 0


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
def attack(table: Table, who: int, targets: tuple[int, ...], weapon: str | None = None, **options: Any) -> None:
    manner = Manner(**options)
    wielded = weapons.in_hand(table[who], weapon or (weapons.wooden(table[who]) if manner.stake else None))
    profile = weapons.profile(wielded)
    close = not (manner.thrown or profile.is_ranged)
    _refuse_nonsense(table[who], targets, wielded, profile, manner)
    half = costs.take_action(table, who, "half" if manner.half else None, instinctive=close)
    _require_means(table, who, targets[0], wielded, profile, manner)

    mode = guns.fire(table, who, wielded, manner.fire)
    effort = _effort(wielded.id, profile, mode, manner, half=half)
    if manner.specialty:
        pools.require_specialty(table, (who,), effort.traits)
    if manner.willpower:
        costs.spend_willpower(table, who)
    if manner.thrown:
        table.change_weapon(who, wielded.id, state="dropped")

    injuries = (Injury(t, _damage_type(table, t, profile, manner), who, stakes=manner.stake) for t in targets)
    blows = tuple(Blow(who, wielded.id, profile, effort, injury, close, manner.ambush) for injury in injuries)
    table.end_with(_strike_all, blows, _in_words(manner, half=half))


# Declaring it


def _refuse_nonsense(by: Character, targets: tuple[int, ...], weapon: Weapon, profile: Profile, manner: Manner) -> None:
    """What not even `force` can give a meaning."""
    if by.id in targets:
        raise Refusal("self-target")
    if len(targets) > 1 and manner.fire != "spray":
        raise Refusal("one-target")
    if manner.thrown and not (weapon.id in by.weapons and profile.skill in ("melee", "athletics")):
        raise Refusal("cannot-throw", weapon=weapon.id)
    if manner.range and not (manner.thrown or profile.is_ranged):
        raise Refusal("close-has-no-range")
    if manner.stake and manner.aim:
        raise Refusal("conflict", first="stake", second="head")


def _require_means(table: Table, who: int, target: int, weapon: Weapon, profile: Profile, manner: Manner) -> None:
    attacker, victim = table[who], table[target]
    table.require(not attacker.has("fleeing") or attacker.has("beast-held"), "fleeing", who=attacker.name)
    table.require(weapon.state == "ready", "weapon-not-ready", weapon=weapon.id, state=weapon.state)
    table.require(not manner.stake or profile.wooden == "yes", "not-a-stake", weapon=weapon.id)
    if weapon.id == "bite":
        table.require(victim.has("held") or sheet.helpless(victim), "bite-needs-hold", who=victim.name)


def _effort(weapon: str, profile: Profile, mode: guns.Mode, manner: Manner, *, half: bool) -> Effort:
    ability = "athletics" if manner.thrown else profile.skill
    traits = grapple.WRESTLING if weapon == "clinch" else ("dexterity", ability)
    by_range = manner.range and not manner.diff
    base = Part(manner.range, tables().ranges[manner.range]) if by_range else pools.base_difficulty(manner.diff)
    harder = pools.nonzero(
        (weapon, profile.diff),
        ("head", HEAD_DIFFICULTY if manner.aim else 0),
        ("heart", STAKE_DIFFICULTY if manner.stake else 0),
        (manner.fire, mode.difficulty),
        ("cover", tables().cover[manner.cover] if manner.cover else 0),
    )
    more_dice = pools.nonzero((manner.fire, mode.dice), ("mod", manner.mod))
    return Effort(traits, (base, *harder), more_dice, half, manner.specialty, manner.willpower)


def _damage_type(table: Table, target: int, profile: Profile, manner: Manner) -> str:
    if profile.is_gun and profile.type == "lethal":
        return "bashing" if sheet.kind(table[target]) == "vampire" and not manner.aim else "lethal"
    blunt = profile.skill != "brawl" and profile.type == "bashing"
    return "lethal" if blunt and manner.aim else profile.type


def _in_words(manner: Manner, *, half: bool) -> str:
    flags = {
        "heart": manner.stake, "thrown": manner.thrown, "ambush": manner.ambush,
        "half": half, "willpower": manner.willpower,
    }  # fmt: skip
    return ",".join(filter(None, (manner.fire, manner.aim, *(word for word, on in flags.items() if on))))


# Playing it out


def _strike_all(table: Table, blows: tuple[Blow, ...], manner: str) -> None:
    one_roll = len(blows) > 1 and table.house_rule("spray") == "successes"
    share = 0
    for place, target in enumerate(table.in_turn([blow.injury.target for blow in blows])):
        blow = blows[place]
        table.tell("attacks-so" if manner else "attacks", blow.by, target, weapon=blow.weapon, manner=manner)
        if one_roll:
            if not place:
                share = table.roll(_to_hit(table, blow, 0)).value // len(blows)
                table.tell("spray-shared", blow.by, successes=share)
            harmed = share > 0 and table.chain(blow, share, *_AFTER_THE_HIT)
        else:
            harmed = table.chain(_share_of(blow, place, len(blows)), 0, _to_hit, *_AFTER_THE_HIT)
        if not harmed:
            table.tell("unharmed", target)


def _share_of(blow: Blow, place: int, targets: int) -> Blow:
    """A spray divides its dice. Willpower buys one success, not one for each target."""
    if targets == 1:
        return blow
    return replace(blow, effort=replace(blow.effort, shared_by=targets, willpower=blow.effort.willpower and not place))


def _to_hit(table: Table, blow: Blow, _: int) -> Roll:
    return pools.action_roll(table, "hit", blow.by, blow.effort)


def _defend(table: Table, blow: Blow) -> Roll | None:
    return defence.defend(table, blow.injury.target, close=blow.close, ambush=blow.ambush)


def _damage(table: Table, blow: Blow, hits: int) -> Roll:
    if blow.weapon == "clinch":
        holds.tie(table, blow.by, blow.injury.target)
    attacker = table[blow.by]
    parts = pools.nonzero(
        ("strength", 0 if blow.profile.is_gun else sheet.rating(attacker, "strength")),
        (blow.weapon, blow.profile.damage),
        ("extra-hits", hits - 1),
    )
    potence = sheet.rating(attacker, "potence") if blow.close else 0
    return pools.harm_roll(table, "damage", blow.by, parts, automatic=potence)


def _soak(table: Table, blow: Blow) -> Roll | None:
    return wounds.soak(table, blow.injury)


def _mark(table: Table, blow: Blow, levels: int) -> int:
    return wounds.mark(table, blow.injury, levels)


_AFTER_THE_HIT: tuple[Stage[Blow], ...] = (Against(_defend), _damage, Against(_soak), _mark)
