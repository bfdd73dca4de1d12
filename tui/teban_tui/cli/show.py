"""`teban show`: the state, now or after a step."""

from argparse import ArgumentParser, Namespace

from teban_engine.replay.timeline import Timeline
from teban_engine.views.as_json import as_json
from teban_engine.wording.lexicon import Lexicon
from teban_engine.wording.message import Refusal
from teban_tui import plain
from teban_tui.cli import options


def configure(parser: ArgumentParser, words: Lexicon) -> None:
    options.add_fight(parser, words)
    parser.add_argument("--at", type=int, metavar="STEP", help=words.text("cli.at"))
    options.add_json(parser, words)


def run(args: Namespace, words: Lexicon) -> int:
    session = options.open_session(args, words)
    view = session.view()
    if args.at is not None:
        if not 0 <= args.at <= view.step:
            raise Refusal("cli.no-such-step", step=args.at, last=view.step)
        view = Timeline(session).view(args.at)
    if args.json:
        options.print_json(as_json(view))
    else:
        print(*plain.state(view), sep="\n")
    return 0
