"""Seeded random fights. Set TEBAN_FIGHTS to play more of them."""

import os
import re
from random import Random

import pytest

from support import Fight, random_line
from teban_engine.session.session import always, for_rolls, never
from teban_engine.wording.message import Refusal

FIGHTS = int(os.environ.get("TEBAN_FIGHTS", "12"))
LINES = 150


def check_invariants(fight):
    state = fight.session.now.state
    assert all(slot.owner is None or slot.owner in state.characters for slot in state.slots)
    assert bool(state.round) == bool(state.slots) or fight.session.now.questions
    for character in state.characters.values():
        assert min(character.meters.values()) >= 0
        assert all(weapon.ammo is None or weapon.ammo >= 0 for weapon in character.weapons.values())
        for effect in character.effects:
            if effect.other is not None:
                assert any(back.other == character.id for back in state.characters[effect.other].effects)


@pytest.mark.parametrize("seed", range(FIGHTS))
def test_any_lines_keep_the_fight_whole(rules, seed, tmp_path):
    random = Random(seed)
    language = random.choice(["en", "ja"])
    gm = Fight.demo(tmp_path / "fight.jsonl", rules, seed=seed, language=language)
    player = Fight(gm.path, seat="1", seed=seed, language=language)
    for _ in range(LINES):
        fight = player if random.random() < 0.15 else gm
        before, size = fight.state, gm.path.stat().st_size
        line = random_line(fight.session, random)
        if fight is player and random.random() < 0.3:
            line = f"request {line}"
        try:
            fight.session.submit(line, random.choice([never, never, for_rolls, always]))
        except Refusal as refusal:
            assert fight.session.words.has(refusal.message.key), line
            assert refusal.message.key != "refuse.action-changed", line
            assert (fight.state, gm.path.stat().st_size) == (before, size), line
            continue
        live = gm.state
        check_invariants(gm)
        assert Fight(gm.path, language=language).state == live, line
        if live["step"]:
            assert gm.play("undo", "redo") == live, line
    assert not [text for text in gm.log + player.log if re.search(r"\?|[{}«»]", text)]
