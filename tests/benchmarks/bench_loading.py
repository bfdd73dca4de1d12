"""Opening a fight, against the eventsourcing library rebuilding as many events from SQLite."""

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from benchmarks import Row, timed_in_turn
from benchmarks.fights import long_fight
from teban_engine.fight.events import evolve
from teban_engine.fight.state import State
from teban_engine.journal.history import History


class Tracked(Aggregate):
    def __init__(self):
        self.meters = {}

    @event("MeterSet")
    def set_meter(self, who, key, value):
        self.meters[f"{who}:{key}"] = value


def open_latest(path):
    history = History.open(path)
    return history.moment(history.head)


def fold_everything(path):
    """What opening would cost without checkpoints."""
    history, state = History.open(path), State()
    for _, input in list(history.back_from(history.head))[::-1]:
        evolve(state, input.events)


def run(folder):
    for inputs in (300, 20_000):
        path = long_fight(folder, "vampire", inputs, 7)
        history = History.open(path)
        events = sum(len(input.events) for _, input in history.back_from(history.head))
        settings = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(folder / f"peer-{inputs}.db")}
        tracked = Tracked()
        for number in range(events):
            tracked.set_meter(number % 7, "hp", number)
        Application(env=settings).save(tracked)
        opening, folding, peer = timed_in_turn(
            lambda path=path: open_latest(path),
            lambda path=path: fold_everything(path),
            lambda settings=settings, id=tracked.id: Application(env=settings).repository.get(id),
            repeats=3,
        )
        yield Row(f"Loading {events:,} events", opening, peer, against="eventsourcing")
        yield Row(f"Folding all {events:,}, without checkpoints", folding, peer, against="eventsourcing")
