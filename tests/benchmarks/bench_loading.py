"""Opening a fight, against the eventsourcing library rebuilding as many events from SQLite."""

from functools import partial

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
    for number in history.lineage(history.head):
        evolve(state, history.input(number).events)


def rebuild(settings, id):
    application = Application(env=settings)
    return application.repository.get(id)


def run(folder):
    for inputs in (300, 10_000):
        path = long_fight(folder, "vampire", inputs, 7)
        history = History.open(path)
        events = sum(len(input.events) for _, input in history.back_from(history.head))
        settings = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(folder / f"peer-{inputs}.db")}
        tracked = Tracked()
        for number in range(events):
            tracked.set_meter(number % 7, "hp", number)
        application = Application(env=settings)
        application.save(tracked)
        loaders = partial(open_latest, path), partial(fold_everything, path), partial(rebuild, settings, tracked.id)
        opening, folding, peer = timed_in_turn(*loaders, repeats=5)
        yield Row(f"Loading {events:,} events", opening, peer, against="eventsourcing")
        yield Row(f"Folding all {events:,}, without checkpoints", folding, peer, against="eventsourcing")
