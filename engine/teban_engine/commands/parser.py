"""From a line to a call: a command, its arguments, and the answers given in advance."""

import re
from typing import Any

from msgspec import Struct

from teban_engine.commands.declare import Command, Param
from teban_engine.commands.pairs import Pairs
from teban_engine.commands.registry import commands_of
from teban_engine.commands.scope import Scope
from teban_engine.commands.tokens import Token, tokens
from teban_engine.fight.play import Ahead
from teban_engine.fight.table import Table
from teban_engine.wording.message import Refusal
from teban_engine.wording.typed import fold


class Call(Struct):
    command: Command
    args: dict[str, Any] = {}
    answers: Ahead = {}
    forced: bool = False
    secret: bool = False
    subject: int | None = None

    def run(self, table: Table) -> None:
        table.forced, table.secret = self.forced, self.secret
        if self.forced:
            table.tell("forced", self.subject)
        self.command.run(table, **self.args)


def parse(line: str, scope: Scope) -> Call:
    """`scope` is used up: it ends holding the line's subject."""
    command, line = read_verb(line, scope)
    while command.verb == "force" and line.strip():
        scope.forced = True
        command, line = read_verb(line, scope)
    reading = Reading(command, scope)
    reading.take_all(line)
    return reading.finish()


def read_verb(line: str, scope: Scope) -> tuple[Command, str]:
    commands = commands_of(scope.game)
    word, *rest = line.split(maxsplit=1) or [""]
    if verb := scope.words.find(word, commands):
        return commands[verb], "".join(rest)
    from teban_engine.dice.chat import is_plainly_dice  # most lines never need the dice bot

    if is_plainly_dice(word):
        return commands["roll"], line
    raise scope.words.unknown(word, commands, "command")


def questions_of(command: Command, scope: Scope) -> tuple[str, ...]:
    """The names that a line may answer in advance."""
    if command.verb in ("add", "import"):
        return scope.game.joining_questions
    asks = command.mode == "action" and not any(param.style == "pairs" for param in command.params)
    return scope.game.questions if asks or command.verb == "answer" else ()


class Reading:
    """A call in the making, a word at a time."""

    def __init__(self, command: Command, scope: Scope) -> None:
        self.call = Call(command, forced=scope.forced)
        self.places = [param for param in command.params if param.style in ("place", "rest")]
        self._scope = scope
        self._params = command.params
        self._pairs: list[tuple[str, str]] = []

    def styled(self, *styles: str) -> dict[str, Param]:
        return {param.name: param for param in self._params if param.style in styles}

    def take_all(self, line: str) -> None:
        if self.places and self.places[0].style == "rest":
            if line.strip():
                self._give(self.places.pop(), [line.strip()])
            return
        for token in tokens(line):
            if token.key is None:
                self._take_word(token)
            else:
                self._take_pair(token.key, token)

    def finish(self) -> Call:
        call = self.call
        if self._pairs and (pairs := self._only("pairs")):
            assert isinstance(pairs.kind, Pairs)
            call.args[pairs.keyword] = pairs.kind.read_pairs(self._pairs, self._scope)
        for param in self._params:
            if param.required and param.keyword not in call.args:
                raise Refusal("missing", verb=call.command.verb, param=param.name)
        call.subject = self._scope.subject.id if self._scope.subject else None
        return call

    def _give(self, param: Param, items: list[str]) -> None:
        self._store(param, param.kind.read_list(items, self._scope, param.name))

    def _store(self, param: Param, value: object) -> None:
        if self.call.args.setdefault(param.keyword, value) != value:
            raise Refusal("named-twice", word=param.name)

    def _take_pair(self, word: str, token: Token) -> None:
        keys, questions = self.styled("key"), questions_of(self.call.command, self._scope)
        if name := self._scope.words.find(word, keys):
            self._give(keys[name], token.items)
        elif name := self._scope.words.find(word, questions):
            self.call.answers.setdefault(name, []).append(token.text)
        elif self.styled("pairs"):
            self._pairs.append((word, token.text))
        else:
            raise self._scope.words.unknown(word, [*keys, *questions], "key")

    def _take_word(self, token: Token) -> None:
        if self.places and self.places[0].required:
            self._give(self.places.pop(0), token.items)
        elif id := self._scope.words.find(token.text, switches := self.switches()):
            self._switch_on(id, switches[id])
        elif (copies := self._only("copies")) and re.fullmatch(r"[x*][0-9]+", fold(token.text)):
            self._give(copies, token.items)
        elif self.places:
            self._give(self.places.pop(0), token.items)
        elif text := self._only("words"):
            self.call.args[text.keyword] = f"{self.call.args.get(text.keyword, '')} {token.text}".strip()
        else:
            raise self._scope.words.unknown(token.text, switches, "word")

    def _switch_on(self, id: str, param: Param | None) -> None:
        if param is None:
            self.call.secret = True
        else:
            self._store(param, True if param.style == "flag" else id)

    def _only(self, style: str) -> Param | None:
        """For the styles of which a command has one parameter at most."""
        return next((param for param in self._params if param.style == style), None)

    def switches(self) -> dict[str, Param | None]:
        """The words that stand alone. `secret` belongs to no parameter."""
        switches: dict[str, Param | None] = dict(self.styled("flag"))
        for param in self.styled("bare").values():
            switches |= dict.fromkeys(param.kind.choices(self._scope), param)
        if self.call.command.can_be_secret:
            switches["secret"] = None
        return switches
