"""Arguments that several subcommands share."""

from argparse import ArgumentParser, ArgumentTypeError
from functools import partial

import msgspec

from teban_engine.games.registry import game_called
from teban_engine.wording.lexicon import Lexicon
from teban_engine.wording.message import Refusal


def add_fight(parser: ArgumentParser, words: Lexicon, *, seated: bool = True, creates: bool = False) -> None:
    fight = parser.add_argument("fight", metavar="FIGHT", help=words.text("cli.fight"))
    vars(fight)["complete"] = dict.fromkeys(("bash", "zsh"), "_teban_fights")  # `completion.py` defines it.
    if creates:
        parser.add_argument("--rules", metavar="GAME", type=partial(game_id, words), help=words.text("cli.rules"))
    if seated:
        parser.add_argument("--as", dest="seat", metavar="NAME", help=words.text("cli.as"))


def game_id(words: Lexicon, text: str) -> str:
    """Listing every game for `choices` would mean searching the installed packages at each start."""
    try:
        return game_called(text.lower()).id
    except Refusal as refusal:
        raise ArgumentTypeError(words.say(refusal.message)) from None


def add_json(parser: ArgumentParser, words: Lexicon) -> None:
    parser.add_argument("--json", action="store_true", help=words.text("cli.json"))


def add_seed(parser: ArgumentParser, words: Lexicon) -> None:
    parser.add_argument("--seed", type=int, metavar="N", help=words.text("cli.seed"))


def print_json(value: object) -> None:
    print(msgspec.json.encode(value).decode(), flush=True)
