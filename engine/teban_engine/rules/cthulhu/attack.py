"""Declaring an attack: which manners go together, and what they need (C5, C13 to C15, C23 to C26, C28)."""

from typing import Annotated, Literal

from teban_engine.fight.character import Character, Weapon
from teban_engine.fight.seat import WEAPONS
from teban_engine.fight.table import Table
from teban_engine.language.declare import GM_ONLY, Named, Options, RuleCommands
from teban_engine.language.kinds import MODIFIER, WeaponOf, Who, at_hand
from teban_engine.rules.cthulhu import costs, strike, weapons
from teban_engine.rules.cthulhu.blow import MANNER_NAMES, Blow, Way
from teban_engine.rules.cthulhu.terms import EARLY_SHOT, FLED
from teban_engine.wording.message import Refusal

command = RuleCommands()

_SUBDUING: tuple[Way, ...] = ("knockout", "flat", "bind")  # Each decides what a hit does.
_KATANA_ARTS: tuple[Way, ...] = ("iai", "flat", "bind")


class Manner(Options, frozen=True):
    aim: Literal["vital", "limb", "weapon"] | None = None
    knockout: bool = False
    jump: bool = False
    pointblank: bool = False
    volley: bool = False
    iai: bool = False
    flat: bool = False
    bind: bool = False
    range: weapons.Range | None = None
    mod: Annotated[int, MODIFIER, GM_ONLY] = 0

    @property
    def ways(self) -> set[Way]:
        flags: dict[Way, bool] = {
            "knockout": self.knockout, "jump": self.jump, "pointblank": self.pointblank, "volley": self.volley,
            "iai": self.iai, "flat": self.flat, "bind": self.bind,
        }  # fmt: skip
        if self.aim:
            flags[self.aim] = True
        return {way for way, is_on in flags.items() if is_on}


@command("attack", "act", access="own", role="attack", asks=strike.QUESTIONS)
def attack(
    table: Table,
    who: Who,
    target: Who,
    *,
    weapon: Annotated[str | None, WeaponOf(of=at_hand), Named("with")] = None,
    manner: Manner,
) -> None:
    strike.strike(table, table.step(_declare, who, target, weapon, manner))


def _declare(table: Table, who: int, target: int, weapon: str | None, manner: Manner) -> Blow:
    if who == target:
        raise Refusal("self-target")
    ways = manner.ways
    wielded = weapons.in_hand(table[who], weapon or _weapon_implied(table[who], ways, table.state.phase))
    if wielded.id == "grapple":
        ways.add("grapple")
    blow = Blow(who, target, wielded.id, weapons.profile(wielded), frozenset(ways), manner.range or "near", manner.mod)
    _check_manner(table, blow)
    _take_slot(table, blow)
    _require_weapon(table, blow, wielded)
    _require_target(table, blow)
    return blow


def _weapon_implied(character: Character, ways: set[Way], phase: str | None) -> str | None:
    if "jump" in ways:
        return "kick"
    if ways.intersection(_KATANA_ARTS):
        sword = weapons.katana(character, "stowed") if "iai" in ways else None
        sword = sword or weapons.katana(character, "ready")
        sword = sword or weapons.katana(character, "stowed", "dropped", "broken")  # Then the refusal says why.
        return sword.id if sword else None
    if "volley" in ways or "pointblank" in ways or phase in ("early", "late"):
        guns = [gun for gun in character.ready_weapons() if weapons.profile(gun).is_gun]
        return min(guns, key=lambda gun: gun.ammo == 0).id if guns else None
    return None


def _check_manner(table: Table, blow: Blow) -> None:
    profile, manner = blow.profile, blow.manner
    if blow.range != "near" and "pointblank" in manner:
        raise Refusal("conflict", first="pointblank", second=blow.range)
    if blow.range != "near" and profile.is_close and len(weapons.bands(profile.damage)) == 1:
        raise Refusal("wrong-weapon", manner="range", weapon=blow.weapon)
    if not manner:
        return
    for rivals in (_SUBDUING, _KATANA_ARTS):
        if len(clashing := [way for way in rivals if way in manner]) > 1:
            raise Refusal("conflict", first=clashing[0], second=clashing[1])
    suits: dict[Way, bool] = {
        "jump": blow.weapon == "kick",
        "pointblank": profile.is_gun,
        "volley": profile.capacity is not None,
        **dict.fromkeys(_KATANA_ARTS, profile.is_katana),
    }
    for way, is_suited in suits.items():
        if way in manner and not is_suited:
            raise Refusal("wrong-weapon", manner=MANNER_NAMES.get(way, way), weapon=blow.weapon)
    table.require("volley" not in manner or profile.is_handgun, "wrong-weapon", manner="volley", weapon=blow.weapon)


def _take_slot(table: Table, blow: Blow) -> None:
    state, who, profile = table.state, blow.by, blow.profile
    phases = list(costs.OWN_TURN)
    if "iai" in blow.manner:
        phases = ["early"]
    elif profile.is_gun and "volley" not in blow.manner:
        phases += ["early", "late"] if profile.shots == 3 else ["early"]
    costs.take_action(table, who, phases=phases, per_slot=1 if profile.is_gun else profile.attacks)
    is_allowed = "flat" in blow.manner or "bind" in blow.manner or not costs.has_failed_iai(table, who)
    table.require(is_allowed, "iai-failed", who=table[who].name)
    if profile.is_gun:
        table.require(not ("volley" in blow.manner and state.tally(who, EARLY_SHOT)), "volley-after-early-shot")
        table.require(state.uses_of(who, blow.weapon) < profile.shots, "shots-spent", weapon=blow.weapon)
        table.count_use(who, blow.weapon)
        if state.phase == "early":
            table.tally(who, EARLY_SHOT)


def _require_weapon(table: Table, blow: Blow, weapon: Weapon) -> None:
    if "iai" in blow.manner:
        table.require(weapon.state == "stowed", "iai-needs-sheath")
        table.change_weapon(blow.by, weapon.id, state="ready")
    else:
        table.require(weapon.state == "ready", "weapon-not-ready", weapon=weapon.id, state=weapon.state)
    table.require(weapon.ammo != 0, "empty-gun", weapon=weapon.id)


def _require_target(table: Table, blow: Blow) -> None:
    target = table[blow.target]
    table.require(not target.has(FLED), "unable", who=target.name, condition=FLED)
    if "knockout" in blow.manner or "flat" in blow.manner:
        costs.require_human(table, blow.target)
    if "weapon" in blow.manner and table.knows(blow.target, WEAPONS):
        table.require(weapons.held(target), "unarmed", who=target.name)
