"""`teban invite`: give somebody a seat, or take it back.

Standard output holds just what is to be sent: the `ssh` line, and then `Passphrase: …` unless a key was given.
"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from teban_engine.fight.seat import GM, Seat
from teban_engine.session.seating import seat_called
from teban_engine.session.session import Session
from teban_engine.wording.lexicon import Lexicon
from teban_engine.wording.message import Refusal
from teban_engine.wording.typed import fold
from teban_tui.cli import options
from teban_tui.cli.opening import open_session
from teban_tui.host.invitations import Invitation, changing_guest_list
from teban_tui.host.passphrases import hashed, new_passphrase


def configure(parser: ArgumentParser, words: Lexicon) -> None:
    options.add_fight(parser, words, seated=False)
    parser.add_argument("name", metavar="NAME", help=words.text("host.name"))
    parser.add_argument("--key", type=Path, metavar="FILE", help=words.text("host.key"))
    parser.add_argument("--revoke", action="store_true", help=words.text("host.revoke"))


def run(args: Namespace, words: Lexicon) -> int:
    session, key = open_session(args, words), ""
    if args.key:
        from teban_tui.host.keys import fingerprint_in  # It is slow to import.

        key = fingerprint_in(args.key)
    (_revoke if args.revoke else _invite)(session, args.name, key)
    return 0


def _invite(session: Session, name: str, key: str) -> None:
    seat, words = _seat(session, name), session.words
    name = session.view().name(seat.who) if seat.who else seat.role
    passphrase = "" if key else new_passphrase()
    with changing_guest_list(session.history.file.path) as guests:
        secret = passphrase and hashed(passphrase, guests.salt)
        new = Invitation.to(session.history, seat, name, key=key, passphrase=secret)
        kept = [old for old in guests.invitations if not new.supersedes(old)]
        replaces = kept != guests.invitations
        guests.invitations = [*kept, new]
    print(words.text("host.invited-again" if replaces else "host.invited", name=name), file=sys.stderr)
    print(guests.ssh_line)
    if passphrase:
        print(f"Passphrase: {passphrase}")


def _revoke(session: Session, name: str, key: str) -> None:
    with changing_guest_list(session.history.file.path) as guests:
        meant = [old for old in _invitations_called(session, name, guests.invitations) if key in ("", old.key)]
        if not meant:
            raise Refusal("host.not-invited", name=name)
        guests.invitations = [old for old in guests.invitations if old not in meant]
    print(session.words.text("host.revoked", name=name))


def _invitations_called(session: Session, name: str, invitations: list[Invitation]) -> list[Invitation]:
    """By the name that the character has now, or else, as when they have left the fight, the one they had."""
    named = [old for old in invitations if fold(old.name) == fold(name)]
    if named and not session.scope().named(name):
        return named
    seat = _seat(session, name)
    return [old for old in invitations if old.seat == seat] or named


def _seat(session: Session, name: str) -> Seat:
    if fold(name) != GM.role:
        return seat_called(name, session.history, session.now.state, session.words)
    if namesake := session.scope().named(name):
        raise Refusal("host.called-gm", name=namesake.name, handle=namesake.handle)
    return GM
