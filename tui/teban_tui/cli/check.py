"""`teban check`: verify every line of a fight."""

import sys
from argparse import ArgumentParser, Namespace

from teban_engine.folders import fight_path
from teban_engine.journal.repair import inspect, save_intact
from teban_engine.wording.lexicon import Lexicon
from teban_tui.cli import options


def configure(parser: ArgumentParser, words: Lexicon) -> None:
    options.add_fight(parser, words, seated=False)
    parser.add_argument("--repair", action="store_true", help=words.text("cli.repair"))


def run(args: Namespace, words: Lexicon) -> int:
    history, damage = inspect(fight_path(args.fight))
    steps = history.input(history.head).step
    if damage and not args.repair:
        raise damage
    if history.file.torn:
        print(words.text("cli.torn"), file=sys.stderr)
    if damage or (args.repair and history.file.torn):
        print(words.text("cli.repaired", steps=steps, path=str(save_intact(history))))
    else:
        print(words.text("cli.intact", steps=steps, path=str(history.file.path)))
    return 0
