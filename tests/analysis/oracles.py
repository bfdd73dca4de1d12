"""Other ways to the same odds: every face of every die through real play, and seeded real play."""

from collections import Counter

import pytest

from support import Fight
from teban_engine.dice.throw import random_die
from teban_engine.fight.answers import advances
from teban_engine.fight.play import Play, PlaySetup
from teban_engine.language.call import Call
from teban_engine.session.session import never


def staged(tmp_path, rules, *lines, **options):
    fight = Fight(tmp_path / "fight.jsonl", rules, **options)
    fight.play(*lines)
    return fight


def odds(fight, line):
    return fight.session.submit(f"odds {line}").report.data


def assert_same(ours, theirs, within=1e-9):
    theirs = {str(key): float(chance) for key, chance in theirs.items()}
    keys = ours.keys() | theirs.keys()
    assert {key: ours.get(key, 0) for key in keys} == pytest.approx(
        {key: theirs.get(key, 0) for key in keys}, abs=within
    )


class Reckoning:
    def __init__(self, fight, line, target):
        session, intent = fight.session, fight.session.read(line)
        self.session, self.call = session, Call.of(session.commands[intent.verb], intent, session.seat, session.game)
        self.target = fight.session.scope().character(target)
        self.harm, self.conditions = Counter(), Counter()

    def play(self, die):
        session = self.session
        setup = PlaySetup(session.seat, session.words, die, die, never, "")
        table = Play(session.game, session.now.state.fork(), setup, advances(self.call.intent.answers))
        assert not table.run(self.call.run).questions
        return table[self.target.id]

    def add(self, after, chance):
        gauge = self.session.game.display.gauge
        self.harm[gauge(self.target).left - gauge(after).left] += chance
        for label in {effect.label for effect in after.effects}:
            self.conditions[label] += chance

    def of_every_face(self):
        faces = []  # [face, sides], turned like an odometer
        while True:
            thrown = []

            def die(sides, thrown=thrown):
                if len(thrown) == len(faces):
                    faces.append([1, sides])
                thrown.append(sides)
                return faces[len(thrown) - 1][0]

            after, chance = self.play(die), 1.0
            for sides in thrown:
                chance /= sides
            self.add(after, chance)
            while faces and faces[-1][0] == faces[-1][1]:
                faces.pop()
            if not faces:
                return self
            faces[-1][0] += 1

    def of_trials(self, trials):
        die = random_die(1)
        for _ in range(trials):
            self.add(self.play(die), 1 / trials)
        return self
