"""The SSH server. All that it offers is a seat."""

import asyncio
import os
import signal
import socket
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import asyncssh

from teban_engine.wording.lexicon import Lexicon
from teban_engine.wording.message import Refusal
from teban_tui.host import seats
from teban_tui.host.access_control import AccessControl, Guest
from teban_tui.host.invitations import changing_guest_list
from teban_tui.host.keys import host_key
from teban_tui.host.terminal import run_on_terminal

_WATCH_SECONDS = 0.1
# What a seat that is cut short has no chance to send: mouse, focus, size and paste reports off, and the usual screen.
_RESTORE = b"\x1b[?1000;1003;1004;1006;1015;1016;2004;2026;2048l\x1b[?7;25h\x1b[0m\x1b[?1049l"


async def serve(fight: Path, address: str, port: int, words: Lexicon, report: Callable[[str], None]) -> None:
    """Until interrupted."""
    access, key, stopping = AccessControl(fight, words, report), host_key(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, stopping.set)
    listener = await _listen(access, key, address, port)
    with changing_guest_list(fight) as guests:
        guests.address = socket.gethostname() if address in ("0.0.0.0", "::") else address
        guests.port = listener.get_port()
    access.tell("host.listening", path=str(fight), address=address, port=str(guests.port))
    report(guests.ssh_line)
    access.tell("host.fingerprint", fingerprint=key.get_fingerprint())
    while not stopping.is_set():
        access.dismiss_the_uninvited()
        await asyncio.sleep(_WATCH_SECONDS)
    listener.close()
    while access.inside:
        for guest in access.inside:
            guest.dismiss("host.closing")
        await asyncio.sleep(_WATCH_SECONDS)


async def _listen(access: AccessControl, key: asyncssh.SSHKey, address: str, port: int) -> asyncssh.SSHAcceptor:
    try:
        return await asyncssh.listen(
            address,
            port,
            server_factory=partial(Guest, access),
            process_factory=partial(_attend, access),
            server_host_keys=[key],
            accept_env=seats.FROM_THE_CLIENT,
            encoding=None,
            line_editor=False,
            agent_forwarding=False,
            kbdint_auth=False,
            gss_host=None,
            login_timeout=60,
            max_auth_tries=12,  # Each key that a client's agent offers is a try.
            max_startups=64,
            per_source_max_startups=16,
            max_sessions=1,
            keepalive_interval=15,
            keepalive_count_max=3,
        )
    except (OSError, UnicodeError) as error:
        number = getattr(error, "errno", None) or 0
        reason = os.strerror(number) if number > 0 else str(error)
        raise Refusal("host.cannot-listen", address=address, port=port, reason=reason) from None


async def _attend(access: AccessControl, ssh: asyncssh.SSHServerProcess[bytes]) -> None:
    language = seats.language_for(ssh.get_extra_info("username"), ssh.env, access.words.language)
    try:
        status = await _seat(access, ssh, language)
    except Refusal as refusal:
        status = 1
        with suppress(OSError):  # They may have gone already.
            ssh.stdout.write(f"{access.words.speaking(language).to_a_guest().say(refusal.message)}\r\n".encode())
    ssh.exit(status)


async def _seat(access: AccessControl, ssh: asyncssh.SSHServerProcess[bytes], language: str) -> int:
    guest = ssh.channel.get_connection().get_owner()
    if not isinstance(guest, Guest) or guest not in access.inside or guest.dismissal.done():
        raise Refusal("host.revoked-you")
    if ssh.command is not None or ssh.subsystem is not None or ssh.term_type is None:
        raise Refusal("host.only-a-seat")
    command = await asyncio.to_thread(seats.command_for, access.fight, access.inside[guest], language)
    playing = asyncio.create_task(run_on_terminal(command, seats.environment_for(ssh.term_type, ssh.env), ssh))
    gone = asyncio.create_task(ssh.wait_closed())
    await asyncio.wait((playing, gone, guest.dismissal), return_when=asyncio.FIRST_COMPLETED)
    playing.cancel()
    (status,) = await asyncio.gather(playing, return_exceptions=True)
    if isinstance(status, int) and status >= 0:
        return status
    with suppress(OSError):
        ssh.stdout.write(_RESTORE)
    raise Refusal(guest.dismissal.result() if guest.dismissal.done() else "host.seat-stopped")
