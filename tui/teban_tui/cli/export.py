"""`teban export`: the story of a fight."""

import sys
from argparse import ArgumentParser, Namespace
from importlib import import_module

from teban_engine.views.timeline import Timeline
from teban_engine.wording.lexicon import Lexicon
from teban_tui.cli import options
from teban_tui.export import FORMATS


def configure(parser: ArgumentParser, words: Lexicon) -> None:
    options.add_fight(parser, words)
    parser.add_argument("--format", choices=FORMATS, default="md", type=str.lower, help=words.text("export.format"))


def run(args: Namespace, words: Lexicon) -> int:
    timeline = Timeline(options.open_session(args, words))
    sys.stdout.writelines(f"{line}\n" for line in import_module(FORMATS[args.format]).lines(timeline))
    return 0
