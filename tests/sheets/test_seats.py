"""Files belong to the GM's seat."""

import pytest

from sheets.samples import SHEETS
from support import Fight


@pytest.mark.parametrize(
    "line", ["import {}", "request import {}", "add A from={}", "request add A from={}", "odds import {}"]
)
def test_a_player_cannot_tell_whether_a_file_exists(fight, file, line):
    fight.play("add Aya pc", "save Aya there")
    file('name = "Rei"', "there")
    player = Fight(fight.path, seat="Aya")
    assert player.refusal(line.format("there")) == player.refusal(line.format("absent"))


@pytest.mark.parametrize("line", ["export Aya to=out", "request export Aya to=out", "save Aya", "export Foe"])
def test_a_player_writes_no_file_and_exports_only_their_own(fight, file, tmp_path, line):
    fight.play("add Aya pc", "add Foe")
    player, before = Fight(fight.path, seat="Aya"), set(tmp_path.rglob("*"))
    player.refusal(line)
    assert set(tmp_path.rglob("*")) == before
    assert 'name = "Aya"' in player.session.submit("export Aya").report.text


def test_a_players_export_leaves_out_secret_rolls(cthulhu):
    cthulhu.play("add Aya pc", "check Aya listen secret roll=3")
    assert "listen" in cthulhu.session.submit("export Aya").report.text
    assert "listen" not in Fight(cthulhu.path, seat="Aya").session.submit("export Aya").report.text


def test_players_do_not_read_an_npcs_sheet_in_the_log(cthulhu, file):
    cthulhu.play(f"import {file(SHEETS['iachara'].replace('1d3+1D4 【ダメージ判定】', '秘密'))} npc")
    assert "秘密" in cthulhu.log[-1]
    assert Fight(cthulhu.path, seat="spectator").log == ["港 渚 joins"]


def test_a_preview_writes_nothing(fight, file, tmp_path):
    fight.play("add Aya")
    before = set(tmp_path.rglob("*")), fight.path.read_bytes()
    for line in ("export Aya to=out", "save Aya", "add B from=thug"):
        fight.session.preview(line)
    assert (set(tmp_path.rglob("*")), fight.path.read_bytes()) == before


def test_an_open_import_no_longer_needs_its_file(vampire, file, tmp_path):
    vampire.play("add Aya pc", "start init=5")
    name = file('name = "Rei"\nwits = "1d2+2"')
    assert vampire.play(f"import {name}")["pending"]["name"] == "init"
    (tmp_path / name).unlink()
    state = Fight(vampire.path, seat="Rei").play("answer")
    assert state["pending"] is None and state["characters"]["Rei"]["stats"]["wits"] in (3, 4)
