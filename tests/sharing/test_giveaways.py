"""Small ways in which a player could learn too much, or get away with too much."""

from support import Fight
from teban_engine.session.session import never
from teban_engine.views.story import Storyteller


def test_hidden_copies_leave_no_gap_in_the_numbers(fight, rules, tmp_path):
    plain = Fight(tmp_path / "plain.jsonl", rules)
    plain.play("add Aya pc", "add Thug x2", "add Thug x1")
    cast = fight.play("add Aya pc", "add Thug x2", "add Thug x2 hidden", "add Thug x1")["characters"]
    assert {name: sheet["handle"] for name, sheet in cast.items() if sheet["hidden"]} == {"Thug5": "h1", "Thug4": "h2"}
    seen, unaware = (Fight(each.path, seat="Aya") for each in (fight, plain))
    assert (seen.state, seen.log) == (unaware.state, unaware.log)


def test_a_number_that_players_have_seen_is_never_reused(fight):
    assert "Thug3" in fight.play("add Thug x2 hidden", "reveal Thug2", "remove Thug2", "add Thug x1")["characters"]


def test_a_secret_task_shows_no_progress(tmp_path):
    gm = Fight(tmp_path / "fight.jsonl", "vampire")
    assert gm.play("add Aya pc", "check Aya wits task=lock goal=5 secret roll=1s")["characters"]["Aya"]["tasks"]
    assert Fight(gm.path, seat="Aya").state["characters"]["Aya"]["tasks"] == {}


def test_parkour_with_an_odd_skill_needs_the_keeper(tmp_path):
    gm = Fight(tmp_path / "fight.jsonl", "cthulhu")
    gm.play("add Aya pc", "add Thug")
    gm.session.submit("attack Thug Aya hit=40 defend=parkour", lambda question: True)
    player = Fight(gm.path, seat="Aya")
    assert "needs the GM" in player.refusal("answer via=水泳")
    assert player.play("answer via=jump")["pending"]["target"] == 25


def test_the_gm_sees_that_a_player_undid_a_roll(fight):
    def marked():
        session = fight.session
        session.follow()
        return next(
            Storyteller(session.game, session.seat, session.words).passages_back(session.history, session.now.number)
        )

    fight.play("add Aya pc", "add Thug", "rule player-undo=free")
    player = Fight(fight.path, seat="Aya", waits=never)
    player.play("attack Aya Thug")
    assert not marked().rolled_again
    player.play("undo", "attack Aya Thug")
    assert marked().rolled_again
