"""The GM's own conditions, and house rules."""

from collections.abc import Collection

from teban_engine.commands.declare import Commands, arg, key, pairs
from teban_engine.commands.kinds import MODIFIER, WHO, Number, OneOf, Word
from teban_engine.commands.pairs import HouseRules
from teban_engine.commands.scope import Scope
from teban_engine.fight import cast, holds
from teban_engine.fight.character import Effect
from teban_engine.fight.events import HouseRuleSet
from teban_engine.fight.table import Table
from teban_engine.wording.message import Refusal
from teban_engine.wording.typed import fold, nearest

command = Commands()


def _modifiable(scope: Scope) -> Collection[str]:
    return [*scope.game.modifiable, *(scope.game.sheets.stats(scope.subject) if scope.subject else ())]


def _labels(scope: Scope) -> Collection[str]:
    return list(dict.fromkeys(effect.label for effect in (scope.subject.effects if scope.subject else ())))


@command(
    "effect", "harm",
    arg("who", WHO), arg("label", Word(of=lambda scope: scope.game.conditions)),
    key("rounds", Number(1)), key("mod", MODIFIER), key("on", OneOf(of=_modifiable)),
)  # fmt: skip
def effect(table: Table, who: int, label: str, rounds: int | None = None, mod: int = 0, on: str = "") -> None:
    label = next((old.label for old in table[who].effects if fold(old.label) == fold(label)), label)
    holds.untie(table, who, label)
    table.afflict(who, Effect(label, mod, on, rounds, custom=True))
    if table.game.sheets.is_down(table[who]):
        holds.untie(table, who, "holding", "locked")
    cast.check_entries(len(table[who].effects))
    table.tell("afflicted", who, label=label)


class Condition(OneOf):
    def read(self, text: str, scope: Scope, name: str) -> str:
        if scope.subject and not scope.words.find(text, _labels(scope)) and not nearest(text, _labels(scope)):
            raise Refusal("lacks-condition", who=scope.subject.name, word=text)
        return super().read(text, scope, name)


@command("clear", "harm", arg("who", WHO), arg("label", Condition(of=_labels)))
def clear(table: Table, who: int, label: str) -> None:
    holds.untie(table, who, label)
    table.lift(who, label)
    table.tell("effect-ended", who, label=label)


@command("rule", "table", pairs("values", HouseRules(), required=True))
def rule(table: Table, values: dict[str, str]) -> None:
    for name, value in values.items():
        table.emit(HouseRuleSet(name, value))
        table.tell("house-rule", key=name, value=value)
