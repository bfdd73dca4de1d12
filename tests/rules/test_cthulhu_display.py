"""The dying deadline, the growth board and the lines of the sheet."""

import pytest

from support import Fight

PARTY = (
    "add Sho pc dex=16 pow=12 spot-hidden=60",
    "add Rei pc dex=14 first-aid=70",
    "add Thug dex=9",
)


@pytest.fixture
def table(tmp_path):
    fight = Fight(tmp_path / "fight.jsonl", "cthulhu")
    fight.play(*PARTY)
    return fight


def alerts(fight):
    fight.session.follow()
    return [(fight.session.words.say(alert.text), alert.stops_next) for alert in fight.session.view().alerts]


def rows(fight):
    fight.session.follow()
    say = fight.session.words.say
    return [
        (" ".join(map(say, row.text)), {o.key: fight.spelt(o.intent) for o in row.offers})
        for row in fight.session.view().board.rows
    ]


def summary(fight):
    fight.session.follow()
    return list(map(fight.session.words.say, fight.session.view().board.summary))


def test_the_deadline_names_its_round_and_warns_only_at_the_last_turn(table):
    table.play("start", "next", "damage Sho 10 maim=no")
    deadline = "Sho dies at their turn in round 2 unless brought to 3 HP"
    assert alerts(table) == [(deadline, False)]
    table.play("next")
    assert alerts(table) == [(deadline, True)]
    assert table.play("next")["characters"]["Sho"]["conditions"] == ["dead"]
    assert alerts(table) == []


@pytest.mark.parametrize(
    ("lines", "round", "warns"),
    [
        (["start"], 1, True),
        (["start", "delay", "next"], 2, False),
        (["start", "next"], 2, False),
        (["start", "next", "next", "damage Sho 8"], 2, True),
        (["start", "next", "next", "effect Sho stunned"], 2, True),
        (["start", "next", "next", "damage Sho 8", "give Thug auto-45"], 2, False),
        (["start", "swap Rei Thug"], 1, False),
    ],
)
def test_the_warning_comes_exactly_when_next_would_kill(table, lines, round, warns):
    table.play(*lines, "damage Rei 10 maim=no")
    assert alerts(table) == [(f"Rei dies at their turn in round {round} unless brought to 3 HP", warns)]
    assert ("dead" in table.play("next")["characters"]["Rei"]["conditions"]) == warns


def test_someone_who_may_choke_is_not_counted_on_to_stop_next(table):
    table.play("start", "next", "next", "attack Thug Sho with=grapple hold=choke hit=20 defend=none breath=50")
    table.play("damage Sho 3", "damage Rei 10 maim=no")
    assert alerts(table)[0][1]
    assert table.play("next breath=99 damage=6")["characters"]["Rei"]["conditions"] == ["dead"]


def test_the_deadline_is_right_while_a_round_is_opening(table):
    table.play("set Thug dex=16", "damage Rei 10 maim=no")
    assert alerts(table) == [("Rei is dying, and needs 3 HP", False)]
    assert table.play("start")["pending"]["name"] == "tie"
    assert "round 1" in alerts(table)[0][0]


@pytest.mark.parametrize("rescue", ["heal Rei 3", "set Rei hp=3", "force treat Sho Rei first-aid roll=20 heal=3"])
def test_three_hit_points_lift_the_deadline(table, rescue):
    table.play("start", "damage Rei 10 maim=no", rescue)
    assert alerts(table) == []
    assert table.play("next")["actor"] == "Rei"


def test_the_keeper_is_asked_to_note_a_lost_limb(table):
    table.play("damage Rei 10 luck=20")
    session = table.session
    (offer,) = session.game.display.follow_ups(session.now.state, session.now.input.events)
    assert (session.words.say(offer.label), offer.intent.verb) == ("Note the part that Rei lost", "note")


def test_the_board_groups_entries_and_its_offers_can_be_played(table):
    table.play(*(f"check Sho spot-hidden roll={face}" for face in (2, 40, 3)), "check Sho luck roll=1")
    (skill, grow), (luck, free), (purse, _), (nothing, _) = rows(table)
    assert skill == "Spot Hidden 60 critical ×2 success ×1"
    assert luck == "Luck 60 1 or 100 ×1"
    assert purse == nothing == "0 points to assign, 0 banked, 5 interludes left"
    assert (sorted(grow), sorted(free)) == (["G", "d", "g", "o"], ["d", "g", "o", "p", "t"])

    table.play(grow["d"], grow["g"] + " roll=70 gain=4", free["g"] + " gain=1 gain=1")
    assert rows(table)[0][0] == "5 points to assign, 0 banked, 5 interludes left"


def test_pow_is_offered_for_a_1_but_not_for_a_100(table):
    table.play("check Sho pow*5 roll=100", "check Sho luck roll=1")
    assert ["p" in offers for _, offers in rows(table)[:2]] == [False, True]


def test_the_summary_runs_from_before_the_first_gain_to_now(table):
    assert summary(table) == []
    table.play(
        "check Sho spot-hidden roll=1", "grow Sho spot-hidden gain=2", "interlude Sho spot-hidden roll=90 gain=3"
    )
    table.play("bank Sho", "grow Sho free gain=2", "assign Sho san=2", "madness Sho 閉所恐怖症 duration=2")
    table.play("set Rei climb=99", "check Rei climb roll=1", "grow Rei climb gain=1")
    assert summary(table) == [
        "[Sho]",
        "Spot Hidden 60 → 68 (+8)",
        "SAN 60 → 62 (+2)",
        "Indefinite insanity for 2 months: 閉所恐怖症",
    ]
    assert summary(Fight(table.path, language="ja")) == [
        "【Sho】",
        "目星 60→68（+8）",
        "SAN 60→62（+2）",
        "不定の狂気（2か月）：閉所恐怖症",
    ]


def test_a_secret_roll_is_not_on_a_players_board(table):
    player = Fight(table.path, seat="Sho")
    before = rows(player)
    table.play("check Sho spot-hidden secret roll=2")
    assert rows(player) == before != rows(table)


def test_the_sheet_numbers_wounds_as_treat_does(table):
    table.play("damage Sho 1", "damage Sho 2", "treat Rei Sho first-aid wound=1 roll=50 heal=1")
    session = table.session
    remarks = session.game.display.remarks(session.now.state, session.scope().character("Sho"))
    assert [session.words.say(cell.text) for cell in remarks if cell.key == "wounds"] == [
        "Wound 1: 1 HP, treated",
        "Wound 2: 2 HP, open",
    ]


def test_the_summary_includes_what_became_of_san(tmp_path):
    fight = Fight(tmp_path / "summary.jsonl", "cthulhu")
    fight.play("add Aya pc san=40", "set Aya san=50", "san Aya 4/4 roll=90", "set Aya san=+1")
    assert "SAN 50 → 47" in " ".join(map(fight.session.words.say, fight.session.view().board.summary))
