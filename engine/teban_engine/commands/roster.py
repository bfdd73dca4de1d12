"""Commands that say who is in the fight and what is on their sheets."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING

from teban_engine.commands.declare import Commands, arg, bare, copies, flag, key, optional, pairs
from teban_engine.commands.kinds import WHO, Name, OneOf, WeaponOf, Word, carried
from teban_engine.commands.pairs import SheetValues, Values, WeaponValues
from teban_engine.commands.scope import Scope
from teban_engine.commands.sheets import NewName, Template
from teban_engine.fight import cast, holds, rounds
from teban_engine.fight.character import Side, Value
from teban_engine.fight.events import Left, RequestsSet, SlotsSet, WeaponLost
from teban_engine.fight.table import Table

if TYPE_CHECKING:
    from teban_engine.sheets.draft import Draft

command = Commands()


def _revealable(scope: Scope) -> Collection[str]:
    if scope.subject is None:
        return ()
    game, subject = scope.game, scope.subject
    cells = [cell.key for cell in game.display.cells(scope.state, subject)]
    numbers = [*game.display.numbers(scope.state, subject), *game.sheets.stats(subject)]
    return list(dict.fromkeys([game.display.health_keys[0], "all", "weapons", *cells, *numbers]))


@command(
    "add", "roster",
    arg("name", NewName()), bare("side", "npc", "pc"), copies(), flag("hidden"),
    key("from", Template(), into="template"), pairs("values", SheetValues()),
)  # fmt: skip
def add(
    table: Table,
    name: str,
    side: Side = "npc",
    copies: int = 0,
    hidden: bool = False,
    template: Draft | None = None,
    values: Values | None = None,
) -> None:
    names = cast.copy_names(table, name, copies, hidden=hidden) if copies else [name]
    if template is None:
        newcomers = [cast.join(table, name, side, values or {}, hidden=hidden) for name in names]
    else:
        from teban_engine.sheets.joining import enlist  # most lines never need it

        newcomers = [enlist(table, template, name, side, hidden=hidden, values=values or {}) for name in names]
    cast.take_places(table, newcomers)


@command(
    "give", "roster",
    arg("who", WHO), arg("weapon", Word(of=lambda scope: [*scope.game.armoury.catalogue(), *carried(scope)])),
    pairs("values", WeaponValues()),
)  # fmt: skip
def give(table: Table, who: int, weapon: str, values: dict[str, Value] | None = None) -> None:
    table.tell("given", who, weapon=cast.arm(table, who, weapon, values or {}))


@command("take", "roster", arg("who", WHO), arg("weapon", WeaponOf(of=carried)))
def take(table: Table, who: int, weapon: str) -> None:
    table.emit(WeaponLost(who, weapon))
    table.tell("taken", who, weapon=weapon)


@command("set", "roster", arg("who", WHO), pairs("values", SheetValues(), required=True), mode="aside")
def correct(table: Table, who: int, values: Values) -> None:
    before = table[who]
    rolled = cast.roll_values(table, values, unseen=before.hidden)
    cast.update(table, cast.edited(table, before, rolled, joining=False))
    for stat, value in rolled.items():
        table.tell(f"dice-{value}" if stat == "dice" else "corrected", who, key=stat, value=value)


@command("rename", "roster", arg("who", WHO), arg("name", Name()))
def rename(table: Table, who: int, name: str) -> None:
    cast.check_name(table, name, of=who)
    table.tell("renamed", who, name=name)
    cast.identify(table, who, name=name)


@command("remove", "roster", arg("who", WHO))
def remove(table: Table, who: int) -> None:
    state, was_acting = table.state, table.state.actor == who
    holds.untie(table, who)
    table.tell("removed", who)
    table.emit(Left(who))
    table.emit(SlotsSet(tuple(slot for slot in state.slots if slot.owner != who)))
    table.emit(RequestsSet(tuple(request for request in state.requests if request.who != who)))
    if was_acting:
        rounds.settle(table)


@command("hide", "roster", arg("who", WHO), optional("number", OneOf(of=_revealable), into="key"))
def hide(table: Table, who: int, key: str | None = None) -> None:
    if key is None:
        cast.identify(table, who, hidden=True)
        table.tell("hidden", who)
    else:
        cast.identify(table, who, revealed=tuple(kept for kept in table[who].revealed if key not in (kept, "all")))
        table.tell("number-hidden", who, key=key)


@command("reveal", "roster", arg("who", WHO), optional("number", OneOf(of=_revealable), into="key"))
def reveal(table: Table, who: int, key: str | None = None) -> None:
    if key is None:
        cast.bring_into_view(table, who)
        table.tell("revealed", who)
    else:
        cast.reveal_number(table, who, key)
        table.tell("number-revealed", who, key=key)
