"""Declaring an attack: which manners go together, and what they need (C5, C13 to C15, C23 to C26, C28)."""

from teban_engine.commands.declare import Commands, arg, flag, key
from teban_engine.commands.kinds import MODIFIER, WHO, OneOf, WeaponOf, at_hand
from teban_engine.fight.character import Character, Weapon
from teban_engine.fight.table import Table
from teban_engine.rules.cthulhu import costs, strike, weapons
from teban_engine.rules.cthulhu.blow import MANNER_NAMES, Blow
from teban_engine.wording.message import Refusal

command = Commands()

_FLAGS = ("knockout", "jump", "pointblank", "volley", "iai", "flat", "bind")
_SUBDUING = ("knockout", "flat", "bind")  # each decides what a hit does
_KATANA_ARTS = ("iai", "flat", "bind")


@command(
    "attack", "act",
    arg("who", WHO), arg("target", WHO), key("with", WeaponOf(of=at_hand), into="weapon"),
    key("aim", OneOf("vital", "limb", "weapon")), *map(flag, _FLAGS),
    key("range", OneOf(*weapons.RANGES)), key("mod", MODIFIER, gm_only=True), access="own",
)  # fmt: skip
def attack(
    table: Table,
    who: int,
    target: int,
    weapon: str | None = None,
    aim: str | None = None,
    range: str = "near",
    mod: int = 0,
    **flags: bool,
) -> None:
    if who == target:
        raise Refusal("self-target")
    wielded = weapons.in_hand(table[who], weapon or _weapon_implied(table[who], set(flags), table.state.phase))
    manner = frozenset({*flags, *([aim] if aim else []), *(["grapple"] if wielded.id == "grapple" else [])})
    blow = Blow(who, target, wielded.id, weapons.profile(wielded), manner, range, mod)
    _check_manner(table, blow)
    _take_slot(table, blow)
    _require_weapon(table, blow, wielded)
    _require_target(table, blow)
    table.end_with(strike.strike, blow)


def _weapon_implied(character: Character, flags: set[str], phase: str | None) -> str | None:
    if "jump" in flags:
        return "kick"
    if flags.intersection(_KATANA_ARTS):
        sword = weapons.katana(character, "stowed") if "iai" in flags else None
        sword = sword or weapons.katana(character, "ready")
        sword = sword or weapons.katana(character, "stowed", "dropped", "broken")  # so that the refusal says why
        return sword.id if sword else None
    if flags & {"volley", "pointblank"} or phase in ("early", "late"):
        guns = [gun for gun in character.ready_weapons() if weapons.profile(gun).is_gun]
        return min(guns, key=lambda gun: gun.ammo == 0).id if guns else None
    return None


def _check_manner(table: Table, blow: Blow) -> None:
    profile, manner = blow.profile, blow.manner
    for rivals in (_SUBDUING, _KATANA_ARTS):
        if len(clashing := [word for word in rivals if word in manner]) > 1:
            raise Refusal("conflict", first=clashing[0], second=clashing[1])
    suits = {
        "jump": blow.weapon == "kick",
        "pointblank": profile.is_gun,
        "volley": profile.capacity is not None,
        **dict.fromkeys(_KATANA_ARTS, profile.is_katana),
    }
    for word, suited in suits.items():
        if word in manner and not suited:
            raise Refusal("wrong-weapon", manner=MANNER_NAMES.get(word, word), weapon=blow.weapon)
    table.require("volley" not in manner or profile.is_handgun, "wrong-weapon", manner="volley", weapon=blow.weapon)


def _take_slot(table: Table, blow: Blow) -> None:
    state, who, profile = table.state, blow.by, blow.profile
    phases = list(costs.OWN_TURN)
    if "iai" in blow.manner:
        phases = ["early"]
    elif profile.is_gun and "volley" not in blow.manner:
        phases += ["early", "late"] if profile.shots == 3 else ["early"]
    costs.take_action(table, who, phases=phases, per_slot=1 if profile.is_gun else profile.attacks)
    table.require(not blow.does_damage or costs.may_do_damage(table, who), "iai-failed", who=table[who].name)
    if profile.is_gun:
        table.require(not ("volley" in blow.manner and state.tally(who, "early-shot")), "volley-after-early-shot")
        table.require(state.tally(who, f"shots:{blow.weapon}") < profile.shots, "shots-spent", weapon=blow.weapon)
        table.tally(who, f"shots:{blow.weapon}")
        if state.phase == "early":
            table.tally(who, "early-shot")


def _require_weapon(table: Table, blow: Blow, weapon: Weapon) -> None:
    if "iai" in blow.manner:
        table.require(weapon.state == "stowed", "iai-needs-sheath")
        table.change_weapon(blow.by, weapon.id, state="ready")
    else:
        table.require(weapon.state == "ready", "weapon-not-ready", weapon=weapon.id, state=weapon.state)
    table.require(weapon.ammo != 0, "empty-gun", weapon=weapon.id)


def _require_target(table: Table, blow: Blow) -> None:
    target = table[blow.target]
    table.require(not target.has("fled"), "unable", who=target.name, condition="fled")
    if blow.manner & {"knockout", "flat"}:
        costs.require_human(table, blow.target)
    if "weapon" in blow.manner:
        table.require(weapons.held(target), "unarmed", who=target.name)
