"""The families of BCDice commands. The text of a result is BCDice's own, which is Japanese."""

import re
from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from teban_engine import limits
from teban_engine.dice import percentile
from teban_engine.dice.arithmetic import Sum, calculate
from teban_engine.dice.pool import Pool
from teban_engine.dice.throw import PASSING, Die
from teban_engine.dice.total import check_dice
from teban_engine.wording.message import Refusal
from teban_engine.wording.typed import fold, narrow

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
_COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "<=": int.__le__, ">=": int.__ge__, "<>": int.__ne__, "<": int.__lt__, ">": int.__gt__, "=": int.__eq__,
}  # fmt: skip
_SPELLINGS = {"=<": "<=", "=>": ">=", "!=": "<>", "==": "="}
_COMPARED = re.compile(r"([^<>=!]*)(<=|=<|>=|=>|<>|!=|==|<|>|=)(.*)")
_TENS: dict[str, Literal["once", "again", "twice"]] = {"": "once", "S": "again", "B": "again", "A": "twice"}


class Result(Struct):
    text: str
    success: bool = False
    failure: bool = False
    critical: bool = False
    fumble: bool = False
    secret: bool = False


def roll(command: str, die: Die) -> Result:
    """`command` is one word: upper case, narrow, without its comment or its `S`."""
    for pattern, family in _FAMILIES:
        if match := pattern.fullmatch(command):
            return family(match, die)
    return _sum(command, die)


def _result(*steps: object, grades: tuple[str, ...] = ()) -> Result:
    passed = any(grade in PASSING for grade in grades)
    return Result(
        ARROW.join(map(str, steps)),
        success=passed,
        failure=bool(grades) and not passed,
        critical="critical" in grades,
        fumble="fumble" in grades or "botch" in grades,
    )


def _compared(text: str) -> tuple[str, str, int]:
    if match := _COMPARED.fullmatch(text):
        return match[1], _SPELLINGS.get(match[2], match[2]), _target(match[3], text)
    return text, "", 0


def _target(text: str, command: str) -> int:
    if not text:
        raise Refusal("dice.unfinished", text=command)
    return calculate(text)


def _sum(command: str, die: Die) -> Result:
    text, comparison, target = _compared(command)
    worked = Sum(text, die)
    if not worked.dice:
        raise Refusal("dice.no-dice", text=command)
    value, written, shown = worked.result
    heading = f"({written}{comparison}{target})" if comparison else f"({written})"
    steps = (heading, value) if shown == f"{value}[{value}]" else (heading, shown, value)
    if not comparison:
        return _result(*steps)
    grade = "success" if _COMPARISONS[comparison](value, target) else "failure"
    return _result(*steps, GRADES[grade], grades=(grade,))


def _count(match: re.Match[str], die: Die) -> Result:
    text, comparison, target = _compared(match[0])
    faces: list[int] = []
    for term in text.split("+"):
        count, sides = map(calculate, term.split("B"))
        check_dice(len(faces) + count, sides)
        faces += [die(sides) for _ in range(count)]
    if not comparison:
        return _result(f"({text})", _listed(faces))
    hits = sum(_COMPARISONS[comparison](face, target) for face in faces)
    return _result(f"({text}{comparison}{target})", _listed(faces), f"成功数{hits}")


def _band(wide: str) -> int:
    return percentile.CRITICAL_BAND if wide else 1


def _check(match: re.Match[str], die: Die) -> Result:
    if match[3] is None:
        return _result("(1D100)", die(100))
    target = _target(match[3], match[0])
    malfunction = calculate(match[2]) if match[2] else 0
    face = die(100)
    grade = percentile.grade(face, target, _band(match[1]))
    heading, text = f"(1D100<={target})", GRADES[grade]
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
    return _result(f"(1d100<={target})", face, GRADES[grade], grades=(grade,))


def _combined(match: re.Match[str], die: Die) -> Result:
    targets = [_target(text, match[0]) for text in (match[2], match[3])]
    face = die(100)
    grades = tuple(percentile.grade(face, target, _band(match[1])) for target in targets)
    overall = ("failure", "partial", "success")[sum(grade in PASSING for grade in grades)]
    each = ",".join(GRADES[grade] for grade in grades)
    return _result(f"(1d100<={_listed(targets)})", f"{face}[{each}]", GRADES[overall], grades=grades)


def _storyteller(match: re.Match[str], die: Die) -> Result:
    size, asked, automatic = (calculate(match[group] or "0") for group in (1, 3, 4))
    check_dice(size, 10)
    difficulty = asked if asked >= 2 else 6
    pool = Pool(size, difficulty, automatic, _TENS[match[2]], rerolled_ones_cancel=match[2] == "B")
    outcome = pool.throw(die)
    waves, faces = [], outcome.faces
    while faces:
        wave, faces = faces[:size], faces[size:]
        waves.append(_listed(sorted(wave)))
        size = wave.count(10)
    heading = f"DicePool={pool.size}, Difficulty={difficulty}, AutomaticSuccess={automatic}"
    ending = f"成功数{outcome.value}" if outcome.passed else GRADES[outcome.grade]
    return _result(heading, *waves, ending, grades=(outcome.grade,))


def _calculation(match: re.Match[str], die: Die) -> Result:
    worked = Sum(match[1]).result
    bracketed = worked.written if worked.written[0] + worked.written[-1] == "()" else f"({worked.written})"
    return _result(f"c{bracketed}", worked.value)


def _unsupported(match: re.Match[str], die: Die) -> Result:
    raise Refusal("dice.unsupported", text=match[0])


def choose(text: str, die: Die) -> Result | None:
    """`choice[a,b]`, `choice(a,b)` or `choice a b`. The items are people's text, and stay as typed."""
    match = re.match(r"choice\s*(?:\[(.*?)\]|\((.*?)\)|\s(.*))", narrow(text), re.IGNORECASE)
    if match is None:
        return None
    listed = match[1] or match[2] or ""
    items = match[3].split() if match[3] else [item.strip() for item in re.split("[,、]", listed) if item.strip()]
    if not 2 <= len(items) <= limits.REPEATS or fold(match[3] or " ")[0] in "[(":
        raise Refusal("dice.choice-items", limit=limits.REPEATS)
    opening, comma, closing = "[,]" if match[1] else "(,)" if match[2] else (" ", " ", "")
    return _result(f"(choice{opening}{comma.join(items)}{closing})", items[die(len(items)) - 1])


def _listed(numbers: list[int]) -> str:
    return ",".join(map(str, numbers))


_FAMILIES: list[tuple[re.Pattern[str], Callable[[re.Match[str], Die], Result]]] = [
    (re.compile(pattern), family)
    for pattern, family in (
        (r"CC(B?)(?:(\([^<]+\)|\d+))?(?:<=(.*))?", _check),
        (r"RES(B?)(\(.*\)|-?\d+)", _resistance),
        (r"CBR(B?)\(([^,]*),([^,]*)\)", _combined),
        (r"(\d+|\([^S]*\))ST([SAB]?)(\d*)(?:\+(\d+))?", _storyteller),
        (r"\d+B\d+(?:\+\d+B\d+)*(?:[<>=!].*)?", _count),
        (r"C([-+(\d].*)", _calculation),
        (r"\d+[RU]\d+.*|\d*D\d+[KD][HL]?\d+.*|D66[ASND]?", _unsupported),
    )
]
