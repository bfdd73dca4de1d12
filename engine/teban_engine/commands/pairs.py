"""Arguments made of any number of `key=value`: a sheet's, a weapon's, or house rules."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence

from teban_engine import limits
from teban_engine.commands.kinds import Kind, Name, Number, OneOf
from teban_engine.commands.scope import Scope
from teban_engine.dice.total import Total, total_of
from teban_engine.fight.character import Value
from teban_engine.wording.message import Refusal, Restriction
from teban_engine.wording.typed import fold, nearest

Values = dict[str, Value | Total]

_COMMON_FIELDS = {"side": OneOf("pc", "npc"), "dice": OneOf("program", "hand")}
_TYPO_LIKENESS = 0.8


class Pairs(Kind, ABC):
    @abstractmethod
    def fields(self, scope: Scope) -> Mapping[str, Kind]: ...

    def choices(self, scope: Scope) -> Sequence[str]:
        return list(self.fields(scope))

    def usual_keys(self, scope: Scope) -> Sequence[str]:
        """Those that a form has a blank for."""
        return self.choices(scope)

    def read_pairs(self, pairs: Iterable[tuple[str, str]], scope: Scope) -> Values:
        fields = self.fields(scope)
        values: Values = {}
        for word, text in pairs:
            key = scope.words.find(word, fields) or self.other_key(word, scope)
            value = self.read_value(fields.get(key, scope.game.sheets.own_skill), text, scope, key)
            if values.setdefault(key, value) != value:
                raise Refusal("named-twice", word=word)
        return values

    def other_key(self, word: str, scope: Scope) -> str:
        raise scope.words.unknown(word, self.fields(scope), "key")

    def read_value(self, kind: Kind, text: str, scope: Scope, key: str) -> Value | Total:
        value = kind.read(text, scope, key)
        assert isinstance(value, Value | Total)
        return value


class SheetValues(Pairs):
    def fields(self, scope: Scope) -> Mapping[str, Kind]:
        own = dict.fromkeys(scope.subject.stats if scope.subject else (), scope.game.sheets.own_skill)
        return {**own, **scope.game.sheets.fields(), **_COMMON_FIELDS}

    def usual_keys(self, scope: Scope) -> Sequence[str]:
        return scope.game.sheets.main_fields

    def other_key(self, word: str, scope: Scope) -> str:
        return own_skill(word, self.fields(scope), scope)

    def read_value(self, kind: Kind, text: str, scope: Scope, key: str) -> Value | Total:
        if isinstance(kind, Number) and "d" in fold(text) and any(map(str.isdigit, text)):
            dice = total_of(text)
            if not kind.least <= dice.least <= dice.most <= kind.most:
                raise Refusal("dice-out-of-range", key=key, dice=str(dice), least=kind.least, most=kind.most)
            return dice
        return super().read_value(kind, text, scope, key)


class WeaponValues(Pairs):
    def fields(self, scope: Scope) -> Mapping[str, Kind]:
        states = OneOf("ready", "stowed", "dropped", "jammed", "broken")
        return {**scope.game.armoury.fields, "state": states, "ammo": Number(0, limits.DICE)}


class HouseRules(Pairs):
    def fields(self, scope: Scope) -> Mapping[str, Kind]:
        return {key: OneOf(*options) for key, options in scope.game.all_house_rules.items()}


def own_skill(word: str, known: Mapping[str, object], scope: Scope) -> str:
    """The id of a skill that the game does not list: a field of one that it does, as in 芸術(音楽), or a new one."""
    folded = fold(Name().read(word, scope, "key"))
    stem, bracket, field = folded.partition("(")
    if bracket and (parent := scope.words.find(stem.strip(), known)):
        return parent if field.strip() in ("", ")") else parent + bracket + field
    guess = nearest(folded, scope.words.spellings(known), _TYPO_LIKENESS)
    if guess and fold(guess)[0] == folded[0] and not scope.forced:
        raise Restriction("misspelt", word=word, guess=guess)
    return folded
