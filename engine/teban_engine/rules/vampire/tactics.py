"""How everybody fights in a test run. docs/odds.md says the same in words."""

from collections.abc import Sequence

from teban_engine.dice.pool import Pool
from teban_engine.fight.character import Character, Weapon
from teban_engine.fight.questions import Choice, Option
from teban_engine.fight.table import Table
from teban_engine.games.tactics import PickTarget, Tactics
from teban_engine.rules.vampire import attack, blood, costs, guns, handling, pools, sheet, turn, weapons
from teban_engine.rules.vampire.blow import Manner
from teban_engine.rules.vampire.terms import (
    BASHING,
    BLOOD,
    BLOOD_SPENT,
    CELERITY,
    DEAD,
    FULL_ACTION,
    HALF_ACTION,
    HELPLESS,
    LETHAL,
    TORPOR,
)

_BLOOD_KEPT = 2  # This much is never spent on speed.
_CRIPPLED = -5


def is_out(character: Character) -> bool:
    return character.has(*HELPLESS) or pools.is_in_flight(character)


def take_turn(table: Table, foes: Sequence[Character], pick_target: PickTarget) -> None:
    state, who = table.state, table.state.actor
    if state.phase == "declare":
        for character in list(state.characters.values()):
            if _can_speed_up(table, character):
                turn.celerity(table, character.id)
    elif who is not None and not is_out(table[who]):
        if state.phase == "celerity" or FULL_ACTION in costs.actions_left(state, who):
            _act(table, table[who], pick_target)
        if state.phase == "main" and _half_is_spare(table, who, foes):
            weapon = _best_weapon(table[who])
            if weapon.state == "ready" and weapon.ammo != 0:
                attack.attack(table, who, (pick_target(),), weapon=weapon.id, manner=Manner(half=True))


def choose(table: Table, choice: Choice) -> str:
    """Defend with the larger pool, but never with a full action that is still to be used."""
    if choice.name != "defend":
        return choice.default()
    if HALF_ACTION not in costs.actions_left(table.state, choice.who) and any(
        slot.owner == choice.who and slot.phase == "main" for slot in table.state.slots
    ):
        return "none"
    best = max(choice.options, key=_dice_behind)
    return best.id if _dice_behind(best) else "none"


def _dice_behind(option: Option) -> int:
    return option.leads_to.dice.size if option.leads_to and isinstance(option.leads_to.dice, Pool) else 0


def _can_spend(table: Table, character: Character, kept: int) -> bool:
    spent = table.state.tally(character.id, BLOOD_SPENT)
    return character.meter(BLOOD) > kept and spent < sheet.vitae(character).per_turn


def _can_speed_up(table: Table, character: Character) -> bool:
    if not sheet.rating(character, "celerity") or is_out(character) or character.has(CELERITY):
        return False
    kept = _BLOOD_KEPT if sheet.kind(character) == "vampire" else 0
    return _can_spend(table, character, kept) and not _must_heal(table, character)


def _must_heal(table: Table, character: Character) -> bool:
    healable = character.meter(BASHING) or character.meter(LETHAL)
    return bool(healable) and pools.penalty(table.state, character) <= _CRIPPLED and _can_spend(table, character, 0)


def _act(table: Table, character: Character, pick_target: PickTarget) -> None:
    who, state, weapon = character.id, table.state, _best_weapon(character)
    if state.phase == "main" and _must_heal(table, character) and HALF_ACTION in costs.actions_left(state, who):
        blood.heal(table, who, 1)
    elif weapon.state != "ready":
        (handling.draw if weapon.state == "stowed" else handling.pick_up)(table, who, weapon.id)
    elif weapon.ammo == 0:
        handling.reload(table, who, weapon.id)
    else:
        bursts = weapons.profile(weapon).automatic and (weapon.ammo or 0) >= (guns.MODES["burst"].rounds or 0)
        attack.attack(table, who, (pick_target(),), weapon=weapon.id, manner=Manner(fire="burst" if bursts else None))


def _half_is_spare(table: Table, who: int, foes: Sequence[Character]) -> bool:
    """Once no foe can strike again this turn, there is nothing to keep it for."""
    standing = {foe.id for foe in foes if not is_out(table[foe.id])}
    if not standing or any(slot.owner in standing for slot in table.state.slots):
        return False
    return HALF_ACTION in costs.actions_left(table.state, who)


def _best_weapon(character: Character) -> Weapon:
    carried = [weapon for weapon in character.weapons.values() if weapon.state in ("ready", "stowed", "dropped")]
    if len(carried) < 2:
        return carried[0] if carried else weapons.in_hand(character, "fist")

    def promise(weapon: Weapon) -> int:
        profile = weapons.profile(weapon)
        muscle = 0 if profile.is_gun else sheet.rating(character, "strength")
        return sheet.rating(character, profile.skill) + profile.damage + muscle

    return max(carried, key=promise)


TACTICS = Tactics(fates=(DEAD, TORPOR), is_out=is_out, take_turn=take_turn, choose=choose)
