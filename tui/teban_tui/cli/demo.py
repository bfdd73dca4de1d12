"""`teban demo`: a prepared fight in a fresh file."""

from argparse import ArgumentParser, Namespace
from functools import partial

from teban_engine.games.registry import game_ids
from teban_engine.session.demo import open_demo
from teban_engine.wording.lexicon import Lexicon
from teban_tui.cli import options
from teban_tui.launch import launch, require_terminal


def configure(parser: ArgumentParser, words: Lexicon) -> None:
    parser.add_argument(
        "rules", nargs="?", metavar="GAME", type=partial(options.game_id, words), help=words.text("cli.rules")
    )
    options.add_seed(parser, words)


def run(args: Namespace, words: Lexicon) -> int:
    require_terminal()  # Refusing later would leave a file behind.
    return launch(words, open_demo(args.rules or game_ids()[0], words, seed=args.seed))
