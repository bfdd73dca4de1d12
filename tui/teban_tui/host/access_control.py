"""Letting people in: a key or a passphrase decides the seat, whatever the user name."""

import asyncio
from collections.abc import Callable
from pathlib import Path

import asyncssh

from teban_engine.wording.lexicon import Lexicon
from teban_engine.wording.message import Refusal
from teban_tui.host.attempts import Attempts
from teban_tui.host.invitations import GuestList, Invitation, guest_list
from teban_tui.host.passphrases import hashed

MOST_GUESTS = 32
MOST_GUESTS_PER_INVITATION = 8


class AccessControl:
    def __init__(self, fight: Path, words: Lexicon, report: Callable[[str], None]) -> None:
        self.fight, self.words = fight, words
        self.attempts = Attempts()
        self.inside: dict[Guest, Invitation] = {}
        self._report = report

    def guest_list(self) -> GuestList:
        """As it is now. One that cannot be read admits nobody."""
        try:
            return guest_list(self.fight)
        except Refusal:
            return GuestList()

    def has_room_for(self, invitation: Invitation) -> bool:
        used = list(self.inside.values())
        return len(used) < MOST_GUESTS and used.count(invitation) < MOST_GUESTS_PER_INVITATION

    def dismiss_the_uninvited(self) -> None:
        invited = self.guest_list().invitations if self.inside else []
        for guest, invitation in self.inside.items():
            if invitation not in invited:
                guest.dismiss("host.revoked-you")

    def tell(self, key: str, /, **facts: str) -> None:
        self._report(self.words.text(key, **facts))


class Guest(asyncssh.SSHServer):
    """One connection. What is not allowed here, such as forwarding, asyncssh refuses."""

    def __init__(self, access: AccessControl) -> None:
        self._access = access
        self._claim: Invitation | None = None
        self.dismissal: asyncio.Future[str] = asyncio.get_running_loop().create_future()

    def dismiss(self, key: str) -> None:
        """A seat has a moment to say why, and then the connection is cut whether or not it has one."""
        if not self.dismissal.done():
            self.dismissal.set_result(key)
            asyncio.get_running_loop().call_later(1, self._connection.abort)

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        self._address: str = conn.get_extra_info("peername", ("",))[0]

    def connection_lost(self, exc: Exception | None) -> None:
        if invitation := self._access.inside.pop(self, None):
            self._access.tell("host.left", name=invitation.name)

    def public_key_auth_supported(self) -> bool:
        return True

    def password_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Also asked of keys that are only offered. The claim that counts is the last, which asyncssh has proved."""
        self._claim = self._access.guest_list().with_key(key.get_fingerprint())
        return self._claim is not None

    async def validate_password(self, username: str, password: str) -> bool:
        access = self._access
        if not access.attempts.begin(self._address):
            self._turn_away("host.too-many-failures")
            return False
        guests = access.guest_list()
        self._claim = guests.with_passphrase(await asyncio.to_thread(hashed, password, guests.salt))
        if self._claim is None:
            access.tell("host.failed", address=self._address)
            return False
        access.attempts.succeeded(self._address)
        return True

    def auth_completed(self) -> None:
        if self._claim is None or not self._access.has_room_for(self._claim):
            self._turn_away("host.full")
            return
        self._access.inside[self] = self._claim
        self._access.tell("host.came", name=self._claim.name, address=self._address)

    def _turn_away(self, key: str) -> None:
        reason = self._access.words.speaking("en").text(key)  # OpenSSH prints anything but ASCII as escapes.
        self._connection.disconnect(asyncssh.DISC_BY_APPLICATION, reason)
