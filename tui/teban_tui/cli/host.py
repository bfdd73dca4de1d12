"""`teban host`: seats at a fight over SSH."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import suppress
from functools import partial

from teban_engine.wording.lexicon import Lexicon
from teban_engine.wording.message import Refusal
from teban_engine.wording.typed import whole_number
from teban_tui.cli import options
from teban_tui.cli.opening import open_session
from teban_tui.host.invitations import LOOPBACK, PORT


def configure(parser: ArgumentParser, words: Lexicon) -> None:
    options.add_fight(parser, words, seated=False)
    parser.add_argument("--listen", default=LOOPBACK, metavar="ADDR", help=words.text("host.listen", address=LOOPBACK))
    parser.add_argument(
        "--port", default=PORT, type=partial(_port, words), metavar="N", help=words.text("host.port", port=PORT)
    )


def run(args: Namespace, words: Lexicon) -> int:
    if sys.platform == "win32":
        raise Refusal("host.needs-unix")
    fight = open_session(args, words).history.file.path.resolve()

    import asyncio

    from teban_tui.host.server import serve

    asyncio.run(serve(fight, args.listen or LOOPBACK, args.port, words, _report))
    return 0


def _report(line: str) -> None:
    with suppress(OSError):  # The table plays on when nobody is reading.
        print(line, flush=True)


def _port(words: Lexicon, text: str) -> int:
    port = whole_number(text)
    if port is None or not 0 <= port < 2**16:
        raise ArgumentTypeError(words.text("host.bad-port", text=text))
    return port
