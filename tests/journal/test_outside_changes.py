"""Other programs touch a fight while it is open: sync clients, editors and full disks."""

import errno
import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from support import Fight
from teban_engine.journal import disk, lock
from teban_engine.journal.branch import branch
from teban_engine.journal.file import JournalFile
from teban_engine.journal.line_index import LineIndex
from teban_engine.wording.message import Refusal

PADDING = [f"note {'x' * 3000}"] * 30  # More than the end of the file, which is always read again.
EDITS = {
    "a typo of the same size": lambda content: content.replace(b"teh door", b"the door"),
    "a longer typo": lambda content: content.replace(b"teh door", b"the old door"),
    "a shorter typo": lambda content: content.replace(b"teh door", b"a door"),
    "a typo and a blank line": lambda content: content.replace(b"teh door", b"the door") + b"\n",
    "CRLF": lambda content: content.replace(b"\n", b"\r\n"),
    "a BOM": lambda content: b"\xef\xbb\xbf" + content,
}


def in_place(path, content):
    path.write_bytes(content)


def renamed_over(path, content):
    (copy := path.with_name("copy")).write_bytes(content)
    copy.replace(path)


@pytest.mark.parametrize("save", [in_place, renamed_over])
@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize("padding", [[], PADDING], ids=["short", "long"])
def test_nothing_is_appended_to_a_file_that_has_changed(tmp_path, save, edit, padding):
    fight = Fight(tmp_path / "fight.jsonl", "vampire")
    fight.play("note teh door", *padding)
    whole = fight.path.read_bytes()
    save(fight.path, EDITS[edit](whole))
    for _ in range(2):
        assert "changed by another program" in fight.refusal("add A")
    save(fight.path, whole)
    assert fight.play("add A") == Fight(fight.path).state


def test_an_edit_is_noticed_behind_another_seats_line(fight):
    fight.play("note teh door", *PADDING)
    Fight(fight.path).play("add B")
    in_place(fight.path, EDITS["a typo of the same size"](fight.path.read_bytes()))
    assert "changed by another program" in fight.refusal("add A")


def test_seats_that_take_turns_never_read_the_whole_file_again(fight, monkeypatch):
    fight.play(*PADDING * 3)
    other, read, sizes = Fight(fight.path), LineIndex._read, []
    monkeypatch.setattr(
        LineIndex, "_read", lambda index, start, end: sizes.append(end - start) or read(index, start, end)
    )
    for seat in (fight, other) * 3:
        seat.play("note again")
    assert max(sizes) < fight.path.stat().st_size / 2


def test_a_branch_on_a_full_disk_leaves_no_file(fight, monkeypatch):
    def full(descriptor, content):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    fight.play("add A")
    monkeypatch.setattr(os, "write", full)
    with pytest.raises(Refusal, match="cannot-save"):
        branch(fight.session.history, 1)
    assert list(fight.path.parent.glob("branch*")) == []


def test_a_stalled_writer_is_passed_where_its_lock_cannot_be_deleted(fight, monkeypatch):
    def as_on_windows(path, missing_ok=False):
        raise PermissionError

    monkeypatch.setattr(lock, "STALL_SECONDS", 0.05)
    with JournalFile(fight.path).locked(), monkeypatch.context() as windows:
        windows.setattr(Path, "unlink", as_on_windows)
        Fight(fight.path).play("add A")
    assert list(fight.play("add B")["characters"]) == ["A", "B"]


def test_on_macos_the_drive_itself_is_flushed(monkeypatch):
    calls = []
    fcntl = SimpleNamespace(F_FULLFSYNC=51, fcntl=lambda *arguments: calls.append(arguments))
    monkeypatch.setattr(disk, "fcntl", fcntl, raising=False)
    monkeypatch.setattr(sys, "platform", "darwin")
    disk.sync(7)
    assert calls == [(7, 51)]
