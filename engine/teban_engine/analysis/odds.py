"""The chances of a line, or of each option of the open choice.

Take `Situation.of(session)` on the session's thread. The rest may then run on any thread, and changes nothing:

- `odds_of_line(situation, line)` gives `Odds`, or raises the `Refusal` that the line would meet.
- `odds_of_options(situation)` gives `Odds` by option id; it is empty if there are none that the seat may have.

`Odds.hurt`, `.mean` and `.down` are about the character `Odds.who`. Pass `GLANCE` for figures beside a menu.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple, TypeVar

from msgspec import structs

from teban_engine.analysis.branching import Branching, TooLarge
from teban_engine.analysis.imagined import Premise
from teban_engine.analysis.rehearsal import tactics_of
from teban_engine.analysis.sampling import Sampling
from teban_engine.analysis.situation import Situation
from teban_engine.commands.parser import Call, parse
from teban_engine.commands.scope import Scope
from teban_engine.dice.throw import random_die
from teban_engine.fight.game import Game
from teban_engine.fight.questions import Choice
from teban_engine.fight.state import State
from teban_engine.views.secrecy import seen_slots
from teban_engine.wording.message import Refusal

K = TypeVar("K", int, str)

_CHANCY = ("act", "reflex", "roll", "harm")
_DICE_PER_TRIAL = 100  # a line that throws more than this gets fewer trials


class Budget(NamedTuple):
    branches: int  # to try before giving up on an exact answer
    trials: int  # for the estimate that follows


THOROUGH = Budget(50_000, 10_000)
GLANCE = Budget(5_000, 500)


class Odds(NamedTuple):
    who: int | None
    harm: dict[int, float]  # HP or boxes lost
    conditions: dict[str, float]  # that `who` ends with
    down: float  # that `who` ends unable to act
    results: dict[str, float]  # of a check
    successes: dict[int, float]  # of a check with a pool
    trials: int = 0  # behind an estimate

    @property
    def exact(self) -> bool:
        return not self.trials

    @property
    def hurt(self) -> float:
        return sum(chance for harm, chance in self.harm.items() if harm)

    @property
    def mean(self) -> float:
        return sum(harm * chance for harm, chance in self.harm.items())


def odds_of_line(situation: Situation, line: str, budget: Budget = THOROUGH) -> Odds:
    game, state, seat = situation.game, situation.state, situation.seat
    if not seat.is_gm:  # as if nobody hidden had a turn
        state = structs.replace(state, slots=tuple(seen_slots(state, seat)))
    call = parse(line, Scope(game, state, seat, situation.words))
    if call.command.mode != "action" or call.command.section not in _CHANCY:
        raise Refusal("odds.no-odds", verb=call.command.verb)
    premise = Premise(situation.words, call.answers, (), seat, _target(call, state), call.subject)
    return _weigh(game, call, state, state, premise, budget)


def odds_of_options(situation: Situation, budget: Budget = GLANCE) -> dict[str, Odds]:
    """From the point that the open action has reached. Later choices take their defaults."""
    game, action, seat = situation.game, situation.action, situation.seat
    if action is None or not isinstance(choice := action.question, Choice) or (action.secret and not seat.is_gm):
        return {}
    try:
        call = situation.call_of(action)
        watched: int | None = choice.who
        if choice.name in tactics_of(game).STRIKERS_CHOICES:
            target = _target(call, action.before)
            watched = call.subject if target == choice.who else target
        odds = {}
        for option in choice.legal:
            premise = Premise(situation.words, action.ahead, (*action.record, option), seat, watched, call.subject)
            odds[option] = _weigh(game, call, action.before, situation.state, premise, budget)
    except Refusal:
        return {}
    return odds


def _target(call: Call, state: State) -> int | None:
    """The first target; else whoever the subject is holding, for a line that works a hold; else the subject."""
    for param in call.command.params:
        if param.name == "target" and param.keyword in call.args:
            named: int | tuple[int, ...] = call.args[param.keyword]
            return named[0] if isinstance(named, tuple) else named
    if call.command.verb == "hold" and call.subject and (hold := state.characters[call.subject].effect("holding")):
        return hold.other
    return call.subject


def _weigh(game: Game, call: Call, start: State, now: State, premise: Premise, budget: Budget) -> Odds:
    table = Branching(game, start, premise, budget.branches)
    if premise.watched is not None:
        table[premise.watched]  # refuses a seat that may not know them
    try:
        ends = table.solve(call.run)
    except TooLarge:
        return _estimate(game, call, start, now, premise, budget.trials)
    if not premise.record:
        table.refuse_misfits()
    return _add_up(game, now, premise.watched, iter(ends))


def _estimate(game: Game, call: Call, start: State, now: State, premise: Premise, most: int) -> Odds:
    table = Sampling(game, start, premise, random_die("odds"))  # so that asking twice gives one answer
    start, trials = table.state, 0

    def ends() -> Iterator[tuple[State, float]]:
        nonlocal trials
        while trials < most and table.thrown < most * _DICE_PER_TRIAL:
            trials += 1
            table.state = start.fork()
            call.run(table)
            yield table.state, 1.0

    odds = _add_up(game, now, premise.watched, ends())
    if not premise.record:
        table.refuse_misfits()
    return odds._replace(trials=trials)


def _add_up(game: Game, now: State, who: int | None, ends: Iterator[tuple[State, float]]) -> Odds:
    harm: dict[int, float] = defaultdict(float)
    successes: dict[int, float] = defaultdict(float)
    conditions: dict[str, float] = defaultdict(float)
    results: dict[str, float] = defaultdict(float)
    gauge, total, down = game.display.gauge, 0.0, 0.0
    health = 0 if who is None else gauge(now.characters[who]).left
    for state, weight in ends:
        total += weight
        if verdict := state.last:
            results[verdict.result] += weight
            if verdict.successes is not None:
                successes[verdict.successes] += weight
        if who is None:
            harm[0] += weight
            continue
        character = state.characters[who]
        harm[max(health - gauge(character).left, 0)] += weight
        if game.sheets.is_down(character):
            down += weight
        for label in {effect.label for effect in character.effects}:
            conditions[label] += weight
    return Odds(
        who,
        harm=_shares(harm, total),
        conditions=_shares(conditions, total),
        down=down / total,
        results=_shares(results, total),
        successes=_shares(successes, total),
    )


def _shares(weights: dict[K, float], total: float) -> dict[K, float]:
    return {key: weight / total for key, weight in sorted(weights.items()) if weight}
