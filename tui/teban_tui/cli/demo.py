"""`teban demo`: a prepared fight in a fresh file."""

from argparse import ArgumentParser, Namespace

from teban_engine.demo import open_demo
from teban_engine.rules import GAMES
from teban_engine.wording.lexicon import Lexicon
from teban_tui.cli import options
from teban_tui.launch import launch, require_terminal


def configure(parser: ArgumentParser, words: Lexicon) -> None:
    parser.add_argument(
        "rules", nargs="?", default=GAMES[0], choices=GAMES, type=str.lower, help=words.text("cli.rules")
    )
    options.add_seed(parser, words)


def run(args: Namespace, words: Lexicon) -> int:
    require_terminal()  # before there is a file to leave behind
    return launch(words, open_demo(args.rules, words, seed=args.seed))
