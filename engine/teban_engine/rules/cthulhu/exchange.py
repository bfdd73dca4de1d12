"""Investigators in and out: as pieces, as templates, to the next fight, and their growth from a log."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from teban_engine.fight.character import Character, Record, Value
from teban_engine.rules.cthulhu import pieces, rolls, sheet, weapons
from teban_engine.rules.cthulhu.tables import skills
from teban_engine.sheets.draft import LoggedRoll
from teban_engine.sheets.exchange import Exchange
from teban_engine.sheets.piece import Piece, Status, label_of
from teban_engine.wording.lexicon import Lexicon

_COUNTERS = ("points", "banked")


def write_piece(character: Character, words: Lexicon) -> Piece:
    most = {"hp": sheet.max_hp(character), "mp": sheet.max_mp(character), "san": sheet.max_san(character)}
    bonus = sheet.signed_bonus(replace(character, effects=()))
    rated = [*skills().derived, *(stat for stat in character.stats if sheet.is_skill(stat))]
    lines = ["1d100<={SAN} 【正気度ロール】"]
    lines += (
        f"CCB<={sheet.own_value(character, stat)} 【{label_of(stat, sheet.fields(), words)}】"
        for stat in dict.fromkeys(rated)
    )
    for id in dict.fromkeys((*character.weapons, "fist", "kick", "headbutt")):
        profile = weapons.profile(weapons.in_hand(character, id))
        if isinstance(profile.skill, int):
            lines.append(f"CCB<={profile.skill} 【{words.name(id)}の命中判定】")
        damage = f"{profile.dice()}{{DB}}" if profile.adds_bonus else str(profile.dice())
        lines.append(f"{damage} 【ダメージ判定】 {words.name(id)}")
    lines += (f"CCB<={{{stat}}}*5 【{stat} × 5】" for stat in map(str.upper, sheet.CHARACTERISTICS))
    params = [(stat.upper(), str(character.stats[stat])) for stat in sheet.CHARACTERISTICS] + [("DB", bonus)]
    if armour := character.stats["armor"]:
        params.append((words.name("armor"), str(armour)))
    status = [Status(key.upper(), str(character.meter(key)), str(most[key])) for key in most]
    return Piece(character.name, str(character.stats["dex"]), status, params, lines)


def rested(character: Character) -> dict[str, Value]:
    """HP and MP are kept only where they are not what the stats give."""
    values = {
        key: value for key, value in sheet.values(character).items() if key.removeprefix("max-") not in ("hp", "mp")
    }
    return values | {key: character.meters[f"max-{key}"] for key in ("hp", "mp") if f"max-{key}" in character.meters}


def lasting_meters(character: Character, ids: Mapping[int, int]) -> dict[str, int]:
    kept = ("hp", "mp", "san", "max-hp", "max-mp", *_COUNTERS)
    meters = {key: character.meters[key] for key in kept if key in character.meters}
    return meters | {"hour-san": character.meter("san")}


def growth_from(character: Character, logged: Sequence[LoggedRoll]) -> list[Record]:
    """Whether a skill was at its base is read from the sheet, since a logged target includes modifiers."""
    earned: list[Record] = []
    successes = tuple(entry for entry in character.records.get("growth", ()) if entry.kind == "success")
    for roll in logged:
        so_far = replace(character, records={"growth": successes})
        entries = [
            Record(roll.stat, kind, roll.face) for kind in rolls.entries_for(so_far, roll.stat, roll.face, roll.grade)
        ]
        successes += tuple(entry for entry in entries if entry.kind == "success")
        earned += entries
    return earned


EXCHANGE = Exchange(
    pieces.claims, pieces.read, write_piece, rested, lasting_meters, _COUNTERS, ("growth", "wounds"), growth_from
)
