"""A fight that was edited by hand while it was closed."""

import pytest

from support import Fight, teban


@pytest.fixture
def long_fight(fight):
    fight.play("add Aya pc", "note a tpyo", "add Ren pc", *(f"set Aya armor={n % 5}" for n in range(70)))
    fight.play("undo", "say hello", "set Ren armor=2")
    return fight


def repaired(fight):
    assert teban("check", fight.path, "--accept-edits").returncode == 0
    return Fight(fight.path.with_stem("fight-repaired"))


def test_a_corrected_typo_keeps_every_step(long_fight):
    before, log = long_fight.state, long_fight.log
    long_fight.path.write_bytes(edited := long_fight.path.read_bytes().replace(b"tpyo", b"typo"))
    advice = teban("show", long_fight.path).stderr
    assert ("undoing the edit" in advice, "--accept-edits" in advice) == (True, True)
    copy = repaired(long_fight)
    assert (copy.state, copy.log) == (before, [line.replace("tpyo", "typo") for line in log])
    assert long_fight.path.read_bytes() == edited


def test_only_the_lines_that_no_longer_apply_are_left_out(long_fight):
    lines = long_fight.path.read_bytes().splitlines(keepends=True)
    lines[3] = b"not JSON at all\n"
    long_fight.path.write_bytes(b"".join(lines))
    characters = repaired(long_fight).state["characters"]
    assert (list(characters), characters["Aya"]["stats"]["armor"]) == (["Aya"], 3)
