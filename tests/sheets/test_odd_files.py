"""Sheets and logs as other tools really write them."""

import json

import pytest

from support import Fight, teban

HANAKO = 'add "見本 花子" pc 目星=60 芸術(歌)=80'


def log(*said, speaker="見本 花子"):
    return "<html><body>" + "".join(f"<p><span>[main]</span><span>{speaker}</span><span>{s}</span></p>" for s in said)


def piece(name="見本 花子", commands="CCB<=60 【目星】", **more):
    return json.dumps({"kind": "character", "data": {"name": name, "commands": commands, **more}})


def only(fight):
    (character,) = fight.session.scope().cast
    return character


def test_a_7th_edition_log_is_refused_by_name(cthulhu, file):
    cthulhu.play(HANAKO)
    said = "CC&lt;=60 【目星】 (1D100&lt;=60) ボーナス・ペナルティダイス[0] ＞ 33 ＞ 33 ＞ レギュラー成功"
    assert "7th edition" in cthulhu.refusal(f"import {file(log(said))}")


def test_a_field_that_is_not_on_the_sheet_is_listed_and_earns_nothing(cthulhu, file):
    state = cthulhu.play(HANAKO, "import " + file(log("CCB&lt;=80 【芸術（合唱）】 (1D100&lt;=80) ＞ 41 ＞ 成功")))
    assert (state["characters"]["見本 花子"]["growth"], "芸術(合唱)" in cthulhu.log[-1]) == ([], True)


@pytest.mark.parametrize("reading", ["(みほん -)", "(Hanako Mihon)"])
def test_a_speaker_is_matched_as_their_piece_was_named(cthulhu, file, reading):
    name = f"見本 花子 {reading}"
    cthulhu.play("import " + file(piece(name, externalUrl="https://iachara.com/view/0")))
    state = cthulhu.play("import " + file(log("CCB&lt;=60 【目星】 (1D100&lt;=60) ＞ 3 ＞ 決定的成功", speaker=name)))
    assert state["characters"]["見本 花子"]["growth"] == ["spot-hidden:critical"]


def test_a_label_is_read_the_same_in_a_piece_and_in_a_log(cthulhu, file):
    cthulhu.play(
        "import " + file(piece(commands="CCB<=70 【武道「柔」】\nCCB<=65 芸術：将棋\nCCB<=75 【こぶし：パンチ】"))
    )
    assert [only(cthulhu).stats.get(stat) for stat in ("budo(柔)", "art(将棋)", "fist")] == [70, 65, 75]
    state = cthulhu.play("import " + file(log("CCB&lt;=70 【武道「柔」】 (1D100&lt;=70) ＞ 41 ＞ 成功")))
    assert state["characters"]["見本 花子"]["growth"] == ["budo(柔):success"]


def test_blank_cells_do_not_shift_a_weapon_row(cthulhu, file):
    sheet = """キャラクター名：試
■能力値■
　　　　 STR　 CON　 POW　 DEX　 APP　 SIZ　 INT　 EDU
=合計=　　15　　12　　10　　11　　10　　14　　12　　13
■技能■
●《ショットガン》70％
■戦闘■
名称　　　　　成功率　ダメージ　射程　　攻撃回数　装弾数　耐久力　/ 備考
猟銃　　　　　　　70　3d6　　　 20m　　 　　　 2　　　 4　　　　　/
ショットガン　　　70　4d6　　　 　　　　　　　 1　　　　　　　　　/
弓　　　　　　　　45　1d6　　　 30m　　 　　　 1　　　　　　　　　/
角材　　　　　　　45　1d6　　　 タッチ　　　　 　　　　 　　　 9　/
"""
    cthulhu.play(f"import {file(sheet)}")
    assert "弓 30m" in cthulhu.log[-1]
    gun, shotgun, _, plank = (weapon.profile for weapon in only(cthulhu).weapons.values())
    assert (gun.shots, gun.capacity, shotgun.shots, plank.attacks, plank.durability) == (2, 4, 1, 1, 9)


@pytest.mark.parametrize("format", ["ccfolia", "toml"])
def test_an_export_keeps_the_address_of_its_sheet(cthulhu, file, format):
    cthulhu.play("import " + file(piece(externalUrl="https://iachara.com/view/0")))
    text = cthulhu.session.submit(f"export #1 {format}").report.text
    cthulhu.play("undo", "import " + file(text))
    assert only(cthulhu).link == "https://iachara.com/view/0"


@pytest.mark.parametrize(
    "line", ["note {roll}", "roll 1d1 {roll}", "roll choice[{roll},{roll}]", "roll CCB<=0 目星 {roll}"]
)
def test_dice_bot_text_that_somebody_typed_earns_nothing(cthulhu, file, tmp_path, line):
    cthulhu.play(HANAKO)
    Fight(cthulhu.path, seat="#1").play(line.format(roll="CCB<=60 【目星】 (1D100<=60) ＞ 1 ＞ 決定的成功"))
    cthulhu.play("check #1 listen roll=90")
    exported = teban("export", cthulhu.path, "--format", "ccfolia", "--lang", "ja").stdout
    assert "spot-hidden:extreme" not in cthulhu.play(f"import {file(exported)}")["characters"]["見本 花子"]["growth"]


@pytest.mark.parametrize("resave", [lambda text: text.encode("utf-16"), lambda text: f"<<<<<<< ours\n{text}".encode()])
def test_no_export_overwrites_a_fight_however_it_was_resaved(cthulhu, tmp_path, resave):
    cthulhu.play(HANAKO)
    (other := tmp_path / "other.txt").write_bytes(before := resave(cthulhu.path.read_text("utf-8")))
    assert "never overwritten" in cthulhu.refusal(f"force export #1 to={other}")
    assert teban("export", cthulhu.path, "-o", other).returncode == 1
    assert other.read_bytes() == before


def test_a_character_keeps_their_identity_in_the_next_fight(cthulhu, tmp_path):
    cthulhu.play(HANAKO)
    sequel = Fight(tmp_path / "sequel.jsonl", "cthulhu")
    sequel.play(f"import {cthulhu.path}", f"import {cthulhu.path} name=Double")
    assert [each.identity == only(cthulhu).identity for each in sequel.session.scope().cast] == [True, False]


@pytest.mark.parametrize(
    ("label", "earned"),
    [
        *((label, ["spot-hidden:success"]) for label in ("目星（部屋の中）", "目星：部屋の中", "目星「なにかある？」")),
        *((label, ["art(歌):success"]) for label in ("【芸術・歌】", "【芸術〈歌〉】", "【芸術】")),
        *((label, []) for label in ("【芸術・合唱】", "芸術 合唱", "【芸術[合唱]】")),
    ],
)
def test_words_after_a_skill_are_a_field_only_if_it_has_fields(cthulhu, file, label, earned):
    state = cthulhu.play(HANAKO, "import " + file(log(f"CCB&lt;=60 {label} (1D100&lt;=60) ＞ 41 ＞ 成功")))
    assert state["characters"]["見本 花子"]["growth"] == earned


def test_words_in_kanji_after_a_name_make_it_somebody_elses(cthulhu, file):
    cthulhu.play(HANAKO)
    said = log("CCB&lt;=60 目星 (1D100&lt;=60) ＞ 41 ＞ 成功", speaker="見本 花子 (はなこの母)")
    assert "はなこの母" in cthulhu.refusal(f"import {file(said)}")
