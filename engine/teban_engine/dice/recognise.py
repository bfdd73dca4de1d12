"""Telling a dice command from other text, without the cost of loading the dice bot."""

import re

from teban_engine.wording.typed import fold

_PLAINLY_DICE = (
    r"s?(?:\(*-?[0-9]*d[0-9]|[-+(0-9][-+*/()0-9]*(?:d|b[0-9(]|st)|ccb?(?:$|[<(0-9])|(?:resb?|cbrb?|c)\("
    r"|choice(?:$|[\[(])|(?:x|\*|rep|repeat)[0-9]+$)"
)


def is_plainly_dice(word: str) -> bool:
    return re.match(_PLAINLY_DICE, fold(word)) is not None
