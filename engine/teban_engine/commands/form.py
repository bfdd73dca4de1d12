"""A command as blanks to fill in, so that nobody needs to know the command language."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from teban_engine.commands.declare import Command, Param
from teban_engine.commands.kinds import Flag, Kind, Number, Who
from teban_engine.commands.pairs import Pairs
from teban_engine.commands.scope import Scope
from teban_engine.commands.tokens import quote
from teban_engine.wording.message import Refusal

Filled = Mapping[str, Sequence[str]]  # by blank; several values where its kind has a joiner


class Blank(NamedTuple):
    name: str
    kind: Kind
    style: str  # a parameter's, or `pair-key`, `pair-value` or `more`
    required: bool = False
    meaning: str = ""  # the id to label it by, if not `name`

    @property
    def is_asked(self) -> bool:
        """Whether the form stops here on the way to running."""
        return self.required or self.style in ("place", "words") or self.name == "side"


class _Keys(Kind):
    def __init__(self, pairs: Pairs) -> None:
        self._pairs = pairs

    def choices(self, scope: Scope) -> Sequence[str]:
        return self._pairs.choices(scope)


class Form:
    def __init__(self, command: Command, scope: Scope) -> None:
        self.command, self.words = command, scope.words
        self._blanks: dict[str, list[Blank]] = {}  # by key, which decides the kind of a `pair-value`
        self._scope = scope

    def scope(self, filled: Filled, blank: Blank | None = None) -> Scope:
        """With the subject that has been filled in, unless `blank` is the one that names it."""
        first = next((param for param in self.command.params if isinstance(param.kind, Who)), None)
        scope = replace(self._scope, subject=None)
        if first and filled.get(first.name) and (blank is None or blank.name != first.name):
            with suppress(Refusal):
                scope.subject = scope.character(filled[first.name][0])
        return scope

    def blanks(self, filled: Filled) -> list[Blank]:
        key, is_gm = "".join(filled.get("key", ())), self._scope.seat.is_gm
        if key not in self._blanks:
            params = [param for param in self.command.params if is_gm or not param.gm_only]
            self._blanks[key] = [blank for param in params for blank in self._blanks_of(param, filled)]
            if is_gm and self.command.can_be_secret and all(param.style != "rest" for param in params):
                self._blanks[key].append(Blank("secret", Flag(), "flag"))
        return self._blanks[key]

    def label(self, blank: Blank, choice: str, filled: Filled) -> str:
        if not choice:
            return self.words.name("no") if blank.style == "flag" else "-"
        scope = self.scope(filled, blank)
        is_listed = blank.style == "flag" or choice in blank.kind.choices(scope)
        return blank.kind.label(choice, scope) if is_listed else choice

    def choices(self, blank: Blank, filled: Filled) -> list[str]:
        """The empty choice leaves a blank unfilled."""
        listed = ["yes"] if blank.style == "flag" else list(blank.kind.choices(self.scope(filled, blank)))
        return listed if blank.required or blank.name == "side" or not listed else ["", *listed]

    def line(self, filled: Filled) -> str:
        words = [self.command.verb]
        for blank in self.blanks(filled):
            values = [value for value in filled.get(blank.name, ()) if value]
            if not values or blank.style == "pair-key":
                continue
            text = ",".join(map(quote, values)) if blank.kind.joiner == "," else quote(blank.kind.joiner.join(values))
            spelt = {
                "flag": blank.name,
                "key": f"{blank.name}={text}",
                "copies": f"x{text}",
                "pair-value": f"{quote(''.join(filled.get('key', ())))}={text}",
                "rest": values[0],
                "more": values[0],
            }
            words.append(spelt.get(blank.style, text))
        return " ".join(words)

    def guesses(self, filled: Filled) -> Iterator[Filled]:
        """Ways to complete the form: each required blank with its first choice, and then with one blank otherwise."""
        whole = dict(filled)
        open_blanks = [blank for blank in self.blanks(filled) if not filled.get(blank.name)]
        for blank in open_blanks:
            if blank.required:
                whole[blank.name] = self.choices(blank, whole)[:1] or ["1"]
        yield whole
        for blank in sorted(open_blanks, key=lambda blank: blank.style == "key"):  # a flag changes the least
            for choice in self.choices(blank, whole)[1 : 6 if blank.required else 2]:
                yield {**whole, blank.name: [choice]}

    def _blanks_of(self, param: Param, filled: Filled) -> list[Blank]:
        if not isinstance(param.kind, Pairs):
            kind = Number(1) if param.style == "copies" else param.kind
            meaning = param.into if param.name in ("with", "from") else ""  # a preposition makes a poor label
            return [Blank(param.name, kind, param.style, param.required, meaning)]
        scope = self.scope(filled)
        fields = param.kind.fields(scope)
        if param.required:
            value = fields.get("".join(filled.get("key", ())), Kind())
            return [Blank("key", _Keys(param.kind), "pair-key", True), Blank("value", value, "pair-value", True)]
        return [
            *(Blank(key, fields[key], "key") for key in param.kind.usual_keys(scope)),
            Blank("more", Kind(), "more"),
        ]
