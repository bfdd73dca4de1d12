"""Every way a fight can change. Events carry final numbers and know no rules, so a saved fight always folds the same.

Their tags and fields are the save format: see docs/save-format.md before changing one.
"""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from teban_engine.dice.pool import Pool
from teban_engine.dice.throw import Outcome
from teban_engine.fight.character import Character, Effect, Record, Side, Weapon
from teban_engine.fight.questions import Roll
from teban_engine.fight.state import Request, Slot, State, Verdict
from teban_engine.wording.message import Mention, Message


class _Event(Struct, frozen=True, omit_defaults=True, tag_field="is", gc=False):
    def apply(self, state: State) -> None:
        """By default an event is only a line in the story."""


class CharacterEvent(_Event, frozen=True):
    who: int

    def apply(self, state: State) -> None:
        state.characters[self.who] = self.change(state.characters[self.who])

    def change(self, character: Character) -> Character:
        raise NotImplementedError


class Identified(CharacterEvent, frozen=True, tag="identified"):
    name: str
    handle: str
    side: Side
    hidden: bool
    revealed: tuple[str, ...]

    def change(self, character: Character) -> Character:
        return replace(
            character, name=self.name, handle=self.handle, side=self.side, hidden=self.hidden, revealed=self.revealed
        )


class StatSet(CharacterEvent, frozen=True, tag="stat"):
    key: str
    value: int

    def change(self, character: Character) -> Character:
        return replace(character, stats={**character.stats, self.key: self.value})


class MeterSet(CharacterEvent, frozen=True, tag="meter"):
    key: str
    value: int

    def change(self, character: Character) -> Character:
        return replace(character, meters={**character.meters, self.key: self.value})


class TraitSet(CharacterEvent, frozen=True, tag="trait"):
    key: str
    value: str

    def change(self, character: Character) -> Character:
        return replace(character, traits={**character.traits, self.key: self.value})


class WeaponSet(CharacterEvent, frozen=True, tag="weapon"):
    weapon: Weapon

    def change(self, character: Character) -> Character:
        return replace(character, weapons={**character.weapons, self.weapon.id: self.weapon})


class WeaponLost(CharacterEvent, frozen=True, tag="weapon-lost"):
    id: str

    def change(self, character: Character) -> Character:
        return replace(character, weapons={id: kept for id, kept in character.weapons.items() if id != self.id})


class EffectsSet(CharacterEvent, frozen=True, tag="effects"):
    effects: tuple[Effect, ...]

    def change(self, character: Character) -> Character:
        return replace(character, effects=self.effects)


class RecordsSpliced(CharacterEvent, frozen=True, tag="records"):
    """`records` take the place of `[start:stop]` in one of the character's lists."""

    list: str
    start: int
    stop: int
    records: tuple[Record, ...] = ()

    def change(self, character: Character) -> Character:
        old = character.records.get(self.list, ())
        new = old[: self.start] + self.records + old[self.stop :]
        return replace(character, records={**character.records, self.list: new})


class Joined(_Event, frozen=True, tag="joined"):
    character: Character

    def apply(self, state: State) -> None:
        state.characters[self.character.id] = self.character


class Left(_Event, frozen=True, tag="left"):
    who: int

    def apply(self, state: State) -> None:
        del state.characters[self.who]


class RoundOpened(_Event, frozen=True, tag="round"):
    """Round 0 is the time outside rounds."""

    round: int

    def apply(self, state: State) -> None:
        state.round, state.slots, state.passed, state.tallies = self.round, (), (), {}


class SlotsSet(_Event, frozen=True, tag="slots"):
    slots: tuple[Slot, ...]

    def apply(self, state: State) -> None:
        state.slots = self.slots


class SlotMarked(_Event, frozen=True, tag="slot"):
    """The current slot is open, with this many actions taken in it."""

    used: int = 0

    def apply(self, state: State) -> None:
        state.slots = (replace(state.slots[0], opened=True, used=self.used), *state.slots[1:])


class SlotEnded(_Event, frozen=True, tag="slot-ended"):
    def apply(self, state: State) -> None:
        state.passed, state.slots = state.passed + state.slots[:1], state.slots[1:]


class Tallied(_Event, frozen=True, tag="tally"):
    who: int
    name: str
    value: int

    def apply(self, state: State) -> None:
        state.tallies[f"{self.who}:{self.name}"] = self.value


class HouseRuleSet(_Event, frozen=True, tag="house-rule"):
    key: str
    value: str

    def apply(self, state: State) -> None:
        state.house_rules = {**state.house_rules, self.key: self.value}


class Counted(_Event, frozen=True, tag="counter"):
    key: str
    value: int

    def apply(self, state: State) -> None:
        state.counters = {**state.counters, self.key: self.value}


class Remembered(_Event, frozen=True, tag="memo"):
    key: str
    value: str

    def apply(self, state: State) -> None:
        state.memos = {**state.memos, self.key: self.value}


class RequestsSet(_Event, frozen=True, tag="requests"):
    requests: tuple[Request, ...]

    def apply(self, state: State) -> None:
        state.requests = self.requests


class Titled(_Event, frozen=True, tag="title"):
    title: str

    def apply(self, state: State) -> None:
        state.title = self.title


class Withdrawn(_Event, frozen=True, tag="withdrawn"):
    """An open action is taken back. `earlier` holds, of the characters in `cast`, only those that it had changed."""

    earlier: State
    cast: tuple[int, ...]

    def apply(self, state: State) -> None:
        known = state.characters | self.earlier.characters
        restored = self.earlier.fork()
        for field in state.__struct_fields__:
            setattr(state, field, getattr(restored, field))
        state.characters = {who: known[who] for who in self.cast}


class Judged(_Event, frozen=True, tag="judged"):
    """A result that is not one roll's own, such as the margin of a contest."""

    who: Mention
    verdict: Verdict
    secret: bool = False

    def apply(self, state: State) -> None:
        _judge(state, self.verdict, self.who, self.secret)


class Rolled(_Event, frozen=True, tag="rolled"):
    who: Mention
    roll: Roll
    outcome: Outcome
    secret: bool = False

    def apply(self, state: State) -> None:
        if self.outcome.grade:
            successes = self.outcome.value if isinstance(self.roll.dice, Pool) else None
            _judge(state, Verdict(self.roll.name, self.outcome.grade, successes), self.who, self.secret)


class Told(_Event, frozen=True, tag="told"):
    message: Message
    secret: bool = False


class Harmed(_Event, frozen=True, tag="harmed"):
    """For statistics: the HP or boxes that one blow took. The meters change by events of their own."""

    who: Mention
    amount: int
    by: Mention | None = None
    cause: str = ""
    secret: bool = False


def _judge(state: State, verdict: Verdict, who: Mention, secret: bool) -> None:
    state.last = verdict
    if not secret and who.sight != "hidden":
        state.last_public = verdict


Event = (
    Identified | StatSet | MeterSet | TraitSet | WeaponSet | WeaponLost | EffectsSet | RecordsSpliced
    | Joined | Left | RoundOpened | SlotsSet | SlotMarked | SlotEnded | Tallied
    | HouseRuleSet | Counted | Remembered | RequestsSet | Titled | Withdrawn
    | Judged | Rolled | Told | Harmed
)  # fmt: skip


def evolve(state: State, events: Iterable[Event]) -> None:
    for event in events:
        event.apply(state)
