"""CCFOLIA's HTML log, read for the d100 rolls of the PCs in this fight."""

import html
import re
from collections.abc import Iterator, Sequence
from functools import cache

from teban_engine import limits
from teban_engine.dice import percentile
from teban_engine.dice.throw import PASSING
from teban_engine.fight.character import Character
from teban_engine.games.draft import ImportResult, LoggedRoll
from teban_engine.games.registry import formats_of
from teban_engine.games.sheet_formats import LogCredit
from teban_engine.language.scope import Scope
from teban_engine.sheets.labels import for_comparing, label_in, without_reading
from teban_engine.wording.lexicon import Lexicon
from teban_engine.wording.message import Refusal
from teban_engine.wording.typed import fold

_PARAGRAPH = re.compile(r"<p\b", re.IGNORECASE)
_SPAN = re.compile(r"<span[^<>]*+>((?:[^<]++|<br\s*+/?>)*+)", re.IGNORECASE)
_COMMAND = re.compile(r"\s*+(?:s?(?:x|rep|repeat)\d+\s+)?s?(ccb?|resb?|cbrb?|1?d100)[^\s【〈《]*+(.*)", re.DOTALL)
_RESULT = re.compile(r"\(1d100<=(-?\d{1,9}(?:,-?\d{1,9})?)\)(?: [^\[>(]{0,30}\[(\d{1,9})\])?\s*+>\s*+(\d{1,3})\b")
_IN_THE_7TH = re.compile(
    r"\(1d100<=[-\d,]{1,20}\) ?(?:ボーナス・ペナルティダイス|bonus.{1,3}penalty)"
    r"|\d ?> ?(?:(?:レギュラー|ハード|イクストリーム)成功|(?:regular|hard|extreme) success)"
)
_WORD = re.compile(r"(?:[a-z][a-z-]*+|[^\W\da-z]++)(?:\([^()\d]*+\))?")
_MOST_SPEAKERS_NAMED = 8


def read(text: str, scope: Scope) -> ImportResult:
    credit = formats_of(scope.game).log_credit
    if credit is None:
        raise Refusal("sheets.no-growth", fight=scope.game.id)
    party = [character for character in scope.cast if character.side == "pc"]
    rolls: list[LoggedRoll] = []
    strangers: dict[str, None] = {}
    unread: dict[str, bool] = {}  # Each says whether it was a label, and not a bare command.

    @cache
    def speaking(speaker: str) -> Character | None:
        return _speaking(speaker, party)

    @cache
    def stats_in(who: int, comment: str) -> list[str]:
        return _stats_in(comment, scope.state.characters[who], credit, scope.words)

    for speaker, body in _messages(text):
        if (command := _COMMAND.match(body)) is None:
            continue
        if _IN_THE_7TH.search(body):
            raise Refusal("sheets.7th-edition-log")
        if not (results := list(_RESULT.finditer(body))):
            continue
        if (character := speaking(speaker)) is None:
            strangers[speaker] = None
            continue
        comment = body[command.start(2) : results[0].start()].partition("#")[0].strip()[: limits.NAME_LENGTH]
        if not (stats := stats_in(character.id, comment)):
            unread[comment or command[1].upper()] = bool(comment)
        for result in results:
            face, jams_at = int(result[3]), int(result[2] or 0)
            for place, (stat, target) in enumerate(zip(stats, map(int, result[1].split(",")), strict=False)):
                rolls.append(LoggedRoll(character.id, stat, face, _grade(command[1], face, target, jams_at), place > 0))
    if not rolls and not any(unread.values()):
        speakers = ", ".join(speaker[: limits.NAME_LENGTH] for speaker in list(strangers)[:_MOST_SPEAKERS_NAMED])
        raise Refusal("sheets.nobody-rolled", speakers=speakers) if speakers else Refusal("sheets.no-rolls")
    return ImportResult("log", rolls=rolls, unread=[*strangers, *unread])


def _messages(text: str) -> Iterator[tuple[str, str]]:
    """Each speaker, and what they said, folded."""
    for paragraph in _PARAGRAPH.split(text):
        if len(spans := _SPAN.findall(paragraph)) >= 3:
            yield html.unescape(spans[1]).strip(), fold(html.unescape(re.sub(r"<[^<>]*>", " ", spans[2])))


def _speaking(speaker: str, party: Sequence[Character]) -> Character | None:
    """By the whole name, or else by what is left of either name without its reading, if that fits only one."""

    def bare(name: str) -> str:
        return for_comparing(without_reading(name, in_any_script=True))

    meant = [character for character in party if for_comparing(character.name) == for_comparing(speaker)]
    meant = meant or [character for character in party if for_comparing(character.name) == bare(speaker)]
    meant = meant or [pc for pc in party if for_comparing(without_reading(pc.name)) == bare(speaker)]
    return meant[0] if len(meant) == 1 else None


def _stats_in(comment: str, character: Character, credit: LogCredit, words: Lexicon) -> list[str]:
    """One stat, or those that the comment of a combined or resistance roll names, in order."""
    known = credit.rollable(character)

    def stat(label: str) -> str | None:
        stem, bracket, field = label.partition("(")
        if not bracket:
            # A bare 芸術 can only mean the one art that is on the sheet.
            parent = words.find(label, known)
            fields = [each for each in known if each.startswith(f"{parent}(")]
            return fields[0] if parent and len(fields) == 1 and credit.is_untrained(character, parent) else parent
        parent = words.find(stem.strip(), known)
        whole = f"{parent}({field}"
        found = words.find(label, known) or words.find(whole, known) or words.find(credit.plainly(whole), known)
        return found or (None if takes_fields(parent) else parent)

    def takes_fields(parent: str | None) -> bool:
        return parent is not None and (credit.takes_fields(parent) or any(s.startswith(f"{parent}(") for s in known))

    label = label_in(comment)
    if whole := stat(label):
        return [whole]
    text = label if "(" in label and "(" not in comment else comment
    parts = [re.sub("(?:ロール|判定|対抗)+$", "", part) for part in _WORD.findall(text.replace("と", " "))]
    if len(parts) == 2 and takes_fields(words.find(parts[0], known)) and stat(parts[1]) is None:
        parts = [f"{parts[0]}({parts[1]})"]  # 芸術・合唱 is 芸術(合唱).
    if any("(" in part and stat(part) is None for part in parts):
        return []  # Passing over a field that is not on the sheet would credit its roll to the next stat.
    return [found for part in parts if (found := stat(part))]


def _grade(command: str, face: int, target: int, jams_at: int) -> str:
    """As the bot judged it. Working it out again reads a log in any language."""
    grade = percentile.grade(face, target, percentile.CRITICAL_BAND if command.endswith("b") else 1)
    if command.endswith("d100"):
        return "success" if face <= target else "failure"
    return "failure" if grade in PASSING and 0 < jams_at <= face else grade
