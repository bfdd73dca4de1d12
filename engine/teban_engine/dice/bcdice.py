"""The families of BCDice commands. The text of a result is BCDice's own, which is Japanese."""

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate
from typing import Literal

from msgspec import Struct

from teban_engine import limits
from teban_engine.dice import percentile
from teban_engine.dice.arithmetic import calculate, sum_of
from teban_engine.dice.pool import Pool
from teban_engine.dice.throw import PASSING, Die
from teban_engine.dice.total import check_dice
from teban_engine.wording.message import Refusal

ARROW = " ＞ "
GRADES = {
    "critical": "決定的成功/スペシャル",
    "special": "スペシャル",
    "success": "成功",
    "partial": "部分的成功",
    "failure": "失敗",
    "fumble": "致命的失敗",
    "botch": "大失敗",
}
CRITICAL_ALONE = "決定的成功"
_COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "<=": int.__le__, ">=": int.__ge__, "<>": int.__ne__, "<": int.__lt__, ">": int.__gt__, "=": int.__eq__,
}  # fmt: skip
_SPELLINGS = {"=<": "<=", "=>": ">=", "!=": "<>", "==": "="}
_COMPARED = r"(?:(<=|=<|>=|=>|<>|!=|==|<|>|=)(.*))?"
_NUMBER = r"\d+|\([^A-Z]*\)"
POOL_COMMAND = rf"({_NUMBER})ST([SAB]?)({_NUMBER})?([-+](?:{_NUMBER}))?"
_COUNTED = rf"({_NUMBER})B({_NUMBER})"
_COUNTED_TERM = rf"(?:{_NUMBER})B(?:{_NUMBER})"
_CHOICE = re.compile(r"\s*(?:[\[［](.*?)[\]］]|[(（](.*?)[)）])(.*)|\s+([^\[［(（\s].*)")
_TENS: dict[str, Literal["once", "again", "twice"]] = {"": "once", "S": "again", "B": "again", "A": "twice"}


class Result(Struct):
    text: str
    success: bool = False
    failure: bool = False
    critical: bool = False
    fumble: bool = False
    secret: bool = False


Family = Callable[[re.Match[str], Die], Result]


def roll(command: str, die: Die) -> Result:
    """`command` is one word: upper case, narrow, without its comment or its `S`."""
    family, match = _family_of(command)
    return family(match, die)


def check_verdict(face: int, target: int, grade: str) -> str:
    """A d100's grade in BCDice's words. A critical is also a special only within a fifth of the target."""
    return CRITICAL_ALONE if grade == "critical" and face > max(target // 5, 1) else GRADES[grade]


@lru_cache(maxsize=256)
def _family_of(command: str) -> tuple[Family, re.Match[str]]:
    for pattern, family in _FAMILIES:
        if match := pattern.fullmatch(command):
            return family, match
    raise Refusal("dice.unreadable", text=command)


def _result(*steps: object, grades: tuple[str, ...] = ()) -> Result:
    if not grades:
        return Result(ARROW.join(map(str, steps)))
    passed = any(grade in PASSING for grade in grades)
    return Result(
        ARROW.join(map(str, steps)),
        success=passed,
        failure=not passed,
        critical="critical" in grades,
        fumble="fumble" in grades or "botch" in grades,
    )


def _compared(match: re.Match[str]) -> tuple[str, int]:
    """The comparison and the target that end a command."""
    return _SPELLINGS.get(match[2], match[2]), _target(match[3], match[0])


def _target(text: str, command: str) -> int:
    if not text:
        raise Refusal("dice.unfinished", text=command)
    return calculate(text)


def _sum(match: re.Match[str], die: Die) -> Result:
    expression = sum_of(match[1])
    if not expression.dice:
        raise Refusal("dice.no-dice", text=match[0])
    comparison, target = _compared(match) if match[2] else ("", 0)
    value, shown = expression.roll(die)
    working = value if shown == f"{value}[{value}]" else f"{shown}{ARROW}{value}"
    if not comparison:
        return Result(f"({expression.written}){ARROW}{working}")
    passed = _COMPARISONS[comparison](value, target)
    verdict = GRADES["success" if passed else "failure"]
    return Result(f"({expression.written}{comparison}{target}){ARROW}{working}{ARROW}{verdict}", passed, not passed)


def _count(match: re.Match[str], die: Die) -> Result:
    dice = [(calculate(count), calculate(sides)) for count, sides in re.findall(_COUNTED, match[1])]
    if min(dice)[0] < 1:
        raise Refusal("dice.no-dice", text=match[0])
    counts, sizes = zip(*dice, strict=True)
    for sides in (min(sizes), max(sizes)):
        check_dice(sum(counts), sides)
    comparison, target = _compared(match) if match[2] else ("", 0)
    written = "+".join(f"{count}B{sides}" for count, sides in dice)
    faces = [die(sides) for count, sides in dice for _ in range(count)]
    if not comparison:
        return _result(f"({written})", _listed(faces))
    hits = sum(_COMPARISONS[comparison](face, target) for face in faces)
    return _result(f"({written}{comparison}{target})", _listed(faces), f"成功数{hits}")


def _band(wide: str) -> int:
    return percentile.CRITICAL_BAND if wide else 1


def _check(match: re.Match[str], die: Die) -> Result:
    if match[3] is None:
        return _result("(1D100)", die(100))
    target = _target(match[3], match[0])
    malfunction = calculate(match[2]) if match[2] else 0
    face = die(100)
    grade = percentile.grade(face, target, _band(match[1]))
    heading, text = f"(1D100<={target})", check_verdict(face, target, grade)
    if malfunction > 0:
        heading += f" 故障ナンバー[{malfunction}]"
        if face >= malfunction:
            grade, text = (grade, f"{text}/故障") if grade == "fumble" else ("failure", "故障")
    return _result(heading, face, text, grades=(grade,))


def _resistance(match: re.Match[str], die: Die) -> Result:
    target = percentile.resistance_target(calculate(match[2]))
    if grade := percentile.foregone(target):
        return _result(f"(1d100<={target})", f"自動{GRADES[grade]}", grades=(grade,))
    face = die(100)
    grade = percentile.grade(face, target, _band(match[1]))
    return _result(f"(1d100<={target})", face, check_verdict(face, target, grade), grades=(grade,))


def _combined(match: re.Match[str], die: Die) -> Result:
    targets = [_target(text, match[0]) for text in (match[2], match[3])]
    face = die(100)
    grades = tuple(percentile.grade(face, target, _band(match[1])) for target in targets)
    overall = ("failure", "partial", "success")[sum(grade in PASSING for grade in grades)]
    each = ",".join(check_verdict(face, target, grade) for target, grade in zip(targets, grades, strict=True))
    return _result(f"(1d100<={_listed(targets)})", f"{face}[{each}]", GRADES[overall], grades=grades)


def _storyteller(match: re.Match[str], die: Die) -> Result:
    size, asked, automatic = (calculate(match[group] or "0") for group in (1, 3, 4))
    if size < 1:
        raise Refusal("dice.no-dice", text=match[0])
    check_dice(size, 10)
    difficulty = asked if asked >= 2 else 6
    pool = Pool(size, difficulty, max(automatic, 0), _TENS[match[2]], rerolled_ones_cancel=match[2] == "B")
    outcome = pool.throw(die)
    if automatic < 0 and outcome.passed:
        outcome = pool.score(outcome.value + automatic, faces=outcome.faces)
    waves, faces = [], outcome.faces
    while faces:
        wave, faces = faces[:size], faces[size:]
        waves.append(_listed(sorted(wave)))
        size = wave.count(10)
    heading = f"DicePool={pool.size}, Difficulty={difficulty}, AutomaticSuccess={automatic}"
    ending = f"成功数{outcome.value}" if outcome.passed else GRADES[outcome.grade]
    return _result(heading, *waves, ending, grades=(outcome.grade,))


def _calculation(match: re.Match[str], die: Die) -> Result:
    value, written = calculate(match[1]), sum_of(match[1]).written.replace("U", "C")
    depths = accumulate((sign == "(") - (sign == ")") for sign in written[:-1])
    bracketed = written[0] == "(" and all(depths)
    return _result(f"c{written}" if bracketed else f"c({written})", value)


def _unsupported(match: re.Match[str], die: Die) -> Result:
    raise Refusal("dice.unsupported", text=match[0])


def choose(text: str, die: Die) -> tuple[Result, str]:
    """What follows `choice`: `[a,b]`, `(a,b)` or ` a b`. The items stay as typed. Returns any comment too."""
    match = _CHOICE.fullmatch(text)
    in_square, in_round, comment, bare = match.groups("") if match else ("", "", "", "")
    bracketed = in_square or in_round
    # Japanese commas divide the items only where there is no other, since an item may be a sentence.
    comma = next((comma for comma in ",，" if comma in bracketed), "、")
    listed = bare.split() if bare else bracketed.split(comma)
    items = [item.strip() for item in listed if item.strip()]
    if not 2 <= len(items) <= limits.REPEATS:
        raise Refusal("dice.choice-items", limit=limits.REPEATS)
    brackets = "[{}]" if in_square else "({})"
    written = " " + " ".join(items) if bare else brackets.format(",".join(items))
    return _result(f"(choice{written})", items[die(len(items)) - 1]), comment.strip()


def _listed(numbers: list[int]) -> str:
    return ",".join(map(str, numbers))


_FAMILIES: list[tuple[re.Pattern[str], Family]] = [
    (re.compile(pattern), family)
    for pattern, family in (
        (rf"(?!D66)([-+*/()0-9D]+){_COMPARED}", _sum),  # The commonest is first.
        (r"CC(B?)(?:(\([^<]+\)|\d+))?(?:<=(.*))?", _check),
        (r"RES(B?)(\(.*\)|-?\d+)", _resistance),
        (r"CBR(B?)\(([^,]*),([^,]*)\)", _combined),
        (POOL_COMMAND, _storyteller),
        (rf"({_COUNTED_TERM}(?:\+{_COUNTED_TERM})*){_COMPARED}", _count),
        (r"C([-+(\d].*)", _calculation),
        (r"\d+[RU]\d+.*|\d*D\d+[KD]\d+.*|D66[ASND]?", _unsupported),
        (rf"([^<>=!]+){_COMPARED}", _sum),
    )
]
