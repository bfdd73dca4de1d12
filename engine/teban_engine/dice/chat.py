"""A line of chat that holds a dice command: its repeats, secrecy, sheet values and comment."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from msgspec import Struct

from teban_engine import limits
from teban_engine.dice import bcdice
from teban_engine.dice.bcdice import Result
from teban_engine.dice.throw import Die, read_face
from teban_engine.dice.total import check_dice
from teban_engine.wording.lexicon import Lexicon
from teban_engine.wording.message import Refusal
from teban_engine.wording.typed import fold

# Given a name such as SAN, its value on the speaker's sheet.
Sheet = Callable[[str], str]

_REPEAT = re.compile(r"(s?)(?:x|\*|rep|repeat)([0-9]{1,9})")
_OPERAND = re.compile(r"(?:[-+*/()<>=!,0-9db]|(?<=[0-9])[ucrf]|\{[^{}]*\})+")
_LABEL = re.compile("(?<=[0-9０-９)）}｝])(?=[【〈《])")
# BCDice stops reading a pool after its automatic successes. What follows is kept as the comment, so that it shows.
_POOL_THEN_MORE = re.compile(rf"(?P<command>(?>{bcdice.POOL_COMMAND}))(?P<more>[-+]\d.*|[^\x00-\x7f].*)", re.IGNORECASE)
_OPERATORS = "+-*/<>=!,"
_SHEET_VALUE = re.compile(r"\{([^{}]*)\}|(?<![a-z])db(?![a-z])")
_TERMS = ("故障ナンバー", "自動成功", "自動失敗", "成功数", "故障", *bcdice.GRADES.values(), bcdice.CRITICAL_ALONE)
_TRANSLATED = re.compile("|".join(_TERMS))


class Chat(NamedTuple):
    result: Result
    comment: str


class Typed(Struct, frozen=True):
    """A line taken apart. `command` is folded, unless it is the items of a choice."""

    command: str
    comment: str
    secret: bool
    times: int | None
    is_choice: bool = False


@lru_cache(maxsize=256)
def take_apart(line: str) -> Typed:
    if len(line) > limits.LINE_LENGTH:
        raise Refusal("line-too-long", limit=limits.LINE_LENGTH)
    words = line.split() if line.isascii() else _LABEL.sub(" ", line, count=1).split()
    times, secret = None, False
    command = fold(words[0]) if words else ""
    if repeat := _REPEAT.fullmatch(command):
        words, times, secret = words[1:], int(repeat[2]), bool(repeat[1])
        command = fold(words[0]) if words else ""
        if not 1 <= times <= limits.REPEATS:
            raise Refusal("dice.too-many-repeats", limit=limits.REPEATS)
    if not command:
        raise Refusal("dice.nothing")
    prefix = "s" if command[0] == "s" else ""
    secret = secret or bool(prefix)
    if command.startswith(opening := f"{prefix}choice"):
        as_typed = line.split() if times is None else line.split()[1:]
        return Typed(" ".join(as_typed)[len(opening) :], "", secret, times, is_choice=True)
    used = 1
    while used < len(words) and _continues(command, fold(words[used])):
        command += fold(words[used])
        used += 1
    command, comment = command.removeprefix(prefix), words[used:]
    if "st" in command and (pool := _POOL_THEN_MORE.fullmatch(command)):
        command, comment = pool["command"], [pool["more"], *comment]
    return Typed(command, " ".join(comment), secret, times)


def sheet_names(line: str) -> list[str]:
    """The sheet values that a line asks for."""
    typed = take_apart(line)
    return [] if typed.is_choice else [_name_in(match) for match in _SHEET_VALUE.finditer(typed.command)]


def roll_line(line: str, die: Die, sheet: Sheet | None = None) -> Chat:
    typed = take_apart(line)
    if typed.times is None:
        return _roll_once(typed, die, sheet)
    if typed.times * len(typed.command) > limits.LINE_LENGTH:  # Each repeat shows the whole command again.
        raise Refusal("dice.too-long-to-repeat", limit=limits.LINE_LENGTH)
    rolled = count(1)

    def counted(sides: int) -> int:
        check_dice(next(rolled), sides)
        return die(sides)

    chats = [_roll_once(typed, counted, sheet) for _ in range(typed.times)]
    text = "\n\n".join(f"#{number}\n{chat.result.text}" for number, chat in enumerate(chats, 1))
    return Chat(Result(text, secret=typed.secret), chats[0].comment)


def in_words(text: str, words: Lexicon) -> str:
    """BCDice's text in the reader's language. What was chosen from a list is left alone."""
    if words.language == "ja" or "(choice" in text:
        return text
    return _TRANSLATED.sub(lambda term: words.text(f"dice.{term[0]}"), text).replace("＞", ">")


def roll_with_faces(line: str, faces: Iterable[str]) -> Chat:
    """Judge real dice, which must be exactly as many as the command rolls."""
    left = list(faces)[::-1]
    given = len(left)

    def die(sides: int) -> int:
        if not left:
            raise Refusal("dice.too-few-faces", given=given)
        return read_face(left.pop(), sides)

    chat = roll_line(line, die)
    if left:
        raise Refusal("dice.too-many-faces", given=given, wanted=given - len(left))
    return chat


def _roll_once(typed: Typed, die: Die, sheet: Sheet | None) -> Chat:
    command = typed.command
    if typed.is_choice:
        result, comment = bcdice.choose(command, die)
    else:
        if "{" in command or "db" in command:
            command = _SHEET_VALUE.sub(lambda match: _sheet_value(match, sheet), command)
        result, comment = bcdice.roll(command.upper(), die), typed.comment
    result.secret = typed.secret
    return Chat(result, comment)


def _continues(command: str, word: str) -> bool:
    """Whether a space fell beside an operator, rather than before the comment."""
    beside_operator = command[-1] in _OPERATORS + "(" or word[0] in _OPERATORS + ")"
    return beside_operator and _OPERAND.fullmatch(word) is not None


def _name_in(match: re.Match[str]) -> str:
    return "db" if match[1] is None else match[1]


def _sheet_value(match: re.Match[str], sheet: Sheet | None) -> str:
    name = _name_in(match)
    if sheet is None:
        raise Refusal("dice.no-speaker", name=name.upper())
    value = sheet(name)
    before, after = match.string[: match.start()], match.string[match.end() :]
    if before[-1:].isdigit():
        # Some palettes write 1D6{DB}, and count on the bonus to bring its own sign. 2DB is not that.
        is_after_dice = re.search(r"d\d+$", before) or (match[1] and re.search(r"d\d", before))
        if name != "db" or not is_after_dice:
            raise Refusal("dice.unreadable", text=match.string.upper())
        return f"+{value}"
    is_sum = "+" in value[1:] or "-" in value[1:]
    return f"({value})" if is_sum and (before[-1:] in ("-", "*", "/") or after[:1] in ("*", "/")) else value
