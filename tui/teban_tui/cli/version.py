"""`teban --version`."""

from argparse import Namespace
from importlib.metadata import version

from teban_engine.wording.lexicon import Lexicon


def run(args: Namespace, words: Lexicon) -> int:
    print("teban", version("teban"))
    return 0
