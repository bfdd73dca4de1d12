"""A sheet as online tools hold one: labels and text, which mean nothing until a game reads them."""

from msgspec import Struct


class Status(Struct):
    label: str
    value: str
    max: str = ""


class Arm(Struct):
    """A row of a weapon table."""

    name: str
    chance: str = ""
    damage: str = ""
    range: str = ""
    figures: dict[str, str] = {}


class Piece(Struct):
    name: str = ""
    initiative: str = ""
    status: list[Status] = []
    params: list[tuple[str, str]] = []
    palette: list[str] = []
    arms: list[Arm] = []
    unread: list[str] = []
    extra: dict[str, object] = {}  # teban's own keys, for what a piece cannot carry
