"""`teban play`: the tracker."""

from argparse import ArgumentParser, Namespace

from teban_engine.files.folders import fight_path
from teban_engine.wording.lexicon import Lexicon
from teban_tui.cli import options
from teban_tui.cli.opening import open_session
from teban_tui.launch import launch, require_terminal


def configure(parser: ArgumentParser, words: Lexicon) -> None:
    options.add_fight(parser, words, creates=True)


def run(args: Namespace, words: Lexicon) -> int:
    require_terminal()  # Refusing later would leave a file behind.
    path = fight_path(args.fight)
    if args.rules is None and args.seat is None and not path.exists():
        return launch(words, new=path)
    return launch(words, open_session(args, words))
