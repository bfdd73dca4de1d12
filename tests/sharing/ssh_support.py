"""A real `teban host` on loopback, and the real OpenSSH client on a terminal that can be read."""

import os
import re
import select
import subprocess
import termios
import time
from contextlib import suppress
from functools import partial

import pyte

from support import TEBAN

PATIENCE = 30


def until(condition, explain=str):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, explain()
        time.sleep(0.02)
    return result


class Host:
    def __init__(self, fight, port=0):
        self.fight, self.terminals = fight, []
        self.start(port)

    def start(self, port):
        command = ["nohup", *TEBAN, "host", self.fight, "--port", str(port)]
        self.process = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8"
        )
        self.greeting = "".join(self.process.stdout.readline() for _ in range(3))
        self.port = int(re.search(r"ssh -p (\d+)", self.greeting)[1])

    def close(self):
        """Returns what the host has printed."""
        for terminal in self.terminals:
            terminal.close()
        self.process.terminate()
        return self.process.communicate(timeout=PATIENCE)[0]

    def seats(self):
        """The ids of the processes that it runs."""
        listing = subprocess.run(["ps", "-A", "-o", "pid=,ppid="], capture_output=True, text=True, check=True).stdout
        return [int(pid) for pid, parent in map(str.split, listing.splitlines()) if int(parent) == self.process.pid]

    def options(self, key=None):
        """They keep the client away from the developer's own keys and settings."""
        settings = {
            "Port": self.port,
            "UserKnownHostsFile": self.fight.with_name("known_hosts"),
            "StrictHostKeyChecking": "accept-new",
            "IdentityAgent": "none",
            "LogLevel": "ERROR",
            "PreferredAuthentications": "publickey" if key else "password",
        }
        settings |= {"IdentityFile": key, "IdentitiesOnly": "yes"} if key else {}
        return ["-F", "none", *(f"-o{name}={value}" for name, value in settings.items())]

    def ssh(self, *options, key=None, passphrase=None, user="anybody", size=(100, 30)):
        terminal = Terminal(["ssh", *options, *self.options(key), f"{user}@127.0.0.1"], size)
        self.terminals.append(terminal)
        if passphrase:
            terminal.expect("password:")
            terminal.type(passphrase + "\r")
        return terminal


class Terminal:
    def __init__(self, command, size):
        self.master, slave = os.openpty()
        self.screen, self.received = pyte.Screen(*size), b""
        self.bells = []
        self.screen.bell = lambda: self.bells.append(time.monotonic())
        self._stream = pyte.ByteStream(self.screen)
        self.resize(*size)
        environment = os.environ | {"TERM": "xterm-256color", "SSH_ASKPASS_REQUIRE": "never"}
        self.process = subprocess.Popen(command, stdin=slave, env=environment, preexec_fn=partial(os.login_tty, 0))
        os.close(slave)

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        termios.tcsetwinsize(self.master, (rows, columns))

    def type(self, keys):
        os.write(self.master, keys.encode())

    @property
    def text(self):
        with suppress(OSError):  # the client has gone
            while select.select([self.master], [], [], 0)[0] and (output := os.read(self.master, 1 << 16)):
                self.received += output
                self._stream.feed(output)
        rows = self.screen.buffer
        return "\n".join("".join(rows[y][x].data for x in range(self.screen.columns)) for y in range(self.screen.lines))

    def expect(self, wanted):
        until(lambda: wanted in self.text, lambda: f"no “{wanted}” in:\n{self.text}")

    def status(self):
        until(lambda: self.text and self.process.poll() is not None, lambda: self.text)
        return self.process.returncode

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.master)


def new_key(path):
    """Returns the public key's file."""
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", path], check=True)
    return path.with_name(path.name + ".pub")
