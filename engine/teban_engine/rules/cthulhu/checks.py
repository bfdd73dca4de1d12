"""Checks, and the Keeper's say over them (C1 to C4)."""

import re
from collections.abc import Sequence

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

    def read(self, text: str, scope: Scope, name: str) -> Test:
        match = _SCALED.fullmatch(fold(text))
        if match is None or match[1].count("+") > 1:
            raise Refusal("unknown", kind="skill", word=text)
        stats = tuple(self._stat(word, scope) for word in match[1].split("+"))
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


class Attempt(Struct, frozen=True):
    """A check, kept so that it can be tried again or struck out."""

    who: int
    test: Test
    vs: Resistance | None = None
    casual: bool = False
    secret: bool = False
    passed: bool = False
    earned: tuple[Record, ...] | None = None  # None once it is void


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
    for who in party:
        _attempt(table, Attempt(who, test, vs, casual, table.secret), mod)
    if on is not None and table[on].side == "npc" and table.choose("wary", on, ("no", "yes")) == "yes":
        table.afflict(on, Effect("wary"))
        table.tell("afflicted", on, label="wary")


@command("retry", "roll", key("mod", MODIFIER))
def retry(table: Table, mod: int | None = None) -> None:
    last = _last_check(table)
    if last is None or last.passed or (last.vs and last.vs.who and last.vs.who not in table.state.characters):
        raise Refusal("nothing-to-retry")
    table.secret |= last.secret
    _attempt(table, last, sum(part.value for part in last.test.changes) if mod is None else mod)


@command("void", "growth")
def void(table: Table) -> None:
    last = _last_check(table)
    if last is None or last.earned is None:
        raise Refusal("nothing-to-void")
    for entry in last.earned:
        if places := [place for place, kept in enumerate(growth.entries(table[last.who])) if kept == entry]:
            growth.give_up(table, last.who, places[-1:])
    table.remember("check", replace(last, earned=None))
    table.secret |= last.secret
    table.tell("voided", last.who)


def _last_check(table: Table) -> Attempt | None:
    last = table.recall("check", Attempt)
    return last if last and last.who in table.state.characters else None


def _attempt(table: Table, attempt: Attempt, mod: int) -> None:
    who, vs, test = attempt.who, attempt.vs, replace(attempt.test, changes=rolls.modified(mod))
    had = len(growth.entries(table[who]))
    table.tell("checks", who, traits=",".join(test.stats))
    if vs is None:
        outcome = rolls.attempt(table, "roll", who, test)
        passed = outcome.passed
        if attempt.casual:
            table.tell("casual-" + ("better" if passed else "fumble" if outcome.grade == "fumble" else "usual"), who)
    elif vs.who is None:
        passed = rolls.resist(table, "roll", who, test.stats[0], vs.value, mod=mod)
    else:
        passed = rolls.oppose(table, who, test.stats[0], vs.who, vs.stat, mod)
    table.remember("check", replace(attempt, test=test, passed=passed, earned=growth.entries(table[who])[had:]))
