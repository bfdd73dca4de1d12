"""Rolls that are not attacks (V1 to V7)."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from teban_engine.commands.declare import Commands, arg, bare, flag, key
from teban_engine.commands.kinds import GROUP, WHO, Kind, Name, Number, OneOf
from teban_engine.commands.scope import Scope
from teban_engine.dice.throw import Outcome
from teban_engine.fight.questions import Part
from teban_engine.fight.state import Verdict
from teban_engine.fight.table import Table
from teban_engine.rules.vampire import costs, pools
from teban_engine.rules.vampire.pools import DICE_MODIFIER, DIFFICULTY, Effort, Traits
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
    """A check, kept so that it can be tried again."""

    team: tuple[int, ...]
    effort: Effort
    opponent: Opponent | None = None
    together: bool = False
    task: str | None = None
    secret: bool = False


@command(
    "check", "roll",
    arg("who", GROUP, into="team"), arg("pool", Traits(), into="traits"),
    key("diff", DIFFICULTY), key("mod", DICE_MODIFIER), flag("specialty"), flag("willpower"),
    bare("action", *costs.ACTIONS), key("vs", Opposition()), flag("together"),
    key("task", Name()), key("goal", Number(1)), key("dominate", WHO), key("resist", OneOf("dominate")),
)  # fmt: skip
def check(
    table: Table,
    team: tuple[int, ...],
    traits: tuple[str, ...],
    diff: int | None = None,
    mod: int = 0,
    specialty: bool = False,
    willpower: bool = False,
    action: str | None = None,
    vs: Opponent | None = None,
    together: bool = False,
    task: str | None = None,
    goal: int | None = None,
    dominate: int | None = None,
    resist: str | None = None,
) -> None:
    if len(team) > 1 and not together and (vs or task):
        raise Refusal("needs-together")
    if action:
        for who in team:
            costs.take_action(table, who, action)
    if specialty:
        pools.require_specialty(table, team[0], traits)
    if willpower:
        costs.spend_willpower(table, team[0])
    difficulty = [pools.base_difficulty(diff)]
    if dominate is not None and pools.is_frenzied(table[dominate]):
        difficulty.append(Part("frenzy", FRENZY_AGAINST_DOMINATE))
    if resist and pools.is_frenzied(table[team[0]]):
        difficulty.append(Part("frenzy", -FRENZY_AGAINST_DOMINATE))
    effort = Effort(traits, tuple(difficulty), (Part("mod", mod),) * bool(mod), action == "half", specialty, willpower)
    if task or goal:
        task = _begin_task(table, team[0], task, goal)
    _attempt(table, Attempt(team, effort, vs, together, task, table.secret))


@command("retry", "roll", key("diff", DIFFICULTY))
def retry(table: Table, diff: int | None = None) -> None:
    failed = table.recall("failed-check", Attempt)
    involved = (*failed.team, *([failed.opponent.who] if failed.opponent else [])) if failed else ()
    if failed is None or not all(who in table.state.characters for who in involved):
        raise Refusal("nothing-to-retry")
    base, *changes = failed.effort.difficulty
    harder = pools.base_difficulty(diff or base.value + tables().figures.retry_difficulty)
    table.secret |= failed.secret
    _attempt(table, replace(failed, effort=replace(failed.effort, difficulty=(harder, *changes))))


def contest(table: Table, who: int, own: Outcome, opponent: int, effort: Effort) -> Outcome:
    """Roll for the opponent, and return `who`'s margin (V4)."""
    margin = own.value - table.roll(pools.action_roll(table, "roll", opponent, effort)).value
    if margin:
        table.tell("contest-won", *((who, opponent) if margin > 0 else (opponent, who)), margin=abs(margin))
    else:
        table.tell("contest-tied", who, opponent)
    return _judged(table, who, Outcome(max(margin, 0), "success" if margin > 0 else "failure"))


def _attempt(table: Table, attempt: Attempt) -> None:
    leader, effort = attempt.team[0], attempt.effort
    outcomes = []
    for who in attempt.team:
        table.tell("checks", who, traits=",".join(effort.traits))
        own = effort if who == leader else replace(effort, specialty=False, willpower=False)
        outcomes.append(table.roll(pools.action_roll(table, "roll", who, own)))
    outcome = outcomes[-1]
    if attempt.together:
        total = sum(each.value for each in outcomes)
        botched = any(each.grade == "botch" for each in outcomes)
        outcome = _judged(table, leader, Outcome(total, "success" if total else "botch" if botched else "failure"))
        table.tell("teamwork", leader, successes=total)
    botched = outcome.grade == "botch"
    if opponent := attempt.opponent:
        against = Effort(opponent.traits or effort.traits, effort.difficulty[:1])
        outcome = contest(table, leader, outcome, opponent.who, against)
    if attempt.task:
        _advance_task(table, leader, attempt.task, outcome.value, botched=botched)
    table.remember(
        "failed-check", None if outcome.passed else replace(attempt, effort=replace(effort, willpower=False))
    )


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
    progress, goal = 0 if botched else table[who].meter(f"task:{task}") + successes, table[who].meter(f"goal:{task}")
    table.set_meter(who, f"task:{task}", progress)
    news = "task-ruined" if botched else "task-finished" if progress >= goal else "task-advanced"
    table.tell(news, who, task=task, progress=progress, goal=goal)
