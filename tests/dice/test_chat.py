import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import Fight, teban
from teban_engine.dice.chat import in_words, roll_line, roll_with_faces
from teban_engine.dice.recognise import is_plainly_dice
from teban_engine.dice.throw import random_die
from teban_engine.wording.lexicon import Lexicon
from teban_engine.wording.message import Refusal

POOL = "DicePool=3, Difficulty=7, AutomaticSuccess="


@pytest.mark.parametrize(
    ("line", "faces", "text", "flags"),
    [
        ("2d6+1d4 claws", "2 6 1", "(2D6+1D4) ＞ 8[2,6]+1[1] ＞ 9", ""),
        ("(2D6+1)*2", "1 3", "((2D6+1)*2) ＞ (4[1,3]+1)*2 ＞ 10", ""),
        ("(1+1)D(2*4)", "8 1", "(2D8) ＞ 9[8,1] ＞ 9", ""),
        ("D100", "00", "(1D100) ＞ 100", ""),
        ("2D", "4 4", "(2D6) ＞ 8[4,4] ＞ 8", ""),
        ("1D10/4", "10", "(1D10/4) ＞ 10[10]/4 ＞ 2", ""),
        ("1D10/4C", "9", "(1D10/4U) ＞ 9[9]/4U ＞ 3", ""),
        ("1D10/4R", "10", "(1D10/4R) ＞ 10[10]/4R ＞ 3", ""),
        ("1D6+-1D4", "2 3", "(1D6-1D4) ＞ 2[2]-3[3] ＞ -1", ""),
        ("1d100 <= 40 + 5", "1", "(1D100<=45) ＞ 1 ＞ 成功", "success"),
        ("１ｄ６　×　２≧７", "3", "(1D6*2>=7) ＞ 3[3]*2 ＞ 6 ＞ 失敗", "failure"),
        ("3B10>=6", "1 6 10", "(3B10>=6) ＞ 1,6,10 ＞ 成功数2", ""),
        ("(1+1)B6 + 1B4", "1 6 2", "(2B6+1B4) ＞ 1,6,2", ""),
        ("CC<=45", "3", "(1D100<=45) ＞ 3 ＞ スペシャル", "success"),
        ("CCB<=45【目星】", "3", "(1D100<=45) ＞ 3 ＞ 決定的成功/スペシャル", "success critical"),
        ("CCB<=20", "5", "(1D100<=20) ＞ 5 ＞ 決定的成功", "success critical"),
        ("CCB<=1", "1", "(1D100<=1) ＞ 1 ＞ 決定的成功/スペシャル", "success critical"),
        ("CCB<=0", "97", "(1D100<=0) ＞ 97 ＞ 致命的失敗", "failure fumble"),
        ("sCCB<=(21-13)*5", "41", "(1D100<=40) ＞ 41 ＞ 失敗", "failure secret"),
        ("CCB(90)<=95", "92", "(1D100<=95) 故障ナンバー[90] ＞ 92 ＞ 故障", "failure"),
        ("RESB(9-11)", "8", "(1d100<=40) ＞ 8 ＞ スペシャル", "success"),
        ("RESB(20-10)", "", "(1d100<=100) ＞ 自動成功", "success"),
        ("CBRB(60, 10)", "4", "(1d100<=60,10) ＞ 4[決定的成功/スペシャル,決定的成功] ＞ 成功", "success critical"),
        ("CBRB(60,10)", "30", "(1d100<=60,10) ＞ 30[成功,失敗] ＞ 部分的成功", "success"),
        ("3ST7", "6 1 2", POOL + "0 ＞ 1,2,6 ＞ 大失敗", "failure fumble"),
        ("(1+2)ST7+1", "7 1 1", POOL + "1 ＞ 1,1,7 ＞ 成功数1", "success"),
        ("3ST7-1", "7 2 2", POOL + "-1 ＞ 2,2,7 ＞ 失敗", "failure"),
        ("3STS7", "10 2 3 1", POOL + "0 ＞ 2,3,10 ＞ 1 ＞ 成功数1", "success"),
        ("3STB7", "10 2 3 1", POOL + "0 ＞ 2,3,10 ＞ 1 ＞ 失敗", "failure"),
        ("3STA7", "10 2 3", POOL + "0 ＞ 2,3,10 ＞ 成功数2", "success"),
        ("C(7/2)", "", "c(7/2) ＞ 3", ""),
        ("C(7/2U)+(1)", "", "c((7/2C)+(1)) ＞ 5", ""),
        ("x2 1D6", "3 4", "#1\n(1D6) ＞ 3\n\n#2\n(1D6) ＞ 4", ""),
        ("3d6max", "2 5 3", "(3D6KH1) ＞ 5[2,3,5] ＞ 5", ""),
        ("4D6DL1+1", "2 5 3 1", "(4D6DL1+1) ＞ 10[1,2,3,5]+1 ＞ 11", ""),
        ("2B(2+4)", "2 5", "(2B6) ＞ 2,5", ""),
        ("2ST6敏捷", "7 3", "DicePool=2, Difficulty=6, AutomaticSuccess=0 ＞ 3,7 ＞ 成功数1", "success"),
        ("2ST7+1+1", "7 3", "DicePool=2, Difficulty=7, AutomaticSuccess=1 ＞ 3,7 ＞ 成功数2", "success"),
        ("choice[はい、そうです,いいえ]", "1", "(choice[はい、そうです,いいえ]) ＞ はい、そうです", ""),
        ("Schoice[左, Ｒight] 道", "2", "(choice[左,Ｒight]) ＞ Ｒight", "secret"),
        ("choice up down", "1", "(choice up down) ＞ up", ""),
    ],
)
def test_text_and_flags(line, faces, text, flags):
    result = roll_with_faces(line, faces.split()).result
    assert result.text == text
    assert {flag for flag in result.__struct_fields__ if getattr(result, flag) is True} == set(flags.split())
    assert is_plainly_dice(line.split()[0])


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("CCB<=", "unfinished"),
        ("CCB<=110-10*", "unfinished"),
        ("(1D6", "unfinished"),
        ("DEX", "unreadable"),
        ("CCB<=DEX*5", "unreadable"),
        ("(1D4)D6", "unreadable"),
        ("x2 x2 1D6", "unreadable"),
        ("1D6<=1D6", "numbers-only"),
        ("0D6", "no-dice"),
        ("1+1", "no-dice"),
        ("1D0", "impossible-die"),
        ("C(1/0)", "division-by-zero"),
        ("600D6+401D6", "too-many-dice"),
        ("1001B10", "too-many-dice"),
        ("1001ST6", "too-many-dice"),
        ("x101 1D6", "too-many-repeats"),
        ("(" * 33 + "1D6" + ")" * 33, "too-deep"),
        ("1D6+" + "9" * 16, "too-large"),
        ("1D6+" * 1001, "line-too-long"),
        ("2R6>=5", "unsupported"),
        ("4D6K3", "unsupported"),
        ("x100 choice[a," + "b" * 40 + "]", "too-long-to-repeat"),
        ("D66", "unsupported"),
        ("choice[a]", "choice-items"),
        ("1D6+DB", "no-speaker"),
    ],
)
def test_a_refusal_comes_before_any_die(line, reason):
    with pytest.raises(Refusal) as refused:
        roll_line(line, lambda sides: pytest.fail("a die was rolled"))
    assert refused.value.message.key.partition(".")[2] == reason


def test_repeats_share_the_limit_on_dice():
    with pytest.raises(Refusal, match="too-many-dice"):
        roll_line("x100 11D6", random_die(0))


def test_english_leaves_no_japanese():
    assert in_words(roll_with_faces("CCB<=20", ["5"]).result.text, Lexicon()) == "(1D100<=20) > 5 > Critical"


_PARTS = [*"0123456789DBSCUR()+-*/<=>!,{}[] x６≦", "CCB", "RESB", "CBRB", "ST", "choice", "x3 ", "DB", "d6", "100"]


@given(st.lists(st.sampled_from(_PARTS), max_size=14).map("".join) | st.text(max_size=20))
def test_any_line_is_rolled_or_refused(line):
    try:
        assert "＞" in roll_line(line, random_die(0), lambda name: "-1d4").result.text
    except Refusal as refusal:
        assert Lexicon().has(refusal.message.key)


@given(
    st.recursive(
        st.integers(1, 30).map(str),
        lambda inner: st.builds("{}({}){}{}".format, st.sampled_from(["", "-"]), inner, st.sampled_from("+-*"), inner),
        max_leaves=8,
    )
)
def test_arithmetic_agrees_with_python(expression):
    assert roll_line(f"C({expression})", random_die(0)).result.text.endswith(f"＞ {eval(expression)}")


def test_the_command_prints_json():
    done = teban("roll", "CCB<=50", "--dice", "98", "--lang", "ja", "--json")
    flags = {"success": False, "failure": True, "critical": False, "fumble": True, "secret": False}
    assert json.loads(done.stdout) == {"text": "(1D100<=50) ＞ 98 ＞ 致命的失敗", **flags}


@pytest.mark.parametrize(("faces", "said"), [("3", "more dice"), ("1,2,3", "3 faces"), ("1,7", "not a face")])
def test_faces_must_fit(faces, said):
    with pytest.raises(Refusal) as refused:
        roll_with_faces("2D6", faces.split(","))
    assert said in Lexicon().say(refused.value.message)


def test_a_fight_fills_in_the_speakers_values(tmp_path):
    gm = Fight(tmp_path / "fight.jsonl", "cthulhu")
    gm.play("add Aya pc str=6 siz=8 san=43", "roll Aya 1d6{DB}", "roll Aya CCB<={目星}+{STR}", "roll Aya S1d100<={SAN}")
    assert [line.split()[2] for line in gm.log[-3:]] == ["(1D6-1D4)", "(1D100<=31)", "(1D100<=43)"]
    assert "1D100<=43" not in " ".join(Fight(gm.path, seat="spectator").log)
    player = Fight(gm.path, seat="Aya")
    player.play("ccb<={SAN} 正気度")
    assert "(1D100<=43)" in gm.log[-1]
