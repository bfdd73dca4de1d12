"""The text that キャラクター保管所 writes. Its memo and its ■簡易用■ summary are passed over: the tables win."""

import re

from teban_engine.fight.cast import check_entries
from teban_engine.sheets.piece import Arm, Piece, Status
from teban_engine.wording.message import Refusal
from teban_engine.wording.typed import narrow

_COLUMNS = ("STR", "CON", "POW", "DEX", "APP", "SIZ", "INT", "EDU", "HP", "MP")
_CHARACTERISTICS = 8
_FIGURES = ("attacks", "capacity", "durability")
_SKILL = re.compile(r"《([^《》\n]+)》[ \t]*+([^\s%《●]*+)")


def read(text: str) -> Piece:
    name = re.search(r"^キャラクター名[:：](.*)", text, re.MULTILINE)
    head, *parts = re.split(r"^■(\w+)■", narrow(text), flags=re.MULTILINE)
    sections = dict(reversed([*zip(parts[::2], parts[1::2], strict=True)]))  # the first of each name
    piece = Piece(name[1].strip() if name else "")
    _read_characteristics(piece, sections.get("能力値", head))
    for skill, chance in _SKILL.findall(sections.get("技能", "")):
        if chance:
            piece.palette.append(f"CCB<={chance} 【{skill}】")
    if not piece.palette:
        raise Refusal("sheets.lacks-part", part="■技能■")
    _read_combat(piece, sections.get("戦闘", ""))
    return piece


def _read_characteristics(piece: Piece, section: str) -> None:
    rows = [line.split() for line in section.splitlines()]
    if section.strip() and not re.search(r"\b(?:POW|SAN)\b", section, re.IGNORECASE):
        raise Refusal("sheets.unknown-game")
    columns = next(([cell.upper() for cell in row] for row in rows if "POW" in map(str.upper, row)), _COLUMNS)
    totals = next((row[1:] for row in rows if row[:1] == ["=合計="]), [])
    if len(totals) not in (len(columns), _CHARACTERISTICS):
        raise Refusal("sheets.lacks-part", part="=合計=")
    total = dict(zip(columns, totals, strict=False))
    for label, now in re.findall(r"^(HP|MP|SAN):[ \t]*+(\d*)", section.upper(), re.MULTILINE):
        most = total.pop(label, "")
        if now or most:
            piece.status.append(Status(label, now or most, most))
    piece.params += total.items()


def _read_combat(piece: Piece, section: str) -> None:
    for line in section.splitlines():
        cells = re.split(r"(?:^|\s)/(?:\s|$)", line)[0].split()
        if match := re.match(r"(ダメージボーナス|ビルド):(.*)", line):
            piece.params.append((match[1], match[2].strip()))
        elif cells and cells[0] != "名称":
            piece.arms.append(_arm(cells, piece))
            check_entries(len(piece.arms))


def _arm(cells: list[str], piece: Piece) -> Arm:
    """An empty cell leaves no mark, so the row is found from its damage, and the rest counts only if it is whole."""
    at = next((n for n, cell in enumerate(cells) if n and re.match(r"\d*[dD]\d", cell)), len(cells))
    name, (damage, *rest) = cells[:at], cells[at:] or [""]
    chance = name.pop().rstrip("%") if len(name) > 1 and re.fullmatch(r"\d+%?", name[-1]) else ""
    arm = Arm(" ".join(name), chance, damage, rest[0] if rest else "")
    no_magazine = arm.is_touch and len(rest) == len(_FIGURES)
    names = [figure for figure in _FIGURES if not (no_magazine and figure == "capacity")]
    if len(rest) == 1 + len(names):
        figures = zip(names, (cell.rstrip("回発") for cell in rest[1:]), strict=True)
        arm.figures = {key: cell for key, cell in figures if re.search("[1-9]", cell)}
    elif rest[1:]:
        piece.unread.append(" ".join((arm.name, *rest)))
    return arm
