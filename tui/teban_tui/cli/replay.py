"""`teban replay`: step through a fight without changing it."""

from argparse import ArgumentParser, Namespace

from teban_engine.wording.lexicon import Lexicon
from teban_tui.cli import options
from teban_tui.cli.opening import open_session
from teban_tui.launch import launch


def configure(parser: ArgumentParser, words: Lexicon) -> None:
    options.add_fight(parser, words)


def run(args: Namespace, words: Lexicon) -> int:
    return launch(words, open_session(args, words), replay=True)
