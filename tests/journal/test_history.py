import pytest

from support import Fight
from teban_engine.session.session import never
from teban_engine.wording.message import Refusal


def test_undo_and_redo_survive_a_restart_with_the_same_dice(fight):
    fight.waits = never
    states = [fight.play(line) for line in ("add A", "add B", "attack A B", "attack B A")]
    Fight(fight.path).play("undo", "undo")
    assert Fight(fight.path).state == states[1]
    assert [Fight(fight.path, seed=99).play("redo") for _ in range(2)] == states[2:]
    assert "nothing to redo" in Fight(fight.path).refusal("redo")


def test_new_play_ends_the_redo_but_erases_nothing(fight):
    fight.play("add A", "note first", "undo", "note second")
    assert "nothing to redo" in fight.refusal("redo")
    assert b"first" in fight.path.read_bytes()


def test_checkpoints_give_the_states_that_folding_gives(fight):
    fight.play("add A", "add B")
    states = [fight.play(f"set A armor={number % 9}") for number in range(80)]
    assert b'"checkpoint"' in fight.path.read_bytes()
    assert [Fight(fight.path).play("undo") for _ in range(79)] == states[-2::-1]


def test_the_file_grows_in_step_with_a_fight_whose_state_keeps_growing(tmp_path):
    fight = Fight(tmp_path / "fight.jsonl", "cthulhu")
    fight.play("add A pc")
    sizes = []
    for _ in range(2):
        for _ in range(1024):
            fight.session.submit("check A listen roll=3")
        sizes.append(fight.path.stat().st_size)
    assert sizes[1] < 2.2 * sizes[0]


def test_a_group_is_shown_the_numbers_that_a_correction_has_given_them(tmp_path):
    gm = Fight(tmp_path / "fight.jsonl", "cthulhu")
    gm.play("add Aya pc", "add Ben pc", "rule player-dice=typed", "check Aya,Ben listen", "set Ben listen=70")
    ben = Fight(gm.path, seat="Ben")
    assert ben.state["pending"]["target"] == 70
    assert ben.play("answer roll=60")["last"]["result"] == "success"


def test_a_fight_that_is_moved_away_can_be_put_back(fight):
    moved = fight.path.rename(fight.path.with_name("moved"))
    with pytest.raises(Refusal, match="fight-gone"):
        fight.play("add A")
    moved.rename(fight.path)
    assert list(fight.play("add A")["characters"]) == ["A"]


def test_a_correction_in_the_middle_applies_there_and_outlives_a_cancel(fight):
    before = fight.play("add A", "add B")
    fight.play("attack A B", "set B armor=3", "note meanwhile")
    after = fight.play("cancel")
    before["characters"]["B"]["stats"]["armor"] = 3
    assert after["characters"] == before["characters"]
    assert (after["pending"], after["step"]) == (None, 6)
    assert fight.play("undo", "answer rest")["characters"]["B"]["stats"]["armor"] == 3
