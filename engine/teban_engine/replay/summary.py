"""What each character did and suffered in a fight, counted from what one seat was told."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from teban_engine.dice.distributions import outcomes
from teban_engine.dice.percentile import Percentile
from teban_engine.dice.pool import Pool
from teban_engine.dice.throw import Outcome
from teban_engine.dice.total import Total
from teban_engine.fight.character import Character
from teban_engine.fight.events import Event, Harmed, Identified, Joined, MeterSet, Rolled, WeaponChanged, WeaponSet
from teban_engine.fight.questions import Dice
from teban_engine.fight.seat import WEAPONS
from teban_engine.fight.state import State
from teban_engine.replay.highlights import extreme
from teban_engine.replay.timeline import Timeline, standing
from teban_engine.views.secrecy import in_sight, is_told_to
from teban_engine.wording.lexicon import Lexicon

COLUMNS = ("dealt", "taken", "criticals", "fumbles")


@dataclass
class Luck:
    rolls: int = 0
    got: int = 0
    expected: float = 0


@dataclass
class Account:
    name: str
    dealt: int = 0
    taken: int = 0
    criticals: int = 0
    fumbles: int = 0
    spent: Counter[str] = field(default_factory=Counter)  # This is blood, SAN, ammunition and the like.
    luck: dict[str, Luck] = field(default_factory=lambda: defaultdict(Luck))  # It is by what the dice count.

    @property
    def figures(self) -> list[str]:
        return [str(getattr(self, column)) for column in COLUMNS]

    def spending(self, words: Lexicon) -> str:
        spent = (
            words.text("summary.shots" if what == "ammo" else "summary.spent-on", what=what, amount=amount)
            for what, amount in self.spent.items()
        )
        return words.text("common.comma").join(spent)

    def fortune(self, words: Lexicon) -> str:
        return words.text("common.semicolon").join(
            words.text(f"summary.luck-{kind}", rolls=luck.rolls, got=luck.got, expected=f"{luck.expected:.1f}")
            for kind, luck in sorted(self.luck.items())
        )

    def remarks(self, words: Lexicon) -> list[str]:
        """All that is not in `figures`, in lines that need no heading."""
        told = {"spent": self.spending(words), "luck": self.fortune(words)}
        return [words.text("summary.remark", label=words.text(f"summary.{k}"), text=t) for k, t in told.items() if t]


class Summary:
    """Filled in by `read`, which pauses after each action so that a screen can stay responsive."""

    def __init__(self, timeline: Timeline) -> None:
        self._timeline, self._seat = timeline, timeline.seat
        self._resources = timeline.session.game.display.columns
        self._accounts: dict[int, Account] = {}
        self._state = State()

    @classmethod
    def whole(cls, timeline: Timeline) -> "Summary":
        summary = cls(timeline)
        for _ in summary.read(timeline.last):
            pass
        return summary

    @property
    def accounts(self) -> list[Account]:
        """Of everybody who was ever in sight, in the order in which they appeared."""
        return list(self._accounts.values())

    def read(self, step: int) -> Iterator[None]:
        for action in self._timeline.actions(step):
            counted = set(map(id, standing(action)))
            for input in action:
                spends = not self._sets_up(input.verb) and (self._seat.is_gm or not input.secret or input.aside)
                for event in input.events:
                    if id(input) in counted:
                        self._count(event, spends=spends)
                    event.apply(self._state)
                    if isinstance(event, Joined | Identified):
                        self._meet(event.character if isinstance(event, Joined) else self._state.characters[event.who])
            yield

    def _sets_up(self, verb: str) -> bool:
        command = self._timeline.session.commands.get(verb)
        return command is not None and command.sets_up

    def _meet(self, character: Character) -> None:
        if self._seat.sees(character):
            self._accounts.setdefault(character.id, Account(character.name)).name = character.name

    def _count(self, event: Event, *, spends: bool) -> None:
        if isinstance(event, MeterSet | WeaponSet | WeaponChanged) and spends:
            self._count_spending(event, self._state.characters[event.who])
        elif not is_told_to(event, self._seat):
            return
        elif isinstance(event, Rolled):
            self._count_roll(event)
        elif isinstance(event, Harmed):
            self._count_harm(event)

    def _count_spending(self, event: MeterSet | WeaponSet | WeaponChanged, before: Character) -> None:
        if isinstance(event, MeterSet):
            what, number = str(event.key), str(event.key)
            amount = before.meter(event.key) - event.value if what in self._resources else 0
        else:
            after = event.weapon if isinstance(event, WeaponSet) else event
            what, number, held = "ammo", WEAPONS, before.weapons.get(after.id)
            amount = (held.ammo or 0) - after.ammo if held and after.ammo is not None else 0
        if amount > 0 and self._seat.sees(before) and self._seat.knows(before, number):
            self._accounts[before.id].spent[what] += amount

    def _count_harm(self, event: Harmed) -> None:
        # Harm stops at 0 health, so the last blow's would tell a player how much an NPC had left.
        health = self._timeline.session.game.display.health_keys[0]
        amount = event.amount if self._seat.knows(self._state.characters[event.who.id], health) else event.dealt
        self._accounts[event.who.id].taken += amount
        if event.by and event.by.id != event.who.id and in_sight(event.by, self._seat):
            self._accounts[event.by.id].dealt += amount

    def _count_roll(self, event: Rolled) -> None:
        account, dice, kind = self._accounts[event.who.id], event.roll.dice, extreme(event)
        account.criticals += kind == "critical"
        account.fumbles += kind == "fumble"
        veiled = self._seat.is_kept_from(event.roll)
        breaks_tie = event.roll.name in self._timeline.session.game.display.tie_breakers
        if dice.count and not (veiled or breaks_tie) and self._seat.knows(self._state.characters[event.who.id]):
            luck = account.luck[{Percentile: "passes", Pool: "successes"}.get(type(dice), "totals")]
            luck.rolls += 1
            luck.got += _score(dice, event.outcome)
            luck.expected += expected_score(dice)


def _score(dice: Dice, outcome: Outcome) -> int:
    if isinstance(dice, Total):
        return outcome.value - dice.flat
    return outcome.passed if isinstance(dice, Percentile) else outcome.value


@lru_cache(maxsize=4096)
def expected_score(dice: Dice) -> float:
    """A d100's chance to pass, a pool's mean successes or the mean of a sum's dice."""
    if isinstance(dice, Total) and not dice.halved:  # It is symmetric, and a thousand dice have too many totals.
        return (dice.least + dice.most) / 2 - dice.flat
    return sum(_score(dice, outcome) * chance for outcome, chance in outcomes(dice))
