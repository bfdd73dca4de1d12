"""Turning growth entries into better numbers (C33 to C36). `rolls` is where they are earned."""

from collections.abc import Iterable, Mapping, Sequence

from teban_engine.commands.declare import Commands, arg, flag, optional, pairs
from teban_engine.commands.kinds import WHO, Kind, Number, OneOf
from teban_engine.commands.pairs import Pairs
from teban_engine.commands.scope import Scope
from teban_engine.dice import percentile
from teban_engine.dice.percentile import Percentile
from teban_engine.dice.total import total_of
from teban_engine.fight.character import Character, Record
from teban_engine.fight.events import RecordsSpliced, StatSet
from teban_engine.fight.questions import Part, Roll, work_out
from teban_engine.fight.table import Table
from teban_engine.rules.cthulhu import rolls, sheet
from teban_engine.rules.cthulhu.sheet import HIGHEST_SKILL
from teban_engine.rules.cthulhu.tables import skills
from teban_engine.wording.message import Refusal
from teban_engine.wording.typed import fold

command = Commands()

KINDS = ("success", "base", "special", "critical", "fumble", "extreme")
INTERLUDES = 5
_WITHOUT_A_ROLL = {"extreme": "1d7+3", "base": "1d7"}
_BY_THE_ROLLS_OWN_GRADE = {"critical": "1d7", "special": "1d3", "fumble": "1d7+1d3"}
_TRADE_PRICE = 2


def entries(character: Character) -> tuple[Record, ...]:
    return character.records.get("growth", ())


def ones_for_pow(character: Character) -> list[int]:
    """The places of the entries that can be staked on POW."""
    listed = enumerate(entries(character))
    return [place for place, e in listed if e.subject in ("pow", "luck") and (e.kind, e.value) == ("extreme", 1)]


def growable(character: Character) -> list[str]:
    return [stat for stat in sheet.stats(character) if sheet.is_skill(stat) and stat != "cthulhu-mythos"]


def _growth_targets(scope: Scope) -> list[str]:
    if scope.subject is None:
        return []
    earned = (entry.subject for entry in entries(scope.subject) if sheet.is_skill(entry.subject))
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
        stat, colon, kind = fold(text).partition(":")
        earned = {entry.subject for entry in entries(scope.subject)} if scope.subject else set()
        known = [*earned, *_growth_targets(scope)]
        return scope.words.require(stat, known, "skill"), scope.words.require(kind, KINDS, "kind") if colon else None

    def choices(self, scope: Scope) -> Sequence[str]:
        listed = entries(scope.subject) if scope.subject else ()
        return list(
            dict.fromkeys(f"{entry.subject}:{entry.kind}" for entry in listed if scope.seat.is_gm or not entry.secret)
        )

    def label(self, choice: str, scope: Scope) -> str:
        return " ".join(map(scope.words.name, choice.split(":")))


class Shares(Pairs):
    def fields(self, scope: Scope) -> Mapping[str, Kind]:
        return dict.fromkeys(("san", *(growable(scope.subject) if scope.subject else ())), Number(1, HIGHEST_SKILL))

    def other_key(self, word: str, scope: Scope) -> str:
        if stat := scope.words.find(word, sheet.fields()):
            raise Refusal("points-cannot-buy", stat=stat)
        return super().other_key(word, scope)


@command(
    "grow",
    "growth",
    arg("who", WHO),
    arg("skill", Growable(of=_growth_targets), into="what"),
    flag("trade"),
    access="own",
)
def grow(table: Table, who: int, what: str, trade: bool = False) -> None:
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


@command("drop", "growth", arg("who", WHO), arg("entry", Entries()), access="own")
def drop(table: Table, who: int, entry: tuple[str, str | None]) -> None:
    stat, kind = entry
    places = [n for n, kept in enumerate(entries(table[who])) if kept.subject == stat and kind in (None, kept.kind)]
    if not places:
        raise Refusal("no-such-entry" if kind else "no-entries", who=table[who].name, stat=stat, kind=kind or "")
    give_up(table, who, places)
    table.tell("gives-up", who, stat=stat, count=len(places))


@command("bank", "growth", arg("who", WHO), optional("amount", Number(1, 99), into="count"))
def bank(table: Table, who: int, count: int = 1) -> None:
    table.add_to_meter(who, "banked", count)
    table.tell("banks", who, count=count)


@command("assign", "growth", arg("who", WHO), pairs("values", Shares(), required=True), access="own")
def assign(table: Table, who: int, values: dict[str, int]) -> None:
    character, total = table[who], sum(values.values())
    table.require(
        total <= character.meter("points"), "too-few-points", who=character.name, points=character.meter("points")
    )
    for stat, points in values.items():
        most = sheet.max_san(character) if stat == "san" else HIGHEST_SKILL
        if sheet.own_value(character, stat) + points > most:
            raise Refusal("past-the-limit", stat=stat, most=most)
        _raise_to(table, who, stat, sheet.own_value(character, stat) + points)
    table.add_to_meter(who, "points", -total)


@command(
    "interlude", "growth",
    arg("who", WHO), arg("skill", Growable(of=lambda scope: growable(scope.subject) if scope.subject else ())),
)  # fmt: skip
def interlude(table: Table, who: int, skill: str) -> None:
    character = table[who]
    table.require(character.meter("interludes") < INTERLUDES, "no-interludes", who=character.name, most=INTERLUDES)
    table.require(not sheet.is_at_base(character, skill), "skill-at-base", stat=skill)
    table.add_to_meter(who, "interludes", 1)
    table.tell("practises", who, stat=skill)
    if table.roll(_roll_over(table, who, skill)).passed:
        _gain(table, who, skill, "1d10")


def end_scene(table: Table) -> None:
    for who, character in list(table.state.characters.items()):
        if character.meter("interludes"):
            table.set_meter(who, "interludes", 0)


def give_up(table: Table, who: int, places: Iterable[int]) -> None:
    for place in sorted(places, reverse=True):
        table.emit(RecordsSpliced(who, "growth", place, place + 1))


def _grow_every_skill(table: Table, who: int) -> None:
    earned = [entry.subject for entry in entries(table[who]) if sheet.is_skill(entry.subject)]
    if not earned:
        raise Refusal("no-entries", who=table[who].name, stat="skill")
    for skill in dict.fromkeys(earned):
        _grow_skill(table, who, skill)


def _grow_skill(table: Table, who: int, skill: str) -> None:
    earned = {place: entry for place, entry in enumerate(entries(table[who])) if entry.subject == skill}
    if not earned:
        raise Refusal("no-entries", who=table[who].name, stat=skill)
    give_up(table, who, earned)
    for entry in earned.values():
        table.tell("grows", who, stat=skill, kind=entry.kind)
        dice = _WITHOUT_A_ROLL.get(entry.kind)
        if dice is None:
            value = sheet.own_value(table[who], skill)
            outcome = table.roll(_roll_over(table, who, skill))
            usual = ("1d3" if entry.kind == "special" else "1d7") if outcome.passed else None
            dice = _BY_THE_ROLLS_OWN_GRADE.get(percentile.grade(outcome.value, value), usual)
        if dice:
            _gain(table, who, skill, dice)


def _turn_into_points(table: Table, who: int) -> None:
    character = table[who]
    earned = {place: entry for place, entry in enumerate(entries(character)) if not sheet.is_skill(entry.subject)}
    if not earned and not character.meter("banked"):
        raise Refusal("no-free-entries", who=character.name)
    dice: list[str] = []
    for entry in earned.values():
        dice += ["1d3", "1d7+3"] if entry.kind == "extreme" else ["1d3"]
    dice += ["1d7"] * character.meter("banked")
    give_up(table, who, earned)
    table.set_meter(who, "banked", 0)
    table.tell("gathers", who)
    points = sum(rolls.amount(table, "gain", who, total_of(each)) for each in dice)
    table.add_to_meter(who, "points", points)
    table.tell("points", who, points=points)


def _grow_pow(table: Table, who: int) -> None:
    character = table[who]
    ones = ones_for_pow(character)
    if not ones:
        raise Refusal("no-pow-entry", who=character.name)
    give_up(table, who, ones[:1])
    table.tell("grows", who, stat="pow", kind="extreme")
    parts = (Part("", 21), Part("pow", -character.stats["pow"]), Part("", 5, "*"))
    if table.roll(Roll("roll", who, Percentile(work_out(parts), grading="pass-fail"), parts)).passed:
        _raise_characteristic(table, who, "pow")


def _trade(table: Table, who: int, stat: str, *, agreed: bool) -> None:
    if stat not in sheet.CHARACTERISTICS:
        raise Refusal("trade-is-for-characteristics")
    if not agreed:
        raise Refusal("only-by-trade", stat=stat)
    extremes = [n for n, entry in enumerate(entries(table[who])) if entry.kind == "extreme" and entry.subject != "san"]
    if len(extremes) < _TRADE_PRICE:
        raise Refusal("too-few-extremes", who=table[who].name, price=_TRADE_PRICE)
    give_up(table, who, extremes[:_TRADE_PRICE])
    table.tell("trades", who, price=_TRADE_PRICE)
    _raise_characteristic(table, who, stat)


def _roll_over(table: Table, who: int, skill: str) -> Roll:
    value = sheet.own_value(table[who], skill)
    return Roll("roll", who, Percentile(value, grading="over"), (Part(skill, value),))


def _gain(table: Table, who: int, skill: str, dice: str) -> None:
    points = rolls.amount(table, "gain", who, total_of(dice))
    value = sheet.own_value(table[who], skill)
    _raise_to(table, who, skill, max(min(value + points, HIGHEST_SKILL), value))


def _raise_characteristic(table: Table, who: int, stat: str) -> None:
    before = table[who]
    _raise_to(table, who, stat, before.stats[stat] + 1)
    for derived in skills().derived:  # a sheet may spell out Luck and the like; a trained skill stays as it is
        if derived in before.stats and sheet.is_at_base(before, derived):
            table.emit(StatSet(who, derived, sheet.base_value(table[who], derived) or 0))
    for meter, most in (("hp", sheet.max_hp), ("mp", sheet.max_mp)):
        table.add_to_meter(who, meter, most(table[who]) - most(before))


def _raise_to(table: Table, who: int, stat: str, value: int) -> None:
    before = sheet.own_value(table[who], stat)
    if f"was:{stat}" not in table[who].meters:  # for the before-and-after summary
        table.set_meter(who, f"was:{stat}", before)
    if stat == "san":
        table.set_meter(who, "san", value)
    else:
        table.emit(StatSet(who, stat, value))
    table.tell("raised", who, stat=stat, before=before, after=value)
