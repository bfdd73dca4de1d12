import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import GAMES, Fight
from teban_engine import limits
from teban_engine.language.completion import completions
from teban_engine.language.tokens import quote, tokens
from teban_engine.session.vocabulary import commands_of
from teban_engine.wording.message import Refusal


def test_a_character_is_named_by_prefix_handle_or_any_width_and_case(fight):
    fight.play('add "Mary Ann"', "add Thug x2")
    for word in ("mary", "1", "#1", "ＭＡＲＹ", '"mary ann"'):
        fight.play(f"SET {word} ＡＲＭＯＲ＝２", "undo")
    assert fight.refusal("hide thu") == "“thu” could be any of Thug1, Thug2."
    assert "did you mean “Thug1”" in fight.refusal("hide Thgu1")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("atack A B", "did you mean “attack”"),
        ("attack A", "missing an argument: Target"),
        ("attack A B hti=3", "did you mean “hit”"),
        ('add "C', "not closed"),
        ("add a", "already a character"),
        ("damage A -3", "Amount"),
        ("set A amror=1", "slip for “armor”"),
        ("rule player-dice=maybe", "program, typed"),
        ("next", "not started"),
        ("answer", "No question"),
        (f"add C x{limits.COMBATANTS}", "at most 200"),
        ("add " + "C" * 100, "1 to 60"),
        ("note " + "x" * limits.LINE_LENGTH, "at most 4000"),
        ("add C armor=1001d6", "at most 1000 dice"),
        ("add C x190 " + " ".join(f"own{n}=99d1" for n in range(3)), "20000 dice in all"),
    ],
    ids=lambda text: text[:24],
)
def test_a_refusal_names_its_cause(fight, line, cause):
    fight.play("add A", "add B")
    assert cause in fight.refusal(line)


def test_dice_values_are_rolled_for_each_copy(fight):
    characters = fight.play("add Thug x12 armor=1d6+1")["characters"].values()
    assert len(armours := {character["stats"]["armor"] for character in characters}) > 1
    assert armours <= set(range(2, 8))


def test_a_misfit_after_the_program_has_rolled_leaves_that_roll_standing(tmp_path):
    fight = Fight(tmp_path / "fight.jsonl", "cthulhu")
    fight.play("add A fist=99 str=10 siz=10", "add B")
    reply = fight.session.submit("attack A B defend=none damage=9")
    assert reply.warning.key == "refuse.impossible-face"
    assert (fight.state["pending"]["name"], fight.state["last"]["name"]) == ("damage", "hit")


def test_an_answer_given_early_waits_for_its_question(tmp_path):
    fight = Fight(tmp_path / "fight.jsonl", "cthulhu")
    fight.play("add A", "add B", "attack A B defend=none damage=2")
    assert Fight(fight.path).play("answer hit=40")["characters"]["B"]["hp"] == 8


def test_control_characters_never_reach_the_log(fight):
    fight.play("add \x1b[31mA", "note \x1b]0;title\x07 \u202e")
    assert all(line.isprintable() for line in fight.log)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("att", "attack"), ("attack Al", "Alice"), ("attack Alice Bob wit", "with="), ("force give Bob kn", "knife")],
)
def test_completion(fight, typed, offered):
    fight.play("add Alice", "add Bob")
    assert completions(typed, fight.session.commands, fight.session.scope())[1] == [offered]


@given(st.text(st.characters(categories=["L", "N", "P", "S", "Zs"]), max_size=12).filter(lambda text: '"' not in text))
def test_any_text_can_be_quoted_as_one_word(text):
    assert [(token.key, token.items) for token in tokens(quote(text))] == [(None, [text])]


@pytest.mark.parametrize("game", GAMES)
def test_no_text_at_all_makes_the_parser_raise(game, tmp_path):
    session = Fight.demo(tmp_path / "fight.jsonl", game).session
    verbs = [verb for verb in commands_of(session.game) if verb not in ("import", "export", "save", "odds")]
    signs = [*"123 =,+*/:()#\"'dx-１あ²{}", "with=", "vs=", "hit=", "damage=", "skill=", "1 ", "4 "]
    tail = st.one_of(st.text(max_size=20), st.lists(st.sampled_from(signs), max_size=10).map("".join))

    @given(st.sampled_from(verbs), tail)
    def holds(verb, text):
        completions(f"{verb} {text}", session.commands, session.scope())
        try:
            session.submit(f"{verb} {text}")
        except Refusal as refusal:
            assert session.words.has(refusal.message.key)

    holds()
