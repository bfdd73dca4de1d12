"""One character as one seat sees them."""

from collections.abc import Sequence
from functools import cached_property

from msgspec.structs import replace

from teban_engine.fight.character import Character, Effect, Weapon
from teban_engine.fight.display import Cell, Gauge
from teban_engine.fight.game import Game
from teban_engine.fight.seat import Seat
from teban_engine.fight.state import State
from teban_engine.wording.lexicon import Lexicon


class CharacterView:
    def __init__(self, game: Game, state: State, character: Character, seat: Seat, words: Lexicon) -> None:
        self.id, self.name, self.handle = character.id, character.name, character.handle
        self.side, self.hidden = character.side, character.hidden
        self.rolls_by_hand = character.rolls_by_hand
        self._game, self._state, self._seat, self._words = game, state, seat, words
        self._character = character if seat.is_gm else _without_secrets(character)

    def knows(self, key: str = "all") -> bool:
        return self._seat.knows(self._character, key)

    @property
    def sheet(self) -> Character | None:
        """The whole character, for a seat that may know all of it."""
        return self._character if self.knows() else None

    @property
    def is_down(self) -> bool:
        return self._game.sheets.is_down(self._character)

    @property
    def gauge(self) -> Gauge | None:
        return self._game.display.gauge(self._character) if self.knows(self._game.display.health_keys[0]) else None

    @property
    def health(self) -> str:
        """A rough word, which anyone may have."""
        gauge = self._game.display.gauge(self._character)
        if gauge.left <= 0:
            return "down"
        if gauge.left >= gauge.full:
            return "unhurt"
        return "hurt" if gauge.left * 2 > gauge.full else "badly-hurt"

    @cached_property
    def effects(self) -> list[Effect]:
        if self.knows():
            return list(self._character.effects)
        return [Effect(effect.label) for effect in self._character.effects]

    @property
    def conditions(self) -> list[str]:
        return list(dict.fromkeys(effect.label for effect in self.effects))

    @property
    def stats(self) -> dict[str, int]:
        stats = self._game.sheets.stats(self._character)
        return stats if self.knows() else {key: value for key, value in stats.items() if self.knows(key)}

    @property
    def weapons(self) -> list[Weapon]:
        return list(self._character.weapons.values()) if self.knows("weapons") else []

    @property
    def cells(self) -> dict[str, str]:
        return {
            cell.key: self._say(cell)
            for cell in self._game.display.cells(self._state, self._character)
            if self._shows(cell.key)
        }

    @property
    def remarks(self) -> list[str]:
        return [
            self._say(cell)
            for cell in self._game.display.remarks(self._state, self._character)
            if self._shows(cell.key)
        ]

    @property
    def attack_flags(self) -> Sequence[str]:
        flags = self._game.display.attack_flags
        return flags(self._state, self._character) if flags and self.knows() else ()

    def describe(self, effect: Effect) -> str:
        words = self._words
        text = words.name(effect.label)
        if effect.mod and effect.on in self._character.stats and not effect.custom:
            text = f"{words.name(effect.on)}{effect.mod:+}"
        elif effect.mod:
            text += f" {words.name(effect.on)}{effect.mod:+}" if effect.on else f" {effect.mod:+}"
        return text if effect.rounds is None else words.text("common.for-rounds", text=text, rounds=effect.rounds)

    def json(self) -> dict[str, object]:
        shown: dict[str, object] = {"side": self.side, "handle": self.handle, "health": self.health}
        shown["conditions"] = self.conditions
        if self._seat.is_gm:
            shown["hidden"] = self.hidden
        if stats := self.stats:
            shown["stats"] = stats
        if self.knows("weapons"):
            shown["weapons"] = {
                w.id: {"state": w.state, "ammo": w.ammo, "durability": w.durability} for w in self.weapons
            }
        numbers = self._game.display.numbers(self._state, self._character)
        return shown | {key: value for key, value in numbers.items() if self._shows(key)}

    def _shows(self, key: str) -> bool:
        health = self._game.display.health_keys
        return self.knows(key) or (key in health and self.knows(health[0]))

    def _say(self, cell: Cell) -> str:
        return cell.text if isinstance(cell.text, str) else self._words.say(cell.text)


def _without_secrets(character: Character) -> Character:
    """A meter is secret if there is also one called `secret:` and its name."""
    meters = {key: value for key, value in character.meters.items() if f"secret:{key}" not in character.meters}
    records = {name: tuple(kept for kept in listed if not kept.secret) for name, listed in character.records.items()}
    return replace(character, meters=meters, records=records)
