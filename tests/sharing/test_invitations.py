"""`teban invite`, and which seat an invitation opens."""

import re

import pytest

from sharing.ssh_support import new_key
from support import Fight
from teban_engine.files.folders import data_folder
from teban_engine.wording.message import Refusal
from teban_tui.cli import main
from teban_tui.host import attempts, seats
from teban_tui.host.invitations import guest_list
from teban_tui.host.passphrases import hashed


@pytest.fixture
def gm(tmp_path):
    gm = Fight(tmp_path / "fight.jsonl", "cthulhu")
    gm.play("add Ren pc", "add Aya pc")
    return gm


@pytest.fixture
def invite(gm, capsys):
    def invite(*arguments, status=0):
        assert main(["invite", str(gm.path), *map(str, arguments)]) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return invite


def seat_opened_by(printed, gm):
    """The arguments that the passphrase's seat is run with, after those that all seats have."""
    guests = guest_list(gm.path)
    invitation = guests.with_passphrase(hashed(printed.split()[-1], guests.salt))
    handles = {character.identity: f"#{character.handle}" for character in gm.session.scope().cast}
    return invitation and [handles.get(word, word) for word in seats.command_for(gm.path, invitation, "en")[8:]]


@pytest.mark.parametrize("language", ["en", "ja"])
def test_what_is_printed_can_be_sent_as_it_is_and_is_not_kept(invite, language):
    printed = invite("Aya", "--lang", language)
    assert re.fullmatch(r"ssh -p 2222 teban@127\.0\.0\.1\nPassphrase: ([a-z]{6}-){3}[a-z]{6}\n", printed)
    for path in (data_folder() / "host").iterdir():
        assert path.stat().st_mode & 0o077 == 0
        assert printed.split()[-1].encode() not in path.read_bytes()


def test_each_passphrase_opens_its_own_seat(invite, gm):
    printed = [invite(name) for name in ("ａｙａ", "#1", "GM", "spectator")]
    assert [seat_opened_by(one, gm) for one in printed] == [["--as", "#2"], ["--as", "#1"], [], ["--as", "spectator"]]


def test_a_new_passphrase_replaces_the_old(invite, gm):
    old, new = invite("Aya"), invite("Aya")
    assert (seat_opened_by(old, gm), seat_opened_by(new.upper(), gm)) == (None, ["--as", "#2"])


def test_an_invitation_follows_a_rename(invite, gm):
    printed = invite("Aya")
    gm.play("rename Aya Mika", "rename Ren Aya")
    assert seat_opened_by(printed, gm) == ["--as", "#2"]
    invite("Mika", "--revoke")
    assert seat_opened_by(printed, gm) is None


@pytest.mark.parametrize("lines", [["remove Aya"], ["remove Aya", "add Aya pc"], ["undo", "add Boss"]])
def test_an_invitation_never_passes_to_another_character(invite, gm, lines):
    printed = invite("Aya")
    gm.play(*lines)
    with pytest.raises(Refusal, match="seat-gone"):
        seat_opened_by(printed, gm)
    invite("Aya", "--revoke")
    assert guest_list(gm.path).invitations == []


def test_an_invitation_never_passes_to_another_fight_of_the_same_name(invite, gm):
    printed = invite("gm")
    gm.path.unlink()
    Fight(gm.path, "cthulhu").play("add Sho pc", "add Rei pc", "add Aoi pc")
    with pytest.raises(Refusal, match="seat-gone"):
        seat_opened_by(printed, gm)


def test_a_character_called_gm_does_not_make_their_player_the_gm(invite, gm):
    gm.play("add GM pc")
    assert "“#3”" in invite("gm", status=1)


def test_a_key_opens_one_seat_and_is_revoked_alone(invite, gm, tmp_path):
    first, second = new_key(tmp_path / "first"), new_key(tmp_path / "second")
    second.write_bytes(second.read_text().replace("\n", "\r\n").encode("utf-16"))
    assert "Passphrase" not in invite("gm", "--key", first)
    invite("Aya", "--key", first)
    invite("Aya", "--key", second)
    assert [invitation.name for invitation in guest_list(gm.path).invitations] == ["Aya", "Aya"]
    invite("Aya", "--key", first, "--revoke")
    assert len(guest_list(gm.path).invitations) == 1


def test_slips_get_a_sentence_and_invite_nobody(invite, gm, tmp_path):
    new_key(tmp_path / "key")
    assert "did you mean “Aya”" in invite("Ayaa", status=1)
    assert "is a private key" in invite("Aya", "--key", tmp_path / "key", status=1)
    assert "not an SSH public key" in invite("Aya", "--key", gm.path, status=1)
    assert "no file at" in invite("Aya", "--key", tmp_path / "absent", status=1)
    assert "no such invitation" in invite("Aya", "--revoke", status=1)
    assert guest_list(gm.path).invitations == []


def test_failed_logins_bar_one_address_for_a_while():
    now = 0
    tries = attempts.Attempts(lambda: now)
    for _ in range(50):
        assert tries.begin("a")
        tries.succeeded("a")
    assert [tries.begin("a") for _ in range(11)] == [True] * 10 + [False]
    assert tries.begin("b")
    now += attempts.SECONDS + 1
    assert tries.begin("a")


def test_a_seat_gets_the_guests_terminal_and_nothing_else_of_theirs(monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    monkeypatch.setenv("NO_COLOR", "1")
    environment = seats.environment_for("vt100", {"COLORTERM": "truecolor", "PYTHONPATH": "/theirs"})
    assert {"TERM": "vt100", "COLORTERM": "truecolor", "TEBAN_HOSTED": "1"}.items() <= environment.items()
    assert not {"COLUMNS", "NO_COLOR"} & environment.keys()
    assert "/theirs" not in environment.values()
    assert seats.environment_for("../x", {})["TERM"] == "xterm"


@pytest.mark.parametrize(
    ("user", "client", "language"),
    [("teban", {}, "ja"), ("teban", {"LANG": "de_DE"}, "en"), ("ja", {"LANG": "en_GB"}, "ja"), ("en", {}, "en")],
)
def test_language_is_by_user_name_then_locale_then_the_hosts(user, client, language):
    assert seats.language_for(user, client, "ja") == language
