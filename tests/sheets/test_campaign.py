from support import Fight
from teban_engine.rules.vampire.terms import Bond


def next_fight(tmp_path, rules, *lines):
    Fight(tmp_path / "saves" / "first.jsonl", rules).play(*lines)
    return Fight(tmp_path / "second.jsonl", rules)


def test_an_investigator_comes_as_they_were_left(tmp_path):
    second = next_fight(
        tmp_path, "cthulhu",
        "add Cultist", "add Aya pc dex=12", "give Aya revolver-38 ammo=2", "damage Aya 3", "set Aya san=31",
        "check Aya listen roll=3", "effect Aya limp mod=-10", "effect Aya dazzled rounds=3", "effect Aya maimed",
    )  # fmt: skip
    (aya,) = second.play("import first")["characters"].values()
    assert (aya["hp"], aya["san"], aya["weapons"]["revolver-38"]["ammo"], aya["conditions"]) == (7, 31, 2, ["maimed"])
    assert "limp is left behind" in second.log[-1]
    assert aya["growth"] == ["listen:critical", "listen:base"]
    assert list(second.play("import first npc")["characters"]) == ["Aya", "Cultist"]


def test_a_vampire_keeps_wounds_and_bonds_but_not_boosts(tmp_path):
    second = next_fight(
        tmp_path, "vampire",
        "add Foe", "add Aya pc lethal=2", "add Ren pc", "boost Aya strength 1", "bond Aya Ren",
    )  # fmt: skip
    aya = second.play("import first")["characters"]["Aya"]
    assert (aya["lethal"], aya["blood"], aya["stats"]["strength"]) == (2, 8, 2)
    aya, ren = second.session.now.state.characters.values()
    assert ren.note(Bond, aya.id).steps == 1


def test_the_wrong_game_or_side_is_refused(tmp_path, cthulhu):
    second = next_fight(tmp_path, "vampire", "add Foe")
    assert "has no PC" in second.refusal("import first")
    assert "Vampire fight" in cthulhu.refusal("import first")
