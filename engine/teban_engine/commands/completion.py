"""What could come next on a line. It offers only what the seat can see."""

import re
from collections.abc import Iterable

from teban_engine.commands.declare import Command
from teban_engine.commands.kinds import Kind
from teban_engine.commands.pairs import Pairs
from teban_engine.commands.parser import Reading, questions_of, read_verb
from teban_engine.commands.registry import commands_of
from teban_engine.commands.scope import Scope
from teban_engine.commands.tokens import quote
from teban_engine.wording.message import Refusal
from teban_engine.wording.typed import fold

_BEFORE_A_LINE = ("force", "odds", "request")


def completions(line: str, scope: Scope) -> tuple[str, list[str]]:
    """The line without its unfinished word, and the words that could stand there."""
    begun = re.split(r"[\s=＝,、+＋]", line)[-1]
    stem = line.removesuffix(begun)
    unfinished = re.split(r"\s", stem)[-1]
    key, equals, _ = fold(unfinished).partition("=")
    try:
        words = _next_words(stem.removesuffix(unfinished), key if equals else None, begun, scope)
    except Refusal:
        return stem, []
    return stem, list(dict.fromkeys(words))


def _next_words(line: str, key: str | None, begun: str, scope: Scope) -> list[str]:
    def spelt(ids: Iterable[str], ending: str = "") -> list[str]:
        """In the reader's language if that is what they have begun, or they have begun nothing."""
        found = []
        for id in ids:
            name = scope.words.name(id)
            spellings = [name, id] if scope.words.language == "ja" and scope.words.find(name, [id]) else [id]
            found += [quote(word) + ending for word in spellings if fold(word).startswith(fold(begun))][:1]
        return found

    def values(kind: Kind) -> list[str]:
        choices = kind.choices(scope)
        names = [scope.character(choice).name for choice in choices if choice.startswith("#")]
        return [quote(name) for name in names if fold(name).startswith(fold(begun))] if names else spelt(choices)

    command: Command | None = None
    while line.strip() and (command is None or command.verb in _BEFORE_A_LINE):
        command, line = read_verb(line, scope)
    if command is None or command.verb in _BEFORE_A_LINE:
        return spelt(commands_of(scope.game))
    if not scope.seat.is_gm and command.section == "roster":  # these would list the GM's files and secrets
        return []
    reading = Reading(command, scope)
    reading.take_all(line)
    keys = {name: param.kind for name, param in reading.styled("key").items()}
    for param in reading.styled("pairs").values():
        assert isinstance(param.kind, Pairs)
        keys |= param.kind.fields(scope)
    if key is not None:
        return values(keys[found]) if (found := scope.words.find(key, keys)) else []
    if reading.places and reading.places[0].required:
        return values(reading.places[0].kind)
    optional = [word for param in reading.places[:1] for word in values(param.kind)]
    return [*optional, *spelt(reading.switches()), *spelt([*keys, *questions_of(command, scope)], "=")]
