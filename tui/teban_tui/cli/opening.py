"""Opening the fight that the arguments name."""

from argparse import Namespace

from teban_engine.files.folders import fight_path
from teban_engine.session.session import Session
from teban_engine.wording.lexicon import Lexicon


def open_session(args: Namespace, words: Lexicon) -> Session:
    given = vars(args)
    return Session.open(
        fight_path(args.fight), words, rules=given.get("rules"), seat=given.get("seat"), seed=given.get("seed")
    )
