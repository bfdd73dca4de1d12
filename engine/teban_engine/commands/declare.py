"""A command is declared once. Parsing, permissions, menus, completion and the reference page all read this.

Its name in each language is in `names.toml`, and its line of help in `help.toml`.
"""

from __future__ import annotations

from collections.abc import Callable
from keyword import iskeyword
from typing import Any, Literal, NamedTuple, TypeVar

from teban_engine.commands.kinds import Copies, Flag, Kind, OneOf

Style = Literal["place", "key", "flag", "bare", "copies", "words", "rest", "pairs"]
# gm: only the GM. own: also the subject's player. turn: also the actor's player. player: any player.
Access = Literal["gm", "own", "turn", "player"]
# action: a rule, given a Table. aside: the same, but allowed while a question is open.
# query: given a Scope, returns a Report and writes nothing. control: the session itself carries it out.
Mode = Literal["action", "aside", "query", "control"]
Section = Literal["act", "reflex", "roll", "harm", "roster", "time", "growth", "table", "line"]

F = TypeVar("F", bound=Callable[..., Any])


class Param(NamedTuple):
    name: str
    kind: Kind
    style: Style
    required: bool = False
    gm_only: bool = False
    into: str = ""  # the function's parameter, if it is not called `name`

    @property
    def keyword(self) -> str:
        if self.into:
            return self.into
        return f"{self.name}_" if iskeyword(self.name) else self.name.replace("-", "_")


class Command(NamedTuple):
    verb: str
    params: tuple[Param, ...]
    run: Callable[..., Any]
    section: Section
    access: Access
    mode: Mode

    @property
    def is_rule(self) -> bool:
        """Whether it is play rather than bookkeeping, and so worth trying out for a menu."""
        return self.mode == "action" and self.section not in ("roster", "table")

    @property
    def can_be_secret(self) -> bool:
        return self.section in ("act", "reflex", "roll", "harm")


class Report(NamedTuple):
    """A query's answer, for programs and for people."""

    data: object
    text: str


class Commands(list[Command]):
    """A module's commands. Calling it declares one."""

    def __call__(
        self, verb: str, section: Section, *params: Param, access: Access = "gm", mode: Mode = "action"
    ) -> Callable[[F], F]:
        def declare(function: F) -> F:
            self.append(Command(verb, params, function, section, access, mode))
            return function

        return declare


def arg(name: str, kind: Kind, *, into: str = "") -> Param:
    return Param(name, kind, "place", required=True, into=into)


def optional(name: str, kind: Kind, *, into: str = "") -> Param:
    return Param(name, kind, "place", into=into)


def key(name: str, kind: Kind, *, into: str = "", gm_only: bool = False) -> Param:
    return Param(name, kind, "key", gm_only=gm_only, into=into)


def flag(name: str, *, gm_only: bool = False) -> Param:
    return Param(name, Flag(), "flag", gm_only=gm_only)


def bare(name: str, *ids: str) -> Param:
    """One of a few words that need no key, such as `pc` or `npc`."""
    return Param(name, OneOf(*ids), "bare")


def copies() -> Param:
    return Param("copies", Copies(), "copies")


def words(name: str) -> Param:
    """Free text, among which keys are still read."""
    return Param(name, Kind(), "words")


def rest(name: str, kind: Kind | None = None) -> Param:
    """The rest of the line, as it was typed."""
    return Param(name, kind or Kind(), "rest", required=True)


def pairs(name: str, kind: Kind, *, required: bool = False) -> Param:
    """Every other `key=value`."""
    return Param(name, kind, "pairs", required=required)
