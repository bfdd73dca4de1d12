"""A program on a pseudo-terminal of its own, joined to an SSH session."""

import asyncio
import os
import signal
import termios
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress

from asyncssh import BreakReceived, SignalReceived, SSHServerProcess, TerminalSizeChanged

_CHUNK = 1 << 16
_USUAL_SIZE = 80, 24
_LARGEST_SIZE = 1000, 300  # A screen takes memory in proportion.
_LOCAL_MODES = 3  # This is their place in termios's list.


async def run_on_terminal(command: Sequence[str], environment: Mapping[str, str], ssh: SSHServerProcess[bytes]) -> int:
    """Until the program ends. Cancelling kills it, and if the host itself is killed the terminal hangs up on it."""
    with ExitStack() as closing:
        master, slave = os.openpty()
        closing.callback(os.close, master)
        try:
            _prepare(slave)
            _resize(master, *ssh.term_size[:2])
            program = await asyncio.create_subprocess_exec(
                *command, env=environment, stdin=slave, preexec_fn=_take_terminal
            )
        finally:
            os.close(slave)
        os.set_blocking(master, False)
        typing = asyncio.create_task(_pass_keys(ssh, master))
        try:
            await _pass_screen(master, ssh)
            return await program.wait()
        finally:
            typing.cancel()
            with suppress(ProcessLookupError):
                program.kill()  # Every input is on disk already, and a stalled program would ignore anything gentler.
            await asyncio.gather(typing, program.wait(), return_exceptions=True)


def _take_terminal() -> None:
    os.login_tty(0)
    signal.signal(signal.SIGHUP, signal.SIG_DFL)  # A host under nohup would pass on its deafness to hang-ups.


def _prepare(terminal: int) -> None:
    """Keys pressed while the program is still starting must neither show nor interrupt it."""
    modes = termios.tcgetattr(terminal)
    modes[_LOCAL_MODES] &= ~(termios.ECHO | termios.ISIG | termios.ICANON)
    termios.tcsetattr(terminal, termios.TCSANOW, modes)


def _resize(master: int, *size: int) -> None:
    columns, rows = (min(n or usual, most) for n, usual, most in zip(size, _USUAL_SIZE, _LARGEST_SIZE, strict=True))
    termios.tcsetwinsize(master, (rows, columns))


async def _pass_screen(master: int, ssh: SSHServerProcess[bytes]) -> None:
    with suppress(OSError):  # This is how Linux says that the program has closed its terminal.
        while await _ready(master) and (output := os.read(master, _CHUNK)):
            ssh.stdout.write(output)
            await ssh.stdout.drain()


async def _pass_keys(ssh: SSHServerProcess[bytes], master: int) -> None:
    while not ssh.stdin.at_eof():
        try:
            keys = await ssh.stdin.read(_CHUNK)
        except TerminalSizeChanged as change:
            _resize(master, change.width, change.height)
        except (BreakReceived, SignalReceived):
            pass
        else:
            while keys and await _ready(master, to_write=True):
                with suppress(BlockingIOError):
                    keys = keys[os.write(master, keys) :]


async def _ready(descriptor: int, *, to_write: bool = False) -> bool:
    loop, ready = asyncio.get_running_loop(), asyncio.Event()
    (loop.add_writer if to_write else loop.add_reader)(descriptor, ready.set)
    try:
        return await ready.wait()
    finally:
        (loop.remove_writer if to_write else loop.remove_reader)(descriptor)
