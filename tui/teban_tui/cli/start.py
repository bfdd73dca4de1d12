"""`teban` alone: the start screen."""

from argparse import Namespace

from teban_engine.wording.lexicon import Lexicon
from teban_tui.launch import launch


def run(args: Namespace, words: Lexicon) -> int:
    return launch(words)
