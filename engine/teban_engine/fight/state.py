"""Everything that is true of a fight at one moment."""

from msgspec import Struct, field, structs

from teban_engine.fight.character import Character


class Slot(Struct, frozen=True, array_like=True):
    """A place in the round. One without an owner is a stop for the whole table."""

    phase: str
    owner: int | None = None
    rank: int = 0  # higher goes first within a phase
    delayed: bool = False
    opened: bool = False  # its start-of-turn rules have run
    used: int = 0  # actions taken in it


class Verdict(Struct, frozen=True, omit_defaults=True):
    name: str
    result: str
    successes: int | None = None


class Request(Struct, frozen=True):
    """A player's line, waiting for the GM's leave."""

    who: int
    line: str


class State(Struct, omit_defaults=True):
    """Only events change it. All it holds is frozen or replaced whole, but for the two dicts that `fork` copies."""

    characters: dict[int, Character] = field(default_factory=dict)  # in order of joining
    round: int = 0
    slots: tuple[Slot, ...] = ()  # the rest of the round, the current one first
    passed: tuple[Slot, ...] = ()
    tallies: dict[str, int] = field(default_factory=dict)  # what each character has spent this round
    house_rules: dict[str, str] = field(default_factory=dict)
    counters: dict[str, int] = field(default_factory=dict)  # the last id, handle and copy number given out
    memos: dict[str, str] = field(default_factory=dict)  # what a later command refers back to
    last: Verdict | None = None
    last_public: Verdict | None = None
    requests: tuple[Request, ...] = ()
    title: str = ""

    def fork(self) -> "State":
        return structs.replace(self, characters=dict(self.characters), tallies=dict(self.tallies))

    @property
    def phase(self) -> str | None:
        return self.slots[0].phase if self.slots else None

    @property
    def actor(self) -> int | None:
        return self.slots[0].owner if self.slots else None

    def tally(self, who: int, name: str) -> int:
        return self.tallies.get(f"{who}:{name}", 0)
