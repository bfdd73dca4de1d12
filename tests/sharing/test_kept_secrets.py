"""One example of each way in which a secret could get out. `test_twin_fights.py` looks for others."""

import asyncio

import pytest

from piloting import piloted, terminal
from support import Fight, teban
from teban_engine.wording.message import Refusal


@pytest.fixture
def cthulhu(tmp_path):
    gm = Fight(tmp_path / "fight.jsonl", "cthulhu")
    gm.play("add Aya pc dex=12 listen=60 fast-talk=90", "add Stranger human=no dex=5", "rule player-dice=typed")
    return gm, Fight(gm.path, seat="Aya")


def test_an_export_holds_secrets_only_for_the_gm(party, tmp_path):
    party.gm.play("add Lurker hidden", "roll 1d1+776 secret", "scene The docks")
    usual = teban("export", party.gm.path).stdout
    assert ("Lurker" in usual, "777" in usual, usual.splitlines()[0]) == (False, False, "# fight")
    assert teban("export", party.gm.path, "--as", "gm", "--lang", "ja", "-o", tmp_path / "f.md").returncode == 0
    assert all(word in (tmp_path / "f.md").read_text("utf-8") for word in ("Lurker", "777", "参加"))


def test_players_grow_only_once_the_gm_opens_it(cthulhu):
    gm, aya = cthulhu
    gm.play("check Aya listen secret roll=30")
    assert ("growth open" in aya.refusal("grow Aya listen"), aya.state["characters"]["Aya"]["growth"]) == (True, [])
    gm.play("growth open", "check Aya spot-hidden secret roll=20")
    assert aya.state["characters"]["Aya"]["growth"] == ["listen:success"]
    assert aya.refusal("grow Aya spot-hidden").replace("Spot Hidden", "Track") == aya.refusal("grow Aya track")
    assert aya.play("grow Aya listen roll=90 gain=4")["characters"]["Aya"]["stats"]["listen"] == 64
    gm.play("start", "end")
    assert "growth open" in aya.refusal("grow Aya all")


def test_one_number_can_be_hidden_from_a_revealed_sheet(cthulhu):
    gm, aya = cthulhu
    gm.play("reveal Stranger all", "hide Stranger hp")
    assert {"hp", "max-hp", "mp"} & aya.state["characters"]["Stranger"].keys() == {"mp"}


def test_whatever_takes_secret_keeps_it(party):
    before = party.ren.state, party.ren.log
    party.gm.play("effect Aya possessed secret", "note the butler did it secret", "clear Aya possessed")
    party.aya.play("request roll S1d100 pick a pocket", "note I took it secret")
    party.gm.play("accept")
    assert (party.ren.state, party.ren.log) == before
    assert "cannot be secret" in party.gm.refusal("effect Aya dead secret")


def test_only_the_last_word_of_free_text_is_a_flag(party):
    party.gm.play("roll CCB<=60 look for the secret door")
    assert "look for the secret door" in party.aya.log[-1]


def test_a_taunt_at_a_disguised_monster_is_made_and_does_nothing(cthulhu):
    gm, aya = cthulhu
    aya.play("taunt Aya Stranger roll=30", "attack Aya Stranger knockout hit=20")
    gm.session.follow()
    assert gm.play("answer dodge=90")["characters"]["Stranger"]["conditions"] == []
    assert "Aya taunts Stranger" in aya.log


@pytest.mark.parametrize("holding_up", [["add Lurker hidden dex=18", "start"], ["start", "pause"]])
@piloted
async def test_a_hidden_turn_looks_like_a_pause(cthulhu, holding_up):
    gm, aya = cthulhu
    gm.play(*holding_up)
    aya.session.follow()
    async with terminal(aya.session) as screen:
        assert ("Waiting for the GM" in screen.text, "your turn" in screen.text) == (True, False)
    assert "waiting for the GM" in aya.refusal("attack Aya Stranger")


@piloted
async def test_a_secret_does_not_make_a_players_screen_stir(party):
    async with terminal(party.aya.session) as screen:
        await screen.type(":nonsense")
        before = screen.text
        party.gm.play("roll 1d100 secret")
        await asyncio.sleep(0.2)
        assert screen.text == before


def test_a_handle_never_opens_another_characters_seat(fight):
    fight.play("add Aya pc", "add Ben pc")
    ben = Fight(fight.path, seat="#2")
    fight.play("undo", "add Ghoul")
    with pytest.raises(Refusal, match="handle-reused"):
        Fight(fight.path, seat="#2")
    assert "stats" not in ben.state["characters"]["Ghoul"]


def test_a_guest_is_told_no_path(party, tmp_path):
    party.gm.path.write_bytes(party.gm.path.read_bytes().replace(b"Ghoul", b"Ghost"))
    refusal = party.aya.refusal("note hello")
    assert ("fight.jsonl" in refusal, str(tmp_path) in refusal) == (True, False)


def test_talk_is_no_step_and_outlasts_an_undo(party):
    party.gm.play("note first")
    step = party.aya.play("say Run!", "whisper Ghoul psst")["step"]
    assert party.gm.play("undo")["step"] == step - 1
    assert (party.ren.log[-1], party.gm.log[-1]) == ("Aya: “Run!”", "Aya to Ghoul: “psst”")
    assert party.gm.play("redo")["step"] == step


def test_a_secret_condition_leaves_the_open_one_in_place(cthulhu):
    gm, aya = cthulhu
    mad = "san Aya 5/5 roll=90 idea=1 duration=3"
    before = gm.play("set Aya san=90", "effect Aya poisoned mod=-10", mad)["characters"]["Aya"]["conditions"]
    assert "another name" in gm.refusal("effect Aya poisoned mod=-20 secret")
    gm.play(f"{mad} secret")
    assert aya.state["characters"]["Aya"]["conditions"] == before


@pytest.mark.parametrize(("on", "target"), [("damage", 60), ("str", 60), ("listen", None), ("difficulty", None)])
def test_a_secret_modifier_veils_only_the_rolls_that_it_changes(cthulhu, on, target):
    gm, aya = cthulhu
    gm.play(f"effect Aya curse mod=3 on={on} secret", "check Aya listen")
    assert aya.state["pending"].get("target") == target


def test_an_export_has_the_talk_that_its_seat_heard(cthulhu):
    gm, aya = cthulhu
    gm.play("say Welcome", "whisper Aya Beware", "rule player-undo=free", "check Aya listen")
    aya.play("answer roll=77", "undo", "answer roll=3", "say Phew")
    usual, own = (teban("export", gm.path, *seat).stdout for seat in ((), ("--as", "Aya")))
    assert usual.index("Welcome") < usual.index("77") < usual.index("Phew")
    assert ("Beware" in usual, "Beware" in own) == (False, True)


def test_a_request_whose_target_has_gone_is_out_of_date(cthulhu):
    gm, aya = cthulhu
    aya.play("request attack Aya Stranger")
    gm.play("hide Stranger")
    assert "decline it" in gm.refusal("accept")
