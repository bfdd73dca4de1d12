"""Telling formats apart by their content."""

import re
from typing import Literal

from teban_engine.wording.typed import fold

Format = Literal["ccfolia", "log", "hokanjo", "palette", "toml"]

_GLANCE = 50_000  # This many characters are looked at.
_CHECK = r"^[ \t]*s?(?:ccb?(?:\(\d+\))?|1d100)[ \t]*<=[ \t]*[\d({]"
_SIGNS: dict[Format, str] = {
    "ccfolia": r"\A[\s\[]*+\{(?!\w+\})",
    "log": r"\A\s*+<(?:!doctype|html|head|body|p\b)",
    "hokanjo": r"^(?:■能力値■|キャラクター名:|=合計=)",
    "palette": _CHECK,
    "toml": r"^[ \t]*+(?:[^\s=<>#:]++[ \t]*=|\[\[)",
}


def format_of(text: str) -> Format | None:
    glance = _glance(text)
    return next((format for format, sign in _SIGNS.items() if re.search(sign, glance, re.MULTILINE)), None)


def looks_like_sheet(text: str) -> bool:
    """Whether a paste is meant for `import`. A command line, one roll or a remark is not."""
    format, glance = format_of(text), _glance(text)
    if format == "ccfolia":
        return '"kind"' in glance or '"commands"' in glance
    if format == "palette":
        return len(re.findall(_CHECK, glance, re.MULTILINE)) > 1
    if format == "toml":
        return "\n" in glance.strip() and re.search(r'^[ \t"]*+(?:name|名前)"?[ \t]*=', glance, re.M) is not None
    return format is not None


def unfenced(text: str) -> str:
    """Without the ``` lines that a sheet gets in a chat."""
    fenced = re.fullmatch(r"```\w*(.*)```", text.strip(), re.DOTALL)
    return fenced[1] if fenced else text


def _glance(text: str) -> str:
    return fold(unfenced(text)[:_GLANCE]).lstrip("\ufeff").replace("\r", "\n")
