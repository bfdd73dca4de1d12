"""Bringing a parcel into the fight, and saying in the log what came of it."""

from collections.abc import Collection, Mapping
from zlib import crc32

import msgspec
from msgspec.structs import replace

from teban_engine import limits
from teban_engine.dice.total import Total
from teban_engine.fight import cast
from teban_engine.fight.character import Character, Side, Value
from teban_engine.fight.table import Table
from teban_engine.sheets import campaign
from teban_engine.sheets.draft import WORN_TO, Draft, Parcel
from teban_engine.sheets.exchange import exchange_of
from teban_engine.sheets.values import shortened
from teban_engine.wording.message import Refusal
from teban_engine.wording.typed import tidy_name

_MOST_LISTED = 12


def bring_in(table: Table, parcel: Parcel, side: Side | None, name: str | None, *, hidden: bool) -> None:
    veterans = [veteran for veteran in parcel.veterans if veteran.side == (side or "pc")]
    if parcel.format == "fight" and not veterans:
        raise Refusal("sheets.nobody-on-side", side=side or "pc")
    if name and len(parcel.drafts) + len(veterans) != 1:
        raise Refusal("sheets.name-for-many")
    if parcel.format == "log":
        _add_growth(table, parcel)
    newcomers = campaign.carry_over(table, [replace(each, name=name or each.name) for each in veterans], hidden=hidden)
    for draft in parcel.drafts:
        joins = side or draft.side or "pc"
        called = name or draft.name or tidy_name(parcel.stem)[: limits.NAME_LENGTH]
        copies = draft.copies if called else max(draft.copies, 1)
        unseen = hidden or draft.hidden
        for each in cast.copy_names(table, called or joins.upper(), copies, hidden=unseen) if copies else [called]:
            newcomers.append(enlist(table, draft, each, joins, hidden=unseen, values={}))
            _tell_what_was_read(table, table[newcomers[-1]], draft, parcel.format)
    cast.take_places(table, newcomers)


def enlist(
    table: Table, draft: Draft, name: str, side: Side, *, hidden: bool, values: Mapping[str, Value | Total]
) -> int:
    """One character from a draft, with `values` in place of its own. Dice are rolled anew each time."""
    given = {**draft.values, **values}
    character = cast.create(table, name, side, given, hidden=hidden)
    labels = {effect.label for effect in draft.effects}
    character = replace(
        character,
        meters=character.meters | draft.counters,
        effects=(*draft.effects, *(effect for effect in character.effects if effect.label not in labels)),
        records={list: tuple(records) for list, records in draft.records.items()},
    )
    who = cast.admit(table, character, given)
    for weapon, keys in draft.weapons.items():
        id = cast.arm(table, who, weapon, {key: value for key, value in keys.items() if key != WORN_TO})
        if WORN_TO in keys:
            table.change_weapon(who, id, durability=keys[WORN_TO])
    return who


def _tell_what_was_read(table: Table, character: Character, draft: Draft, format: str) -> None:
    game, who = table.game, character.id
    usual = game.sheets.edit(Character(0, "", "", "pc"), {}, True).stats
    values = game.sheets.values(character)
    given = [key for key in values if key in draft.values and not key.startswith("max-")]
    shown = [key for key in given if values[key] != usual.get(key) or key in game.sheets.main_fields]
    if shown:
        table.tell(f"sheets.read-{format}", who, stats=",".join(f"{key}({values[key]})" for key in shown))
    if draft.missing:
        table.tell("sheets.missing", who, stats=",".join(draft.missing))
    if character.weapons:
        table.tell("sheets.armed", who, weapons=",".join(character.weapons))
    else:
        raised = {key for key in given if character.stats.get(key, 0) > usual.get(key, 0)}
        catalogue, innate = game.armoury.catalogue(), game.armoury.innate(character)
        if fitting := [id for id in catalogue if catalogue[id].get("skill") in raised and id not in innate]:
            table.tell("sheets.fitting", who, weapons=",".join(fitting))
    for word, guess in draft.slips.items():
        _tell_the_gm(table, "sheets.slip", who, word=word, guess=guess)
    if draft.unread:
        _tell_the_gm(table, "sheets.unread", who, items=_listed(draft.unread))


def _add_growth(table: Table, parcel: Parcel) -> None:
    growth_from = exchange_of(table.game).growth_from
    for who in dict.fromkeys(roll.who for roll in parcel.rolls):
        rolls = [roll for roll in parcel.rolls if roll.who == who]
        memo = f"log:{crc32(msgspec.json.encode(rolls))}"
        table.require(not table.recall(memo, bool), "sheets.log-again", who=table[who].name)
        table.remember(memo, True)
        earned = growth_from(table[who], rolls) if growth_from else []
        if len(earned) > limits.NUMBER:
            raise Refusal("sheets.too-many-entries", limit=limits.NUMBER)
        table.add_records(who, "growth", *earned)
        stats = ",".join(dict.fromkeys(entry.subject for entry in earned)) or "none"
        table.tell("sheets.earned", who, rolls=len(rolls), entries=len(earned), stats=stats)
    if parcel.unread:
        _tell_the_gm(table, "sheets.passed-over", None, items=_listed(parcel.unread))


def _tell_the_gm(table: Table, key: str, who: int | None, **facts: Value) -> None:
    """A file's own words may be a player's secret."""
    secret, table.secret = table.secret, True
    table.tell(key, who, **facts)
    table.secret = secret


def _listed(items: Collection[str]) -> str:
    shown = [shortened(item, 40) for item in list(items)[:_MOST_LISTED]]
    more = len(items) - len(shown)
    return " / ".join(shown) + (f" … (+{more})" if more else "")
