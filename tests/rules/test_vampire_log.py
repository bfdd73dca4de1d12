"""What the Vampire rules say: in the log, and when they refuse."""

import pytest

from support import Fight
from teban_engine.rules.vampire.figures import catalogue, figures, trait_lists
from teban_engine.session.vocabulary import commands_of


@pytest.fixture
def fight(tmp_path):
    fight = Fight(tmp_path / "fight.jsonl", "vampire")
    fight.play("add Aya pc brawl=2", "add Vic generation=8", "add Tom kind=mortal", "give Tom smg ammo=2")
    return fight


def test_the_log_says_who_won_a_contest(fight):
    fight.play("check Aya strength+brawl vs=Vic:dexterity roll=0s roll=2s")
    assert fight.log[-4] == "Aya tries Strength + Brawl"
    assert fight.log[-1] == "Vic beats Aya by 2"


def test_each_success_is_a_turn_awake(fight):
    fight.play("wake Aya roll=3s")
    assert fight.log[-1] == "Aya is awake for 3 turns"
    fight.play("wake Aya roll=0s")
    assert fight.log[-1] == "Aya sleeps on"


@pytest.mark.parametrize(
    ("line", "warned"),
    [
        ("attack Aya Vic with=fist hit=0s", False),
        ("attack Aya Vic with=rifle hit=0s", True),
        ("reload Aya", True),
        ("discipline Aya dominate free", True),
        ("check Aya wits full roll=0s", True),
    ],
)
def test_the_gm_is_warned_of_what_instinct_would_not_do(fight, line, warned):
    fight.play("give Aya rifle", "frenzy Aya roll=0s", line)
    assert any(sentence.startswith("Warning: Aya is in frenzy") for sentence in fight.log) == warned


def test_a_roll_shows_where_each_die_came_from(fight):
    fight.play("set Tom lethal=2 firearms=3", "reload Tom", "attack Tom Aya fire=auto half cover=light hit=0s")
    assert fight.log[-2] == (
        "Tom Hit: 11 dice, difficulty 9 ((Dexterity 2 + Firearms 3) ÷ 2 half action - Wounds 1 + full auto 10; "
        "Difficulty 6 + full auto 2 + Cover 1) → 0 successes"
    )


def test_players_are_told_of_an_npcs_blood_only_that_it_is_used(fight):
    fight.play("boost Vic strength 3", "set Vic blood=0", "night")
    assert Fight(fight.path, seat="Aya").log[-3:] == [
        "Vic boosts Strength",
        "A night passes; every vampire spends 1 blood",
        "Vic takes 1 lethal",
    ]


@pytest.mark.parametrize(
    ("before", "line", "reason"),
    [
        ("set Aya blood=1", "boost Aya strength 2", "Aya has 1 blood, and this takes 2."),
        ("start init=9 init=5 init=1", "boost Aya strength 2", "Aya may spend 1 blood a turn, and has spent 0."),
        ("give Tom smg ammo=0", "attack Tom Aya", "SMG is empty."),
        ("give Tom smg ammo=14", "attack Tom Aya fire=auto", "That takes 15 rounds, and SMG has 14."),
        ("damage Aya 8 nosoak", "attack Aya Vic", "Aya cannot do that while in torpor."),
        ("fear Aya roll=0s", "attack Aya Vic", "Aya is fleeing, and does not attack."),
    ],
)
def test_a_refusal_names_its_reason_and_force_overrules_it(fight, before, line, reason):
    fight.play(before)
    assert fight.refusal(line) == reason
    fight.play(f"force {line}")
    assert "The GM overrules" in fight.log


def test_no_id_is_shown_raw_in_japanese(fight):
    game, words, tables = fight.session.game, fight.session.words.speaking("ja"), figures()
    params = [param for command in game.commands for param in command.params]
    ids = {
        *commands_of(game), *(param.name for param in params), *game.questions, *game.terms.conditions,
        *game.modifiable,
        *game.turns.phases, *game.house_rules, *(value for values in game.house_rules.values() for value in values),
        *game.fields.sheet(), *game.fields.weapon, *catalogue(), *trait_lists().defaults,
        *tables.ranges, *tables.cover, *tables.frenzy, *tables.fear, *tables.fire,
        *(unit for _, unit in tables.torpor),
    }  # fmt: skip
    assert [id for id in ids if words.name(id) == id and not id.isdigit()] == []


def test_willpower_is_named_only_in_the_roll_against_the_beast_that_it_helps(fight):
    fight.play("rule beast-successes=5", "frenzy Aya willpower roll=1s roll=3s")
    first, second = (line for line in fight.log if "difficulty 6" in line)
    assert ("Willpower" in first, "Willpower" in second) == (True, False)
