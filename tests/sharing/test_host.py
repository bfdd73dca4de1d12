"""The door of `teban host`, tried with the real OpenSSH client."""

import socket
import subprocess

import pytest

from sharing.ssh_support import Host, new_key, until
from support import Fight
from teban_tui.cli import main
from teban_tui.host.access_control import MOST_GUESTS_PER_INVITATION


@pytest.fixture
def host(tmp_path):
    Fight(tmp_path / "fight.jsonl", "cthulhu").play("add Aya pc")
    host = Host(tmp_path / "fight.jsonl")
    yield host
    assert "Traceback" not in host.close()
    assert host.process.returncode == 0


@pytest.fixture
def key(host, tmp_path):
    assert main(["invite", str(host.fight), "gm", "--key", str(new_key(tmp_path / "key"))]) == 0
    return tmp_path / "key"


def attempt(*command):
    return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=30, check=False)


def test_even_the_gms_key_opens_nothing_but_a_seat(host, key, tmp_path):
    options, made = host.options(key), tmp_path / "made"
    with socket.create_server(("127.0.0.1", 0)) as service:
        service.setblocking(False)
        ours = f"127.0.0.1:{service.getsockname()[1]}"
        for arguments in (["127.0.0.1", f"touch {made}"], ["-tt", "127.0.0.1", f"touch {made}"], ["127.0.0.1"]):
            refused = attempt("ssh", *options, *arguments)
            assert (refused.returncode, "only a seat" in refused.stdout) == (1, True)
        assert attempt("sftp", *options, "127.0.0.1").returncode
        assert attempt("scp", *options, f"127.0.0.1:{host.fight}", made).returncode
        assert attempt("ssh", *options, "-W", ours, "127.0.0.1").returncode
        backwards = attempt("ssh", *options, "-oExitOnForwardFailure=yes", "-N", "-R", f"0:{ours}", "127.0.0.1")
        assert "forwarding failed" in backwards.stderr
        with pytest.raises(BlockingIOError):
            service.accept()
    assert not made.exists()


def test_an_unknown_or_revoked_key_is_denied(host, key, tmp_path):
    new_key(tmp_path / "other")
    assert "Permission denied" in attempt("ssh", *host.options(tmp_path / "other"), "127.0.0.1").stderr
    assert main(["invite", str(host.fight), "gm", "--revoke"]) == 0
    assert "Permission denied" in attempt("ssh", *host.options(key), "127.0.0.1").stderr


def test_wrong_passphrases_are_cut_off_but_a_key_still_works(host, key):
    terminal = host.ssh("-oNumberOfPasswordPrompts=20")
    for asked in range(1, 12):
        until(lambda: terminal.text and terminal.received.count(b"password:") == asked)  # noqa: B023
        terminal.type("wrong\r")
    assert terminal.status() == 255
    terminal.expect("Too many failed logins")
    assert "only a seat" in attempt("ssh", *host.options(key), "127.0.0.1").stdout


def test_connections_are_limited_and_revoking_cuts_even_idle_ones(host, key):
    idle = [host.ssh("-N", key=key) for _ in range(MOST_GUESTS_PER_INVITATION)]
    assert all("connected" in host.process.stdout.readline() for _ in idle)
    assert "Too many connections" in attempt("ssh", *host.options(key), "127.0.0.1").stderr
    assert main(["invite", str(host.fight), "gm", "--revoke"]) == 0
    assert {terminal.status() for terminal in idle} == {255}


def test_it_listens_on_loopback_and_invitations_name_its_port(host, capsys):
    assert f"on 127.0.0.1:{host.port}" in host.greeting
    assert main(["invite", str(host.fight), "Aya"]) == 0
    assert f"ssh -p {host.port} teban@127.0.0.1" in capsys.readouterr().out
    assert main(["host", str(host.fight), "--port", str(host.port)]) == 1
    assert "already in use" in capsys.readouterr().err
