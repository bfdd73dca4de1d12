"""Test runs of a fight."""

import json
import multiprocessing
from collections import Counter

import pytest

from analysis.oracles import odds, staged
from support import Fight, teban
from teban_engine.analysis.simulation import simulate
from teban_engine.analysis.simulation_report import Rate, SimulationReport
from teban_engine.analysis.trial_fight import STALEMATE_ROUNDS, TrialFight
from teban_engine.dice.throw import random_die
from teban_engine.wording.message import Refusal


def forecast(fight, fights=40, jobs=1, **options):
    situation = fight.session.situation()
    *_, tally = simulate(situation, fights, 7, jobs, **options)
    return SimulationReport.of(tally, situation)


def told(fight, fights=10):
    """How often the rules said each thing, and how often the tactics asked for something that they refused."""
    said = Counter()

    class Overheard(TrialFight):
        def tell(self, key, *cast, **facts):
            said[key] += 1

        def require(self, allowed, key, /, **facts):
            said["refused"] += not allowed
            super().require(allowed, key, **facts)

        def answer_roll(self, roll):
            said[f"roll:{roll.name}"] += 1
            return super().answer_roll(roll)

    for seed in range(fights):
        Overheard(fight.session.situation(), random_die(seed)).play_out()
    return said


@pytest.fixture
def demo(tmp_path, rules):
    return Fight.demo(tmp_path / "demo.jsonl", rules)


def test_the_command_reports_and_leaves_the_fight_alone(demo):
    before = demo.path.read_bytes()
    done = teban("sim", demo.path, "-n", 50, "--seed", 7, "--json")
    result = json.loads(done.stdout)
    assert (done.returncode, done.stderr, result["fights"]) == (0, "", 50)
    assert result["wins"] == {winner: rate.chance for winner, rate in forecast(demo, 50).wins.items()}
    assert sum(result["wins"].values()) == pytest.approx(1)
    assert len(result["characters"]) == 3
    assert demo.path.read_bytes() == before


def test_the_chart_and_wrong_usage(tmp_path):
    path = staged(tmp_path, "cthulhu", "add 葵 pc", "add Thug").path
    assert "葵 · 死亡" in teban("sim", path, "-n", 5, "--lang", "ja").stdout
    assert teban("sim", path, "-n", 0).returncode == 2


def test_a_seed_gives_one_result_however_processes_start(tmp_path):
    demo = Fight.demo(tmp_path / "demo.jsonl", "cthulhu")
    demo.play("attack Rei Ghoul")  # so that an open action must cross to the other processes
    assert forecast(demo, 50) == forecast(demo, 50, jobs=2, start_method="spawn")


def test_closing_the_run_ends_its_processes(tmp_path):
    totals = simulate(Fight.demo(tmp_path / "demo.jsonl", "vampire").session.situation(), 10**7, 1, jobs=2)
    assert 0 < next(totals).fights < 100
    totals.close()
    assert not multiprocessing.active_children()


def test_the_win_rate_agrees_with_the_odds_within_its_interval(tmp_path):
    """One shot decides it: if the thing survives, its answer cannot be dodged for long or lived through."""
    cast = ("add Rei pc dex=18 rifle=40", "give Rei rifle damage=99 capacity=1", "add Thing hp=5 dodge=30")
    fight = staged(tmp_path, "cthulhu", *cast, "give Thing maw skill=500 damage=99 attacks=20", "start")
    kills = odds(fight, "attack Rei Thing")["down"]
    rate = forecast(fight, 600).wins["pc"]
    assert rate.low < kills < rate.high


def test_an_open_action_keeps_the_dice_already_thrown(tmp_path):
    fight = staged(tmp_path, "vampire", "add Aya pc", "add Brute kind=ghoul strength=9 stamina=1 brawl=9")
    fight.play("force damage Brute 30")
    assert fight.state["pending"]["name"] == "soak"
    result = forecast(fight)
    assert (result.wins["pc"].chance, result.rounds) == (1, {1: 1})


def test_a_stalemate_is_a_draw(tmp_path):
    result = forecast(staged(tmp_path, "cthulhu", "add Aya pc armor=99", "add Wall armor=99"), 3)
    assert (result.wins["draw"].chance, result.mean_rounds) == (1, STALEMATE_ROUNDS + 1)


def test_the_dying_die_when_nobody_is_left_to_help(tmp_path):
    fight = staged(tmp_path, "cthulhu", "add Aya pc", "add Thug", "damage Aya 30 maim=no")
    result = forecast(fight, 5)
    assert (result.wins["npc"].chance, result.fates["Aya"]["dead"].chance) == (1, 1)


def test_allies_tend_the_dying_after_the_last_foe_falls(tmp_path):
    cast = ("add Aya pc dex=5", "add Aoi pc dex=15 medicine=99", "add Thug")
    fight = staged(tmp_path, "cthulhu", *cast, "damage Thug 30", "damage Aya 30 maim=no")
    rate = forecast(fight, 200).fates["Aya"]["dead"]
    assert rate.low < 1 - 0.99 * 2 / 3 < rate.high


def test_tactics_use_what_the_rules_offer(demo, rules):
    said = told(demo)
    offered = {"vampire": ("celerity", "roll:dodge", "roll:parry"), "cthulhu": ("treats", "roll:dodge", "roll:parry")}
    assert all(said[key] for key in offered[rules])
    assert said["refused"] == 0


def test_an_empty_gun_is_reloaded(tmp_path, rules):
    cast = ("add Aya pc firearms=3" if rules == "vampire" else "add Aya pc", "give Aya rifle capacity=1", "add Thug x2")
    assert told(staged(tmp_path, rules, *cast))["reloads"]


def test_it_needs_two_sides_and_the_gm(tmp_path):
    fight = staged(tmp_path, "vampire", "add Aya pc")
    assert "one NPC" in teban("sim", fight.path).stderr
    fight.play("add Thug")
    with pytest.raises(Refusal, match="gm-only"):
        forecast(Fight(fight.path, seat="Aya"))


def test_wilsons_interval():
    assert Rate.of(81, 263) == pytest.approx((0.3080, 0.2553, 0.3662), abs=1e-4)
    assert Rate.of(0, 20) == pytest.approx((0, 0, 0.1611), abs=1e-4)
