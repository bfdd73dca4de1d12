"""`odds LINE` as people meet it, and the odds of the options of an open choice."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from analysis.oracles import assert_same, odds, staged
from support import Fight, teban
from teban_engine.analysis.odds import odds_of, odds_of_options
from teban_engine.session.session import always, never

DUEL = ("add Aya pc", "add Ren pc", "add Thug")


@pytest.fixture
def duel(tmp_path, rules):
    return staged(tmp_path, rules, *DUEL, waits=never)


def test_run_answers_with_the_odds_and_writes_nothing(duel):
    before = duel.path.read_bytes()
    reply = json.loads(teban("run", duel.path, "--json", script="odds attack Aya Thug\n").stdout)
    assert reply["result"]["exact"] is True
    assert sum(reply["result"]["harm"].values()) == pytest.approx(1)
    assert (reply["state"]["step"], duel.path.read_bytes()) == (len(DUEL), before)


def test_asking_takes_none_of_the_fights_dice(tmp_path, rules):
    asking, playing = (Fight(tmp_path / name, rules, waits=never) for name in "ab")
    asking.play(*DUEL, "odds attack Aya Thug", "attack Aya Thug")
    playing.play(*DUEL, "attack Aya Thug")
    assert asking.log == playing.log


def test_out_of_turn_needs_force(duel):
    duel.play("start")
    waiting = "Ren" if duel.state["actor"] == "Aya" else "Aya"
    line = f"attack {waiting} Thug"
    assert duel.refusal(f"odds {line}") == duel.refusal(line)
    assert odds(duel, f"force {line}") == duel.session.submit(f"force odds {line}").report.data


@pytest.mark.parametrize("line", ["next", "undo", "odds attack Aya Thug", "add Mika", "roll 1d6"])
def test_a_line_without_odds_is_refused(duel, line):
    assert "no odds" in duel.refusal(f"odds {line}")


def test_an_answer_that_never_fits_is_refused(tmp_path):
    fight = staged(tmp_path, "cthulhu", *DUEL)
    assert "Thug has no" in fight.refusal("odds attack Aya Thug defend=parry")
    assert "101" in fight.refusal("odds attack Aya Thug hit=101")


def test_an_answer_gives_way_where_it_is_not_legal(tmp_path):
    fight = staged(tmp_path, "cthulhu", *DUEL)
    line = "attack Aya Thug critical=no-dodge"
    assert odds(fight, f"{line} defend=dodge") == odds(fight, line)


def test_huge_dice_are_estimated(tmp_path):
    found = odds(staged(tmp_path, "cthulhu", *DUEL), "damage Thug 1000d100000")
    assert (found["exact"], found["harm"], found["conditions"]) == (False, {"10": 1}, {"dead": 1})


def test_the_text_is_in_the_seats_language(tmp_path):
    fight = staged(tmp_path, "cthulhu", *DUEL, language="ja")
    assert "クリティカル: 5.0%" in fight.session.submit("確率 判定 Aya 目星").report.text


def test_a_player_gets_only_what_open_sheets_give(duel):
    aya = Fight(duel.path, seat="Aya")
    assert "only the GM knows" in aya.refusal("odds attack Aya Thug")
    assert "only the GM knows" in aya.refusal("odds attack Thug Aya")
    assert odds(aya, "attack Aya Ren") == odds(duel, "attack Aya Ren")
    assert "watch" in Fight(duel.path, seat="spectator").refusal("odds attack Aya Ren")


def test_a_player_cannot_tell_that_somebody_hidden_is_there(tmp_path):
    def asked(name, *lurker):
        gm = Fight(tmp_path / name, "cthulhu")
        gm.play("add Aya pc dex=12", "add Ren pc dex=9", *lurker, "start")
        aya = Fight(gm.path, seat="Aya")
        return odds(aya, "attack Aya Ren"), aya.refusal("odds attack Aya Lurker"), aya.refusal("odds attack Ren Aya")

    assert asked("with", "add Lurker hidden dex=18") == asked("without")


def test_each_defence_has_the_odds_of_the_line_that_names_it(tmp_path):
    fight = staged(tmp_path, "vampire", "add Aya pc strength=4 brawl=3", "add Thug dodge=4 brawl=1", waits=always)
    line = "attack Aya Thug hit=4s"
    expected = {option: odds(fight, f"{line} defend={option}")["harm"] for option in ("dodge", "parry", "none")}
    fight.play(line)
    options = odds_of_options(fight.session.situation())
    assert list(options) == list(expected)
    for option, harm in expected.items():
        assert_same(harm, options[option].harm)
    assert options["dodge"].mean < options["parry"].mean < options["none"].mean
    assert odds_of_options(Fight(fight.path, seat="Aya").session.situation()) == {}


def test_a_criticals_options_are_about_the_target_and_follow_a_correction(tmp_path):
    fight = staged(tmp_path, "cthulhu", *DUEL, waits=always)
    fight.play("attack Aya Thug hit=1", "set Thug hp=3 dodge=50")
    options = odds_of_options(fight.session.situation())
    assert {option.who for option in options.values()} == {fight.session.scope().character("Thug").id}
    assert options["max"].harm == pytest.approx({0: 0.5, 3: 0.5})
    assert (options["no-dodge"].hurt, options["no-dodge"].mean, options["no-dodge"].down) == pytest.approx((1, 2, 1))


def test_threads_share_a_situation(duel):
    situation, line = duel.session.situation(), duel.session.read("attack Aya Thug")
    with ThreadPoolExecutor(4) as threads:
        found = list(threads.map(odds_of, [situation] * 8, [line] * 8))
    assert found == [odds_of(situation, line)] * 8


def test_a_given_roll_that_does_not_fit_a_counterattack_is_still_the_attackers(tmp_path):
    fight = staged(tmp_path, "cthulhu", "add S", "add T", "give S katana")
    assert odds(fight, "attack S T damage=8")["harm"] == odds(fight, "attack S T damage=8 counter=none")["harm"]


def test_odds_assume_the_defence_that_play_would_take(tmp_path):
    fight = staged(tmp_path, "cthulhu", "add A", "add B katana=90 dodge=10 hp=30", "give B katana")
    assert odds(fight, "attack A B hit=3") == odds(fight, "attack A B hit=3 defend=parry")
