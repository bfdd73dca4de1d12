import pytest

from support import Fight
from teban_engine.dice.percentile import Percentile
from teban_engine.dice.pool import Pool
from teban_engine.dice.total import total_of
from teban_engine.replay.summary import Luck, Summary, expected_score
from teban_engine.replay.timeline import Timeline


def accounts(fight, seat=None):
    summary = Summary.whole(Timeline(Fight(fight.path, seat=seat).session))
    return {account.name: account for account in summary.accounts}


@pytest.fixture
def shooting(tmp_path):
    fight = Fight(tmp_path / "fight.jsonl", "cthulhu")
    fight.play("add Aya pc handgun=60 listen=50", "give Aya revolver-38", "add Thug con=6 siz=6 listen=30")
    fight.play("check Thug listen roll=99", "check Aya listen roll=3", "set Aya mp=1")
    fight.play("attack Aya Thug with=revolver-38 hit=50 damage=9")
    while fight.state["pending"]:
        fight.play("answer")
    return fight


def test_the_gm_s_summary(shooting):
    aya, thug = accounts(shooting).values()
    assert (aya.dealt, aya.taken, aya.criticals, aya.fumbles, aya.spent) == (6, 0, 1, 0, {"ammo": 1})
    assert aya.luck == {"passes": Luck(2, 2, pytest.approx(1.1)), "totals": Luck(1, 9, 5.5)}
    assert (thug.taken, thug.fumbles) == (6, 1)


def test_a_player_s_summary_gives_away_neither_an_npc_s_skill_nor_its_health(shooting):
    aya, thug = accounts(shooting, "Aya").values()
    assert (aya.dealt, thug.taken, thug.fumbles, thug.luck) == (9, 9, 1, {})


def test_what_was_withdrawn_undone_or_secret_is_not_counted(shooting):
    shooting.play("add Other")
    before = accounts(shooting, "Aya")
    shooting.play("attack Aya Other with=revolver-38 hit=30", "cancel", "check Aya listen roll=1", "undo")
    shooting.play("check Aya listen roll=100 secret")
    assert accounts(shooting, "Aya") == before
    assert accounts(shooting)["Aya"].fumbles == 1


def test_blood_and_willpower_are_counted_and_follow_a_new_name(tmp_path):
    fight = Fight(tmp_path / "fight.jsonl", "vampire")
    fight.play("add Aya pc wits=3 alertness=2", "damage Aya 2 lethal soak=0s", "heal Aya")
    fight.play("check Aya wits+alertness willpower roll=4s", "rename Aya Rin", "remove Rin")
    rin = accounts(fight)["Rin"]
    assert (rin.taken, rin.criticals, rin.spent) == (2, 1, {"blood": 1, "willpower": 1})


@pytest.mark.parametrize(
    ("dice", "mean"),
    [(Percentile(60), 0.6), (Percentile(120), 0.99), (Pool(2, 6), 0.9), (Pool(4, 6, 1, ones_cancel=False), 3),
     (total_of("2d6-1d4+1"), 4.5)],
)  # fmt: skip
def test_expectation(dice, mean):
    assert expected_score(dice) == pytest.approx(mean)
