"""Turning growth entries into better numbers (C33 to C36)."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from msgspec.structs import replace

from teban_engine.dice.percentile import Grading, Percentile
from teban_engine.dice.total import total_of
from teban_engine.fight.cast import Values
from teban_engine.fight.character import Character, Record
from teban_engine.fight.events import RecordsSpliced, StatSet
from teban_engine.fight.questions import Part, Roll, work_out
from teban_engine.fight.state import State
from teban_engine.fight.table import Table
from teban_engine.fight.terms import CHECK
from teban_engine.language.declare import Named, RuleCommands
from teban_engine.language.kinds import Amount, OneOf, Who
from teban_engine.language.pairs import Pairs
from teban_engine.language.scope import Kind, Scope
from teban_engine.rules.cthulhu import entries, rolls, sheet
from teban_engine.rules.cthulhu.figures import skills
from teban_engine.rules.cthulhu.sheet import HIGHEST_SKILL
from teban_engine.rules.cthulhu.terms import BANKED, GROWTH, HP, INTERLUDES, MP, POINTS, SAN, Grown, GrowthTime
from teban_engine.wording.message import Refusal
from teban_engine.wording.typed import fold

command = RuleCommands()

MOST_INTERLUDES = 5

_WITHOUT_A_ROLL = {"extreme": "1d7+3", "base": "1d7"}
_BY_THE_ROLLS_OWN_GRADE = {"critical": "1d7", "special": "1d3", "fumble": "1d7+1d3"}
_TRADE_PRICE = 2


def can_stake_on_pow(entry: Record) -> bool:
    return entry.subject in ("pow", "luck") and (entry.kind, entry.value) == ("extreme", 1)


def growable(character: Character | None) -> list[str]:
    stats = sheet.stats(character) if character else ()
    return [stat for stat in stats if sheet.is_skill(stat) and stat != "cthulhu-mythos"]


def is_open(state: State) -> bool:
    return not state.round and state.recall(GrowthTime) == GrowthTime(is_open=True)


def _require_open(state: State) -> None:
    if not is_open(state):
        raise Refusal("growth-closed")


def _growth_targets(scope: Scope) -> list[str]:
    if scope.subject is None:
        return []
    earned = (entry.subject for entry in entries.kept(scope.subject) if sheet.is_skill(entry.subject))
    return list(dict.fromkeys((*earned, "all", "free", *sheet.CHARACTERISTICS, *growable(scope.subject))))


class Growable(OneOf):
    """Says why a roll that is on the sheet cannot be grown, where it would otherwise be an unknown word."""

    def read(self, text: str, scope: Scope, name: str) -> str:
        if scope.words.find(text, ("cthulhu-mythos",)):
            raise Refusal("mythos-never-grows")
        if stat := scope.words.find(text, ("idea", "luck", "know", "san", "mp")):
            raise Refusal("not-a-skill", stat=stat)
        return super().read(text, scope, name)


class Entries(Kind):
    """`spot-hidden`, or only `spot-hidden:success`."""

    def read(self, text: str, scope: Scope, name: str) -> tuple[str, str | None]:
        word, colon, kind = fold(text).partition(":")
        earned = [entry.subject for entry in entries.kept(scope.subject)] if scope.subject else []
        stat = scope.words.require(word, [*earned, *_growth_targets(scope)], "skill")
        return stat, scope.words.require(kind, entries.KINDS, "kind") if colon else None

    def write(self, value: tuple[str, str | None], scope: Scope) -> list[str]:
        return [":".join(filter(None, value))]

    def choices(self, scope: Scope) -> Sequence[str]:
        listed = entries.kept(scope.subject) if scope.subject else ()
        return list(dict.fromkeys(f"{entry.subject}:{entry.kind}" for entry in listed))

    def label(self, choice: str, scope: Scope) -> str:
        return " ".join(map(scope.words.name, choice.split(":")))


class Shares(Pairs):
    def fields(self, scope: Scope) -> Mapping[str, Kind]:
        return dict.fromkeys((SAN, *growable(scope.subject)), Amount(1, HIGHEST_SKILL))

    def other_key(self, word: str, scope: Scope) -> str:
        if stat := scope.words.find(word, sheet.fields()):
            raise Refusal("points-cannot-buy", stat=stat)
        return super().other_key(word, scope)


@command("growth", "growth")
def open_or_close(table: Table, state: Literal["open", "close"]) -> None:
    """Until it is open, trying to grow would tell a player how their secret rolls went."""
    if state == "open" and table.state.round:
        raise Refusal("growth-in-rounds")
    table.remember(GrowthTime(is_open=state == "open"))
    table.tell(f"growth-{state}")
    for who, character in list(table.state.characters.items()) if state == "open" else ():
        kept = entries.kept(character)
        if any(entry.secret for entry in kept):
            table.emit(RecordsSpliced(who, GROWTH, 0, len(kept), tuple(replace(entry, secret=False) for entry in kept)))


@command("grow", "growth", access="own", check_player=_require_open, asks=(CHECK, "gain"))
def grow(
    table: Table, who: Who, what: Annotated[str, Growable(of=_growth_targets), Named("skill")], *, trade: bool = False
) -> None:
    if trade or (what in sheet.CHARACTERISTICS and what != "pow"):
        _trade(table, who, what, agreed=trade)
    elif what == "pow":
        _grow_pow(table, who)
    elif what == "all":
        _grow_every_skill(table, who)
    elif what == "free":
        _turn_into_points(table, who)
    else:
        _grow_skill(table, who, what)


@command("drop", "growth", access="own", check_player=_require_open)
def drop(table: Table, who: Who, entry: Annotated[tuple[str, str | None], Entries()]) -> None:
    stat, kind = entry
    meant = {
        n: kept for n, kept in entries.usable(table, who).items() if kept.subject == stat and kind in (None, kept.kind)
    }
    if not meant:
        raise Refusal("no-such-entry" if kind else "no-entries", who=table[who].name, stat=stat, kind=kind or "")
    entries.give_up(table, who, meant)
    table.tell("gives-up", who, stat=stat, count=len(entries.counted(meant.values())))


@command("bank", "growth")
def bank(table: Table, who: Who, count: Annotated[int, Amount(1, 99), Named("amount")] = 1) -> None:
    table.add_to_meter(who, BANKED, count)
    table.tell("banks", who, count=count)


@command("assign", "growth", access="own", check_player=_require_open)
def assign(table: Table, who: Who, *, values: Annotated[Values, Shares()]) -> None:
    character, shares = table[who], {stat: points for stat, points in values.items() if isinstance(points, int)}
    total, purse = sum(shares.values()), character.meter(POINTS)
    table.require(total <= purse, "too-few-points", who=character.name, points=purse)
    for stat, points in shares.items():
        most = sheet.max_san(character) if stat == SAN else HIGHEST_SKILL
        if sheet.own_value(character, stat) + points > most:
            raise Refusal("past-the-limit", stat=stat, most=most)
        _raise_to(table, who, stat, sheet.own_value(character, stat) + points)
    table.add_to_meter(who, POINTS, -total)


@command("interlude", "growth", asks=(CHECK, "gain"))
def interlude(
    table: Table, who: Who, skill: Annotated[str, Growable(of=lambda scope: growable(scope.subject))]
) -> None:
    character = table[who]
    is_left = character.meter(INTERLUDES) < MOST_INTERLUDES
    table.require(is_left, "no-interludes", who=character.name, most=MOST_INTERLUDES)
    table.require(not sheet.is_at_base(character, skill), "skill-at-base", stat=skill)
    table.add_to_meter(who, INTERLUDES, 1)
    table.tell("practises", who, stat=skill)
    if table.roll(_roll_over(table, who, skill, "over")).passed:
        _gain(table, who, skill, "1d10")


def _grow_every_skill(table: Table, who: int) -> None:
    earned = [entry.subject for entry in entries.usable(table, who).values() if sheet.is_skill(entry.subject)]
    if not earned:
        raise Refusal("no-entries", who=table[who].name, stat="skill")
    for skill in dict.fromkeys(earned):
        _grow_skill(table, who, skill)


def _grow_skill(table: Table, who: int, skill: str) -> None:
    earned = {place: entry for place, entry in entries.usable(table, who).items() if entry.subject == skill}
    if not earned:
        raise Refusal("no-entries", who=table[who].name, stat=skill)
    entries.give_up(table, who, earned)
    for entry in entries.counted(earned.values()):
        table.tell("grows", who, stat=skill, kind=entry.kind)
        if dice := _WITHOUT_A_ROLL.get(entry.kind) or _roll_for_growth(table, who, entry):
            _gain(table, who, skill, dice)


def _roll_for_growth(table: Table, who: int, entry: Record) -> str | None:
    grade = table.roll(_roll_over(table, who, entry.subject, "growth")).grade
    if grade == "success":
        return "1d3" if entry.kind == "special" else "1d7"
    return _BY_THE_ROLLS_OWN_GRADE.get(grade)


def _turn_into_points(table: Table, who: int) -> None:
    character = table[who]
    earned = {place: entry for place, entry in entries.usable(table, who).items() if not sheet.is_skill(entry.subject)}
    if not earned and not character.meter(BANKED):
        raise Refusal("no-free-entries", who=character.name)
    dice: list[str] = []
    for entry in earned.values():
        dice += ["1d3", "1d7+3"] if entry.kind == "extreme" else ["1d3"]
    dice += ["1d7"] * character.meter(BANKED)
    entries.give_up(table, who, earned)
    table.set_meter(who, BANKED, 0)
    table.tell("gathers", who)
    points = sum(rolls.amount(table, "gain", who, total_of(each)) for each in dice)
    table.add_to_meter(who, POINTS, points)
    table.tell("points", who, points=points)


def _grow_pow(table: Table, who: int) -> None:
    character = table[who]
    ones = [place for place, entry in entries.usable(table, who).items() if can_stake_on_pow(entry)]
    if not ones:
        raise Refusal("no-pow-entry", who=character.name)
    entries.give_up(table, who, ones[:1])
    table.tell("grows", who, stat="pow", kind="extreme")
    parts = (Part("", 21), Part("pow", -character.stats["pow"]), Part("", 5, "*"))
    if table.roll(Roll(CHECK, who, Percentile(work_out(parts), grading="pass-fail"), parts)).passed:
        _raise_characteristic(table, who, "pow")


def _trade(table: Table, who: int, stat: str, *, agreed: bool) -> None:
    """The price is in rolls, so the two entries of one combined roll count once, and go together."""
    if stat not in sheet.CHARACTERISTICS:
        raise Refusal("trade-is-for-characteristics")
    if not agreed:
        raise Refusal("only-by-trade", stat=stat)
    places_by_roll: dict[tuple[int, int], list[int]] = {}
    for place, entry in entries.usable(table, who).items():
        if entry.kind == "extreme" and entry.subject != SAN:
            places_by_roll.setdefault((entry.batch, 0 if entry.batch else place), []).append(place)
    if len(places_by_roll) < _TRADE_PRICE:
        raise Refusal("too-few-extremes", who=table[who].name, price=_TRADE_PRICE)
    entries.give_up(table, who, [place for places in list(places_by_roll.values())[:_TRADE_PRICE] for place in places])
    table.tell("trades", who, price=_TRADE_PRICE)
    _raise_characteristic(table, who, stat)


def _roll_over(table: Table, who: int, skill: str, grading: Grading) -> Roll:
    value = sheet.own_value(table[who], skill)
    return Roll(CHECK, who, Percentile(value, grading=grading), (Part(skill, value),))


def _gain(table: Table, who: int, skill: str, dice: str) -> None:
    points = rolls.amount(table, "gain", who, total_of(dice))
    value = sheet.own_value(table[who], skill)
    _raise_to(table, who, skill, max(min(value + points, HIGHEST_SKILL), value))


def _raise_characteristic(table: Table, who: int, stat: str) -> None:
    before = table[who]
    _raise_to(table, who, stat, before.stats[stat] + 1)
    for derived in skills().derived:  # A sheet may spell out Luck and the like. A trained skill stays as it is.
        if derived in before.stats and sheet.is_at_base(before, derived):
            table.emit(StatSet(who, derived, sheet.base_value(table[who], derived) or 0))
    for meter, most in ((HP, sheet.max_hp), (MP, sheet.max_mp)):
        table.add_to_meter(who, meter, most(table[who]) - most(before))


def _raise_to(table: Table, who: int, stat: str, value: int) -> None:
    before = sheet.own_value(table[who], stat)
    if table[who].note(Grown, stat) is None:
        table.set_note(who, Grown(stat, before))
    if stat == SAN:
        table.set_meter(who, SAN, value)
    else:
        table.emit(StatSet(who, stat, value))
    table.tell("raised", who, stat=stat, before=before, after=value)
