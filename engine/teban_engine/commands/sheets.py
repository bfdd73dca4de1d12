"""Commands that bring characters in from files and send them out. The readers are imported only when one is used."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import msgspec

from teban_engine.commands.declare import Commands, Report, arg, bare, flag, key, optional
from teban_engine.commands.kinds import WHO, Kind, Name, OneOf
from teban_engine.commands.scope import Scope
from teban_engine.fight.character import Side
from teban_engine.fight.table import Table
from teban_engine.folders import SUFFIX, fight_path, saves_folder
from teban_engine.wording.message import Refusal
from teban_engine.wording.typed import fold

if TYPE_CHECKING:
    from teban_engine.sheets.draft import Draft, Parcel

T = TypeVar("T")

command = Commands()

_KEPT = "\0kept"  # no paste begins so
_SHEET_SUFFIXES = (".json", ".toml", ".txt", ".html")
_MOST_OFFERED = 100


class SheetFile(Kind):
    """A file, a fight in the saves folder, or `-` for what was pasted."""

    def read(self, text: str, scope: Scope, name: str) -> Parcel:
        from teban_engine.sheets import draft, reading

        def read() -> Parcel:
            if fold(text) in ("-", "ー"):
                return reading.read_paste(scope.pasted, scope)
            return reading.read_file(_file_or_fight(text), scope)

        return _read_once(text, scope, read, draft.Parcel)

    def choices(self, scope: Scope) -> Sequence[str]:
        fights: list[str] = []
        with suppress(OSError):
            fights = sorted(path.stem for path in saves_folder().iterdir() if path.suffix == SUFFIX)
        return [*self._in_folder(""), *fights][:_MOST_OFFERED] if scope.seat.is_gm else []

    def completions(self, typed: str, scope: Scope) -> Sequence[str]:
        folder = typed[: max(typed.rfind("/"), typed.rfind(os.sep)) + 1]
        return self._in_folder(folder) if folder and scope.seat.is_gm else []

    def _in_folder(self, folder: str) -> list[str]:
        with suppress(OSError, Refusal):
            sheets = (path for path in _path(folder or ".").iterdir() if path.suffix.lower() in _SHEET_SUFFIXES)
            return sorted(folder + path.name for path in sheets if path.name != "pyproject.toml")
        return []


class Template(Kind):
    closed = True

    def read(self, text: str, scope: Scope, name: str) -> Draft:
        from teban_engine.sheets import draft, library

        return _read_once(text, scope, lambda: library.load(text, scope), draft.Draft)

    def choices(self, scope: Scope) -> Sequence[str]:
        from teban_engine.sheets import library

        return library.ids(scope) if scope.seat.is_gm else ()

    def label(self, choice: str, scope: Scope) -> str:
        from teban_engine.sheets import library

        return library.label(choice, scope)


class NewName(Name):
    """A form offers the templates here too, since picking one is the quickest way to name an opponent."""

    typed_first = True

    def choices(self, scope: Scope) -> Sequence[str]:
        return list(self._templates(scope))

    def label(self, choice: str, scope: Scope) -> str:
        return choice

    def implies(self, choice: str, scope: Scope) -> Mapping[str, str]:
        templates = self._templates(scope)
        return {"from": templates[choice]} if choice in templates else {}

    def _templates(self, scope: Scope) -> dict[str, str]:
        return {Template().label(id, scope): id for id in Template().choices(scope)}


@command(
    "import", "roster",
    arg("file", SheetFile(), into="parcel"), bare("side", "pc", "npc"), flag("hidden"), key("name", Name()),
)  # fmt: skip
def bring_in(table: Table, parcel: Parcel, side: Side | None = None, hidden: bool = False, name: str = "") -> None:
    from teban_engine.sheets import joining

    joining.bring_in(table, parcel, side, name, hidden=hidden)


@command(
    "export", "roster",
    arg("who", WHO), optional("format", OneOf("toml", "ccfolia")), key("to", Kind(), gm_only=True),
    access="own", mode="query",
)  # fmt: skip
def export(scope: Scope, who: int, format: str = "", to: str | None = None) -> Report:
    from teban_engine.sheets import writing

    format = format or ("ccfolia" if fold(to or "").endswith(".json") else "toml")
    character = scope.state.characters[who]
    text = (writing.as_piece if format == "ccfolia" else writing.as_toml)(character, scope)
    if to is None:
        return Report({"format": format, "text": text}, text)
    writing.write_file(path := _path(to), text, overwrite=scope.forced)
    said = scope.words.text("sheets.written", who=character.name, path=str(path))
    return Report({"format": format, "text": text, "file": str(path)}, said)


@command("save", "roster", arg("who", WHO), optional("template", Name()), mode="query")
def save(scope: Scope, who: int, template: str = "") -> Report:
    from teban_engine.sheets import library, writing

    character = scope.state.characters[who]
    path = library.path_for(template or character.name, scope)
    with suppress(OSError):  # writing says why
        path.parent.mkdir(parents=True, exist_ok=True)
    writing.write_file(path, writing.as_template(character, scope), overwrite=scope.forced)
    said = scope.words.text("sheets.saved", who=character.name, template=path.stem, path=str(path))
    return Report({"template": path.stem, "file": str(path)}, said)


def _read_once(word: str, scope: Scope, read: Callable[[], T], shape: type[T]) -> T:
    """Only the GM's seat reads files, and only when the line is given.

    A newcomer's initiative may leave the line open, and whichever seat answers runs it again. So what was read stands
    in for the paste, which the journal keeps with an open line.
    """
    if not scope.seat.is_gm:
        raise Refusal("sheets.gm-only")
    opening = f"{_KEPT} {word}\n"
    if scope.pasted.startswith(opening):
        try:
            return msgspec.json.decode(scope.pasted.removeprefix(opening), type=shape)
        except msgspec.DecodeError:
            raise Refusal("action-changed") from None
    found = read()
    scope.pasted = opening + msgspec.json.encode(found).decode()
    return found


def _path(text: str) -> Path:
    try:
        return Path(text).expanduser()
    except RuntimeError:  # no such home folder
        return Path(text)


def _file_or_fight(text: str) -> Path:
    path = _path(text)
    with suppress(OSError, RuntimeError):
        if not path.is_file() and (fight := fight_path(text)).is_file():
            return fight
    return path
