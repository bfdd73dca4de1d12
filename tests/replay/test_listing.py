import os

import pytest

from support import Fight
from teban_engine.session.listing import fights_in, glance


def test_fights_are_listed_newest_first(tmp_path):
    for seconds, name in enumerate(["b.jsonl", "c.jsonl", "a.jsonl", "notes.txt"]):
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (seconds, seconds))
    (tmp_path / "folder.jsonl").mkdir()
    assert [path.stem for path in fights_in(tmp_path)] == ["a", "c", "b"]
    assert fights_in(tmp_path / "missing") == []


def test_a_glance(fight, rules):
    fight.play("scene Docks", "add Thug", "add Aya pc", "add Mistake", "undo")
    Fight(fight.path, waits=lambda question: False).play("start")
    seen = glance(fight.path)
    assert (seen.game, seen.round, seen.title, seen.cast, seen.problem) == (rules, 1, "Docks", ("Aya", "Thug"), None)
    assert seen.date.timestamp() == pytest.approx(fight.path.stat().st_mtime, abs=5)


@pytest.mark.parametrize("spoil", [lambda b: b.replace(b"Aya", b"Ava"), lambda b: b"", lambda b: b"\xff\xfe\n", None])
def test_a_file_that_cannot_be_opened_is_marked(fight, spoil):
    fight.play("add Aya pc", "note hello")
    if spoil:
        fight.path.write_bytes(spoil(fight.path.read_bytes()))
    else:
        fight.path.unlink()
    seen = glance(fight.path)
    assert seen.problem
    assert str(fight.path) in fight.session.words.say(seen.problem)
