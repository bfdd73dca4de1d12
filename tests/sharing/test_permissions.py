"""What a player's seat may do, and how it asks for the rest."""

import pytest

from support import Fight
from teban_engine.session.session import always, never
from teban_engine.session.vocabulary import commands_of
from teban_engine.wording.message import Refusal


def test_no_command_of_the_gms_is_even_read_for_a_player(party):
    commands = commands_of(party.gm.session.game)
    verbs = [verb for verb, command in commands.items() if command.access == "gm"]
    assert {"add", "set", "damage", "check", "reveal", "pause", "redo", "accept"} <= set(verbs)
    for verb in verbs:
        assert "needs the GM" in party.aya.refusal(f"{verb} Ghoul nonsense=1")


def test_a_spectator_only_watches(party):
    spectator = Fight(party.gm.path, seat="spectator")
    for line in ("note hello", "roll 1d6", "request next", "undo", "attack Aya Ghoul"):
        assert spectator.refusal(line) == "This seat only watches."


def test_a_player_acts_only_for_their_own_character_and_in_turn(started):
    assert "own character" in started.ren.refusal("attack Aya Ghoul")
    assert "not Ren's turn" in started.ren.refusal("attack Ren Ghoul")
    assert "not Ren's turn" in started.ren.refusal("next")
    assert started.aya.play("next")["actor"] == "Ren"


def test_the_defence_is_put_to_its_owner_and_the_gm_may_answer_too(party, hit):
    gm, aya, ren = party
    gm.session.submit(f"attack Ghoul Aya hit={hit}", always)
    assert "dodge" in aya.state["pending"]["options"]
    assert (ren.state["pending"]["name"], ren.state["pending"]["who"]) == ("defend", "Aya")
    assert "not yours" in ren.refusal("answer defend=none")
    assert "not yours" in aya.refusal("cancel")
    assert aya.play("answer defend=none")["pending"]["who"] == "Ghoul"
    assert aya.play("undo")["pending"]["name"] == gm.state["pending"]["name"] == "defend"
    assert gm.play("answer defend=none")["pending"]["name"] == "damage"


def test_a_player_types_dice_only_where_the_gm_allows_it(party, hit):
    party.gm.play("rule player-dice=program")
    assert "program rolls" in party.aya.refusal(f"attack Aya Ghoul hit={hit}")
    assert "program rolls" in party.aya.refusal(f"request attack Aya Ghoul hit={hit}")
    party.gm.play("rule player-dice=typed")
    assert party.aya.play(f"attack Aya Ghoul hit={hit}")["last"]["name"] == "hit"
    assert party.gm.state["pending"]["who"] == "Ghoul"


def test_dice_typed_in_advance_do_not_slip_past_the_house_rule(party, hit):
    party.gm.play("rule player-dice=program")
    party.aya.play("attack Aya Ghoul damage=3")
    assert party.gm.state["pending"]["name"] == "hit"
    assert party.gm.play(f"answer hit={hit} defend=none")["pending"]["name"] == "damage"


def test_a_player_cannot_leave_an_answer_for_somebody_else(party, hit):
    party.gm.play("rule player-dice=typed")
    party.aya.play("attack Aya Ghoul defend=none")
    party.aya.session.submit(f"answer hit={hit}", always)
    assert party.gm.state["pending"]["name"] == "defend"


def test_answers_left_in_advance_by_those_who_may_give_them_stand(party, hit, rules):
    party.gm.play("rule player-dice=typed")
    party.aya.play(f"attack Aya Ghoul damage={'2s' if rules == 'vampire' else 2}")
    assert party.gm.state["pending"]["name"] == "hit"
    party.gm.play("answer defend=none")
    pending = party.aya.play(f"answer hit={hit}")["pending"]
    assert pending is None or pending["name"] == "soak"


def test_a_player_takes_back_only_their_own_latest_input(party):
    party.aya.play("note mine")
    assert party.ren.state["step"] == 4
    assert "not yours" in party.ren.refusal("undo")
    assert party.aya.play("undo")["step"] == 3
    assert "not yours" in party.aya.refusal("undo")


def test_the_journal_records_which_seat_gave_each_input(party):
    party.aya.play("note a")
    party.ren.play("roll 1d6")
    party.gm.play("note c")
    session = party.gm.session
    seats = [input.seat and input.seat.name for _, input in session.history.back_from(session.now.number)]
    assert seats[:3] == [None, "Ren", "Aya"]


def test_a_request_does_nothing_until_the_gm_accepts_it(started):
    gm, aya, ren = started
    assert ren.play("request attack Ren Ghoul")["pending"] is None
    assert gm.state["requests"] == [{"who": "Ren", "line": "attack Ren Ghoul"}]
    assert aya.state["requests"] == []
    state = gm.play("accept")
    assert (state["requests"], state["actor"], state["pending"]["who"]) == ([], "Aya", "Ren")
    assert ren.state["pending"]["name"] == "hit"
    ren.session.submit("answer", never)
    assert gm.state["pending"] is None


def test_a_declined_request_rolls_nothing(party, skill):
    party.aya.play(f"request check Aya {skill}")
    assert party.gm.state["requests"]
    state = party.gm.play("decline")
    assert (state["requests"], state["last"], state["pending"]) == ([], None, None)
    assert "declines" in party.aya.log[-1]


def test_a_player_who_has_seen_dice_must_ask_to_undo(party):
    before = party.gm.state
    party.aya.play("roll 1d1+76")
    assert "request undo" in party.aya.refusal("undo")
    party.aya.play("request undo")
    assert party.gm.log[-1] == "Aya asks to take back “roll 1d1+76”"
    assert party.gm.play("accept") == before
    assert party.ren.log[-2] == "Aya takes back dice that were seen"


def test_a_player_cannot_cancel_dice_away_either(party, hit):
    party.gm.play("rule player-dice=typed")
    party.aya.session.submit(f"attack Aya Ghoul hit={hit}", always)
    assert "request undo" in party.aya.refusal("cancel")


def test_a_free_undo_is_marked_with_what_it_replaced_even_in_the_gms_action(party, skill):
    party.gm.play("rule player-undo=free", f"check Aya {skill}")
    party.aya.session.follow()
    party.aya.play("answer")
    rolled = party.aya.session.now.input.events[0].outcome.value
    party.aya.play("undo", "answer")
    assert f"Aya's Roll was {rolled}" in party.ren.log
    party.gm.session.follow()
    party.gm.play("undo", "undo")
    assert f"Aya's Roll was {rolled}" in party.gm.log


@pytest.mark.parametrize("between", ["effect Aya cursed", "roll 1d6 secret"])
def test_a_requested_undo_never_takes_back_the_gms_input(party, between):
    party.aya.play("roll 1d6")
    party.gm.play(between)
    party.aya.play("request undo")
    assert "cannot be taken back alone" in party.gm.refusal("accept")


def test_a_requested_undo_never_takes_back_a_later_input(party):
    party.aya.play("roll 1d6", "request undo")
    party.gm.play("note later")
    assert "cannot be taken back alone" in party.gm.refusal("accept")


def test_requests_cannot_flood_the_gm(party):
    party.aya.play(*["request next"] * 5)
    assert "already have 5" in party.aya.refusal("request next")


@pytest.mark.parametrize("verb", ["import", "force import", "request import", "request force import", "odds import"])
def test_a_players_seat_cannot_tell_even_whether_a_file_exists(party, tmp_path, verb):
    path = tmp_path / "sheet.json"
    without = party.aya.refusal(f"{verb} {path}")
    path.write_text('{"kind": "character", "data": {"name": "Secret"}}')
    assert party.aya.refusal(f"{verb} {path}") == without


def test_a_player_writes_no_file_even_with_the_gms_leave(party, tmp_path):
    path = tmp_path / "written.toml"
    for line in (f"export Aya to={path}", f"request export Aya to={path}", "save Aya", "request save Aya"):
        party.aya.refusal(line)
    assert "cannot be requested" in party.aya.refusal(f"request export Ghoul to={path}")
    assert not path.exists()


def test_a_seat_follows_its_character_through_a_rename(party):
    party.gm.play("rename Aya Mika", "rename Ren Aya")
    party.aya.play("note hello")
    assert party.gm.log[-1] == "Mika: hello"


def test_a_seat_never_passes_to_whoever_is_added_after_an_undo(party):
    party.gm.play("add Mika pc")
    mika = Fight(party.gm.path, seat="Mika")
    party.gm.play("undo", "add Lurker hidden")
    assert "Lurker" not in mika.state["characters"]
    assert mika.refusal("note hello") == "This seat only watches."


def test_a_seat_outlasts_an_undo_and_redo_of_its_character(party):
    party.gm.play("add Mika pc")
    mika = Fight(party.gm.path, seat="Mika")
    party.gm.play("undo")
    assert mika.refusal("note hello") == "This seat only watches."
    party.gm.play("redo")
    mika.play("note hello")
    assert party.gm.log[-1] == "Mika: hello"


@pytest.mark.parametrize("name", ["Lurker", "Lur", "#h1", "h1"])
def test_a_hidden_npcs_seat_is_unknown(party, name):
    party.gm.play("add Lurker hidden")
    with pytest.raises(Refusal) as refused:
        Fight(party.gm.path, seat=name)
    assert refused.value.message.key == "refuse.unknown-among"
    assert "Lurker" not in refused.value.message.facts["known"]


@pytest.mark.parametrize("name", ["Aya", "ＡＹＡ", "#1"])
def test_a_hidden_pc_keeps_their_seat(party, name):
    party.gm.play("hide Aya")
    assert "Aya" in Fight(party.gm.path, seat=name).state["characters"]
    assert "Aya" not in party.ren.state["characters"]


def test_control_characters_never_reach_another_seat(party):
    party.aya.play("note \x1b]0;title\x07 \x9b2J \u202e")
    party.aya.play("request note \x1b[2J")
    party.gm.play('rename Ghoul "G\x1b[31m"')
    shown = [*party.ren.log, *party.ren.state["characters"], party.gm.state["requests"][0]["line"]]
    assert all(text.isprintable() for text in shown)
