"""Several seats at one file, some of which stall or die."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from support import TEBAN, Fight
from teban_engine.fight.seat import GM, Seat
from teban_engine.journal import lock
from teban_engine.journal.presence import announce, present
from teban_engine.journal.repair import inspect
from teban_engine.session.session import always

HOLD_THE_LOCK = """
import os, signal, sys
from pathlib import Path
from teban_engine.journal.presence import announce
from teban_engine.session.session import Session
from teban_engine.wording.lexicon import Lexicon

session, real = Session.open(Path(sys.argv[1]), Lexicon(), seat="Aya"), getattr(os, sys.argv[2])

def stall_once(*arguments):
    if session.history.file.path.samefile(f"/dev/fd/{arguments[0]}"):
        setattr(os, sys.argv[2], real)
        os.kill(os.getpid(), signal.SIGSTOP)
    return real(*arguments)

with announce(session.history.file.path, session.seat):
    setattr(os, sys.argv[2], stall_once)
    session.submit("note stalled")
"""


@pytest.fixture
def gm(tmp_path, monkeypatch):
    monkeypatch.setattr(lock, "STALL_SECONDS", 0.05)
    gm = Fight(tmp_path / "fight.jsonl", "cthulhu")
    gm.play("add Aya pc")
    return gm


@contextmanager
def stalled_seat(path, at):
    """Aya's seat, stopped in the middle of writing a line, just before the system call `at`."""
    with subprocess.Popen([sys.executable, "-c", HOLD_THE_LOCK, path, at]) as seat:
        try:
            assert os.WIFSTOPPED(os.waitpid(seat.pid, os.WUNTRACED)[1])
            yield seat
        finally:
            seat.kill()


def test_four_processes_writing_at_once_lose_nothing(gm):
    scripts = [[f"note {writer}-{number}" for number in range(100)] for writer in range(4)]
    command = [*TEBAN, "run", gm.path]
    writers = [subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) for _ in scripts]
    for lines in (slice(1), slice(1, None)):  # one line each first, so that all are ready for the rest
        for writer, script in zip(writers, scripts, strict=True):
            print(*script[lines], sep="\n", file=writer.stdin, flush=True)
        assert all(writer.stdout.readline() for writer in writers)
    assert [writer.communicate(timeout=60) and writer.returncode for writer in writers] == [0] * 4
    notes = [f"note {text}" for text in gm.log]
    assert [[note for note in notes if note in script] for script in scripts] == scripts
    assert gm.state["step"] == 401
    assert inspect(gm.path)[1] is None


@pytest.mark.parametrize("at", ["fstat", "write", "fsync"])
def test_a_stalled_seat_blocks_nobody_and_its_line_counts_once(gm, at):
    with stalled_seat(gm.path, at) as seat:
        gm.play("note first", "note second")
        seat.send_signal(signal.SIGCONT)
        assert seat.wait(30) == 0
    gm.play("note last")
    assert sorted(gm.log[1:]) == ["Aya: stalled", "first", "last", "second"]
    assert Fight(gm.path).log == gm.log
    assert inspect(gm.path)[1] is None


def test_a_killed_seat_blocks_nobody_and_is_no_longer_present(gm):
    with announce(gm.path, GM):
        with stalled_seat(gm.path, "write"):
            assert present(gm.path) == {GM, Seat("player", 1)}
        assert present(gm.path) == {GM}
    assert present(gm.path) == set()
    assert not list(gm.path.parent.glob(".*seat*"))
    assert gm.play("note on")["step"] == 2


def test_play_goes_on_where_a_seat_cannot_be_announced(tmp_path):
    with announce(tmp_path / "gone" / "fight.jsonl", GM):
        assert present(tmp_path / "gone" / "fight.jsonl") == set()


def test_two_seats_dealing_damage_both_count(gm):
    other, full = Fight(gm.path), gm.state["characters"]["Aya"]["hp"]
    gm.play("damage Aya 1")
    assert other.play("damage Aya 2")["characters"]["Aya"]["hp"] == full - 3


def test_two_seats_pressing_next_advance_once(started):
    started.aya.play("next")
    assert "moved the fight on" in started.gm.refusal("next")
    assert started.gm.state["actor"] == "Ren"


def test_a_note_from_another_seat_makes_nothing_stale_but_undo(started):
    started.ren.play("note hm")
    assert started.aya.play("next")["actor"] == "Ren"
    assert "moved the fight on" in started.gm.refusal("undo")


def test_two_seats_answering_one_question_answer_it_once(party, hit):
    party.gm.session.submit(f"attack Ghoul Aya hit={hit}", always)
    assert party.aya.state["pending"]["name"] == "defend"
    party.aya.play("answer defend=none")
    assert "moved the fight on" in party.gm.refusal("answer")
    assert party.gm.state["pending"]["name"] == "damage"


def test_an_answer_that_names_the_new_question_is_not_stale(party, hit):
    party.gm.session.submit(f"attack Ghoul Aya hit={hit}", always)
    party.aya.play("answer defend=none")
    party.gm.session.submit("answer damage=auto")
    assert party.aya.state["pending"] is None


def test_all_seats_agree_on_five_copies(party):
    party.gm.play("add Thug pc x5")
    for number in range(1, 6):
        party.gm.session.submit(f"damage Thug{number} {number}")
    rows = [[seat.state["characters"][f"Thug{number}"] for number in range(1, 6)] for seat in party]
    assert [row | {"hidden": False} for row in rows[1]] == rows[0]
    assert rows[1] == rows[2]


def test_a_new_fight_and_all_beside_it_are_private(gm):
    assert {path.stat().st_mode & 0o777 for path in gm.path.parent.glob("*fight*")} == {0o600}


def as_user(user, play):
    """The exit status of `play`, run by another user in the table's group."""
    if child := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    status = 1
    try:
        os.setgroups([4000])
        os.setgid(user)
        os.setuid(user)
        play()
        status = 0
    finally:
        os._exit(status)


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can become other users")
def test_a_fight_is_shared_between_users_by_its_own_mode_alone(gm):
    with TemporaryDirectory() as folder:
        os.chown(folder, 4001, 4000)
        Path(folder).chmod(0o2770)
        path = Path(folder, "shared.jsonl")
        assert as_user(4001, lambda: Fight(path, "cthulhu").play("add Aya pc")) == 0
        assert as_user(4002, lambda: Fight(path, seat="Aya")) == 1
        path.chmod(0o660)
        for user in (4002, 4001, 4003):
            with path.open("ab") as file:
                file.write(b'{"torn')
            assert as_user(user, lambda: Fight(path, seat="Aya").play("note hello")) == 0
        assert Fight(path).state["step"] == 4
