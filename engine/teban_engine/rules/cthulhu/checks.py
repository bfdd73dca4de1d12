"""Checks, and the Keeper's say over them (C1 to C4)."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from teban_engine.commands.declare import Commands, arg, flag, key
from teban_engine.commands.kinds import GROUP, MODIFIER, WHO, Kind
from teban_engine.commands.pairs import own_skill
from teban_engine.commands.scope import Scope
from teban_engine.fight.character import Effect, Record
from teban_engine.fight.questions import Part
from teban_engine.fight.table import Table
from teban_engine.rules.cthulhu import growth, rolls, sheet
from teban_engine.rules.cthulhu.rolls import Test
from teban_engine.rules.cthulhu.tables import skills
from teban_engine.wording.message import Refusal
from teban_engine.wording.typed import fold, whole_number

command = Commands()

_SCALED = re.compile(r"(.+?)(?:([*x/])([1-9][0-9]{0,2}))?")
_RESISTING = (*sheet.CHARACTERISTICS, "mp")


class Rollable(Kind):
    """`spot-hidden`, `dex*5`, `dodge/2` or `jump+kick`."""

    joiner = "+"

    def read(self, text: str, scope: Scope, name: str) -> Test:
        match = _SCALED.fullmatch(fold(text))
        if match is None or match[1].count("+") > 1:
            raise Refusal("unknown", kind="skill", word=text)
        stats = tuple(dict.fromkeys(self._stat(word, scope) for word in match[1].split("+")))
        scale = (Part("", int(match[3]), "/" if match[2] == "/" else "*"),) if match[2] else ()
        return Test(stats, scale, grading="pass-fail" if stats == ("san",) else "full")

    def choices(self, scope: Scope) -> Sequence[str]:
        """Trained skills first."""
        subject = scope.subject
        if subject is None or not scope.seat.knows(subject):
            return [*skills().derived, *skills().base, *sheet.CHARACTERISTICS]
        listed = [stat for stat in sheet.stats(subject) if stat not in ("armor", "regen")]
        return sorted(listed, key=lambda stat: (stat in sheet.CHARACTERISTICS, sheet.is_at_base(subject, stat)))

    def label(self, choice: str, scope: Scope) -> str:
        known = scope.subject is not None and scope.seat.knows(scope.subject)
        return scope.words.name(choice) + (f" {sheet.rating(scope.subject, choice)}" if known and scope.subject else "")

    def _stat(self, word: str, scope: Scope) -> str:
        known = dict.fromkeys((*self.choices(scope), "san", "mp"))
        if found := scope.words.find(word, known):
            return found
        field = own_skill(word, known, scope) if "(" in word else ""
        if field.partition("(")[0] not in known:
            raise scope.words.unknown(word, known, "skill")
        return field


class Resistance(Struct, frozen=True):
    value: int = 0
    who: int | None = None
    stat: str | None = None


class Opposition(Kind):
    """`14`, `NAME` or `NAME:siz`."""

    def read(self, text: str, scope: Scope, name: str) -> Resistance:
        if whole_number(text) is not None:
            return Resistance(sheet.VALUE.read(text, scope, name))
        who, colon, stat = fold(text).rpartition(":")
        if not colon:
            return Resistance(who=scope.character(text).id)
        return Resistance(who=scope.character(who).id, stat=scope.words.require(stat, _RESISTING, "stat"))

    def choices(self, scope: Scope) -> Sequence[str]:
        return WHO.choices(scope)

    def label(self, choice: str, scope: Scope) -> str:
        return WHO.label(choice, scope)


class Earnings(NamedTuple):
    who: int
    entries: tuple[Record, ...]
    secret: bool


class Attempt(Struct, frozen=True):
    """A check, kept so that it can be tried again."""

    who: int
    test: Test
    vs: Resistance | None = None
    casual: bool = False
    secret: bool = False
    passed: bool = False


@command(
    "check", "roll",
    arg("who", GROUP, into="party"), arg("skill", Rollable(), into="test"),
    key("mod", MODIFIER), key("vs", Opposition()), key("on", WHO), flag("casual"),
)  # fmt: skip
def check(
    table: Table,
    party: tuple[int, ...],
    test: Test,
    mod: int = 0,
    vs: Resistance | None = None,
    on: int | None = None,
    casual: bool = False,
) -> None:
    if vs and (test.scale or len(test.stats) > 1 or test.stats[0] not in _RESISTING):
        raise Refusal("resist-needs-characteristic")
    if on is not None and "psychology" not in test.stats:
        raise Refusal("on-needs-psychology")
    if not vs and not test.scale and all(stat in sheet.CHARACTERISTICS for stat in test.stats):
        test = replace(test, scale=(Part("", 5, "*"),))
    if vs and vs.who in party:
        raise Refusal("self-target")
    attempts = (Attempt(who, test, vs, casual, table.secret) for who in table.in_turn(party))
    with voidable(table, party):
        table.remember("checks", [_attempt(table, attempt, mod) for attempt in attempts])
    if on is not None and table[on].side == "npc" and table.choose("wary", on, ("no", "yes")) == "yes":
        table.afflict(on, Effect("wary"))
        table.tell("grows-wary", on)


@command("retry", "roll", key("mod", MODIFIER))
def retry(table: Table, mod: int | None = None) -> None:
    failed = [last for last in _last_check(table) if not last.passed and _can_repeat(table, last)]
    if not failed:
        raise Refusal("nothing-to-retry")
    table.secret |= failed[0].secret
    if mod is None:
        mod = sum(part.value for part in failed[0].test.changes)
    with voidable(table, [last.who for last in failed]):
        table.remember("checks", [_attempt(table, last, mod, again=True) for last in failed])


@command("void", "growth")
def void(table: Table) -> None:
    remembered = table.recall("earnings", list[Earnings]) or ()
    standing = [earnings for earnings in remembered if earnings.who in table.state.characters]
    if not standing:
        raise Refusal("nothing-to-void")
    table.secret |= standing[0].secret
    for who, entries, _ in standing:
        for entry in entries:
            places = [place for place, kept in enumerate(growth.entries(table[who])) if kept == entry]
            growth.give_up(table, who, places[-1:])
        table.tell("voided", who)
    table.remember("earnings", None)


@contextmanager
def voidable(table: Table, party: Sequence[int]) -> Iterator[None]:
    """What the party earns in here is what `void` strikes out."""
    had = {who: len(growth.entries(table[who])) for who in party}
    yield
    table.remember("earnings", [Earnings(who, growth.entries(table[who])[had[who] :], table.secret) for who in party])


def _last_check(table: Table) -> list[Attempt]:
    """An attempt for each who rolled it and is still here."""
    return [last for last in table.recall("checks", list[Attempt]) or () if last.who in table.state.characters]


def _can_repeat(table: Table, attempt: Attempt) -> bool:
    return attempt.vs is None or attempt.vs.who is None or attempt.vs.who in table.state.characters


def _attempt(table: Table, attempt: Attempt, mod: int, *, again: bool = False) -> Attempt:
    who, vs, test = attempt.who, attempt.vs, replace(attempt.test, changes=rolls.modified(mod))
    table.tell("checks-again" if again else "checks", who, traits=",".join(test.stats))
    if vs is None:
        outcome = rolls.attempt(table, "roll", who, test)
        passed = outcome.passed
        if attempt.casual:
            table.tell("casual-" + ("better" if passed else "fumble" if outcome.grade == "fumble" else "usual"), who)
    elif vs.who is None:
        passed = rolls.resist(table, "roll", who, test.stats[0], vs.value, mod=mod)
    else:
        passed = rolls.oppose(table, who, test.stats[0], vs.who, vs.stat, mod)
    return replace(attempt, test=test, passed=passed)
