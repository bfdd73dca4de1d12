"""Carrying characters from one fight to the next."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from teban_engine.fight import cast
from teban_engine.fight.character import Character, Effect
from teban_engine.fight.game import Game
from teban_engine.fight.table import Table
from teban_engine.journal.history import History
from teban_engine.sheets.exchange import exchange_of
from teban_engine.wording.message import Refusal


def read(path: Path, game: Game) -> list[Character]:
    history = History.open(path)
    if history.header.rules != game.id:
        raise Refusal("other-game", path=str(path), rules=history.header.rules)
    return list(history.moment(history.head).state.characters.values())


def lasting(character: Character) -> tuple[Effect, ...]:
    return tuple(e for e in character.effects if not e.until and e.rounds is None and e.other is None)


def carry_over(table: Table, veterans: Sequence[Character], *, hidden: bool) -> list[int]:
    exchange, newcomers = exchange_of(table.game), []
    ids = {veteran.id: id for id, veteran in enumerate(veterans, cast.next_id(table))}
    for veteran in veterans:
        place = cast.blank(table, veteran.name, veteran.side, hidden=hidden or veteran.hidden)
        made_up = [effect for effect in lasting(veteran) if effect.custom and effect.label not in table.game.conditions]
        character = replace(
            veteran,
            id=place.id,
            handle=place.handle,
            hidden=place.hidden,
            meters=exchange.lasting_meters(veteran, ids),
            effects=tuple(effect for effect in lasting(veteran) if effect not in made_up),
            records={name: listed for name, listed in veteran.records.items() if name in exchange.records},
        )
        newcomers.append(cast.admit(table, character))
        table.tell("sheets.carried", character.id)
        if made_up:
            table.tell("sheets.left-behind", character.id, labels=",".join(effect.label for effect in made_up))
    return newcomers
