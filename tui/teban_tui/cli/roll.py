"""`teban roll`: one dice command."""

import re
from argparse import ArgumentParser, Namespace

import msgspec

from teban_engine.dice.chat import in_words, roll_line, roll_with_faces
from teban_engine.dice.throw import random_die, split_faces
from teban_engine.wording.lexicon import Lexicon
from teban_engine.wording.typed import printable


def configure(parser: ArgumentParser, words: Lexicon) -> None:
    parser._negative_number_matcher = re.compile(r"-[\d(]")  # Or -1D4+3 would be taken for an option.
    parser.add_argument("expression", metavar="EXPR", nargs="+", help=words.text("cli.expression"))
    parser.add_argument("--dice", metavar="FACES", help=words.text("cli.dice"))
    parser.add_argument("--json", action="store_true", help=words.text("cli.json"))


def run(args: Namespace, words: Lexicon) -> int:
    line = printable(" ".join(args.expression))
    result, _ = roll_line(line, random_die()) if args.dice is None else roll_with_faces(line, split_faces(args.dice))
    result.text = in_words(result.text, words)
    print(msgspec.json.encode(result).decode() if args.json else result.text)
    return 0
