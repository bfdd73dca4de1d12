"""`teban check`: verify every line of a fight."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from teban_engine.files.folders import fight_path
from teban_engine.journal.edits import accept_edits
from teban_engine.journal.errors import Damaged
from teban_engine.journal.repair import inspect, save_intact
from teban_engine.wording.lexicon import Lexicon
from teban_tui.cli import options

_MOST_LISTED = 20


def configure(parser: ArgumentParser, words: Lexicon) -> None:
    options.add_fight(parser, words, seated=False)
    mending = parser.add_mutually_exclusive_group()
    mending.add_argument("--repair", action="store_true", help=words.text("cli.repair"))
    mending.add_argument("--accept-edits", action="store_true", help=words.text("cli.accept-edits"))


def run(args: Namespace, words: Lexicon) -> int:
    path = fight_path(args.fight)
    if args.accept_edits and not _is_intact(path):
        copy, left_out = accept_edits(path)
        print(words.text("cli.repaired", steps=copy.input(copy.head).step, path=str(copy.file.path)))
        if left_out:
            print(words.text("cli.left-out", lines=", ".join(map(str, left_out[:_MOST_LISTED])), count=len(left_out)))
        return 0
    history, damage = inspect(path)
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


def _is_intact(path: Path) -> bool:
    try:
        return inspect(path).damage is None
    except Damaged:
        return False
