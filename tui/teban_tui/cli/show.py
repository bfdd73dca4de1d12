"""`teban show`: the state, now or after a step."""

from argparse import ArgumentParser, Namespace

from teban_engine.fight.seat import GM
from teban_engine.files.folders import fight_path
from teban_engine.journal.history import History
from teban_engine.session.seating import seat_called
from teban_engine.views.as_json import as_json
from teban_engine.views.fight import View
from teban_engine.wording.lexicon import Lexicon
from teban_engine.wording.message import Refusal
from teban_tui import plain
from teban_tui.cli import options


def configure(parser: ArgumentParser, words: Lexicon) -> None:
    options.add_fight(parser, words)
    parser.add_argument("--at", type=int, metavar="STEP", help=words.text("cli.at"))
    options.add_json(parser, words)


def run(args: Namespace, words: Lexicon) -> int:
    history = History.open(fight_path(args.fight))
    now, words = history.moment(history.head), words.including(history.game.folder)
    seat = GM if args.seat is None else seat_called(args.seat, history, now.state, words)
    view = View.of(history.game, now, seat, words)
    if args.at is not None:
        if not 0 <= args.at <= view.step:
            raise Refusal("cli.no-such-step", step=args.at, last=view.step)
        from teban_engine.replay.timeline import Timeline  # It brings in every command, and the present needs none.
        from teban_engine.session.session import Session

        view = Timeline(Session(history, words, seat)).view(args.at)
    if args.json:
        options.print_json(as_json(view))
    else:
        print(*plain.state(view), sep="\n")
    return 0
