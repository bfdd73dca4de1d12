"""Rolls that are not attacks (V1 to V7)."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from teban_engine.commands.declare import Commands, arg, bare, flag, key
from teban_engine.commands.kinds import GROUP, WHO, Kind, Name, Number, OneOf
from teban_engine.commands.scope import Scope
from teban_engine.dice.throw import Outcome
from teban_engine.fight.questions import Part
from teban_engine.fight.state import Verdict
from teban_engine.fight.table import Table
from teban_engine.rules.vampire import costs, pools, sheet
from teban_engine.rules.vampire.pools import DICE_MODIFIER, DIFFICULTY, HARDEST, USUAL_DIFFICULTY, Effort, Traits
from teban_engine.rules.vampire.tables import tables
from teban_engine.wording.message import Refusal
from teban_engine.wording.typed import fold, narrow

command = Commands()

FRENZY_AGAINST_DOMINATE = 2


class Opponent(Struct, frozen=True):
    who: int
    traits: tuple[str, ...] = ()


class Opposition(Kind):
    """`NAME:POOL`, or a name alone for the same pool."""

    def read(self, text: str, scope: Scope, name: str) -> Opponent:
        who, colon, pool = narrow(text).rpartition(":")
        if not colon:
            return Opponent(scope.character(text).id)
        return Opponent(scope.character(who).id, Traits().read(pool, scope, name))

    def choices(self, scope: Scope) -> Sequence[str]:
        return WHO.choices(scope)

    def label(self, choice: str, scope: Scope) -> str:
        return WHO.label(choice, scope)


class Attempt(Struct, frozen=True):
    """A check as its line gives it, kept so that it can be tried again."""

    team: tuple[int, ...]
    traits: tuple[str, ...]
    diff: int = USUAL_DIFFICULTY
    mod: int = 0
    specialty: bool = False
    willpower: bool = False
    action: str | None = None
    vs: Opponent | None = None
    vs_pool: tuple[str, ...] = ()
    together: bool = False
    task: str | None = None
    goal: int | None = None
    dominate: int | None = None
    resist: str | None = None
    secret: bool = False

    @property
    def cast(self) -> set[int]:
        others = (self.vs.who if self.vs else None, self.dominate)
        return {*self.team, *filter(None, others)}


@command(
    "check", "roll",
    arg("who", GROUP, into="team"), arg("pool", Traits(), into="traits"),
    key("diff", DIFFICULTY), key("mod", DICE_MODIFIER), flag("specialty"), flag("willpower"),
    bare("action", *costs.ACTIONS), key("vs", Opposition()), key("vs-pool", Traits()), flag("together"),
    key("task", Name()), key("goal", Number(1)), key("dominate", WHO), key("resist", OneOf("dominate")),
)  # fmt: skip
def check(table: Table, team: tuple[int, ...], traits: tuple[str, ...], **options: Any) -> None:
    _attempt(table, Attempt(team, traits, secret=table.secret, **options))


@command("retry", "roll", key("diff", DIFFICULTY), flag("willpower"))
def retry(table: Table, diff: int | None = None, willpower: bool = False) -> None:
    failed = table.recall("failed-check", Attempt)
    if failed is None or not failed.cast <= table.state.characters.keys():
        raise Refusal("nothing-to-retry")
    table.secret |= failed.secret
    harder = diff or min(failed.diff + tables().figures.retry_difficulty, HARDEST)
    _attempt(table, replace(failed, diff=harder, willpower=willpower))


def contest(table: Table, who: int, own: Outcome, opponent: int, effort: Effort) -> Outcome:
    """Roll for the opponent, and return `who`'s margin (V4)."""
    margin = own.value - table.roll(pools.action_roll(table, "roll", opponent, effort)).value
    if margin:
        table.tell("contest-won", *((who, opponent) if margin > 0 else (opponent, who)), margin=abs(margin))
    else:
        table.tell("contest-tied", who, opponent)
    return _judged(table, who, Outcome(max(margin, 0), "success" if margin > 0 else "failure"))


def _attempt(table: Table, attempt: Attempt) -> None:
    leader = attempt.team[0]
    if len(attempt.team) > 1 and not attempt.together and (attempt.vs or attempt.task):
        raise Refusal("needs-together")
    _pay(table, attempt)
    task = _begin_task(table, leader, attempt.task, attempt.goal) if attempt.task or attempt.goal else None

    if attempt.together:
        outcome = _work_together(table, attempt)
    else:
        *_, outcome = [_roll(table, who, attempt) for who in table.in_turn(attempt.team)]
    botched = outcome.grade == "botch"
    if opponent := attempt.vs:
        against = Effort(opponent.traits or attempt.vs_pool or attempt.traits, (pools.base_difficulty(attempt.diff),))
        outcome = contest(table, leader, outcome, opponent.who, against)
    if task:
        _advance_task(table, leader, task, outcome.value, botched=botched)
    table.remember("failed-check", None if outcome.passed else attempt)


def _pay(table: Table, attempt: Attempt) -> None:
    if attempt.action:
        for who in attempt.team:
            costs.take_action(table, who, attempt.action)
    if attempt.specialty:
        pools.require_specialty(table, attempt.team, attempt.traits)
    if attempt.willpower:
        costs.spend_willpower(table, attempt.team[0])


def _roll(table: Table, who: int, attempt: Attempt) -> Outcome:
    difficulty = [pools.base_difficulty(attempt.diff)]
    if attempt.dominate is not None and pools.is_frenzied(table[attempt.dominate]):
        difficulty.append(Part("frenzy", FRENZY_AGAINST_DOMINATE))
    if attempt.resist and pools.is_frenzied(table[who]):
        difficulty.append(Part("frenzy", -FRENZY_AGAINST_DOMINATE))
    effort = Effort(
        attempt.traits,
        tuple(difficulty),
        pools.nonzero(("mod", attempt.mod)),
        half=attempt.action == "half",
        specialty=attempt.specialty and (table.forced or pools.has_specialty(table[who], attempt.traits)),
        willpower=attempt.willpower and who == attempt.team[0],
    )
    first, *others = attempt.traits
    table.tell("checks-sum" if others else "checks", who, traits=first, others=",".join(others))
    for trait in attempt.traits:
        if not (trait in table[who].stats or trait in sheet.fields() or trait.isdigit()):
            table.tell("unknown-trait", who, trait=trait)
    return table.roll(pools.action_roll(table, "roll", who, effort))


def _work_together(table: Table, attempt: Attempt) -> Outcome:
    leader, pooled = attempt.team[0], table.gather(_add_up, _roll, attempt.team, attempt)
    table.tell("teamwork", leader, successes=pooled.value)
    return _judged(table, leader, Outcome(pooled.value, "success" if pooled.value else pooled.grade))


def _add_up(first: Outcome, second: Outcome) -> Outcome:
    """The grade is what the team gets if it has no successes."""
    return Outcome(first.value + second.value, "botch" if "botch" in (first.grade, second.grade) else "failure")


def _judged(table: Table, who: int, outcome: Outcome) -> Outcome:
    table.judge(who, Verdict("roll", outcome.grade, outcome.value))
    return outcome


def _begin_task(table: Table, who: int, task: str | None, goal: int | None) -> str:
    character = table[who]
    begun = (key.removeprefix("goal:") for key in character.meters if key.startswith("goal:"))
    task = next((name for name in begun if task and fold(name) == fold(task)), task)
    goal = goal or character.meter(f"goal:{task}")
    if not task or not goal:
        raise Refusal("task-needs-goal")
    table.require(character.meter(f"task:{task}") < goal, "task-done", task=task)
    table.set_meter(who, f"goal:{task}", goal)
    return task


def _advance_task(table: Table, who: int, task: str, successes: int, *, botched: bool) -> None:
    goal = table[who].meter(f"goal:{task}")
    progress = 0 if botched else table[who].meter(f"task:{task}") + successes
    table.set_meter(who, f"task:{task}", progress)
    if table.secret:
        table.set_meter(who, f"secret:task:{task}", 1)
    news = "task-ruined" if botched else "task-finished" if progress >= goal else "task-advanced"
    table.tell(news, who, task=task, progress=progress, goal=goal)
