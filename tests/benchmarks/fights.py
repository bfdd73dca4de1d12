"""Long fights for benchmarks, really played: everybody attacks in turn, and the fallen are replaced."""

from contextlib import nullcontext
from itertools import count
from random import Random
from unittest.mock import patch

from teban_engine.journal.file import JournalFile
from teban_engine.session.session import Session
from teban_engine.wording.message import Refusal
from teban_tui.language import ui_words

SIZES = {"usual": (300, 7), "largest": (100_000, 70)}  # inputs, combatants
SHEETS = {
    "vampire": "strength=3 dexterity=3 stamina=3 wits=3 brawl=3 dodge=2",
    "cthulhu": "str=12 con=14 pow=12 dex=12 siz=14 int=12 dodge=40",
}


def long_fight(folder, rules, inputs, combatants=7):
    """A fight with exactly `inputs` steps in effect. It is made once for each folder."""
    path = folder / f"long-{rules}-{inputs}-{combatants}.jsonl"
    if path.exists():
        return path
    with patch("os.fsync", lambda descriptor: None), patch.object(JournalFile, "locked", lambda file: nullcontext()):
        session = Session.open(path, ui_words("en"), rules=rules, seed=inputs)
        lines = _lines(session, combatants, Random(inputs))
        while session.now.input.step < inputs:
            try:
                session.submit(next(lines))
            except Refusal as refusal:
                assert session.now.state.round, refusal.message  # in rounds, somebody may be unable to attack
    return path


def _lines(session, combatants, random):
    numbers = count(1)

    def newcomer(side):
        return f"add F{next(numbers)} {side} {SHEETS[session.game.id]}"

    yield from (newcomer(("pc", "npc")[place % 2]) for place in range(combatants))
    yield "start"
    while True:
        state = session.now.state
        if actor := state.characters.get(state.actor):
            target = random.choice([other for other in state.characters.values() if other.side != actor.side])
            yield f"attack {actor.name} {target.name}"
            if session.game.sheets.is_down(session.now.state.characters[target.id]):
                yield from (f"remove {target.name}", newcomer(target.side))
        yield "next"
        if random.random() < 0.02:
            yield "undo"
