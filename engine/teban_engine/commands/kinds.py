"""The kinds of argument: how each is read, and what a menu or completion offers for it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import TYPE_CHECKING

from teban_engine import limits
from teban_engine.dice.total import Total, total_of
from teban_engine.wording.message import Refusal
from teban_engine.wording.typed import fold, tidy_name, whole_number

if TYPE_CHECKING:
    from teban_engine.commands.scope import Scope

Ids = Callable[["Scope"], Collection[str]]


class Kind:
    """Any text, as it was typed."""

    closed = False  # whether `choices` lists every value
    sense = ""  # in which its ids are meant, where one has two meanings
    typed_first = False  # whether a form puts what was typed before the choices that match it
    joiner = ""  # what stands between choices, if several may be picked

    def read(self, text: str, scope: Scope, name: str) -> object:
        return text

    def read_list(self, items: list[str], scope: Scope, name: str) -> object:
        return self.read(",".join(items), scope, name)

    def choices(self, scope: Scope) -> Sequence[str]:
        return ()

    def label(self, choice: str, scope: Scope) -> str:
        return scope.words.name(choice, self.sense)

    def completions(self, typed: str, scope: Scope) -> Sequence[str]:
        """More choices, that depend on what has been typed so far."""
        return ()

    def implies(self, choice: str, scope: Scope) -> Mapping[str, str]:
        """What picking a choice in a form fills in, by blank."""
        return {}


class Name(Kind):
    """A name or a label of the table's own."""

    def read(self, text: str, scope: Scope, name: str) -> str:
        tidy = tidy_name(text)
        if not 0 < len(tidy) <= limits.NAME_LENGTH:
            raise Refusal("bad-name", limit=limits.NAME_LENGTH)
        return tidy


class Number(Kind):
    def __init__(
        self, least: int = 0, most: int = limits.NUMBER, presets: Callable[[], Mapping[str, int]] = dict
    ) -> None:
        self.least, self.most, self._presets = least, most, presets

    def read(self, text: str, scope: Scope, name: str) -> int:
        number = whole_number(text)
        if number is None and (preset := scope.words.find(text, self._presets())):
            number = self._presets()[preset]
        if number is None or not self.least <= number <= self.most:
            raise Refusal("bad-number", key=name, text=text, least=self.least, most=self.most)
        return number

    def choices(self, scope: Scope) -> Sequence[str]:
        return list(self._presets())

    def label(self, choice: str, scope: Scope) -> str:
        return f"{scope.words.name(choice)} {self._presets()[choice]}"


class Dice(Kind):
    """A number or a sum of dice, that is not simply negative."""

    def read(self, text: str, scope: Scope, name: str) -> Total:
        total = total_of(text)
        if total.most < 0:
            raise Refusal("negative", key=name)
        if total.flat > limits.NUMBER:
            raise Refusal("bad-number", key=name, text=text, least=0, most=limits.NUMBER)
        return total


class OneOf(Kind):
    closed = True

    def __init__(self, *ids: str, of: Ids | None = None, sense: str = "") -> None:
        self.sense = sense
        self._ids: Ids = of or (lambda scope: ids)

    def read(self, text: str, scope: Scope, name: str) -> str:
        return scope.words.require(text, self._ids(scope), name)

    def choices(self, scope: Scope) -> Sequence[str]:
        return list(self._ids(scope))


class Word(OneOf):
    """One of the ids, or else a word of the table's own."""

    closed = False

    def read(self, text: str, scope: Scope, name: str) -> str:
        return scope.words.find(text, self._ids(scope)) or Name().read(text, scope, name)


class Flag(Kind):
    closed = True


class Copies(Kind):
    def read(self, text: str, scope: Scope, name: str) -> int:
        return Number(1, limits.COMBATANTS).read(fold(text).lstrip("x*"), scope, name)


class Who(Kind):
    closed = True

    def read(self, text: str, scope: Scope, name: str) -> object:
        character = scope.character(text)
        scope.subject = scope.subject or character
        return character.id

    def choices(self, scope: Scope) -> Sequence[str]:
        """The likeliest first: after the subject, those on the other side who are still standing."""
        cast, subject = scope.cast, scope.subject
        if subject is not None:
            cast.sort(key=lambda c: (c.id == subject.id, scope.game.sheets.is_down(c), c.side == subject.side))
        return [f"#{character.handle}" for character in cast]

    def label(self, choice: str, scope: Scope) -> str:
        return scope.character(choice).name


class Ally(Who):
    def choices(self, scope: Scope) -> Sequence[str]:
        """The worst hurt of the subject's side first."""

        def need(choice: str) -> tuple[bool, float]:
            character = scope.character(choice)
            if scope.subject is None or character.side != scope.subject.side or not scope.seat.knows(character):
                return True, 0
            gauge = scope.game.display.gauge(character)
            return character.has("dead"), gauge.left / max(gauge.full, 1)

        return sorted(super().choices(scope), key=need)


class Group(Who):
    """One character or several."""

    joiner = ","

    def read(self, text: str, scope: Scope, name: str) -> tuple[int, ...]:
        return self.read_list([text], scope, name)

    def read_list(self, items: list[str], scope: Scope, name: str) -> tuple[int, ...]:
        group = [scope.character(item) for item in items]
        scope.subject = scope.subject or group[0]
        ids = tuple(character.id for character in group)
        if twice := [character.name for character in group if ids.count(character.id) > 1]:
            raise Refusal("named-twice", word=twice[0])
        return ids


def carried(scope: Scope) -> list[str]:
    return list(scope.subject.weapons) if scope.subject else []


def at_hand(scope: Scope) -> list[str]:
    innate = scope.game.armoury.innate(scope.subject) if scope.subject else ()
    return list(dict.fromkeys([*carried(scope), *innate]))


class WeaponOf(OneOf):
    """A weapon of the subject's."""

    def read(self, text: str, scope: Scope, name: str) -> str:
        ids = self._ids(scope)
        lacked = scope.words.find(text, ids) is None and scope.words.find(text, scope.game.armoury.catalogue())
        if lacked and scope.subject:
            raise Refusal("lacks-weapon", who=scope.subject.name, weapon=lacked)
        return scope.words.require(text, ids, "weapon")


WHO = Who()
GROUP = Group()
MODIFIER = Number(-limits.NUMBER)
YES_NO = OneOf("yes", "no")
