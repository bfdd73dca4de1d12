import errno
import os
import signal
import subprocess

import pytest
from msgspec.structs import replace

from support import TEBAN, Fight, teban
from teban_engine.journal.file import JournalFile
from teban_engine.journal.lines import FORMAT, encode
from teban_engine.wording.message import Refusal

LINES = ("add 葵 pc", "add Thug", "attack 葵 Thug", "note mid-action", "answer rest", "undo", "redo")


def played(fight):
    return [fight.state, *(fight.play(line) for line in LINES)]


def test_a_file_cut_at_any_byte_opens_at_its_last_whole_line(fight, rules, tmp_path):
    states, content = played(fight), fight.path.read_bytes()
    cut = tmp_path / "cut.jsonl"
    for length in range(len(content) + 1):
        cut.write_bytes(content[:length])
        whole_lines = content[: length + 1].count(b"\n")
        assert Fight(cut, rules).state == states[max(whole_lines - 1, 0)], length


def test_a_torn_line_is_set_aside_by_the_next_input(fight):
    played(fight)
    content = fight.path.read_bytes()
    fight.path.write_bytes(content + b'{"is":"inp')
    state = Fight(fight.path).play("note after")
    assert fight.path.with_name("fight.jsonl.torn").read_bytes() == b'{"is":"inp\n'
    assert Fight(fight.path).state == state
    assert fight.path.read_bytes().startswith(content)


@pytest.mark.parametrize(
    "resave",
    [
        lambda content: content.replace(b"\n", b"\r\n"),
        lambda content: content.replace(b"\n", b"\r"),
        lambda content: b"\xef\xbb\xbf" + content,
        lambda content: content.rstrip(),
        lambda content: content + b"\n\n",
    ],
    ids=["CRLF", "CR", "BOM", "no last newline", "blank lines"],
)
def test_a_copy_saved_by_an_editor_opens_and_plays_on(fight, resave):
    states = played(fight)
    fight.path.write_bytes(resave(fight.path.read_bytes()))
    reopened = Fight(fight.path)
    assert reopened.state == states[-1]
    assert reopened.play("note more", "note and more") == Fight(fight.path).state


def test_any_changed_byte_is_noticed(fight):
    fight.play("add A", "note x")
    content = fight.path.read_bytes()
    for place in range(len(content) - 1):
        fight.path.write_bytes(content[:place] + bytes([content[place] ^ 1]) + content[place + 1 :])
        with pytest.raises(Refusal):
            Fight(fight.path)


@pytest.mark.parametrize(
    "harm", [lambda line: line.replace(b"attack", b"attach"), lambda line: b""], ids=["edited", "lost"]
)
def test_damage_is_reported_untouched_and_repair_saves_what_came_before(fight, harm):
    states = played(fight)
    lines = fight.path.read_bytes().splitlines(keepends=True)
    lines[3] = harm(lines[3])
    fight.path.write_bytes(damaged := b"".join(lines))
    for command in (["run"], ["check"]):
        refused = teban(*command, fight.path, script="note x\n")
        assert (refused.returncode, "damaged at line 4" in refused.stderr) == (1, True)
    assert teban("check", fight.path, "--repair").returncode == 0
    assert fight.path.read_bytes() == damaged
    assert Fight(fight.path.with_stem("fight-repaired")).state == states[2]


def test_a_newer_format_is_refused_by_name(fight):
    fight.path.write_bytes(newer := fight.path.read_bytes().replace(b":%d," % FORMAT, b":%d," % (FORMAT + 1), 1))
    for arguments in (["show"], ["check", "--repair"]):
        assert "needs a newer teban" in teban(*arguments, fight.path).stderr
    assert fight.path.read_bytes() == newer


@pytest.mark.parametrize("content", [b"a shopping list", b'{"a": 1}\n', b"\x00\xff\n", b"[" * 100_000 + b"\n"])
def test_another_kind_of_file_is_left_alone(tmp_path, content):
    (path := tmp_path / "other.jsonl").write_bytes(content)
    with pytest.raises(Refusal, match="not-a-fight"):
        Fight(path, "vampire")
    assert path.read_bytes() == content


def test_a_full_disk_changes_neither_the_file_nor_the_state(fight, monkeypatch):
    before, write = fight.play("add A"), os.write

    def half_then_full(descriptor, content):
        if len(content) < 60:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return write(descriptor, content[:-50])

    with monkeypatch.context() as full:
        full.setattr(os, "write", half_then_full)
        assert "No space left" in fight.refusal("add B")
    assert fight.state == before
    assert list(fight.play("add C")["characters"]) == ["A", "C"]


def test_a_fight_is_private_to_its_owner(fight):
    assert fight.path.stat().st_mode & 0o077 == 0


def test_after_a_kill_the_same_question_is_waiting(fight):
    fight.play("add A", "add B")
    command = [*TEBAN, "run", fight.path, "--typed", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(b"attack A B\n")
        process.stdin.flush()
        assert b'"pending":{"name":"hit"' in process.stdout.readline()
        process.send_signal(signal.SIGKILL)
    assert fight.state["pending"]["name"] == "hit"
    assert fight.play("answer rest")["pending"] is None


def test_an_action_that_a_new_release_plays_differently_can_be_cancelled(fight, tmp_path):
    before = fight.play("add A", "add B")
    fight.play("attack A B")
    history = fight.session.history
    *earlier, opening = (history.line(number) for number in range(1, 4))
    opening.questions = (replace(opening.questions[0], name="aim"),)
    older = JournalFile(tmp_path / "older.jsonl")
    older.append(*map(encode, (history.header, *earlier, opening)), create=True)
    reopened = Fight(older.path)
    assert "cancel it and begin it again" in reopened.refusal("answer rest")
    assert reopened.play("cancel")["characters"] == before["characters"]
