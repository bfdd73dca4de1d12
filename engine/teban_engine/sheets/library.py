"""Templates: those that ship with a game, and the table's own, which override them."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from teban_engine.files.data import Document, read_shipped
from teban_engine.files.folders import data_folder
from teban_engine.files.text import parse_toml, read_text
from teban_engine.games.draft import Draft
from teban_engine.games.registry import game_called
from teban_engine.language.scope import Scope
from teban_engine.sheets import native
from teban_engine.sheets.values import shortened
from teban_engine.wording.lexicon import LANGUAGES
from teban_engine.wording.message import Refusal, blaming
from teban_engine.wording.typed import fold, nearest

_UNSAFE_IN_A_FILE_NAME = re.compile(r'[\\/:*?"<>|]|^\.|[. ]$|^(?:con|prn|aux|nul|com\d|lpt\d)$')


def ids(scope: Scope) -> list[str]:
    """The table's own first."""
    return list(dict.fromkeys((*_own(scope), *_shipped(scope.game.id))))


def label(id: str, scope: Scope) -> str:
    return scope.words.text(f"templates.{id}") if id in _shipped(scope.game.id) else id


def load(word: str, scope: Scope) -> Draft:
    id, own = _id_of(word, scope), _own(scope)
    if id not in own:
        return _load_shipped(word, scope, own)
    with blaming(str(own[id])):
        # One of the table's own may build on one of ours, but not on another, so that none can lead back to itself.
        drafts = native.read(parse_toml(read_text(own[id])), scope, _load_shipped)
        if len(drafts) != 1 or not (drafts[0].values or drafts[0].weapons):
            raise Refusal("sheets.not-one")
        return drafts[0]


def path_for(word: str, scope: Scope) -> Path:
    id = _id_of(word, scope)
    if _UNSAFE_IN_A_FILE_NAME.search(id):
        raise Refusal("sheets.bad-template-name", name=word)
    return _own(scope).get(id) or _folder(scope.game.id) / f"{id}.toml"


def _load_shipped(word: str, scope: Scope, also: Iterable[str] = ()) -> Draft:
    if entry := _shipped(scope.game.id).get(_id_of(word, scope)):
        return native.read(entry, scope, _load_shipped)[0]
    word = shortened(word)
    if guess := nearest(word, [*also, *_spellings(scope)]):
        raise Refusal("unknown-near", kind="template", word=word, guess=guess)
    raise Refusal(
        "sheets.unknown-template", word=word, known=shortened(", ".join([*also, *_shipped(scope.game.id)]), 300)
    )


def _id_of(word: str, scope: Scope) -> str:
    return _spellings(scope).get(fold(word), fold(word))


def _spellings(scope: Scope) -> dict[str, str]:
    spoken = [scope.words.speaking(language) for language in LANGUAGES]
    shipped = _shipped(scope.game.id)
    return {fold(name): id for id in shipped for name in (id, *(words.text(f"templates.{id}") for words in spoken))}


@cache
def _shipped(rules: str) -> dict[str, Document]:
    path = game_called(rules).folder / "data" / "templates.toml"
    return read_shipped(path) if path.is_file() else {}


def _own(scope: Scope) -> dict[str, Path]:
    try:
        paths = sorted(path for path in _folder(scope.game.id).iterdir() if path.suffix.lower() == ".toml")
    except OSError:
        return {}
    shipped = _spellings(scope)
    return {shipped.get(fold(path.stem), fold(path.stem)): path for path in paths if not path.name.startswith(".")}


def _folder(rules: str) -> Path:
    return data_folder() / rules / "templates"
