"""Format 1 as it was written. Events that have not changed since are read as they are today."""

from msgspec import Raw, Struct

from teban_engine.dice.throw import Outcome
from teban_engine.fight import events
from teban_engine.fight.character import Record, Side, Until, WeaponState
from teban_engine.fight.questions import Question
from teban_engine.fight.state import Request, Verdict
from teban_engine.fight.terms import RecordList
from teban_engine.wording.message import Mention


class Weapon(Struct):
    id: str
    profile: dict[str, int | str]
    state: WeaponState = "ready"
    ammo: int | None = None
    durability: int | None = None


class Effect(Struct):
    label: str
    mod: int = 0
    on: str = ""
    rounds: int | None = None
    until: Until = ""
    other: int | None = None
    count: int = 0
    detail: str = ""
    custom: bool = False


class Character(Struct):
    id: int
    name: str
    handle: str
    side: Side
    hidden: bool = False
    revealed: tuple[str, ...] = ()
    stats: dict[str, int] = {}
    meters: dict[str, int] = {}
    traits: dict[str, str] = {}
    weapons: dict[str, Weapon] = {}
    effects: tuple[Effect, ...] = ()
    records: dict[RecordList, tuple[Record, ...]] = {}


class Slot(Struct, array_like=True):
    phase: str
    owner: int | None = None
    rank: int = 0
    delayed: bool = False
    opened: bool = False
    used: int = 0


class State(Struct):
    characters: dict[int, Character] = {}
    round: int = 0
    slots: tuple[Slot, ...] = ()
    passed: tuple[Slot, ...] = ()
    tallies: dict[str, int] = {}
    house_rules: dict[str, str] = {}
    counters: dict[str, int] = {}
    memos: dict[str, str] = {}
    last: Verdict | None = None
    last_public: Verdict | None = None
    requests: tuple[Request, ...] = ()
    title: str = ""


class _Event(Struct, tag_field="is"):
    pass


class MeterSet(_Event, tag="meter"):
    who: int
    key: str
    value: int


class TraitSet(_Event, tag="trait"):
    who: int
    key: str
    value: str


class WeaponSet(_Event, tag="weapon"):
    who: int
    weapon: Weapon


class EffectsSet(_Event, tag="effects"):
    who: int
    effects: tuple[Effect, ...]


class Joined(_Event, tag="joined"):
    character: Character


class SlotsSet(_Event, tag="slots"):
    slots: tuple[Slot, ...]


class Tallied(_Event, tag="tally"):
    who: int
    name: str
    value: int


class Counted(_Event, tag="counter"):
    key: str
    value: int


class Remembered(_Event, tag="memo"):
    key: str
    value: str


class RequestsSet(_Event, tag="requests"):
    requests: tuple[Request, ...]


class Withdrawn(_Event, tag="withdrawn"):
    earlier: State
    cast: tuple[int, ...]


Event = (
    MeterSet | TraitSet | WeaponSet | EffectsSet | Joined | SlotsSet | Tallied | Counted | Remembered | RequestsSet
    | Withdrawn | events.Identified | events.StatSet | events.WeaponLost | events.RecordsSpliced | events.Left
    | events.RoundOpened | events.SlotMarked | events.SlotEnded | events.HouseRuleSet | events.Titled
    | events.Judged | events.Rolled | events.Told | events.Harmed
)  # fmt: skip


class Input(Struct, kw_only=True):
    step: int
    public_step: int
    parent: int
    time: int
    line: str
    verb: str
    round: int = 0
    seat: Mention | None = None
    action: int = 0
    secret: bool = False
    aside: bool = False
    answers: list[Outcome | str] = []
    events: list[Event] = []
    question: Question | None = None
    ahead: dict[str, list[str]] = {}
    checkpoint: Raw = Raw()
