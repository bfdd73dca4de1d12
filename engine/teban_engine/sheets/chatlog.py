"""CCFOLIA's HTML log, read for the d100 rolls of the PCs in this fight."""

import html
import re
from collections.abc import Collection, Iterator
from functools import cache

from teban_engine import limits
from teban_engine.commands.scope import Scope
from teban_engine.dice import percentile
from teban_engine.dice.throw import PASSING
from teban_engine.sheets.ccfolia import without_reading
from teban_engine.sheets.draft import LoggedRoll, Parcel
from teban_engine.sheets.exchange import exchange_of
from teban_engine.sheets.palette import label_in
from teban_engine.wording.lexicon import Lexicon
from teban_engine.wording.message import Refusal
from teban_engine.wording.typed import fold

_PARAGRAPH = re.compile(r"<p\b", re.IGNORECASE)
_SPAN = re.compile(r"<span[^<>]*+>((?:[^<]++|<br\s*+/?>)*+)", re.IGNORECASE)
_COMMAND = re.compile(r"\s*+(?:s?(?:x|rep|repeat)\d+\s+)?s?(ccb?|resb?|cbrb?|1?d100)[^\s【〈《]*+(.*)", re.DOTALL)
_RESULT = re.compile(r"\(1d100<=(-?\d{1,9}(?:,-?\d{1,9})?)\)(?: [^\[>(]{0,30}\[(\d{1,9})\])?\s*+>\s*+(\d{1,3})\b")
_WORD = re.compile(r"[a-z][a-z-]*|[^\W\da-z]+")


def read(text: str, scope: Scope) -> Parcel:
    if exchange_of(scope.game).growth_from is None:
        raise Refusal("sheets.no-growth", fight=scope.game.id)
    party = {_plain(character.name): character for character in scope.cast if character.side == "pc"}
    parcel, strangers, unread = Parcel("log"), dict[str, None](), dict[str, None]()

    @cache
    def stats_in(who: int, comment: str) -> list[str]:
        return _stats_in(comment, [*scope.game.sheets.stats(scope.state.characters[who]), "san"], scope.words)

    for speaker, body in _messages(text):
        command, results = _COMMAND.match(body), list(_RESULT.finditer(body))
        if not command or not results:
            continue
        character = party.get(_plain(speaker)) or party.get(_plain(without_reading(speaker)))
        if character is None:
            strangers[speaker] = None
            continue
        comment = body[command.start(2) : results[0].start()].partition("#")[0].strip()[: limits.NAME_LENGTH]
        if not (stats := stats_in(character.id, comment)):
            unread[comment or command[1].upper()] = None
        for result in results:
            face, jams_at = int(result[3]), int(result[2] or 0)
            for stat, target in zip(stats, map(int, result[1].split(",")), strict=False):
                parcel.rolls.append(LoggedRoll(character.id, stat, face, _grade(command[1], face, target, jams_at)))
    if not parcel.rolls:
        speakers = ", ".join(speaker[: limits.NAME_LENGTH] for speaker in list(strangers)[:8])
        raise Refusal("sheets.nobody-rolled", speakers=speakers) if speakers else Refusal("sheets.no-rolls")
    parcel.unread = [*strangers, *unread]
    return parcel


def _messages(text: str) -> Iterator[tuple[str, str]]:
    """Each speaker, and what they said, folded."""
    for paragraph in _PARAGRAPH.split(text):
        if len(spans := _SPAN.findall(paragraph)) >= 3:
            yield html.unescape(spans[1]).strip(), fold(html.unescape(re.sub(r"<[^<>]*>", " ", spans[2])))


def _plain(name: str) -> str:
    return "".join(fold(name).split())


def _stats_in(comment: str, known: Collection[str], words: Lexicon) -> list[str]:
    """One stat, or those that the comment of a combined or resistance roll names, in order."""
    label = label_in(comment)
    stem, bracket, field = label.partition("(")
    if whole := words.find(label, known) or words.find(f"{words.find(stem.strip(), known)}{bracket}{field}", known):
        return [whole]
    parts = (re.sub("(?:ロール|判定|対抗)+$", "", part) for part in _WORD.findall(comment.replace("と", " ")))
    return [stat for part in parts if (stat := words.find(part, known))]


def _grade(command: str, face: int, target: int, jams_at: int) -> str:
    """As the bot judged it. Working it out again reads a log in any language."""
    grade = percentile.grade(face, target, percentile.CRITICAL_BAND if command.endswith("b") else 1)
    if command.endswith("d100"):
        return "success" if face <= target else "failure"
    return "failure" if grade in PASSING and 0 < jams_at <= face else grade
