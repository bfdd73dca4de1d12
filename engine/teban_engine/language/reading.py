"""An intent in the making. A line is fed to it a word at a time, and a form a blank at a time."""

import re

import msgspec
from msgspec.structs import replace

from teban_engine.fight.intent import Intent
from teban_engine.language.declare import AnyCommand, Param
from teban_engine.language.kinds import everybody_in
from teban_engine.language.pairs import Pairs
from teban_engine.language.scope import Scope, Style
from teban_engine.language.tokens import Token, tokens
from teban_engine.wording.message import Refusal
from teban_engine.wording.typed import fold

SECRET = "secret"


class Reading:
    def __init__(self, command: AnyCommand, scope: Scope) -> None:
        self.command = command
        self.scope = replace(scope, subject=None)  # It gains its subject once one has been named.
        self.places = [param for param in command.params if param.style in ("place", "rest")]
        self.is_secret = False
        self._args: dict[str, object] = {}
        self._answers: dict[str, list[str]] = {}
        self._pairs: list[tuple[str, str]] = []
        self._gathered: dict[Param, list[str]] = {}

    def styled(self, style: Style) -> dict[str, Param]:
        return {param.name: param for param in self.command.params if param.style == style}

    def switches(self) -> dict[str, Param | None]:
        """The words that stand alone. `secret` belongs to no parameter."""
        switches: dict[str, Param | None] = dict(self.styled("flag"))
        for param in self.styled("bare").values():
            switches |= dict.fromkeys(param.kind.choices(self.scope), param)
        if self.command.takes_secret:
            switches[SECRET] = None
        return switches

    def give(self, param: Param, items: list[str]) -> None:
        value = param.kind.read_list(items, self.scope, param.name)
        if self._args.setdefault(param.keyword, value) != value:
            raise Refusal("named-twice", word=param.name)
        if param in self.places:
            self.places.remove(param)
        if param is self.command.subject_param:
            assert isinstance(value, int | tuple)
            self.scope = self.scope.about(everybody_in(value)[0])

    def give_pair(self, key: str, text: str) -> None:
        self._pairs.append((key, text))

    def take_text(self, text: str) -> None:
        if self._is_at_rest():
            self._take_rest(text)
            return
        for token in tokens(text):
            if token.key is None:
                self._take_word(token, text[token.start : token.end])
            else:
                self._take_pair(token.key, token)
            if self._is_at_rest():
                self._take_rest(text[token.end :])
                return

    def finish(self) -> Intent:
        for param, items in self._gathered.items():
            if param.style == "words" and len(items) > 1 and self.scope.words.find(items[-1], (SECRET,)):
                raise Refusal("never-secret", verb=self.command.verb)
            self.give(param, [" ".join(items)] if param.style == "words" else items)
        if self._pairs and (pairs := self._only("pairs")):
            assert isinstance(pairs.kind, Pairs)
            self._args[pairs.keyword] = pairs.kind.read_pairs(self._pairs, self.scope)
        for param in self.command.params:
            if param.required and param.keyword not in self._args:
                raise Refusal("missing", verb=self.command.verb, param=param.name)
        args = msgspec.to_builtins(self._args)
        return Intent(self.command.verb, args, self._answers, forced=self.scope.forced, secret=self.is_secret)

    def _is_at_rest(self) -> bool:
        return bool(self.places) and self.places[0].style == "rest"

    def _take_rest(self, text: str) -> None:
        """Free text is never searched for flags, except as its last word."""
        *before, last = text.strip().rsplit(maxsplit=1) or [""]
        if before and self.command.takes_secret and self.scope.words.find(last, (SECRET,)):
            self.is_secret, text = True, before[0]
        if text.strip():
            self.give(self.places[0], [text.strip()])

    def _take_pair(self, word: str, token: Token) -> None:
        words, keys, questions = self.scope.words, self.styled("key"), self.command.asks(self.scope.game)
        if name := words.find(word, keys):
            self.give(keys[name], token.items)
        elif name := words.find(word, questions):
            self._answers.setdefault(name, []).append(token.text)
        elif self.styled("pairs"):
            self.give_pair(word, token.text)
        elif words.find(word, self.scope.game.questions):
            raise Refusal("never-asks", verb=self.command.verb, word=word)
        else:
            raise words.unknown(word, [*keys, *questions], "key")

    def _take_word(self, token: Token, as_typed: str) -> None:
        if self.places and self.places[0].required:
            self.give(self.places[0], token.items)
        elif id := self.scope.words.find(token.text, switches := self.switches()):
            self._switch_on(id, switches[id])
        elif (copies := self._only("copies")) and re.fullmatch(r"[x*][0-9]+", fold(token.text)):
            self.give(copies, [fold(token.text)[1:]])
        elif self.places:
            self.give(self.places[0], token.items)
        elif text := self._only("words"):
            is_quoted = len(token.items) == 1 and as_typed[1:-1] == token.text
            self._gathered.setdefault(text, []).append(token.text if is_quoted else as_typed)
        else:
            raise self.scope.words.unknown(token.text, switches, "word")

    def _switch_on(self, id: str, param: Param | None) -> None:
        if param is None:
            self.is_secret = True
        elif param.kind.joiner:
            self._gathered.setdefault(param, []).append(id)
        else:
            self.give(param, ["yes" if param.style == "flag" else id])

    def _only(self, style: Style) -> Param | None:
        """For the styles of which a command has one parameter at most."""
        return next((param for param in self.command.params if param.style == style), None)
