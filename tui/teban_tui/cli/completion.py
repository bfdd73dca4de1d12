"""`teban completion`: a script that teaches a shell teban's subcommands and options."""

from argparse import ArgumentParser, Namespace

import shtab

from teban_engine.wording.lexicon import Lexicon
from teban_tui.cli import build_parser


def configure(parser: ArgumentParser, words: Lexicon) -> None:
    parser.add_argument("shell", choices=shtab.SUPPORTED_SHELLS, help=words.text("cli.shell"))


def run(args: Namespace, words: Lexicon) -> int:
    print(shtab.complete(build_parser(words), args.shell))
    return 0
