"""This game's part of reading a fight that was saved in format 1."""

import msgspec

from teban_engine.fight.character import Value, Weapon
from teban_engine.fight.events import NoteSet, TraitsSet
from teban_engine.fight.terms import Condition, GameData
from teban_engine.games.format1 import Format1
from teban_engine.rules.cthulhu import weapons
from teban_engine.rules.cthulhu.checks import LatestCheck, Voidable
from teban_engine.rules.cthulhu.details import read_detail
from teban_engine.rules.cthulhu.terms import CHOKING, LOCKED, Breath, Grown, Traits, Wielder

_PER_DEX = 1000


def _weapon(id: str, values: dict[str, Value]) -> Weapon:
    """Format 1 kept a gun's `attacks` and another weapon's `shots`, which did nothing."""
    idle = weapons.idle_keys(values)
    return weapons.make(id, {key: value for key, value in values.items() if key not in idle})


def _detail(condition: Condition, count: int, text: str) -> GameData | None:
    if condition == CHOKING and count:
        return Breath(count)
    return Wielder() if condition == LOCKED and text else read_detail(condition, count, text)


def _trait(who: int, key: str, text: str) -> TraitsSet:
    return TraitsSet(who, msgspec.convert({key: text == "yes" if key == "human" else text}, Traits), (key,))


def _meter(who: int, key: str, value: int) -> NoteSet:
    return NoteSet(who, Grown(key.removeprefix("was:"), value))


def _memo(key: str, saved: str | int) -> GameData:
    listed = msgspec.json.decode(str(saved)) or []
    if key == "checks":
        return msgspec.convert({"attempts": listed}, LatestCheck)
    return msgspec.convert({"earnings": listed}, Voidable)


def _rank(packed: int) -> tuple[int, ...]:
    """It was DEX times a thousand, less the roll that broke a tie."""
    dex = -(-packed // _PER_DEX)
    return dex, packed - dex * _PER_DEX


FORMAT_1 = Format1(
    blank_traits=Traits(), weapon=_weapon, detail=_detail, trait=_trait, meter=_meter, memo=_memo, rank=_rank
)
