"""A new game needs one folder and one name in the registry."""

from pathlib import Path

import pytest

from piloting import piloted, terminal
from support import Fight
from teban_engine import rules as registry
from teban_engine.commands.form import Form
from teban_engine.commands.registry import commands_of
from teban_engine.wording.message import Refusal


@pytest.fixture
def duel(tmp_path, monkeypatch):
    monkeypatch.setattr(registry, "__path__", [*registry.__path__, str(Path(__file__).parent)])
    monkeypatch.setattr(registry, "GAMES", (*registry.GAMES, "duel"))
    fight = Fight(tmp_path / "fight.jsonl", "duel")
    fight.play("add A pc", "add B health=4")
    return fight


@piloted
async def test_it_is_played_and_replayed_on_the_same_screens(duel):
    async with terminal(duel.session) as screen:
        await screen.press("n", "a", "2", "3", "enter")
        assert (screen.screen, "B takes 3" in screen.text) == ("DamageScreen", True)
        await screen.press("enter", "s", "escape", "x", "escape", "R", "end")
        assert "1/10" in screen.text


def test_it_has_exact_odds_for_free(duel):
    odds = duel.session.submit("odds attack A B").report.data
    assert odds["down"] == pytest.approx(1 / 2)


def test_what_it_does_not_supply_is_refused_by_name(duel):
    assert "has no exchange.py" in duel.refusal("export A")


def test_it_needs_no_templates_to_offer_the_add_form(duel):
    scope = duel.session.scope()
    form = Form(commands_of(scope.game)["add"], scope)
    assert form.choices(form.blanks({})[0], {}) == []


def test_without_a_script_its_demo_is_refused_and_leaves_no_file(duel, tmp_path):
    with pytest.raises(Refusal, match="game-lacks"):
        Fight.demo(tmp_path / "demo.jsonl", "duel")
    assert not (tmp_path / "demo.jsonl").exists()
