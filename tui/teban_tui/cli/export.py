"""`teban export`: the story of a fight."""

import sys
from argparse import ArgumentParser, Namespace
from importlib import import_module

from teban_engine.fight.seat import GM, SPECTATOR
from teban_engine.files.folders import fight_path, typed_path
from teban_engine.files.output import write_file
from teban_engine.replay.timeline import Timeline
from teban_engine.session.seating import seat_called
from teban_engine.session.session import Session
from teban_engine.wording.lexicon import Lexicon
from teban_engine.wording.typed import fold
from teban_tui.cli import options
from teban_tui.export import FORMATS


def configure(parser: ArgumentParser, words: Lexicon) -> None:
    options.add_fight(parser, words, seated=False)
    parser.add_argument("--as", dest="seat", metavar="NAME", help=words.text("export.as"))
    parser.add_argument("-o", "--output", metavar="FILE", help=words.text("export.output"))
    parser.add_argument("--format", choices=FORMATS, default="md", type=str.lower, help=words.text("export.format"))


def run(args: Namespace, words: Lexicon) -> int:
    """An export is for passing round, so it holds secrets only when they are asked for."""
    session = Session.open(fight_path(args.fight), words)
    name = args.seat or SPECTATOR.role
    if fold(name) != GM.role or session.scope().named(name):
        session.take_seat(seat_called(name, session.history, session.now.state, session.words))
    lines = (f"{line}\n" for line in import_module(FORMATS[args.format]).lines(Timeline(session)))
    if args.output is None:
        sys.stdout.writelines(lines)
    else:
        write_file(typed_path(args.output), lines, overwrite=True)
    return 0
