"""A word, key, sign or dice term is understood or refused. It is never dropped, or read as something else."""

import pytest

from support import Fight, teban


@pytest.fixture
def table(tmp_path):
    def table(rules, *lines):
        fight = Fight(tmp_path / "fight.jsonl", rules)
        fight.play("add A pc", "add B", *lines)
        return fight

    return table


def of(state, key, who="A"):
    character = state["characters"][who]
    return character.get(key, character["stats"].get(key))


@pytest.mark.parametrize(
    ("rules", "values", "key", "wanted"),
    [
        *(("cthulhu", values, "san", 53) for values in ("san=+3", "san=＋３", "san=+3d1")),
        *(("cthulhu", values, "mp", 7) for values in ("mp=-3", "mp=ー3", "マジック・ポイント=7", '"Magic Points"=7')),
        ("cthulhu", "hp=-99", "hp", 0),
        ("cthulhu", "hp=+5", "hp", 10),
        ("cthulhu", "listen=+10", "listen", 35),
        ("cthulhu", "dodge=+10", "dodge", 30),
        ("cthulhu", "con=2 siz=4", "hp", 3),
        ("cthulhu", "Fist/Punch=70", "fist", 70),
        ("cthulhu", '"Head Butt"=45%', "headbutt", 45),
        ("cthulhu", '"Hit Points"=4', "hp", 4),
        ("cthulhu", "ダメージ・ボーナス=+1d4", "db", "1d4"),
        ("cthulhu", '"Drive Automobile"=45', "drive", 45),
        ("vampire", '"Blood Pool"=4', "blood", 4),
        ("vampire", "blood=-2", "blood", 8),
        ("vampire", "willpower=-1", "willpower", 4),
        ("vampire", "lethal=+9", "lethal", 7),
        *(("vampire", values, "generation", 9) for values in ("gen=9th", "世代=第9世代")),
    ],
)
def test_a_value_means_what_it_would_at_the_table(table, rules, values, key, wanted):
    assert of(table(rules, f"set A {values}").state, key) == wanted


@pytest.mark.parametrize(
    ("rules", "line"),
    [
        *(
            ("cthulhu", f"give A rock skill=throw damage={d}")
            for d in ("1d6+2db", "1d6-db", "1d6/2", "1/1/1/1", "db+db")
        ),
        *(("cthulhu", line) for line in ("set A health=10", "give A club shots=2", "give A rifle attacks=2")),
        *(("cthulhu", line) for line in ("attack A B range=far", "check A listen hit=30", "effect A odd on=str")),
        *(("vampire", line) for line in ("set A max-willpower=6", "add C hp=10", "check A wits diff=+2")),
        *(("vampire", line) for line in ("check A wits+alertness-2", "check A wits vs-pool=wits", "heal A soak=1s")),
        *(("vampire", f"add {name}") for name in ("A\u200b", "\u200b", "\u3164", "z" * 60 + " x2")),
        ("vampire", "hide A blood"),
        *(("vampire", f"set A {key}=2") for key in ('"Blood Points"', "血液プール", "Humanity/Path", "agg", "intel")),
        *(("cthulhu", f"set A {key}=2") for key in ("現在SAN", '"Armor Points"', "durability", "【目星】")),
        *(("cthulhu", line) for line in ("madness A paranoia secret", "scene The cellar secret")),
        ("vampire", "damage A 2 nosoak diff=8"),
    ],
)
def test_what_would_do_nothing_or_something_else_is_refused(table, rules, line):
    assert "?" not in table(rules).refusal(line).rstrip("?")


@pytest.mark.parametrize("name", ["魔女🧙\u200d♀️", "👨\u200d👩\u200d👧"])
def test_a_name_may_hold_joined_emoji(table, name):
    assert name in table("cthulhu", f"add {name}").state["characters"]


def test_a_sign_changes_ammunition_too(table):
    state = table("cthulhu", "give A rifle", "give A rifle ammo=-2").state
    assert state["characters"]["A"]["weapons"]["rifle"]["ammo"] == 3


def test_half_a_rolled_bonus_is_rounded_down(table):
    fight = table("cthulhu", "set A db=1d6", "set B hp=30", "give A rock skill=throw damage=1d4+db/2")
    assert of(fight.play("attack A B hit=20 defend=none damage=2,5"), "hp", "B") == 26


def test_a_total_without_its_t_is_refused_with_the_way_to_type_it(table):
    assert "12t" in table("vampire").refusal("start init=12")


def test_a_repeated_roll_is_saved_in_proportion_to_its_line(table):
    fight = table("cthulhu")
    before, line = fight.path.stat().st_size, "roll x100 1d6 " + "a" * 3900
    Fight(fight.path, seat="A").play(line)
    assert fight.path.stat().st_size - before < 12 * len(line)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp932", "utf-16"])
def test_a_script_is_read_in_the_encodings_that_import_takes(encoding, tmp_path):
    (script := tmp_path / "script").write_bytes("追加 葵 pc\r\n追加 狂信者\r\n".encode(encoding))
    with script.open("rb") as stdin:
        assert teban("run", "night", "--rules", "cthulhu", stdin=stdin).stdout == "葵 joins\n狂信者 joins\n"
