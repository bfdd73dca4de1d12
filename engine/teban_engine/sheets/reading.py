"""From a file or a paste to a parcel, whatever its format."""

from codecs import BOM_UTF8
from pathlib import Path

from msgspec.structs import replace

from teban_engine import limits
from teban_engine.commands.kinds import Name
from teban_engine.commands.scope import Scope
from teban_engine.journal.file import OPENING
from teban_engine.sheets import campaign, ccfolia, hokanjo, library, native, palette
from teban_engine.sheets.draft import Draft, Parcel
from teban_engine.sheets.exchange import exchange_of, other_games
from teban_engine.sheets.piece import Piece
from teban_engine.sheets.recognise import format_of, unfenced
from teban_engine.sheets.values import blaming
from teban_engine.textfiles import parse_toml, plain_lines, read_bytes, read_text
from teban_engine.wording.message import Refusal

_OPENING_BYTES = 256
_BEFORE_THE_TEXT = BOM_UTF8 + b"\xff\xfe\0 \t\r\n"


def is_fight(path: Path) -> bool:
    return _opening(path).startswith(OPENING)


def read_file(path: Path, scope: Scope) -> Parcel:
    if is_fight(path):
        return Parcel("fight", veterans=campaign.read(path, scope.game))
    text = read_text(path, limits.CHAT_LOG_BYTES if _opening(path).startswith(b"<") else limits.SHEET_BYTES)
    with blaming(str(path), scope.words):
        return replace(read_paste(text, scope), stem=path.stem)


def read_paste(text: str, scope: Scope) -> Parcel:
    format = format_of(text)
    if len(text) > (limit := limits.CHAT_LOG_BYTES if format == "log" else limits.SHEET_BYTES):
        raise Refusal("sheets.too-long", limit=limit)
    if format is None:
        raise Refusal("sheets.unknown-format" if text.strip() else "sheets.empty")
    text = unfenced(plain_lines(text))
    if format == "log":
        from teban_engine.sheets import chatlog  # html's table of entities is slow to import

        return chatlog.read(text, scope)
    if format == "toml":
        drafts = native.read(parse_toml(text), scope, library.load)
    elif format == "ccfolia":
        drafts = [_from_piece(piece, scope) for piece in ccfolia.read(text)]
    else:
        drafts = [_from_piece(hokanjo.read(text) if format == "hokanjo" else palette.read(text), scope)]
    blank = [place for place, draft in enumerate(drafts, 1) if not (draft.name or draft.values or draft.weapons)]
    if len(blank) == len(drafts):
        raise Refusal("sheets.empty")
    if blank:
        raise Refusal("sheets.one-blank", place=blank[0])
    return Parcel(format, drafts=drafts)


def _opening(path: Path) -> bytes:
    return read_bytes(path, _OPENING_BYTES).lstrip(_BEFORE_THE_TEXT)


def _from_piece(piece: Piece, scope: Scope) -> Draft:
    exchange = exchange_of(scope.game)
    extra = next(iter(native.read(piece.extra, scope, library.load)), Draft())
    if not piece.extra and not exchange.claims(piece, scope.words):
        for other in other_games(scope):
            if exchange_of(other.game).claims(piece, other.words):
                raise Refusal("sheets.other-game", rules=other.game.id, fight=scope.game.id)
    draft = exchange.read_piece(piece, scope)
    return replace(
        extra,
        name=piece.name and Name().read(piece.name, scope, "name"),
        values=extra.values | draft.values,
        weapons=extra.weapons | draft.weapons,
        missing=draft.missing,
        unread=[] if piece.extra else [*piece.unread, *draft.unread],
        slips={} if piece.extra else draft.slips,
    )
