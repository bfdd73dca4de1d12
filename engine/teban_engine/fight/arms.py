"""Handling weapons, which works alike in every game. Only what it costs differs, so the game passes `pay`."""

from collections.abc import Callable
from typing import Literal

from teban_engine.fight.character import WeaponState
from teban_engine.fight.table import Table
from teban_engine.wording.message import Refusal

Pay = Callable[[], object]
Move = Literal["draw", "stow", "pickup"]

_BEFORE_AND_AFTER: dict[Move, tuple[WeaponState, WeaponState]] = {
    "draw": ("stowed", "ready"),
    "stow": ("ready", "stowed"),
    "pickup": ("dropped", "ready"),
}


def move(table: Table, who: int, weapon: str, how: Move, pay: Pay) -> None:
    before, after = _BEFORE_AND_AFTER[how]
    state = table[who].weapons[weapon].state
    table.require(state == before, "weapon-not-ready", weapon=weapon, state=state)
    pay()
    table.change_weapon(who, weapon, state=after)
    table.tell(how, who, weapon=weapon)


def reload(table: Table, who: int, weapon: str | None, pay: Pay) -> None:
    """Without `weapon`, the first gun that is not full, one in hand for choice."""
    guns = [gun for gun in table[who].weapons.values() if gun.capacity is not None and weapon in (None, gun.id)]
    if not guns:
        raise Refusal("not-a-gun", weapon=weapon) if weapon else Refusal("no-gun", who=table[who].name)
    gun = min(guns, key=lambda gun: (gun.ammo == gun.capacity, gun.state != "ready"))
    table.require(gun.state not in ("dropped", "broken"), "weapon-not-ready", weapon=gun.id, state=gun.state)
    pay()
    table.change_weapon(who, gun.id, ammo=gun.capacity)
    table.tell("reloads", who, weapon=gun.id)
