"""What a roll's label and a character's name come to, however a tool or a player has dressed them up."""

import re

from teban_engine import limits
from teban_engine.wording.typed import fold, narrow

_OPEN, _INSIDE, _CLOSE = r"[【〈《<\[]", r"[^【〈《<\[】〉》>\]]", r"[】〉》>\]]"
_OUTERMOST = re.compile(f"{_OPEN}({_INSIDE}*){_CLOSE}")
_NESTED = re.compile(f"{_OPEN}({_INSIDE}++){_OPEN}({_INSIDE}*+){_CLOSE}{_CLOSE}")
_QUOTED = re.compile(r"[「『]([^「『」』]*)[」』]")
_WITH_FIELD = re.compile(r"([^「『:()]++)(?:[「『]([^「『」』]*+)[」』]|:([^:()]++))")
_A_SENTENCE = re.compile(r"[ぁ-ゖ\s]\s*[「『]")

_KANA_READING = re.compile(r"(?:\s[(（][ぁ-ヿｦ-ﾟ\s=＝-]*+|(?<=[一-鿿])[(（][ぁ-ゖー\s-]{3,}+)[)）]$")
_ANY_READING = re.compile(r"(?<=.)[(（][^()（）一-鿿]*+[)）]$")


def label_in(comment: str) -> str:
    """What a roll's comment says that it is for. 【武道「柔」】 and 武道：柔 are both 武道(柔)."""
    label = _NESTED.sub(r"【\1(\2)】", narrow(comment).strip())
    if outermost := _OUTERMOST.search(label):
        label = outermost[1].strip()
    elif _A_SENTENCE.search(label) and (quoted := _QUOTED.search(label)):
        return quoted[1].strip()
    if parts := _WITH_FIELD.fullmatch(label):
        return f"{parts[1].strip()}({(parts[2] or parts[3] or '').strip()})"
    quoted = _QUOTED.search(label)
    return quoted[1].strip() if quoted and not (outermost and quoted.start()) else label


def without_reading(name: str, *, in_any_script: bool = False) -> str:
    """見本 花子 (みほん はなこ) is 見本 花子. Some tools always add a reading, and it may be in Latin letters."""
    name = name[: limits.LINE_LENGTH].strip()
    return (_ANY_READING if in_any_script else _KANA_READING).sub("", name).strip()


def for_comparing(name: str) -> str:
    return "".join(fold(name).split())
