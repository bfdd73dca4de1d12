"""Odds and test runs from wherever random play gets to."""

from contextlib import suppress
from random import Random

from support import Fight, random_line
from teban_engine.analysis.odds import GLANCE, Budget, odds_of, odds_of_options
from teban_engine.analysis.simulation import simulate
from teban_engine.session.session import always, never
from teban_engine.wording.message import Refusal

TRIALS = 150
SAMPLED = Budget(branches=0, trials=TRIALS)


def assert_close(solved, sampled):
    assert abs(sum(solved.harm.values()) - 1) < 1e-9
    for exact, estimate in ((solved.harm, sampled.harm), (solved.conditions, sampled.conditions)):
        assert not solved.exact or estimate.keys() <= exact.keys()
        assert all(abs(chance - estimate.get(key, 0)) < 2.5 / TRIALS**0.5 for key, chance in exact.items())


def test_solving_and_sampling_agree_and_nothing_raises(tmp_path, rules, seed=0, steps=250):
    random, session = Random(seed), Fight.demo(tmp_path / "demo.jsonl", rules, seed=seed).session
    compared = 0
    for step in range(steps):
        line, situation = random_line(session, random), session.situation()
        with suppress(Refusal):
            intent = session.read(line)
            assert_close(odds_of(situation, intent, GLANCE), odds_of(situation, intent, SAMPLED))
            compared += 1
        sampled = odds_of_options(situation, SAMPLED)
        for option, solved in odds_of_options(situation).items():
            assert_close(solved, sampled[option])
        with suppress(Refusal):
            if step % 10 == 0:
                assert next(simulate(situation, 2, seed, jobs=1)).fights == 2
        with suppress(Refusal):
            session.submit(line, random.choice((always, never)))
    assert compared > 10
