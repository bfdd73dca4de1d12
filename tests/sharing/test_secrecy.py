"""What players must not learn. The seeded tests play twin fights; set TEBAN_FIGHTS to play more of them."""

import os
from random import Random

import msgspec
import pytest

from support import Fight, random_line
from teban_engine.dice.throw import random_die
from teban_engine.session.session import always, never
from teban_engine.wording.message import Refusal
from teban_tui.cli import main

FIGHTS = int(os.environ.get("TEBAN_FIGHTS", "4"))
LURKERS = {
    "cthulhu": ["add Lurker hidden dex={n}", "give Lurker revolver-38"],
    "vampire": ["add Lurker hidden dexterity={half} wits=3 celerity=1", "give Lurker axe"],
}
BEHIND_THE_SCREEN = {
    "cthulhu": ["check Lurker hide", "check #1 listen secret", "set Lurker pow=3d6"],
    "vampire": ["check Lurker dexterity+stealth", "check #1 perception secret", "celerity Lurker"],
}
IN_ANY_GAME = ["effect Lurker odd rounds=1", "damage Lurker 1", "roll 1d100 secret", "roll S2d6"]
PROBES = ["attack #1 Lurker", "attack #1 Lur", "attack #1 #h1", "attack #1 Lurkr", "request attack #1 #8", "answer"]
# These refer back to an input or a check that may be the Lurker's.
LOOKING_BACK = ("undo", "redo", "retry", "void")


def outcome(fight, line, waits=never):
    fight.session.follow()
    try:
        report, warning = fight.session.submit(line, waits)
    except Refusal as refusal:
        return fight.session.words.say(refusal.message)
    return report, warning


def shown(capsys, fight, *arguments):
    return main(["show", str(fight.path), "--as", "#1", *arguments]), capsys.readouterr()


def deal(open_die, unseen_die, *seats):
    """Seats share the open die, since either may end a round. The Lurker uses up the other, so it starts afresh."""
    for seat in seats:
        seat.session._dice = open_die, unseen_die


@pytest.mark.parametrize("seed", range(FIGHTS))
def test_a_player_sees_the_same_with_and_without_a_hidden_npc(rules, seed, tmp_path, capsys):
    random = Random(seed)
    gms = [Fight.demo(tmp_path / f"{name}.jsonl", rules, seed=seed) for name in ("plain", "haunted")]
    players = [Fight(gm.path, seat="#1", seed=seed) for gm in gms]
    open_dice = [random_die(seed) for _ in gms]
    haunted, number, arrives = gms[1], random.randint(6, 18), random.randrange(8)
    for turn in range(70):
        if turn == arrives:
            for line in LURKERS[rules]:
                haunted.session.submit(line.format(n=number, half=number // 2))
        if turn > arrives and random.random() < 0.3:
            outcome(haunted, random.choice(BEHIND_THE_SCREEN[rules] + IN_ANY_GAME))
        seats = players if random.random() < 0.4 else gms
        line = random_line(seats[0].session, random)
        if seats is players:
            line = random.choice([line, line, f"request {line}", f"odds {line}", random.choice(PROBES)])
        if turn == 4:
            seats, line = gms, "start"
        if any(verb in line for verb in LOOKING_BACK) or (seats is gms and "#h" in line):
            continue
        for gm, player, die in zip(gms, players, open_dice, strict=True):
            deal(die, random_die(turn), gm, player)
        plain_outcome, haunted_outcome = (outcome(seat, line) for seat in seats)
        assert plain_outcome == haunted_outcome or seats is gms, line
        while haunted.state["actor"] == "Lurker":
            haunted.session.submit("next")
        assert (players[0].state, players[0].log) == (players[1].state, players[1].log), line
        gms[0].session.follow()
    assert shown(capsys, players[0]) == shown(capsys, players[1])
    for step in range(0, players[0].state["step"] + 2, 3):
        plain, other = (shown(capsys, player, "--json", "--at", str(step)) for player in players)
        assert plain == other


@pytest.mark.parametrize("seed", range(FIGHTS))
def test_no_state_of_a_players_holds_an_npcs_number(rules, seed, tmp_path):
    random, gm = Random(seed), Fight.demo(tmp_path / "fight.jsonl", rules, seed=seed)
    player = Fight(gm.path, seat="#1")
    for _ in range(120):
        line = random_line(gm.session, random)
        if not any(word in line for word in ("reveal", "side")):
            outcome(gm, line, random.choice([never, always]))
        state = player.state
        npcs = {name: seen for name, seen in state["characters"].items() if seen["side"] == "npc"}
        assert all(set(seen) == {"side", "handle", "health", "conditions"} for seen in npcs.values()), line
        if state["pending"] and state["pending"]["who"] in npcs:
            assert set(state["pending"]) == {"name", "who"}, line


TWIN_GHOULS = {
    "cthulhu": (
        ["add Aya pc dex=18 con=18 siz=12 str=10", "rule player-dice=typed"],
        ["add Ghoul dex=9 con=41 siz=11 pow=12 dodge=31 lore=50", "give Ghoul claw skill=61 damage=1d6"],
        ["add Ghoul dex=7 con=83 siz=11 pow=17 dodge=47 cunning=70", "give Ghoul claw skill=73 damage=1d6"],
        [
            "start",
            *("attack Aya Ghoul with=fist hit=30 defend=dodge", "answer dodge=90", "answer damage=1", "next"),
            *("attack Ghoul Aya with=claw", "answer hit=40 defend=none", "answer damage=2", "end"),
            *("check Ghoul dodge roll=20", "check Aya pow vs=Ghoul", "answer roll=90", "set Ghoul mp=3"),
        ],
    ),
    "vampire": (
        ["add Aya pc dexterity=9 wits=9 brawl=3", "rule player-dice=typed"],
        ["add Ghoul dexterity=3 strength=3 stamina=3 brawl=2 dodge=2 willpower=4", "give Ghoul axe"],
        ["add Ghoul dexterity=5 strength=4 stamina=5 brawl=4 dodge=4 willpower=8 generation=8", "give Ghoul club"],
        [
            *("start init=9 init=1", "next", "attack Aya Ghoul with=fist hit=3s defend=dodge guard=half"),
            *("answer dodge=1s", "answer damage=3s", "answer soak=1s", "next"),
            *("attack Ghoul Aya with=fist", "answer hit=1s defend=none", "answer damage=1s", "answer soak=1s"),
            *("end", "check Ghoul dexterity+dodge", "answer roll=2s", "boost Ghoul strength", "set Ghoul blood=3"),
        ],
    ),
}
PRYING = [
    *("attack Ghoul Aya with=zzz", "attack Ghoul Aya with=axe", "draw Ghoul axe", "take Ghoul zzz", "reveal Ghoul lor"),
    *("check Ghoul lorr", "request take Ghoul axe", "request reveal Ghoul lore", "request check Ghoul lorr"),
    *("odds attack Aya Ghoul", "odds attack Ghoul Aya", "odds attack Ghoul Aya with=zzz", "odds take Ghoul zzz"),
    *("export Ghoul", "export Ghoul zzz"),
]


def test_a_player_cannot_tell_two_npcs_apart_by_anything_but_their_rolls_outcomes(rules, tmp_path):
    opening, *sheets, script = TWIN_GHOULS[rules]
    seen = []
    for index, sheet in enumerate(sheets):
        gm = Fight(tmp_path / f"{index}.jsonl", rules)
        gm.play(*opening, *sheet)
        aya = Fight(gm.path, seat="Aya")
        states = [gm.play(line) and aya.state for line in script]
        seen.append([*states, *(outcome(aya, line) for line in PRYING), *aya.log])
    assert seen[0] == seen[1]


def test_numbers_are_revealed_one_at_a_time(party, rules):
    number, other = {"cthulhu": ("hp", "mp"), "vampire": ("blood", "willpower")}[rules]
    party.gm.play(f"reveal Ghoul {number}")
    ghoul = party.aya.state["characters"]["Ghoul"]
    assert ghoul[number] == party.gm.state["characters"]["Ghoul"][number]
    assert other not in ghoul
    party.gm.play(f"hide Ghoul {number}")
    assert number not in party.aya.state["characters"]["Ghoul"]


def test_a_revealed_npc_takes_the_next_handle(party):
    party.gm.play("add Lurker hidden", "add Thug", "reveal Lurker")
    assert [seen["handle"] for seen in party.aya.state["characters"].values()] == ["1", "2", "3", "5", "4"]


def test_a_secret_roll_leaves_no_trace_even_while_it_is_open(party, skill, rules):
    gm, aya, _ = party

    def everything():
        return aya.state, aya.log, aya.refusal("answer"), aya.refusal("cancel")

    before = everything()
    best = {"cthulhu": "1", "vampire": "1s"}[rules]
    lines = [f"check Aya {skill} secret", "cancel", f"check Aya {skill} secret", f"answer roll={best}"]
    for line in [*lines, "roll 1d100 secret", "roll S1d100", "roll Aya 2d6 secret"]:
        gm.play(line)
        assert everything() == before, line
    assert gm.state["last"]["name"] == "roll"


def test_a_players_secret_roll_is_for_them_and_the_gm(party):
    party.aya.play("roll 1d1+776 secret")
    assert ["777" in "".join(seat.log) for seat in party] == [True, True, False]


def test_a_hidden_attacker_is_not_named(party, hit):
    party.gm.play("add Lurker hidden")
    party.gm.session.submit(f"attack Lurker Aya hit={hit}", always)
    assert party.aya.state["pending"]["name"] == "defend"
    party.aya.session.submit("answer defend=none")
    assert any("attacks Aya" in text for text in party.aya.log)
    assert "Lurker" not in msgspec.json.encode([party.aya.state, party.aya.log]).decode()


def test_a_hidden_turn_passing_does_not_make_a_players_next_stale(tmp_path):
    gm = Fight(tmp_path / "fight.jsonl", "cthulhu")
    gm.play("add Aya pc dex=12", "add Ren pc dex=10", "add Lurker hidden dex=18", "start")
    aya = Fight(gm.path, seat="Aya")
    assert (aya.state["actor"], aya.state["paused"]) == (None, True)
    gm.play("next")
    assert aya.play("next")["actor"] == "Ren"
