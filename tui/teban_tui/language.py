"""Which language the interface speaks."""

import locale
import os
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from teban_engine.wording.lexicon import LANGUAGES, Lexicon
from teban_tui.environment import is_hosted


def language_of(arguments: Sequence[str]) -> str:
    """`--lang`, which is needed before the arguments are parsed so that their help is in it, or else the locale's."""
    for option, value in pairwise(word for argument in arguments for word in argument.split("=", 1)):
        if option == "--lang" and value in LANGUAGES:
            return value
    chosen = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), locale.getlocale()[0] or "")
    return "ja" if chosen.lower().startswith("ja") else "en"


def ui_words(language: str) -> Lexicon:
    return Lexicon(language, for_guest=is_hosted()).including(Path(__file__).parent)
