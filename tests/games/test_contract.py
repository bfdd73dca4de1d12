"""A game that is wrong is refused as it is loaded, and a command that is wrong as it is declared."""

from importlib.metadata import entry_points
from typing import Annotated

import pytest
from msgspec import Struct
from msgspec.structs import replace

from support import GAMES
from teban_engine.commands.conditions import effect
from teban_engine.commands.registry import rule_commands
from teban_engine.fight.table import Table
from teban_engine.games.contract import faults_in, missing_wording
from teban_engine.games.registry import GROUP, game_called, game_ids
from teban_engine.language.declare import RuleCommands
from teban_engine.language.kinds import YES_NO, Number, Who
from teban_engine.language.scope import kinds_for
from teban_engine.wording.message import Refusal


def test_the_shipped_games_are_entry_points_like_any_other():
    points = {point.name: point.load() for point in entry_points(group=GROUP) if point.name in GAMES}
    assert points == {id: game_called(id) for id in GAMES}
    assert game_ids()[:2] == list(GAMES)


def test_a_name_without_wording_is_a_fault(rules):
    assert list(missing_wording(replace(game_called(rules), questions=("hti",)))) == ["its text lacks names.hti"]


def test_a_weapon_key_that_is_no_field_fails_as_it_is_declared():
    class Club(Struct):
        wooden: bool

    with pytest.raises(TypeError, match="woden, wooden"):
        kinds_for(Club, {"woden": YES_NO})


@pytest.mark.parametrize(("target", "reason"), [("no_such_module:GAME", "ModuleNotFound"), ("os:sep", "not a Game")])
def test_an_entry_point_that_is_no_game_is_refused_by_name(install, target, reason):
    install(broken=target)
    with pytest.raises(Refusal) as refused:
        game_called("broken")
    assert reason in refused.value.message.facts["reason"]


def test_a_question_that_the_game_does_not_list_is_a_fault(rules):
    game = game_called(rules)
    assert "“hit” is not among its questions" in faults_in(replace(game, questions=game.questions[5:]))


def test_a_shipped_game_lists_no_question_that_nothing_asks(rules):
    game = game_called(rules)
    asked = {name for command in rule_commands(game).values() for name in command.asks(game)}
    assert set(game.questions) == asked


def test_a_parameter_without_a_kind_fails_as_it_is_declared():
    with pytest.raises(TypeError, match="amount of shove needs a Kind"):

        @RuleCommands()("shove", "act")
        def shove(table: Table, who: Who, amount: int, *, far: Annotated[int, Number()] = 0) -> None: ...


def test_an_intent_cannot_name_a_parameter_that_is_not_there():
    with pytest.raises(TypeError, match="no parameter round"):
        effect.begun(who=1, round=2)
