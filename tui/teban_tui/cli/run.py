"""`teban run`: command lines from standard input."""

import sys
from argparse import ArgumentParser, Namespace
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from typing import BinaryIO

from teban_engine import limits
from teban_engine.files.text import decode
from teban_engine.session.session import Session, for_rolls, never
from teban_engine.views.as_json import as_json
from teban_engine.views.story import Storyteller, spelt_out
from teban_engine.wording.lexicon import Lexicon
from teban_engine.wording.message import Refusal
from teban_tui import plain
from teban_tui.cli import options
from teban_tui.cli.opening import open_session

_LONGEST = limits.LINE_LENGTH * 4  # This is in bytes.


def configure(parser: ArgumentParser, words: Lexicon) -> None:
    options.add_fight(parser, words, creates=True)
    options.add_seed(parser, words)
    parser.add_argument("--typed", action="store_true", help=words.text("cli.typed"))
    options.add_json(parser, words)


def run(args: Namespace, words: Lexicon) -> int:
    session, status = open_session(args, words), 0
    for number, raw in enumerate(_lines(sys.stdin.buffer), 1):
        try:
            line = _decode(raw)
            if line and not line.startswith(("#", "＃")):
                _play(session, line, args)
        except Refusal as refusal:
            error = session.words.say(refusal.message)
            if not args.json:
                raise Refusal("cli.refused-line", number=number, error=error) from None
            options.print_json({"ok": False, "error": error})
            status = 1
    return status


def _play(session: Session, line: str, args: Namespace) -> None:
    lines_before, now = len(session.history.file.lines), session.now
    report, warning = session.submit(line, for_rolls if args.typed else never)
    if args.json:
        reply = {"ok": True, "state": as_json(session.view())}
        reply |= {"result": report.data} if report else {}
        options.print_json(reply | ({"warning": session.words.say(warning)} if warning else {}))
        return
    if report:
        print(report.text, flush=True)
        return
    is_new = session.now.number >= lines_before
    told = _what_happened(session) if is_new else [session.words.text("cli.now-at", step=session.view().step)]
    if session.latest_talk >= lines_before:
        told = [*(() if session.now is now else told), *_latest_talk(session)]
    told += [session.words.say(warning)] if warning else []
    for text in (*told, *plain.alerts(session.view()), *plain.waiting(session.view())):
        print(text)
    sys.stdout.flush()


def _what_happened(session: Session) -> list[str]:
    sentences = Storyteller(session.game, session.seat, session.words).sentences(session.now.input.events)
    return ["  " * bool(sentence.roll) + spelt_out(sentence, session.words) for sentence in sentences]


def _latest_talk(session: Session) -> list[str]:
    teller = Storyteller(session.game, session.seat, session.words)
    _, talk = next(session.history.talk_back_from(session.latest_talk))
    return [sentence.text for sentence in teller.sentences(teller.heard(talk))]


def _lines(stream: BinaryIO) -> Iterator[bytes]:
    """Each as it arrives, and never more of one than is needed to know that it is too long."""
    while line := stream.readline(_LONGEST + 1):
        if line.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):  # Its lines cannot be told apart before it is decoded.
            yield from _utf16_lines(line + stream.read(limits.CHAT_LOG_BYTES))
            return
        yield from line.splitlines() if len(line) <= _LONGEST else [line]
        while not line.endswith(b"\n") and (line := stream.readline(_LONGEST)):
            pass


def _utf16_lines(script: bytes) -> list[bytes]:
    if len(script) > limits.CHAT_LOG_BYTES:
        raise Refusal("file-too-large", path="stdin", limit=limits.CHAT_LOG_BYTES)
    return decode(script, "stdin").encode().splitlines()


def _decode(raw: bytes) -> str:
    if len(raw) > _LONGEST:
        raise Refusal("line-too-long", limit=limits.LINE_LENGTH)
    try:
        return raw.decode("utf-8-sig").strip()
    except UnicodeDecodeError:
        return decode(raw, "stdin").strip()
