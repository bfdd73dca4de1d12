"""CCFOLIA's pieces, as いあきゃら, キャラッシュ and Charaeno put them on the clipboard."""

import msgspec
from msgspec import Struct

from teban_engine import limits
from teban_engine.files.text import parse_json
from teban_engine.games.piece import Piece, Status
from teban_engine.sheets.labels import without_reading
from teban_engine.sheets.palette import with_palette
from teban_engine.sheets.values import as_typed
from teban_engine.wording.message import Refusal
from teban_engine.wording.typed import fold, whole_number

_Scalar = int | float | str | None


class _Entry(Struct):
    label: _Scalar = None
    value: _Scalar = None
    max: _Scalar = None


class _Data(Struct, rename="camel"):
    name: _Scalar = None
    initiative: _Scalar = None
    external_url: str | None = None
    status: list[_Entry] | None = None
    params: list[_Entry] | None = None
    commands: str | None = None


class _Envelope(Struct):
    kind: str
    data: _Data
    teban: dict[str, object] = {}


def read(text: str) -> list[Piece]:
    found = parse_json(text)
    listed = found if isinstance(found, list) else [found]
    if len(listed) > limits.COMBATANTS:
        raise Refusal("too-many-combatants", limit=limits.COMBATANTS)
    if not all(isinstance(each, dict) and fold(_text(each.get("kind"))) == "character" for each in listed):
        raise Refusal("sheets.not-a-piece")
    try:
        return [_piece(msgspec.convert(each, _Envelope)) for each in listed]
    except msgspec.ValidationError as error:
        raise Refusal("sheets.broken", format="CCFOLIA", reason=str(error)) from None


def write(piece: Piece, *, secret: bool) -> str:
    data = {
        "name": piece.name,
        "initiative": whole_number(piece.initiative) or 0,
        "status": [{"label": each.label, "value": int(each.value), "max": int(each.max)} for each in piece.status],
        "params": [{"label": label, "value": value} for label, value in piece.params],
        "commands": "\n".join(piece.palette),
        "secret": secret,
    }
    if piece.link:
        data["externalUrl"] = piece.link
    return msgspec.json.encode({"kind": "character", "data": data, "teban": piece.extra}).decode()


def _piece(envelope: _Envelope) -> Piece:
    data, name = envelope.data, _text(envelope.data.name)[: limits.LINE_LENGTH]
    link = _text(data.external_url)
    piece = Piece(
        name if envelope.teban else without_reading(name, in_any_script="iachara" in link),
        _text(data.initiative),
        link if len(link) <= limits.LINE_LENGTH else "",
        [Status(_text(each.label), _text(each.value), _text(each.max)) for each in data.status or ()],
        [(_text(each.label), _text(each.value)) for each in data.params or ()],
        extra=envelope.teban,
    )
    return with_palette(piece, data.commands or "")


def _text(value: object) -> str:
    return "" if value is None else as_typed(value, "kind")
