"""A line of chat that holds a dice command: its repeats, secrecy, sheet values and comment."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from teban_engine import limits
from teban_engine.dice import bcdice
from teban_engine.dice.bcdice import Result
from teban_engine.dice.throw import Die, read_face
from teban_engine.wording.lexicon import Lexicon
from teban_engine.wording.message import Refusal
from teban_engine.wording.typed import fold

# Given a name such as SAN, its value on the speaker's sheet.
Sheet = Callable[[str], str]

_REPEAT = re.compile(r"(s?)(?:x|\*|rep|repeat)([0-9]{1,9})")
_PLAINLY_DICE = re.compile(
    r"s?(?:\(*-?[0-9]*d[0-9]|[-+(0-9][-+*/()0-9]*(?:d|b[0-9]|st)|ccb?(?:$|[<(0-9])|(?:resb?|cbrb?|c)\("
    r"|choice(?:$|[\[(])|(?:x|\*|rep|repeat)[0-9]+$)"
)
_OPERAND = re.compile(r"[-+*/()<>=!,0-9d]*(?:(?:\{[^}]*\}|db)[-+*/()<>=!,0-9d]*)*[ucrf]?")
_OPERATORS = "+-*/<>=!,"
_SHEET_VALUE = re.compile(r"\{([^}]*)\}|(?<![a-z])db(?![a-z])")
_TRANSLATED = re.compile("故障ナンバー|自動成功|自動失敗|成功数|故障|" + "|".join(bcdice.GRADES.values()))


class Chat(NamedTuple):
    result: Result
    comment: str


def is_plainly_dice(word: str) -> bool:
    return _PLAINLY_DICE.match(fold(word)) is not None


def roll_line(line: str, die: Die, sheet: Sheet | None = None) -> Chat:
    words = line.split()
    if len(line) > limits.LINE_LENGTH:
        raise Refusal("line-too-long", limit=limits.LINE_LENGTH)
    if not words or not (repeat := _REPEAT.fullmatch(fold(words[0]))):
        return _roll_once(words, die, sheet)
    times = int(repeat[2])
    if not 1 <= times <= limits.REPEATS:
        raise Refusal("dice.too-many-repeats", limit=limits.REPEATS)
    chats = [_roll_once(words[1:], die, sheet) for _ in range(times)]
    text = "\n\n".join(f"#{number}\n{chat.result.text}" for number, chat in enumerate(chats, 1))
    return Chat(Result(text, secret=bool(repeat[1]) or chats[0].result.secret), chats[0].comment)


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


def _roll_once(words: list[str], die: Die, sheet: Sheet | None) -> Chat:
    if not words:
        raise Refusal("dice.nothing")
    command, used = fold(words[0]), 1
    secret = command.startswith("s")
    if "choice" in command[:7] and (chosen := bcdice.choose(" ".join(words)[secret:], die)):
        chosen.secret = secret
        return Chat(chosen, "")
    while used < len(words) and _continues(command, fold(words[used])):
        command += fold(words[used])
        used += 1
    if "{" in command or "db" in command:
        command = _SHEET_VALUE.sub(lambda match: _sheet_value(match, sheet), command)
    result = bcdice.roll(command[secret:].upper(), die)
    result.secret = secret
    return Chat(result, " ".join(words[used:]))


def _continues(command: str, word: str) -> bool:
    """Whether a space fell beside an operator, rather than before the comment."""
    beside_operator = command[-1] in _OPERATORS + "(" or word[0] in _OPERATORS + ")"
    return beside_operator and _OPERAND.fullmatch(word) is not None


def _sheet_value(match: re.Match[str], sheet: Sheet | None) -> str:
    name = match[1] if match[1] is not None else "db"
    if sheet is None:
        raise Refusal("dice.no-speaker", name=name.upper())
    value = sheet(name)
    before = match.string[: match.start()]
    # Some palettes write 1D6{DB}, and count on the bonus to bring its own sign.
    return f"+{value}" if before[-1:].isdigit() and name == "db" else value
