"""The lines of a saved fight. docs/save-format.md describes them."""

import msgspec
from msgspec import Raw, Struct

from teban_engine.fight.play import Progress
from teban_engine.wording.message import Mention

FORMAT = 1


class Header(Struct):
    teban: int  # the format version
    rules: str
    created: int


class Input(Progress, kw_only=True, tag_field="is", tag="input"):
    """An accepted line and what it did. Inputs form a tree, in which undo and redo move the head."""

    step: int
    public_step: int  # counts only the inputs that players noticed
    parent: int  # the line of the input before it; 0 is the header
    time: int
    line: str
    verb: str
    round: int = 0
    seat: Mention | None = None  # the player who gave it, if not the GM
    action: int = 0  # the line that opened the action which this continues
    secret: bool = False
    pasted: str = ""
    checkpoint: Raw = Raw()  # now and then, the state after it, so that opening need not fold the whole fight


class Undo(Struct, omit_defaults=True, tag_field="is", tag="undo"):
    head: int
    undone: int
    earlier: int  # the line of the undo to be redone after this one, or 0
    time: int
    seat: Mention | None = None


class Redo(Struct, omit_defaults=True, tag_field="is", tag="redo"):
    head: int
    earlier: int
    time: int


Line = Input | Undo | Redo

encode = msgspec.json.Encoder().encode
decode_line = msgspec.json.Decoder(Line).decode
