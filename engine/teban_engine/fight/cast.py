"""Bringing characters into the fight, and editing them."""

import re
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from teban_engine import limits
from teban_engine.dice.total import Total
from teban_engine.fight import events
from teban_engine.fight.character import Character, Side, Value
from teban_engine.fight.table import Table
from teban_engine.wording.message import Refusal
from teban_engine.wording.typed import fold

_SEAT_NAMES = ("spectator",)


def join(table: Table, name: str, side: Side, values: Mapping[str, Value | Total], *, hidden: bool = False) -> int:
    """Add a character. Follow with `take_places`, once all of a group are in."""
    return admit(table, create(table, name, side, values, hidden=hidden), values)


def blank(table: Table, name: str, side: Side, *, hidden: bool) -> Character:
    """A name, an id and a handle, with nothing on the sheet."""
    check_name(table, name)
    if len(table.state.characters) >= limits.COMBATANTS:
        raise Refusal("too-many-combatants", limit=limits.COMBATANTS)
    return Character(_count(table, "id"), name, _new_handle(table, hidden), side, hidden)


def create(table: Table, name: str, side: Side, values: Mapping[str, Value | Total], *, hidden: bool) -> Character:
    newcomer, rolled = blank(table, name, side, hidden=hidden), roll_values(table, values, unseen=hidden)
    # Joining at full strength, and only then dropping, lets a maximum that is the usual one go on following the stats.
    spent = {key: rolled[key] for key in rolled if f"max-{key}" in rolled}
    for key in spent:
        rolled[key] = rolled.pop(f"max-{key}")
    newcomer = edited(table, newcomer, rolled, joining=True)
    return edited(table, newcomer, spent, joining=False) if spent else newcomer


def admit(table: Table, character: Character, given: Iterable[str] = ()) -> int:
    """Those of the `given` keys that are new skills are named in the log, so that a slip does not pass unseen."""
    table.emit(events.Joined(character))
    table.tell("joined", character.id, side=character.side)
    listed = table.game.sheets.fields()
    if own := [key for key in given if key in character.stats and key.partition("(")[0] not in listed]:
        table.tell("own-skills", character.id, skills=",".join(own))
    return character.id


def next_id(table: Table) -> int:
    return table.state.counters.get("id", 0) + 1


def take_places(table: Table, newcomers: Iterable[int]) -> None:
    if table.state.round:
        for who in newcomers:
            table.game.turns.join_round(table, who)


def copy_names(table: Table, name: str, copies: int, *, hidden: bool) -> list[str]:
    """Numbered names that nobody in this fight has had, as far as those who will see them can know.

    Players must find no gap, so a copy that they have never seen gives up its number and takes a later one.
    """
    stem, counters = fold(name), table.state.counters
    holders = {fold(character.name): character for character in table.state.characters.values()}
    number = counters.get(f"copy:{stem}" if hidden else f"seen-copy:{stem}", 0)
    names: list[str] = []
    displaced: list[Character] = []
    while len(names) < copies:
        number += 1
        holder = holders.get(f"{stem}{number}")
        if holder is None or not (hidden or holder.handle.isdigit()):
            names.append(f"{name}{number}")
            if holder:
                displaced.append(holder)
    _count_up_to(table, f"copy:{stem}", number)
    if not hidden:
        _count_up_to(table, f"seen-copy:{stem}", number)
    for holder in displaced:
        (later,) = copy_names(table, name, 1, hidden=True)
        table.tell("renamed", holder.id, name=later)
        identify(table, holder.id, name=later)
    return names


def check_name(table: Table, name: str, of: int | None = None) -> None:
    folded = fold(name)
    if folded.startswith("#") or folded in _SEAT_NAMES:
        raise Refusal("reserved-name", name=name)
    if any(fold(other.name) == folded and other.id != of for other in table.state.characters.values()):
        raise Refusal("name-taken", name=name)


def roll_values(table: Table, values: Mapping[str, Value | Total], *, unseen: bool) -> dict[str, Value]:
    die = table.free_die(unseen=unseen)
    return {key: value.throw(die).value if isinstance(value, Total) else value for key, value in values.items()}


def edited(table: Table, character: Character, values: Mapping[str, Value], *, joining: bool) -> Character:
    own = dict(values)
    if side := own.pop("side", None):
        character = replace(character, side=side)
    if dice := own.pop("dice", None):
        character = replace(character, traits={**character.traits, "dice": str(dice)})
    character = table.game.sheets.edit(character, own, joining)
    check_entries(len(character.stats))
    return character


def check_entries(count: int) -> None:
    if count > limits.SHEET_ENTRIES:
        raise Refusal("sheet-full", limit=limits.SHEET_ENTRIES)


def update(table: Table, new: Character) -> None:
    """Emit the events that turn a character's sheet into `new`."""
    old = table[new.id]
    if new.side != old.side:
        identify(table, new.id, side=new.side)
    for key, value in new.stats.items():
        if old.stats.get(key) != value:
            table.emit(events.StatSet(new.id, key, value))
    for key, value in new.meters.items():
        table.set_meter(new.id, key, value)
    for key, text in new.traits.items():
        if old.traits.get(key) != text:
            table.emit(events.TraitSet(new.id, key, text))
    table.set_effects(new.id, new.effects)


def arm(table: Table, who: int, weapon: str, values: Mapping[str, Value]) -> str:
    """Give a catalogue weapon or a new one, and return its id. Giving one again with values corrects just those."""
    id, changes = fold(weapon), dict(values)
    held = table[who].weapons.get(id) if changes else None
    state, ammo = changes.pop("state", None), changes.pop("ammo", None)
    profile = {**(held.profile if held else table.game.armoury.catalogue().get(id, {})), **changes}
    made = table.game.armoury.make(id, profile)
    if held:
        made = replace(made, state=held.state)
        if "capacity" not in changes:
            made = replace(made, ammo=held.ammo)
        if "durability" not in changes:
            made = replace(made, durability=held.durability)
    if ammo is not None and int(ammo) > int(profile.get("capacity", -1)):
        raise Refusal("overloaded", weapon=id, capacity=profile.get("capacity", 0))
    made = replace(made, state=state or made.state, ammo=made.ammo if ammo is None else ammo)
    table.emit(events.WeaponSet(who, made))
    check_entries(len(table[who].weapons))
    return id


def identify(table: Table, who: int, **changes: object) -> None:
    new = replace(table[who], **changes)
    table.emit(events.Identified(who, new.name, new.handle, new.side, new.hidden, new.revealed))


def bring_into_view(table: Table, who: int) -> None:
    handle = table[who].handle
    copy = re.fullmatch(r"(.*?)([0-9]{1,9})", fold(table[who].name))
    if copy and f"copy:{copy[1]}" in table.state.counters:
        _count_up_to(table, f"seen-copy:{copy[1]}", int(copy[2]))
    identify(table, who, hidden=False, handle=handle if handle.isdigit() else _new_handle(table, hidden=False))


def reveal_number(table: Table, who: int, key: str) -> None:
    identify(table, who, revealed=tuple(dict.fromkeys((*table[who].revealed, key))))


def _new_handle(table: Table, hidden: bool) -> str:
    """The hidden are numbered apart, so that players see no gap."""
    return f"h{_count(table, 'hidden')}" if hidden else str(_count(table, "handle"))


def _count_up_to(table: Table, key: str, number: int) -> None:
    table.emit(events.Counted(key, max(table.state.counters.get(key, 0), number)))


def _count(table: Table, key: str) -> int:
    table.emit(events.Counted(key, table.state.counters.get(key, 0) + 1))
    return table.state.counters[key]
