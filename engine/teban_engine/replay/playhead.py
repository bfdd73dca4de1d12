"""A place in a replay, and the ways to move it. Whatever may take long is done a little at a time, in `work`."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from teban_engine.replay import stops
from teban_engine.replay.overview import Overview
from teban_engine.replay.stops import Stop
from teban_engine.replay.timeline import Timeline
from teban_engine.views.story import Passage
from teban_engine.wording.message import Refusal

_FILTER_REACH = 500  # A filtered log looks back over no more actions, so that drawing it never takes long.


class Playhead:
    def __init__(self, timeline: Timeline) -> None:
        """At the latest step of a fight in progress, or else at the first round."""
        self.timeline, self.overview = timeline, Overview(timeline)
        self.step = timeline.last
        self.only: int | None = None  # Steps and the log are kept to this character.
        self._reading = self.overview.read()
        self._seeking: Iterator[None] | None = None
        if not timeline.view(self.step).round and not timeline.loose_end:
            self._seeking = self._scan(stops.round_opened, range(self.step + 1), self.step)

    @property
    def is_seeking(self) -> bool:
        return self._seeking is not None

    @property
    def has_work(self) -> bool:
        return self.is_seeking or self.overview.steps_read <= self.timeline.last

    def work(self) -> Iterator[None]:
        """Pauses often, and may be dropped at any pause. A search that finds nothing raises its refusal here."""
        while self._seeking is not None:
            seeking, self._seeking = self._seeking, None
            for _ in islice(seeking, 1):
                self._seeking = seeking
                yield
        for _ in self._reading:
            yield

    def go(self, step: int) -> None:
        self.step, self._seeking = min(max(step, 0), self.timeline.last), None

    def move(self, stop: Stop, direction: int) -> None:
        """To the next stop, or else as far as the fight goes."""
        end = self.timeline.last if direction > 0 else 0
        self._seeking = self._scan(self._filtered(stop), self._ahead(direction), end)

    def find(self, stop: Stop, direction: int) -> None:
        """To the next stop, going round the end of the fight if need be."""
        steps = chain(self._ahead(direction), reversed(self._ahead(-direction)), [self.step])
        self._seeking = self._scan(self._filtered(stop), steps, None)

    def go_to_round(self, round: int) -> None:
        def wait_for_it() -> Iterator[None]:
            rounds, checked = self.overview.rounds, 0
            while self.overview.steps_read <= self.timeline.last and all(n != round for _, n in rounds[checked:]):
                checked = len(rounds)
                yield next(self._reading, None)
            if (start := self.overview.start_of(round, near=self.step)) is None:
                raise Refusal("summary.no-such-round", round=round)
            self.step = start

        # Rounds nearly always only rise, and then halving finds one without waiting for the overview.
        guess = bisect_left(range(self.timeline.last), round, key=self.timeline.round)
        if self.overview.steps_read <= guess and self.timeline.round(guess) == round:
            self.go(guess)
        else:
            self._seeking = wait_for_it()

    def follow(self) -> bool:
        """Catch up with the fight, and say whether it has moved. From its last step, the playhead moves with it."""
        was_last = self.step == self.timeline.last
        if (changed := self.timeline.follow()) is None:
            return False
        self._reading = self.overview.read(changed)
        if was_last or self.step > self.timeline.last:
            self.step = self.timeline.last
        return True

    def passages_back(self) -> Iterator[Passage]:
        timeline = self.timeline
        passages = timeline.teller.passages_back(timeline.history, timeline.moment(self.step).number)
        if self.only is None:
            return passages
        return (passage for passage in islice(passages, _FILTER_REACH) if self._concerns(passage, self.only))

    def _concerns(self, passage: Passage, who: int) -> bool:
        opening = self.timeline.history.input(passage.number).events  # These name whom it is aimed at.
        speaks = any(sentence.who and sentence.who.id == who for sentence in passage.sentences)
        return speaks or stops.involves(self.timeline, opening, who)

    def _filtered(self, stop: Stop) -> Stop:
        if self.only is None or stop in (stops.round_opened, stops.slot_opened):
            return stop
        return stops.involving(self.only, stop)

    def _ahead(self, direction: int) -> range:
        return range(self.step + direction, self.timeline.last + 1 if direction > 0 else -1, direction)

    def _scan(self, stop: Stop, steps: Iterable[int], otherwise: int | None) -> Iterator[None]:
        for step in steps:
            if step <= self.timeline.last and stop(self.timeline, step):  # An undo may shorten the fight.
                self.step = step
                return
            yield
        if otherwise is None:
            raise Refusal("summary.not-found")
        self.step = min(otherwise, self.timeline.last)
