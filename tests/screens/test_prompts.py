"""Screens that must ask, or say plainly what they did."""

import asyncio
import sys
import traceback

import pytest

from piloting import piloted, terminal
from support import Fight


@pytest.fixture
def table(tmp_path):
    def table(rules, *lines):
        fight = Fight(tmp_path / "fight.jsonl", rules)
        fight.play(*lines)
        return fight

    return table


def of(fight, name):
    return fight.state["characters"][name]


@pytest.mark.parametrize(("keys", "hp"), [(["5", "enter", "t"], 25), (["5", "enter", "d"], 23), (["8", "enter"], 22)])
@piloted
async def test_a_number_that_fits_both_the_dice_and_the_total_is_asked_about(table, keys, hp):
    lines = ("add A pc", "add B hp=30", "give A pipe skill=60 damage=1d6+2", "attack A B hit=40 defend=none")
    fight = table("cthulhu", *lines)
    async with terminal(fight.session) as screen:
        await screen.press(keys[0])
        assert f"the total, {keys[0]}" in screen.text
        await screen.press(*keys[1:])
    assert of(fight, "B")["hp"] == hp


@pytest.mark.parametrize(("keys", "result"), [("0s", "failure"), ("0d", "success"), ("1s", "success"), ("1d", "botch")])
@piloted
async def test_a_0_or_a_1_for_one_die_is_asked_about(table, keys, result):
    fight = table("vampire", "add A pc wits=1", "check A wits")
    async with terminal(fight.session) as screen:
        await screen.press(keys[0], "enter")
        assert ("two things" in screen.text, fight.state["last"]) == (True, None)
        await screen.press(keys[1])
    assert fight.state["last"]["result"] == result


@piloted
async def test_willpower_is_added_to_an_open_roll_by_a_key(table):
    fight = table("vampire", "add A pc", "add B", "attack B A hit=1s defend=dodge")
    async with terminal(fight.session) as screen:
        await screen.press("w")
        assert (of(fight, "A")["willpower"], fight.state["pending"]["name"]) == (4, "dodge")
        assert "w Willpower" not in screen.text


@pytest.mark.parametrize(("keys", "san", "steps"), [("+3", 20, 1), ("-12", 5, 1), ("3", 3, 1), ("++", 19, 2)])
@piloted
async def test_a_signed_number_on_the_sheet_is_a_change(table, keys, san, steps):
    fight = table("cthulhu", "add A pc san=17")
    async with terminal(fight.session) as screen:
        await screen.press("s", "right", "right", *keys, "enter", "escape")
    assert (of(fight, "A")["san"], fight.state["step"]) == (san, 1 + steps)


@piloted
async def test_not_saving_clears_when_the_file_is_back(table):
    fight = table("cthulhu", "add A pc")
    async with terminal(fight.session) as screen:
        away = fight.path.rename(fight.path.with_name("away"))
        await screen.until("NOT SAVING")
        away.rename(fight.path)
        await screen.until("saved")


@piloted
async def test_a_file_that_has_changed_can_be_opened_again(table, tmp_path):
    fight = table("cthulhu", "add A pc")
    (other := tmp_path / "other.jsonl").write_bytes(fight.path.read_bytes())
    fight.play("note ours")
    Fight(other).play("note them")
    async with terminal(fight.session) as screen:
        other.replace(fight.path)
        await screen.until("Open the fight again")
        await screen.press("ctrl+r")
        await screen.type(":note on we go")
    assert Fight(fight.path).log[-2:] == ["them", "on we go"]


@piloted
async def test_escape_stops_the_odds(table):
    fight = table("cthulhu", "add A pc", "add B hp=900", "give A auto-9mm capacity=60")
    async with terminal(fight.session) as screen:
        await screen.type(":odds attack A B volley hit=5 defend=none")
        async with asyncio.timeout(5):
            while not is_working_out_odds():
                await asyncio.sleep(0.001)
        await screen.press("escape")
        async with asyncio.timeout(5):
            while is_working_out_odds():
                await asyncio.sleep(0.01)


def is_working_out_odds():
    stacks = map(traceback.extract_stack, sys._current_frames().values())
    return any(call.name == "odds_of" for stack in stacks for call in stack)


@piloted
async def test_copying_claims_nothing_and_offers_the_text_unwrapped(table, monkeypatch):
    fight, shown = table("cthulhu", "add A pc"), []
    async with terminal(fight.session) as screen:
        monkeypatch.setattr(screen.app, "show_plainly", shown.append)
        await screen.type(":export A ccfolia")
        assert "Copied" not in screen.text
        await screen.press("p")
    assert shown == [fight.session.submit("export A ccfolia").report.text]
